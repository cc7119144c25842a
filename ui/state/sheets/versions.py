"""Replacing a sheet with another version of it, in a way that can be taken back at any time."""

from ui.state.formats.ids import derived_id
from ui.state.formats.records import EarlierVersion, SheetRecord
from ui.state.sheets.receiving import differences
from ui.state.storage.actions import Change, action
from ui.state.storage.collections import EARLIER_VERSIONS, SHEETS
from ui.state.storage.records import Records

MAX_EARLIER_VERSIONS = 20  # of one sheet


def earlier_versions(records: Records | Change, sheet_id: str) -> list[EarlierVersion]:
    """The latest first."""
    kept = records.all(EARLIER_VERSIONS, f"{sheet_id}.")
    own = (each for each in kept if each["sheet"]["id"] == sheet_id)
    return sorted(own, key=lambda each: (each["time"], each["id"]), reverse=True)


def keep_version(change: Change, sheet: SheetRecord, cause: str) -> None:
    """Puts a version aside, where its owner can get it back."""
    key = f"{sheet['id']}.{derived_id(change.id, cause)}"
    change.add(EARLIER_VERSIONS, EarlierVersion(id=key, time=change.time, cause=cause, sheet=sheet))
    for oldest in earlier_versions(change, sheet["id"])[MAX_EARLIER_VERSIONS:]:
        change.remove(EARLIER_VERSIONS, oldest["id"])


def replace_sheet(change: Change, sheet_id: str, new: SheetRecord, cause: str) -> None:
    """`cause` labels the version that is put aside."""
    old = change.get(SHEETS, sheet_id)
    if differences(old, new):
        keep_version(change, old, cause)
    change.edit(SHEETS, sheet_id, lambda stored: stored.update({**new, "id": sheet_id}))


@action
def restore_version(change: Change, version_id: str) -> None:
    sheet = change.get(EARLIER_VERSIONS, version_id)["sheet"]
    replace_sheet(change, sheet["id"], sheet, "Before an earlier version was brought back")
