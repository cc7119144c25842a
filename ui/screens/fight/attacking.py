"""One combatant's attack: at whom, and then rolled here or said aloud."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from rules.errors import RollError
from rules.fields import MAX_TEXT
from rules.fighting import Move
from ui.app import App
from ui.controls.buttons import button, choices
from ui.controls.inputs import text_field
from ui.controls.nodes import Child, h
from ui.controls.text import hint, row
from ui.screens.fight.base import FightDialog, pick_from, toggled
from ui.screens.form.panel import RollPanel
from ui.state.fights.asking import Blow, attack_call, blow_at, draft_for, plan_for
from ui.state.fights.attacks import say_outcome
from ui.state.fights.reading import Battle, Participant
from ui.state.fights.throwing import strikes_for, usual_victim
from ui.state.fights.wording import guard_text
from ui.state.formats.untrusted import Refused
from ui.state.memo import Memo
from ui.state.rolling.draft import Draft
from ui.state.rolling.prepared import PreparedRoll
from ui.state.rolling.throwing import throw


class AttackDialog(FightDialog):
    """With an `opening` it is a reaction, whose victim is settled."""

    def __init__(
        self, app: App, fight_id: str, attacker: str, move: str, opening: str = ""
    ) -> None:
        super().__init__(app, fight_id)
        battle = self.battle
        who, reaction = battle.get(attacker), battle.openings().get(opening)
        self._attacker, self._opening, self._anyone = attacker, opening, False
        self.title = f"{who.name}: {reaction['what']}" if reaction else f"{who.name} attacks"
        victim = reaction["victim"] if reaction else usual_victim(battle, who)
        # Where taps add victims, one that was ticked beforehand would be hit by accident.
        usual, others = who.move(move), battle.standing(who.side.other)
        unticked = not reaction and usual and usual.resisted and len(others) > 1
        self._victims = [victim] if victim and not unticked else []
        self._prepared = Memo[PreparedRoll]()
        self._choose_move(move)

    def _own_move(self, battle: Battle, key: str) -> Move:
        if move := battle.get(self._attacker).move(key):
            return move
        raise Refused(f"{battle.name(self._attacker)} cannot attack now.")

    def _choose_move(self, key: str) -> None:
        battle = self.battle
        move = self._own_move(battle, key)
        self._move, self._target, self._damage = move.key, move.target, move.damage
        self._victims = self._victims if move.resisted else self._victims[:1]
        draft = draft_for(battle.get(self._attacker), move)
        self._rolling = RollPanel(self.app, draft, self._prepare, self._roll)

    def _choose_victim(self, several: bool, key: str) -> None:
        self._victims = toggled(self._victims, key) if several else [key]
        self._target = self._target if several else ""

    def _type_target(self, text: str) -> None:
        self._target = text

    def _type_damage(self, text: str) -> None:
        self._damage = text

    def _allow_anyone(self) -> None:
        self._anyone = True

    def _blows(self) -> list[Blow]:
        if not self._victims:
            raise Refused("Choose whom it is against.")
        typed = {"target": self._target, "damage": self._damage.strip(), "opening": self._opening}
        return [blow_at(self._attacker, each, self._move, **typed) for each in self._victims]

    def _prepare(self, draft: Draft) -> PreparedRoll:
        basis = (self.app.store.revision, blow := self._blows()[0], draft)
        return self._prepared.of(basis, partial(self._prepare_afresh, blow, draft))

    def _prepare_afresh(self, blow: Blow, draft: Draft) -> PreparedRoll:
        battle = self.battle
        call = attack_call(battle, blow, self._own_move(battle, self._move))
        return plan_for(battle, battle.get(self._attacker), call, draft)

    def _roll(
        self, prepared: PreparedRoll, faces: Sequence[int] | None, said: Mapping[str, str] | None
    ) -> None:
        self.strike([{"throws": [throw(prepared, faces, said)], "blow": self._blows()[0]}])

    def _threaten(self) -> None:
        self.strike(strikes_for(self.battle, self._blows()))

    def _say(self, hit: bool) -> None:
        self.finish(say_outcome(self.id, self._blows()[0], hit))

    def _victim_chips(self, battle: Battle, who: Participant, move: Move) -> Child:
        side = None if self._anyone else who.side.other
        people = [
            each
            for each in battle.standing()
            if each.id in self._victims or (each is not who and side in (None, each.side))
        ]
        hints = {each.id: guard_text(battle, battle.to_hit(each)[0]) for each in people}
        choose = partial(self._choose_victim, move.resisted)
        return pick_from("Against", people, self._victims, choose, None if move.resisted else hints)

    def _number(self, label: str) -> Child:
        return text_field(
            "target", label, self._target, self._type_target, wide=False, inputmode="numeric"
        )

    def _damage_field(self, label: str, **options: Any) -> Child:
        return text_field(
            "damage",
            label,
            self._damage,
            self._type_damage,
            "",
            (),
            False,
            maxlength=MAX_TEXT,
            **options,
        )

    def _guards(self, battle: Battle, label: str) -> Child:
        """Only where the victim has several numbers, or none."""
        to_hit = [g for key in self._victims for g in battle.to_hit(battle.get(key))]
        if to_hit and to_hit[0].target is None:
            return h(".fields", self._number(label))
        named = {str(g.target): f"{g.name} {g.target}".strip() for g in to_hit}
        chosen = [self._target or next(iter(named), "")]
        return len(named) > 1 and choices(label, named, chosen, self._type_target)

    def _rolled(self, battle: Battle, label: str) -> Child:
        try:
            setup = self._rolling.view(self._prepare(self._rolling.draft))
        except (Refused, RollError):
            setup = None  # until there is a victim, and a number to roll against
        return [
            self._guards(battle, label),
            setup,
            self._rolling.buttons(),
            h(
                ".said",
                self._damage_field("Said aloud: damage", inputmode="numeric"),
                button("Hit", partial(self._say, True)),
                button("Miss", partial(self._say, False)),
                on_enter=partial(self._say, True),
            ),
        ]

    def _resisted(self, label: str) -> Child:
        damage = self._damage_field("Damage", placeholder="3, or 1d6+2")
        return [
            h(".fields", self._number(label), damage, on_enter=self._threaten),
            hint("Enemies roll at once. Players’ rolls are called for."),
            button("Attack", self._threaten, "primary"),
        ]

    def battle_view(self, battle: Battle) -> Child:
        who, move = battle.get(self._attacker), self._own_move(battle, self._move)
        label = move.kind.target_field.label if move.kind.target_field else ""
        moves = {each.key: each.name for each in who.moves}
        return [
            len(moves) > 1 and choices("With", moves, [move.key], self._choose_move),
            not self._opening and self._victim_chips(battle, who, move),
            self._resisted(label) if move.resisted else self._rolled(battle, label),
            not (self._opening or self._anyone)
            and row(button("Attack an ally", self._allow_anyone, "quiet")),
        ]
