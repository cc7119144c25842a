"""The numbers that follow from a Pathways sheet."""

from ..sheets import Row, Sheet, Texts, Vital
from .fields import MULTIPLIERS
from .sheet import ASPECT_OF

BASE_HEALTH = 8
_HEALTH_BONUSES = ("class_bonus", "class_health")
_USUAL_ATTRIBUTE = {"maneuver": "technique", "spell": "acuity"}
_TIMES = {"low": {"proficiency": 2, "mastery": 3}, "high": {"proficiency": 3, "mastery": 4}}


def aspect_of(name: str, row: Row | None) -> str:
    return (row and row.text("aspect")) or ASPECT_OF.get(name.strip().title(), "")


def skill_value(sheet: Sheet, name: str, row: Row | None, settings: Texts) -> int | None:
    """What a Skill adds to a roll. None where the sheet cannot tell."""
    if row and row.text("value"):
        return row.number("value")
    aspect = aspect_of(name, row)
    if not aspect or not sheet.knows(aspect):
        return None
    return sheet.number(aspect) * multiplier(row, settings)


def multiplier(skill: Row | None, settings: Texts) -> int:
    times = _TIMES[settings.get(MULTIPLIERS.name) or MULTIPLIERS.first]
    return times.get(skill.text("training") if skill else "", 1)


def dodge(sheet: Sheet, settings: Texts) -> int:
    if sheet.text("dodge"):
        return sheet.number("dodge")
    return skill_value(sheet, "Dodge", sheet.row("skills", name="Dodge"), settings) or 0


def knows_defense(sheet: Sheet) -> bool:
    if sheet.creature:
        return bool(sheet.text("defense"))
    # Rolls alone may teach a sheet its Dodge, but never its Shield and Armor.
    dodges = sheet.row("skills", name="Dodge") if "class_bonus" in sheet.values else None
    return sheet.knows("dodge") or sheet.knows("body") or bool(dodges and dodges.text("value"))


def defense(sheet: Sheet, settings: Texts) -> int:
    if sheet.creature:
        return sheet.number("defense")
    return dodge(sheet, settings) + sheet.number("shield") + sheet.number("armor")


def accuracy(sheet: Sheet, kind: str) -> str:
    """For a Maneuver, Spell or Chant. Empty where the sheet has none."""
    keys = [f"{kind}_accuracy", *["technique"] * (kind == "maneuver")]
    return str(sum(map(sheet.number, keys))) if any(map(sheet.text, keys)) else ""


def abilities(sheet: Sheet) -> list[Row]:
    """The Tactical Abilities that can be used, which takes their kind and their base."""
    return [row for row in sheet.rows("abilities") if row.text("kind") and row.text("base")]


def ability_name(ability: Row) -> str:
    return ability.name or ability.text("kind").title()


def potency(sheet: Sheet, ability: Row) -> int:
    """The Attribute behind Chants is not known, so a Chant adds one only if its row names it."""
    return ability.number("base") + sheet.number(attribute_behind(ability))


def attribute_behind(ability: Row) -> str:
    return ability.text("attribute") or _USUAL_ATTRIBUTE.get(ability.text("kind"), "")


def health(sheet: Sheet) -> Vital:
    """The sheet's Health. A character's maximum is known only if the class's bonus is."""
    full, how = sheet.typed("full_health"), ""
    if any(key in sheet.values for key in _HEALTH_BONUSES):
        level, each, other = max(sheet.number("level"), 1), *map(sheet.number, _HEALTH_BONUSES)
        full = max(BASE_HEALTH + each * level + other, 0)
        terms = [str(BASE_HEALTH), f"{each} from the class × level {level}"]
        terms += [f"{other} more"] if other else []
        how = f"Full Health is {' + '.join(terms)} = {full}."
    now, refill = sheet.remaining("health", full), "" if sheet.creature else "Restore Health"
    return Vital("health", "Health", now, full, refill=refill, how=how)
