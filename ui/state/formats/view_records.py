"""The shape of what players are told. ui/state/projection makes it."""

from collections.abc import Iterable
from enum import StrEnum
from typing import TypedDict

from rules.fields import MAX_NAME
from ui.state.formats.beats import Beat, check_dice
from ui.state.formats.change_records import Condition, check_condition
from ui.state.formats.checks import MAX_PLAYERS, check_call, check_id, check_roll
from ui.state.formats.records import Aside, Player
from ui.state.formats.shared import SharedCall, SharedRoll, call_from, roll_from
from ui.state.formats.untrusted import at_most

HOUR_MS = 3_600_000
MAX_FEED = 40
MAX_WORDS = 100  # lines from the GM, in one message
MAX_BEATS = 400  # in one item
MAX_CALLS = 120
MAX_CHARACTERS = 12  # at one seat, with those that are put aside


class ItemKind(StrEnum):
    ROLL = "roll"
    PASS = "pass"
    PROPOSAL = "proposal"
    EDIT = "edit"  # of a player's sheet, which only the GM is told of
    CALL = "call"
    WORD = "word"  # from the GM, such as results
    SAID = "said"  # in the GM's own words
    REPLY = "reply"  # a player's, to something that was said to them alone
    BEATS = "beats"  # what happened in a fight, or what was given


UNJUDGED = "?"  # the outcome of a secret roll that has no target yet, or has none again


class FeedItem(TypedDict):
    key: str
    kind: ItemKind
    seat: str
    who: str  # the name of the character that it is about, if its roll does not say
    step: int  # the number of its step in the GM's history; 0 until the GM has it
    hour: int  # when the GM's device had it, in hours since 1970; 0 if that is not known
    round: int  # of a fight
    number: int  # a roll's, among its player's
    rolls: list[SharedRoll]  # one or none
    outcome: str  # of a roll against a secret number, once the players may know it
    aside: Aside  # why its roll does not count
    proposed: bool  # its roll waits for the GM to agree to what it used
    beats: list[Beat]  # with a roll, what came of it
    lines: list[str]
    replies_to: str  # the key of another item
    only_for: list[str]  # seats; empty for everyone


class CharacterView(TypedDict):
    """A character that a seat plays, or has played."""

    player: Player  # as the GM's device knows it
    look: str  # its emblem and colour
    playing: bool
    run_by_gm: bool
    choosing: bool  # the GM has two versions of its sheet to choose from
    unnamed: list[Condition]  # the effects on its rolls of conditions that are kept secret


class SeatView(TypedDict):
    identity: str
    name: str
    hour: int  # when the GM's device last heard from it; 0 in a link
    characters: dict[str, CharacterView]  # by key


class Offer(TypedDict):
    """A character that the GM has made, for any player to take."""

    player: Player
    look: str
    about: str


class Receipt(TypedDict):
    """The numbers of the latest message, command and roll that the GM has from a seat."""

    stamp: int
    command: int
    rolls: int
    sheets: dict[str, str]  # the digest of each copy, by key
    words_left_out: int  # the step of the latest of the GM's words that it may lack, or 0
    changes_left_out: bool  # they wait for a catch-up link


class FighterView(TypedDict):
    id: str  # among those who are seen
    due: bool  # it is their turn
    acted: bool  # in this round
    speed: str
    forbidden: list[str]  # fields that they may not use
    reactions: dict[str, str]  # by foe
    stances: list[str]  # the keys of those that they have taken up


class SeenVital(TypedDict):
    label: str
    now: int
    most: int  # 0 where it has no maximum
    rises: bool


class Wear(StrEnum):
    """How hurt a foe looks while it can still fight."""

    UNTOLD = ""
    UNHURT = "Unhurt"
    HURT = "Hurt"
    BADLY_HURT = "Badly hurt"


class Seen(TypedDict):
    """A combatant as the players see it."""

    id: str
    name: str
    look: str  # its emblem and colour, or nothing where its name gives those
    down: bool
    leader: bool
    state: str  # a `Wear`, or else what it has come to, such as Death's Door
    vitals: list[SeenVital]  # a character's
    marks: list[str]  # its conditions


def can_fight(who: Seen) -> bool:
    return not who["down"] and who["state"] in list(Wear)


class FightView(TypedDict):
    id: str
    round: int
    phase: str
    declaring: bool
    foes: list[Seen]
    allies: list[Seen]
    party: dict[str, FighterView]  # by the id of each seated character


class View(TypedDict):
    """How things stand, whole, so that the newest one is all that a player needs."""

    name: str  # the table's
    gm_is_away: bool
    seats: dict[str, SeatView]  # a link leaves them out once every player has them
    offers: list[Offer]
    stamp: int  # of the message that carried it
    roster_proof: str  # by which the GM's device can tell that it gave out these seats and stamp
    receipts: dict[str, Receipt]
    calls: list[SharedCall]  # the rolls that are owed
    private: list[str]  # the ids of the calls that only their roller is told of
    passed: list[str]  # the ids of the steps that were passed on
    proposed: list[str]  # and of those for which the GM is to decide on another way
    fights: list[FightView]  # one or none
    feed: list[FeedItem]  # the earliest first
    feed_cut_at: int  # items before this step were left out, and stand as their reader has them
    words: list[FeedItem]  # the GM's, which are not in `feed` and which some reader may lack
    words_upto: int  # the table's latest step, as far as these go
    readings: dict[str, str]  # the GM's, where they differ from the game's defaults


def feed_item(key: str, kind: ItemKind, seat: str, lines: Iterable[str] = ()) -> FeedItem:
    return FeedItem(
        key=key,
        kind=kind,
        seat=seat,
        who="",
        step=0,
        hour=0,
        round=0,
        number=0,
        rolls=[],
        outcome="",
        aside=Aside.NO,
        proposed=False,
        beats=[],
        lines=list(lines),
        replies_to="",
        only_for=[],
    )


def is_private_word(item: FeedItem) -> bool:
    """Whether it is a line that the GM said to some players alone, or an answer to one."""
    return bool(item["only_for"]) and item["kind"] in (ItemKind.SAID, ItemKind.REPLY)


def blank_view() -> View:
    return View(
        name="",
        gm_is_away=False,
        seats={},
        offers=[],
        stamp=0,
        roster_proof="",
        receipts={},
        calls=[],
        private=[],
        passed=[],
        proposed=[],
        fights=[],
        feed=[],
        feed_cut_at=0,
        words=[],
        words_upto=0,
        readings={},
    )


def check_view(view: View) -> None:
    at_most(MAX_PLAYERS, view["seats"], "players at a table")
    at_most(MAX_NAME, view["name"], "characters in a name")
    at_most(MAX_PLAYERS, view["offers"], "characters on offer")
    at_most(MAX_CALLS, view["calls"], "open calls")
    at_most(MAX_FEED, view["feed"], "items in a feed")
    for seat in view["seats"].values():
        at_most(MAX_NAME, seat["name"], "characters in a name")
        at_most(MAX_CHARACTERS, seat["characters"], "characters for one player")
        for key, character in seat["characters"].items():
            check_id(key)
            check_id(character["player"]["id"])
            at_most(MAX_NAME, character["player"]["name"], "characters in a name")
            for condition in character["unnamed"]:
                check_condition(condition)
    for call in view["calls"]:
        check_call(call_from(call))
    at_most(MAX_WORDS, view["words"], "lines from the GM")
    for item in (*view["feed"], *view["words"]):
        for roll in item["rolls"]:
            check_roll(roll_from(roll))
        at_most(MAX_BEATS, item["beats"], "things at once")
        for beat in item["beats"]:
            check_dice(beat["dice"])
            check_dice(beat["damage"])


def joined(shared: View, own: View) -> View:
    """What everyone is told, with the part that is for one seat alone."""
    return shared | {
        "calls": [*shared["calls"], *own["calls"]],
        "private": own["private"],
        "words": sorted([*shared["words"], *own["words"]], key=lambda item: item["step"]),
        "passed": sorted([*shared["passed"], *own["passed"]]),
        "proposed": sorted([*shared["proposed"], *own["proposed"]]),
        "feed": sorted([*shared["feed"], *own["feed"]], key=lambda item: item["step"])[-MAX_FEED:],
    }
