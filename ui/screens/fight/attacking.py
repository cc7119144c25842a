"""One combatant's attack: at whom, and then rolled here or said aloud."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from rules.errors import RollError
from rules.fields import MAX_TEXT
from rules.fighting import Move
from rules.spoken import WORD
from ui.app import App
from ui.controls.buttons import button, choices, group, switch
from ui.controls.inputs import text_field
from ui.controls.nodes import Child, h
from ui.controls.several import name_chips
from ui.controls.text import hint
from ui.screens.fight.base import FightDialog, screen_switch, toggled
from ui.screens.form.deed import HALF_LABEL
from ui.screens.form.panel import RollPanel
from ui.screens.form.way import Way, way_of
from ui.state.commands import Attack, new_attack
from ui.state.fights.asking import attack_request, draft_for, number_for, prepare
from ui.state.fights.participants import Participant
from ui.state.fights.reading import FightReader
from ui.state.fights.throwing import usual_target
from ui.state.fights.wording import to_hit_text
from ui.state.formats.untrusted import Refused
from ui.state.memo import Memo
from ui.state.rolling.draft import Draft
from ui.state.rolling.judging import with_damage
from ui.state.rolling.prepared import PreparedRoll


class AttackDialog(FightDialog):
    """Sets up one attack. `reaction` is the key of an offer, which settles the target."""

    def __init__(
        self, app: App, fight_id: str, attacker: str, move: str, reaction: str = ""
    ) -> None:
        super().__init__(app, fight_id)
        fight = self.fight
        who, offer = fight.get(attacker), fight.reactions().get(reaction)
        self._attacker, self._reaction = attacker, reaction
        self._anyone = self._half = False
        self.title = (
            f"{who.name}: {offer.name}"
            if offer
            else f"{who.name}: {self._own_move(fight, move).name}"
        )
        target = offer.against if offer else usual_target(fight, who)
        # Where taps add targets, one that was ticked beforehand would be hit by accident.
        usual, others = who.move(move), fight.standing(who.side.other)
        unticked = not offer and usual and usual.resisted and len(others) > 1
        self._targets = [target] if target and not unticked else []
        self._prepared = Memo[PreparedRoll]()
        self._choose_move(move)

    def _own_move(self, fight: FightReader, key: str) -> Move:
        if move := fight.get(self._attacker).move(key):
            return move
        raise Refused(f"{fight.name(self._attacker)} cannot attack now.")

    def _choose_move(self, key: str) -> None:
        fight = self.fight
        move = self._own_move(fight, key)
        self._move, self._number_text, self._damage = move.key, move.target, move.damage
        self._targets = self._targets if move.resisted else self._targets[:1]
        draft = draft_for(fight.get(self._attacker), move)
        self._rolling = RollPanel(self.app, draft, self._prepare, self._roll)

    def _choose_target(self, several: bool, key: str) -> None:
        self._targets = toggled(self._targets, key) if several else [key]
        self._number_text = self._number_text if several else ""

    def _type_number(self, text: str) -> None:
        self._number_text = text

    def _type_damage(self, text: str) -> None:
        self._damage = text

    def _allow_anyone(self) -> None:
        self._anyone = True

    def _toggle_half(self) -> None:
        self._half = not self._half

    def _attacks(self) -> list[Attack]:
        if not self._targets:
            raise Refused("Choose whom it is against.")
        typed = {
            "number": self._number_text,
            "damage": self._damage.strip(),
            "reaction": self._reaction,
        }
        attacks = (new_attack(self._attacker, each, self._move, **typed) for each in self._targets)
        return [each | {"half": self._half} for each in attacks]

    def _prepare(self, draft: Draft) -> PreparedRoll:
        basis = (self.app.store.revision, attack := self._attacks()[0], draft)
        return self._prepared.of(basis, partial(self._prepare_afresh, attack, draft))

    def _prepare_afresh(self, attack: Attack, draft: Draft) -> PreparedRoll:
        fight = self.fight
        move = self._own_move(fight, self._move)
        # A number that is lacking is asked for only once there are dice to judge by it.
        return prepare(fight, attack_request(fight, "new", attack, move, spoken=True), draft)

    def _roll(
        self, prepared: PreparedRoll, faces: Sequence[int] | None, said: Mapping[str, str] | None
    ) -> None:
        attack, fight = self._attacks()[0], self.fight
        if WORD not in (said or {}):
            move = self._own_move(fight, self._move)
            number_for(fight, attack, move)
            if not said or attack["damage"] == move.damage:  # the GM typed none
                attack["damage"] = ""
        thrown = self.throw_for(prepared, faces, said)
        if attack["damage"]:  # in place of the weapon's
            thrown["roll"] = with_damage(thrown["roll"], attack["damage"])
        self.submit_attacks([{"attack": attack, "rolls": [thrown]}])

    def _threaten(self) -> None:
        self.roll_attacks(self._attacks())

    def _say(self, hit: bool) -> None:
        self._rolling.say(hit)

    def _target_chips(self, fight: FightReader, who: Participant, move: Move) -> Child:
        side = None if self._anyone else who.side.other
        people = [
            each
            for each in fight.standing()
            if each.id in self._targets or (each is not who and side in (None, each.side))
        ]
        hints = {each.id: to_hit_text(fight, each) for each in people}
        choose = partial(self._choose_target, move.resisted)
        ally = not self._anyone and button("An ally…", self._allow_anyone, "chip.quiet")
        names = {each.id: each.name for each in people}
        return group(
            "Against",
            name_chips(names, self._targets, choose, {} if move.resisted else hints),
            ally,
        )

    def _number(self, label: str) -> Child:
        return text_field(
            "target", label, self._number_text, self._type_number, wide=False, inputmode="numeric"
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

    def _numbers(self, fight: FightReader, label: str) -> Child:
        """Only where the target has several numbers, or none."""
        to_hit = [g for key in self._targets for g in fight.to_hit(fight.get(key))]
        named = {
            str(g.target): f"{g.name} {g.target}".strip() for g in to_hit if g.target is not None
        }
        if to_hit and to_hit[0].target is None:
            which = f"Which {label} is for hitting it?"
            return (
                choices(which, named, [self._number_text], self._type_number)
                if named
                else h(".fields", self._number(label))
            )
        chosen = [self._number_text or next(iter(named), "")]
        return len(named) > 1 and choices(label, named, chosen, self._type_number)

    def _rolled(self, fight: FightReader, label: str) -> Child:
        try:
            setup = self._rolling.view(self._prepare(self._rolling.draft))
        except (Refused, RollError):
            setup = None  # until there is a target
        return [
            self._numbers(fight, label),
            setup,
            way_of(self.app) == Way.SAID
            and h(
                ".said",
                self._damage_field("Damage", inputmode="numeric"),
                button("Hit", partial(self._say, True)),
                button("Miss", partial(self._say, False)),
                on_enter=partial(self._say, True),
            ),
            self._rolling.buttons(),
        ]

    def _resisted(self, label: str) -> Child:
        damage = self._damage_field("Damage", placeholder="3, or 1d6+2")
        return [
            h(".fields", self._number(label), damage, on_enter=self._threaten),
            switch(HALF_LABEL, self._half, self._toggle_half),
            hint("Enemies roll at once. Players’ rolls are called for."),
            button("Attack", self._threaten, "primary"),
        ]

    def fight_view(self, fight: FightReader) -> Child:
        who, move = fight.get(self._attacker), self._own_move(fight, self._move)
        label = move.kind.target_field.label if move.kind.target_field else ""
        moves = {each.key: each.name for each in who.moves}
        return [
            # Each move has its own button on the row, but a Reaction may be made with any.
            bool(self._reaction and len(moves) > 1)
            and choices("With", moves, [move.key], self._choose_move),
            not self._reaction and self._target_chips(fight, who, move),
            who.sheet.creature and screen_switch(self.app, fight, [who.id]),
            self._resisted(label) if move.resisted else self._rolled(fight, label),
        ]
