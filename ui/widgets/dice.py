"""Dice as elements. The build's CSS puts each face in its place, and the browser animates them."""

import random
from collections.abc import Sequence

from ..browser.nodes import Node, h
from ..state.records import ShownDie

SOLIDS = (4, 6, 8, 10, 12, 20)
MOST_SOLIDS = 20  # more would tax a phone, so a bigger handful shows only its front faces
_CROWDS = {"few": 3, "some": 6, "many": MOST_SOLIDS}


def outline(sides: int, label: str) -> Node:
    return h(f"span.flat.d{sides}" if sides in SOLIDS else "span.flat.token", label)


def numerals(sides: int, front: int) -> list[int]:
    """In the CSS's order: the front first, and opposite faces together, summing to sides + 1."""
    others = [low for low in range(1, sides // 2 + 1) if low not in (front, sides + 1 - front)]
    return [n for first in (front, *others) for n in (first, sides + 1 - first)]


def throw_style() -> str:
    """A different flight each time. It ends at rest, so it has no say in the result."""
    spins = (f"--r{axis}:{random.choice((-1, 1)) * random.randint(420, 900)}deg" for axis in "xyz")
    start = f"--from-x:{random.randint(-260, -120)}px;--from-y:{random.randint(-30, 50)}px"
    return f"{';'.join(spins)};{start};--flight:{random.randint(840, 1020)}ms"


def _body(sides: int, face: int, solid: bool) -> Node:
    if sides not in SOLIDS or not solid or not 1 <= face <= sides:
        return outline(sides, str(face))
    faces = [h("i.marked" if n in (6, 9) else "i", str(n)) for n in numerals(sides, face)]
    return h(f".solid.d{sides}", faces)


def die(shown: ShownDie, solid: bool, flight: str | None, caption: str, rolled: bool) -> Node:
    sides, face, role = shown["sides"], shown["face"], shown["role"]
    is_die = rolled and (sides > 1 or role != "unskilled")
    return h(
        ".die",
        h(".flight", h(".shadow"), h(".bounce", _body(sides, face, solid))),
        h("span.caption", caption),
        data_sides=sides if is_die else None,
        data_face=face if is_die else None,
        data_size=sides,
        data_role=role or None,
        style=flight,
    )


def crowding(dice: Sequence[object]) -> str:
    return next((word for word, most in _CROWDS.items() if len(dice) <= most), "heap")
