"""The exact distribution of free notation. The only module that needs icepool."""

from collections.abc import Sequence
from fractions import Fraction

from ..errors import RollError
from .notation import Term

# In the units of `cost`; about half a second in a browser.
BUDGET = 170_000


def cost(terms: Sequence[Term]) -> int:
    """An estimate of icepool's steps, made before it starts, since it cannot be interrupted."""
    steps, width = 0, 1
    for term in terms:
        if not term.sides:
            continue
        own_width = term.kept * (term.sides - 1) + 1
        if term.kept == 1:
            steps += term.sides * term.size
        elif term.kept < term.size:
            steps += term.sides * term.size * (own_width * term.kept + 10 * term.size) // 3
        else:
            steps += (term.size - 1) * own_width * term.sides // 2
        steps += width * own_width
        width += own_width - 1
    return steps + 30 * width


def totals(terms: Sequence[Term]) -> dict[int, Fraction]:
    if cost(terms) > BUDGET:
        problem = "The exact odds of so many dice would take too long. They still roll."
        raise RollError(problem, "notation")
    import icepool

    dice: icepool.Die[int] = icepool.Die([0])
    for term in terms:
        if not term.sides:
            continue
        die = icepool.d(term.sides)
        if term.kept == term.size:
            summed = term.size @ die
        else:
            summed = (die.highest if term.keeps_highest else die.lowest)(term.size, term.kept)
        dice = dice + summed if term.sign > 0 else dice - summed
    constant = sum(term.sign * term.size for term in terms if not term.sides)
    return {total + constant: Fraction(ways, dice.denominator()) for total, ways in dice.items()}
