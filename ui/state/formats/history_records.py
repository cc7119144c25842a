"""Today's shape of what happened in a fight or at a table. See docs/formats.md first."""

from enum import StrEnum
from typing import TypedDict

from ui.state.formats.checks import require

NUMBER_DIGITS = 6


class Happened(StrEnum):
    """The kinds of event. ui/state/fights/story.py words those of a fight."""

    TEXT = "text"  # a line that an earlier release wrote
    JOINED = "joined"
    LEFT = "left"
    SURPRISED = "surprised"
    LEADER_ROLLED = "leader rolled"
    ACTS_FIRST = "acts first"
    REACTED = "reacted"
    BROKE_A_BAN = "broke a ban"
    MISSED = "missed"
    HIT = "hit"
    ANSWERED = "answered"
    SPARED = "spared"
    AFFECTED = "affected"  # by a deed, or by failing a roll that the GM asked for
    CHANGED_SIDES = "changed sides"
    REVEALED = "revealed"
    REACHED_A_LIMIT = "reached a limit"
    GREW = "grew"
    HARMED = "harmed"
    HEALED = "healed"
    SET = "set"
    REFILLED = "refilled"
    GAINED = "gained"  # these three are about a condition
    CLEARED = "cleared"
    EXPIRED = "expired"
    SPENT = "spent"  # what a roll adds to the experience share
    ENDED = "ended"
    ROLLED = "rolled"
    TRIED = "tried"  # a roll in mid-fight that nobody asked for
    SHOWN = "shown"  # from here, only at a table
    CALLED = "called"
    PASSED = "passed"
    PROPOSED = "proposed"
    DECIDED = "decided"
    RESULTS = "results"
    SAID = "said"
    EDITED = "edited"


class VitalChange(TypedDict):
    label: str
    before: int
    after: int


class Event(TypedDict):
    """One thing that happened, as data. A later event about the same request replaces it."""

    kind: Happened
    actor: str  # a combatant's id in a fight, and a seat's at a table
    targets: list[str]
    request: str
    roll: str  # its id in the log
    what: str  # the name of a move, roll, condition or side, or a call's id
    detail: str
    outcome: str
    amount: int
    vitals: list[VitalChange]
    only_for: list[str]  # seats; empty for everyone


class Edit(TypedDict):
    """One value before and after, each as JSON in a list, or empty where there was none."""

    path: list[str]
    before: str
    after: str


class Undo(TypedDict):
    """What a change did, in a form that can be taken back."""

    edits: list[Edit]  # each path starts with a collection and a key
    vitals: dict[str, dict[str, int]]  # what it added, by sheet


class HistoryStep(TypedDict):
    """The events of one action. Its id is `GROUP.NUMBER.UNIQUE`, and the number gives the order."""

    id: str
    round: int
    label: str  # for the Undo button; empty where it cannot be undone
    events: list[Event]
    undo: Undo


def new_event(
    kind: Happened,
    actor: str = "",
    *targets: str,
    request: str = "",
    roll: str = "",
    what: str = "",
    detail: str = "",
    outcome: str = "",
    amount: int = 0,
) -> Event:
    return Event(
        kind=kind,
        actor=actor,
        targets=list(targets),
        request=request,
        roll=roll,
        what=what,
        detail=detail,
        outcome=outcome,
        amount=amount,
        vitals=[],
        only_for=[],
    )


def nothing_to_undo() -> Undo:
    return {"edits": [], "vitals": {}}


def number_of(step_id: str) -> int:
    return int(step_id.split(".")[1])


def check_history_step(step: HistoryStep) -> None:
    _, number, *_ = f"{step['id']}.".split(".")
    require(number.isdigit(), "A step’s id is not valid.")
    require(all(len(edit["path"]) > 1 for edit in step["undo"]["edits"]), "A step is damaged.")
