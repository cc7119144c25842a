"""Sorts opened or pasted links: a roll goes to its call's board, or to the log."""

from collections import Counter
from collections.abc import Iterable
from functools import partial

from rules.errors import RollError
from rules.wording import counted
from ui.state.calls.wording import request_text
from ui.state.commands import Rolls, Sender
from ui.state.formats.from_format_2 import FIGHT_PREFIX
from ui.state.formats.links import (
    CallLink,
    Link,
    RollsLink,
    SealedLink,
    SheetLink,
    TableLink,
    read_link,
)
from ui.state.formats.plain_links import is_shared_link
from ui.state.formats.records import RollRecord, SheetRecord, Via, no_origin
from ui.state.formats.untrusted import Refused
from ui.state.log.search import recall_rolls
from ui.state.play.rolls import Fate, Taken
from ui.state.play.submit import submit
from ui.state.storage.collections import CALLS, FIGHTS
from ui.state.storage.records import Records
from ui.state.storage.store import Store

_NOT_COUNTED = {
    Fate.REPEATED: "{} already counted.",
    Fate.SET_ASIDE: "{} set aside as second, late or removed. Open one to use it after all.",
}


class Delivery:
    """Where each link of a paste went."""

    def __init__(self) -> None:
        self.boards: Counter[str] = Counter()  # new answers, by call
        self.fates: Counter[Fate] = Counter()
        self.rolls: dict[str, list[RollRecord]] = {}  # that answer no call made here, by link
        self.others: list[str] = []  # calls, sheets and set-ups, which have to be opened
        self.sheets: dict[str, SheetRecord] = {}  # those of `others`, by link
        self.for_tables: dict[str, TableLink | SealedLink] = {}  # by link
        self.problems: list[str] = []

    def places(self) -> list[str]:
        """The routes of where rolls went, in the order of `lines`."""
        return [f"board/{key}" for key in self.boards]

    def lines(self, records: Records) -> list[str]:
        found = [
            f"{counted(new, 'new answer') if new else 'No new answer'} "
            f"to “{call['stake'] or request_text(call)}”"
            for call in records.each(CALLS, self.boards)
            for new in [self.boards[call["id"]]]
        ]
        found += [
            text.format(counted(n, "answer"))
            for fate, text in _NOT_COUNTED.items()
            if (n := self.fates[fate])
        ]
        if self.problems:
            found.append(f"{counted(len(self.problems), 'link')} left out. {self.problems[0]}")
        return found


def _deliver(store: Store, link: RollsLink, delivery: Delivery) -> bool:
    """False if no call made here has a use for any of its rolls."""
    rolls = Rolls([{"roll": roll, "origin": no_origin()} for roll in link.rolls])
    results: list[Taken] = store.do(submit(Sender(Via.LINK), rolls)).results
    for taken in (each for each in results if each.group):
        delivery.boards[taken.group] += taken.fate == Fate.COUNTED
        delivery.fates[taken.fate] += 1
    return any(each.group for each in results)


def _was_sent_from_here(records: Records, call_id: str) -> bool:
    return bool(records.get(CALLS, call_id) or records.get(FIGHTS, call_id)) or call_id.startswith(
        FIGHT_PREFIX
    )


async def sort_links(store: Store, fragments: Iterable[str]) -> Delivery:
    delivery, own_calls, links = Delivery(), [], list[tuple[str, Link | None]]()
    for fragment in fragments:
        try:
            links.append((fragment, read_link(fragment) if is_shared_link(fragment) else None))
        except Refused as error:
            delivery.problems.append(str(error))
    # A roll that is in the log already must not count again, however long ago it came.
    if rolls := [roll for _, link in links if isinstance(link, RollsLink) for roll in link.rolls]:
        await recall_rolls(store, rolls)
    for fragment, link in links:
        try:
            match link:
                case RollsLink():
                    if not await store.once_read(partial(_deliver, store, link, delivery)):
                        delivery.rolls[fragment] = link.rolls
                case CallLink(call) if _was_sent_from_here(store, call["id"]):
                    own_calls.append(fragment)
                case SealedLink() | TableLink() if link.packet:
                    delivery.for_tables[fragment] = link
                case SheetLink(sheet):
                    delivery.others.append(fragment)
                    delivery.sheets[fragment] = sheet
                case _:
                    delivery.others.append(fragment)
        except (Refused, RollError) as error:
            delivery.problems.append(str(error))
    if not (delivery.places() or delivery.rolls):
        delivery.others += own_calls
    return delivery
