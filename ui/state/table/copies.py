"""Keeps the GM's copy of a seated player's character in step with the player's own sheet.

The copy is the player's latest report, with those of the GM's changes that the report lacks.
"""

from collections.abc import Collection, Container, Mapping

from rules.wording import same_name
from ui.state.formats.change_records import CHANGES_KEPT, AppliedChange
from ui.state.formats.records import SheetRecord
from ui.state.formats.table_records import Played, QueuedChange, Table
from ui.state.open_table import as_played, seats_playing
from ui.state.sheets.changes import ledger_of, touch
from ui.state.sheets.ledger import in_order
from ui.state.sheets.versions import take_contents
from ui.state.storage.actions import Change
from ui.state.storage.collections import SHEETS
from ui.state.table.editor import TableEditor, table_action

MAX_CHANGES_SENT = 250  # for one character at a time. The rest follow once those are confirmed


def table_tag(table: Table) -> str:
    """What a sheet calls this table by."""
    return table["id"][:6]


def heard_on(sheet: SheetRecord, table: Table) -> int:
    """The number of the latest of the GM's changes that a player's sheet includes."""
    return sheet["heard"].get(table_tag(table), 0)


def queued(played: Played) -> list[QueuedChange]:
    """The earliest first."""
    return sorted(played["changes"].values(), key=lambda each: each["order"])


def changes_to_send(played: Played) -> list[QueuedChange]:
    return [] if played["unsettled"] else queued(played)[:MAX_CHANGES_SENT]


def _in_touch(table: Table) -> list[Played]:
    confirmed = (seat for seat in table["members"]["seats"].values() if not seat["unconfirmed"])
    return [played for seat in confirmed for played in seat["characters"].values()]


def sending_mark(table: Table) -> dict[str, int]:
    """By character, the number of the latest change or sheet that a message made now would hold."""
    return {
        played["sheet"]: max(
            played["heard"], played["handed"], *(each["n"] for each in changes_to_send(played))
        )
        for played in _in_touch(table)
    }


def has_more_to_send(table: Table, mark: Mapping[str, int]) -> bool:
    """Whether the GM has a change or a sheet to send that the message with that mark lacked."""
    for played in _in_touch(table):
        sent = max(mark.get(played["sheet"], 0), played["heard"])
        numbers = [each["n"] for each in changes_to_send(played)]
        if 0 in numbers or max([played["handed"], *numbers]) > sent:
            return True
    return False


@table_action
def number_changes(table: TableEditor) -> None:
    """Just before they leave, by when a GM who was restored knows which numbers are spent."""
    for played in _in_touch(table.record):
        for each in queued(played):
            each["n"] = each["n"] or table.next_number()


def is_playable(table: Table, sheet: SheetRecord) -> bool:
    return not sheet["creature"] and sheet["game"] == table["invitation"]["game"]


def _merged(
    own: Mapping[str, AppliedChange], theirs: Mapping[str, AppliedChange], unheard: Container[str]
) -> dict[str, AppliedChange]:
    """A report has only the latest changes, and no causes. The copy supplies the rest."""
    earlier = [e for e in in_order(own) if e["change"]["id"] not in theirs]
    kept = [each for each in earlier if each["change"]["id"] not in unheard]
    for each in in_order(theirs):
        known = own.get(each["change"]["id"])
        cause = known["change"]["cause"] if known else "Changed by its player"
        kept.append(each | {"change": each["change"] | {"cause": cause}})
    latest = kept[-CHANGES_KEPT:]
    return {each["change"]["id"]: each | {"order": n} for n, each in enumerate(latest)}


def changes_lacking(table: Table, played: Played, theirs: SheetRecord) -> list[QueuedChange]:
    """The GM's changes that had not reached this version of the player's sheet."""
    return [each for each in queued(played) if not 0 < each["n"] <= heard_on(theirs, table)]


def refresh_copy(change: Change, table: Table, played: Played, theirs: SheetRecord) -> None:
    """Replaces the copy with the player's sheet, then puts back the GM's changes that it lacks."""
    lacking = changes_lacking(table, played, theirs)
    unheard = {each["change"]["id"] for each in lacking}

    def refresh(copy: SheetRecord) -> None:
        take_contents(copy, theirs)
        copy["changes"] = _merged(copy["changes"], theirs["changes"], unheard)
        for each in lacking:
            ledger_of(copy).put(each["change"], each["was"])
        touch(copy, change.time)

    change.edit(SHEETS, played["sheet"], refresh)


def unqueue_elsewhere(table: TableEditor, sheet_id: str, keys: Collection[str]) -> None:
    """A change waits at each table where its character has a seat, until its player has it."""
    if not keys:
        return
    seats = table.members["seats"].values()
    own = (
        each for each in seats if any(p["sheet"] == sheet_id for p in each["characters"].values())
    )
    player = next((each["name"] for each in own), "")
    for other, seat, key in seats_playing(table.change, sheet_id):
        if other["id"] != table.id and same_name(other["members"]["seats"][seat]["name"], player):
            with TableEditor(table.change, other["id"]) as elsewhere:
                played = elsewhere.members["seats"][seat]["characters"][key]
                played["changes"] = {k: e for k, e in played["changes"].items() if k not in keys}


def settle(table: TableEditor, played: Played) -> None:
    """Ends a wait between two versions. No change that was made to the other one is sent."""
    waiting = [k for _, each in as_played(table.change, played["sheet"]) for k in each["changes"]]
    unqueue_elsewhere(table, played["sheet"], waiting)
    played.update({"changes": {}, "unsettled": False, "offered": []})


def hand_over(table: TableEditor, played: Played) -> None:
    """Has the player's device take the copy whole, which holds every change so far."""
    settle(table, played)
    played.update({"handed": table.next_number(), "revision": 0})
    # The player's own clock dates the sheet from here on.
    table.change.edit(SHEETS, played["sheet"], lambda copy: copy.update({"revision": 0}))
