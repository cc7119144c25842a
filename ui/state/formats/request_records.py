"""Today's shape of a stored request. See docs/formats.md before changing it."""

from enum import StrEnum
from typing import TypedDict

from rules.fields import MAX_NAME, MAX_TEXT
from ui.state.formats.checks import at_most, check_step
from ui.state.formats.fight_records import Condition
from ui.state.formats.records import Step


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
    DECLINED = "declined"


class Purpose(StrEnum):
    CALL = "call"
    ATTACK = "attack"  # the attacker rolls
    DEFENSE = "defense"  # the target rolls against an attack
    DEATH = "death"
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
    heal: str
    conditions: list[Condition]
    outcome: str
    hit: Hit
    reactions: list[str]  # the names of those that the target is offered
    dealt: dict[str, int]  # to the target's vitals
    paid: dict[str, int]  # to the roller's, beyond what the roll had cost outside the fight


class Request(Step):
    """One roll that one roller owes. Its id starts with its call's or fight's, and a dot."""

    order: int
    purpose: Purpose
    state: State
    reopened: int  # how many times
    answer: str  # its id in the log
    removed: list[str]  # earlier answers, which must not count again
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
