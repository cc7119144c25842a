"""The part of a dialog that sets up one roll, and makes it in any of the three ways."""

from collections.abc import Callable, Container, Mapping, Sequence
from functools import partial

from rules.spoken import cost_fields, said_in_a_word
from ui.app import App
from ui.controls.buttons import button
from ui.controls.nodes import Child, h
from ui.screens.form.odds import odds_line
from ui.screens.form.real_dice import RealDice, SaidAloud
from ui.screens.form.setup import SetupView
from ui.screens.form.way import Way, way_menu, way_of
from ui.state.rolling.draft import Draft
from ui.state.rolling.prepared import PreparedRoll
from ui.state.rolling.throwing import valid

_MAIN_LABELS = {Way.PAGE: "Roll", Way.REAL: "Enter the dice", Way.SAID: "Type the total"}


class RollPanel:
    """A roll's form, with the button that makes it.

    `done` gets the prepared roll, and any faces of real dice or numbers that were said.
    """

    def __init__(
        self,
        app: App,
        draft: Draft,
        prepared: Callable[[Draft], PreparedRoll],
        done: Callable[[PreparedRoll, Sequence[int] | None, Mapping[str, str] | None], object],
        settled: Container[str] = (),
    ) -> None:
        """`settled` are the keys of picks that have been made, and need no control."""
        self._app, self.draft, self._prepare, self._done = app, draft, prepared, done
        self._setup = SetupView(app, self._keep, settled)

    def _keep(self, draft: Draft) -> None:
        self.draft = draft

    def roll(
        self, faces: Sequence[int] | None = None, said: Mapping[str, str] | None = None
    ) -> None:
        prepared = self._prepare(self.draft)
        if not said:
            self._setup.ready(prepared)
        self._done(prepared, faces, said)

    def _real_dice(self) -> None:
        slots = self._setup.ready(self._prepare(self.draft)).slots
        self._app.open(RealDice(self._app, [("", slot) for slot in slots], self.roll))

    def _said_aloud(self) -> None:
        prepared = self._prepare(self.draft)
        self._app.open(
            SaidAloud(self._app, valid(prepared), partial(self.roll, None), prepared.presumed)
        )

    def say(self, success: bool) -> None:
        """Takes the result in a word. The face of any die that was staked is asked for first."""
        said, roll = said_in_a_word(success), valid(self._prepare(self.draft))
        if cost_fields(roll):
            self._app.open(SaidAloud(self._app, roll, partial(self.roll, None), said))
        else:
            self.roll(None, said)

    def view(self, prepared: PreparedRoll) -> Child:
        return [
            h(".stack", self._setup.view([prepared])),
            h(
                ".odds-line",
                not prepared.blanks
                and odds_line(
                    prepared.roll, bool(prepared.asked and prepared.asked.step["secret"])
                ),
            ),
        ]

    def begin(self) -> None:
        """Makes the roll in whichever way this device enters them."""
        match way_of(self._app):
            case Way.PAGE:
                self.roll()
            case Way.REAL:
                self._real_dice()
            case Way.SAID:
                self._said_aloud()

    def buttons(self) -> Child:
        way = way_of(self._app)
        return h(".ways", way_menu(self._app), button(_MAIN_LABELS[way], self.begin, "primary"))
