"""Today's shape of a stored table. See docs/protocol.md before changing it."""

import re
from enum import StrEnum
from typing import TypedDict

from rules.catalog import GAMES
from rules.errors import quoted
from rules.fields import MAX_NAME
from ui.state.formats.change_records import Amendment
from ui.state.formats.checks import MAX_PLAYERS, check_sheet
from ui.state.formats.shared import SharedSheet, sheet_from
from ui.state.formats.untrusted import at_most, require
from ui.state.formats.view_records import MAX_CHARACTERS, FeedItem, View

GM = "gm"  # the GM's seat
NEWCOMER = ""  # stands for a seat until the GM gives them one
MAX_SEATS = MAX_PLAYERS

_IDENTITY = r"[0-9a-f]{128}"
_KEY = r"[0-9a-f]{64}"


class JoinStatus(StrEnum):
    ASKING = "asking"
    SEATED = "seated"
    TURNED_AWAY = "turned away"


class Invitation(TypedDict):
    gm: str  # the GM's identity: two public keys
    name: str
    game: str
    live: bool  # through relays. Stored, it says whether this device uses them


class SentChange(Amendment):
    """A change that the GM made to a player's character."""

    n: int  # rises with each. It is 0 until the change first leaves the GM's device


class QueuedChange(SentChange):
    order: int


class Played(TypedDict):
    """What the GM's device knows of one character at one seat."""

    sheet: str  # the GM's copy
    playing: bool  # or else its player has put it aside, though it is still kept in step
    revision: int  # the `edited` of their latest report
    heard: int  # the latest change that they are known to have
    changes: dict[str, QueuedChange]  # that they have yet to apply
    handed: int  # until they have heard this number, the copy is truer than their sheet
    unsettled: bool  # their sheet may be another version, so it must be compared with the copy
    offered: list[SharedSheet]  # such a version, one or none, until the GM chooses
    excused: list[str]  # the ids of calls that were over when it came


class Brought(TypedDict):
    """What a player's device knows of one of its characters at the table."""

    sheet: str
    reported: str  # the digest of the sheet as the GM should have it
    unconfirmed: bool  # no view has shown that the GM has it so
    doubted: (
        bool  # it may be older than the GM's copy, so it takes no changes until that is settled
    )


class Pending(TypedDict):
    """A player's command that no view from the GM includes yet."""

    seat: str
    n: int  # rises with each of that seat's commands
    order: int  # one more than that of any pending command which its sender had seen
    command: str
    private: bool  # it answers a call that no other player was told of


class JoinRequest(TypedDict):
    name: str  # the person's own
    characters: dict[str, str]  # the names of those that they bring, by key
    sheets: list[SharedSheet]  # by link these come along, which saves an exchange
    pending: list[Pending]  # such as their answer to a call that came with the invitation
    read: int


class Seat(TypedDict):
    """What the GM's device knows of one person and their device.

    Both devices know each of its characters by a *key*: the id that its sheet had on whichever of
    them had it first.
    """

    identity: str
    name: str
    characters: dict[str, Played]  # by key
    key_version: int  # the latest that they were heard to have
    heard: int  # the number of their latest command
    seen: int  # the stamp of the latest view that they were heard to have
    rolls: int  # how many they have made
    unread: list[str]  # the ids of the steps with the GM's words that they are not known to have
    claims: str  # another seat, which they say is theirs from an earlier device
    heard_at: int  # when their latest message came, by the GM's clock
    unconfirmed: bool  # restored from a backup, so they may have been removed since


class Members(TypedDict):
    """Who belongs to the table, and the keys that prove it."""

    seed: str  # this device's secret
    seat: str
    status: JoinStatus
    name: str  # these two are a player's
    characters: dict[str, Brought]  # by key
    key: str
    key_version: int
    term: int  # rises each time that the GM's side is restored from a backup
    term_proof: str  # by which any of the GM's devices can tell that one of them began it
    seats: dict[str, Seat]  # from here, the GM's
    join_requests: dict[str, JoinRequest]  # by identity
    refused: dict[str, int]  # when each of these identities was turned away or lost its seat
    replaced_by: int  # a later term, once another device is known to run the table


class Piece(TypedDict):
    """One piece of the view, as the GM's links have had it."""

    digest: str
    since: int  # the stamp of the first link that had it so


class Channel(TypedDict):
    """How far this device has got with sending and hearing."""

    relay: str  # the address of the one that was last in use
    cursors: dict[str, list[str]]  # each relay's ids of the last two messages taken in
    by_link: list[str]  # the identities whose latest message came by link
    link_stamp: int  # of the latest link that this device sent
    link_digest: str  # of what that link told
    pieces: dict[str, Piece]  # in the GM's links: the seats, and each item of the feed by its step
    counter: int  # the latest number that this device gave to anything
    stamps: dict[str, int]  # the number of the latest message from each identity
    relayed: int  # the latest of its commands, or the GM's steps, that has left this device
    pending: dict[str, Pending]  # from here, a player's: their own commands and overheard ones
    rolls: int
    read: int  # they have all of the GM's words up to this step


class Table(TypedDict):
    """One device's side of a table."""

    id: str
    invitation: Invitation
    time: int
    open_on: str  # a device's id, so that it is closed on any other
    opened_at: int  # the number of the latest step of a fight that is not this table's to tell
    calls: list[str]  # the ids of those that are open at it
    called_at: int  # by this device's clock. For a player, when the last view came
    shelved: list[str]  # the calls of an earlier night, until the GM keeps or closes them
    on_offer: list[str]  # the ids of the GM's characters that any player may take
    members: Members
    channel: Channel
    view: View  # the last one that a player received
    kept_words: list[FeedItem]  # the GM's to this player, and their replies, which outlast the feed


def check_invitation(invitation: Invitation) -> None:
    game = invitation["game"]
    require(re.fullmatch(_IDENTITY, invitation["gm"]), "Its key is damaged.")
    require(game in GAMES, f"This Dicecall has no game {quoted(game)}.")
    at_most(MAX_NAME, invitation["name"], "characters in a name")


def check_table(table: Table) -> None:
    members = table["members"]
    check_invitation(table["invitation"])
    require(re.fullmatch(_KEY, members["seed"]), "Its key is damaged.")
    require(re.fullmatch(f"({_KEY})?", members["key"]), "Its key is damaged.")
    require(re.fullmatch("([0-9a-f]{16})?", members["term_proof"]), "Its key is damaged.")
    for request in members["join_requests"].values():
        for sheet in request["sheets"]:
            check_sheet(sheet_from(sheet))
    for seat in members["seats"].values():
        at_most(MAX_CHARACTERS, seat["characters"], "characters for one player")
    at_most(MAX_SEATS, members["seats"], "players at a table")
    at_most(MAX_NAME, members["name"], "characters in a name")
    for identity in (
        *members["join_requests"],
        *(s["identity"] for s in members["seats"].values()),
    ):
        require(re.fullmatch(_IDENTITY, identity), "A player’s key is damaged.")
