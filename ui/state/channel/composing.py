"""Writes what a device has to send: the GM's whole view, or all that a player has pending."""

from collections.abc import Collection

from ui.state.channel.envelopes import Outgoing, deflated
from ui.state.channel.messages import MAX_COMMANDS, Message, PrivatePayload, Roster, blank_payload
from ui.state.formats.records import SheetRecord
from ui.state.formats.shared import SharedSheet
from ui.state.formats.table_records import JoinRequest, Pending, Seat, Table
from ui.state.formats.view_records import View, blank_view
from ui.state.open_table import is_seated
from ui.state.projection.table import private_part, shared_part
from ui.state.storage.collections import SHEETS
from ui.state.storage.records import Records
from ui.state.table.keys import roster_proof
from ui.state.table.pending import NO_RECEIPT, pending_of

MAX_SHEET_BYTES = 60_000  # once compressed
IDENTITY_START = 16


def fits_a_message(sheet: SheetRecord) -> bool:
    return len(deflated(sheet, SharedSheet)) <= MAX_SHEET_BYTES


def _sendable(records: Records, sheet_id: str) -> list[SharedSheet]:
    return [sheet for sheet in records.each(SHEETS, [sheet_id]) if fits_a_message(sheet)]


def _roster_seats(view: View) -> dict[str, str]:
    return {key: seat["identity"][:IDENTITY_START] for key, seat in view["seats"].items()}


def _payload_for(records: Records, table: Table, seat: Seat, with_key: bool) -> PrivatePayload:
    members, payload = table["members"], blank_payload()
    if seat["unconfirmed"]:
        return payload
    payload["deltas"] = seat["deltas"]
    if with_key and seat["key_version"] != members["key_version"]:
        payload["key"] = members["key"]
    if seat["hand_back"]:
        payload["gives_sheet"] = seat["gives_sheet"]
        payload["sheets"] = _sendable(records, seat["sheet"])  # it has every delta in it already
        payload["applied"] = max([seat["hand_back"], *(each["n"] for each in seat["deltas"])])
    return payload


def from_the_gm(
    records: Records,
    table: Table,
    view: View,
    asking: bool,
    refused: Collection[str],
    with_keys: bool = True,
) -> Outgoing:
    """`view` has its stamp. `refused` are identities that must be told that they have no seat."""
    members = table["members"]
    proof = roster_proof(members["seed"], view["stamp"], _roster_seats(view))
    message = Message(
        views=[shared_part(view) | {"roster_proof": proof}], pending=[], seen=0, asking=asking
    )
    payloads = {each: blank_payload() | {"turned_away": True} for each in refused}
    for key, seat in members["seats"].items():
        payload, own = _payload_for(records, table, seat, with_keys), private_part(view, key)
        payload["views"] = [own] if own != blank_view() and not seat["unconfirmed"] else []
        if payload != blank_payload():
            payloads[seat["identity"]] = payload
    return Outgoing(message, payloads)


def next_commands(table: Table) -> list[Pending]:
    """As many of this player's as one message takes."""
    return pending_of(table, table["members"]["seat"])[:MAX_COMMANDS]


def from_a_player(records: Records, table: Table, asking: bool, privately: bool) -> Outgoing:
    members, channel, view = table["members"], table["channel"], table["view"]
    message = Message(views=[], pending=[], seen=view["stamp"], asking=asking)
    payload = blank_payload()
    payload.update({"applied": channel["applied"], "report": channel["report"]})
    payload["key_version"] = members["key_version"]
    payload["rosters"] = [
        Roster(stamp=view["stamp"], seats=_roster_seats(view), proof=view["roster_proof"])
    ]
    if is_seated(table):
        message["pending"] = next_commands(table)
        if view["receipts"].get(members["seat"], NO_RECEIPT)["report"] != channel["report"]:
            payload["sheets"] = _sendable(records, members["sheet"])
    else:
        own = records.each(SHEETS, [members["sheet"]])
        has_numbers = any(sheet["values"] and not sheet["partial"] for sheet in own)
        payload["join_requests"] = [
            JoinRequest(
                name=members["name"], sheet=members["sheet"], has_numbers=has_numbers, sheets=[]
            )
        ]
    has_a_secret = any(each["private"] for each in message["pending"])
    private = privately or asking or has_a_secret or not is_seated(table)
    return Outgoing(message, {table["invitation"]["gm"]: payload}, private)
