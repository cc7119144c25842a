"""Saving a sheet that came by link or file, and bringing back an earlier version of one."""

from ui.state.formats.records import SheetRecord
from ui.state.formats.untrusted import Refused
from ui.state.open_table import seats_playing
from ui.state.sheets.reading import name_of
from ui.state.sheets.receiving import is_older
from ui.state.sheets.versions import keep_version, replace_sheet
from ui.state.storage.actions import Change, action
from ui.state.storage.collections import EARLIER_VERSIONS, SHEETS, TABLES
from ui.state.table.copies import hand_over, refresh_copy
from ui.state.table.editor import TableEditor
from ui.state.table.playing import key_of, new_brought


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
    if not (places := seats_playing(change, over)):
        replace_sheet(change, over, sheet, cause)
        _have_it_compared(change, over)
        return
    if is_older(change.records, sheet, here):
        raise Refused(f"That is older than the sheet which {name_of(here)}’s player has now.")
    keep_version(change, here, cause)
    table, seat, key = places[0]
    refresh_copy(change, table, table["members"]["seats"][seat]["characters"][key], sheet)


@action
def restore_version(change: Change, version_id: str) -> None:
    """A seated player is sent it, and their device keeps the version that it had."""
    sheet = change.get(EARLIER_VERSIONS, version_id)["sheet"]
    replace_sheet(change, sheet["id"], sheet, "Before an earlier version was brought back")
    for table, seat, key in seats_playing(change, sheet["id"]):
        with TableEditor(change, table["id"]) as editor:
            hand_over(editor, editor.members["seats"][seat]["characters"][key])
