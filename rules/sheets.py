"""How characters and creatures feed a game's rolls. Each game subclasses `SheetRules`."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from .fields import Field, Number
from .kind import Kind
from .result import Result
from .targets import Target

Texts = Mapping[str, str]


class Counter(Number):
    """A number that changes in play. `limit` names the field that it warns at."""

    def __init__(self, name: str, label: str, limit: str = "", resets: bool = False) -> None:
        super().__init__(name, label, 0)
        self.limit = limit
        self.resets = resets


class Section(NamedTuple):
    """Part of a sheet. With a `group` it repeats, under keys such as `skills.2.die`."""

    title: str
    fields: tuple[Field[Any], ...]
    group: str = ""
    item: str = ""


class Row(NamedTuple):
    prefix: str
    values: Texts

    def text(self, key: str) -> str:
        return self.values.get(self.prefix + key, "")

    def number(self, key: str) -> int:
        return int(self.text(key) or 0)


class Sheet(NamedTuple):
    """A `partial` sheet knows only some numbers, so what it lacks is asked for, not assumed."""

    values: Texts
    name: str = ""
    creature: bool = False
    partial: bool = False

    def text(self, key: str) -> str:
        return self.values.get(key, "")

    def number(self, key: str) -> int:
        return int(self.text(key) or 0)

    def knows(self, key: str) -> bool:
        return not self.partial or key in self.values

    def _indexes(self, group: str) -> list[int]:
        start = group + "."
        return sorted({int(key.split(".")[1]) for key in self.values if key.startswith(start)})

    def rows(self, group: str) -> list[Row]:
        return [Row(f"{group}.{index}.", self.values) for index in self._indexes(group)]

    def names(self, group: str) -> list[str]:
        return [*dict.fromkeys(name for row in self.rows(group) if (name := row.text("name")))]

    def row(self, group: str, name: str) -> Row | None:
        named = (row for row in self.rows(group) if row.text("name").casefold() == name.casefold())
        return next(named, None) if name else None

    def prefix_for(self, group: str, name: str = "") -> str:
        """The keys of the row with this name, or of a new row."""
        row = self.row(group, name)
        return row.prefix if row else f"{group}.{max(self._indexes(group), default=0) + 1}."


NO_SHEET = Sheet({}, partial=True)


class Pick(NamedTuple):
    """A choice made by name, such as the skill. `options` maps each name to a short hint."""

    key: str
    label: str
    options: Texts
    others: Sequence[str] | None = None  # more names to suggest; with these, any name is allowed
    several: bool = False  # a call may allow more than one
    called: bool = True  # the GM names it in a call


class Setup(NamedTuple):
    """One roll being made from a sheet."""

    kind: Kind
    sheet: Sheet
    picks: Texts
    fields: Texts
    settings: Texts


class Filled(NamedTuple):
    """The fields that a sheet settles, and a bonus that is added to any typed one."""

    fields: Texts
    bonus: int | None = None


class SideRoll(NamedTuple):
    """Plain dice that a sheet offers, whose total may go to a counter."""

    label: str
    notation: str
    counter: str = ""


class Demand(NamedTuple):
    """A roll that a creature can call for."""

    label: str
    kind: Kind
    fields: Texts
    allowed: Mapping[str, Sequence[str]]


class SheetRules:
    """These defaults suit a game with no sheets."""

    def sections(self, creature: bool) -> Sequence[Section]:
        return ()

    def example(self) -> Sheet:
        return Sheet({}, "Example")

    def derived(self, sheet: Sheet, settings: Texts) -> Texts:
        """Worked-out values to show on the sheet, by section title or by the key they fill."""
        return {}

    def picks(self, kind: Kind, sheet: Sheet, settings: Texts) -> Sequence[Pick]:
        return ()

    def fill(self, setup: Setup) -> Filled:
        return Filled({})

    def remember(self, setup: Setup) -> Texts:
        """Sheet values that keep the numbers typed for this roll."""
        return {}

    def phrase(self, kind: Kind, allowed: Mapping[str, Sequence[str]]) -> str:
        """The roll in the game's own words, if the names say more than its title."""
        return ""

    def targets(self, kind: Kind, sheet: Sheet, fields: Texts, settings: Texts) -> Sequence[Target]:
        """What this sheet offers others to roll against."""
        return ()

    def amend(self, setup: Setup, result: Result, defenders: Sequence[Sheet | None]) -> Result:
        """The result with what the roller's and each target's sheets add to it."""
        return result

    def costs(self, setup: Setup, result: Result) -> Mapping[str, int]:
        """What the roll adds to the roller's counters."""
        return {}

    def side_rolls(self, sheet: Sheet) -> Sequence[SideRoll]:
        return ()

    def follow_ups(self, setup: Setup, result: Result) -> Sequence[SideRoll]:
        return ()

    def demands(self, creature: Sheet) -> Sequence[Demand]:
        return ()
