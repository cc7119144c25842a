"""What the GM's device makes of a player's message."""

import hmac

from ui.state.channel.composing import IDENTITY_START
from ui.state.channel.messages import Arrival, PrivatePayload, Roster
from ui.state.commands import Sender
from ui.state.formats.checks import MAX_NOTE
from ui.state.formats.history_records import Happened, new_event
from ui.state.formats.records import SheetRecord, Via
from ui.state.formats.shared import sheet_from
from ui.state.formats.table_records import GM, MAX_SEATS, Pending
from ui.state.play.submit import carry_out
from ui.state.sheets.reading import name_of
from ui.state.sheets.receiving import changes_between
from ui.state.storage.actions import Change
from ui.state.storage.collections import SHEETS, TABLES
from ui.state.table.copies import add_delta, is_playable, replace_copy
from ui.state.table.editor import TableEditor
from ui.state.table.keys import roster_proof
from ui.state.table.pending import read_command
from ui.state.table.seats import seat_of, unique_name


def _take_roster(table: TableEditor, roster: Roster) -> None:
    """One that this device gave out and has forgotten shows who has lost their seat since."""
    members = table.members
    proof = roster_proof(members["seed"], roster["stamp"], roster["seats"])
    if not hmac.compare_digest(proof.encode(), roster["proof"].encode("utf-8", "replace")):
        return
    table.skip_to(roster["stamp"])
    for key, seat in list(members["seats"].items()):
        is_later = seat["unconfirmed"] and roster["stamp"] > seat["key_version"]
        if is_later and roster["seats"].get(key) != seat["identity"][:IDENTITY_START]:
            del members["seats"][key]
            members["join_requests"].pop(seat["identity"], None)


def _take_join_request(table: TableEditor, arrival: Arrival, payload: PrivatePayload) -> None:
    identity, requests = arrival["sender"], table.members["join_requests"]
    is_stale = seat_of(table.record, identity) and arrival["term"] != table.members["term"]
    if not is_stale and (identity in requests or len(requests) < MAX_SEATS):
        requests |= dict(zip([identity], payload["join_requests"], strict=False))


def _replace_and_tell(table: TableEditor, key: str, sheet: SheetRecord) -> None:
    """A sheet that is only learning its numbers, or is new to the GM, is no news."""
    seat = table.members["seats"][key]
    old = table.change.find(SHEETS, seat["sheet"])
    replace_copy(table, seat, sheet)
    if (
        old
        and not old["partial"]
        and (changes := changes_between(old, table.change.get(SHEETS, old["id"])))
    ):
        event = new_event(Happened.EDITED, key, outcome="\n".join(changes)[:MAX_NOTE])
        table.note(event | {"detail": f"sheet{table.next_number()}"}, [GM])


def _take_report(table: TableEditor, key: str, payload: PrivatePayload) -> None:
    seat = table.members["seats"][key]
    seat["key_version"] = payload["key_version"]
    if payload["applied"] < seat["hand_back"]:
        return
    if not seat["hand_back"] and (
        payload["applied"] < seat["applied"] or payload["report"] < seat["report"]
    ):
        add_delta(table, seat)  # their device has lost what it once had, so it gets the copy
        seat["hand_back"] = table.next_number()
        return
    seat["deltas"] = [each for each in seat["deltas"] if each["n"] > payload["applied"]]
    seat.update({"applied": payload["applied"], "hand_back": 0, "gives_sheet": False})
    for sheet in map(sheet_from, payload["sheets"] if payload["report"] > seat["report"] else ()):
        if is_playable(table.record, sheet):
            seat["name"] = unique_name(table.members, name_of(sheet), key)
            _replace_and_tell(table, key, sheet)
            seat["own_sheet"] = sheet["id"]
        seat["report"] = payload["report"]


def _carry_out(change: Change, table_id: str, key: str, pending: list[Pending]) -> int:
    """Returns the number of the seat's latest command. One that is refused changes nothing."""
    heard = change.get(TABLES, table_id)["members"]["seats"][key]["heard"]
    for each in pending:
        if each["n"] > heard:
            heard = each["n"]
            with change.unless_refused():
                if command := read_command(each["command"]):
                    carry_out(change, Sender(Via.TABLE, table_id, key, heard), command)
    return heard


def hear_player(change: Change, table_id: str, arrival: Arrival) -> None:
    """Their commands come before their sheet, which has paid for those already."""
    with TableEditor(change, table_id) as table:
        for payload in arrival["payloads"]:
            for roster in payload["rosters"]:
                _take_roster(table, roster)
        key = seat_of(table.record, arrival["sender"])
        if not key or table.members["seats"][key]["unconfirmed"]:
            for payload in arrival["payloads"]:
                _take_join_request(table, arrival, payload)
            return
    for message in arrival["messages"]:
        heard = _carry_out(change, table_id, key, message["pending"])
        with TableEditor(change, table_id) as table:
            table.members["seats"][key].update({"heard": heard, "seen": message["seen"]})
            for payload in arrival["payloads"]:
                if not payload["join_requests"]:  # which they wrote before they had this seat
                    _take_report(table, key, payload)
