"""At a real table, the players say how their attacks went, and the GM enters each with a tap."""

from functools import partial

from rules.damage import fixed_damage
from rules.fighting import Side
from rules.spoken import said_in_a_word
from ui.app import App
from ui.controls.buttons import button
from ui.controls.inputs import menu, text_box
from ui.controls.nodes import Child, h
from ui.controls.text import hint, name, tag
from ui.screens.fight.base import FightDialog, act
from ui.state.commands import Attacks, new_attack
from ui.state.fights.asking import attack_request, draft_for, prepare
from ui.state.fights.participants import Participant
from ui.state.fights.reading import FightReader
from ui.state.fights.throwing import usual_target
from ui.state.formats.untrusted import require
from ui.state.rolling.throwing import throw
from ui.state.table.audience import characters_on_phones


def yet_to_say(app: App, fight: FightReader) -> list[Participant]:
    """Those of the party who are to attack, and who have no phone to do it on."""
    on_phones = characters_on_phones(app.preferences, app.store, fight.game.id)
    return [
        each
        for each in fight.standing(Side.PARTY)
        if each.player["id"] not in on_phones and fight.acts_in(fight.phase, each)
        if not each.data["acted"] and any(not move.resisted for move in each.moves)
    ]


class SpokenAttacks(FightDialog):
    title = "The players attack"

    def __init__(self, app: App, fight_id: str) -> None:
        super().__init__(app, fight_id)
        self._keys = [each.id for each in yet_to_say(app, self.fight)]
        self._targets, self._damage = dict[str, str](), dict[str, str]()

    def _target(self, fight: FightReader, who: Participant) -> str:
        chosen = self._targets.get(who.id, "")
        return chosen if fight.is_standing(chosen) else usual_target(fight, who)

    def _say(self, key: str, hit: bool) -> None:
        fight = self.fight
        who = fight.get(key)
        usual = (each for each in (who.move(), *who.moves) if each and not each.resisted)
        move, damage = next(usual), self._damage.get(key, "").strip()
        require(
            not (hit and damage) or fixed_damage(damage) is not None, "Type the damage as a number."
        )
        attack = new_attack(key, self._target(fight, who), move.key, damage=damage)
        prepared = prepare(
            fight, attack_request(fight, "new", attack, move, spoken=True), draft_for(who, move)
        )
        rolls = [throw(prepared, said=said_in_a_word(hit))]
        act(self.app, Attacks(self.id, [{"attack": attack, "rolls": rolls}]), rolls)
        if not (yet_to_say(self.app, self.fight) and self.fight.standing(Side.FOES)):
            self.close()

    def _line(self, fight: FightReader, who: Participant, is_done: bool) -> Child:
        """One that is done keeps its place, so that no other moves under the finger."""
        foes = {each.id: each.name for each in fight.standing(Side.FOES)}
        aim, damage = (
            partial(self._targets.__setitem__, who.id),
            partial(self._damage.__setitem__, who.id),
        )
        return h(
            "li.spoken-attack",
            h("b", name(who.name), is_done and [" ", tag("Done")]),
            menu(
                f"target-{who.id}",
                foes,
                self._target(fight, who),
                aim,
                aria_label=f"{who.name} attacks",
                disabled=is_done,
            ),
            text_box(
                f"damage-{who.id}",
                self._damage.get(who.id, ""),
                damage,
                placeholder="Damage",
                inputmode="numeric",
                aria_label=f"{who.name}’s damage",
                disabled=is_done,
            ),
            [
                button(
                    label,
                    partial(self._say, who.id, hit),
                    aria_label=f"{who.name}: {label}",
                    aria_disabled=is_done,
                )
                for label, hit in (("Hit", True), ("Miss", False))
            ],
            on_enter=None if is_done else partial(self._say, who.id, True),
            key=who.id,
        )

    def fight_view(self, fight: FightReader) -> Child:
        due = {each.id for each in yet_to_say(self.app, fight)}
        lines = [self._line(fight, fight.get(key), key not in due) for key in self._keys]
        return [h("ul.plain", lines), hint("For anything else, use the attack on their row.")]
