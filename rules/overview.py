"""How a sheet is laid out for play: every number on it, and what tapping each one rolls."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from .kind import Kind
from .sheets import NOTHING, Texts

BLANK = "?"  # stands for a number that has not been given
NO_DIE = "no die"


class Option(NamedTuple):
    """A name that can be picked. `row` is the id of the sheet's row that it stands for."""

    name: str
    hint: str = ""
    row: str = ""


class SideRoll(NamedTuple):
    """Plain dice that a sheet offers, whose total may go to a counter."""

    label: str
    notation: str
    counter: str = ""
    row: str = ""


class Entry(NamedTuple):
    """One thing on a sheet, with its number. With a `kind` or a `side` roll, tapping it rolls."""

    label: str
    value: str = ""
    how: str = ""  # the number was worked out
    kind: Kind | None = None
    picks: Mapping[str, Option] = NOTHING
    fields: Texts = NOTHING
    side: SideRoll | None = None
    marks: int = 0  # of training, which its block's `legend` explains
    text: str = ""  # the player's own words about it


class Block(NamedTuple):
    """Entries that belong together. Neighbours with one `title` and a `tab` each take turns."""

    title: str
    entries: Sequence[Entry]
    edits: Sequence[str] = ()  # the names of the fields and groups of rows behind it
    style: Literal["rows", "two-up", "figures"] = "rows"
    tab: str = ""
    legend: str = ""


class Overview(NamedTuple):
    about: str  # a line under the name, such as "Level 3 Berserker"
    defenses: Block
    blocks: Sequence[Block]


class MakingStep(NamedTuple):
    """One of the few steps in which a character is made."""

    title: str
    edits: Sequence[str]  # the names of its fields and groups of rows


def joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))
