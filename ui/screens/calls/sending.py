"""The ways in which a call leaves the GM's device. It counts as sent once it has."""

from collections.abc import Awaitable
from functools import partial

from ui.app import App
from ui.controls.buttons import button
from ui.controls.nodes import Child
from ui.screens.sharing.share import share, show_qr, with_link
from ui.screens.sharing.table_links import send_by_link
from ui.state.calls.actions import mark_sent
from ui.state.calls.board import Board
from ui.state.calls.pacing import Pace, close_call, set_pace, steps_out
from ui.state.calls.players import game_of_call, rollers_of
from ui.state.calls.wording import request_text
from ui.state.formats.links import call_link
from ui.state.formats.records import Call, Player, Step
from ui.state.formats.table_records import Table
from ui.state.formats.untrusted import Refused
from ui.state.open_table import seated_table
from ui.state.projection.posts import call_post
from ui.state.projection.rolls import project_call, results_lines
from ui.state.storage.collections import CALLS, TABLES
from ui.state.table.audience import in_play, is_called, told_of
from ui.state.table.hosting import MAX_OPEN_CALLS, call_at_table, show_results


def link_to(call: Call) -> str:
    if not steps_out(call):
        raise Refused("This call asks for nothing now. Open it again, or send one of its steps.")
    return call_link(project_call(call))


def table_for(app: App, call: Call) -> Table | None:
    return seated_table(app.preferences, app.store, game_of_call(call).id)


def called_at_table(app: App, call: Call) -> list[Player]:
    """The seated players whose phones have been offered a step that anyone may roll."""
    table, is_open = table_for(app, call), any(not rollers_of(call, s) for s in call["steps"])
    if not (table and is_open and call["id"] in table["calls"]):
        return []
    return [each.player for each in in_play(app.store, table) if is_called(each, call)]


def _call_at(app: App, table: Table, call: Call, step_id: str = "") -> Awaitable[None] | None:
    """A table that is played by link has not been asked until it is sent one."""
    for withdrawn in app.do(call_at_table(table["id"], call["id"], step_id)).results:
        about = withdrawn.call["stake"] or request_text(withdrawn.call)
        text = f"A table has at most {MAX_OPEN_CALLS} open calls, so “{about}” is no longer asked."
        app.after(0, partial(app.notify, text))  # once the next screen is open
    if app.connection and not app.connection.relays:
        return send_by_link(app, app.store.get(TABLES, table["id"]) or table)
    return None


def send_call(app: App, call: Call) -> Awaitable[None] | None:
    """To the table if players are seated at one, and otherwise by link."""
    if not (table := table_for(app, call)):
        return send_link(app, call)
    return _call_at(app, table, call)


def send_step(app: App, call: Call, step: Step) -> Awaitable[None] | None:
    app.do(set_pace(call["id"], step["id"], Pace.OUT))
    if not call["sent"]:
        return None
    if not (table := table_for(app, call)):
        return send_link(app, app.store.get(CALLS, call["id"]) or call)
    return _call_at(app, table, call, step["id"])


def close_button(app: App, call: Call) -> Child:
    if call["closed"]:
        return button("Open it again", partial(app.do, close_call(call["id"], False)), "quiet")
    close = partial(app.do, close_call(call["id"], True), "Closed the call.")
    return button("Close the call", close, "quiet")


def send_results(app: App, board: Board) -> Awaitable[None] | None:
    share_them = partial(share, app, "\n".join(results_lines(board)))
    if not (table := table_for(app, board.call)):
        return share_them()
    app.do(show_results(table["id"], board.call["id"]))
    alone = told_of(app.store, table, board.call)
    app.notify(f"{'Its player' if alone else 'The table'} has the results.", "Share", share_them)
    return None


def send_link(app: App, call: Call) -> Awaitable[None] | None:
    fragment = link_to(call)
    text = with_link(app, call_post(call), fragment)
    return share(app, text, partial(app.do, mark_sent(call["id"])))


def show_call(app: App, call: Call) -> Awaitable[None]:
    return show_qr(app, link_to(call), partial(app.do, mark_sent(call["id"])))
