"""Keeps the GM's copy of a seated player's sheet in step with the player's own.

The copy is the player's latest report, plus the GM's deltas that the player has yet to apply.
"""

from collections.abc import Mapping

from ui.state.formats.records import SheetRecord
from ui.state.formats.table_records import Seat, Table
from ui.state.sheets.reading import known_vitals
from ui.state.sheets.receiving import differences
from ui.state.sheets.versions import keep_version
from ui.state.sheets.vitals import adjust_vitals
from ui.state.storage.actions import Change
from ui.state.storage.collections import SHEETS, TABLES
from ui.state.table.editor import TableEditor, table_action

MAX_DELTAS = 200


def unsent_changes(seat: Seat, now: Mapping[str, int]) -> dict[str, int]:
    """What the GM has done to the copy's vitals, by any means, that no delta carries yet."""
    was = seat["vitals"]
    changed = {key: n - was.get(key, 0) for key, n in now.items() if n != was.get(key)}
    return changed if len(seat["deltas"]) < MAX_DELTAS else {}


def add_delta(table: TableEditor, seat: Seat) -> None:
    now = known_vitals(table.change.find(SHEETS, seat["sheet"]))
    if amounts := unsent_changes(seat, now):
        seat["deltas"].append({"n": table.next_number(), "amounts": amounts})
        seat["vitals"] = now


@table_action
def add_deltas(table: TableEditor) -> None:
    for seat in table.members["seats"].values():
        if not seat["unconfirmed"]:
            add_delta(table, seat)


def expect_cost(change: Change, sheet_id: str, costs: Mapping[str, int]) -> None:
    """A player has paid this already, so charging their copy with it must send them no delta."""
    for record in change.all(TABLES) if costs else ():
        for key, seat in record["members"]["seats"].items():
            if seat["sheet"] == sheet_id:
                with TableEditor(change, record["id"]) as table:
                    known = table.members["seats"][key]["vitals"]
                    known |= {
                        vital: known[vital] + n for vital, n in costs.items() if vital in known
                    }


def is_playable(table: Table, sheet: SheetRecord) -> bool:
    return not sheet["creature"] and sheet["game"] == table["invitation"]["game"]


def replace_copy(table: TableEditor, seat: Seat, sheet: SheetRecord) -> None:
    """Replaces the copy with the player's sheet, then reapplies the deltas that it lacks."""
    change = table.change
    add_delta(table, seat)
    copy: SheetRecord = {**sheet, "id": seat["sheet"], "name": seat["name"]}
    old = change.find(SHEETS, seat["sheet"])
    is_from_elsewhere = not seat["report"] or seat["own_sheet"] != sheet["id"]
    if old and old["values"] and is_from_elsewhere and differences(old, copy):
        keep_version(change, old, f"Before {seat['name']} brought their own")
    change.add(SHEETS, copy)
    change.edit(SHEETS, seat["sheet"], lambda stored: stored.update(copy))
    for delta in seat["deltas"]:
        adjust_vitals(change, seat["sheet"], delta["amounts"])
    seat["vitals"] = known_vitals(change.get(SHEETS, seat["sheet"]))
