"""A call's board: how it stands, and every way to send it or its results."""

from functools import partial

from rules.game import Game
from ui.app import App, Screen
from ui.controls.buttons import button, labelled_button, link
from ui.controls.icons import icon
from ui.controls.nodes import Child, h
from ui.controls.text import card, hint, page, row, tag, title
from ui.screens.calls.grid import progress_view
from ui.screens.calls.sending import (
    close_button,
    send_call,
    send_link,
    send_results,
    show_call,
    table_for,
)
from ui.screens.sharing.pasting import ask_for_paste
from ui.state.calls.actions import delete_call
from ui.state.calls.board import Board, answer_ids
from ui.state.calls.players import game_of_call
from ui.state.calls.wording import request_text
from ui.state.formats.records import Call
from ui.state.storage.collections import CALLS


class BoardScreen(Screen):
    title = "Board"
    destination = "calls"

    def __init__(self, app: App, call_id: str) -> None:
        super().__init__(app)
        self._id = call_id

    @property
    def game(self) -> Game:
        call = self.app.store.get(CALLS, self._id)
        return game_of_call(call) if call else super().game

    def address(self) -> str:
        return f"board/{self._id}"

    def rolls(self) -> list[str]:
        return answer_ids(self.app.store, self._id)

    def _delete(self, call: Call) -> None:
        self.app.go("calls/sent" if call["sent"] else "calls/prepared", new_entry=False)
        self.app.do(
            delete_call(self._id), f"Deleted the call “{call['stake'] or request_text(call)}”."
        )

    def _dock(self, board: Board) -> Child:
        app, call = self.app, board.call
        send, paste = partial(send_call, app, call), partial(ask_for_paste, app)
        results = labelled_button(
            "share",
            "Share results",
            partial(send_results, app, board),
            "side",
            aria_disabled=not any(board.steps),
        )
        if call["sent"] and table_for(app, call):
            return [
                labelled_button("link", "Its own link", partial(send_link, app, call), "side"),
                button(
                    "Show results",
                    partial(send_results, app, board),
                    "primary.main",
                    aria_disabled=not any(board.steps),
                ),
                labelled_button("paste", "Paste answers", paste, "side"),
            ]
        if call["sent"]:
            return [
                labelled_button("link", "Send again", send, "side"),
                button("Paste answers", paste, "primary.main"),
                results,
            ]
        return [
            labelled_button("paste", "Paste answers", paste, "side"),
            button("Send the call", send, "primary.main"),
            results,
        ]

    def view(self) -> Child:
        app, call = self.app, self.app.store.get(CALLS, self._id)
        if not call:
            onward = link("All calls", "calls/sent", app.go, "button.primary")
            return page(
                self.title,
                card(
                    None,
                    hint("That call has been deleted, or was made in another browser."),
                    row(onward),
                ),
            )
        board = Board(app.store, call)
        back = link(
            icon("back"),
            "calls/sent" if call["sent"] else "calls/prepared",
            app.go,
            "button.square",
            aria_label="All calls",
        )
        content = h(
            ".page.broad",
            h(
                ".page-head",
                back,
                title(call["stake"] or request_text(call)),
                tag("Closed" if call["closed"] else "" if call["sent"] else "Not sent"),
            ),
            card(None, progress_view(app, board)),
            row(
                link("Edit", f"calls/edit/{self._id}", app.go, "button.quiet"),
                call["sent"] and close_button(app, call),
                labelled_button("qr", "QR code", partial(show_call, app, call), "quiet"),
                link("Send as a new call", f"calls/{self._id}", app.go, "button.quiet"),
                button("Delete", partial(self._delete, call), "quiet.danger"),
            ),
        )
        return h(".headed", h(".scroller", content), h(".dock", self._dock(board)))
