"""A tray of dice as elements. The CSS sizes, shapes and throws them from the numbers given here."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from math import ceil
from random import Random
from typing import Any, NamedTuple

from ui.controls.nodes import Node, h

SOLIDS = (4, 6, 8, 10, 12, 20)
TUMBLE_SECONDS = 1.1
_PERCENTILE = 100
_MOST_SOLIDS = 20  # more would tax a phone, so a bigger handful shows only its front faces
# Width over height. The dice are laid out for each, and dice-tray.css picks the nearest.
_TRAY_SHAPES = {"line": 4.8, "strip": 2.9, "wide": 1.85, "box": 1.2}


class Face(NamedTuple):
    sides: int
    face: int
    role: str = ""  # or "lower", "aside", "dropped" or "fixed"
    caption: str = ""
    colour: str = ""  # its roller's


def outline(sides: int, label: str) -> Node:
    """Drawn in the colour of the text around it, and as large as `--outline-size`."""
    return h(f"span.flat.d{sides}" if sides in SOLIDS else "span.flat.disc", label)


def _even_rows(widths: Sequence[int], aspect: float) -> list[list[int]]:
    """The widths in as many rows as leave the dice largest."""
    total = sum(widths)
    count = min(range(1, len(widths) + 1), key=lambda n: max(ceil(total / n) / aspect, n * 1.1))
    rows: list[list[int]] = [[] for _ in range(count)]
    before = 0
    for width in widths:
        rows[int((before + width / 2) * count / total)].append(width)
        before += width
    return rows


@lru_cache(maxsize=16)
def _layout(widths: tuple[int, ...]) -> tuple[str, list[str]]:
    """The style of the tray, and that of each die: its place, in cells from the middle."""
    grid, places = "", [""] * len(widths)
    for shape, aspect in _TRAY_SHAPES.items() if widths else ():
        rows = _even_rows(widths, aspect)
        grid += f"--{shape}-columns:{max(map(sum, rows))};--{shape}-rows:{len(rows)};"
        index = 0
        for down, row in enumerate(rows):
            left, y = -sum(row) / 2, down - (len(rows) - 1) / 2
            for width in row:
                places[index] += f"--{shape}-x:{left + width / 2};--{shape}-y:{y};"
                left += width
                index += 1
    return grid, places


def _flight_style(chance: Random) -> str:
    """One die's flight and resting pose. It has no say in the result."""
    between = chance.uniform
    spin = between(0.7, 1.2) * (1 if between(-1, 1) > 0 else -1)
    seconds = between(0.86, 0.99) * TUMBLE_SECONDS
    return (
        f"--lane:{between(-1, 1):.2f};--force:{between(0, 1):.2f};--spin:{spin:.2f};"
        f"--twist:{between(-200, 200):.0f}deg;--flight:{seconds:.2f}s;"
        f"--nudge-x:{between(-1, 1):.2f};--nudge-y:{between(-1, 1):.2f};"
        f"--lean:{between(-9, 9):.1f}deg"
    )


def _numbers(sides: int, front: int) -> list[int]:
    """In the CSS's order: the front first, and opposite faces together, summing to sides + 1."""
    others = [low for low in range(1, sides // 2 + 1) if low not in (front, sides + 1 - front)]
    return [n for first in (front, *others) for n in (first, sides + 1 - first)]


def _solid(sides: int, numerals: Sequence[object]) -> Node:
    alike_upside_down = (6, 9) if sides >= 9 else ()
    faces = [h("i.underlined" if n in alike_upside_down else "i", str(n)) for n in numerals]
    return h(".pose", h(".solid", faces))


def _bodies(sides: int, face: int, heaped: bool, flat: bool) -> dict[str, Node]:
    """What is thrown for one die, by its classes."""
    if heaped or sides not in (*SOLIDS, _PERCENTILE) or not 1 <= face <= sides:
        return {"plain": outline(sides, "" if flat else str(face))}
    if flat:
        halves = ("d10.tens", "d10.units") if sides == _PERCENTILE else (f"d{sides}",)
        return {classes: h(".pose") for classes in halves}
    if sides == _PERCENTILE:
        tens, units = (_numbers(10, digit or 10) for digit in divmod(face, 10))
        return {
            "d10.tens": _solid(10, [f"{n % 10}0" for n in tens]),
            "d10.units": _solid(10, [n % 10 for n in units]),
        }
    return {f"d{sides}": _solid(sides, _numbers(sides, face))}


def _material(die: Face, turn: int) -> str:
    """Two colours take turns, so that neighbours can be told apart."""
    return "third" if die.role == "aside" else ("first", "second")[turn % 2]


def _flights(die: Face, turn: int, chance: Random, heaped: bool, flat: bool) -> list[Node]:
    bodies = _bodies(die.sides, die.face, heaped, flat)
    return [
        h(
            f".flight.{classes}.{_material(die, turn + index)}",
            body if heaped else h(".bounce", body),
            style=f"{_flight_style(chance)};--digits:{len(str(die.face))}",
        )
        for index, (classes, body) in enumerate(bodies.items())
    ]


def tray(
    dice: Sequence[Face],
    look: str,
    *,
    seed: int = 0,
    tumbling: bool = False,
    rolled: bool = True,
    captions: bool = True,
    flat: bool = False,
    in_a_row: bool = False,
    heaped: bool = False,
    **options: Any,
) -> Node:
    """Fills its parent. A new throw needs a new `key`, or the browser will not start it again.

    `flat` leaves out the faces, which can join the same elements in mid-flight. Dice
    `in_a_row` are of one colour, and are not those of the current roll. Those that are
    `heaped`, as a big handful always is, show only their front faces.
    """
    heaped = heaped or len(dice) > _MOST_SOLIDS
    captioned = captions and not heaped and any(die.caption for die in dice)
    widths = tuple(2 if die.sides == _PERCENTILE and not heaped else 1 for die in dice)
    grid, places = _layout(widths)
    chance = Random(seed)
    heading = chance.choice((-1, 1))
    turns = accumulate(widths, initial=0)
    children = []
    for die, width, place, turn in zip(dice, widths, places, turns, strict=False):
        has_result = rolled and die.role != "fixed"
        children.append(
            h(
                ".die.percentile" if width == 2 else ".die",
                _flights(die, 0 if in_a_row else turn, chance, heaped, flat),
                captioned and not tumbling and h("span.die-caption", die.caption),
                data_sides=die.sides if has_result and not in_a_row else None,
                data_face=die.face if has_result and not in_a_row else None,
                data_role=die.role or None,
                data_colour=die.colour or None,
                data_thrown=tumbling and has_result,
                style=place,
            )
        )
    return h(
        ".tray",
        children,
        data_look=look,
        data_tumbling=tumbling,
        data_waiting=not rolled,
        data_flat=flat,
        data_heaped=heaped,
        data_captioned=captioned,
        style=f"{grid}--heading:{heading}",
        **options,
    )
