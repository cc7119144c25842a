"""Sorts opened or pasted answers onto the boards of this device's calls."""

from collections.abc import Callable, Iterable

from rules.wording import counted

from .board import receive
from .links import read_link
from .records import Answer
from .store import Store
from .tables import CALLS
from .untrusted import Refused


class Delivery:
    def __init__(self) -> None:
        self.call = ""  # the last one that was answered
        self.added = self.repeated = 0
        self.others: list[str] = []
        self.problems: list[str] = []

    def take(self, store: Store, answers: Iterable[Answer], now: Callable[[], int]) -> bool:
        """False if none of them is to a call on this device."""
        known = [(call, a) for a in answers if (call := store.get(CALLS, a["call"]))]
        for call, answer in known:
            is_new = receive(store, call, answer, now())
            self.call = call["id"]
            self.added += is_new
            self.repeated += not is_new
        return bool(known)

    def __str__(self) -> str:
        parts = [f"{counted(self.added, 'new answer')}."]
        if self.repeated:
            parts.append(f"{self.repeated} already counted.")
        if self.problems:
            parts.append(f"{counted(len(self.problems), 'link')} left out: {self.problems[0]}")
        return " ".join(parts)


def collect(store: Store, fragments: Iterable[str], now: Callable[[], int]) -> Delivery:
    delivery = Delivery()
    for fragment in fragments:
        try:
            linked = read_link(fragment) if fragment[1:2].isdigit() else None
            if not (linked and linked[0] == "a" and delivery.take(store, linked[1], now)):
                delivery.others.append(fragment)
        except Refused as error:
            delivery.problems.append(str(error))
    return delivery
