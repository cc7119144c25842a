"""The dialogs for what a player does in a fight, besides an ordinary attack."""

from collections.abc import Callable, Mapping
from functools import partial

from rules.damage import problem_in_damage, roll_with_effect
from rules.fields import MAX_TEXT, Number
from rules.fighting import GameCondition, Move, Side
from ui.app import App, Dialog
from ui.controls.buttons import button, choices, switch
from ui.controls.fields import Filling, field_control
from ui.controls.inputs import text_field
from ui.controls.nodes import Child, h
from ui.screens.form.damage import DamageDialog
from ui.screens.form.deed import CONDITION, DAMAGE, HALF_LABEL, HEAL, DeedForm
from ui.state.commands import Act, UseMove
from ui.state.formats.beats import as_thrown
from ui.state.formats.change_records import Deed
from ui.state.formats.untrusted import Refused, require
from ui.state.formats.view_records import FightView, Seen


class MoveDialog(Dialog):
    """A move that the foes roll against, on the GM's device."""

    def __init__(
        self, app: App, key: str, fight: FightView, move: Move, foes: list[Seen], target: str
    ) -> None:
        super().__init__(app)
        self.title = move.name
        self._send = partial(UseMove, key, fight["round"], move.key, number=move.target)
        self._foes, self._damage = {foe["id"]: foe["name"] for foe in foes}, move.damage
        self._targets, self._half = {target} & self._foes.keys(), False

    def _toggle(self, key: str) -> None:
        self._targets ^= {key}

    def _toggle_half(self) -> None:
        self._half = not self._half

    def _type(self, text: str) -> None:
        self._damage = text

    def _submit(self) -> None:
        if problem := problem_in_damage(self._damage):
            raise Refused(problem)
        if not self._targets:
            raise Refused("Choose whom it is against.")
        damage, dice = roll_with_effect(self._damage.strip())
        self.app.submit(self._send(damage, self._half, sorted(self._targets), as_thrown(dice)))
        self.app.close_dialog()
        self.app.notify("The GM rolls for them.")

    def view(self) -> Child:
        damage = text_field(
            "damage",
            "Damage",
            self._damage,
            self._type,
            placeholder="3, or 1d6+2",
            maxlength=MAX_TEXT,
        )
        return [
            choices("Against", self._foes, sorted(self._targets), self._toggle),
            h(".fields", damage, on_enter=self._submit),
            switch(HALF_LABEL, self._half, self._toggle_half),
            button("Attack", self._submit, "primary"),
        ]


class PlayersDeed(DamageDialog):
    """Anything else that a character does to anyone, for the GM to confirm."""

    button_label = "Tell the GM"

    def __init__(self, app: App, game_id: str, key: str, fight: FightView) -> None:
        form = DeedForm(app, game_id, DAMAGE, HEAL, CONDITION, may_keep_secrets=False)
        super().__init__(app, game_id, form)
        self._key, self._fight = key, fight

    def candidates(self) -> Mapping[str, Mapping[str, str]]:
        sides = {Side.PARTY.label: self._fight["allies"], Side.FOES.label: self._fight["foes"]}
        return {
            label: {each["id"]: each["name"] for each in side if not each["down"]}
            for label, side in sides.items()
        }

    def submit(self, deed: Deed, parts: Mapping[str, str]) -> None:
        fight = self._fight
        self.app.submit(Act(fight["id"], self.targets.chosen, deed, self._key, fight["round"]))
        self.app.notify("It is for the GM to confirm.")


class StanceDialog(Dialog):
    """For a stance with a number that the game leaves to its player. It is asked for once."""

    def __init__(self, app: App, stance: GameCondition, take: Callable[[int], object]) -> None:
        super().__init__(app)
        self.title, self._take, self._text = stance.verb, take, ""
        self._field = Number(stance.key, stance.number, 0)

    def _type(self, text: str) -> None:
        self._text = text

    def _submit(self) -> None:
        require(self._text.strip(), f"Type the number: {self._field.label}.")
        self._take(self._field.parse(self._text))
        self.close()

    def view(self) -> Child:
        control = field_control(
            self._field, Filling("stance", self._text, self._type), placeholder="?"
        )
        return [
            h(".fields", control, on_enter=self._submit),
            button(self.title, self._submit, "primary"),
        ]
