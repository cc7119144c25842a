"""What a roll costs its roller, such as FOG or their life.

It is one recorded change, whose id comes from the roll. So it applies once, whichever devices
charge it, and is returned by putting nothing in its place.
"""

from collections.abc import Mapping
from copy import deepcopy

from rules.consequences import Sort
from rules.fields import MAX_TEXT
from rules.sheets import DEAD
from ui.state.formats.change_records import (
    Amendment,
    CharacterChange,
    additions,
    new_change,
    result_of,
)
from ui.state.formats.records import LogEntry, Origin, SheetRecord, Via
from ui.state.log.verdicts import following
from ui.state.sheets.changes import change_character, change_id, ledger_of, put_on_sheet
from ui.state.sheets.reading import vitals
from ui.state.storage.actions import Amended, Change
from ui.state.storage.collections import SHEETS


def death_cost(entry: LogEntry) -> dict[str, int]:
    """What its outcome, ruling included, adds to its roller's vitals."""
    return {DEAD.name: 1} if any(each.sort == Sort.DEATH for each in following(entry)) else {}


def costs_of(entry: LogEntry) -> dict[str, int]:
    return entry["roll"]["costs"] | death_cost(entry)


def cost_id(entry: LogEntry) -> str:
    return change_id(entry["roll"]["id"], entry["roll"]["faces"])


def cost_change(entry: LogEntry, costs: Mapping[str, int]) -> CharacterChange:
    cause = f"Rolled {entry['what']}"[:MAX_TEXT]
    return new_change(cost_id(entry), cause, additions(costs))


def without_cost(sheet: SheetRecord, entry: LogEntry) -> SheetRecord:
    """A copy of its roller's sheet, as it would be with the cost returned."""
    copy = deepcopy(sheet)
    ledger_of(copy).put(cost_change(entry, {}), result_of(entry["origin"]["paid"]))
    return copy


def _character_paying(change: Change, entry: LogEntry) -> SheetRecord | None:
    sheet = change.find(SHEETS, entry["origin"]["sheet"])
    return None if not sheet or sheet["creature"] else sheet


def charged(change: Change, entry: LogEntry, costs: Mapping[str, int]) -> Origin:
    """Has the roll's sheet bear exactly these costs, and returns its origin as it then is."""
    origin, sheet = entry["origin"], _character_paying(change, entry)
    if not sheet or origin["paid"] == costs:
        return origin
    # A count that starts again may have done so since, unless the sheet still keeps this change.
    restarts = {key for key, each in vitals(sheet).items() if each.rises and each.refill}
    returned = {k: n for k, n in origin["paid"].items() if k not in restarts or k in costs}
    change_character(change, sheet["id"], cost_change(entry, costs), result_of(returned))
    return origin | {"paid": dict(costs)}


def _has_paid_for(copy: SheetRecord, entry: LogEntry) -> bool:
    """Whether a copy was taken from its player's sheet after that had borne this roll's cost."""
    return 0 < entry["roll"]["revision"] <= copy["revision"]


def take_off_if_paid(change: Change, entry: LogEntry) -> bool:
    """Has a copy that came ahead of a roll stand as it did before the roll. Says if it had."""
    sheet = _character_paying(change, entry)
    if not (sheet and _has_paid_for(sheet, entry)):
        return False
    nothing = Amendment(change=cost_change(entry, {}), was=result_of(costs_of(entry)))
    put_on_sheet(change, sheet["id"], nothing)
    return True


def _date_copy(change: Change, sheet_id: str, revision: int) -> None:
    """So that a version of the sheet from before this revision is known to be older."""
    with change.without_undo():
        change.edit(
            SHEETS, sheet_id, lambda e: e.update({"revision": max(e["revision"], revision)})
        )


def paid_elsewhere(change: Change, entry: LogEntry) -> Origin:
    """For a roll from another device, where its roller has paid: the copy here pays the same."""
    origin, sheet, costs = entry["origin"], _character_paying(change, entry), costs_of(entry)
    if not (sheet and costs):
        return origin
    made, result = cost_change(entry, costs), result_of(costs)
    if not _has_paid_for(sheet, entry):
        result = put_on_sheet(change, sheet["id"], Amendment(change=made, was=result_of()))
        if origin["via"] == Via.TABLE:  # whose rolls come in order, so the copy has all before it
            _date_copy(change, sheet["id"], entry["roll"]["revision"])
    change.journal.append(Amended(sheet["id"], cost_change(entry, {}), result))
    return origin | {"paid": costs}
