"""A call's card on the GM's screen: its answers, and every way to send it or its results."""

from functools import partial

from rules.game import Game
from ui.app import App, Dialog
from ui.controls.buttons import button, icon_button, link
from ui.controls.finder import Finder
from ui.controls.icons import icon
from ui.controls.nodes import Callback, Child, h
from ui.controls.text import card, hint, name, row, tag
from ui.screens.calls.composer import Composer
from ui.screens.calls.grid import progress_view
from ui.screens.calls.sending import send_link, send_results, sending_buttons, show_call, table_for
from ui.screens.menu import Menu
from ui.screens.sharing.pasting import ask_for_paste
from ui.state.calls.actions import delete_call
from ui.state.calls.board import Board
from ui.state.calls.composing import CallDraft, keep_call_draft
from ui.state.calls.pacing import close_call
from ui.state.calls.players import calls_of, game_of_call
from ui.state.calls.wording import request_text
from ui.state.formats.records import Call


def _delete(app: App, call: Call) -> None:
    app.do(delete_call(call["id"]), f"Deleted the call “{call['stake'] or request_text(call)}”.")


def _ask_again(app: App, call: Call) -> None:
    """Opens a new call that starts as this one."""
    keep_call_draft(app.preferences, CallDraft.like(app.store, call))
    app.open(Composer(app, game_of_call(call)))


def _menu(app: App, call: Call) -> Dialog:
    options: list[tuple[str, Callback]] = [
        ("Edit the call", lambda: app.open(Composer(app, game_of_call(call), call))),
        ("Send as a separate link", partial(send_link, app, call)),
        ("QR code", partial(show_call, app, call)),
        ("Ask it again as a new call", partial(_ask_again, app, call)),
    ]
    if call["closed"]:
        options.append(("Open it again", partial(app.do, close_call(call["id"], False))))
    elif call["sent"]:
        options.append(
            ("Close the call", partial(app.do, close_call(call["id"], True), "Closed the call."))
        )
    return Menu(
        app,
        call["stake"] or request_text(call),
        [*options, ("Delete", partial(_delete, app, call))],
    )


def _tools(app: App, board: Board) -> Child:
    call, is_at_a_table = board.call, bool(table_for(app, board.call))
    if not call["sent"]:
        return sending_buttons(app, game_of_call(call), lambda send: send(app, call))
    results = "Show results" if is_at_a_table else "Share results"
    return row(
        not is_at_a_table and button("Paste answers", partial(ask_for_paste, app), "quiet"),
        any(board.steps) and button(results, partial(send_results, app, board), "quiet"),
    )


def call_card(app: App, board: Board, is_finished: bool) -> Child:
    call = board.call
    state = "Closed" if call["closed"] else "Finished" if is_finished else ""
    head = h(
        ".row.apart.card-head",
        h("h2", name(call["stake"] or "The call")),
        tag(state if call["sent"] else "Not sent"),
        icon_button(
            "more", "This call", lambda: app.open(_menu(app, call)), aria_haspopup="dialog"
        ),
    )
    return card(None, head, progress_view(app, board), _tools(app, board), key=call["id"])


def call_item(app: App, call: Call) -> Child:
    details = [request_text(call)] if call["stake"] else []
    if call["sent"]:
        details.append(app.device.clock.written(call["time"]))
    about = h(
        "span.what",
        name(call["stake"] or request_text(call)),
        h("small", name(" · ".join(details))),
    )
    return h(
        "li", link([about, icon("next")], f"board/{call['id']}", app.go, "item"), key=call["id"]
    )


class EarlierCalls(Dialog):
    title = "Earlier calls"

    def __init__(self, app: App, game: Game) -> None:
        super().__init__(app)
        self._game, self._finder = game, Finder("Find a call by what was at stake", 20)

    def view(self) -> Child:
        calls = calls_of(self.app.store, self._game.id, sent=True)
        finder, found = self._finder.narrow(calls, lambda call: call["stake"])
        items = [call_item(self.app, each) for each in found]
        return [
            finder,
            h("ul.items", items) if calls else hint("Each call that you send is kept here."),
        ]
