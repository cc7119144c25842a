"""When one night's play is over, its open calls are put aside until the GM keeps or closes them."""

from ui.state.calls.board import Board
from ui.state.calls.pacing import next_held
from ui.state.formats.table_records import Table
from ui.state.formats.view_records import HOUR_MS
from ui.state.storage.collections import CALLS
from ui.state.storage.records import Records
from ui.state.table.audience import in_play, is_called, player_in
from ui.state.table.editor import TableEditor, table_action

_LIVE_MS, _BY_LINK_MS = 12 * HOUR_MS, 5 * 24 * HOUR_MS  # play by post may take days over a call


def is_under_way(records: Records, board: Board, table: Table) -> bool:
    cast, call = in_play(records, table), board.call
    players = [player_in(cast, each, call) for each in cast if is_called(each, call)]
    asked = (board.is_asked(n, each) for n in range(len(board.steps)) for each in players)
    return bool(next_held(call) or board.proposals() or any(asked))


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
