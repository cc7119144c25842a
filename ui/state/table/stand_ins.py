"""A newcomer plays a character that is only a name. It must go once they have a real one."""

from rules.sheets import GEAR
from ui.state.formats.fight_records import Fight, Stage
from ui.state.formats.records import SheetRecord
from ui.state.formats.table_records import Played, Seat
from ui.state.sheets.actions import edit_fights_of, remove_sheet
from ui.state.sheets.reading import as_sheet, tracked_vitals
from ui.state.storage.actions import Change
from ui.state.storage.collections import SHEETS
from ui.state.storage.switches import was_made


def is_blank(sheet: SheetRecord) -> bool:
    """Whether it is only a name, as a newcomer's character is until they choose one."""
    return not (sheet["values"] or sheet["conditions"] or sheet["changes"])


def _leave_fights(change: Change, sheet_id: str, even_past_ones: bool = False) -> None:
    """Or it would hold up turns, and take a share of the experience."""

    def leave(fight: Fight) -> None:
        if even_past_ones or fight["stage"] != Stage.ENDED:
            for each in fight["combatants"].values():
                each["gone"] |= each["sheet"] == sheet_id

    edit_fights_of(change, sheet_id, leave)


def _has_only_unheard_changes(sheet: SheetRecord, played: Played) -> bool:
    """Whether it is only a name, but for changes that its player has yet to hear of."""
    unheard = {each["change"]["id"] for each in played["changes"].values()}
    given = (*tracked_vitals(sheet["game"], as_sheet(sheet)), f"{GEAR.group}.")
    has_only_those = bool(sheet["changes"]) and sheet["changes"].keys() <= unheard
    return has_only_those and all(key.startswith(given) for key in sheet["values"])


def forget_if_unused(change: Change, played: Played) -> None:
    """For a character that leaves its seat. A blank one would stay in the party, unplayed."""
    sheet = change.find(SHEETS, played["sheet"])
    if sheet and is_blank(sheet):
        _leave_fights(change, sheet["id"])
        remove_sheet(change, sheet["id"])


def dismiss_stand_ins(change: Change, seat: Seat) -> None:
    """Those that their player has put aside for another character. A blank one is deleted."""
    characters = seat["characters"]
    if not any(each["playing"] for each in characters.values()):
        return
    for key, played in list(characters.items()):
        sheet = None if played["playing"] else change.find(SHEETS, played["sheet"])
        if sheet and is_blank(sheet):
            forget_if_unused(change, characters.pop(key))
        elif sheet and _has_only_unheard_changes(sheet, played):
            _leave_fights(change, sheet["id"])


def put_blanks_aside(change: Change, seat: Seat) -> None:
    """For a seat that the GM gives a character. They stay, since a link may yet fill one in."""
    for played in seat["characters"].values():
        if (sheet := change.find(SHEETS, played["sheet"])) and is_blank(sheet):
            played["playing"] = False
            _leave_fights(change, sheet["id"])


def dismiss_doubles(change: Change, seat: Seat) -> None:
    """For the seat of a new device whose player turns out to have had a character all along."""
    for played in seat["characters"].values():
        if sheet := change.find(SHEETS, played["sheet"]):
            _leave_fights(change, sheet["id"], even_past_ones=True)
            if is_blank(sheet) or not was_made(sheet):
                remove_sheet(change, sheet["id"])
