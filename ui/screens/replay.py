"""Someone else's roll: replayed, and judged against creatures if the GM ticks some."""

from rules.catalog import KINDS, game_of
from rules.errors import RollError

from ..app import App, Screen
from ..browser import clock
from ..browser.nodes import Child, h
from ..state.entries import outcome_text
from ..state.form import Form
from ..state.inbox import Delivery
from ..state.records import Answer, Entry
from ..state.replays import replayed
from ..state.tables import LOG, SHEETS
from ..widgets.controls import button, hint, row, title
from ..widgets.form import form_fields
from ..widgets.roster import target_chips
from ..widgets.share import send
from ..widgets.stage import Stage
from .board import open_screen as open_board

_SECRET = "Its target is secret. GM: paste this answer into Dicecall where you made the call."
_CALLED = "This answers a call. GM: paste it into Dicecall where you made the call, for the board."


class ReplayScreen(Screen):
    title = "A shared roll"

    def __init__(self, app: App, answers: list[Answer]) -> None:
        super().__init__(app)
        self.answers, kind = answers, KINDS[answers[0]["kind"]]
        self.look = game_of(kind).look
        alike = all(answer["kind"] == kind.id and not answer["call"] for answer in answers)
        self._form = (
            Form(kind, answers[0]["fields"].items()) if alike and kind.target_field else None
        )
        if self._form:
            self._form.roster_in_sight = True
        self._time = clock.now()
        self._stage = Stage(app)
        self._stage.throw([replayed(app.store, answer, None, self._time) for answer in answers])

    def _keep(self) -> None:
        for entry in self._stage.entries:
            kept: Entry = {**entry, "source": "shared"}
            self.app.store.put(LOG, kept)
        self.app.notify("Kept in your log, where you can overrule it.")

    def _judging(self, form: Form) -> Child:
        app, problems = self.app, {}
        try:
            self._stage.entries = [
                replayed(app.store, each, form, self._time) for each in self.answers
            ]
        except RollError as error:
            problems = {error.field: error.problem}
        entries = self._stage.entries
        return [
            h("h2", "Judge it"),
            app.store.has_any(SHEETS) and target_chips(app, form),
            form_fields(app, form, [f for f in form.kind.fields if f.giver == "gm"], problems),
            any(entry["shown"]["lines"] for entry in entries)
            and row(
                button(
                    "Share results",
                    lambda: send(
                        app,
                        "\n".join(outcome_text(each, form.kind.may_be_secret) for each in entries),
                    ),
                    "primary",
                ),
                button("Keep in my log", self._keep),
            ),
        ]

    def view(self) -> Child:
        judging = self._judging(self._form) if self._form else None
        called = any(answer["call"] for answer in self.answers)
        secret = any(answer["secret"] for answer in self.answers)
        replay = button("Replay", lambda: self._stage.throw(self._stage.entries))
        return h(
            ".table.called",
            h(
                ".choosing",
                title(self.title),
                hint("A replay of someone’s dice. It is not in your log."),
            ),
            self._stage.view(None, None, row(replay)),
            h(".setup", called and h("p.warning", _SECRET if secret else _CALLED), judging),
        )


def open_answers(app: App, answers: list[Answer]) -> Screen:
    delivery = Delivery()
    if not delivery.take(app.store, answers, clock.now):
        return ReplayScreen(app, answers)
    app.notify(str(delivery))
    return open_board(app, delivery.call, ())
