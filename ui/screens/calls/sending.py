"""The ways in which a call leaves the GM's device. It counts as sent once it has."""

from collections.abc import Awaitable
from functools import partial

from ui.app import App
from ui.screens.sharing.share import share, show_qr, with_link
from ui.state.calls.actions import mark_sent
from ui.state.calls.board import Board
from ui.state.calls.players import game_of_call, rollers_of
from ui.state.calls.wording import call_text
from ui.state.formats.links import call_link
from ui.state.formats.records import Call, Player
from ui.state.formats.shared import call_from
from ui.state.formats.table_records import Table
from ui.state.open_table import seated_table
from ui.state.play.projection import project_call, results_lines
from ui.state.table.hosting import call_at_table, show_results
from ui.state.table.seats import player_at


def link_to(call: Call) -> str:
    return call_link(project_call(call))


def table_for(app: App, call: Call) -> Table | None:
    return seated_table(app.preferences, app.store, game_of_call(call).id)


def called_at_table(app: App, call: Call) -> list[Player]:
    """The seated players whose phones have been offered a step that anyone may roll."""
    table, is_open = table_for(app, call), any(not rollers_of(call, s) for s in call["steps"])
    if not (table and is_open and call["id"] in table["calls"]):
        return []
    return list(map(player_at, table["members"]["seats"].values()))


def send_call(app: App, call: Call) -> Awaitable[None] | None:
    """To the table if players are seated at one, and otherwise by link."""
    if not (table := table_for(app, call)):
        return send_link(app, call)
    app.do(call_at_table(table["id"], call["id"]))
    return None


def send_results(app: App, board: Board) -> Awaitable[None] | None:
    share_them = partial(share, app, "\n".join(results_lines(board)))
    if not (table := table_for(app, board.call)):
        return share_them()
    app.do(show_results(table["id"], board.call["id"]))
    app.notify("The table has the results.", "Share", share_them)
    return None


def send_link(app: App, call: Call) -> Awaitable[None] | None:
    text = with_link(app, call_text(call_from(project_call(call))), link_to(call))
    return share(app, text, partial(app.do, mark_sent(call["id"])))


def show_call(app: App, call: Call) -> Awaitable[None]:
    return show_qr(app, link_to(call), partial(app.do, mark_sent(call["id"])))
