"""What has been typed and tapped for one kind of roll, whether or not it is valid yet."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from rules.catalog import KINDS
from rules.errors import RollError
from rules.fields import Choice, Field
from rules.kind import Kind, Roll
from rules.targets import split_targets
from ui.state.formats.records import FIRST_TARGET


class TargetRow(NamedTuple):
    """A target that is typed in."""

    id: str = FIRST_TARGET
    name: str = ""
    number: str = ""


class TickedTarget(NamedTuple):
    """A target that a sheet offers. Its `name` finds it only where it has no row."""

    sheet: str
    row: str
    name: str = ""

    @property
    def target_id(self) -> str:
        return f"{self.sheet}/{self.row}"


def tick_of(target_id: str) -> TickedTarget | None:
    sheet, is_tick, row = target_id.partition("/")
    return TickedTarget(sheet, row) if is_tick else None


class Form(NamedTuple):
    """The texts and targets of one roll's form. Each edit gives a new form."""

    kind_id: str
    texts: dict[str, str]
    rows: tuple[TargetRow, ...] = (TargetRow(),)
    ticks: tuple[TickedTarget, ...] = ()

    @classmethod
    def of(cls, kind: Kind, given: Iterable[tuple[str, str]] = ()) -> "Form":
        fields = {field.name: field for field in kind.fields}
        texts = {
            field.name: _tidied(field, text)
            for name, text in given
            if (field := fields.get(name.strip().lower()))
        }
        if (target := kind.target_field) and (text := texts.pop(target.name, "")):
            items = split_targets(text)
            items = items if 0 < len(items) <= target.most else [("", text)]
            return cls(kind.id, texts, tuple(TargetRow(str(n), *it) for n, it in enumerate(items)))
        return cls(kind.id, texts)

    @property
    def kind(self) -> Kind:
        return KINDS[self.kind_id]

    @property
    def _parts(self) -> Iterable[str]:
        return self.kind.target_field.parts if self.kind.target_field else ()

    def without(self, names: Iterable[str]) -> "Form":
        gone = set(names)
        return self._replace(texts={k: text for k, text in self.texts.items() if k not in gone})

    def with_text(self, name: str, text: str) -> "Form":
        """Sets a field, and clears any other that the new value rules out."""
        form = self.without(
            f.name for f in self.kind.fields if f.when and f.when[0] == name and f.when[1] != text
        )
        if name in self._parts and text.strip():
            form = form._replace(rows=(TargetRow(),), ticks=())
        return form._replace(texts=form.texts | {name: text})

    def with_row(self, row: TargetRow) -> "Form":
        form = self.without(self._parts) if row.number.strip() else self
        return form._replace(rows=tuple(row if each.id == row.id else each for each in self.rows))

    def with_another_row(self) -> "Form":
        last = max((int(row.id) for row in self.rows if row.id.isdecimal()), default=-1)
        return self._replace(rows=(*self.rows, TargetRow(str(last + 1))))

    def without_row(self, row_id: str) -> "Form":
        return self._replace(rows=tuple(r for r in self.rows if r.id != row_id) or (TargetRow(),))

    def with_ticks(self, ticks: Iterable[TickedTarget]) -> "Form":
        return self.without(self._parts)._replace(ticks=tuple(ticks))

    def with_target(self, name: str, value: int) -> "Form":
        """A pick from the odds chart. Targets that have names stay."""
        if not self.kind.target_field or name != self.kind.target_field.name:
            return self.with_text(name, str(value))
        named = self._replace(rows=tuple(row for row in self.rows if row.name)).with_another_row()
        return named.with_row(named.rows[-1]._replace(number=str(value)))

    def with_required_choices(self) -> "Form":
        """Starts the GM's main choices on their first option."""
        required = {
            field.name: self.texts.get(field.name) or field.first
            for field in self.kind.fields
            if isinstance(field, Choice) and field.is_required
        }
        return self._replace(texts=self.texts | required)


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
