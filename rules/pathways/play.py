"""Pathways' `SheetRules`: a sheet's vitals, harm, worked-out values and example."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from ..binding import CreatureCall, SheetBinding, SheetRules, ShortField, listed_twice
from ..damage import unrollable
from ..kind import Kind
from ..overview import BLANK, MakingStep, Overview
from ..sheets import Section, Sheet, Texts, Vital
from .bindings import (
    AttackBinding,
    ChallengeBinding,
    DeathBinding,
    PreventionBinding,
    unknown_skill,
)
from .fields import PREVENTIONS
from .numbers import (
    abilities,
    ability_name,
    aspect_of,
    defense,
    dodge,
    health,
    knows_defense,
    potency,
    skill_value,
)
from .overview import MAKING_STEPS, overview
from .rolls import Attack, Challenge, Death, Prevention
from .sheet import CHARACTER, CREATURE, EXAMPLE

_POTENCY_RULE = "Potency is the base + Technique for a Maneuver, or + Acuity for a Spell."


class PathwaysSheets(SheetRules):
    bindings: ClassVar[Mapping[Kind, SheetBinding]] = {
        Challenge: ChallengeBinding(),
        Attack: AttackBinding(),
        Prevention: PreventionBinding(),
        Death: DeathBinding(),
    }

    def sections(self, creature: bool) -> Sequence[Section]:
        return CREATURE if creature else CHARACTER

    def example(self) -> Sheet:
        return EXAMPLE

    def blank(self, creature: bool) -> Texts:
        return {} if creature else {"class_bonus": "", "level": "1"}

    def vitals(self, sheet: Sheet) -> Sequence[Vital]:
        made = sheet.number("death_rolls")
        rolls = Vital(
            "death_rolls",
            "Death Prevention rolls",
            made,
            rises=True,
            refill="Start the count again",
        )
        return [health(sheet)] if sheet.creature else [health(sheet), rolls]

    def harm(self, sheet: Sheet, amount: int, part: str, direct: bool) -> Mapping[str, int]:
        return {"health": amount}

    def status(self, sheet: Sheet) -> str:
        return "At Death’s Door" if health(sheet).now == 0 else ""

    def derived(self, sheet: Sheet, settings: Texts) -> Texts:
        now = health(sheet).now
        worked_out = {} if now is None else {"health": str(now)}
        own = (f"{ability_name(row)} has {potency(sheet, row)}." for row in abilities(sheet))
        worked_out["Tactical Abilities"] = " ".join([_POTENCY_RULE, *own])
        worked_out["Accuracy"] = "Technique is added to Maneuver Accuracy for you."
        if sheet.creature:
            return worked_out
        return {
            **worked_out,
            "Health": health(sheet).how,
            **(
                {}
                if sheet.text("class_bonus") or sheet.text("class_health")
                else {"class_bonus": BLANK}
            ),
            "Skills": "Add those that are trained. Any other is worth its Aspect.",
            "Defense": f"Defense is {defense(sheet, settings)}: Dodge + Shield + Armor.",
            "dodge": str(dodge(sheet, settings)) if knows_defense(sheet) else BLANK,
            **{key: BLANK for key in map(str.lower, PREVENTIONS.values()) if not sheet.knows(key)},
            **{
                f"{row.prefix}value": str(skill_value(sheet, row.name, row, settings) or 0)
                for row in sheet.rows("skills")
            },
        }

    def warnings(self, sheet: Sheet) -> Texts:
        warnings = listed_twice(sheet, "skills") | unrollable(sheet, "attacks", "damage")
        warnings |= unrollable(sheet, "abilities", "damage")
        warnings |= {
            f"{row.prefix}name": "It cannot be used until it has a kind and a base."
            for row in sheet.rows("abilities")
            if (row.text("kind") or row.text("base")) and row not in abilities(sheet)
        }
        return warnings | {
            f"{row.prefix}name": unknown_skill(row.name)
            for row in sheet.rows("skills")
            if row.name and not row.text("value") and not aspect_of(row.name, row)
        }

    def overview(self, sheet: Sheet, settings: Texts) -> Overview:
        return overview(sheet, settings)

    def making_steps(self) -> Sequence[MakingStep]:
        return MAKING_STEPS

    def short_form(self) -> Sequence[ShortField]:
        attack = {"attacks.1.name": "Attack"}
        return [
            ShortField("Health", "full_health"),
            ShortField("Defense", "defense", also_headed=("Defence", "Def")),
            ShortField("Base Accuracy", "attacks.1.base", attack, also_headed=("Accuracy",)),
            ShortField("Damage", "attacks.1.damage", attack),
        ]

    def creature_calls(self, creature: Sheet) -> Sequence[CreatureCall]:
        return [
            CreatureCall(
                f"{ability_name(row)}: {PREVENTIONS[kind]} Potency {potency(creature, row)}",
                Prevention,
                row.id,
                {"against": kind},
            )
            for row in abilities(creature)
            for kind in [row.text("kind")]
        ]
