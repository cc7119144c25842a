"""How Pathways sheets feed rolls."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..dice.notation import is_notation
from ..kind import Kind
from ..result import Result
from ..sheets import Demand, Filled, Pick, Section, Setup, Sheet, SheetRules, SideRoll, Texts
from ..targets import Target
from . import wording
from .fields import AGAINST, MULTIPLIERS, PREVENTIONS
from .outcomes import REACTIONS
from .rolls import Attack, Challenge, Death, Prevention
from .sheet import ASPECT_OF, CHARACTER, CREATURE, EXAMPLE, KNOWN_SKILLS

_TIMES = {"low": {"proficiency": 2, "mastery": 3}, "high": {"proficiency": 3, "mastery": 4}}
_USUAL_TRIGGERS = {name.casefold(): trigger for trigger, name in REACTIONS.items()}


def _skill_value(sheet: Sheet, name: str, settings: Texts) -> int | None:
    """None where the sheet cannot tell."""
    row = sheet.row("skills", name)
    if row and row.text("value"):
        return row.number("value")
    aspect = (row and row.text("aspect")) or ASPECT_OF.get(name.title())
    if not aspect or not sheet.knows(aspect):
        return None
    times = _TIMES[settings.get(MULTIPLIERS.name) or "low"]
    return sheet.number(aspect) * times.get(row.text("training") if row else "", 1)


def _dodge(sheet: Sheet, settings: Texts) -> int:
    if sheet.text("dodge"):
        return sheet.number("dodge")
    return _skill_value(sheet, "Dodge", settings) or 0


def _defense(sheet: Sheet, settings: Texts) -> int:
    if sheet.creature:
        return sheet.number("defense")
    return _dodge(sheet, settings) + sheet.number("shield") + sheet.number("armor")


def _reactions(defender: Sheet, attack_range: str) -> list[str]:
    names = []
    for row in defender.rows("reactions"):
        name = row.text("name")
        trigger = row.text("trigger") or _USUAL_TRIGGERS.get(name.casefold(), "any")
        if name and trigger in ("any", attack_range):
            names.append(name)
        elif name and not attack_range:
            names.append(f"{name} if it was {trigger}")
    return names


def _damage(setup: Setup, result: Result) -> str:
    """The attack's damage, unless it is known to have missed."""
    attack = setup.sheet.row("attacks", setup.picks.get("attack", ""))
    missed = result.facts["kept"] == 1 or (
        result.results and not any(each.success for each in result.results)
    )
    return attack.text("damage") if attack and not missed else ""


def _prevention_key(fields: Texts) -> str:
    return PREVENTIONS.get(fields.get("against", "").lower(), "").lower()


class PathwaysSheets(SheetRules):
    def sections(self, creature: bool) -> Sequence[Section]:
        return CREATURE if creature else CHARACTER

    def example(self) -> Sheet:
        return EXAMPLE

    def derived(self, sheet: Sheet, settings: Texts) -> Texts:
        if sheet.creature:
            return {}
        return {
            "Skills": "List trained and custom Skills. Any other is worth its Aspect."
            " Type a value to overwrite the worked-out one.",
            "Defense": f"Defense is {_defense(sheet, settings)}: Dodge + Shield + Armor.",
            "dodge": str(_dodge(sheet, settings)),
            **{
                f"{row.prefix}value": str(_skill_value(sheet, row.text("name"), settings) or 0)
                for row in sheet.rows("skills")
            },
        }

    def picks(self, kind: Kind, sheet: Sheet, settings: Texts) -> Sequence[Pick]:
        if kind is Challenge and not sheet.creature:
            values = {n: str(_skill_value(sheet, n, settings) or "") for n in sheet.names("skills")}
            return [Pick("skill", "Skill", values, KNOWN_SKILLS)]
        if kind is Attack and (attacks := sheet.names("attacks")):
            return [Pick("attack", "Attack", dict.fromkeys(attacks, ""), called=False)]
        return []

    def fill(self, setup: Setup) -> Filled:
        kind, sheet, picks = setup.kind, setup.sheet, setup.picks
        if kind is Challenge:
            value = _skill_value(sheet, picks.get("skill", ""), setup.settings)
            return Filled({} if value is None else {"skill": str(value)})
        if kind is Attack and (attack := sheet.row("attacks", picks.get("attack", ""))):
            accuracy = sheet.text(f"{attack.text('ability')}_accuracy")
            known_range = {"range": attack.text("range")} if attack.text("range") else {}
            return Filled({"base": attack.text("base"), "accuracy": accuracy, **known_range})
        if kind is Prevention and (key := _prevention_key(setup.fields)) and sheet.knows(key):
            return Filled({}, sheet.number(key))
        if kind is Death and not sheet.creature and sheet.knows("death_rolls"):
            return Filled({"attempt": str(sheet.number("death_rolls") + 1)})
        return Filled({})

    def remember(self, setup: Setup) -> Texts:
        sheet, fields, skill = setup.sheet, setup.fields, setup.picks.get("skill", "")
        if skill and _skill_value(sheet, skill, setup.settings) is None:
            prefix = sheet.prefix_for("skills", skill)
            return {f"{prefix}name": skill, f"{prefix}value": fields.get("skill", "0")}
        if (key := _prevention_key(fields)) and not sheet.knows(key):
            return {key: fields.get("bonus", "0")}
        return {}

    def phrase(self, kind: Kind, allowed: Mapping[str, Sequence[str]]) -> str:
        return " or ".join(allowed.get("skill") or allowed.get("attack") or ())

    def targets(self, kind: Kind, sheet: Sheet, fields: Texts, settings: Texts) -> Sequence[Target]:
        if kind is Attack and (sheet.text("defense") if sheet.creature else not sheet.partial):
            blocking = sheet.number("shield") if fields.get("stance") == "blocking" else 0
            return [Target(_defense(sheet, settings) + blocking, sheet.name)]
        potency = sheet.text(f"{fields.get('against')}_potency")
        return [Target(int(potency), sheet.name)] if kind is Prevention and potency else []

    def amend(self, setup: Setup, result: Result, defenders: Sequence[Sheet | None]) -> Result:
        if setup.kind is not Attack:
            return result
        results = list(result.results)
        for index, defender in enumerate(defenders):
            if defender and not results[index].success:
                names = _reactions(defender, setup.fields.get("range", ""))
                note = wording.known_reactions(defender.name, names)
                results[index] = replace(results[index], note=note)
        damage = _damage(setup, result)
        notes = (f"Damage: {damage}",) if damage and not is_notation(damage) else ()
        return replace(result, results=tuple(results), notes=(*notes, *result.notes))

    def costs(self, setup: Setup, result: Result) -> Mapping[str, int]:
        counts = setup.kind is Death and not setup.sheet.creature
        return {"death_rolls": 1} if counts and setup.sheet.knows("death_rolls") else {}

    def follow_ups(self, setup: Setup, result: Result) -> Sequence[SideRoll]:
        damage = _damage(setup, result)
        return [SideRoll("Damage", damage)] if is_notation(damage) else []

    def demands(self, creature: Sheet) -> Sequence[Demand]:
        return [
            Demand(label, Prevention, {"against": ability, "potency": potency}, {})
            for ability, label in AGAINST.options.items()
            if (potency := creature.text(f"{ability}_potency"))
        ]
