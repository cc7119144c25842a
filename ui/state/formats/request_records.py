"""Today's shape of a stored request. See docs/formats.md before changing it."""

from enum import StrEnum
from typing import TypedDict

from rules.fields import MAX_NAME, MAX_TEXT
from ui.state.formats.beats import Moment, ThrownDie
from ui.state.formats.change_records import Condition
from ui.state.formats.checks import check_step
from ui.state.formats.records import Step
from ui.state.formats.untrusted import at_most


class State(StrEnum):
    HELD = "held"  # not asked yet
    OPEN = "open"
    PASSED = "passed"  # the player will not roll, but may change their mind
    ANSWERED = "answered"
    WITHDRAWN = "withdrawn"


class Decision(StrEnum):
    """The GM's answer to a player who used something other than what was asked for."""

    NONE = ""
    ACCEPTED = "accepted"
    DECLINED = "declined"  # never stored: the answer is set aside, and the roll is owed again


class Purpose(StrEnum):
    CALL = "call"
    ATTACK = "attack"  # the attacker rolls
    DEFENSE = "defense"  # the target rolls against an attack
    DEATH = "death"  # owed only for as long as its roller is dying
    INITIATIVE = "initiative"
    CHECK = "check"  # any other roll that the GM asks for in a fight
    DEED = "deed"  # no roll at all, but something done that waits to be applied


class Hit(StrEnum):
    """How far an attack in a fight has got, once it is rolled."""

    NONE = ""
    NEEDS_TARGET = "needs target"
    WAITING = "waiting"
    SETTLED = "settled"  # its damage was applied or skipped


class Follows(TypedDict):
    """What hangs on a roll in a fight, and what it has done there so far."""

    attacker: str  # these two are combatants' ids
    target: str
    move: str  # its name
    damage: str
    damage_dice: list[ThrownDie]
    heal: str
    conditions: list[Condition]
    direct: bool  # the damage skips whatever would soak it up
    half: bool  # the target's success still takes half of it
    extra: bool  # a player did it when they had no turn left
    screened: bool  # players are not shown the dice of the foe in it
    outcome: str
    moment: Moment
    hit: Hit
    halved: bool  # this hit
    reactions: list[str]  # the names of those that the target is offered
    reacted: bool  # the target has taken one of them up
    made_as: str  # the Reaction that a set-aside attack was meant as
    dealt: dict[str, int]  # to the target's vitals
    blow: str  # names the changes that its damage made or, for a death roll, that called for it
    dying_after: str  # for a death roll: the id of its roller's latest change before that


class Request(Step):
    """One roll that one roller owes. Its id starts with its call's or fight's, and a dot.

    For a deed, `secret` says that players are not told its cause.
    """

    order: int
    purpose: Purpose
    state: State
    reopened: int  # how many times
    answer: str  # the id in the log of the one answer that stands
    others: list[str]  # those of its answers that do not, any of which the GM may take instead
    disputed: bool  # one of them is news that the GM has not looked at
    proposed: dict[str, str]  # picks that the player would use instead, until the GM decides
    how: str  # in the player's words
    decision: Decision
    follows: Follows


def check_request(request: Request) -> None:
    if request["purpose"] != Purpose.DEED:
        check_step(request)
    for name in request["proposed"].values():
        at_most(MAX_NAME, name, "characters in a name")
    at_most(MAX_TEXT, request["how"], "characters in a proposal")
    at_most(MAX_TEXT, request["follows"]["damage"], "characters of damage")
