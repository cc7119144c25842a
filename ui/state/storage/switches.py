"""This device's switches."""

from rules.looks import EMBLEM
from ui.state.formats.records import SheetRecord
from ui.state.formats.table_records import GM
from ui.state.storage.collections import CALLS, FIGHTS, LOG, SHEETS, TABLES
from ui.state.storage.preferences import Preference, Preferences
from ui.state.storage.records import Records

SOUND = Preference("sound", bool, False)
VIBRATION = Preference("vibration", bool, False)
SHORTCUT = Preference("shortcut", bool, True)
TOLD_OF_ERASURE = Preference("told-of-erasure", bool, False)
UNFINISHED = Preference("unfinished-import", str, "")  # the name of the file
DEVICE = Preference("device", str, "")  # a random id, made when one is first needed
ROLE = Preference("role", str, "")  # "gm", "player", or empty until the user says

_ROLLS_WORTH_KEEPING = 25


def _has_a_creature(records: Records) -> bool:
    return any(each[-1:] == ("true",) for each in records.glances(SHEETS).values())


def was_made(sheet: SheetRecord) -> bool:
    """Whether someone sat down to make it. Any other has only what its rolls have asked for."""
    return not sheet["partial"] or EMBLEM.name in sheet["values"]


def _has_own_sheet(records: Records) -> bool:
    sheets = (records.get(SHEETS, key) for key in records.keys(SHEETS))
    return any(sheet and was_made(sheet) and not sheet["example"] for sheet in sheets)


def is_gm(preferences: Preferences, records: Records) -> bool:
    if role := preferences.get(ROLE):
        return role == "gm"
    has_called = bool(records.keys(CALLS) or records.keys(FIGHTS))
    return has_called or records.derived(SHEETS, _has_a_creature)


def has_something_to_lose(records: Records) -> bool:
    own_sheets = records.derived(SHEETS, _has_own_sheet)
    runs_a_game = bool(records.keys(CALLS)) or any(
        t["members"]["seat"] == GM for t in records.all(TABLES)
    )
    return own_sheets or runs_a_game or len(records.keys(LOG)) >= _ROLLS_WORTH_KEEPING
