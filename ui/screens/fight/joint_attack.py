"""The enemies attack together. Who attacks whom is remembered from the last round."""

from functools import partial

from rules.fighting import Side
from ui.app import App
from ui.controls.buttons import button, chip
from ui.controls.inputs import menu, text_field
from ui.controls.nodes import Child, h
from ui.controls.text import hint, name
from ui.screens.fight.base import FightDialog, screen_switch, toggled
from ui.state.commands import Attack
from ui.state.fights.asking import lacking_a_number
from ui.state.fights.reading import FightReader
from ui.state.fights.throwing import is_due_to_attack, joint_attacks
from ui.state.formats.untrusted import Refused


class JointAttack(FightDialog):
    title = "The enemies attack"

    def __init__(self, app: App, fight_id: str) -> None:
        super().__init__(app, fight_id)
        fight = self.fight
        self._attacks = joint_attacks(fight, Side.FOES)
        self._due = [key for key in self._attacks if is_due_to_attack(fight, fight.get(key))]
        self._ticked = list(self._due)
        self._given: dict[str, str] = {}

    def _toggle(self, key: str) -> None:
        self._ticked = toggled(self._ticked, key)

    def _aim(self, key: str, victim: str) -> None:
        self._attacks[key]["target"] = victim
        self._ticked = list(dict.fromkeys([*self._ticked, key]))

    def _choose_move(self, key: str, move_key: str) -> None:
        if move := self.fight.get(key).move(move_key):
            self._attacks[key].update({"move": move.key, "damage": move.damage})

    def _give(self, key: str, text: str) -> None:
        self._given[key] = text

    def _chosen(self) -> list[Attack]:
        return [attack for key, attack in self._attacks.items() if key in self._ticked]

    def _lacking(self, fight: FightReader) -> Child:
        """A field for each number that is needed and that no sheet has."""
        keys = dict.fromkeys(lacking_a_number(fight, attack) for attack in self._chosen())
        fields = [
            text_field(
                f"given-{key}",
                f"{fight.name(key)}’s {fight.rules.to_hit_label}",
                self._given.get(key, ""),
                partial(self._give, key),
                wide=False,
                inputmode="numeric",
            )
            for key in keys
            if key
        ]
        return bool(fields) and h(".fields", fields, on_enter=self._submit)

    def _submit(self) -> None:
        fight = self.fight
        attacks = [
            attack | {"number": self._given.get(lacking_a_number(fight, attack), "")}
            for attack in self._chosen()
        ]
        if not attacks:
            raise Refused("Tick at least one attacker.")
        resting = [key for key in self._due if key not in self._ticked]
        self.roll_attacks(attacks, resting)

    def _line(self, fight: FightReader, key: str, attack: Attack) -> Child:
        who, on = fight.get(key), key in self._ticked
        victims = [
            chip(
                name(each.name),
                on and each.id == attack["target"],
                partial(self._aim, key, each.id),
            )
            for each in fight.standing(Side.PARTY)
        ]
        moves = {each.key: each.name for each in who.moves}
        choose = partial(self._choose_move, key)
        return h(
            "li.joint",
            chip(name(who.name), on, partial(self._toggle, key)),
            h(".chips", victims, role="group", aria_label=f"{who.name} attacks"),
            len(moves) > 1
            and menu(
                f"move-{key}", moves, attack["move"], choose, aria_label=f"{who.name}’s attack"
            ),
            key=key,
        )

    def fight_view(self, fight: FightReader) -> Child:
        if not self._attacks:
            return hint("No enemy can attack now.")
        moves = [fight.get(key).move(attack["move"]) for key, attack in self._attacks.items()]
        called = all(move and move.resisted for move in moves)
        return [
            h(".joint.label", h("span", "Attacker"), h("span", "Victim"), aria_hidden=True),
            h(
                "ul.plain",
                [self._line(fight, key, attack) for key, attack in self._attacks.items()],
            ),
            self._lacking(fight),
            screen_switch(self.app, fight, list(self._attacks)),
            button("Call for defenses" if called else "Roll", self._submit, "primary.stuck"),
        ]
