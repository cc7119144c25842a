"""A Foglands fight: Fast and Slow turns, defenses against creatures, and Counterattacks."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from ..binding import attack_options
from ..fields import Number
from ..fighting import Fighter, FightRules, GameCondition, Lasts, Move, Phase, Side, ToHit
from ..kind import Kind
from ..result import Facts
from ..sheets import Row, Sheet, Texts
from . import vitals
from .bindings import dls_to_beat, dls_to_defend_against, is_for_hitting, is_threat
from .fields import BONUS, FOG
from .rolls import Attack, Defense, Leadership
from .sheet import DEFENSES, USUAL_DEFENSES

FUMBLED = GameCondition("fumbled", "Fumbled", Lasts.ROUND)
SURPRISED = GameCondition("surprised", "Surprised", Lasts.ROUND, forbids=(FOG.name,))


def _example(name: str, health: int, dl: int, attack: str, attack_dl: int, damage: str) -> Sheet:
    values = {
        "full_health": str(health),
        "dls.1.threat": "hit",
        "dls.1.dl": str(dl),
        "dls.2.name": attack,
        "dls.2.dl": str(attack_dl),
        "dls.2.threat": "attack",
        "dls.2.damage": damage,
        "leadership_die": "6",
        "leadership_bonus": "1",
    }
    return Sheet(values, name, creature=True)


def _attacks_of(creature: Sheet) -> list[Row]:
    """One whose DL is blank counts too: the GM is asked for it."""
    threats = [row for row in creature.rows("dls") if is_threat(row)]
    return threats or [row for row in dls_to_defend_against(creature) if not is_for_hitting(row)]


class FoglandsFights(FightRules):
    conditions = (FUMBLED, SURPRISED)
    speeds: ClassVar[Mapping[str, str]] = {"fast": "Fast", "slow": "Slow"}
    initiative = Leadership
    surprise = SURPRISED
    experience_vital = "fog_points"
    to_hit_label = "DL"
    condition_fields = (Number(BONUS.name, "Bonus"),)

    def phases(self, first: Side) -> Sequence[Phase]:
        fast, slow = (
            [Phase(f"{name} turns: {side.label}", side, key) for side in (first, first.other)]
            for key, name in self.speeds.items()
        )
        return [Phase("Round Start", declaring=True), *fast, Phase("Upkeep"), *slow]

    def moves(self, fighter: Fighter) -> Sequence[Move]:
        sheet = fighter.sheet
        if not sheet.creature:
            return [
                Move(each.row, each.name, Attack, picks={"attack": each})
                for each in attack_options(sheet)
            ] or [Move("", Attack.title, Attack)]
        return [
            Move(
                row.id,
                row.name or Attack.title,
                Defense,
                resisted=True,
                allowed={"defense": USUAL_DEFENSES.get(row.text("threat"), DEFENSES)},
                target=row.text("dl"),
                damage=row.text("damage"),
            )
            for row in _attacks_of(sheet)
        ] or [Move("", Attack.title, Defense, True, allowed={"defense": USUAL_DEFENSES["attack"]})]

    def to_hit(self, fighter: Fighter, settings: Texts) -> Sequence[ToHit]:
        """Among several DLs, none is the usual one until the GM has chosen it."""
        rows = [row for row in dls_to_beat(fighter.sheet) if row.text("threat") in ("", "hit")]
        known = [ToHit(row.number("dl"), row.name) for row in rows]
        if not rows:
            return [ToHit(fighter.sheet.typed("dl"))]
        return known if len(rows) == 1 or is_for_hitting(rows[0]) else [ToHit(), *known]

    def has_died(self, fighter: Fighter) -> bool:
        sheet = fighter.sheet
        return vitals.of(sheet)[0].now == 0 if sheet.creature else bool(vitals.status(sheet))

    def conditions_after(self, roller: Fighter, kind: Kind, facts: Facts) -> Texts:
        return {FUMBLED.key: ""} if facts.get("fumble") else {}

    def reactions(self, defender: Fighter, fields: Texts, facts: Facts, hit: bool) -> Sequence[str]:
        return ["Counterattack"] if facts.get("fumble") else []

    def may_react(self, fighter: Fighter) -> bool:
        return FUMBLED.key not in fighter.conditions

    def example_foes(self) -> Sequence[tuple[Sheet, int]]:
        return [
            (_example("Spawn", 6, 8, "Bite", 9, "3"), 4),
            (_example("Brute", 14, 10, "Slam", 11, "1d6+2"), 1),
        ]
