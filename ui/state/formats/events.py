"""Today's shapes of the things that happen in a fight or at a table. See docs/formats.md first.

Each family of events has a shape of its own, and `kind` tells them apart. Text in an event is only
ever shown, never searched. ui/state/fights/story.py and ui/state/projection/feed.py word them.
"""

from typing import Literal, TypedDict, final

from rules.fighting import Side
from ui.state.formats.beats import Moment
from ui.state.formats.change_records import Deed


class VitalChange(TypedDict):
    label: str
    before: int
    after: int


class Toll(TypedDict):
    """What something did to a combatant."""

    vitals: list[VitalChange]
    fell: bool
    status: str  # that it brought them to, such as Death's Door
    death_roll: list[dict[str, str]]  # the fields of the one that they then faced, if any


# In a fight. `who`, `attacker`, `actor` and `target` are combatants' ids, and `roll` is a log id.


@final
class Presence(TypedDict):
    kind: Literal["joined", "left", "revealed", "unmasked"]
    who: list[str]


@final
class ChangedSides(TypedDict):
    kind: Literal["changed sides"]
    who: str
    side: Side


@final
class Opening(TypedDict):
    kind: Literal["surprised", "acts first"]
    side: Side


@final
class LeaderRolled(TypedDict):
    kind: Literal["leader rolled"]
    roll: str
    total: int
    who: str
    screened: bool  # from the players


@final
class Remark(TypedDict):
    """`what` names the Reaction, the forbidden field, the vital or the sort of turn."""

    kind: Literal["reacted", "broke a ban", "reached a limit", "chose late", "stands"]
    who: str
    what: str


@final
class Blow(TypedDict):
    """An attack. A hit is later `dealt`, or its target is `spared`."""

    kind: Literal["missed", "hit", "dealt", "spared"]
    request: str
    roll: str
    attacker: str
    target: str
    move: str
    defended: bool  # its target made the roll
    outcome: str
    moment: Moment
    damage: str
    halved: bool  # a `hit` still has its whole damage, and one that is `dealt` has the half
    toll: Toll


@final
class Answered(TypedDict):
    """A roll that was asked for, and that brings no blow. After `failed`, a deed waits."""

    kind: Literal["answered", "failed"]
    request: str
    roll: str
    who: str
    name: str  # of the roll
    attacker: str
    move: str
    outcome: str  # with all that follows from it
    verdict: str  # the outcome alone
    success: bool
    moment: Moment


@final
class Affected(TypedDict):
    """Damage, healing or a condition that no attack brought. An empty deed was skipped."""

    kind: Literal["affected"]
    request: str
    roll: str  # that the target made against it
    actor: str
    ability: str  # the actor's roll that paid for it
    target: str
    deed: Deed
    cause: str  # such as "for failing Traversal"
    secret_cause: bool
    toll: Toll


@final
class NumbersSet(TypedDict):
    kind: Literal["set"]
    target: str
    toll: Toll


@final
class Marked(TypedDict):
    kind: Literal["gained", "cleared", "expired"]
    who: str
    condition: str


@final
class Refilled(TypedDict):
    kind: Literal["refilled"]
    who: list[str]
    name: str  # such as "Full rest"


@final
class Grew(TypedDict):
    kind: Literal["grew"]
    who: list[str]
    experience: int


@final
class Spent(TypedDict):
    """What a roll adds to the experience share. A later one about the same roll replaces it."""

    kind: Literal["spent"]
    roll: str
    amount: int


@final
class Turning(TypedDict):
    """A fight begins, or the GM ends a night's play."""

    kind: Literal["began", "night ended"]


@final
class Ended(TypedDict):
    kind: Literal["ended"]
    summary: str
    spent: int
    victory: bool
    last_blow: str  # in words that any player may read
    suffering: dict[str, str]  # the same, for each of the party's characters
    survivors: list[str]  # the combatants who share the experience; none from an earlier release


@final
class Rolled(TypedDict):
    """Dice that are shown though nothing has come of them, such as an attack with no target yet."""

    kind: Literal["rolled"]
    roll: str


@final
class Withdrawn(TypedDict):
    """Nothing comes of a request after all, since another roll has taken its place."""

    kind: Literal["withdrawn"]
    request: str


@final
class Tried(TypedDict):
    """A roll in mid-fight that nobody asked for."""

    kind: Literal["tried"]
    roll: str
    who: str
    name: str
    total: str
    outcome: str


# At a table. `command` is the number of the seat's command, and `character` a sheet's id.


@final
class SeatRolled(TypedDict):
    kind: Literal["seat rolled"]
    seat: str
    command: int
    roll: str
    number: int  # among that seat's rolls
    verdict: str  # only from an earlier release, which did not keep what the roll was for


@final
class Shown(TypedDict):
    """One of the GM's own rolls, or one that they made or entered for a player's character."""

    kind: Literal["shown", "rolled for"]
    roll: str
    verdict: str


@final
class Called(TypedDict):
    kind: Literal["called", "call withdrawn"]
    call: str
    steps: list[str]


@final
class Results(TypedDict):
    kind: Literal["results"]
    call: str
    answers: list[str]


@final
class Passed(TypedDict):
    kind: Literal["passed"]
    seat: str
    command: int
    character: str
    request: str


@final
class Proposed(TypedDict):
    kind: Literal["proposed"]
    seat: str
    command: int
    character: str
    words: str
    how: str


@final
class Decided(TypedDict):
    kind: Literal["decided"]
    seat: str
    character: str
    words: str
    agreed: bool


@final
class Said(TypedDict):
    kind: Literal["said"]
    roll: str  # that it follows, if any
    text: str


@final
class Replied(TypedDict):
    """A player's answer to a line that the GM told them in private."""

    kind: Literal["replied"]
    seat: str
    command: int
    line: str  # its key in the feed
    text: str


@final
class Gave(TypedDict):
    kind: Literal["gave"]
    character: str
    gifts: list[str]


@final
class Edited(TypedDict):
    """A player changed a sheet. Only the GM is told."""

    kind: Literal["edited"]
    seat: str
    character: str
    number: int  # from the GM's counter
    lines: list[str]


# What earlier releases kept as words.


@final
class Line(TypedDict):
    kind: Literal["line", "line of a call"]
    text: str


@final
class Retold(TypedDict):
    """Damage, healing or a condition. `words` follow the target's name."""

    kind: Literal["retold"]
    request: str
    target: str
    words: str
    actor: str
    toll: Toll


Event = (
    Presence
    | ChangedSides
    | Opening
    | LeaderRolled
    | Remark
    | Blow
    | Answered
    | Affected
    | NumbersSet
    | Marked
    | Refilled
    | Grew
    | Spent
    | Turning
    | Ended
    | Rolled
    | Withdrawn
    | Tried
    | SeatRolled
    | Shown
    | Called
    | Results
    | Passed
    | Proposed
    | Decided
    | Said
    | Replied
    | Gave
    | Edited
    | Line
    | Retold
)


def no_toll() -> Toll:
    return Toll(vitals=[], fell=False, status="", death_roll=[])


def roll_in(event: Event) -> str:
    """The id in the log of the roll that it is about, if there is one."""
    if "roll" not in event:
        return ""
    return event["roll"]


def request_in(event: Event) -> str:
    if "request" not in event:
        return ""
    return event["request"]
