"""A table while one action changes it, and the numbering by which nothing is lost or doubled."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Concatenate, ParamSpec

from ui.state.formats.table_records import GM, MAX_FEED, FeedItem, Heard, Item, Table
from ui.state.storage.actions import Change, Intent, action
from ui.state.storage.collections import TABLES
from ui.state.storage.edits import differences
from ui.state.table.events import Passed, RollEvent, Words, read_event

P = ParamSpec("P")
MAX_OUTBOX = 500
_MOST_AHEAD = 500
_MOST_STAMPS = 100
_CLOCK_SKEW_MS = 3_600_000


def have(table: Table) -> dict[str, int]:
    known = {seat: heard["upto"] for seat, heard in table["heard"].items()}
    return known | {table["seat"]: table["last"]} if table["seat"] else {}


def is_behind(table: Table) -> bool:
    return any(each["ahead"] or each["rumoured"] > each["upto"] for each in table["heard"].values())


def outbox(table: Table, after: int = 0) -> list[Item]:
    return sorted((each for each in table["outbox"].values() if each["n"] > after), key=_number)


def feed_key(item: FeedItem) -> str:
    return f"{item['n']}.{item['seat']}"


def feed(table: Table) -> list[FeedItem]:
    """The latest first, in the same order on every device."""
    return sorted(table["feed"].values(), key=lambda each: (each["n"], each["seat"]), reverse=True)


def rolls_in_feed(table: Table) -> set[str]:
    events = (read_event(each["event"]) for each in table["feed"].values())
    return {each.roll["id"] for each in events if isinstance(each, RollEvent)}


def _number(item: Item) -> int:
    return item["n"]


class Ledger:
    def __init__(self, change: Change, table_id: str) -> None:
        self.change, self.table = change, change.copy(TABLES, table_id)

    def tick(self) -> int:
        self.table["clock"] = max(self.table["clock"] + 1, self.change.time)
        return self.table["clock"]

    def witness(self, number: int) -> None:
        """Keeps a reply after what it answers, though the two clocks differ."""
        if self.table["clock"] < number < self.change.time + _CLOCK_SKEW_MS:
            self.table["clock"] = number

    def queue(self, event: str) -> None:
        table, number = self.table, self.tick()
        table["outbox"][str(number)] = {"n": number, "after": table["last"], "event": event}
        table["last"] = number
        for old in outbox(table)[:-MAX_OUTBOX]:
            del table["outbox"][str(old["n"])]
        self.show([{"seat": table["seat"], "n": number, "event": event}])

    def forget_sent(self, upto: int) -> None:
        self.table["outbox"] = {str(each["n"]): each for each in outbox(self.table, upto)}

    def show(self, items: Iterable[FeedItem]) -> None:
        for item in items:
            event = read_event(item["event"])
            if isinstance(event, RollEvent | (Words if item["seat"] == GM else Passed)):
                self.table["feed"][feed_key(item)] = item

    def heard(self, seat: str) -> Heard:
        return self.table["heard"].setdefault(seat, {"upto": 0, "ahead": {}, "rumoured": 0})

    def reach(self, seat: str, upto: int) -> None:
        """Counts everything up to there as heard, and whatever then follows with no gap."""
        heard = self.heard(seat)
        heard["upto"] = max(heard["upto"], upto)
        for number in sorted(map(int, heard["ahead"])):
            if heard["ahead"][str(number)] <= heard["upto"] or number <= heard["upto"]:
                heard["upto"] = max(heard["upto"], number)
                del heard["ahead"][str(number)]

    def take(self, seat: str, item: Item) -> bool:
        """Whether it is new."""
        heard, key = self.heard(seat), str(item["n"])
        if item["n"] <= heard["upto"] or key in heard["ahead"]:
            return False
        if len(heard["ahead"]) >= _MOST_AHEAD and item["after"] > heard["upto"]:
            return False
        heard["ahead"][key] = item["after"]
        self.reach(seat, 0)
        self.witness(item["n"])
        self.show([{"seat": seat, "n": item["n"], "event": item["event"]}])
        return True

    def keep_seats(self, seats: Iterable[str]) -> None:
        """Forgets everyone else, so that a removal ends the same on every device."""
        table, kept = self.table, {GM, *seats}
        table["heard"] = {seat: each for seat, each in table["heard"].items() if seat in kept}
        table["feed"] = {key: each for key, each in table["feed"].items() if each["seat"] in kept}

    def commit(self) -> None:
        table = self.table
        latest = set(map(feed_key, feed(table)[:MAX_FEED]))
        table["feed"] = {key: each for key, each in table["feed"].items() if key in latest}
        seated = {table["invitation"]["gm"], *(s["identity"] for s in table["seats"].values())}
        for stranger in [key for key in table["stamps"] if key not in seated][:-_MOST_STAMPS]:
            del table["stamps"][stranger]
        if edits := list(differences(self.change.get(TABLES, table["id"]), table)):
            edits += differences({}, {"action": self.change.id})
            self.change.apply(TABLES, table["id"], edits)


def at_table(do: Callable[Concatenate[Ledger, P], None]) -> Callable[Concatenate[str, P], Intent]:
    """Makes an action of something done to a ledger. Its first argument is the table's id."""

    @wraps(do)
    def entered(change: Change, table_id: str, /, *arguments: P.args, **named: P.kwargs) -> None:
        if change.get(TABLES, table_id)["action"] != change.id:
            ledger = Ledger(change, table_id)
            do(ledger, *arguments, **named)
            ledger.commit()

    return action(entered)
