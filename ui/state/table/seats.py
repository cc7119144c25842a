"""The GM gives out seats and takes them away. Each such change brings a new table key."""

from collections.abc import Mapping

from rules.fields import MAX_NAME
from rules.sheets import Sheet
from rules.wording import same_name
from ui.state.formats.records import SheetRecord
from ui.state.formats.shared import sheet_from
from ui.state.formats.table_records import MAX_SEATS, JoinRequest, Members, Seat, Table
from ui.state.formats.untrusted import Refused, copy_json
from ui.state.games import games_with_sheets
from ui.state.open_table import is_gms
from ui.state.sheets.actions import add_sheet
from ui.state.sheets.reading import known_vitals, name_of, sheets_of
from ui.state.storage.collections import SHEETS
from ui.state.storage.records import Records
from ui.state.table.copies import is_playable, replace_copy, unsent_changes
from ui.state.table.editor import TableEditor, table_action
from ui.state.table.keys import term_proof


def seat_of(table: Table, identity: str) -> str:
    seats = table["members"]["seats"]
    return next((key for key, seat in seats.items() if seat["identity"] == identity), "")


def unique_name(members: Members, wanted: str, own: str) -> str:
    """So that nobody can pass for another by name."""
    taken = [seat["name"] for key, seat in members["seats"].items() if key != own]
    stem = wanted.strip() or "Player"
    names = [stem, *(f"{stem[: MAX_NAME - 3]} {n}" for n in range(2, MAX_SEATS + 2))]
    return next(name for name in names if not any(same_name(name, other) for other in taken))


def free_characters(records: Records, table: Table) -> list[SheetRecord]:
    """Those on the GM's device that no seat plays."""
    played = {seat["sheet"] for seat in table["members"]["seats"].values()}
    characters = sheets_of(records, table["invitation"]["game"], creature=False)
    return [sheet for sheet in characters if sheet["id"] not in played]


def _sheet_for(table: TableEditor, key: str, wanted: str, name: str) -> str:
    """The GM's copy of their sheet is used if there is one, such as from an earlier link."""
    game, copy = table.record["invitation"]["game"], table.change.find(SHEETS, wanted)
    claimed = any(seat["sheet"] == wanted for seat in table.members["seats"].values())
    if copy and not (claimed or copy["creature"] or copy["game"] != game):
        return wanted
    if any(each.id == game for each in games_with_sheets()):
        add_sheet(table.change, key, game, Sheet({}, name, partial=True))
    return key


def _new_seat(
    table: TableEditor, identity: str, request: JoinRequest, key: str, character: str
) -> Seat:
    """A new device in an old seat goes on with its name, its sheet and its count of rolls."""
    old = table.members["seats"].get(key)
    unplayed = free_characters(table.change.records, table.record)
    given = next((each for each in unplayed if each["id"] == character and not old), None)
    wanted = name_of(given) if given else request["name"]
    name = old["name"] if old else unique_name(table.members, wanted, key)
    sheet = old["sheet"] if old else _sheet_for(table, key, character or request["sheet"], name)
    # A player who brings numbers for that very character keeps them.
    gives_sheet = bool(given) and not (
        request["has_numbers"] and same_name(wanted, request["name"])
    )
    is_handed_back = gives_sheet or (old and not request["has_numbers"])
    return Seat(
        identity=identity,
        name=name,
        sheet=sheet,
        own_sheet=request["sheet"],
        key_version=0,
        heard=0,
        seen=0,
        rolls=old["rolls"] if old else 0,
        report=0,
        applied=0,
        vitals=known_vitals(table.change.find(SHEETS, sheet)),
        deltas=[],
        hand_back=table.next_number() if is_handed_back else 0,
        gives_sheet=gives_sheet,
        unconfirmed=False,
    )


def use_new_key(table: TableEditor, key: str) -> None:
    table.members.update({"key": key, "key_version": table.next_number()})


change_key = table_action(use_new_key)


@table_action
def let_in(table: TableEditor, identity: str, role: str, key: str) -> None:
    """`role` is an old seat, a character that nobody plays, or nothing.

    The table changes to `key`, which opens nothing that was sent before.
    """
    seats = table.members["seats"]
    if not (request := table.members["join_requests"].pop(identity, None)):
        return
    if own := seat_of(table.record, identity):
        seats[own]["unconfirmed"] = False
    elif role not in seats and len(seats) >= MAX_SEATS:
        raise Refused(f"A table seats {MAX_SEATS} players. Remove one first.")
    else:
        place = role if role in seats else table.change.id
        seats[place] = seat = _new_seat(table, identity, request, place, role)
        for sheet in map(sheet_from, () if seat["hand_back"] else request["sheets"]):
            if is_playable(table.record, sheet):
                replace_copy(table, seat, sheet)
    use_new_key(table, key)


@table_action
def turn_away(table: TableEditor, identity: str) -> None:
    if table.members["join_requests"].pop(identity, None):
        table.members["seats"].pop(seat_of(table.record, identity), None)  # an unconfirmed one


@table_action
def remove_player(table: TableEditor, seat: str, key: str) -> None:
    if removed := table.members["seats"].pop(seat, None):
        table.members["join_requests"].pop(removed["identity"], None)
        use_new_key(table, key)


def have_all_returned(table: Table) -> bool:
    """After a restore. One who is alone could be someone removed, so that takes the GM's word."""
    members = table["members"]
    seats = members["seats"].values()
    back = (seat["unconfirmed"] and seat["identity"] in members["join_requests"] for seat in seats)
    return len(seats) > 1 and all(back)


def as_restored(table: Table, vitals: Mapping[str, dict[str, int]], key: str, now: int) -> Table:
    """A backup cannot know who has been removed since, so each seat must be confirmed.

    `vitals` are those of the backup's sheets. Changes to them may have been sent since, so they
    get a number that is no later than it would have been. `now` only tells two restores apart.
    """
    if not is_gms(table):
        return table
    restored: Table = copy_json(table)
    members, number = restored["members"], table["channel"]["counter"] + 1
    for seat in members["seats"].values():
        if amounts := unsent_changes(seat, own := vitals.get(seat["sheet"], {})):
            seat.update(
                {"vitals": own, "deltas": [*seat["deltas"], {"n": number, "amounts": amounts}]}
            )
        seat["unconfirmed"] = True
    members.update({"key": key, "key_version": number})
    term = max(members["term"] + 1, members["replaced_by"] + 1, now)
    members.update({"term": term, "term_proof": term_proof(members["seed"], term)})
    members.update({"join_requests": {}, "replaced_by": 0})
    restored["channel"]["counter"] = number
    return restored


@table_action
def run_it_here(table: TableEditor, key: str) -> None:
    """Takes a table back from the GM's other device, as if this one had just been restored."""
    sheets = table.change.records.all(SHEETS)
    restored = as_restored(
        table.record, {s["id"]: known_vitals(s) for s in sheets}, key, table.change.time
    )
    table.record.update(restored)
