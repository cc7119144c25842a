"""Today's shape of a stored fight, and its limits. See docs/formats.md before changing it."""

from enum import StrEnum
from typing import TypedDict

from rules.catalog import GAMES
from rules.errors import quoted
from rules.fields import MAX_NAME, Number
from rules.fighting import Side
from ui.state.formats.change_records import Bearer, check_bearer
from ui.state.formats.checks import check_id, check_notes, check_sheet
from ui.state.formats.records import Notes, SheetRecord
from ui.state.formats.untrusted import at_most, require

MAX_COMBATANTS = 60
MAX_ROUNDS = 200
MAX_WAITING = 200

_ANY_NUMBER = Number("number", "A combatant’s number")


class Stage(StrEnum):
    PREPARED = "prepared"  # an encounter, which each fight is a copy of
    INITIATIVE = "opening"  # it is not yet known who acts first
    RUNNING = "running"
    ENDED = "ended"


class Guise(TypedDict):
    """How a combatant appeared to the players, before the step with the number `until`."""

    until: int
    hidden: bool
    alias: str
    name: str


class Combatant(Bearer):
    """Someone's part in one fight.

    A character's vitals, and the conditions that they were given, are on their sheet. `values`
    has a creature's vitals, and any numbers that the GM typed for a sheet that lacks them.
    """

    order: int
    name: str  # empty while it goes by its sheet's
    side: Side
    sheet: str
    acted: bool
    attack: str  # the id of the request for the attack that took its turn, if one did
    speed: str
    move: str  # these three are how it last attacked
    target: str
    holds_back: bool
    gone: bool  # it has left, and is kept for its name
    hidden: bool  # from the players
    screened: bool  # players are not shown its dice
    leader: bool
    guises: list[Guise]  # its earlier ones, in order
    counted_in: int  # the last round in which its conditions counted down
    lapsed: list[str]  # the requests that were dropped only because it fell
    alias: str  # the name that they know it by
    known: bool  # they have seen its own name, which must then stay
    creature: bool  # where it has no sheet to say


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
    former_names: list[str]  # of combatants that were renamed, whose numbers stay spent
    waiting: dict[str, int]  # the ids of requests that are not finished with, and their order
    requests_made: int
    summary: str
    shows_state: bool  # players are told roughly how hurt each foe is
    applies_hits: bool  # those that need no choice, with no tap from the GM
    foes_drop_out: bool  # where they would be dying
    notes: Notes


def _check_combatant(combatant: Combatant) -> None:
    check_bearer(combatant)
    earlier = (name for each in combatant["guises"] for name in (each["name"], each["alias"]))
    for name in (combatant["name"], combatant["alias"], *earlier):
        at_most(MAX_NAME, name, "characters in a name")
    for text in combatant["values"].values():
        require(not text or _ANY_NUMBER.tidy(text) == text, "A number is not in its plain form.")


def check_fight(fight: Fight) -> None:
    present = [each for each in fight["combatants"].values() if not each["gone"]]
    require(fight["game"] in GAMES, f"This Dicecall has no game {quoted(fight['game'])}.")
    require("." not in fight["id"], "A fight’s id is not valid.")
    at_most(MAX_NAME, fight["name"], "characters in a name")
    at_most(MAX_COMBATANTS, present, "combatants in a fight")
    require(0 <= fight["round"] <= MAX_ROUNDS, f"The limit is {MAX_ROUNDS} rounds in a fight.")
    require(fight["phase"] >= 0, "A fight’s phase is out of range.")
    at_most(
        MAX_WAITING,
        fight["waiting"],
        "things waiting in a fight. Apply or answer some first, or tap Skip all",
    )
    check_notes(fight["notes"])
    for key, combatant in fight["combatants"].items():
        check_id(key)
        _check_combatant(combatant)
    for sheet in fight["sheets"].values():
        check_sheet(sheet)
