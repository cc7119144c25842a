"""Which seat plays which character, and what happens when two versions of one meet."""

from enum import StrEnum

from rules.sheets import Sheet
from rules.wording import folded
from ui.state.calls.board import Board
from ui.state.commands import Play
from ui.state.formats.ids import derived_id
from ui.state.formats.records import SheetRecord
from ui.state.formats.shared import SharedSheet, sheet_from
from ui.state.formats.table_records import MAX_SEATS, Played, Seat, Table
from ui.state.formats.untrusted import Refused, require
from ui.state.formats.view_records import MAX_CHARACTERS
from ui.state.open_table import is_of_another_group
from ui.state.sheets.actions import add_sheet
from ui.state.sheets.reading import is_dead, known_as, name_of
from ui.state.sheets.receiving import differences
from ui.state.sheets.versions import keep_version, replace_sheet
from ui.state.storage.actions import Change
from ui.state.storage.collections import CALLS, SHEETS, TABLES
from ui.state.storage.database import Place
from ui.state.storage.records import Records
from ui.state.table.audience import seated_characters
from ui.state.table.copies import hand_over, heard_on, is_playable, settle
from ui.state.table.editor import TableEditor, table_action
from ui.state.table.nights import is_under_way
from ui.state.table.stand_ins import dismiss_stand_ins, forget_if_unused, put_blanks_aside


class Keep(StrEnum):
    """The GM's choice between their own version of a character and a player's."""

    OURS = "ours"
    THEIRS = "theirs"
    BOTH = "both"  # they are different characters


def free_characters(records: Records | Change, table: Table) -> list[SheetRecord]:
    """Those on the GM's device that no seat at this table plays."""
    played = {each.sheet["id"] for each in seated_characters(records, table)}
    characters = (key for key, each in records.glances(SHEETS).items() if each[-1:] == ("false",))
    sheets = filter(None, (records.find(SHEETS, key) for key in characters))
    own = (each for each in sheets if is_playable(table, each))
    free = (each for each in own if each["id"] not in played)
    return sorted(free, key=lambda each: (folded(each["name"]), each["id"]))


def free_for(records: Records | Change, table: Table, key: str) -> list[SheetRecord]:
    """Those that a newcomer's character may be. Another group's is never known by name alone."""
    return [
        each
        for each in free_characters(records, table)
        if key in (each["id"], *each["aliases"])
        or not is_of_another_group(records, table, each["id"])
    ]


def finished_calls(table: TableEditor) -> list[str]:
    """Those that everyone has answered, which nobody who comes now is asked for."""
    records = table.change.records
    before = records.get(TABLES, table.id) or table.record
    boards = (Board(records, call) for call in records.each(CALLS, before["calls"]))
    return [b.call["id"] for b in boards if any(b.steps) and not is_under_way(records, b, before)]


def seat_character(table: TableEditor, seat: Seat, key: str, sheet_id: str) -> Played:
    """Past the limit, the earliest that was put aside goes back to the GM."""
    characters = seat["characters"]
    if key not in characters and len(characters) >= MAX_CHARACTERS:
        spare = next((k for k, each in characters.items() if not each["playing"]), "")
        require(spare, f"One player can have at most {MAX_CHARACTERS} characters at a table.")
        del characters[spare]
    characters[key] = Played(
        sheet=sheet_id,
        playing=True,
        revision=0,
        heard=0,
        changes={},
        handed=0,
        unsettled=False,
        offered=[],
        excused=finished_calls(table),
    )
    return characters[key]


def add_blank_character(table: TableEditor, wanted_id: str, name: str) -> str:
    """Returns its id. Its numbers are asked for as rolls need them."""
    change = table.change
    is_taken = change.records.text(Place(SHEETS.name, wanted_id)) or change.find(SHEETS, wanted_id)
    key = derived_id(change.id, wanted_id) if is_taken else wanted_id
    add_sheet(change, key, table.record["invitation"]["game"], Sheet({}, name, partial=True))
    return key


def bring(table: TableEditor, seat: Seat, key: str, name: str) -> None:
    """A player brings a character. If the GM has one like it, the two will be compared."""
    free = free_for(table.change, table.record, key)
    likely = [each for each in free if not each["example"] or each["id"] == key]
    if own := known_as(likely, key, name):
        seat_character(table, seat, key, own["id"])["unsettled"] = True
    else:
        seat_character(table, seat, key, add_blank_character(table, key, name))


def give(table: TableEditor, seat: Seat, sheet_id: str) -> Played:
    """The seat's device is sent the GM's sheet."""
    # Their own character may have been made from this one's link, and so have its id as a key.
    is_taken = sheet_id in seat["characters"] and seat["characters"][sheet_id]["sheet"] != sheet_id
    key = derived_id(sheet_id, "given") if is_taken else sheet_id
    played = seat_character(table, seat, key, sheet_id)
    hand_over(table, played)
    return played


def on_offer(records: Records | Change, table: Table) -> list[SheetRecord]:
    """The GM's characters that any player may take, and that nobody has taken."""
    free = free_characters(records, table) if table["on_offer"] else []
    offered = [each for each in free if each["id"] in table["on_offer"] and not is_dead(each)]
    return offered[:MAX_SEATS]


@table_action
def set_on_offer(table: TableEditor, sheet_id: str, is_offered: bool) -> None:
    others = [each for each in table.record["on_offer"] if each != sheet_id]
    table.record["on_offer"] = [*others, sheet_id] if is_offered else others


def take_up(table: TableEditor, seat: Seat, command: Play) -> None:
    """A player's word on one of their own characters."""
    if played := seat["characters"].get(command.character):
        if command.playing and not played["playing"]:
            played["excused"] = finished_calls(table)
        played["playing"] = command.playing
        if command.lost:
            hand_over(table, played)
    elif command.playing and not command.lost:
        bring(table, seat, command.character, command.name)
    elif command.playing and command.character in {
        each["id"] for each in on_offer(table.change, table.record)
    }:
        give(table, seat, command.character)
    dismiss_stand_ins(table.change, seat)


def _release(table: TableEditor, sheet_id: str) -> list[Played]:
    """Takes it off any seat, and returns how it was played there."""
    return [
        seat["characters"].pop(key)
        for seat in table.members["seats"].values()
        for key in [k for k, each in seat["characters"].items() if each["sheet"] == sheet_id]
    ]


@table_action
def give_character(table: TableEditor, seat_id: str, sheet_id: str) -> None:
    """To a seat or, with none, back to the GM. Whoever played it keeps their own sheet."""
    require(is_playable(table.record, table.change.get(SHEETS, sheet_id)), "Choose a character.")
    require(not seat_id or seat_id in table.members["seats"], "That player has no seat now.")
    released = _release(table, sheet_id)
    if not seat_id:
        for played in released:
            forget_if_unused(table.change, played)
    else:
        seat = table.members["seats"][seat_id]
        put_blanks_aside(table.change, seat)
        give(table, seat, sheet_id)
        seat["claims"] = ""  # which would take this character for a stand-in
        table.change.edit(SHEETS, sheet_id, lambda sheet: sheet.update({"run_by_gm": False}))


def meet_version(table: TableEditor, played: Played, theirs: SharedSheet, is_behind: bool) -> None:
    """Compares a player's sheet with the copy. If they differ, both wait for the GM's choice."""
    if differences(table.change.get(SHEETS, played["sheet"]), sheet_from(theirs)):
        played["offered"] = [theirs]
    elif is_behind or played["changes"]:
        hand_over(table, played)
    else:
        played.update({"unsettled": False, "offered": []})


@table_action
def choose_version(table: TableEditor, seat_id: str, key: str, keep: Keep) -> None:
    """The version that is not kept can be had back from the sheet."""
    change, seat = table.change, table.members["seats"].get(seat_id)
    played = seat["characters"].get(key) if seat else None
    if not (seat and played and played["offered"]):
        raise Refused("That has been settled already.")
    theirs = sheet_from(played["offered"][0])
    if keep == Keep.OURS:
        keep_version(
            change, theirs | {"id": played["sheet"]}, f"The one that {seat['name']} brought"
        )
    else:
        if keep == Keep.BOTH:
            played["sheet"] = add_blank_character(table, derived_id(change.id), name_of(theirs))
        own_id: SheetRecord = theirs | {"id": played["sheet"]}
        replace_sheet(change, played["sheet"], own_id, f"Before you took {seat['name']}’s version")
    # Any other sheet may be out of step with the GM's changes, which only a whole copy mends.
    is_first_report = not (played["heard"] or played["revision"] or heard_on(theirs, table.record))
    if keep != Keep.OURS and is_first_report:
        settle(table, played)  # they have it already, and may have changed it since
    else:
        hand_over(table, played)
