"""Which of the GM's words each seat is not known to have, and who has fallen far behind."""

from collections.abc import Sequence

from ui.state.formats.history_records import number_of
from ui.state.formats.table_records import Seat, Table
from ui.state.formats.view_records import HOUR_MS, MAX_FEED
from ui.state.history import latest_steps
from ui.state.storage.collections import HISTORY
from ui.state.storage.records import Records
from ui.state.table.copies import queued

_MOST_UNREAD = 500  # for one seat
_FOR_A_NEWCOMER = 5  # lines that were said before they had a seat
_WEEK_MS = 7 * 24 * HOUR_MS
_LIGHT = 400  # characters, which everyone's links can bear to go on carrying
_PER_CHANGE = 60


def await_reading(seats: dict[str, Seat], step_id: str, only_for: Sequence[str]) -> None:
    for key in only_for or seats:
        seats[key]["unread"] = [*seats[key]["unread"], step_id][-_MOST_UNREAD:]


def note_read(seat: Seat, upto: int) -> None:
    seat["unread"] = [key for key in seat["unread"] if number_of(key) > upto]


def words_for_a_newcomer(records: Records, table_id: str) -> list[str]:
    public = (each for each in latest_steps(records, table_id, MAX_FEED) if not each["only_for"])
    return [e["id"] for e in public if e["events"][0]["kind"] == "said"][-_FOR_A_NEWCOMER:]


def _backlog(records: Records, seat: Seat, before: int) -> int:
    """Roughly how many characters have waited for this seat since before that time."""
    steps = (each for each in records.each(HISTORY, seat["unread"]) if each["time"] < before)
    words = sum(len(e["text"]) for step in steps for e in step["events"] if e["kind"] == "said")
    changes = (each["n"] for played in seat["characters"].values() for each in queued(played))
    return words + _PER_CHANGE * sum(0 < number < before for number in changes)


def seats_behind(records: Records, table: Table) -> list[str]:
    """Those who lack much that is a week older than what another player has seen.

    They get a catch-up link of their own, so that everyone's links do not grow.
    """
    seats = table["members"]["seats"]
    before = max((each["seen"] for each in seats.values()), default=0) - _WEEK_MS
    return [key for key, seat in seats.items() if _backlog(records, seat, before) > _LIGHT]
