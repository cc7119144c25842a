"""Today's shape of a stored fight, and its limits. See docs/formats.md before changing it."""

from enum import StrEnum
from typing import TypedDict

from rules.catalog import GAMES
from rules.errors import quoted
from rules.fields import MAX_NAME, MAX_TEXT, Number
from rules.fighting import Side
from ui.state.formats.checks import at_most, check_id, check_notes, check_sheet, require
from ui.state.formats.records import Notes, SheetRecord

MAX_COMBATANTS = 60
MAX_ROUNDS = 200
MAX_WAITING = 200
MAX_WRITTEN_CONDITIONS = 8

_ANY_NUMBER = Number("number", "A combatant’s number")


class Stage(StrEnum):
    PREPARED = "prepared"  # an encounter, which each fight is a copy of
    INITIATIVE = "opening"  # it is not yet known who acts first
    RUNNING = "running"
    ENDED = "ended"


class Condition(TypedDict):
    """A state that a combatant is in."""

    name: str  # in the GM's words; empty for one of the game's, which its key names
    number: str
    turns: int  # of its bearer's; 0 where it lasts as the game says, or until it is cleared
    fresh: bool  # it came after the bearer had acted, so this turn does not count
    fields: dict[str, str]  # its effect on the bearer's rolls
    secret: bool  # from the players


class Deed(TypedDict):
    """What is done to someone, besides by an attack. The amounts are rolled already."""

    harm: str
    heal: str
    conditions: list[Condition]  # one or none


class Combatant(TypedDict):
    order: int
    name: str  # empty while it goes by its sheet's
    side: Side
    sheet: str
    values: dict[str, str]  # its own numbers: a creature's vitals, and any that the sheet lacks
    conditions: dict[str, Condition]
    acted: bool
    speed: str
    move: str  # these three are how it last attacked
    target: str
    holds_back: bool
    gone: bool  # it has left, and is kept for its name
    hidden: bool  # from the players
    alias: str  # the name that they know it by
    known: bool  # they have seen its own name, which must then stay
    creature: bool  # where it has no sheet to say
    absent: bool  # its player is, so the GM runs it


class Fight(TypedDict):
    id: str
    game: str
    name: str
    example: bool
    encounter: str
    time: int
    stage: Stage
    round: int
    phase: int
    first: Side
    combatants: dict[str, Combatant]
    sheets: dict[str, SheetRecord]  # those that were deleted, or made for this fight alone
    waiting: dict[str, int]  # the ids of requests that are not finished with, and their order
    requests_made: int
    summary: str
    shows_state: bool  # players are told roughly how hurt each foe is
    notes: Notes


def new_condition(name: str = "", number: str = "", turns: int = 0) -> Condition:
    return Condition(name=name, number=number, turns=turns, fresh=False, fields={}, secret=False)


def check_condition(condition: Condition) -> None:
    at_most(MAX_NAME, condition["name"], "characters in a name")
    at_most(2, condition["fields"], "effects of a condition")
    require(0 <= condition["turns"] <= MAX_ROUNDS, f"A condition lasts at most {MAX_ROUNDS} turns.")
    for text in condition["fields"].values():
        at_most(MAX_NAME, text, "characters in an effect")


def check_deed(deed: Deed) -> None:
    at_most(1, deed["conditions"], "condition at a time")
    at_most(MAX_TEXT, deed["harm"] + deed["heal"], "characters of damage")
    for condition in deed["conditions"]:
        check_condition(condition)


def _check_combatant(combatant: Combatant) -> None:
    conditions = combatant["conditions"].values()
    written = [each["name"] for each in conditions if each["name"]]
    at_most(MAX_WRITTEN_CONDITIONS, written, "conditions on one combatant")
    for condition in conditions:
        check_condition(condition)
    for name in (combatant["name"], combatant["alias"]):
        at_most(MAX_NAME, name, "characters in a name")
    for text in (*combatant["values"].values(), *(each["number"] for each in conditions)):
        require(not text or _ANY_NUMBER.tidy(text) == text, "A number is not in its plain form.")


def check_fight(fight: Fight) -> None:
    present = [each for each in fight["combatants"].values() if not each["gone"]]
    require(fight["game"] in GAMES, f"This Dicecall has no game {quoted(fight['game'])}.")
    require("." not in fight["id"], "A fight’s id is not valid.")
    at_most(MAX_NAME, fight["name"], "characters in a name")
    at_most(MAX_COMBATANTS, present, "combatants in a fight")
    require(0 <= fight["round"] <= MAX_ROUNDS, f"The limit is {MAX_ROUNDS} rounds in a fight.")
    require(fight["phase"] >= 0, "A fight’s phase is out of range.")
    at_most(MAX_WAITING, fight["waiting"], "things waiting in a fight. Settle or skip some first")
    check_notes(fight["notes"])
    for key, combatant in fight["combatants"].items():
        check_id(key)
        _check_combatant(combatant)
    for sheet in fight["sheets"].values():
        check_sheet(sheet)
