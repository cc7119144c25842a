"""How a Pathways sheet gives each kind of roll its numbers."""

from collections.abc import Mapping, Sequence

from ..binding import Offer, Option, Pick, RollContext, SheetBinding, SheetNumbers, attack_options
from ..consequences import Consequence, Sort, When, damage_on_a_hit
from ..fields import MAX_NAME
from ..result import Facts
from ..sheets import Row, Sheet, Texts
from ..targets import Target
from ..wording import listed
from . import wording
from .fields import PREVENTIONS
from .numbers import (
    abilities,
    ability_name,
    accuracy,
    aspect_of,
    defense,
    health,
    knows_defense,
    potency,
    skill_value,
)
from .outcomes import REACTIONS
from .rolls import Attack
from .sheet import KNOWN_SKILLS

_USUAL_TRIGGERS = {name.casefold(): trigger for trigger, name in REACTIONS.items()}


def reactions(defender: Sheet, attack_range: str) -> list[str]:
    """The Reactions that the defender may take after Preventing an attack of this range."""
    names = []
    for row in defender.rows("reactions"):
        trigger = row.text("trigger") or _USUAL_TRIGGERS.get(row.name.casefold(), "any")
        if row.name and trigger in ("any", attack_range):
            names.append(row.name)
        elif row.name and not attack_range:
            names.append(f"{row.name} if it was {trigger}")
    return names


def unknown_skill(name: str) -> str:
    return f"{name} is not a Skill that Dicecall knows. Check its spelling, or give its Aspect."


class ChallengeBinding(SheetBinding):
    def picks(self, sheet: Sheet, settings: Texts) -> Sequence[Pick]:
        skills = [
            Option(row.name, str(skill_value(sheet, row.name, row, settings) or ""), row.id)
            for row in sheet.rows("skills")
            if row.name
        ]
        return [] if sheet.creature else [Pick("skill", "Skill", skills, KNOWN_SKILLS)]

    def fill(self, setup: RollContext) -> SheetNumbers:
        name, row = setup.name("skill"), setup.row("skill", "skills")
        value = skill_value(setup.sheet, name, row, setup.settings)
        if value is not None:
            return SheetNumbers({"skill": str(value)})
        return SheetNumbers(warning=unknown_skill(name) if row and not aspect_of(name, row) else "")

    def remember(self, setup: RollContext, unique: str) -> Texts:
        name = setup.name("skill")
        if not name or self.fill(setup).fields:
            return {}
        prefix = (setup.row("skill", "skills") or setup.sheet.new_row("skills", unique)).prefix
        return {f"{prefix}name": name, f"{prefix}value": setup.fields.get("skill", "0")}

    def phrase(self, allowed: Mapping[str, Sequence[str]]) -> str:
        return listed(allowed.get("skill", ()), "or")


class AttackBinding(SheetBinding):
    def picks(self, sheet: Sheet, settings: Texts) -> Sequence[Pick]:
        attacks = attack_options(sheet)
        return [Pick("attack", "Attack", attacks, called=False)] if attacks else []

    def fill(self, setup: RollContext) -> SheetNumbers:
        attack = setup.row("attack", "attacks")
        if not attack:
            return SheetNumbers()
        added = accuracy(setup.sheet, attack.text("ability"))
        known_range = {"range": attack.text("range")} if attack.text("range") else {}
        names = {"accuracy": f"{attack.text('ability').title()} Accuracy"} if added else {}
        fields = {"base": attack.text("base"), "accuracy": added, **known_range}
        return SheetNumbers(fields, names=names)

    def remember(self, setup: RollContext, unique: str) -> Texts:
        """Nobody said which ability's Accuracy was added, so the attack keeps their sum."""
        if setup.sheet.creature or attack_options(setup.sheet):
            return {}
        total = sum(int(setup.fields.get(key) or 0) for key in ("base", "accuracy"))
        prefix = setup.sheet.new_row("attacks", unique).prefix
        return {f"{prefix}name": "Attack", f"{prefix}base": str(total)}

    def phrase(self, allowed: Mapping[str, Sequence[str]]) -> str:
        return listed(allowed.get("attack", ()), "or")

    def offers(self, sheet: Sheet, fields: Texts, settings: Texts) -> Sequence[Offer]:
        if not knows_defense(sheet):
            return []
        blocking = sheet.number("shield") if fields.get("stance") == "blocking" else 0
        return [Offer(Target(defense(sheet, settings) + blocking, sheet.name))]

    def effects(self, setup: RollContext, facts: Facts) -> Sequence[Consequence]:
        attack = setup.row("attack", "attacks")
        damage = attack.text("damage") if attack else ""
        return [damage_on_a_hit(Attack.damage_label, damage)] if damage else []

    def against(
        self, defender: Sheet, fields: Texts, usual: Sequence[Consequence]
    ) -> Sequence[Consequence]:
        others = [each for each in usual if each.sort != Sort.REACTION]
        if names := reactions(defender, fields.get("range", "")):
            text = wording.known_reactions(defender.name, names)
            others.append(Consequence(text, When.FAILURE, Sort.REACTION))
        return others


def _prevention_key(fields: Texts) -> str:
    return PREVENTIONS.get(fields.get("against", "").lower(), "").lower()


def _whose(sheet: Sheet, ability: Row) -> str:
    is_plain = ability_name(ability) == ability.text("kind").title()
    return sheet.name if is_plain else f"{sheet.name}’s {ability.name}"[:MAX_NAME]


class PreventionBinding(SheetBinding):
    def fill(self, setup: RollContext) -> SheetNumbers:
        key = _prevention_key(setup.fields)
        known = key and setup.sheet.knows(key)
        return SheetNumbers(adds={"bonus": setup.sheet.number(key)} if known else {})

    def remember(self, setup: RollContext, unique: str) -> Texts:
        key = _prevention_key(setup.fields)
        return {key: setup.fields.get("bonus", "0")} if key and not setup.sheet.knows(key) else {}

    def offers(self, sheet: Sheet, fields: Texts, settings: Texts) -> Sequence[Offer]:
        own = (row for row in abilities(sheet) if row.text("kind") == fields.get("against"))
        return [Offer(Target(potency(sheet, row), _whose(sheet, row)), row.id) for row in own]


class DeathBinding(SheetBinding):
    @staticmethod
    def _counts(sheet: Sheet) -> bool:
        return not sheet.creature and (sheet.knows("death_rolls") or health(sheet).most is not None)

    def fill(self, setup: RollContext) -> SheetNumbers:
        attempt = str(setup.sheet.number("death_rolls") + 1)
        return SheetNumbers({"attempt": attempt} if self._counts(setup.sheet) else {})

    def costs(self, setup: RollContext, facts: Facts) -> Mapping[str, int]:
        return {"death_rolls": 1} if self._counts(setup.sheet) else {}
