"""Results that a player said aloud, with no dice to check them by."""

from collections.abc import Mapping
from typing import NamedTuple

from .errors import RollError
from .faces import read_face
from .fields import Number
from .kind import Roll, read_fields
from .result import Die, Result, Score, TargetResult

WORD = "success"  # "yes" or "no", for a result that was said with no total


class Throw(NamedTuple):
    """What the dice came to, before any target is looked at."""

    roll: Roll
    score: Score
    dice: tuple[Die, ...] = ()  # of a spoken result, only those that are rolled for a cost
    success: bool | None = None  # where that is all that was said

    @property
    def has_all_dice(self) -> bool:
        return bool(self.dice) and len(self.dice) == len(self.roll.slots)

    def conclude(self) -> Result:
        roll, success = self.roll, self.success
        if success is None:
            return roll.conclude(self.score, self.dice)
        fitting = (each for each in roll.outcomes if each.success == success)
        name = min(fitting, key=lambda each: each.tone not in ("good", "bad")).name
        results = tuple(TargetResult(*target, success, name, "", "") for target in roll.targets)
        facts = roll.cost_facts(self.dice)
        return Result(roll.id, self.dice, 0, results, name, "No total was given.", (), facts)


def said_in_a_word(success: bool) -> dict[str, str]:
    return {WORD: "yes" if success else "no"}


def cost_fields(roll: Roll) -> list[Number]:
    """A field for the face of each die that is rolled for a cost, since no total includes it."""
    return [
        Number(f"{slot.label.lower()}_face", f"{slot.label} d{slot.sides} face", 1, slot.sides)
        for slot in roll.slots
        if not slot.decides
    ]


def _cost_dice(roll: Roll, given: Mapping[str, str]) -> tuple[Die, ...]:
    dice, slots = [], (slot for slot in roll.slots if not slot.decides)
    for slot, field in zip(slots, cost_fields(roll), strict=True):
        try:
            if text := given.get(field.name):
                dice.append(Die(slot.sides, read_face(slot.sides, text), slot.label))
        except RollError as error:
            raise RollError(error.problem, field.name) from None
    return tuple(dice)


def from_spoken(roll: Roll, given: Mapping[str, str]) -> Throw:
    """Reads a result that was said aloud.

    `given` has the roll's `spoken_fields` or else `WORD`, and any of its `cost_fields`.
    """
    dice, costs = _cost_dice(roll, given), {field.name for field in cost_fields(roll)}
    if WORD in given and len({each.success for each in roll.outcomes}) == 2:
        return Throw(roll, Score(0, 0), dice, given[WORD] == "yes")
    rest = (pair for pair in given.items() if pair[0] not in costs)
    said = roll.complete(read_fields(roll.spoken_fields, rest))
    for name in ("total", "face"):
        if name not in said:
            raise RollError("Type the number that the player said.", name)
    return Throw(*roll.from_spoken(roll.values, said), dice)


def require_costs(roll: Roll, given: Mapping[str, str]) -> None:
    """Refuses a new spoken result that lacks the face of a die which was staked."""
    for field in cost_fields(roll):
        if not given.get(field.name, "").strip():
            raise RollError("Type the face that it showed.", field.name)
