"""Records a change to a character, and queues it for their player if they have one at a table."""

from ui.state.formats.change_records import (
    Amendment,
    ChangeResult,
    CharacterChange,
    additions,
    does_anything,
    new_change,
    result_of,
)
from ui.state.formats.checks import LATEST_EDIT
from ui.state.formats.history_records import Edit
from ui.state.formats.ids import derived_id
from ui.state.formats.records import SheetRecord
from ui.state.formats.table_records import QueuedChange
from ui.state.formats.untrusted import write_json
from ui.state.open_table import seats_playing
from ui.state.sheets.ledger import Ledger, ending
from ui.state.sheets.reading import as_sheet
from ui.state.storage.actions import Amended, Change, action
from ui.state.storage.collections import SHEETS, TABLES

_ID_LENGTH = 7


def change_id(*facts: object) -> str:
    return derived_id(*facts)[:_ID_LENGTH]


def touch(sheet: SheetRecord, time: int) -> None:
    sheet["edited"] = min(max(sheet["edited"] + 1, time), LATEST_EDIT)


def ledger_of(sheet: SheetRecord) -> Ledger:
    return Ledger(sheet["game"], sheet, as_sheet(sheet))


def _queue_for_the_player(change: Change, sheet_id: str, amendment: Amendment) -> None:
    same_everywhere = change_id(change.id, len(change.journal), amendment["change"]["id"])
    for table, seat, key in seats_playing(change, sheet_id):
        waiting = table["members"]["seats"][seat]["characters"][key]["changes"]
        order = max((each["order"] for each in waiting.values()), default=0) + 1
        queued = QueuedChange(change=amendment["change"], was=amendment["was"], n=0, order=order)
        path = ["members", "seats", seat, "characters", key, "changes", same_everywhere]
        change.apply(TABLES, table["id"], [Edit(path=path, before="", after=write_json([queued]))])


def put_on_sheet(change: Change, sheet_id: str, amendment: Amendment) -> ChangeResult:
    """For a change that the character's player has already. It is neither sent nor undone."""

    def put(sheet: SheetRecord) -> None:
        kept = sheet["changes"].get(made["id"])
        if not kept or kept["change"] != made:  # another tab may have been first
            ledger_of(sheet).put(made, amendment["was"])
            touch(sheet, change.time)

    made = amendment["change"]
    with change.without_undo():
        change.edit(SHEETS, sheet_id, put)
    return change.get(SHEETS, sheet_id)["changes"][made["id"]]["result"]


def change_character(
    change: Change, sheet_id: str, made: CharacterChange, was: ChangeResult | None = None
) -> ChangeResult:
    """Returns what it comes to. A sheet that has been deleted is passed over.

    `was` is what an earlier change with this id came to, in case the sheet no longer keeps that.
    """
    if not (sheet := change.find(SHEETS, sheet_id)):
        return result_of()
    if kept := sheet["changes"].get(made["id"]):
        before, was = kept["change"], kept["result"]
    else:
        was = was or result_of()
        before = new_change(made["id"], made["cause"], additions(was["dealt"]))
        before["secret"] = made["secret"]
    if kept and before == made:
        return was
    if not (kept or does_anything(made) or was != result_of()):
        return was
    amendment = Amendment(change=made, was=was)
    result = put_on_sheet(change, sheet_id, amendment)
    if not made["secret"]:
        with change.without_undo():
            _queue_for_the_player(change, sheet_id, amendment)
    change.journal.append(Amended(sheet_id, before, result))
    return result


@action
def clear_condition(change: Change, sheet_id: str, key: str) -> None:
    if condition := change.get(SHEETS, sheet_id)["conditions"].get(key):
        cause = f"{condition['name']} was cleared"
        change_character(change, sheet_id, ending(change_id(change.id), cause, key, condition))


@action
def set_run_by_gm(change: Change, sheet_ids: list[str], run_by_gm: bool) -> None:
    for key in (each for each in sheet_ids if change.find(SHEETS, each)):
        change.edit(SHEETS, key, lambda sheet: sheet.update({"run_by_gm": run_by_gm}))
