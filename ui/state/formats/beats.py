"""Today's shape of a beat: one thing that happened in play, in the parts that the stage shows."""

from collections.abc import Sequence
from enum import StrEnum
from typing import TypedDict

from rules.result import Die, DieUse
from ui.state.formats.untrusted import Refused

MOST_DICE = 20  # that are kept to be thrown. Of a bigger handful, only the total is told


class ThrownDie(TypedDict):
    sides: int
    face: int
    use: DieUse


class Moment(StrEnum):
    """What makes a beat one to be felt."""

    NONE = ""
    CRITICAL = "critical"
    FUMBLE = "fumble"
    REVEALED = "revealed"  # the outcome of a roll against a secret number
    BEGINS = "begins"
    APPEARS = "appears"
    WOUNDED = "wounded"
    LIMIT = "limit"  # of a vital that rises
    DYING = "dying"
    DEATH = "death"
    FALLS = "falls"  # a creature does, where a character would die
    VICTORY = "victory"
    OVER = "over"  # a fight ends with no victory
    SURVIVES = "survives"  # how one character came out of a fight
    GAIN = "gain"


class Named(TypedDict):
    """Someone in a beat. Only a character has an `id`, which is its sheet's on the GM's device."""

    id: str
    name: str
    look: str


class Beat(TypedDict):
    """A roll, or a moment. An attack is `who`'s on `whom`, whichever of the two rolled."""

    moment: Moment
    who: Named
    what: str  # the name of the attack or the roll. A moment with no roll has none
    whom: Named
    headline: str  # such as "Hit for 5"
    tone: str  # how it went for the party
    dice: list[ThrownDie]
    defended: bool  # the dice are those of `whom`
    damage: list[ThrownDie]
    detail: str  # such as the sum
    after: str  # what follows from it
    roll: str  # its id in the log. Players are never given one


def no_one() -> Named:
    return Named(id="", name="", look="")


def new_beat(headline: str, moment: Moment = Moment.NONE, who: Named | None = None) -> Beat:
    return Beat(
        moment=moment,
        who=who or no_one(),
        what="",
        whom=no_one(),
        headline=headline,
        tone="",
        dice=[],
        defended=False,
        damage=[],
        detail="",
        after="",
        roll="",
    )


def as_thrown(dice: Sequence[Die]) -> list[ThrownDie]:
    """For dice of damage."""
    if len(dice) > MOST_DICE:
        return []
    uses = {"dropped": DieUse.DROPPED}
    return [
        ThrownDie(sides=each.sides, face=each.face, use=uses.get(each.role, DieUse.COUNTS))
        for each in dice
    ]


def check_dice(dice: Sequence[ThrownDie]) -> None:
    if len(dice) > MOST_DICE or not all(1 <= each["face"] <= each["sides"] for each in dice):
        raise Refused("Its dice are damaged.")
