"""Writes what a device has to send: the GM's whole view, or all that a player has pending."""

from collections.abc import Collection

from ui.state.channel.envelopes import Outgoing, deflated
from ui.state.channel.messages import (
    MAX_COMMANDS,
    CharacterNews,
    CharacterReport,
    Message,
    PrivatePayload,
    Roster,
    blank_payload,
)
from ui.state.formats.change_records import CHANGES_KEPT, is_only_damage
from ui.state.formats.records import SheetRecord
from ui.state.formats.shapes import only
from ui.state.formats.shared import SharedSheet
from ui.state.formats.table_records import JoinRequest, Pending, SentChange, Table
from ui.state.formats.view_records import View, blank_view
from ui.state.games import fight_rules
from ui.state.open_table import has_a_first_call, is_seated
from ui.state.projection.sheets import project_sheet, project_with_changes
from ui.state.projection.table import private_part, shared_part
from ui.state.sheets.reading import name_of
from ui.state.storage.actions import Change
from ui.state.storage.collections import SHEETS
from ui.state.storage.records import Records
from ui.state.table.audience import SeatedCharacter, seated_characters
from ui.state.table.copies import changes_to_send, heard_on, queued, table_tag
from ui.state.table.keys import roster_proof
from ui.state.table.pending import pending_of

MAX_SHEET_BYTES = 60_000  # once compressed
_CHANGES_REPORTED = 6  # with a player's sheet. The GM's copy has the earlier ones
IDENTITY_START = 16


def fits_a_message(sheet: SheetRecord) -> bool:
    return len(deflated(project_sheet(sheet), SharedSheet)) <= MAX_SHEET_BYTES


def _sendable(sheet: SheetRecord, key: str, changes: int) -> list[SharedSheet]:
    return [project_with_changes(sheet, key, changes)] if fits_a_message(sheet) else []


def _changes_reported(table: Table) -> int:
    """All of them while a fight counts costs as experience, since an old one may be taken back."""
    is_counting = (
        table["view"]["fights"] and fight_rules(table["invitation"]["game"]).experience_vital
    )
    return CHANGES_KEPT if is_counting else _CHANGES_REPORTED


def brought_sheets(records: Records | Change, table: Table) -> dict[str, SheetRecord]:
    """By key, those of a player's characters that their device still has."""
    brought = table["members"]["characters"].items()
    return {key: sheet for key, each in brought if (sheet := records.find(SHEETS, each["sheet"]))}


def _roster_seats(view: View) -> dict[str, str]:
    return {key: seat["identity"][:IDENTITY_START] for key, seat in view["seats"].items()}


def _news_of(table: Table, who: SeatedCharacter) -> CharacterNews:
    played = who.played
    changes = [only(SentChange, each) for each in changes_to_send(played) if each["n"]]
    news = CharacterNews(
        key=who.key, after=played["heard"], handed=played["handed"], sheets=[], changes=changes
    )
    if played["handed"]:
        # The copy has every change in it already.
        heard = max([played["handed"], *(each["n"] for each in queued(played))])
        copy = who.sheet | {"heard": {table_tag(table): heard}}
        news["sheets"] = _sendable(copy, who.key, CHANGES_KEPT)  # any of them may yet be undone
    return news


def _payload_for(records: Records, table: Table, key: str, with_key: bool) -> PrivatePayload:
    members, payload = table["members"], blank_payload()
    seat = members["seats"][key]
    if seat["unconfirmed"]:
        return payload
    every = (_news_of(table, who) for who in seated_characters(records, table, key))
    payload["news"] = [each for each in every if each["changes"] or each["sheets"]]
    if with_key and seat["key_version"] != members["key_version"]:
        payload["key"] = members["key"]
    return payload


def _is_seen_by_all(view: View, seat: str, news: CharacterNews) -> bool:
    """Whether it is only damage to someone whose vitals a fight shows anyway."""
    character = view["seats"][seat]["characters"][news["key"]]["player"]["id"]
    return (
        any(character in fight["party"] for fight in view["fights"])
        and not news["sheets"]
        and all(is_only_damage(each["change"]) for each in news["changes"])
    )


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
    seats = {key: seat["identity"][:IDENTITY_START] for key, seat in members["seats"].items()}
    proof = roster_proof(members["seed"], view["stamp"], seats)
    message = Message(
        views=[shared_part(view) | {"roster_proof": proof}],
        pending=[],
        wounds={},
        seen=0,
        read=0,
        asking=asking,
    )
    payloads = {each: blank_payload() | {"turned_away": True} for each in refused}
    for key, seat in members["seats"].items():
        payload, own = _payload_for(records, table, key, with_keys), private_part(view, key)
        if view["receipts"][key]["changes_left_out"]:
            payload["news"] = []
        elif payload["news"] and all(_is_seen_by_all(view, key, e) for e in payload["news"]):
            message["wounds"][key], payload["news"] = payload["news"], []
        payload["views"] = [own] if own != blank_view() and not seat["unconfirmed"] else []
        if payload != blank_payload():
            payloads[seat["identity"]] = payload
    return Outgoing(message, payloads)


def next_commands(table: Table) -> list[Pending]:
    """As many of this player's as one message takes."""
    return pending_of(table, table["members"]["seat"])[:MAX_COMMANDS]


def _reports(records: Records, table: Table) -> list[CharacterReport]:
    """A sheet has paid for every pending roll, so it waits until the last of those goes too."""
    has_more = len(pending_of(table, table["members"]["seat"])) > MAX_COMMANDS
    reports = []
    for key, sheet in brought_sheets(records, table).items():
        brought = table["members"]["characters"][key]
        is_wanted = (brought["unconfirmed"] or brought["doubted"]) and not has_more
        reports.append(
            CharacterReport(
                key=key,
                heard=heard_on(sheet, table),
                doubted=brought["doubted"],
                sheets=_sendable(sheet, key, _changes_reported(table)) if is_wanted else [],
            )
        )
    return reports


def from_a_player(records: Records, table: Table, asking: bool, privately: bool) -> Outgoing:
    members, view = table["members"], table["view"]
    read = table["channel"]["read"]
    message = Message(views=[], pending=[], wounds={}, seen=view["stamp"], read=read, asking=asking)
    payload = blank_payload()
    payload["key_version"] = members["key_version"]
    payload["rosters"] = [
        Roster(stamp=view["stamp"], seats=_roster_seats(view), proof=view["roster_proof"])
    ]
    if is_seated(table):
        message["pending"], payload["reports"] = next_commands(table), _reports(records, table)
    else:
        names = {key: name_of(sheet) for key, sheet in brought_sheets(records, table).items()}
        early = next_commands(table) if has_a_first_call(table) else []
        payload["join_requests"] = [
            JoinRequest(name=members["name"], characters=names, sheets=[], pending=early, read=read)
        ]
    has_a_secret = any(each["private"] for each in message["pending"])
    private = privately or asking or has_a_secret or not is_seated(table)
    return Outgoing(message, {table["invitation"]["gm"]: payload}, private)
