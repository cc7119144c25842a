"""What the GM says to a table: a call, its results, or one of their own rolls."""

from ui.state.calls.actions import note_sent
from ui.state.calls.board import answer_ids
from ui.state.formats.history_records import Happened, new_event
from ui.state.table.editor import TableEditor, table_action

_OPEN_CALLS = 6
_NIGHT_MS = 12 * 3_600_000  # a call that is older must not stand in front of a new one


@table_action
def call_at_table(table: TableEditor, call_id: str) -> None:
    record, now = table.record, table.change.time
    note_sent(table.change, call_id)
    if call_id not in record["calls"]:
        tonights = record["calls"] if now - record["called_at"] < _NIGHT_MS else []
        record.update({"calls": [*tonights, call_id][-_OPEN_CALLS:], "called_at": now})
        table.note(new_event(Happened.CALLED, what=call_id))


@table_action
def show_results(table: TableEditor, call_id: str) -> None:
    """Of the answers so far. A later one to a secret step stays secret."""
    answers = answer_ids(table.change.records, call_id)
    table.note(new_event(Happened.RESULTS, "", *answers, what=call_id))


@table_action
def show_roll(table: TableEditor, entry_id: str) -> None:
    table.note(new_event(Happened.SHOWN, roll=entry_id))
