"""What characters and creatures are made of, whatever the game."""

import re
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from .fields import MAX_TEXT, Choice, Field, Number, Text
from .wording import same_name

Texts = Mapping[str, str]

NOTHING: Mapping[str, Any] = MappingProxyType({})


class Vital(NamedTuple):
    """A number that changes in play, kept under `key`. None is a number that is not known."""

    key: str
    label: str
    now: int | None
    most: int | None = None
    rises: bool = False  # more is worse, and `most` is a limit that it may pass
    part: bool = False  # one of several, of which a blow finds one
    refill: str = ""  # names what takes it back to its start, such as a rest
    how: str = ""  # its maximum was worked out
    limit: str = ""  # what the game calls the maximum of one that rises


MAX_COUNT = 999_999
NOTES = Text("notes", "Notes", 10 * MAX_TEXT)
DEAD = Choice("dead", "Alive or dead", {"1": "Dead"}, none="Alive")  # counts as a vital
EXPERIENCE = Number("experience", "Experience", 0, MAX_COUNT)  # as does this
DAMAGE_TAKEN = Number("damage_taken", "Damage taken", 0)  # stands in for Health that is not known


class Reference(Text):
    """Names a row of another group. The row's id is kept beside the name, under `id_key`."""

    def __init__(self, name: str, label: str, group: str, none: str) -> None:
        super().__init__(name, label)
        self.group, self.none = group, none
        self.id_key = f"{name}_row"


class Section(NamedTuple):
    """Part of a sheet. With a `group` it repeats, under keys such as `skills.2.die`."""

    title: str
    fields: tuple[Field[Any], ...]
    group: str = ""
    item: str = ""
    columns: int = 2  # how many of its fields belong on one line
    starts_with: Texts = NOTHING  # what a row has when it is added


ABILITY_TEXT = Text("text", "What it does", 2 * MAX_TEXT)
GEAR = Section(
    "Gear",
    (
        Text("name", "Thing", hint="Money too, such as Silver."),
        Number("count", "How many", 0, MAX_COUNT),
        Text("note", "Note", MAX_TEXT),
    ),
    "gear",
    "thing",
    starts_with={"count": "1"},
)


class Row(NamedTuple):
    """One item of a repeating section, such as a weapon. Its id outlasts a change of name."""

    group: str
    id: str
    values: Texts

    @property
    def prefix(self) -> str:
        return f"{self.group}.{self.id}." if self.group else ""

    @property
    def name(self) -> str:
        return self.text("name")

    def text(self, key: str) -> str:
        return self.values.get(self.prefix + key, "")

    def number(self, key: str) -> int:
        return int(self.text(key) or 0)


def place_of(row_id: str) -> int:
    """A row's id starts with the number that it is sorted by."""
    return int(re.split(r"\D", row_id)[0])


class Sheet(NamedTuple):
    """A character's or creature's values, as the rules read them.

    On a `partial` one, as every new character's is, a blank number is asked for when a roll needs
    it. On any other it counts as none.
    """

    values: Texts
    name: str = ""
    creature: bool = False
    partial: bool = False

    def text(self, key: str) -> str:
        return self.values.get(key, "")

    def number(self, key: str) -> int:
        return int(self.text(key) or 0)

    def typed(self, key: str, otherwise: int | None = None) -> int | None:
        return self.number(key) if self.text(key) else otherwise

    def remaining(self, key: str, full: int | None) -> int | None:
        """What is left of a pool such as Health: full until typed, and never more than full."""
        typed = self.typed(key, full)
        return min(typed, full) if typed and full else typed

    def knows(self, key: str) -> bool:
        return not self.partial or key in self.values

    def rows(self, group: str) -> list[Row]:
        start = group + "."
        ids = {key.split(".")[1] for key in self.values if key.startswith(start)}
        return [Row(group, each, self.values) for each in sorted(sorted(ids), key=place_of)]

    def named(self, group: str, name: str) -> list[Row]:
        return [row for row in self.rows(group) if name and same_name(row.name, name)]

    def row(self, group: str, row_id: str = "", name: str = "") -> Row | None:
        """By its id. A name that came without one, as in a call, finds the first that has it."""
        rows = (
            [r for r in self.rows(group) if r.id == row_id] if row_id else self.named(group, name)
        )
        return rows[0] if rows else None

    def follow(self, row: Row, reference: Reference) -> Row | None:
        by_id = self.row(reference.group, row.text(reference.id_key))
        return by_id or self.row(reference.group, name=row.text(reference.name))

    def new_row(self, group: str, unique: str) -> Row:
        """`unique` is letters that keep it apart from a row that another tab adds."""
        last = max((place_of(row.id) for row in self.rows(group)), default=0)
        return Row(group, f"{last + 1}{unique}", self.values)


NO_SHEET = Sheet({}, partial=True)
