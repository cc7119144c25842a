"""Odds by running a roll's own resolver over every possible set of faces."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import product
from typing import Protocol

from .chances import TargetOdds
from .faces import Slot
from .result import Outcome, Score
from .targets import Target
from .wording import number


class Judge(Protocol):
    """The part of a roll that its odds depend on: how it judges a score."""

    outcomes: tuple[Outcome, ...]

    def judge(self, score: Score, target: int) -> Outcome: ...


def count_scores(slots: Iterable[Slot], score: Callable[[Sequence[int]], Score]) -> Counter[Score]:
    """How many sets of faces give each score."""
    faces = (range(1, slot.sides + 1) if slot.decides else (1,) for slot in slots)
    ways = Counter(map(score, product(*faces)))
    return Counter({Score(*numbers): count for numbers, count in ways.items()})


class Spread:
    """The chances that follow from a roll's counted scores."""

    def __init__(self, roll: Judge, ways: Counter[Score]) -> None:
        self._roll, self._ways, self._all = roll, ways, ways.total()

    @property
    def lowest(self) -> int:
        return min(self._ways).total

    @property
    def highest(self) -> int:
        return max(self._ways).total

    def totals(self) -> dict[int, Fraction]:
        ways: Counter[int] = Counter()
        for (total, _), count in self._ways.items():
            ways[total] += count
        return {total: Fraction(ways[total], self._all) for total in sorted(ways)}

    def success(self, targets: Iterable[Target]) -> Fraction:
        """The chance of succeeding against all of them, which is against the hardest."""
        hardest, judge = max(target.value for target in targets), self._roll.judge
        won = sum(count for score, count in self._ways.items() if judge(score, hardest).success)
        return Fraction(won, self._all)

    def against(self, target: Target) -> TargetOdds:
        ways, judge = dict.fromkeys(self._roll.outcomes, 0), self._roll.judge
        for score, count in self._ways.items():
            ways[judge(score, target.value)] += count
        won = sum(count for outcome, count in ways.items() if outcome.success)
        why = ""
        if won == 0:
            why = f"Impossible: even the highest total, {number(self.highest)}, is not enough."
        elif won == self._all:
            why = f"Certain: even the lowest total, {number(self.lowest)}, is enough."
        outcomes = {outcome.name: Fraction(count, self._all) for outcome, count in ways.items()}
        return TargetOdds(target.value, target.name, Fraction(won, self._all), outcomes, why)

    def deciding_targets(self) -> range:
        """The targets over which the odds change, from the easiest to the hardest."""
        low, high = self.lowest - 1, self.highest + 1
        easiest, hardest = self.success([Target(low)]), self.success([Target(high)])
        while low < high and self.success([Target(low + 1)]) == easiest:
            low += 1
        while low < high and self.success([Target(high - 1)]) == hardest:
            high -= 1
        return range(low, high + 1)


def at_least(needed: int, chances: Iterable[Fraction]) -> Fraction:
    """The chance that so many of some independent rolls succeed."""
    exactly = [Fraction(1)]
    for chance in chances:
        pairs = zip([*exactly, Fraction(0)], [Fraction(0), *exactly], strict=True)
        exactly = [same * (1 - chance) + fewer * chance for same, fewer in pairs]
    return sum(exactly[needed:], Fraction(0))
