"""A Pathways fight: sides in turn, Reactions, and Death's Door."""

from collections.abc import Sequence

from ..binding import attack_options
from ..fields import Number
from ..fighting import DeathRoll, Fighter, FightRules, GameCondition, Lasts, Move, ToHit
from ..kind import Kind
from ..result import Facts
from ..sheets import Sheet, Texts
from . import fields as f
from .bindings import reactions
from .numbers import abilities, ability_name, defense, health, knows_defense, potency
from .outcomes import CRITICAL
from .rolls import Attack, Death, Prevention

# Each side's go is a Round of its own in this game, so a Reaction returns with each.
REACTED = GameCondition("reacted", "Reaction spent", Lasts.PHASE)
BLOCKING = GameCondition("blocking", "Blocking", excludes="dodging", verb="Block")
DODGING = GameCondition(
    "dodging", "Dodging", number=f.DODGING.label, excludes=BLOCKING.key, verb="Dodge"
)
# A character's sheet keeps its own count, but many creatures share one sheet.
DEATH_ROLLS = GameCondition(
    "death_rolls", "Death Prevention rolls", number="Rolls made", automatic=True
)


def _stance(fighter: Fighter) -> GameCondition | None:
    return next((each for each in (BLOCKING, DODGING) if each.key in fighter.conditions), None)


def _rolls_made(fighter: Fighter) -> int:
    kept = fighter.conditions if fighter.sheet.creature else fighter.sheet.values
    return min(max(int(kept.get(DEATH_ROLLS.key) or 0), 0), f.ATTEMPT.high - 1)


def _example(name: str, weapon: str, reach: str, reaction: str, **numbers: str) -> Sheet:
    attack = {"name": weapon, "base": "3", "range": reach, "damage": "1d4"}
    values = {f"attacks.1.{key}": text for key, text in attack.items()}
    return Sheet({**values, "reactions.1.name": reaction, **numbers}, name, creature=True)


class PathwaysFights(FightRules):
    conditions = (REACTED, BLOCKING, DODGING, DEATH_ROLLS)
    reaction_spent = REACTED
    has_dying = True
    to_hit_label = f.DEFENSE.label
    condition_fields = (Number(f.BONUS.name, "Bonus"), f.EDGE)

    def moves(self, fighter: Fighter) -> Sequence[Move]:
        sheet = fighter.sheet
        if self.death_roll(fighter):
            return []  # its only Action is Use Tools
        attacks = [
            Move(each.row, each.name, Attack, picks={"attack": each})
            for each in attack_options(sheet)
        ]
        tactical = [
            Move(
                f"ability.{row.id}",
                ability_name(row),
                Prevention,
                resisted=True,
                fields={f.AGAINST.name: row.text("kind")},
                target=str(potency(sheet, row)),
                damage=row.text("damage"),
            )
            for row in abilities(sheet)
        ]
        return [*(attacks or [Move("", Attack.title, Attack)]), *tactical]

    def to_hit(self, fighter: Fighter, settings: Texts) -> Sequence[ToHit]:
        sheet, stance = fighter.sheet, _stance(fighter)
        # A roll may have taught a new sheet its Dodge, and nothing of what it wears.
        has_more = any(map(sheet.knows, ("body", "dodge", "shield", "armor")))
        known = knows_defense(sheet) and (sheet.creature or has_more)
        shield = sheet.number("shield") if stance is BLOCKING else 0
        raised = int(fighter.conditions.get(DODGING.key) or 0)
        fields = {f.STANCE.name: stance.key} if stance else {}
        if raised:
            fields[f.DODGING.name] = str(raised)
        target = defense(sheet, settings) + shield if known else None
        is_incomplete = not (sheet.creature or sheet.knows("armor") or sheet.knows("shield"))
        return [ToHit(target, "", fields, raised, is_incomplete)]

    def death_roll(self, fighter: Fighter) -> DeathRoll | None:
        if health(fighter.sheet).now != 0:
            return None
        is_counted = fighter.sheet.creature or fighter.sheet.knows("death_rolls")
        return DeathRoll(
            Death, {f.ATTEMPT.name: str(_rolls_made(fighter) + 1)} if is_counted else {}
        )

    def conditions_after(self, roller: Fighter, kind: Kind, facts: Facts) -> Texts:
        counts = kind is Death and roller.sheet.creature
        return {DEATH_ROLLS.key: str(_rolls_made(roller) + 1)} if counts else {}

    def reactions(self, defender: Fighter, fields: Texts, facts: Facts, hit: bool) -> Sequence[str]:
        return [] if hit else reactions(defender.sheet, fields.get(f.RANGE.name, ""))

    def may_react(self, fighter: Fighter) -> bool:
        return REACTED.key not in fighter.conditions

    def damage_note(self, fields: Texts, outcome: str) -> str:
        if outcome != CRITICAL.name:
            return ""
        stance = next((e for e in (BLOCKING, DODGING) if e.key == fields.get(f.STANCE.name)), None)
        return f"No bonus damage: {stance.label}." if stance else "Add any bonus damage first."

    def example_foes(self) -> Sequence[tuple[Sheet, int]]:
        raider = _example(
            "Raider", "Hatchet", "melee", "Riposte", full_health="6", defense="8", shield="1"
        )
        archer = _example("Archer", "Bow", "ranged", "Return Fire", full_health="4", defense="7")
        return [(raider, 4), (archer, 2)]
