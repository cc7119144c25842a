"""Foglands' `SheetRules`: a sheet's vitals, harm, worked-out values and example."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from ..binding import CreatureCall, SheetBinding, SheetRules, ShortField, SideRoll, listed_twice
from ..damage import unrollable
from ..kind import Kind
from ..overview import MakingStep, Overview
from ..sheets import Row, Section, Sheet, Texts, Vital
from . import vitals
from .bindings import (
    AttackBinding,
    DefenseBinding,
    LeadershipBinding,
    SkillBinding,
    dls_to_defend_against,
    is_for_hitting,
    is_threat,
    missing_skill,
)
from .overview import MAKING_STEPS, ability_roll, overview
from .rolls import Attack, Defense, Leadership, Skill
from .sheet import (
    BAND_KEYS,
    CHARACTER,
    CREATURE,
    DEFENSES,
    EXAMPLE,
    NEW_CHARACTER,
    USUAL_DEFENSES,
    WEAPON_SKILL,
)

_DL_HEADINGS = ("DL to hit", "Difficulty", "Difficulty Level")


class FoglandsSheets(SheetRules):
    bindings: ClassVar[Mapping[Kind, SheetBinding]] = {
        Skill: SkillBinding(),
        Attack: AttackBinding(),
        Defense: DefenseBinding(),
        Leadership: LeadershipBinding(),
    }

    direct_harm = "Skips Stamina"

    def sections(self, creature: bool) -> Sequence[Section]:
        return CREATURE if creature else CHARACTER

    def example(self) -> Sheet:
        return EXAMPLE

    def blank(self, creature: bool) -> Texts:
        return {} if creature else NEW_CHARACTER

    def vitals(self, sheet: Sheet) -> Sequence[Vital]:
        return vitals.of(sheet)

    def protections(self, sheet: Sheet) -> Texts:
        return {} if sheet.creature else {"armour": "Armour"}

    def harm(self, sheet: Sheet, amount: int, part: str, direct: bool) -> Mapping[str, int]:
        return vitals.harm(sheet, amount, part, direct)

    def status(self, sheet: Sheet) -> str:
        return vitals.status(sheet)

    def derived(self, sheet: Sheet, settings: Texts) -> Texts:
        return {
            **{each.key: str(each.now) for each in vitals.of(sheet) if each.now is not None},
            "Stamina and Health": "Full Stamina is 2 × Toughness + Heart + the Path bonus."
            " Each body part’s full Health is 2 × Strength + the Kin bonus.",
            "DLs": "Name each DL for what it governs, such as hitting it, sneaking past it or its"
            " bite. Mark the one that attacks against it must beat as “To hit it”.",
        }

    def warnings(self, sheet: Sheet) -> Texts:
        warnings = listed_twice(sheet, "skills") | unrollable(sheet, "attacks", *BAND_KEYS.values())
        warnings |= unrollable(sheet, "dls", "damage")
        return warnings | {
            attack.prefix + WEAPON_SKILL.name: warning
            for attack in sheet.rows("attacks")
            if (warning := missing_skill(sheet, attack))
        }

    def overview(self, sheet: Sheet, settings: Texts) -> Overview:
        return overview(sheet)

    def making_steps(self) -> Sequence[MakingStep]:
        return MAKING_STEPS

    def short_form(self) -> Sequence[ShortField]:
        attack = {"dls.2.threat": "attack"}
        return [
            ShortField("Health", "full_health"),
            ShortField("DL", "dls.1.dl", {"dls.1.threat": "hit"}, also_headed=_DL_HEADINGS),
            ShortField("Attack DL", "dls.2.dl", attack),
            ShortField("Damage", "dls.2.damage", attack),
            ShortField("Attack", "dls.2.name", attack, on_the_line=False),
        ]

    def short_rows(self, creature: Sheet) -> Mapping[str, Row | None]:
        rows = sorted(creature.rows("dls"), key=lambda row: not is_for_hitting(row))
        return {
            "dls.1": next((row for row in rows if not is_threat(row)), None),
            "dls.2": next(filter(is_threat, rows), None),
        }

    def side_rolls(self, sheet: Sheet) -> Sequence[SideRoll]:
        return list(filter(None, map(ability_roll, sheet.rows("abilities"))))

    def creature_calls(self, creature: Sheet) -> Sequence[CreatureCall]:
        return [
            CreatureCall(
                f"Defense against {row.name or 'DL ' + row.text('dl')}",
                Defense,
                row.id,
                allowed={"defense": USUAL_DEFENSES.get(row.text("threat"), DEFENSES)},
            )
            for row in dls_to_defend_against(creature)
        ]
