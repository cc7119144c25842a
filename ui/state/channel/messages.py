"""What one device says to the others, before it is sealed. A list of at most one is optional."""

from typing import TypedDict

from rules.fields import MAX_NAME
from ui.state.formats.checks import at_most, check_id, check_sheet
from ui.state.formats.shared import SharedSheet, sheet_from
from ui.state.formats.table_records import MAX_SEATS, JoinRequest, Pending, VitalsDelta
from ui.state.formats.view_records import View, check_view
from ui.state.table.copies import MAX_DELTAS

MAX_COMMANDS = 50


class Message(TypedDict):
    """Everyone seated can read it, unless it is sealed for the GM alone."""

    views: list[View]  # the GM's
    pending: list[Pending]  # a player's commands that no view has confirmed, the earliest first
    seen: int  # the stamp of the latest view that a player has
    asking: bool  # a player for a view, or the GM for whatever the view's receipts lack


class Roster(TypedDict):
    """The seats in the latest view that a player has, with the GM's own proof of them."""

    stamp: int
    seats: dict[str, str]  # the start of each one's identity
    proof: str


class PrivatePayload(TypedDict):
    """For one reader: the GM's word to a player, or a player's to the GM."""

    sheets: list[SharedSheet]
    applied: int  # the latest delta that the sheet includes
    key: str  # from here, the GM's
    turned_away: bool
    gives_sheet: bool
    deltas: list[VitalsDelta]
    views: list[View]  # the part of the view that is theirs alone
    report: int  # from here, a player's
    key_version: int
    join_requests: list[JoinRequest]
    rosters: list[Roster]


class Arrival(TypedDict):
    """A packet whose signature holds. `messages` is empty if this device lacks its key."""

    sender: str
    stamp: int
    key_version: int  # 0 for one sealed to the GM
    term: int
    term_proof: str
    pieces: int  # how many of the relay's messages it took; 0 for a link
    messages: list[Message]
    payloads: list[PrivatePayload]


def blank_payload() -> PrivatePayload:
    return PrivatePayload(
        sheets=[],
        applied=0,
        key="",
        turned_away=False,
        gives_sheet=False,
        deltas=[],
        views=[],
        report=0,
        key_version=0,
        join_requests=[],
        rosters=[],
    )


def check_message(message: Message) -> None:
    at_most(MAX_COMMANDS, message["pending"], "commands")
    at_most(1, message["views"], "view")
    for view in message["views"]:
        check_view(view)


def check_payload(payload: PrivatePayload) -> None:
    at_most(MAX_DELTAS, payload["deltas"], "changes")
    for optional in (
        payload["sheets"],
        payload["join_requests"],
        payload["rosters"],
        payload["views"],
    ):
        at_most(1, optional, "of each part")
    for view in payload["views"]:
        check_view(view)
    for sheet in payload["sheets"]:
        check_sheet(sheet_from(sheet))
    for request in payload["join_requests"]:
        at_most(MAX_NAME, request["name"], "characters in a name")
        check_id(request["sheet"] or "none")
        at_most(1, request["sheets"], "sheet")
        for sheet in request["sheets"]:
            check_sheet(sheet_from(sheet))
    for roster in payload["rosters"]:
        at_most(MAX_SEATS, roster["seats"], "seats")
