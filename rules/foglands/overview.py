"""A Foglands sheet as it is shown for play."""

from ..binding import Option, SideRoll, attacks_of
from ..overview import BLANK, NO_DIE, Block, Entry, MakingStep, Overview, joined
from ..sheets import Row, Sheet
from ..wording import signed
from .bindings import die_name, is_for_hitting
from .rolls import Attack, Defense, Leadership, Skill
from .sheet import ATTRIBUTES, BAND_KEYS, DEFENSES, KNOWN_SKILLS, WEAPON_SKILL

_ATTRIBUTES = tuple(name.lower() for name in ATTRIBUTES)
_DEFENSES = tuple(name.lower() for name in DEFENSES)

MAKING_STEPS = (
    MakingStep("Who", ("kin", "kin_bonus", "path", "path_bonus", "fog_limit")),
    MakingStep("Numbers", (*_ATTRIBUTES, *(f"{key}_die" for key in _DEFENSES))),
    MakingStep("Skills and attacks", ("skills", "attacks", "abilities")),
)


def _dice_text(die: str, bonus: int = 0) -> str:
    """Such as "d8 +2"."""
    return f"{die_name(die) or NO_DIE} {signed(bonus) if bonus else ''}".strip()


def _defenses(sheet: Sheet) -> Block:
    entries = []
    for name, key in zip(DEFENSES, _DEFENSES, strict=True):
        value = _dice_text(sheet.text(f"{key}_die"), sheet.number(f"{key}_bonus"))
        shown = value if sheet.knows(f"{key}_die") else BLANK
        entries.append(Entry(name, shown, kind=Defense, picks={"defense": Option(name)}))
    edits = [f"{key}_{part}" for key in _DEFENSES for part in ("die", "bonus")]
    return Block("Defenses", entries, edits, "figures")


def _attack(sheet: Sheet, row: Row) -> Entry:
    skill, attribute = sheet.follow(row, WEAPON_SKILL), row.text("attribute")
    die, rank, bonus = (
        skill.text("die") if skill else "",
        sheet.number(attribute),
        row.number("bonus"),
    )
    terms = ["The d12", f"{skill.name} {die_name(die)}" if skill and die else "no skill die"]
    terms += [f"{attribute.title()} {rank}"] if attribute else []
    terms += [f"its bonus {bonus}"] if bonus else []
    impacts = [row.text(key) for key in BAND_KEYS.values()]
    impact = " / ".join(each or "–" for each in impacts) if any(impacts) else ""
    pick = {"attack": Option(row.name, row=row.id)}
    dice = f"{die_name(die) or 'Unskilled'} {signed(rank + bonus)}"
    value = joined(dice, impact and f"Impact {impact}")
    return Entry(row.name, value, f"{', '.join(terms)}.", Attack, pick)


def ability_roll(row: Row) -> SideRoll | None:
    die = die_name(row.text("die"))
    return SideRoll(row.name or "Ability", die, "fog_points", row.id) if die else None


def _ability(row: Row) -> Entry:
    side = ability_roll(row)
    cost = f"costs a {side.notation} of FOG" if side else ""
    return Entry(row.name or "Ability", cost, side=side, text=row.text("text"))


def _skills(sheet: Sheet) -> Block:
    entries = [
        Entry(
            row.name,
            _dice_text(row.text("die")),
            kind=Skill,
            picks={"skill": Option(row.name, row=row.id)},
        )
        for row in sheet.rows("skills")
        if row.name
    ]
    others = (name for name in KNOWN_SKILLS if not sheet.named("skills", name))
    untried = BLANK if sheet.partial else NO_DIE
    entries += [Entry(name, untried, kind=Skill, picks={"skill": Option(name)}) for name in others]
    entries += [Entry("Other…", kind=Skill, picks={"skill": Option("")})]
    return Block(
        "Skills", [*entries, Entry(Leadership.tab, kind=Leadership)], ("skills",), "two-up"
    )


def _attributes(sheet: Sheet) -> Block:
    entries = [
        Entry(
            name,
            signed(sheet.number(key)) if sheet.knows(key) else BLANK,
            kind=Skill,
            picks={"attribute": Option(name)},
        )
        for name, key in zip(ATTRIBUTES, _ATTRIBUTES, strict=True)
    ]
    return Block("Attributes", entries, _ATTRIBUTES, "figures")


def _dl(row: Row) -> Entry:
    label = row.name or ("To hit it" if is_for_hitting(row) else row.text("threat").title() or "DL")
    damage = row.text("damage") and f"deals {row.text('damage')}"
    return Entry(label, joined(f"DL {row.text('dl') or BLANK}", damage))


def _creature(sheet: Sheet) -> Overview:
    leads = _dice_text(sheet.text("leadership_die"), sheet.number("leadership_bonus"))
    leading = [Entry(Leadership.title, leads, kind=Leadership)]
    blocks = [
        Block("DLs", list(map(_dl, sheet.rows("dls"))), ("dls",)),
        Block(Leadership.tab, leading, ("leadership_die", "leadership_bonus")),
    ]
    return Overview("", _defenses(sheet), blocks)


def overview(sheet: Sheet) -> Overview:
    if sheet.creature:
        return _creature(sheet)
    attacks = [_attack(sheet, row) for row in attacks_of(sheet)]
    attacks = attacks or [Entry(Attack.tab, BLANK, kind=Attack)]
    fighting = [*attacks, *map(_ability, sheet.rows("abilities"))]
    blocks = [
        Block("Attacks and abilities", fighting, ("attacks", "abilities")),
        _skills(sheet),
        _attributes(sheet),
    ]
    armour, dl = sheet.text("armour"), sheet.text("dl")
    about = joined(
        sheet.text("kin"), sheet.text("path"), armour and f"Armour {armour}", dl and f"DL {dl}"
    )
    return Overview(about, _defenses(sheet), blocks)
