"""Sorts opened or pasted answers onto the boards of this device's calls."""

from collections.abc import Callable, Iterable

from rules.wording import counted

from .board import receive, resolve_answer
from .links import read_link
from .plain_links import is_shared_link
from .records import Answer
from .store import Store
from .tables import CALLS
from .untrusted import Refused


class Delivery:
    def __init__(self) -> None:
        self.call = ""  # the last one that was answered
        self.added = self.repeated = 0
        self.others: list[str] = []  # links that are not answers
        self.elsewhere: list[str] = []  # answers to no call on this device
        self.problems: list[str] = []

    def take(self, store: Store, answers: Iterable[Answer], now: Callable[[], int]) -> bool:
        """False if none of them is to a call on this device."""
        known = [(call, a) for a in answers if (call := store.get(CALLS, a["call"]))]
        for call, answer in known:
            resolve_answer(call, answer, {})  # so that a refusal stores nothing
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
        if self.elsewhere:
            rolls = counted(len(self.elsewhere), "shared roll")
            parts.append(f"{rolls} answered no call made here; open each by itself.")
        if self.problems:
            parts.append(f"{counted(len(self.problems), 'link')} left out: {self.problems[0]}")
        return " ".join(parts)


def collect(store: Store, fragments: Iterable[str], now: Callable[[], int]) -> Delivery:
    delivery = Delivery()
    for fragment in fragments:
        try:
            linked = read_link(fragment) if is_shared_link(fragment) else None
            if not linked or linked[0] != "a":
                delivery.others.append(fragment)
            elif not delivery.take(store, linked[1], now):
                delivery.elsewhere.append(fragment)
        except Refused as error:
            delivery.problems.append(str(error))
    return delivery
