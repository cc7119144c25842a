"""Today's shape of a stored live table. See docs/live-table.md before changing one."""

import re
import secrets
from enum import StrEnum
from typing import TypedDict

from rules.catalog import GAMES
from rules.errors import quoted
from rules.fields import MAX_NAME
from ui.state.formats.checks import MAX_PLAYERS, at_most, check_call, check_id, require
from ui.state.formats.records import Player
from ui.state.formats.shared import SharedCall, call_from

GM = "gm"  # the GM's seat
MAX_SEATS = MAX_PLAYERS
MAX_FEED = 40
MAX_CALLS = 64
_IDENTITY = r"[0-9a-f]{128}"
_KEY = r"[0-9a-f]{64}"


class Standing(StrEnum):
    KNOCKING = "knocking"
    SEATED = "seated"
    TURNED_AWAY = "turned away"


class Invitation(TypedDict):
    gm: str  # the GM's two public keys
    name: str
    game: str


class Item(TypedDict):
    """One thing that a device did. Its number rises with the clock, so a restore repeats none."""

    n: int
    after: int  # the number of the one before it
    event: str


class FeedItem(TypedDict):
    seat: str
    n: int
    event: str


class Heard(TypedDict):
    """How much of one seat's items this device has."""

    upto: int
    ahead: dict[str, int]  # items beyond a gap, each with its `after`
    rumoured: int  # the latest that any device claims to have


class Due(TypedDict):
    """A change that the GM made to a player's vitals."""

    n: int
    amounts: dict[str, int]


class Knock(TypedDict):
    name: str
    sheet: str
    has_numbers: bool


class Seat(TypedDict):
    """What only the GM's device knows of a player."""

    identity: str
    name: str
    sheet: str  # the GM's copy
    own_sheet: str
    key_version: int  # the latest that they were heard to use
    report: int  # the stamp of their latest sheet
    vitals: dict[str, int]  # the copy's, as far as `dues` account for them
    dues: list[Due]
    hand_back: int  # until they have applied this, their new device lacks the sheet


class SeatView(TypedDict):
    identity: str
    player: Player


class FighterView(TypedDict):
    due: bool
    speed: str
    barred: list[str]
    reactions: dict[str, str]  # by foe


class FightView(TypedDict):
    round: int
    phase: str
    declaring: bool
    foes: list[Player]
    party: dict[str, FighterView]  # by seat


class View(TypedDict):
    """All that the GM's device tells the players of how things stand."""

    seats: dict[str, SeatView]
    calls: list[SharedCall]
    verdicts: dict[str, str]  # by roll
    fights: list[FightView]


class Table(TypedDict):
    id: str
    invitation: Invitation
    time: int
    open_on: str  # a device's id, so that it is closed on any other
    action: str  # the latest that changed it
    seed: str  # this device's secret
    seat: str
    standing: Standing
    key: str
    key_version: int
    clock: int
    last: int
    rolls: int
    outbox: dict[str, Item]
    relayed: int
    cursor: list[str]  # the relay's ids of the last two messages taken in
    stamps: dict[str, int]  # of the latest letter from each identity
    heard: dict[str, Heard]
    feed: dict[str, FeedItem]
    view: View
    view_stamp: int
    seats: dict[str, Seat]  # from here, the GM's
    knocks: dict[str, Knock]
    calls: list[str]
    name: str  # from here, a player's
    sheet: str
    reported: str
    applied: int
    acknowledged: int
    answered: list[str]


def check_invitation(invitation: Invitation) -> None:
    game = invitation["game"]
    require(re.fullmatch(_IDENTITY, invitation["gm"]), "Its key is damaged.")
    require(game in GAMES, f"This Dicecall has no game {quoted(game)}.")
    at_most(MAX_NAME, invitation["name"], "characters in a name")


def check_view(view: View) -> None:
    at_most(MAX_SEATS, view["seats"], "players at a table")
    at_most(MAX_CALLS, view["calls"], "open calls")
    for seat in view["seats"].values():
        check_id(seat["player"]["id"])
        at_most(MAX_NAME, seat["player"]["name"], "characters in a name")
    for call in view["calls"]:
        check_call(call_from(call))


def check_table(table: Table) -> None:
    check_invitation(table["invitation"])
    require(re.fullmatch(_KEY, table["seed"]), "Its key is damaged.")
    require(re.fullmatch(f"({_KEY})?", table["key"]), "Its key is damaged.")
    at_most(MAX_SEATS, table["seats"], "players at a table")
    at_most(MAX_NAME, table["name"], "characters in a name")
    for identity in (*table["knocks"], *(seat["identity"] for seat in table["seats"].values())):
        require(re.fullmatch(_IDENTITY, identity), "A player’s key is damaged.")
    for heard in table["heard"].values():
        require(all(n.isascii() and n.isdigit() for n in heard["ahead"]), "It is damaged.")


def as_restored(table: Table) -> Table:
    """A backup cannot know who has been removed since, so each seat must be given out again."""
    if table["seat"] != GM:
        return table
    seats: dict[str, Seat] = {
        key: {**seat, "identity": secrets.token_hex(64)} for key, seat in table["seats"].items()
    }
    return {
        **table,
        "seats": seats,
        "key": secrets.token_hex(32),
        "key_version": table["clock"] + 1,
    }
