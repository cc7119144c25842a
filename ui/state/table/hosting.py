"""What the GM says to a table: a call, its results, a line, or one of their own rolls."""

from typing import NamedTuple

from ui.state.calls.actions import note_sent
from ui.state.calls.board import Board, answer_ids
from ui.state.calls.pacing import steps_out
from ui.state.commands import Say
from ui.state.formats.checks import MAX_LINE
from ui.state.formats.events import Called, Results, Said, Shown
from ui.state.formats.records import Call
from ui.state.formats.untrusted import at_most, require
from ui.state.storage.collections import CALLS
from ui.state.table.audience import told_of
from ui.state.table.editor import TableEditor, table_action
from ui.state.table.nights import is_under_way
from ui.state.table.reading import await_reading

MAX_OPEN_CALLS = 6


class Withdrawn(NamedTuple):
    """A call that was still awaited, and has made way for a new one."""

    call: Call


def _note_of_call(table: TableEditor, event: Called | Results) -> None:
    call = table.change.get(CALLS, event["call"])
    table.note(event, told_of(table.change, table.record, call))


def _make_room(table: TableEditor) -> None:
    """A call that is over goes first. Otherwise the earliest does, and everyone is told."""
    records = table.change.records
    calls = records.each(CALLS, table.record["calls"])
    if len(calls) >= MAX_OPEN_CALLS:
        over = [c for c in calls if not is_under_way(records, Board(records, c), table.record)]
        calls.remove(dropped := (over or calls)[0])
        if not over:
            out = [step["id"] for step in steps_out(dropped)]
            _note_of_call(table, Called(kind="call withdrawn", call=dropped["id"], steps=out))
            table.change.results.append(Withdrawn(dropped))
    table.record["calls"] = [each["id"] for each in calls]


def put_call(table: TableEditor, call_id: str, step_id: str = "") -> None:
    """Puts a call on the table. `step_id` is one that has just gone out, if it is there already."""
    record, now = table.record, table.change.time
    note_sent(table.change, call_id)
    if call_id not in record["calls"]:
        _make_room(table)
        record["calls"] = [*record["calls"], call_id]
        out = [step["id"] for step in steps_out(table.change.get(CALLS, call_id))]
        _note_of_call(table, Called(kind="called", call=call_id, steps=out))
    elif step_id:
        _note_of_call(table, Called(kind="called", call=call_id, steps=[step_id]))
    record["called_at"] = now


call_at_table = table_action(put_call)


@table_action
def show_results(table: TableEditor, call_id: str) -> None:
    """Of the answers so far. A later one to a secret step stays secret."""
    answers = answer_ids(table.change.records, call_id)
    _note_of_call(table, Results(kind="results", call=call_id, answers=answers))


@table_action
def show_roll(table: TableEditor, entry_id: str) -> None:
    table.note(Shown(kind="shown", roll=entry_id, verdict=""))


def say(table: TableEditor, command: Say) -> None:
    text = command.text.strip()
    require(text or command.entry, "Type what you want to say.")
    at_most(MAX_LINE, text, "characters in a line")
    require(table.members["seats"].keys() >= set(command.seats), "That player has no seat now.")
    step_id = table.note(Said(kind="said", roll=command.entry, text=text), command.seats)
    await_reading(table.members["seats"], step_id, command.seats)
