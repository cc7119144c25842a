"""A Pathways sheet as it is shown for play."""

from ..binding import Option, attacks_of
from ..overview import BLANK, Block, Entry, MakingStep, Overview, joined
from ..sheets import Row, Sheet, Texts
from ..wording import signed
from . import numbers
from .fields import PREVENTIONS
from .rolls import Attack, Challenge, Death, Prevention
from .sheet import ATTRIBUTES, SKILLS_BY_ASPECT

_ASPECTS = tuple(SKILLS_BY_ASPECT)
_PREVENTIONS = tuple(verb.lower() for verb in PREVENTIONS.values())
_ACCURACIES = tuple(f"{kind}_accuracy" for kind in PREVENTIONS)
_MARKS = {"proficiency": 1, "mastery": 2}

MAKING_STEPS = (
    MakingStep("Who", ("class", "level", "class_bonus")),
    MakingStep("Numbers", (*_ASPECTS, *ATTRIBUTES, "shield", "armor", *_PREVENTIONS)),
    MakingStep("Skills and attacks", ("skills", "attacks", "abilities")),
)


def _defenses(sheet: Sheet, settings: Texts) -> Block:
    total, how = numbers.defense(sheet, settings), ""
    if not (sheet.creature or numbers.knows_defense(sheet)):
        how = "Defense is Dodge + Shield + Armor. Give your Body, or your Dodge, with a pencil."
    elif not sheet.creature:
        dodge, shield, armor = (
            numbers.dodge(sheet, settings),
            *map(sheet.number, ("shield", "armor")),
        )
        how = f"Defense is Dodge {dodge} + Shield {shield} + Armor {armor} = {total}."
    entries = [Entry("Defense", str(total) if numbers.knows_defense(sheet) else BLANK, how)]
    for kind, verb in PREVENTIONS.items():
        bonus = signed(sheet.number(verb.lower())) if sheet.knows(verb.lower()) else BLANK
        entries.append(Entry(verb, bonus, kind=Prevention, fields={"against": kind}))
    own = ("defense", "shield") if sheet.creature else ("dodge", "shield", "armor")
    return Block("Defenses", entries, (*own, *_PREVENTIONS), "figures")


def _attack(sheet: Sheet, row: Row) -> Entry:
    base, added = row.number("base"), int(numbers.accuracy(sheet, row.text("ability")) or 0)
    how = f"Base Accuracy {base} + {row.text('ability').title()} Accuracy {added} = {base + added}."
    return Entry(
        row.name,
        joined(f"{signed(base + added)} to hit", row.text("damage")),
        how if added else "",
        Attack,
        {"attack": Option(row.name, row=row.id)},
    )


def _ability(sheet: Sheet, row: Row) -> Entry:
    if row not in numbers.abilities(sheet):
        return Entry(row.name, text=row.text("text"))
    potency, attribute = numbers.potency(sheet, row), numbers.attribute_behind(row)
    added = f" + {attribute.title()} {sheet.number(attribute)}" if attribute else ""
    how = f"Potency is the base {row.number('base')}{added} = {potency}."
    return Entry(
        numbers.ability_name(row),
        joined(row.text("kind").title(), f"Potency {potency}", row.text("damage")),
        f"{how} Its target rolls to {PREVENTIONS[row.text('kind')]} it.",
        text=row.text("text"),
    )


def _fighting(sheet: Sheet) -> Block:
    attacks = [_attack(sheet, row) for row in attacks_of(sheet)]
    abilities = (_ability(sheet, row) for row in sheet.rows("abilities"))
    reactions = [Entry(row.name, "Reaction") for row in sheet.rows("reactions") if row.name]
    entries = [*(attacks or [Entry("Attack", BLANK, kind=Attack)]), *abilities, *reactions]
    named = [each for each in entries if each.label]
    return Block("Attacks and abilities", named, ("attacks", "abilities", "reactions"))


def _skill(sheet: Sheet, name: str, row: Row | None, settings: Texts) -> Entry:
    value, aspect = numbers.skill_value(sheet, name, row, settings), numbers.aspect_of(name, row)
    training, how = row.text("training") if row else "", ""
    if value is not None and not (row and row.text("value")):
        how = f"{name} is {aspect.title()} {sheet.number(aspect)}"
        times = f" × {numbers.multiplier(row, settings)} for {training.title()} = {value}."
        how += times if training else ", untrained."
    usual = sheet.number(aspect) * numbers.multiplier(row, settings)
    is_overridden = bool(aspect and sheet.text(aspect)) and value != usual
    remark = f"typed in; {aspect.title()} gives {signed(usual)}" if is_overridden else ""
    pick = {"skill": Option(name, row=row.id if row else "")}
    shown = BLANK if value is None else signed(value)
    return Entry(name, shown, how, Challenge, pick, marks=_MARKS.get(training, 0), text=remark)


def _skills(sheet: Sheet, settings: Texts) -> list[Block]:
    """Every Skill, under its Aspect. One with none of the three comes after Spirit's."""
    listed = [(row.name, row) for row in sheet.rows("skills") if row.name]
    known = (name for names in SKILLS_BY_ASPECT.values() for name in names.split())
    every = [*listed, *((name, None) for name in known if not sheet.named("skills", name))]
    by_aspect: dict[str, list[Entry]] = {aspect: [] for aspect in _ASPECTS}
    for name, row in sorted(every, key=lambda pair: pair[0].casefold()):
        aspect = numbers.aspect_of(name, row) or _ASPECTS[-1]
        by_aspect[aspect].append(_skill(sheet, name, row, settings))
    return [
        Block(
            "Skills",
            entries,
            (*_ASPECTS, "skills"),
            "two-up",
            f"{aspect.title()} {sheet.number(aspect) if sheet.knows(aspect) else BLANK}",
            "● Proficiency  ●● Mastery",
        )
        for aspect, entries in by_aspect.items()
    ]


def overview(sheet: Sheet, settings: Texts) -> Overview:
    attributes = [Entry(label, str(sheet.number(key))) for key, label in ATTRIBUTES.items()]
    blocks = [_fighting(sheet), *([] if sheet.creature else _skills(sheet, settings))]
    if not sheet.creature or any(map(sheet.text, ATTRIBUTES)):
        blocks.append(Block("Attributes", attributes, (*ATTRIBUTES, *_ACCURACIES), "figures"))
    if sheet.values.get("class_bonus") == "" and not sheet.text("class_health"):
        until = f"Full Health is {numbers.BASE_HEALTH} until you give this."
        lacking = Entry("Class’s Health for each level", BLANK, text=until)
        blocks.insert(0, Block("Health", [lacking], ("level", "class_bonus")))
    if numbers.health(sheet).now == 0 and not (sheet.creature or sheet.text("dead")):
        needs = f"needs {sheet.number('death_rolls') + 2} or more"
        blocks.insert(0, Block("At Death’s Door", [Entry(Death.title, needs, kind=Death)]))
    level = f"Level {sheet.text('level')}" if sheet.text("level") else ""
    return Overview(f"{level} {sheet.text('class')}".strip(), _defenses(sheet, settings), blocks)
