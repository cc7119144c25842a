"""What one device says to the others, before it is sealed. A list of at most one is optional."""

from typing import TypedDict

from rules.fields import MAX_NAME
from ui.state.formats.checks import check_id, check_sheet
from ui.state.formats.shared import SharedSheet, sheet_from
from ui.state.formats.table_records import MAX_SEATS, JoinRequest, Pending, SentChange
from ui.state.formats.untrusted import at_most
from ui.state.formats.view_records import MAX_CHARACTERS, View, check_view
from ui.state.table.copies import MAX_CHANGES_SENT

MAX_COMMANDS = 50


class CharacterNews(TypedDict):
    """What the GM has for one of a player's characters."""

    key: str
    after: int  # the latest change that the player's sheet should have already
    handed: int  # the number of the copy in `sheets`, where the GM hands that over whole
    sheets: list[SharedSheet]
    changes: list[SentChange]


class Message(TypedDict):
    """Everyone seated can read it, unless it is sealed for the GM alone."""

    views: list[View]  # the GM's
    pending: list[Pending]  # a player's commands that no view has confirmed, the earliest first
    wounds: dict[str, list[CharacterNews]]  # the GM's, by seat: changes that need not be private
    seen: int  # the stamp of the latest view that a player has
    read: int  # a player has all of the GM's words up to this step
    asking: bool  # a player for a view, or the GM for whatever the view's receipts lack


class Roster(TypedDict):
    """The seats in the latest view that a player has, with the GM's own proof of them."""

    stamp: int
    seats: dict[str, str]  # the start of each one's identity
    proof: str


class CharacterReport(TypedDict):
    """How one of a player's characters stands."""

    key: str
    heard: int  # the latest of the GM's changes that it includes
    doubted: bool  # it may be older than the GM's copy
    sheets: list[SharedSheet]  # unless the GM is known to have it


class PrivatePayload(TypedDict):
    """For one reader: the GM's word to a player, or a player's to the GM."""

    key: str  # from here, the GM's
    turned_away: bool
    news: list[CharacterNews]
    views: list[View]  # the part of the view that is theirs alone
    reports: list[CharacterReport]  # from here, a player's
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
        key="",
        turned_away=False,
        news=[],
        views=[],
        reports=[],
        key_version=0,
        join_requests=[],
        rosters=[],
    )


def _check_news(news: list[CharacterNews]) -> None:
    at_most(2 * MAX_CHARACTERS, news, "characters")
    for each in news:
        at_most(MAX_CHANGES_SENT, each["changes"], "changes")


def check_message(message: Message) -> None:
    at_most(MAX_COMMANDS, message["pending"], "commands")
    at_most(1, message["views"], "view")
    at_most(MAX_SEATS, message["wounds"], "seats")
    for news in message["wounds"].values():
        _check_news(news)
    for view in message["views"]:
        check_view(view)


def _check_join_request(request: JoinRequest) -> None:
    at_most(MAX_CHARACTERS, request["characters"], "characters")
    at_most(MAX_CHARACTERS, request["sheets"], "sheets")
    at_most(MAX_COMMANDS, request["pending"], "commands")
    for name in (request["name"], *request["characters"].values()):
        at_most(MAX_NAME, name, "characters in a name")
    for key in request["characters"]:
        check_id(key)
    for sheet in request["sheets"]:
        check_sheet(sheet_from(sheet))


def check_payload(payload: PrivatePayload) -> None:
    """Sheets and changes are checked as they are used, so that a bad one is dropped alone."""
    for optional in (payload["join_requests"], payload["rosters"], payload["views"]):
        at_most(1, optional, "of each part")
    at_most(2 * MAX_CHARACTERS, payload["reports"], "characters")
    _check_news(payload["news"])
    for view in payload["views"]:
        check_view(view)
    for request in payload["join_requests"]:
        _check_join_request(request)
    for roster in payload["rosters"]:
        at_most(MAX_SEATS, roster["seats"], "seats")
