"""A sheet as it may leave this device: with no condition that the GM keeps secret."""

from ui.state.formats.records import SheetRecord
from ui.state.formats.shapes import only
from ui.state.formats.shared import SharedSheet
from ui.state.sheets.ledger import in_order


def project_sheet(sheet: SheetRecord) -> SharedSheet:
    conditions = {key: each for key, each in sheet["conditions"].items() if not each["secret"]}
    return only(SharedSheet, {**sheet, "conditions": conditions, "changes": []})


def project_with_changes(sheet: SheetRecord, key: str, most: int) -> SharedSheet:
    """For the other device at a table, which knows it by `key` and may have to replay them."""
    known = [each for each in in_order(sheet["changes"]) if not each["change"]["secret"]]
    latest = [e | {"change": e["change"] | {"cause": ""}} for e in known[-most:]]
    return project_sheet(sheet) | {"id": key, "changes": latest}
