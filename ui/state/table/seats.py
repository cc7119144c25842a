"""The GM gives out seats and takes them away. Each such change brings a new table key."""

from rules.fields import MAX_NAME
from rules.wording import same_name
from ui.state.formats.ids import derived_id
from ui.state.formats.table_records import MAX_SEATS, JoinRequest, Members, Seat, Table
from ui.state.formats.untrusted import Refused, copy_json
from ui.state.open_table import is_gms
from ui.state.sheets.reading import known_as, name_of
from ui.state.storage.collections import SHEETS
from ui.state.storage.records import Records
from ui.state.table.audience import seated_characters
from ui.state.table.characters import (
    add_blank_character,
    bring,
    free_characters,
    free_for,
    give,
    seat_character,
)
from ui.state.table.copies import queued
from ui.state.table.editor import TableEditor, table_action
from ui.state.table.keys import term_proof
from ui.state.table.reading import note_read, words_for_a_newcomer
from ui.state.table.reports import take_sheet
from ui.state.table.stand_ins import dismiss_doubles, forget_if_unused


def seat_of(table: Table, identity: str) -> str:
    seats = table["members"]["seats"]
    return next((key for key, seat in seats.items() if seat["identity"] == identity), "")


def unique_name(members: Members, wanted: str, own: str) -> str:
    """So that nobody can pass for another by name."""
    taken = [seat["name"] for key, seat in members["seats"].items() if key != own]
    stem = wanted.strip() or "Player"
    names = [stem, *(f"{stem[: MAX_NAME - 3]} {n}" for n in range(2, MAX_SEATS + 2))]
    return next(name for name in names if not any(same_name(name, other) for other in taken))


def _refuse(table: TableEditor, identity: str) -> None:
    """The next links tell them that they have no seat."""
    earlier = list(table.members["refused"].items())[-MAX_SEATS + 1 :]
    table.members["refused"] = dict([*earlier, (identity, table.change.time)])


def _seat_characters(
    table: TableEditor, seat: Seat, request: JoinRequest, meant: dict[str, bool]
) -> None:
    """`meant` has the sheets that the GM means them to have, and whether each is in play.

    Someone who brings a version of one of those keeps it until the GM has seen both.
    """
    change = table.change
    unmatched = [sheet for key in meant if (sheet := change.find(SHEETS, key))]
    for key, name in request["characters"].items():
        if match := known_as(unmatched, key, name):
            unmatched.remove(match)
            seat_character(table, seat, key, match["id"])["unsettled"] = True
        elif not meant:
            bring(table, seat, key, name)
    for sheet in unmatched:
        give(table, seat, sheet["id"])["playing"] = meant[sheet["id"]]
    if not seat["characters"]:
        give(table, seat, add_blank_character(table, derived_id(change.id), seat["name"]))


def _add_seat(table: TableEditor, identity: str, request: JoinRequest, role: str) -> str:
    """Returns its id. A new device in an old seat goes on with its name, characters and rolls."""
    seats = table.members["seats"]
    old, key = seats.get(role), role if role in seats else table.change.id
    free = {each["id"] for each in free_characters(table.change, table.record)}
    meant = {role: True} if role in free else {}
    if old:
        meant = {each["sheet"]: each["playing"] for each in old["characters"].values()}
    seats[key] = Seat(
        identity=identity,
        name=old["name"] if old else unique_name(table.members, request["name"], key),
        characters={},
        key_version=0,
        heard=0,
        seen=0,
        rolls=old["rolls"] if old else 0,
        unread=old["unread"] if old else words_for_a_newcomer(table.change.records, table.id),
        claims="",
        heard_at=table.change.time,
        unconfirmed=False,
    )
    if old:
        _refuse(table, old["identity"])
    else:
        note_read(seats[key], request["read"])
    table.members["refused"].pop(identity, None)
    _seat_characters(table, seats[key], request, meant)
    return key


def use_new_key(table: TableEditor, key: str) -> None:
    table.members.update({"key": key, "key_version": table.next_number()})


change_key = table_action(use_new_key)


def give_a_seat(table: TableEditor, identity: str, role: str, key: str) -> None:
    """To someone who has asked. `role` is an old seat, a character that nobody plays, or nothing.

    The table changes to `key`, which opens nothing that was sent before.
    """
    seats = table.members["seats"]
    if not (request := table.members["join_requests"].pop(identity, None)):
        return
    if own := seat_of(table.record, identity):
        seats[own]["unconfirmed"] = False
        for character, name in request["characters"].items():
            if character not in seats[own]["characters"]:  # it came after the backup was made
                bring(table, seats[own], character, name)
    elif role not in seats and len(seats) >= MAX_SEATS:
        raise Refused(f"A table seats {MAX_SEATS} players. Remove one first.")
    else:
        own = _add_seat(table, identity, request, role)
    for sheet in request["sheets"]:
        if played := seats[own]["characters"].get(sheet["id"]):
            take_sheet(table, own, played, sheet)
    use_new_key(table, key)


@table_action
def turn_away(table: TableEditor, identity: str) -> None:
    if table.members["join_requests"].pop(identity, None):
        table.members["seats"].pop(seat_of(table.record, identity), None)  # an unconfirmed one
        _refuse(table, identity)


def claim_seat(table: TableEditor, seat_id: str, other: str) -> None:
    if other != seat_id and other in table.members["seats"]:
        table.members["seats"][seat_id]["claims"] = other


@table_action
def settle_claim(table: TableEditor, seat_id: str, is_granted: bool, key: str) -> None:
    """Their new device takes the old seat, whose own device can then read nothing more."""
    seats = table.members["seats"]
    if not (seat := seats.get(seat_id)):
        return
    old, seat["claims"] = seat["claims"], ""
    if is_granted and old in seats:
        dismiss_doubles(table.change, seats.pop(seat_id))
        request = JoinRequest(name=seat["name"], characters={}, sheets=[], pending=[], read=0)
        _add_seat(table, seat["identity"], request, old)
        use_new_key(table, key)


@table_action
def remove_player(table: TableEditor, seat: str, key: str) -> None:
    if removed := table.members["seats"].pop(seat, None):
        table.members["join_requests"].pop(removed["identity"], None)
        for played in removed["characters"].values():
            forget_if_unused(table.change, played)
        _refuse(table, removed["identity"])
        use_new_key(table, key)


def have_all_returned(table: Table) -> bool:
    """After a restore. One who is alone could be someone removed, so that takes the GM's word."""
    members = table["members"]
    seats = members["seats"].values()
    back = (seat["unconfirmed"] and seat["identity"] in members["join_requests"] for seat in seats)
    return len(seats) > 1 and all(back)


def as_restored(table: Table, key: str, now: int) -> Table:
    """A table as it comes out of a backup, which cannot know what has happened since.

    A player's sheets may be older than the GM's copies. A GM must confirm each seat, and may have
    sent the changes that were waiting, so those get numbers no later than they would have had.
    `now` only tells two restores apart.
    """
    restored: Table = copy_json(table)
    members, number = restored["members"], table["channel"]["counter"]
    for brought in members["characters"].values():
        brought.update({"doubted": True, "unconfirmed": True, "reported": ""})
    if not is_gms(table):
        return restored
    for seat in members["seats"].values():
        seat["unconfirmed"] = True
        for played in seat["characters"].values():
            for each in (each for each in queued(played) if not each["n"]):
                number += 1
                each["n"] = number
    members.update({"key": key, "key_version": number + 1})
    term = max(members["term"] + 1, members["replaced_by"] + 1, now)
    members.update({"term": term, "term_proof": term_proof(members["seed"], term)})
    members.update({"join_requests": {}, "replaced_by": 0})
    restored["channel"]["counter"], restored["open_on"] = number + 1, ""
    return restored


@table_action
def run_it_here(table: TableEditor, key: str) -> None:
    """Takes a table back from the GM's other device, as if this one had just been restored."""
    restored = as_restored(table.record, key, table.change.time)
    table.record.update(restored | {"open_on": table.record["open_on"]})


def likely_role(records: Records, table: Table, request: JoinRequest) -> str:
    """The old seat or the unplayed character that someone who asks to join seems to mean."""
    cast = seated_characters(records, table)
    for key, seat in table["members"]["seats"].items():
        if same_name(seat["name"], request["name"]):
            return key
    for key, name in request["characters"].items() or [("", request["name"])]:
        # Two players may each have made their character from one sheet that was sent to both.
        alike = [each.sheet for each in cast if same_name(name_of(each.sheet), name)]
        sheet = known_as([*alike, *free_for(records, table, key)], key, name)
        seats = [each.seat for each in cast if each.sheet is sheet]
        if sheet:
            return seats[0] if seats else sheet["id"]
    return ""
