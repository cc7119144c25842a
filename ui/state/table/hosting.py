"""What the GM says to a table: a call, its results, a line, or one of their own rolls."""

from ui.state.calls.actions import note_sent
from ui.state.calls.board import answer_ids
from ui.state.calls.pacing import steps_out
from ui.state.commands import Say
from ui.state.formats.checks import MAX_LINE
from ui.state.formats.events import Called, Results, Said, Shown
from ui.state.formats.untrusted import at_most, require
from ui.state.storage.collections import CALLS
from ui.state.table.editor import TableEditor, table_action

MAX_OPEN_CALLS = 6


def put_call(table: TableEditor, call_id: str, step_id: str = "") -> None:
    """Puts a call on the table. `step_id` is one that has just gone out, if it is there already."""
    record, now = table.record, table.change.time
    note_sent(table.change, call_id)
    if call_id not in record["calls"]:
        record["calls"] = [*record["calls"], call_id][-MAX_OPEN_CALLS:]
        out = [step["id"] for step in steps_out(table.change.get(CALLS, call_id))]
        table.note(Called(kind="called", call=call_id, steps=out))
    elif step_id:
        table.note(Called(kind="called", call=call_id, steps=[step_id]))
    record["called_at"] = now


call_at_table = table_action(put_call)


@table_action
def show_results(table: TableEditor, call_id: str) -> None:
    """Of the answers so far. A later one to a secret step stays secret."""
    answers = answer_ids(table.change.records, call_id)
    table.note(Results(kind="results", call=call_id, answers=answers))


@table_action
def show_roll(table: TableEditor, entry_id: str) -> None:
    table.note(Shown(kind="shown", roll=entry_id, verdict=""))


def say(table: TableEditor, command: Say) -> None:
    text = command.text.strip()
    require(text or command.entry, "Type what you want to say.")
    at_most(MAX_LINE, text, "characters in a line")
    require(table.members["seats"].keys() >= set(command.seats), "That player has no seat now.")
    table.note(Said(kind="said", roll=command.entry, text=text), command.seats)
