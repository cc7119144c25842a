"""Settling which side acts first."""

from functools import partial

from rules.fields import Number
from rules.fighting import Side
from ui.app import App
from ui.controls.buttons import button
from ui.controls.fields import Filling, field_control
from ui.controls.nodes import Child, h
from ui.screens.fight.base import FightDialog, pick_from
from ui.state.fights.reading import FightReader
from ui.state.fights.rounds import ask_for_initiative, choose_first
from ui.state.fights.throwing import leaders_roll
from ui.state.formats.checks import throw_of
from ui.state.formats.untrusted import Refused

_TOTAL = Number("total", "Or type the enemy leader’s total")


class LeadersDialog(FightDialog):
    title = "The two leaders"

    def __init__(self, app: App, fight_id: str) -> None:
        super().__init__(app, fight_id)
        fight, self._total = self.fight, ""
        self._leaders = {
            side: max(standing, key=lambda each: each.data["leader"]).id
            for side in Side
            if (standing := fight.standing(side))
        }

    def _choose(self, side: Side, key: str) -> None:
        self._leaders[side] = key

    def _type(self, text: str) -> None:
        self._total = text

    def _submit(self) -> None:
        if len(self._leaders) < len(Side):
            raise Refused("Each side needs a leader.")
        typed = self._total.strip()
        throws = [] if typed else [leaders_roll(self.fight, self._leaders[Side.FOES])]
        total = _TOTAL.parse(typed) if typed else throw_of(throws[0]["roll"]).score.total
        ours, theirs = self._leaders[Side.PARTY], self._leaders[Side.FOES]
        self.finish(ask_for_initiative(self.id, ours, theirs, total, throws), throws)

    def fight_view(self, fight: FightReader) -> Child:
        leaders = [
            pick_from(
                f"{side.label}’ leader",
                fight.standing(side),
                [self._leaders.get(side, "")],
                partial(self._choose, side),
            )
            for side in Side
        ]
        at = Filling("enemy-total", self._total, self._type, "")
        return [
            leaders,
            h(".fields", field_control(_TOTAL, at, placeholder="–"), on_enter=self._submit),
            button(
                "Go on" if self._total.strip() else "Roll for the enemy", self._submit, "primary"
            ),
        ]


def initiative_choices(app: App, fight: FightReader) -> Child:
    fight_id, rules = fight.id, fight.rules

    def choice(label: str, first: Side, by_surprise: bool) -> Child:
        return button(label, partial(app.do, choose_first(fight_id, first, by_surprise)))

    return h(
        ".openers",
        [choice(f"{side.label} first", side, False) for side in Side],
        rules.surprise and [choice(f"{s.other.label} surprised", s, True) for s in Side],
        role="group",
        aria_label="Who acts first?",
    )
