"""How Foglands sheets feed rolls."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..kind import Kind
from ..result import Result
from ..sheets import Demand, Filled, Pick, Section, Setup, Sheet, SheetRules, SideRoll, Texts
from ..targets import Target, join_targets
from ..wording import listed, signed
from .rolls import Attack, Defense, Leadership, Skill
from .sheet import (
    ATTRIBUTES,
    BAND_KEYS,
    CHARACTER,
    CREATURE,
    DEFENSES,
    EXAMPLE,
    KNOWN_SKILLS,
    USUAL_DEFENSES,
)


def _die(size: str) -> str:
    return f"d{size}" if size else ""


def _skill_with_attribute(sheet: Sheet, skill: str, attribute: str) -> dict[str, str]:
    row, fields = sheet.row("skills", skill), {}
    if row or not sheet.partial:
        fields["die"] = row.text("die") if row else ""
    if sheet.knows(attribute.lower()):
        fields["attribute"] = sheet.text(attribute.lower()) if attribute else ""
    return fields


class FoglandsSheets(SheetRules):
    def sections(self, creature: bool) -> Sequence[Section]:
        return CREATURE if creature else CHARACTER

    def example(self) -> Sheet:
        return EXAMPLE

    def derived(self, sheet: Sheet, settings: Texts) -> Texts:
        full = 2 * sheet.number("toughness") + sheet.number("heart") + sheet.number("path_bonus")
        return {
            "Stamina": f"Full Stamina is {full}: 2 × Toughness + Heart + the Path bonus.",
            "DLs": "Name each DL for what it governs, such as hitting it, sneaking past it or its"
            " bite. Marking one as a threat allows only the usual defenses against it.",
        }

    def picks(self, kind: Kind, sheet: Sheet, settings: Texts) -> Sequence[Pick]:
        if kind is Defense:
            dice = {name: _die(sheet.text(f"{name.lower()}_die")) for name in DEFENSES}
            return [Pick("defense", "Defense", dice, several=True)]
        if sheet.creature:
            return []
        if kind is Attack and (attacks := sheet.names("attacks")):
            return [Pick("attack", "Attack", dict.fromkeys(attacks, ""), called=False)]
        skills = {row.text("name"): _die(row.text("die")) for row in sheet.rows("skills")}
        skills.pop("", None)
        ranks = {
            name: signed(sheet.number(name.lower())) if sheet.knows(name.lower()) else ""
            for name in ATTRIBUTES
        }
        called = kind is not Attack
        return [
            Pick(
                "skill",
                "Skill",
                skills or dict.fromkeys(KNOWN_SKILLS, ""),
                KNOWN_SKILLS,
                called=called,
            ),
            Pick("attribute", "Attribute", ranks, several=True, called=called),
        ]

    def fill(self, setup: Setup) -> Filled:
        kind, sheet, picks = setup.kind, setup.sheet, setup.picks
        if kind is Defense:
            key = picks.get("defense", "").lower()
            if not sheet.knows(f"{key}_die"):
                return Filled({"defense": key} if key else {})
            fields = {"defense": key, "die": sheet.text(f"{key}_die")}
            return Filled(fields, sheet.number(f"{key}_bonus"))
        if sheet.creature and kind is Leadership:
            # The enemy leader's total is what the players then roll against.
            die, bonus = sheet.text("leadership_die"), sheet.text("leadership_bonus")
            return Filled({"die": die, "attribute": bonus, "enemy": ""})
        if sheet.creature:
            return Filled({})
        if attack := sheet.row("attacks", picks.get("attack", "")):
            fields = _skill_with_attribute(sheet, attack.text("skill"), attack.text("attribute"))
            return Filled(fields, attack.number("bonus"))
        skill, attribute = picks.get("skill", ""), picks.get("attribute", "")
        return Filled(_skill_with_attribute(sheet, skill, attribute))

    def remember(self, setup: Setup) -> Texts:
        sheet, picks, fields = setup.sheet, setup.picks, setup.fields
        values = {}
        if (key := picks.get("defense", "").lower()) and not sheet.knows(f"{key}_die"):
            values = {f"{key}_die": fields.get("die", ""), f"{key}_bonus": fields.get("bonus", "")}
        if (skill := picks.get("skill")) and not sheet.row("skills", skill):
            prefix = sheet.prefix_for("skills")
            values |= {f"{prefix}name": skill, f"{prefix}die": fields.get("die", "")}
        if (attribute := picks.get("attribute", "").lower()) and not sheet.knows(attribute):
            values[attribute] = fields.get("attribute", "0")
        return values

    def phrase(self, kind: Kind, allowed: Mapping[str, Sequence[str]]) -> str:
        named = {key: listed(names, "or") for key, names in allowed.items()}
        skill, attribute = named.get("skill", ""), named.get("attribute", "")
        words = f"{skill} with {attribute}" if skill and attribute else skill or attribute
        if words and kind is not Skill:
            words = f"{kind.tab} ({words})"
        return named.get("defense") or named.get("attack") or words

    def targets(self, kind: Kind, sheet: Sheet, fields: Texts, settings: Texts) -> Sequence[Target]:
        if kind is Leadership:
            return []
        if not sheet.creature:
            return [Target(sheet.number("dl"), sheet.name)] if sheet.text("dl") else []
        rows = [row for row in sheet.rows("dls") if row.text("dl")]
        # Unnamed DLs are told apart by their place, which gives no number away.
        names = [
            row.text("name") or (f"no. {n}" if rows[1:] else "") for n, row in enumerate(rows, 1)
        ]
        return [
            Target(row.number("dl"), f"{sheet.name} ({name})" if name else sheet.name)
            for row, name in zip(rows, names, strict=True)
        ]

    def amend(self, setup: Setup, result: Result, defenders: Sequence[Sheet | None]) -> Result:
        if setup.kind is Leadership and setup.sheet.creature:
            return replace(result, notes=())  # free movement is the players' alone
        attack = setup.sheet.row("attacks", setup.picks.get("attack", ""))
        impact = attack.text(BAND_KEYS[str(result.facts["band"])]) if attack else ""
        if impact and (not result.results or any(each.success for each in result.results)):
            lead = "Impact" if result.results else "Impact on a hit"
            return replace(result, notes=(f"{lead}: {impact}", *result.notes))
        return result

    def costs(self, setup: Setup, result: Result) -> Mapping[str, int]:
        points = int(result.facts.get("fog_points", 0))
        return {"fog_points": points} if points and not setup.sheet.creature else {}

    def side_rolls(self, sheet: Sheet) -> Sequence[SideRoll]:
        return [
            SideRoll(row.text("name") or "Ability", _die(row.text("die")), "fog_points")
            for row in sheet.rows("abilities")
            if row.text("die")
        ]

    def demands(self, creature: Sheet) -> Sequence[Demand]:
        return [
            Demand(
                f"Defense against {row.text('name') or 'DL ' + row.text('dl')}",
                Defense,
                {"dl": join_targets([(row.text("name"), row.text("dl"))])},
                {"defense": USUAL_DEFENSES.get(row.text("threat"), DEFENSES)},
            )
            for row in creature.rows("dls")
            if row.text("dl")
        ]
