"""Making, finding and changing characters and creatures."""

from collections.abc import Mapping

from rules.fields import MAX_NAME, MAX_NUMBER
from rules.sheets import Counter, Sheet

from .games import sheet_fields
from .records import SharedSheet, SheetRecord, random_id
from .store import Store
from .tables import SHEETS


def new_sheet(game_id: str, sheet: Sheet) -> SheetRecord:
    return {
        "game": game_id,
        "name": sheet.name,
        "creature": sheet.creature,
        "partial": sheet.partial,
        "values": dict(sheet.values),
        "pins": [],
        "id": random_id(),
    }


def copy_of(shared: SharedSheet, rename: bool = False) -> SheetRecord:
    copy = SHEETS.accept({**shared, "id": random_id()})
    if rename:
        copy["name"] = name_of(shared)[: MAX_NAME - len(" (copy)")] + " (copy)"
    return copy


def name_of(record: SharedSheet) -> str:
    return record["name"] or ("Unnamed creature" if record["creature"] else "Unnamed character")


def as_sheet(record: SharedSheet) -> Sheet:
    return Sheet(record["values"], name_of(record), record["creature"], record["partial"])


def same_name(one: str, other: str) -> bool:
    return one.casefold().split() == other.casefold().split()


def sheets_of(store: Store, game_id: str, creature: bool | None = None) -> list[SheetRecord]:
    """Characters first, then by name."""
    own = [
        s for s in store.all(SHEETS) if s["game"] == game_id and creature in (None, s["creature"])
    ]
    return sorted(own, key=lambda sheet: (sheet["creature"], sheet["name"].casefold(), sheet["id"]))


def counters(record: SharedSheet) -> list[Counter]:
    fields = sheet_fields(record["game"], record["creature"]).values()
    return [field for field in fields if isinstance(field, Counter)]


def counter_text(record: SharedSheet, counter: Counter) -> str:
    """Such as "12 of 20"."""
    sheet = as_sheet(record)
    limit = sheet.text(counter.limit)
    return f"{sheet.number(counter.name)}" + (f" of {limit}" if limit else "")


def limit_warning(record: SharedSheet, counter: Counter) -> str:
    sheet = as_sheet(record)
    if not sheet.text(counter.limit) or sheet.number(counter.name) < sheet.number(counter.limit):
        return ""
    limit = sheet_fields(record["game"], record["creature"])[counter.limit].label
    past = sheet.number(counter.name) > sheet.number(counter.limit)
    return f"{sheet.name} {'is past' if past else 'has reached'} the {limit}."


def set_values(store: Store, record: SheetRecord, values: Mapping[str, str | None]) -> SheetRecord:
    """None removes a value."""

    def change(sheet: SheetRecord) -> None:
        merged = {**sheet["values"], **values}
        sheet["values"] = {key: text for key, text in merged.items() if text is not None}

    return store.edit(SHEETS, record, change)


def add_to_counters(store: Store, record: SheetRecord, amounts: Mapping[str, int]) -> SheetRecord:
    def change(sheet: SheetRecord) -> None:
        for key, amount in amounts.items():
            value = as_sheet(sheet).number(key) + amount
            sheet["values"][key] = str(min(max(value, 0), MAX_NUMBER))

    return store.edit(SHEETS, record, change)
