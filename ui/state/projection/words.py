"""Adds to a view those of the GM's words that its readers are not known to have."""

from collections.abc import Collection, Iterable

from ui.state.formats.history_records import number_of
from ui.state.formats.table_records import Table
from ui.state.formats.view_records import MAX_WORDS, FeedItem, View
from ui.state.history import step_ids
from ui.state.projection.feed import Feed
from ui.state.storage.collections import HISTORY
from ui.state.storage.records import Records
from ui.state.table.reading import words_for_a_newcomer

_MOST_CHARACTERS = 10_000  # in one message, with a private line counted for each of its readers


def _those_that_fit(words: Iterable[FeedItem]) -> list[FeedItem]:
    found, room = list[FeedItem](), _MOST_CHARACTERS
    for item in words:
        room -= len("".join(item["lines"])) * max(len(item["only_for"]), 1)
        if found and (room < 0 or len(found) == MAX_WORDS):
            break
        found.append(item)
    return found


def _unread(records: Records, table: Table, readers: Collection[str]) -> list[FeedItem]:
    """The earliest first. A private one is only for those of its readers who lack it."""
    seats = table["members"]["seats"]
    keys = {key for seat in readers for key in seats[seat]["unread"]}
    steps = records.each(
        HISTORY, sorted(keys) if seats else words_for_a_newcomer(records, table["id"])
    )
    lacking = {seat: set(map(number_of, seats[seat]["unread"])) for seat in readers}
    return [
        item | {"only_for": [s for s in item["only_for"] if item["step"] in lacking.get(s, ())]}
        for item in Feed(records, table, steps, []).items()
    ]


def with_words(
    records: Records, table: Table, view: View, readers: Collection[str], from_the_start: bool
) -> View:
    """Of more than will fit, it takes the latest, unless it is to take them `from_the_start`.

    Each seat's receipt then says whether any of its words are left out.
    """
    in_the_feed = {item["step"] for item in view["feed"]}
    wanted = [each for each in _unread(records, table, readers) if each["step"] not in in_the_feed]
    words = _those_that_fit(wanted) if from_the_start else _those_that_fit(wanted[::-1])[::-1]
    upto = max(map(number_of, step_ids(records, table["id"])[-1:]), default=0)
    if from_the_start and len(words) < len(wanted):
        upto = words[-1]["step"]
    receipts = dict(view["receipts"])
    for key, seat in table["members"]["seats"].items():
        own = (each["step"] for each in words if key in (each["only_for"] or [key]))
        unsent = set(map(number_of, seat["unread"])).difference(in_the_feed, own)
        left_out = max((step for step in unsent if step <= upto), default=0)
        receipts[key] = receipts[key] | {"words_left_out": left_out}
    return view | {"words": words, "words_upto": upto, "receipts": receipts}
