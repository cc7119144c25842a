"""What has been typed and tapped for one kind of roll, whether or not it is valid yet."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, TypedDict

from rules.catalog import game_of
from rules.errors import RollError
from rules.fields import Choice, Field
from rules.kind import Kind, Roll, read_fields
from rules.sheets import Sheet
from rules.targets import Target, join_targets, split_targets

from .games import rules_for
from .sheets import as_sheet
from .store import Store
from .tables import SHEETS


class TargetRow(TypedDict):
    name: str
    number: str


class Tick(TypedDict):
    """One of the targets that a sheet offers."""

    sheet: str
    name: str


class Ticked(NamedTuple):
    tick: Tick
    target: Target
    sheet: Sheet


class Form:
    def __init__(self, kind: Kind, given: Iterable[tuple[str, str]] = ()) -> None:
        self.kind = kind
        self.texts: dict[str, str] = {}
        self.rows: list[TargetRow] = [{"name": "", "number": ""}]
        self.ticks: list[Tick] = []
        self.problem = ""  # with a link, where no field can show it
        self.unfolded = False
        self.attempted = False
        self.roster_in_sight = False  # so the form need not offer or repeat it
        fields = {field.name: field for field in kind.fields}
        given = list(given)
        try:
            read_fields(kind.fields, [(name, "") for name, _ in given])
        except RollError as error:
            self.problem = f"This link cannot be rolled as it is. {error}"
        for name, text in given:
            if field := fields.get(name.strip().lower()):
                self.set(field.name, _tidied(field, text), keep_others=True)

    def set(self, name: str, text: str, keep_others: bool = False) -> None:
        target = self.kind.target_field
        if target and name == target.name:
            items = split_targets(text)
            items = items if 0 < len(items) <= target.most else [("", text)]
            self.rows = [{"name": name, "number": number} for name, number in items]
            return
        self.texts[name] = text
        for field in () if keep_others else self.kind.fields:
            if field.when and field.when[0] == name and field.when[1] != text:
                self.texts.pop(field.name, None)

    def aim_at(self, name: str, value: int) -> None:
        """Make this the only target."""
        self.ticks = []
        for part in self.kind.target_field.parts if self.kind.target_field else ():
            self.texts.pop(part, None)
        self.set(name, str(value))

    def toggle_tick(self, tick: Tick) -> None:
        kept = [other for other in self.ticks if other != tick]
        self.ticks = kept if tick in self.ticks else [*kept, tick]

    def ticked(self, store: Store, fields: Mapping[str, str]) -> list[Ticked]:
        return [
            Ticked(tick, target, as_sheet(record))
            for tick in self.ticks
            if (record := store.get(SHEETS, tick["sheet"]))
            for target in offered_targets(store, self.kind, as_sheet(record), fields)
            if target.name == tick["name"]
        ]

    def typed(self, more_targets: Iterable[Target] = ()) -> dict[str, str]:
        texts = dict(self.texts)
        if target := self.kind.target_field:
            rows = [(row["name"].strip(), row["number"].strip()) for row in self.rows]
            rows += [(name, str(value)) for value, name in more_targets]
            texts[target.name] = join_targets(row for row in rows if any(row))
        return {f.name: texts[f.name] for f in self.kind.fields if texts.get(f.name, "").strip()}

    def choose_required(self) -> None:
        """Start the GM's main choices on their first option, where one is needed."""
        for field in self.kind.fields:
            if isinstance(field, Choice) and field.giver == "gm" and not field.rare:
                self.texts[field.name] = self.texts.get(field.name) or field.first


def offered_targets(
    store: Store, kind: Kind, sheet: Sheet, fields: Mapping[str, str]
) -> list[Target]:
    return list(rules_for(kind).targets(kind, sheet, fields, store.settings(game_of(kind))))


def _tidied(field: Field[Any], text: str) -> str:
    try:
        return field.tidy(text)
    except RollError:
        return text


def check_each(kind: Kind, fields: Mapping[str, str]) -> tuple[Roll | None, dict[str, str]]:
    """The roll or, failing that, a problem for every field that has one."""
    try:
        return kind.check(fields.items()), {}
    except RollError as first:
        problems = {first.field: first.problem}
    for field in kind.fields:
        try:
            field.tidy(fields.get(field.name, ""))
        except RollError as error:
            problems[field.name] = error.problem
    return None, problems
