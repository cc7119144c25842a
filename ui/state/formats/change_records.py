"""Today's shape of a condition, and of a recorded change to someone. See docs/formats.md first."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import TypedDict

from rules.binding import NOTHING
from rules.fields import MAX_NAME, MAX_TEXT, Number
from ui.state.formats.beats import ThrownDie, check_dice
from ui.state.formats.untrusted import at_most, require

MAX_TURNS = 200
MAX_CONDITIONS = 8  # that can be given to one bearer
CHANGES_KEPT = 30  # by each bearer

_ANY_NUMBER = Number("number", "A condition’s number")
_MOST_STEPS = 20
_MOST_STORED_CONDITIONS = 3 * MAX_CONDITIONS  # the GM, a player and the game may each give some


class Condition(TypedDict):
    """A state that a character or a combatant is in."""

    name: str  # in the GM's words; empty for one of the game's, which its key names
    number: str
    turns: int  # of its bearer's; 0 where it lasts as the game says, or until it is cleared
    fresh: bool  # it came after the bearer had acted, so this turn does not count
    fields: dict[str, str]  # its effect on the bearer's rolls
    secret: bool  # from the players
    damage: str  # that it deals on each of its bearer's turns: a number or dice
    direct: bool  # that damage skips whatever would soak it up


class Deed(TypedDict):
    """What is done to someone, besides by an attack. The amounts are rolled already."""

    harm: str
    heal: str
    conditions: list[Condition]  # one or none
    direct: bool  # the harm skips whatever would soak it up
    half: bool  # where a roll avoids it, a success still takes half the harm
    dice: list[ThrownDie]  # that were thrown for the amount


class How(StrEnum):
    """The ways to change a vital."""

    HARM = "harm"
    DIRECT_HARM = "direct harm"  # skips whatever would soak it up
    EARLIER_HARM = "earlier harm"  # which was only counted, as damage taken
    HEAL = "heal"
    ADD = "add"
    SET = "set"
    REFILL = "refill"


class VitalStep(TypedDict):
    how: How
    key: str  # the vital or, for harm, the body part
    amount: int
    protections: dict[str, int]  # what harm met, such as armour, which may be changed later


class Thing(TypedDict):
    """Something that is added to a character's gear."""

    name: str
    count: int
    note: str


class CharacterChange(TypedDict):
    """What was meant to happen to someone. Its id is the same on every device."""

    id: str
    cause: str  # in words that any player may read, unless it is `secret`
    vitals: list[VitalStep]
    gained: dict[str, Condition]
    updated: dict[str, Condition]  # each counts only while its bearer still has that condition
    lost: list[str]
    things: list[Thing]
    secret: bool  # it is about secret conditions alone, and never leaves the GM's device


class ChangeResult(TypedDict):
    """What a change came to, which is enough to reverse it."""

    dealt: dict[str, int]  # to each vital
    unknown: list[str]  # vitals that had no number before
    added: list[str]  # the ids of conditions
    replaced: dict[str, Condition]  # those that it took off or altered, as they were
    things: list[Thing]


class AppliedChange(TypedDict):
    order: int
    change: CharacterChange
    result: ChangeResult


class Amendment(TypedDict):
    """A change, which takes the place of any with its id. An empty one undoes that."""

    change: CharacterChange
    was: ChangeResult  # of the one that it replaces, for a bearer who no longer keeps that


class Bearer(TypedDict):
    """What a sheet and a combatant both have. Only ui/state/sheets/ledger.py changes a vital."""

    values: dict[str, str]
    conditions: dict[str, Condition]
    changes: dict[str, AppliedChange]  # the latest, by id


def new_condition(name: str = "", number: str = "", turns: int = 0) -> Condition:
    return Condition(
        name=name,
        number=number,
        turns=turns,
        fresh=False,
        fields={},
        secret=False,
        damage="",
        direct=False,
    )


def new_deed(harm: str = "", heal: str = "", conditions: Sequence[Condition] = ()) -> Deed:
    return Deed(
        harm=harm, heal=heal, conditions=list(conditions), direct=False, half=False, dice=[]
    )


def vital_step(how: How, key: str, amount: int = 0) -> VitalStep:
    return VitalStep(how=how, key=key, amount=amount, protections={})


def additions(amounts: Mapping[str, int]) -> list[VitalStep]:
    return [vital_step(How.ADD, key, amount) for key, amount in amounts.items() if amount]


def new_change(key: str, cause: str = "", vitals: Sequence[VitalStep] = ()) -> CharacterChange:
    return CharacterChange(
        id=key,
        cause=cause,
        vitals=list(vitals),
        gained={},
        updated={},
        lost=[],
        things=[],
        secret=False,
    )


def result_of(dealt: Mapping[str, int] = NOTHING) -> ChangeResult:
    return ChangeResult(dealt=dict(dealt), unknown=[], added=[], replaced={}, things=[])


def does_anything(change: CharacterChange) -> bool:
    conditions = change["gained"] or change["updated"] or change["lost"]
    return bool(change["vitals"] or conditions or change["things"])


def check_condition(condition: Condition) -> None:
    number = condition["number"]
    at_most(MAX_NAME, condition["name"], "characters in a name")
    at_most(MAX_NAME, condition["damage"], "characters of damage")
    at_most(2, condition["fields"], "effects of a condition")
    require(0 <= condition["turns"] <= MAX_TURNS, f"A condition lasts at most {MAX_TURNS} turns.")
    require(_ANY_NUMBER.tidy(number) == number, "A number is not in its plain form.")
    for text in condition["fields"].values():
        at_most(MAX_NAME, text, "characters in an effect")


def check_deed(deed: Deed) -> None:
    at_most(1, deed["conditions"], "condition at a time")
    at_most(MAX_TEXT, deed["harm"] + deed["heal"], "characters of damage")
    check_dice(deed["dice"])
    for condition in deed["conditions"]:
        check_condition(condition)


def check_amendment(change: CharacterChange, result: ChangeResult) -> None:
    at_most(MAX_TEXT, change["cause"], "characters in the cause of a change")
    at_most(_MOST_STEPS, change["vitals"], "vitals in one change")
    at_most(2, [*change["things"], *result["things"]], "things in one change")
    for conditions in (change["gained"], change["updated"], result["replaced"]):
        at_most(_MOST_STORED_CONDITIONS, conditions, "conditions in one change")
        for condition in conditions.values():
            check_condition(condition)


def check_bearer(bearer: Bearer) -> None:
    at_most(_MOST_STORED_CONDITIONS, bearer["conditions"], "conditions on one bearer")
    at_most(2 * CHANGES_KEPT, bearer["changes"], "recorded changes")  # two tabs may each add some
    for condition in bearer["conditions"].values():
        check_condition(condition)
    for key, applied in bearer["changes"].items():
        require(applied["change"]["id"] == key, "A recorded change is damaged.")
        check_amendment(applied["change"], applied["result"])


def is_only_damage(change: CharacterChange) -> bool:
    is_damage = all(each["how"] == How.HARM for each in change["vitals"])
    more = change["gained"] or change["updated"] or change["lost"] or change["things"]
    return bool(change["vitals"]) and is_damage and not more
