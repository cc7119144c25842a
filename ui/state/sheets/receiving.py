"""Compares a sheet that came by link or file with the ones on this device."""

from rules.sheets import NOTES
from ui.state.formats.records import SheetRecord
from ui.state.games import sheet_field
from ui.state.sheets.reading import name_of, only_one_named, sheets_of, vitals
from ui.state.storage.records import Records


def earlier_version(records: Records, sheet: SheetRecord) -> SheetRecord | None:
    """By id or, since links once carried none, by a name that only one sheet has."""
    alike = sheets_of(records, sheet["game"], sheet["creature"])
    same = next((each for each in alike if each["id"] == sheet["id"]), None)
    return same or only_one_named(alike, name_of(sheet))


def differences(old: SheetRecord, new: SheetRecord) -> list[str]:
    """Such as "Agility: 3 → 4"."""
    found = [f"Name: {name_of(old)} → {name_of(new)}"] if old["name"] != new["name"] else []
    both = old["values"] | new["values"]
    for key in both:
        was, now = old["values"].get(key, ""), new["values"].get(key, "")
        field = sheet_field(new["game"], new["creature"], key)
        if was != now and field and not key.endswith("_row"):
            row = "" if key.endswith(".name") else both.get(key.rpartition(".")[0] + ".name", "")
            label = f"{row}, {field.label}" if row else field.label
            found.append(f"{label}: {was or 'none'} → {now or 'none'}")
    return found + ["Pinned rolls"] * (old["pins"] != new["pins"])


def changes_between(old: SheetRecord, new: SheetRecord) -> list[str]:
    """The same for the GM, with each vital as its number, and without what is the player's own."""

    def as_told(sheet: SheetRecord) -> SheetRecord:
        numbers = {key: str(v.now) for key, v in vitals(sheet).items() if v.now is not None}
        return sheet | {"pins": {}, "values": sheet["values"] | numbers | {NOTES.name: ""}}

    return differences(as_told(old), as_told(new))
