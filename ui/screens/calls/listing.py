"""The GM's calls: a new one, those that are prepared, and those that were sent."""

from rules.wording import counted
from ui.app import App, Screen
from ui.controls.buttons import labelled_button, link
from ui.controls.icons import icon
from ui.controls.nodes import Child, h
from ui.controls.text import hint, name, title
from ui.screens.calls.composer import Composer
from ui.screens.sharing.pasting import ask_for_paste
from ui.state.calls.board import answer_ids
from ui.state.calls.composing import CallDraft, callable_games, keep_call_draft
from ui.state.calls.players import game_of_call
from ui.state.calls.wording import request_text
from ui.state.formats.records import Call
from ui.state.rolling.drafts import turn_to_game
from ui.state.storage.collections import CALLS
from ui.state.storage.switches import ROLE

_TABS = {"": "New call", "prepared": "Prepared", "sent": "Sent"}
_EMPTY = {
    "prepared": "A call that you save for later waits here.",
    "sent": "Each call that you send gets a board here, for its answers.",
}


class CallsScreen(Screen):
    title = "Calls"
    destination = "calls"

    def __init__(self, app: App, argument: str) -> None:
        """`argument` is a tab, the id of a call to start from, or `edit/` and a call's id."""
        super().__init__(app)
        self._tab = argument if argument in _TABS else ""
        if not app.preferences.get(ROLE):
            app.preferences.set(ROLE, "gm")
        self._editing = app.store.get(CALLS, argument.partition("edit/")[2])
        if self._editing:
            turn_to_game(app.preferences, game_of_call(self._editing))
        elif earlier := app.store.get(CALLS, argument):
            keep_call_draft(app.preferences, CallDraft.like(app.store, earlier))
            turn_to_game(app.preferences, game_of_call(earlier))
        elif self.game not in callable_games():
            turn_to_game(app.preferences, callable_games()[0])
        self._composer = Composer(app, self.game, self._editing)

    def address(self) -> str:
        if self._editing:
            return f"calls/edit/{self._editing['id']}"
        return f"calls/{self._tab}".removesuffix("/")

    def _item(self, call: Call) -> Child:
        answers = answer_ids(self.app.store, call["id"])
        details = [request_text(call)] if call["stake"] else []
        if call["sent"]:
            details += [
                counted(len(answers), "answer"),
                self.app.device.clock.written(call["time"]),
            ]
        about = h(
            "span.what",
            name(call["stake"] or request_text(call)),
            h("small", name(" · ".join(details))),
        )
        item = link([about, icon("next")], f"board/{call['id']}", self.app.go, "item")
        return h("li", item, key=call["id"])

    def _list(self) -> Child:
        sent = self._tab == "sent"
        calls = [call for call in self.app.store.all(CALLS) if call["sent"] == sent]
        calls.sort(key=lambda call: call["order"], reverse=sent)
        items = h("ul.items.card", map(self._item, calls)) if calls else hint(_EMPTY[self._tab])
        paste = labelled_button("paste", "Paste answers", lambda: ask_for_paste(self.app))
        return h(".scroller", h(".page", items, sent and h(".row", paste)))

    def view(self) -> Child:
        if self._editing:
            return h(
                ".headed", h(".page-head.fixed", title("Edit the call")), self._composer.view()
            )
        tabs = [
            link(
                label,
                f"calls/{tab}".removesuffix("/"),
                self.app.go,
                aria_current="page" if tab == self._tab else None,
            )
            for tab, label in _TABS.items()
        ]
        tabs.append(link("Table", "table", self.app.go))
        head = h(
            ".page-head.fixed",
            title(self.title, hidden=True),
            h("nav.tabs", tabs, aria_label="Calls"),
        )
        return h(".headed", head, self._list() if self._tab else self._composer.view())
