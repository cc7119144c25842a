"""Every change to a sheet."""

import re
from collections.abc import Callable, Mapping

from rules.fields import MAX_NAME
from rules.looks import COLOUR, EMBLEM, look_of
from rules.sheets import Sheet
from rules.wording import folded
from ui.state.formats.fight_records import Fight, Stage
from ui.state.formats.records import Pin, SheetRecord
from ui.state.games import sheet_field, sheet_rules
from ui.state.sheets.changes import change_id, ledger_of, touch
from ui.state.sheets.reading import as_sheet, name_of, sheets_of, tracked_vitals, vitals_of
from ui.state.sheets.versions import earlier_versions
from ui.state.sheets.vitals import check_within_maximum
from ui.state.storage.actions import Change, action
from ui.state.storage.collections import EARLIER_VERSIONS, FIGHTS, SHEETS


def row_letters(action_id: str) -> str:
    """Keeps a new row apart from one that another tab adds."""
    return "".join(chr(ord("a") + ord(letter) % 26) for letter in action_id[:4])


def new_sheet(key: str, game_id: str, sheet: Sheet, time: int) -> SheetRecord:
    return {
        "id": key,
        "game": game_id,
        "name": sheet.name,
        "creature": sheet.creature,
        "partial": sheet.partial,
        "example": False,
        "values": dict(sheet.values),
        "pins": {},
        "edited": time,
        "conditions": {},
        "changes": {},
        "heard": {},
        "revision": 0,
        "aliases": [],
        "run_by_gm": False,
    }


def add_sheet(change: Change, key: str, game_id: str, sheet: Sheet, example: bool = False) -> None:
    change.add(SHEETS, new_sheet(key, game_id, sheet, change.time) | {"example": example})


def write_values(change: Change, sheet_id: str, values: Mapping[str, str | None]) -> None:
    """None removes a value."""

    def write(sheet: SheetRecord) -> None:
        before, vitals = dict(sheet["values"]), tracked_vitals(sheet["game"], as_sheet(sheet))
        for key, text in values.items():
            if text is None:
                sheet["values"].pop(key, None)
            elif key in vitals and sheet_field(sheet["game"], sheet["creature"], key):
                ledger_of(sheet).type_in(change_id(change.id, key), key, text)
            else:
                sheet["values"][key] = text
        if sheet["values"] != before:
            touch(sheet, change.time)

    change.edit(SHEETS, sheet_id, write)


def _numbered_name(change: Change, sheet: SheetRecord) -> str:
    stem = re.sub(r" \d+$", "", name_of(sheet))[: MAX_NAME - len(" 1000")]
    taken = {folded(name_of(other)) for other in sheets_of(change.records, sheet["game"])}
    names = (name_of(sheet), *(f"{stem} {number}" for number in range(2, len(taken) + 3)))
    return next(name for name in names if folded(name) not in taken)


@action
def create_sheet(change: Change, game_id: str, creature: bool) -> None:
    values = {**sheet_rules(game_id).blank(creature), EMBLEM.name: ""}  # which marks it as made
    blank = Sheet(values, creature=creature, partial=not creature)
    add_sheet(change, change.id, game_id, blank)


@action
def keep_look(change: Change, sheet_id: str) -> None:
    """Until this is done, its emblem and colour follow its name."""
    look = look_of(as_sheet(change.get(SHEETS, sheet_id)))
    write_values(change, sheet_id, {EMBLEM.name: look.emblem, COLOUR.name: look.colour})


@action
def create_example(change: Change, game_id: str) -> None:
    add_sheet(change, change.id, game_id, sheet_rules(game_id).example(), example=True)


@action
def start_partial_sheet(change: Change, game_id: str, name: str, values: dict[str, str]) -> None:
    add_sheet(change, change.id, game_id, Sheet(values, name, partial=True))


@action
def copy_sheet(change: Change, sheet: SheetRecord) -> None:
    name = _numbered_name(change, sheet)
    copy: SheetRecord = {**sheet, "id": change.id, "name": name, "example": False}
    copy.update({"changes": {}, "heard": {}, "revision": 0, "aliases": [], "run_by_gm": False})
    change.add(SHEETS, copy)


@action
def keep_new_sheets(change: Change, sheets: list[SheetRecord]) -> None:
    for sheet in sheets:
        change.add(SHEETS, sheet)


def edit_fights_of(change: Change, sheet_id: str, edit: Callable[[Fight], None]) -> None:
    """Each fight or encounter that has a combatant with this sheet."""
    for fight in change.all(FIGHTS):
        if any(each["sheet"] == sheet_id for each in fight["combatants"].values()):
            change.edit(FIGHTS, fight["id"], edit)


def remove_sheet(change: Change, sheet_id: str) -> None:
    """Encounters and fights that use it keep a copy, and past fights its name."""

    def keep_in(fight: Fight) -> None:
        plays_on = fight["stage"] != Stage.ENDED
        if plays_on:
            fight["sheets"][sheet_id] = sheet | {"conditions": {}, "changes": {}}
        for each in fight["combatants"].values():
            if each["sheet"] == sheet_id:
                each["name"] = each["name"] or name_of(sheet)
                if plays_on:
                    each["conditions"] |= sheet["conditions"]

    sheet = change.get(SHEETS, sheet_id)
    edit_fights_of(change, sheet_id, keep_in)
    for version in earlier_versions(change, sheet_id):
        change.remove(EARLIER_VERSIONS, version["id"])
    change.remove(SHEETS, sheet_id)


@action
def delete_sheet(change: Change, sheet_id: str) -> None:
    remove_sheet(change, sheet_id)


@action
def rename_sheet(change: Change, sheet_id: str, name: str) -> None:
    def rename(sheet: SheetRecord) -> None:
        if sheet["name"] != name.strip():
            sheet.update({"name": name.strip(), "example": False})
            touch(sheet, change.time)

    change.edit(SHEETS, sheet_id, rename)


@action
def set_values(change: Change, sheet_id: str, typed: dict[str, str | None]) -> None:
    sheet = change.get(SHEETS, sheet_id)
    tidy = {}
    for key, text in typed.items():
        field = sheet_field(sheet["game"], sheet["creature"], key)
        tidy[key] = field.tidy(text) if field and text else text
    edited = as_sheet(sheet)._replace(
        values=sheet["values"] | {k: v or "" for k, v in tidy.items()}
    )
    for key, vital in vitals_of(sheet["game"], edited).items():
        if tidy.get(key):
            check_within_maximum(vital, edited.number(key))
    write_values(change, sheet_id, tidy)


@action
def add_row(change: Change, sheet_id: str, group: str, name: str) -> None:
    record = change.get(SHEETS, sheet_id)
    sections = sheet_rules(record["game"]).sections(record["creature"])
    values = next((each.starts_with for each in sections if each.group == group), {})
    prefix = as_sheet(record).new_row(group, row_letters(change.id)).prefix
    write_values(change, sheet_id, {prefix + k: v for k, v in {"name": name, **values}.items()})


@action
def remove_row(change: Change, sheet_id: str, group: str, row_id: str) -> None:
    values = change.get(SHEETS, sheet_id)["values"]
    write_values(change, sheet_id, {k: None for k in values if k.startswith(f"{group}.{row_id}.")})


@action
def add_pin(change: Change, sheet_id: str, pin: Pin) -> None:
    change.edit(SHEETS, sheet_id, lambda sheet: sheet["pins"].update({change.id: pin}))


@action
def remove_pin(change: Change, sheet_id: str, pin_id: str) -> None:
    change.edit(SHEETS, sheet_id, lambda sheet: sheet["pins"].pop(pin_id, None))
