"""Whose emblem and colour a roll, or a name in a table's view, has."""

from rules.looks import COLOUR, EMBLEM, Look, look_by_name, look_of
from ui.state.formats.beats import Named
from ui.state.formats.records import Player, SheetRecord
from ui.state.formats.view_records import Seen
from ui.state.sheets.reading import as_sheet
from ui.state.storage.collections import SHEETS, TABLES
from ui.state.storage.records import Records


def sheet_look(sheet: SheetRecord) -> Look:
    return look_of(as_sheet(sheet))


def as_told(look: Look) -> str:
    return " ".join(look)


def told_look(text: str, name: str, creature: bool = False) -> Look:
    """From `as_told` on another device. What is not known here goes by the name."""
    emblem, _, colour = text.partition(" ")
    is_known = emblem in EMBLEM.options and colour in COLOUR.options
    return Look(emblem, colour) if is_known else look_by_name(name, creature)


def roller_look(records: Records, player: Player, sheet_id: str = "") -> Look | None:
    """None for a roll that is nobody's. `sheet_id` is the sheet that it was made from."""
    sheet = records.get(SHEETS, player["id"]) or records.get(SHEETS, sheet_id)
    if sheet and not sheet["creature"]:
        return sheet_look(sheet)
    for table in (each for each in records.all(TABLES) if each["open_on"]):
        for seat in table["view"]["seats"].values():
            for each in seat["characters"].values():
                if each["player"]["name"] == player["name"]:
                    return told_look(each["look"], player["name"])
    if sheet:
        return sheet_look(sheet)
    return look_by_name(player["name"]) if player["name"] else None


def seen_look(who: Seen) -> Look:
    return told_look(who["look"], who["name"], creature=True)


def named_in_view(who: Seen) -> Named:
    return Named(id="", name=who["name"], look=as_told(seen_look(who)))


def named_sheet(sheet: SheetRecord, player: Player) -> Named:
    """`player` is who the GM's device knows it as."""
    return Named(id=player["id"], name=player["name"], look=as_told(sheet_look(sheet)))
