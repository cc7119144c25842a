"""What the GM's device makes of a player's report on one of their characters."""

from ui.state.formats.checks import MAX_LINE, check_sheet
from ui.state.formats.events import Edited
from ui.state.formats.records import SheetRecord
from ui.state.formats.shared import SharedSheet, sheet_from
from ui.state.formats.table_records import GM, Played
from ui.state.formats.untrusted import require
from ui.state.sheets.receiving import changes_between
from ui.state.storage.collections import SHEETS
from ui.state.storage.switches import was_made
from ui.state.table.characters import meet_version
from ui.state.table.copies import heard_on, is_playable, refresh_copy, unqueue_elsewhere
from ui.state.table.editor import TableEditor

_MOST_CHANGES_TOLD = 20


def _refresh_and_tell(table: TableEditor, seat: str, played: Played, theirs: SheetRecord) -> None:
    """A sheet that is only learning its numbers, or is new to the GM, is no news."""
    old = table.change.get(SHEETS, played["sheet"])
    refresh_copy(table.change, table.record, played, theirs)
    played["revision"] = theirs["edited"]
    changes = changes_between(old, table.change.get(SHEETS, old["id"]))
    is_learning = not was_made(old) and old["values"].items() <= theirs["values"].items()
    if changes and not is_learning:
        lines = [line[:MAX_LINE] for line in changes[:_MOST_CHANGES_TOLD]]
        edited = Edited(
            kind="edited", seat=seat, character=old["id"], number=table.next_number(), lines=lines
        )
        table.note(edited, [GM])


def take_sheet(
    table: TableEditor, seat: str, played: Played, shared: SharedSheet, doubted: bool = False
) -> None:
    """The player's own sheet is the truth, unless it may be an older version of the character."""
    theirs = sheet_from(shared)
    check_sheet(theirs)
    require(is_playable(table.record, theirs), "That is not a character of this table’s game.")
    heard = heard_on(theirs, table.record)
    if heard < played["handed"]:
        return  # they have yet to take the copy
    is_behind = doubted or heard < played["heard"] or theirs["edited"] < played["revision"]
    played["handed"] = 0
    is_overtaken = theirs["edited"] < table.change.get(SHEETS, played["sheet"])["revision"]
    if is_overtaken and not (is_behind or played["unsettled"]):
        return  # by a link to their sheet, which was opened first
    if is_behind:
        played["revision"] = max(played["revision"], theirs["edited"])
    if is_behind or played["unsettled"]:
        played["unsettled"] = True
        meet_version(table, played, shared, is_behind)
    if not (played["unsettled"] or played["handed"]):
        _refresh_and_tell(table, seat, played, theirs)
        confirm_changes(table, played, heard)


def confirm_changes(table: TableEditor, played: Played, heard: int) -> None:
    """Those that the player is known to have need not be sent again."""
    if heard >= max(played["handed"], played["heard"]) and not played["unsettled"]:
        had = {key: each for key, each in played["changes"].items() if 0 < each["n"] <= heard}
        played["changes"] = {key: each for key, each in played["changes"].items() if key not in had}
        unqueue_elsewhere(table, played["sheet"], had)
        played.update({"heard": heard, "handed": 0})
