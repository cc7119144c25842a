"""How a Foglands sheet gives each kind of roll its numbers."""

from collections.abc import Mapping, Sequence

from ..binding import Offer, Option, Pick, RollContext, SheetBinding, SheetNumbers, attack_options
from ..consequences import Consequence, Sort, damage_on_a_hit
from ..result import Facts
from ..sheets import Row, Sheet, Texts
from ..targets import Target
from ..wording import listed, signed
from .rolls import Attack, Leadership
from .sheet import ATTRIBUTES, BAND_KEYS, DEFENSES, KNOWN_SKILLS, WEAPON_SKILL


def die_name(size: str) -> str:
    return f"d{size}" if size else ""


def _numbers(sheet: Sheet, skill: Row | None, attribute: str) -> dict[str, str]:
    fields = {}
    if skill or not sheet.partial:
        fields["die"] = skill.text("die") if skill else ""
    if sheet.knows(attribute.lower()):
        fields["attribute"] = sheet.text(attribute.lower()) if attribute else ""
    return fields


def missing_skill(sheet: Sheet, attack: Row) -> str:
    named = attack.text(WEAPON_SKILL.name)
    if not named or sheet.follow(attack, WEAPON_SKILL):
        return ""
    return f"{named} is not among this sheet’s skills, so the attack is unskilled."


def _dls(creature: Sheet) -> list[Row]:
    return [row for row in creature.rows("dls") if row.text("dl")]


def is_threat(row: Row) -> bool:
    return row.text("threat") != "hit" and bool(row.text("threat") or row.text("damage"))


def is_for_hitting(row: Row) -> bool:
    return row.text("threat") == "hit"


def dls_to_beat(creature: Sheet) -> list[Row]:
    """A creature's DLs that an attack can be rolled against. All, if none is set apart."""
    rows = [row for row in _dls(creature) if not is_threat(row)] or _dls(creature)
    return sorted(rows, key=lambda row: not is_for_hitting(row))


def dls_to_defend_against(creature: Sheet) -> list[Row]:
    return [row for row in _dls(creature) if is_threat(row)] or _dls(creature)


class AgainstDL(SheetBinding):
    """What the rolls that take a DL and a FOG die have in common."""

    def fitting(self, creature: Sheet) -> list[Row]:
        return dls_to_beat(creature)

    def offers(self, sheet: Sheet, fields: Texts, settings: Texts) -> Sequence[Offer]:
        if not sheet.creature:
            return [Offer(Target(sheet.number("dl"), sheet.name))] if sheet.text("dl") else []
        rows, fitting = _dls(sheet), self.fitting(sheet)
        # Unnamed DLs are told apart by their place, which gives no number away.
        names = [
            row.name or (f"no. {n}" if rows[1:] and not is_for_hitting(row) else "")
            for n, row in enumerate(rows, 1)
        ]
        return [
            Offer(
                Target(row.number("dl"), f"{sheet.name} ({name})" if name else sheet.name), row.id
            )
            for row, name in zip(rows, names, strict=True)
            if row in fitting
        ]

    def costs(self, setup: RollContext, facts: Facts) -> Mapping[str, int]:
        points = int(facts.get("fog_points", 0))
        return {"fog_points": points} if points and not setup.sheet.creature else {}


class SkillBinding(AgainstDL):
    called = True
    guessed = True

    def picks(self, sheet: Sheet, settings: Texts) -> Sequence[Pick]:
        if sheet.creature:
            return []
        skills = [
            Option(row.name, die_name(row.text("die")), row.id)
            for row in sheet.rows("skills")
            if row.name
        ]
        ranks = [
            Option(name, signed(sheet.number(name.lower())) if sheet.knows(name.lower()) else "")
            for name in ATTRIBUTES
        ]
        skills = skills or [Option(name) for name in KNOWN_SKILLS]
        return [
            Pick("skill", "Skill", skills, KNOWN_SKILLS, called=self.called, guessed=self.guessed),
            Pick(
                "attribute",
                "Attribute",
                ranks,
                several=True,
                called=self.called,
                leads=False,
                guessed=self.guessed,
            ),
        ]

    def fill(self, setup: RollContext) -> SheetNumbers:
        if setup.sheet.creature:
            return SheetNumbers()
        return SheetNumbers(
            _numbers(setup.sheet, setup.row("skill", "skills"), setup.name("attribute"))
        )

    def remember(self, setup: RollContext, unique: str) -> Texts:
        sheet, values = setup.sheet, {}
        if (skill := setup.name("skill")) and not setup.row("skill", "skills"):
            prefix = sheet.new_row("skills", unique).prefix
            values = {f"{prefix}name": skill, f"{prefix}die": setup.fields.get("die", "")}
        if (attribute := setup.name("attribute").lower()) and not sheet.knows(attribute):
            values[attribute] = setup.fields.get("attribute", "0")
        return values

    def phrase(self, allowed: Mapping[str, Sequence[str]]) -> str:
        names = (listed(allowed.get(key, ()), "or") for key in ("skill", "attribute"))
        return " with ".join(filter(None, names))


class AttackBinding(SkillBinding):
    called = False
    guessed = False  # nothing says which skill a weapon takes

    def picks(self, sheet: Sheet, settings: Texts) -> Sequence[Pick]:
        if attacks := attack_options(sheet):
            return [Pick("attack", "Attack", attacks, called=False)]
        # The few skills that rolls have taught a bare sheet are unlikely to be a weapon's.
        is_bare = sheet.partial and "kin_bonus" not in sheet.values
        return [] if is_bare else super().picks(sheet, settings)

    def remember(self, setup: RollContext, unique: str) -> Texts:
        """With no attack yet, nothing says which skill it was, so a new one keeps the numbers."""
        sheet, fields = setup.sheet, setup.fields
        if row := setup.row("attack", "attacks"):
            attribute = row.text("attribute")
            is_blank = attribute and not sheet.knows(attribute)
            return {attribute: fields.get("attribute", "0")} if is_blank else {}
        if sheet.creature or attack_options(sheet):
            return {}
        if setup.picks:
            return super().remember(setup, unique)
        skill, attack = (sheet.new_row(group, unique).prefix for group in ("skills", "attacks"))
        return {
            f"{skill}name": Attack.tab,
            f"{skill}die": fields.get("die", ""),
            f"{attack}name": Attack.tab,
            f"{attack}skill": Attack.tab,
            f"{attack}bonus": fields.get("attribute", ""),
        }

    def fill(self, setup: RollContext) -> SheetNumbers:
        sheet, attack = setup.sheet, setup.row("attack", "attacks")
        if not attack:
            return super().fill(setup)
        fields = _numbers(sheet, sheet.follow(attack, WEAPON_SKILL), attack.text("attribute"))
        names = {"attribute": attribute.title()} if (attribute := attack.text("attribute")) else {}
        fields |= {} if attribute else {"attribute": ""}
        bonus = {"bonus": attack.number("bonus")}
        return SheetNumbers(fields, bonus, missing_skill(sheet, attack), names)

    def phrase(self, allowed: Mapping[str, Sequence[str]]) -> str:
        skill = super().phrase(allowed)
        return listed(allowed.get("attack", ()), "or") or (skill and f"{Attack.tab} ({skill})")

    def effects(self, setup: RollContext, facts: Facts) -> Sequence[Consequence]:
        attack = setup.row("attack", "attacks")
        impact = attack.text(BAND_KEYS[str(facts["band"])]) if attack else ""
        return [damage_on_a_hit(Attack.damage_label, impact)] if impact else []


class DefenseBinding(AgainstDL):
    def fitting(self, creature: Sheet) -> list[Row]:
        return dls_to_defend_against(creature)

    def picks(self, sheet: Sheet, settings: Texts) -> Sequence[Pick]:
        dice = [Option(name, die_name(sheet.text(f"{name.lower()}_die"))) for name in DEFENSES]
        return [Pick("defense", "Defense", dice, several=True)]

    def fill(self, setup: RollContext) -> SheetNumbers:
        sheet, key = setup.sheet, setup.name("defense").lower()
        if not sheet.knows(f"{key}_die"):
            return SheetNumbers({"defense": key} if key else {})
        fields = {"defense": key, "die": sheet.text(f"{key}_die")}
        return SheetNumbers(fields, {"bonus": sheet.number(f"{key}_bonus")})

    def effects(self, setup: RollContext, facts: Facts) -> Sequence[Consequence]:
        name, band = setup.name("defense"), str(facts["band"])
        key = f"{name.lower()}_{BAND_KEYS[band]}"
        text = setup.sheet.text(key)
        if setup.sheet.text(f"{key}_damage"):
            return [Consequence(f"{name} {band}: {text or 'half damage'}", sort=Sort.HALF)]
        return [Consequence(f"{name} {band}: {text}")] if text else []

    def remember(self, setup: RollContext, unique: str) -> Texts:
        key = setup.name("defense").lower()
        if not key or setup.sheet.knows(f"{key}_die"):
            return {}
        return {f"{key}_{name}": setup.fields.get(name, "") for name in ("die", "bonus")}

    def phrase(self, allowed: Mapping[str, Sequence[str]]) -> str:
        return listed(allowed.get("defense", ()), "or")


class LeadershipBinding(SkillBinding):
    guessed = False  # the rules name no skill for it

    def fill(self, setup: RollContext) -> SheetNumbers:
        sheet = setup.sheet
        if not sheet.creature:
            return super().fill(setup)
        # The enemy leader's total is what the players then roll against.
        die, bonus = sheet.text("leadership_die"), sheet.text("leadership_bonus")
        return SheetNumbers(
            {"die": die, "attribute": bonus, "enemy": ""}, names={"attribute": "Bonus"}
        )

    def phrase(self, allowed: Mapping[str, Sequence[str]]) -> str:
        skill = super().phrase(allowed)
        return skill and f"{Leadership.tab} ({skill})"

    def offers(self, sheet: Sheet, fields: Texts, settings: Texts) -> Sequence[Offer]:
        return ()

    def concerns(self, roller: Sheet, consequence: Consequence) -> bool:
        return not roller.creature  # free movement is the players' alone
