"""Replacing a sheet with another version of it, in a way that can be taken back at any time."""

from ui.state.formats.ids import derived_id
from ui.state.formats.records import EarlierVersion, SheetRecord
from ui.state.sheets.changes import touch
from ui.state.sheets.receiving import differences, open_conditions
from ui.state.storage.actions import Change
from ui.state.storage.collections import EARLIER_VERSIONS, SHEETS
from ui.state.storage.records import Records

MAX_EARLIER_VERSIONS = 20  # of one sheet
_MOST_ALIASES = 8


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
    """`cause` labels the version that is put aside. What only this device knows of it stays."""

    def replace(stored: SheetRecord) -> None:
        take_contents(stored, new)
        stored["changes"] = dict(new["changes"])
        if new["id"] != sheet_id and new["id"] not in stored["aliases"]:
            stored["aliases"] = [*stored["aliases"], new["id"]][-_MOST_ALIASES:]
        touch(stored, change.time)

    old = change.get(SHEETS, sheet_id)
    is_blank = not (old["values"] or old["pins"] or old["conditions"])
    if differences(old, new) and not is_blank:
        keep_version(change, old, cause)
    change.edit(SHEETS, sheet_id, replace)


def take_contents(stored: SheetRecord, new: SheetRecord) -> None:
    """All that makes two versions differ. The GM's secret conditions stay as they are now."""
    secrets = {key: each for key, each in stored["conditions"].items() if each["secret"]}
    stored.update({"name": new["name"], "partial": new["partial"], "example": new["example"]})
    stored.update({"values": dict(new["values"]), "pins": new["pins"], "revision": new["revision"]})
    stored["conditions"] = open_conditions(new) | secrets
