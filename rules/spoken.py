"""Results that a player said aloud: a total and one face, with no dice to check them by."""

from collections.abc import Mapping
from typing import NamedTuple

from .errors import RollError
from .kind import Roll, read_fields
from .result import Die, Result, Score


class Throw(NamedTuple):
    """What the dice came to, before any target is looked at."""

    roll: Roll
    score: Score
    dice: tuple[Die, ...] = ()

    def conclude(self) -> Result:
        return self.roll.conclude(self.score, self.dice)


def from_spoken(roll: Roll, given: Mapping[str, str]) -> Throw:
    said = roll.complete(read_fields(roll.spoken_fields, given.items()))
    for name in ("total", "face"):
        if name not in said:
            raise RollError("Type the number that the player said.", name)
    return Throw(*roll.from_spoken(roll.values, said))
