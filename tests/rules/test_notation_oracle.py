"""Notation is drawn together with its meaning, which is worked out here without the parser."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import floor, prod

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from dicecall.rules import RollError, odds, roll
from rules.dice.rolls import NOTATION, AnyDice

ARITHMETIC = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "*": lambda a, b: a * b,
    "/": lambda a, b: floor(Fraction(a, b)),
}
labels = st.sampled_from(["", "", "[fire]", " [drop lowest]", " cold iron "])


@st.composite
def dice(draw):
    size, sides = draw(st.integers(1, 3)), draw(st.integers(1, 4))
    kept = draw(st.integers(1, size))
    code, chosen = draw(
        st.sampled_from(
            [
                ("", slice(None)),
                (f"kh{kept}", slice(-kept, None)),
                (f"kl{kept}", slice(kept)),
                (f"dl{size - kept}", slice(-kept, None)),
                (f"dh{size - kept}", slice(kept)),
            ]
        )
    )
    return ("leaf", f"{size}d{sides}{code}{draw(labels)}", [sides] * size, chosen)


numbers = st.builds(lambda n, label: ("number", f"{n}{label}", n), st.integers(0, 9), labels)
trees = st.recursive(
    dice() | numbers, lambda tree: st.tuples(st.sampled_from("+-*/"), tree, tree), max_leaves=6
)


def written(tree, least=0):
    """With only the brackets that precedence needs."""
    if tree[0] not in ARITHMETIC:
        return tree[1]
    rank = 1 if tree[0] in "+-" else 2
    text = f"{written(tree[1], rank)}{tree[0]}{written(tree[2], rank + 1)}"
    return f"({text})" if rank < least else text


def sides_of(tree):
    if tree[0] in ARITHMETIC:
        return sides_of(tree[1]) + sides_of(tree[2])
    return tree[2] if tree[0] == "leaf" else []


def value(tree, faces):
    if tree[0] in ARITHMETIC:
        return ARITHMETIC[tree[0]](value(tree[1], faces), value(tree[2], faces))
    return sum(sorted(next(faces) for _ in tree[2])[tree[3]]) if tree[0] == "leaf" else tree[2]


def every_throw(tree):
    throws = product(*(range(1, sides + 1) for sides in sides_of(tree)))
    return {faces: value(tree, iter(faces)) for faces in throws}


def has_unsafe_divisor(tree):
    if tree[0] not in ARITHMETIC:
        return False
    if has_unsafe_divisor(tree[1]) or has_unsafe_divisor(tree[2]):
        return True
    values = every_throw(tree[2]).values()
    return tree[0] == "/" and min(values) <= 0 <= max(values)


@settings(max_examples=300)
@given(trees, st.data())
def test_totals_and_odds_equal_brute_force(tree, data):
    assume(prod(sides_of(tree)) <= 1500)
    text = written(tree)
    # After a bare label, a slash before dice or another bare label reads as "or" and "per".
    assume("iron /" not in text)
    is_only_words = "iron" in text and not sides_of(tree)
    if has_unsafe_divisor(tree) or is_only_words:
        cause = "clear of zero" if has_unsafe_divisor(tree) else "no dice here"
        with pytest.raises(RollError, match=cause):
            roll("dice", notation=text)
        return
    throws = every_throw(tree)
    counts = sorted(Counter(throws.values()).items())
    assert list(odds("dice", notation=text).totals.items()) == [
        (total, Fraction(count, len(throws))) for total, count in counts
    ]
    faces = data.draw(st.sampled_from(list(throws)))
    checked = AnyDice.check([("notation", text)])
    result = checked.resolve(faces)
    assert result.total == throws[faces] == sum(part.value for part in checked.parts(result.dice))
    assert NOTATION.parse(NOTATION.tidy(text)) == NOTATION.parse(text)
