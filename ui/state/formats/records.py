"""Today's shape of everything that is stored. See docs/formats.md before changing one."""

from enum import StrEnum
from typing import TypedDict

from rules.consequences import Sort, When
from rules.result import DieUse

FIRST_AIM = "0"  # also stands in for the target of a roll that has none yet


class Source(StrEnum):
    APP = "app"
    REAL = "real"
    SAID = "said"
    SHARED = "shared"


class Decision(StrEnum):
    OPEN = ""
    ACCEPTED = "accepted"
    DECLINED = "declined"
    REMOVED = "removed"  # kept, so that pasting the chat again does not bring it back


class Pin(TypedDict):
    """A favourite roll. `rows` has the id of the sheet's row behind each of `picks`."""

    label: str
    kind: str
    picks: dict[str, str]
    rows: dict[str, str]
    fields: dict[str, str]


class SheetRecord(TypedDict):
    id: str
    game: str
    name: str
    creature: bool
    partial: bool
    example: bool
    values: dict[str, str]
    pins: dict[str, Pin]
    edited: int
    counted: list[str]  # the latest actions that added to a vital, so that none counts twice


class Player(TypedDict):
    id: str
    name: str


class Effect(TypedDict):
    """A `Consequence`, as it is kept."""

    text: str
    when: When
    sort: Sort
    outcome: str
    pending: str
    amount: str


class Ruling(TypedDict):
    outcome: str
    success: bool
    reason: str


class RollRecord(TypedDict):
    """A roll as a fact: who threw what, against which targets."""

    id: str  # the same on every device that hears of it
    call: str  # empty when nobody asked for it
    step: int
    player: Player
    kind: str
    label: str  # of plain dice that a sheet offered, such as damage
    fields: dict[str, str]
    picks: dict[str, str]
    faces: list[int]
    said: dict[str, str]  # in place of faces, for a result that was said aloud
    source: Source
    secret: bool
    effects: list[Effect]  # what the roller's sheet says that it does
    aims: list[str]  # the id of each target, in order
    rulings: dict[str, Ruling]  # by aim


class ShownDie(TypedDict):
    sides: int
    face: int
    role: str
    use: DieUse


class Term(TypedDict):
    value: int
    label: str


class TargetOutcome(TypedDict):
    """How a roll went against one target."""

    aim: str
    target: int
    name: str
    success: bool
    outcome: str
    tone: str
    why: str
    effects: list[Effect]


class ShownResult(TypedDict):
    """A result as it was seen. `success` and `tone` are those of `settled`."""

    dice: list[ShownDie]
    terms: list[Term]
    total: int
    lines: list[TargetOutcome]
    settled: str
    success: bool
    tone: str
    why: str
    effects: list[Effect]


class Origin(TypedDict):
    """What this device made a roll from, so that it can be repeated and refunded."""

    sheet: str
    fed: bool  # the sheet gave numbers, and `typed` is the rest
    rows: dict[str, str]
    typed: dict[str, str]
    costs: dict[str, int]


class LogEntry(TypedDict):
    """A row of the log."""

    id: str
    time: int
    what: str
    roll: RollRecord
    origin: Origin
    shown: ShownResult
    note: str


class Step(TypedDict):
    """One of the rolls that a call asks for. A `roller` with no id leaves it to the players."""

    kind: str
    fields: dict[str, str]
    allowed: dict[str, list[str]]
    roller: Player
    secret: bool
    aims: list[str]


class Call(TypedDict):
    id: str
    stake: str
    players: list[Player]
    steps: list[Step]
    tally: int
    settings: dict[str, str]
    sent: bool
    time: int
    order: int


class Answer(TypedDict):
    """A roll on the GM's board."""

    id: str
    time: int
    order: int
    roll: RollRecord
    decision: Decision


class Setting(TypedDict):
    id: str
    value: str


class Edit(TypedDict):
    """One value of a record before and after, each as JSON, or empty where there was none."""

    path: list[str]
    before: str
    after: str


def nobody() -> Player:
    return {"id": "", "name": ""}


def no_origin() -> Origin:
    return {"sheet": "", "fed": False, "rows": {}, "typed": {}, "costs": {}}
