"""A table's feed as its screen lists it: whose each item is, and whether it has been delivered."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.wording import listed
from ui.state.formats.records import LogEntry, Via, no_origin
from ui.state.formats.shared import roll_from
from ui.state.formats.table_records import GM, Table
from ui.state.formats.view_records import HOUR_MS, FeedItem, View
from ui.state.open_table import is_gms
from ui.state.rolling.judging import entry_of
from ui.state.storage.records import Records
from ui.state.table.pending import pending_of

_MOST_LISTED = 4
_NIGHT_HOURS = 12


class FeedRow(NamedTuple):
    item: FeedItem
    who: str
    gap: str  # says which of their earlier rolls have not arrived
    delivered: bool
    only_for: str  # their names
    entry: LogEntry | None  # the GM's own record of its roll, with any secret target


def _gap(who: str, earlier: int, number: int) -> str:
    missing = range(earlier + 1, number)
    if len(missing) > _MOST_LISTED:
        return f"{who}’s rolls {missing[0]} to {missing[-1]} have not arrived."
    rolls = "rolls {} have" if len(missing) > 1 else "roll {} has"
    return f"{who}’s {rolls.format(listed(list(map(str, missing))))} not arrived." * bool(missing)


def undelivered(table: Table, view: View) -> set[str]:
    """The keys of this device's own items and commands that the relay has not passed on."""
    relayed, seat = table["channel"]["relayed"], table["members"]["seat"]
    if is_gms(table):
        return {it["key"] for it in view["feed"] if it["seat"] == GM and it["step"] > relayed}
    return {f"{seat}.{each['n']}" for each in pending_of(table, seat) if each["n"] > relayed}


def _with_kept_words(table: Table, feed: list[FeedItem]) -> list[FeedItem]:
    """Each goes before the first item that the GM has numbered as high, or dated later."""
    items, keys = list(feed), {item["key"] for item in feed}
    for word in (each for each in table["kept_words"] if each["key"] not in keys):
        later = (
            place
            for place, item in enumerate(items)
            if not item["step"] or item["step"] >= word["step"] or item["hour"] > word["hour"]
        )
        items.insert(next(later, len(items)), word)
    return items


def is_old(item: FeedItem, now: int) -> bool:
    """Whether it is from before this night of play."""
    return bool(item["hour"]) and now // HOUR_MS - item["hour"] > _NIGHT_HOURS


def feed_rows(table: Table, view: View, entries: Iterable[LogEntry] = ()) -> list[FeedRow]:
    """The latest first. `entries` are the GM's."""
    logged, own = {entry["roll"]["id"]: entry for entry in entries}, table["members"]["seat"]
    names = {key: seat["name"] for key, seat in view["seats"].items() if key != own}
    rows, numbers, waiting = [], dict[str, int](), undelivered(table, view)
    for item in _with_kept_words(table, view["feed"]):
        seat, number, gap = item["seat"], item["number"], ""
        who = (
            view["seats"][seat]["name"]
            if seat in view["seats"]
            else "GM"
            if seat == GM
            else "Someone"
        )
        if number:
            gap, numbers[seat] = _gap(who, numbers.get(seat, number), number), number
        readers = [names.get(each, "you") for each in item["only_for"]]
        entry = next((logged.get(roll["id"]) for roll in item["rolls"]), None)
        rows.append(
            FeedRow(
                item, item["who"] or who, gap, item["key"] not in waiting, listed(readers), entry
            )
        )
    return rows[::-1]


def as_entry(records: Records, row: FeedRow) -> LogEntry:
    """For a row that has a roll."""
    roll = roll_from(row.item["rolls"][0])
    roll["player"] = {"id": row.item["seat"], "name": roll["player"]["name"] or row.who}
    entry = entry_of(records, roll, no_origin(Via.HERE), row.item["key"], 0)
    return entry | {"aside": row.item["aside"]}
