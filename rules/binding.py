"""How a sheet gives a roll its numbers. A game subclasses `SheetRules` and `SheetBinding`."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple

from .consequences import Consequence
from .kind import Kind
from .overview import Block, Entry, MakingStep, Overview
from .overview import Option as Option
from .overview import SideRoll as SideRoll
from .result import Facts
from .sheets import NOTHING as NOTHING
from .sheets import Row, Section, Sheet, Texts, Vital
from .targets import Target


class Pick(NamedTuple):
    """A choice made from a sheet, such as the skill."""

    key: str
    label: str
    options: Sequence[Option]
    others: Sequence[str] | None = None  # more names to suggest; with these, any name is allowed
    several: bool = False  # a call may allow more than one
    called: bool = True  # the GM names it in a call
    leads: bool = True  # a sheet lists its options, each of which rolls
    guessed: bool = True  # it starts on its likeliest option, or else must be chosen


class RollContext(NamedTuple):
    """One roll being made from a sheet."""

    sheet: Sheet
    picks: Mapping[str, Option]
    fields: Texts
    settings: Texts

    def name(self, key: str) -> str:
        return self.picks[key].name if key in self.picks else ""

    def row(self, key: str, group: str) -> Row | None:
        picked = self.picks.get(key)
        return self.sheet.row(group, picked.row, picked.name) if picked else None


class SheetNumbers(NamedTuple):
    """The fields that a sheet settles, and the amounts that it adds to typed ones."""

    fields: Texts = NOTHING
    adds: Mapping[str, int] = NOTHING
    warning: str = ""  # what the user should check, such as a skill that the sheet lacks
    names: Texts = NOTHING  # by field, what its number is called on the sheet, if no pick says


class Offer(NamedTuple):
    """A target that a sheet offers others to roll against."""

    target: Target
    row: str = ""


class CreatureCall(NamedTuple):
    """A roll that a creature can call for. `row` is the id of the offer that it is against."""

    label: str
    kind: Kind
    row: str
    fields: Texts = NOTHING
    allowed: Mapping[str, Sequence[str]] = NOTHING


class ShortField(NamedTuple):
    """One of the few values that make a foe. `implies` gives others, where they are not given."""

    label: str
    key: str
    implies: Texts = NOTHING
    on_the_line: bool = True  # or else only a spreadsheet has it
    also_headed: Sequence[str] = ()  # other usual headings for its column


class SheetBinding:
    """What sheets do for one kind of roll. These defaults do nothing."""

    def picks(self, sheet: Sheet, settings: Texts) -> Sequence[Pick]:
        return ()

    def fill(self, setup: RollContext) -> SheetNumbers:
        return SheetNumbers()

    def remember(self, setup: RollContext, unique: str) -> Texts:
        """Sheet values that keep the numbers typed for this roll. See `Sheet.new_row`."""
        return {}

    def phrase(self, allowed: Mapping[str, Sequence[str]]) -> str:
        """The roll in the game's own words, if the names say more than its title."""
        return ""

    def offers(self, sheet: Sheet, fields: Texts, settings: Texts) -> Sequence[Offer]:
        return ()

    def effects(self, setup: RollContext, facts: Facts) -> Sequence[Consequence]:
        """What the roller's sheet says that the roll does."""
        return ()

    def concerns(self, roller: Sheet, consequence: Consequence) -> bool:
        """Whether one of the roll's own consequences holds for this roller."""
        return True

    def against(
        self, defender: Sheet, fields: Texts, usual: Sequence[Consequence]
    ) -> Sequence[Consequence]:
        """What follows for one target, given its sheet."""
        return usual

    def costs(self, setup: RollContext, facts: Facts) -> Mapping[str, int]:
        """What the roll adds to the roller's counters."""
        return {}


class SheetRules:
    """A game's sheets. These defaults suit a game with none."""

    bindings: ClassVar[Mapping[Kind, SheetBinding]] = {}
    direct_harm: ClassVar[str] = ""  # names the choice, in a game that has it

    def sections(self, creature: bool) -> Sequence[Section]:
        return ()

    def example(self) -> Sheet:
        return Sheet({}, "Example")

    def blank(self, creature: bool) -> Texts:
        """What a new sheet starts with."""
        return {}

    def vitals(self, sheet: Sheet) -> Sequence[Vital]:
        return ()

    def protections(self, sheet: Sheet) -> Texts:
        """By key, the label of each other number that `harm` goes by, such as armour."""
        return {}

    def harm(self, sheet: Sheet, amount: int, part: str, direct: bool) -> Mapping[str, int]:
        """What a blow takes from each vital. A `direct` one skips whatever would soak it up."""
        return {}

    def status(self, sheet: Sheet) -> str:
        """What its vitals have brought it to, such as death."""
        return ""

    def derived(self, sheet: Sheet, settings: Texts) -> Texts:
        """Worked-out values to show on the sheet, by section title or by the key they fill."""
        return {}

    def warnings(self, sheet: Sheet) -> Texts:
        """Values that will not roll as their writer may think, by key."""
        return {}

    def overview(self, sheet: Sheet, settings: Texts) -> Overview:
        """By default, each kind of roll with whatever the sheet can pick for it."""
        blocks = []
        for kind, binding in self.bindings.items():
            picks = (pick for pick in binding.picks(sheet, settings) if pick.leads)
            entries = [
                Entry(option.name, option.hint, kind=kind, picks={pick.key: option})
                for pick in picks
                for option in pick.options
            ]
            blocks.append(Block(kind.tab, entries or [Entry(kind.title, kind=kind)]))
        return Overview("", Block("Defenses", ()), blocks)

    def making_steps(self) -> Sequence[MakingStep]:
        """The first also has the name, the emblem and the colour. What none has comes after."""
        return ()

    def short_form(self) -> Sequence[ShortField]:
        """A creature in one line."""
        return ()

    def short_rows(self, creature: Sheet) -> Mapping[str, Row | None]:
        """Which of its rows each one in the short form means, where that does not go by place."""
        return {}

    def side_rolls(self, sheet: Sheet) -> Sequence[SideRoll]:
        return ()

    def creature_calls(self, creature: Sheet) -> Sequence[CreatureCall]:
        return ()


def attacks_of(sheet: Sheet) -> list[Row]:
    """One that has numbers and no name is called Attack."""
    found = []
    for row in sheet.rows("attacks"):
        own = (text for key, text in sheet.values.items() if key.startswith(row.prefix))
        if row.name:
            found.append(row)
        elif any(map(str.isdigit, "".join(own))):
            found.append(row._replace(values={**row.values, f"{row.prefix}name": "Attack"}))
    return found


def attack_options(sheet: Sheet) -> list[Option]:
    return [Option(row.name, row=row.id) for row in attacks_of(sheet)]


def listed_twice(sheet: Sheet, group: str) -> dict[str, str]:
    return {
        f"{row.prefix}name": f"{row.name} is listed twice. A call for it uses the first."
        for row in sheet.rows(group)
        if row in sheet.named(group, row.name)[1:]
    }
