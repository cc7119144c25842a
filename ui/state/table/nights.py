"""When one night's play is over, its open calls are put aside until the GM keeps or closes them."""

from ui.state.calls.board import Board
from ui.state.calls.pacing import next_held, steps_out
from ui.state.calls.players import calls_of, distinct, named_in
from ui.state.formats.events import Turning
from ui.state.formats.records import Call, Player
from ui.state.formats.table_records import Table
from ui.state.formats.view_records import HOUR_MS
from ui.state.storage.collections import CALLS, SHEETS
from ui.state.storage.records import Records
from ui.state.table.audience import in_play, is_called, player_in
from ui.state.table.editor import TableEditor, table_action

_MOST_RECENT = 6
_LIVE_MS, _BY_LINK_MS = 12 * HOUR_MS, 5 * 24 * HOUR_MS  # play by post may take days over a call


def awaited_in(records: Records, board: Board, table: Table | None) -> list[Player]:
    """Those who still owe a roll, less any who have passed or whose player is away."""
    cast, call = in_play(records, table) if table else [], board.call
    seated = (player_in(cast, each, call) for each in cast if is_called(each, call))
    return [
        each
        for each in distinct([*seated, *named_in(call)])
        if not ((sheet := records.get(SHEETS, each["id"])) and sheet["run_by_gm"])
        if any(
            board.is_asked(n, each) and not board.has_passed(n, each)
            for n in range(len(board.steps))
        )
    ]


def is_under_way(records: Records, board: Board, table: Table | None) -> bool:
    """Or else it is finished, with no need for the GM to close it."""
    call = board.call
    is_for_anyone = not (named_in(call) or (table and table["members"]["seats"]))
    is_unanswered = is_for_anyone and steps_out(call) and not any(board.steps)
    return bool(
        next_held(call) or board.proposals() or is_unanswered or awaited_in(records, board, table)
    )


def recent_calls(records: Records, game_id: str, table: Table | None, now: int) -> list[Call]:
    """Those that are open at the table or, with none, that were sent lately. The latest first."""
    if table:
        return records.each(CALLS, table["calls"][::-1])
    sent = calls_of(records, game_id, sent=True).first(_MOST_RECENT)
    return [each for each in sent if now - each["time"] < _BY_LINK_MS]


@table_action
def end_night(table: TableEditor) -> None:
    table.note(Turning(kind="night ended"))


def _calls_in_view(table: Table) -> bool:
    fights = {fight["id"] for fight in table["view"]["fights"]}
    return any(call["id"] not in fights for call in table["view"]["calls"])


def has_old_calls(table: Table, now: int) -> bool:
    """By this device's own clock: since the GM last called, or a player last heard from them."""
    patience = _LIVE_MS if table["invitation"]["live"] else _BY_LINK_MS
    return now - table["called_at"] > patience and bool(table["calls"] or _calls_in_view(table))


@table_action
def shelve_calls(table: TableEditor) -> None:
    record, records = table.record, table.change.records
    boards = (Board(records, call) for call in records.each(CALLS, record["calls"]))
    record["shelved"] += [each.call["id"] for each in boards if is_under_way(records, each, record)]
    fights = {fight["id"] for fight in record["view"]["fights"]}
    record["view"]["calls"] = [each for each in record["view"]["calls"] if each["id"] in fights]
    record["calls"] = []


@table_action
def settle_shelved(table: TableEditor, keep: bool) -> None:
    record = table.record
    for call in () if keep else table.change.records.each(CALLS, record["shelved"]):
        table.change.edit(CALLS, call["id"], lambda stored: stored.update({"closed": True}))
    kept = [key for key in record["shelved"] if keep and key not in record["calls"]]
    record.update(
        {"calls": [*kept, *record["calls"]], "shelved": [], "called_at": table.change.time}
    )
