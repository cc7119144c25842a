"""The dialog for a roll that the GM asks for, on a player's device or on the GM's own."""

from collections.abc import Mapping, Sequence

from rules.catalog import KINDS
from rules.fields import MAX_TEXT
from ui.app import App, Dialog
from ui.controls.buttons import Setter, switch
from ui.controls.inputs import text_field
from ui.controls.nodes import Child
from ui.controls.text import hint
from ui.screens.form.panel import RollPanel
from ui.screens.throwing.rolls import roll_dice
from ui.state.commands import Aim
from ui.state.formats.records import Player
from ui.state.open_table import joined_table
from ui.state.rolling.draft import Draft
from ui.state.rolling.prepared import Asked, PreparedRoll
from ui.state.storage.collections import SHEETS

PROPOSE = "Propose something else"


def how_field(text: str, say_how: Setter) -> Child:
    label, example = "What you try (optional)", "In a line"
    return text_field("how", label, text, say_how, maxlength=MAX_TEXT, placeholder=example)


class AskedRoll(Dialog):
    """Sets up the roll from a sheet. `aim` is whom a seated player attacks with it."""

    def __init__(
        self,
        app: App,
        title: str,
        asked: Asked,
        sheet_id: str,
        player: Player | None,
        aim: Aim | None = None,
        may_propose: bool = False,
    ) -> None:
        super().__init__(app)
        self.title, self.asked, self._sheet_id = title, asked, sheet_id
        self._player, self._aim, self._may_propose = player, aim, may_propose
        self.panel = RollPanel(app, Draft.blank(KINDS[asked.step["kind"]]), self.prepare, self.roll)

    def prepare(self, draft: Draft | None = None) -> PreparedRoll:
        store = self.app.store
        return PreparedRoll(
            store, draft or self.panel.draft, store.get(SHEETS, self._sheet_id), self.asked
        )

    def roll(
        self,
        prepared: PreparedRoll,
        faces: Sequence[int] | None = None,
        said: Mapping[str, str] | None = None,
    ) -> None:
        roll_dice(self.app, [prepared], faces, said, self._player, self._aim)
        self.close()

    def roll_at_once(self) -> None:
        """Unless the sheet lacks a number or leaves a choice to the roller."""
        prepared = self.prepare()
        given = prepared.draft.inputs_of(prepared.roller_key).picks
        chooses = any(
            len(prepared.options(pick)) > 1
            or (prepared.sheet.partial and prepared.takes_any_name(pick))
            for pick in prepared.picks
            if not (prepared.allowed(pick) or pick.key in given)
        )
        is_ready = prepared.roll and prepared.record and not (prepared.blanks or prepared.unnamed)
        if chooses or prepared.to_remember() or not is_ready:
            self.app.open(self)
        else:
            self.panel.begin()

    def _toggle_proposing(self) -> None:
        self.asked = self.asked._replace(proposing=not self.asked.proposing)

    def _say_how(self, text: str) -> None:
        self.asked = self.asked._replace(how=text)

    def buttons(self) -> Child:
        return self.panel.buttons()

    def view(self) -> Child:
        prepared = self.prepare()
        return [
            bool(prepared.to_remember())
            and hint("Give your numbers once, and this device remembers."),
            self._may_propose and switch(PROPOSE, self.asked.proposing, self._toggle_proposing),
            self.panel.view(prepared),
            (self.asked.proposing or joined_table(self.app.preferences, self.app.store))
            and how_field(self.asked.how, self._say_how),
            self.buttons(),
        ]
