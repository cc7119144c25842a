"""Today's shape of a stored fight. See docs/formats.md before changing one."""

from enum import StrEnum
from typing import TypedDict

from rules.fighting import Side
from ui.state.formats.records import Edit, RollRecord


class Stage(StrEnum):
    PREPARED = "prepared"  # an encounter, which each fight is a copy of
    OPENING = "opening"  # it is not yet known who acts first
    RUNNING = "running"
    ENDED = "ended"


class Note(TypedDict):
    """A marker in the GM's own words. With no `rounds` it stays until it is cleared."""

    text: str
    rounds: int


class Combatant(TypedDict):
    order: int
    name: str  # empty while it goes by its sheet's
    side: Side
    sheet: str
    wounds: dict[str, str]  # a creature's vitals; a character's are on its sheet
    began: int  # the tallied vital, as it joined
    told: dict[str, int]  # the vitals that its player's last link carried
    acted: bool
    speed: str
    marks: dict[str, str]
    notes: dict[str, Note]
    move: str  # these three are how it last attacked
    victim: str
    holds_back: bool


class Prompt(TypedDict):
    """Something that waits for the GM. It always names its `victim`."""

    order: int
    attacker: str
    victim: str
    what: str


class Ask(Prompt):
    """A roll that the victim owes. With no attacker it is a peril, or opens the fight."""

    kind: str
    fields: dict[str, str]
    allowed: dict[str, list[str]]
    damage: str


class Hit(Prompt):
    damage: str
    outcome: str


class Loose(TypedDict):
    """An attack that was rolled elsewhere, at nobody in this fight."""

    order: int
    attacker: str
    roll: RollRecord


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
    asks: dict[str, Ask]
    hits: dict[str, Hit]
    openings: dict[str, Prompt]  # reactions on offer, whose `attacker` would react
    loose: dict[str, Loose]
    prompts_made: int
    summary: str


FIRST_GIVEN = 0  # in a step's `moved`, for a vital that had no number before


class FightStep(TypedDict):
    """One thing that the GM did: what the story says of it, and all that undoing it needs."""

    id: str
    round: int
    label: str
    lines: list[str]
    edits: list[Edit]
    moved: dict[str, dict[str, int]]  # what it added to each sheet's vitals
    rolls: dict[str, str]  # the rolls that it took in, each with what came of it
