"""Conditions, deeds and what they do to a character, in words."""

from collections.abc import Iterable, Mapping

from rules.fields import whole_number
from rules.sheets import DEAD, EXPERIENCE
from rules.wording import counted, folded, number, signed
from ui.state.formats.change_records import Condition, Deed
from ui.state.formats.records import SheetRecord
from ui.state.sheets.gear import gear_of, thing_text
from ui.state.sheets.reading import as_sheet, known_vitals, name_of, tracked_vitals


def effect_text(fields: Mapping[str, str]) -> str:
    """Such as "+2, Advantage"."""
    numbers = ((text, whole_number(text)) for text in fields.values())
    return ", ".join(text.title() if n is None else signed(n) for text, n in numbers)


def condition_text(condition: Condition, label: str = "") -> str:
    """Such as "Poisoned (−1, 2 damage a turn, 3 turns)". One of the game's needs its `label`."""
    text = label or condition["name"]
    if condition["number"]:
        text += f" {number(int(condition['number']))}"
    damage = condition["damage"] and f"{condition['damage']} damage a turn"
    turns = counted(condition["turns"], "turn") if condition["turns"] else ""
    details = ", ".join(filter(None, (effect_text(condition["fields"]), damage, turns)))
    return f"{text} ({details})" if details else text


def conditions_text(conditions: Iterable[Condition]) -> str:
    return ", ".join(sorted(map(condition_text, conditions)))


def deed_text(deed: Deed) -> str:
    """Such as "3 damage, Prone (1 turn)"."""
    parts = [
        deed["harm"] and f"{deed['harm']} damage",
        deed["heal"] and f"heals {deed['heal']}",
        conditions_text(deed["conditions"]),
    ]
    return ", ".join(filter(None, parts))


def moved_text(before: SheetRecord, after: SheetRecord, with_gifts: bool = True) -> str:
    """Such as "Ash: Health 12 → 8, Poisoned." Empty if no vital or condition has come or gone."""
    was, found = known_vitals(before), []
    for key, vital in tracked_vitals(after["game"], as_sheet(after)).items():
        if was.get(key, vital.now) == vital.now or (key == EXPERIENCE.name and not with_gifts):
            continue
        if key == DEAD.name:
            found.append("dead" if vital.now else "alive")
        else:
            found.append(f"{vital.label} {was[key]} → {vital.now}")
    had, has = before["conditions"], after["conditions"]
    names = {each["name"] for each in has.values()}
    found += [condition_text(each) for key, each in has.items() if key not in had]
    found += [f"no longer {each['name']}" for each in had.values() if each["name"] not in names]
    counts = {(folded(e["name"]), e["note"]): e["count"] for e in gear_of(as_sheet(before))}
    for thing in gear_of(as_sheet(after)) if with_gifts else ():
        if (more := thing["count"] - counts.get((folded(thing["name"]), thing["note"]), 0)) > 0:
            found.append(f"gets {thing_text(thing | {'count': more})}")
    return f"{name_of(after)}: {', '.join(found)}." if found else ""
