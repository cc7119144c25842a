"""Saving a sheet that came by link or file, and bringing back an earlier version of one."""

from copy import deepcopy

from ui.state.formats.records import SheetRecord
from ui.state.formats.untrusted import Refused
from ui.state.open_table import as_played, seats_playing
from ui.state.sheets.changes import ledger_of
from ui.state.sheets.ledger import with_later_ones_void
from ui.state.sheets.reading import name_of
from ui.state.sheets.versions import keep_version, replace_sheet
from ui.state.storage.actions import Change, action
from ui.state.storage.collections import EARLIER_VERSIONS, SHEETS, TABLES
from ui.state.storage.records import Records
from ui.state.table.copies import changes_lacking, hand_over, heard_on, refresh_copy
from ui.state.table.editor import TableEditor
from ui.state.table.playing import key_of, new_brought


def is_older(records: Records, sheet: SheetRecord, here: SheetRecord) -> bool:
    """A copy is compared with the version that it was made from, by that device's clock.

    A seated player's sheet is also older if it lacks a change that they are known to have had.
    """
    places = as_played(records, here["id"])
    if any(heard_on(sheet, table) < played["heard"] for table, played in places):
        return True
    if places:
        return sheet["edited"] < here["revision"]
    if here["revision"]:  # the very version that was saved is older than all done to it since
        return sheet["edited"] <= here["revision"]
    return sheet["edited"] < here["edited"]


def as_it_would_be_kept(records: Records, sheet: SheetRecord, over: str) -> SheetRecord:
    """With any of the GM's changes that are still on their way to its player."""
    kept = deepcopy(sheet)
    for table, played in as_played(records, over)[:1]:
        for each in changes_lacking(table, played, sheet):
            ledger_of(kept).put(each["change"], each["was"])
    return kept


def _have_it_compared(change: Change, sheet_id: str) -> None:
    """A sheet that is played at a table may now hold changes that are still on their way."""
    for record in change.all(TABLES):
        if key := key_of(record, sheet_id):
            with TableEditor(change, record["id"]) as table:
                table.members["characters"][key] = new_brought(sheet_id) | {"doubted": True}


@action
def keep_sheet(change: Change, sheet: SheetRecord, over: str) -> None:
    """In place of the sheet `over`, if that is given. A seated player's own is never changed."""
    sheet = sheet | {"revision": sheet["edited"]}
    if not over:
        change.add(SHEETS, sheet | {"heard": {}, "run_by_gm": False})
        return
    here, cause = change.get(SHEETS, over), "Before an update from a link or a file"
    if not (places := as_played(change, over)):
        replace_sheet(change, over, sheet, cause)
        _have_it_compared(change, over)
        return
    if is_older(change.records, sheet, here):
        raise Refused(f"That is older than the sheet which {name_of(here)}’s player has now.")
    keep_version(change, here, cause)
    refresh_copy(change, *places[0], sheet)
    for table, seat, key in seats_playing(change, over):
        with TableEditor(change, table["id"]) as editor:  # which settles any choice of versions
            played = editor.members["seats"][seat]["characters"][key]
            played.update({"unsettled": False, "offered": []})


@action
def restore_version(change: Change, version_id: str) -> None:
    """A seated player is sent it, and their device keeps the version that it had."""
    sheet = change.get(EARLIER_VERSIONS, version_id)["sheet"]
    now = change.get(SHEETS, sheet["id"])
    sheet = sheet | {"changes": with_later_ones_void(sheet["changes"], now["changes"])}
    replace_sheet(change, sheet["id"], sheet, "Before an earlier version was brought back")
    for table, seat, key in seats_playing(change, sheet["id"]):
        with TableEditor(change, table["id"]) as editor:
            hand_over(editor, editor.members["seats"][seat]["characters"][key])
