"""A table's feed as its screen lists it: whose each item is, and whether it has been delivered."""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import NamedTuple

from rules.wording import listed, sentence
from ui.state.formats.beats import new_beat
from ui.state.formats.checks import throw_of
from ui.state.formats.records import LogEntry, Via, no_origin
from ui.state.formats.shared import SharedRoll, roll_from
from ui.state.formats.table_records import GM, Table
from ui.state.formats.view_records import HOUR_MS, UNJUDGED, FeedItem, ItemKind, View
from ui.state.log.beats import beat_of_roll, beat_text, with_verdict
from ui.state.open_table import is_gms
from ui.state.rolling.judging import entry_of
from ui.state.sheets.looks import roller_look
from ui.state.storage.collections import LOG
from ui.state.storage.records import Records
from ui.state.table.pending import pending_of
from ui.state.table.scene import Told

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
        told = (each for each in view["feed"] if view["seats"] and each["only_for"] != [GM])
        return {each["key"] for each in told if each["seat"] == GM and each["step"] > relayed}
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


def feed_rows(
    table: Table, view: View, entries: Iterable[LogEntry] = (), items: list[FeedItem] | None = None
) -> list[FeedRow]:
    """The latest first. The GM has `entries`, and their own `items` in place of the view's."""
    logged, own = {entry["roll"]["id"]: entry for entry in entries}, table["members"]["seat"]
    names = {key: seat["name"] for key, seat in view["seats"].items() if key != own}
    rows, numbers, waiting = [], dict[str, int](), undelivered(table, view)
    for item in _with_kept_words(table, view["feed"] if items is None else items):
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


def bare_rows(items: Sequence[FeedItem]) -> list[FeedRow]:
    """The same, where it does not matter who has had what."""
    return [FeedRow(item, item["who"], "", True, "", None) for item in reversed(items)]


def as_entry(records: Records, row: FeedRow) -> LogEntry:
    """For a row that has a roll."""
    roll = roll_from(row.item["rolls"][0])
    roll["player"] = roll["player"] | {"name": roll["player"]["name"] or row.who}
    entry = entry_of(records, roll, no_origin(Via.HERE), row.item["key"], 0)
    return entry | {"aside": row.item["aside"]}


def open_outcome(roll: SharedRoll) -> str:
    """Against its first target, unless that is secret."""
    if results := throw_of(roll_from(roll)).conclude().results:
        return results[0].outcome
    return "" if roll["secret"] else UNJUDGED


def open_targets(roll: SharedRoll) -> str:
    """Such as "Against 7". Empty if its target is secret, or it has none."""
    targets = [str(each.value) for each in throw_of(roll_from(roll)).roll.targets]
    return f"Against {listed(targets)}" if targets else ""


def told_in(records: Records, row: FeedRow, is_the_gms: bool) -> list[Told]:
    """A row's beats. The GM's come with their rolls from the log."""
    item, key = row.item, row.item["key"]
    if item["rolls"]:
        entry = row.entry or as_entry(records, row)
        beat = beat_of_roll(entry, roller_look(records, entry["roll"]["player"]))
        return [Told(key, item, reduce(with_verdict, item["beats"], beat), entry)]
    return [
        Told(f"{key}.{place}", item, beat, records.get(LOG, beat["roll"]) if is_the_gms else None)
        for place, beat in enumerate(item["beats"] or [new_beat("")])
    ]


def item_lines(records: Records, item: FeedItem) -> list[str]:
    """An item as plain text."""
    row = bare_rows([item])[0]
    told = told_in(records, row, is_the_gms=False)
    beats = [beat_text(each.beat) for each in told if each.beat["headline"]]
    if item["aside"]:
        return []
    if item["kind"] in (ItemKind.PASS, ItemKind.PROPOSAL):
        return [
            sentence(f"{row.who or 'Someone'} {'; '.join(item['lines']) or 'passes on a call'}")
        ]
    return [*beats, *item["lines"]]
