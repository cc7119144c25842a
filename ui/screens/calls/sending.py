"""The ways in which a call leaves the GM's device. It counts as sent once it has."""

from collections.abc import Awaitable, Callable
from functools import partial

from rules.game import Game
from ui.app import App
from ui.controls.buttons import button
from ui.controls.nodes import Child, h
from ui.screens.sharing.share import share, show_qr
from ui.screens.sharing.table_links import on_their_way, send_by_link
from ui.state.calls.actions import as_it_goes_out, edit_call, mark_sent
from ui.state.calls.board import Board
from ui.state.calls.pacing import Pace, set_pace, steps_out
from ui.state.calls.players import game_of_call, named_in, rollers_of
from ui.state.calls.wording import request_text
from ui.state.fights.encounters import usual_party
from ui.state.formats.checks import MAX_PLAYERS
from ui.state.formats.links import call_link
from ui.state.formats.records import Call, Player, Step
from ui.state.formats.table_records import Table
from ui.state.formats.untrusted import Refused
from ui.state.open_table import hosted_table, seated_table
from ui.state.projection.posts import call_post
from ui.state.projection.rolls import project_call, results_lines
from ui.state.sheets.reading import player_of
from ui.state.storage.collections import CALLS, SHEETS, TABLES
from ui.state.storage.preferences import Preference
from ui.state.table.audience import in_play, is_called, told_of
from ui.state.table.hosting import MAX_OPEN_CALLS, call_at_table, show_results

Send = Callable[[App, Call], Awaitable[None] | None]
_SENDS_LINKS = Preference("sends-call-links", bool, False)  # as the last call went


def link_to(call: Call) -> str:
    if not steps_out(call):
        raise Refused("This call asks for nothing now. Open it again, or send one of its steps.")
    return call_link(project_call(call))


def table_for(app: App, call: Call) -> Table | None:
    return seated_table(app.preferences, app.store, game_of_call(call).id)


def _empty_table(app: App, call: Call) -> Table | None:
    table = hosted_table(app.preferences, app.store)
    is_its_own = table and table["invitation"]["game"] == game_of_call(call).id
    return table if table and is_its_own and not table["members"]["seats"] else None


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
    if not table["members"]["seats"]:
        app.preferences.set(_SENDS_LINKS, True)
    if app.connection and not (app.connection.relays and table["members"]["seats"]):
        return send_by_link(app, app.store.get(TABLES, table["id"]) or table)
    return None


def send_call(app: App, call: Call) -> Awaitable[None] | None:
    """To the table if there is one, with its invitation if nobody has joined yet."""
    table = table_for(app, call) or _empty_table(app, call)
    is_private = table and not table["members"]["seats"] and told_of(app.store, table, call)
    if not table or is_private:
        return send_link(app, call)
    return _call_at(app, table, call)


def send_step(app: App, call: Call, step: Step) -> Awaitable[None] | None:
    app.do(set_pace(call["id"], step["id"], Pace.OUT))
    if not call["sent"]:
        return None
    if not (table := table_for(app, call)):
        is_by_link = usual_way_to_send(app, game_of_call(call)) is send_call
        stored = app.store.get(CALLS, call["id"]) or call
        return send_call(app, stored) if is_by_link else None
    return _call_at(app, table, call, step["id"])


def send_results(app: App, board: Board) -> Awaitable[None] | None:
    share_them = partial(share, app, "\n".join(results_lines(board)))
    if not (table := table_for(app, board.call)):
        return share_them()
    app.do(show_results(table["id"], board.call["id"]))
    app.notify(f"The results {on_their_way(app)}.", "Share", share_them)
    return None


def _mark_as_asked(app: App, call: Call) -> None:
    """A table with no seats yet keeps it for its history. At any other, a link is only a link."""
    if table := _empty_table(app, call):
        app.do(call_at_table(table["id"], call["id"]))
    else:
        app.do(mark_sent(call["id"]))


def _party(app: App, game: Game) -> list[Player]:
    sheets = app.store.each(SHEETS, usual_party(app.store, game.id))
    return [player_of(each) for each in sheets if not each["run_by_gm"]]


def ask_here(app: App, call: Call) -> None:
    """For players in the room, whose results the GM enters."""
    app.preferences.set(_SENDS_LINKS, False)
    if not named_in(call):
        app.do(edit_call(call | {"players": _party(app, game_of_call(call))[:MAX_PLAYERS]}))
    _mark_as_asked(app, call)


def sending_buttons(app: App, game: Game, finish: Callable[[Send], object]) -> Child:
    """With nobody seated, a call is either asked in the room or sent as a link."""
    send = partial(finish, send_call)
    if seated_table(app.preferences, app.store, game.id) or not _party(app, game):
        return button("Send the call", send, "primary")
    is_in_the_room = not app.preferences.get(_SENDS_LINKS)
    return h(
        ".row.even",
        button("Send the call", send, "" if is_in_the_room else "primary"),
        button("Ask in the room", partial(finish, ask_here), "primary" if is_in_the_room else ""),
    )


def usual_way_to_send(app: App, game: Game) -> Send:
    is_alone = not seated_table(app.preferences, app.store, game.id) and _party(app, game)
    return ask_here if is_alone and not app.preferences.get(_SENDS_LINKS) else send_call


def send_link(app: App, call: Call) -> Awaitable[None] | None:
    call = as_it_goes_out(app.store, call)
    fragment = link_to(call)
    app.preferences.set(_SENDS_LINKS, True)
    return share(app, call_post(call), fragment, partial(_mark_as_asked, app, call))


def show_call(app: App, call: Call) -> Awaitable[None]:
    return show_qr(
        app, link_to(as_it_goes_out(app.store, call)), partial(_mark_as_asked, app, call)
    )
