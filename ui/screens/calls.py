"""Making a call, and the list of calls made."""

from functools import partial

from rules.catalog import game_of
from rules.wording import counted

from ..app import App, Screen
from ..browser.clock import written
from ..browser.nodes import Child, h
from ..state.board import answers_to
from ..state.calls import request_text
from ..state.composing import CallDraft, StepDraft, callable_games, callable_kinds
from ..state.records import Call
from ..state.tables import CALLS
from ..widgets.call_actions import Way, send_call
from ..widgets.composer import Composer
from ..widgets.controls import button, card, hint, link, name, side_button, title
from ..widgets.paste import ask_to_paste
from ..widgets.share import copy_link, show_qr

_PAGE = 15
# A half-made call outlives a visit to another screen, such as a creature's sheet.
_unsent: list[Composer] = []


class CallsScreen(Screen):
    title = "Calls"
    section = "calls"

    def __init__(self, app: App, composer: Composer) -> None:
        super().__init__(app)
        self._composer, self._count = composer, _PAGE

    def address(self) -> str:
        return "calls"

    def _send(self, way: Way | None = None) -> object:
        draft = self._composer.draft
        for step in draft.steps:
            step.attempted = True
        sending = send_call(self.app, draft, way)
        _unsent.clear()
        return sending

    def _item(self, call: Call) -> Child:
        answers = counted(len(answers_to(self.app.store, call)), "answer")
        label = [
            call["stake"] and h("strong", name(call["stake"])),
            h("span", name(request_text(call))),
            h("small", f"{answers} · {written(call['time'])}"),
        ]
        return h("li", link(label, f"board/{call['id']}", self.app.go, "item"), key=call["id"])

    def view(self) -> Child:
        self.look = self._composer.draft.game.look
        calls = sorted(self.app.store.all(CALLS), key=lambda call: -call["time"])
        older = partial(setattr, self, "_count", self._count + _PAGE)
        opened = self.app.preferences.get("last-call", str, "")
        paste = button("Paste links", partial(ask_to_paste, self.app))
        actions = h(
            ".actions",
            side_button("qr", "QR code", partial(self._send, show_qr)),
            button("Send", self._send, "primary"),
            side_button("link", "Copy link", partial(self._send, copy_link)),
        )
        save = partial(self._send, lambda app, fragment: app.notify("Saved."))
        made = card(
            "Your calls",
            h("ul.items", [self._item(call) for call in calls[: self._count]])
            if calls
            else hint("Calls that you send or save are listed here, with their answers."),
            len(calls) > self._count and button("Show older", older),
        )
        return h(
            ".page.broad",
            h(".page-head", title("Call for a roll"), paste),
            h(
                ".row.tight",
                opened and link("The last call you opened", opened, self.app.go, "quiet"),
                [
                    link("Your latest board", f"board/{c['id']}", self.app.go, "quiet")
                    for c in calls[:1]
                ],
            ),
            h(
                ".columns",
                card(None, h("h2.unseen", "New call"), self._composer.view()),
                h(
                    ".stack",
                    self._composer.preview(),
                    actions,
                    button("Save for later", save),
                    made,
                ),
            ),
        )


def open_screen(app: App, like: str, fields: object) -> Screen:
    if original := app.store.get(CALLS, like):
        _unsent[:] = [Composer(app, CallDraft.like(original))]
    last = game_of(app.drafts.last_kind())
    game = last if last in callable_games() else callable_games()[0]
    if not _unsent or _unsent[0].draft.is_blank:
        _unsent[:] = [Composer(app, CallDraft(StepDraft(callable_kinds(game)[0])))]
    return CallsScreen(app, _unsent[0])
