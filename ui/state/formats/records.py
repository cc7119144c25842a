"""Today's shape of stored sheets, rolls, calls and settings. See docs/formats.md first."""

from enum import StrEnum
from typing import TypedDict

from rules.consequences import Sort, When
from rules.result import DieUse
from ui.state.formats.beats import ThrownDie
from ui.state.formats.change_records import Bearer

FIRST_TARGET = "0"  # also stands in for the target of a roll that has none yet


class Source(StrEnum):
    """Where a roll's faces came from."""

    APP = "app"
    REAL = "real"
    SAID = "said"


class Via(StrEnum):
    """How a roll or a command reached this device."""

    HERE = ""
    LINK = "link"
    TABLE = "table"


class Aside(StrEnum):
    """Why a roll does not count. Such a roll has no effect and costs nothing."""

    NO = ""
    SECOND = "second"  # another answer stands, or its roller had taken their turn
    LATE = "late"  # it was no longer asked for
    UNDONE = "undone"  # by the GM
    DECLINED = "declined"  # it used something other than what was asked for


class Pin(TypedDict):
    """A favourite roll. `rows` has the id of the sheet's row behind each of `picks`."""

    label: str
    kind: str
    picks: dict[str, str]
    rows: dict[str, str]
    fields: dict[str, str]


class SheetRecord(Bearer):
    """A character or a creature."""

    id: str
    game: str
    name: str
    creature: bool
    partial: bool
    example: bool
    pins: dict[str, Pin]
    edited: int  # a time that rises with every change, even if the clock goes back
    heard: dict[str, int]  # by table: the number of the GM's latest change that it includes
    revision: int  # for a copy: the `edited` of the sheet that it was last copied from
    aliases: list[str]  # ids that the same character has on other devices
    run_by_gm: bool  # its player is away


class EarlierVersion(TypedDict):
    """A sheet as it was before something replaced it. Its id starts with the sheet's, and a dot."""

    id: str
    time: int
    cause: str  # such as "Before an update from a link"
    sheet: SheetRecord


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
    request: str  # the id of what it answers; empty when nobody asked for it
    player: Player
    kind: str
    label: str  # of plain dice that a sheet offered, such as damage
    fields: dict[str, str]
    picks: dict[str, str]
    faces: list[int]
    said: dict[str, str]  # in place of faces, for a result that was said aloud
    source: Source
    secret: bool  # players may not know its target
    effects: list[Effect]  # what the roller's sheet says that it does
    target_ids: list[str]  # the id of each target, in order
    rulings: dict[str, Ruling]  # by target id
    costs: dict[str, int]  # what it adds to its roller's vitals
    revision: int  # of the roller's sheet, once it had paid them
    how: str  # the roller's own words for what they try
    damage_dice: list[ThrownDie]  # that were thrown for its effects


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

    target_id: str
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
    from_sheet: bool  # the sheet gave numbers, and `typed` is the rest
    rows: dict[str, str]
    typed: dict[str, str]
    paid: dict[str, int]  # the costs that `sheet` bears
    via: Via


class LogEntry(TypedDict):
    """A row of the log."""

    id: str
    time: int
    what: str
    roll: RollRecord
    origin: Origin
    shown: ShownResult
    note: str
    aside: Aside


class Step(TypedDict):
    """One of the rolls that a call asks for. A `roller` with no id leaves it to the players."""

    id: str  # which an answer names
    kind: str
    fields: dict[str, str]
    allowed: dict[str, list[str]]
    roller: Player
    secret: bool
    target_ids: list[str]


class Notes(TypedDict):
    """What the GM has prepared to remember or to say. No link or message carries it."""

    private: str
    success: str
    failure: str


class Call(TypedDict):
    """What the GM asks for outside a fight. Sending it opens a request for each roller."""

    id: str
    stake: str
    players: list[Player]
    steps: list[Step]
    tally: int
    settings: dict[str, str]
    sent: bool
    time: int
    order: int
    held: list[str]  # the ids of steps that are not asked for yet
    skipped: list[str]
    closed: bool
    notes: Notes


class Setting(TypedDict):
    id: str
    value: str


def nobody() -> Player:
    return {"id": "", "name": ""}


def no_notes() -> Notes:
    return {"private": "", "success": "", "failure": ""}


def no_origin(via: Via = Via.HERE) -> Origin:
    return {"sheet": "", "from_sheet": False, "rows": {}, "typed": {}, "paid": {}, "via": via}
