"""Compares a sheet that came by link or file with the ones on this device."""

import json
from collections import Counter

from rules.fields import Choice
from rules.overview import joined
from rules.sheets import GEAR, NOTES
from ui.state.formats.change_records import Condition
from ui.state.formats.ids import derived_id
from ui.state.formats.records import SheetRecord
from ui.state.games import sheet_field
from ui.state.sheets.gear import gear_of, thing_text
from ui.state.sheets.reading import as_sheet, known_as, name_of, sheets_of, vitals
from ui.state.sheets.wording import conditions_text
from ui.state.storage.records import Records


def version_here(records: Records, sheet: SheetRecord) -> SheetRecord | None:
    """This device's own version of the same character or creature, if it has one."""
    alike = sheets_of(records, sheet["game"], sheet["creature"])
    return known_as(alike, sheet["id"], name_of(sheet))


def open_conditions(sheet: SheetRecord) -> dict[str, Condition]:
    return {key: each for key, each in sheet["conditions"].items() if not each["secret"]}


def digest_of(sheet: SheetRecord) -> str:
    """The same for two versions that agree on all that both devices may know."""
    contents = [sheet["name"], sheet["partial"], sheet["values"], sheet["pins"]]
    return derived_id(json.dumps([*contents, open_conditions(sheet)], sort_keys=True))[:6]


def _numbers(sheet: SheetRecord) -> dict[str, str]:
    """Its values, with each full vital as its number."""
    full = (each for each in vitals(sheet).values() if each.now is not None and not each.rises)
    return sheet["values"] | {each.key: str(each.now) for each in full}


def _gear_differences(old: SheetRecord, new: SheetRecord) -> list[str]:
    """Not by row, since two copies of a sheet may keep one thing in different rows."""
    had, has = (
        [joined(thing_text(thing), thing["note"]) for thing in gear_of(as_sheet(sheet))]
        for sheet in (old, new)
    )
    lost, gained = ((Counter(a) - Counter(b)).elements() for a, b in ((had, has), (has, had)))
    before, after = ", ".join(lost), ", ".join(gained)
    return [f"{GEAR.title}: {before or 'none'} → {after or 'none'}"] if before or after else []


def differences(old: SheetRecord, new: SheetRecord) -> list[str]:
    """Such as "Agility: 3 → 4"."""
    found = [f"Name: {name_of(old)} → {name_of(new)}"] if old["name"] != new["name"] else []
    before, after = _numbers(old), _numbers(new)
    both = before | after
    labels = {key: each.label for key, each in (vitals(old) | vitals(new)).items()}
    for key in both:
        was, now = before.get(key, ""), after.get(key, "")
        field = sheet_field(new["game"], new["creature"], key)
        if was != now and field and not (key.endswith("_row") or key.startswith(f"{GEAR.group}.")):
            row = "" if key.endswith(".name") else both.get(key.rpartition(".")[0] + ".name", "")
            label = f"{row}, {field.label}" if row else labels.get(key, field.label)
            if isinstance(field, Choice):
                was, now = (field.options.get(text, field.none) for text in (was, now))
            found.append(f"{label}: {was or 'none'} → {now or 'none'}")
    found += _gear_differences(old, new)
    had, has = (conditions_text(open_conditions(each).values()) for each in (old, new))
    if had != has:
        found.append(f"Conditions: {had or 'none'} → {has or 'none'}")
    if old["pins"] != new["pins"]:
        found.append("Pinned rolls")
    return found


def changes_between(old: SheetRecord, new: SheetRecord) -> list[str]:
    """The same for the GM, without the pins and notes that are the player's own."""

    def as_told(sheet: SheetRecord) -> SheetRecord:
        return sheet | {"pins": {}, "values": sheet["values"] | {NOTES.name: ""}}

    return differences(as_told(old), as_told(new))
