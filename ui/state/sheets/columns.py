"""The columns of a spreadsheet of creatures, which are named as a sheet's labels are."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from rules.binding import NOTHING
from rules.errors import RollError, quoted
from rules.fields import Choice, Field, Number
from rules.sheets import Section, Sheet, place_of
from rules.wording import listed, same_name
from ui.state.formats.checks import MAX_ROWS
from ui.state.games import sheet_field, sheet_rules


class Column(NamedTuple):
    """`key` names a row by its place, as in `attacks.2.damage`, and not by its id."""

    label: str
    key: str
    field: Field[Any]
    implies: Mapping[str, str] = NOTHING
    also_headed: Sequence[str] = ()

    def value(self, cell: str) -> str:
        """A cell as a sheet keeps it."""
        field = self.field
        if isinstance(field, Number):
            # As in "8.0", and in "45 (6d10 + 12)". "1,000" is left to be refused.
            cell = re.sub(r"(?<=[0-9])([.,]0{1,2}|\s*\(.*\))$", "", cell)
        if not isinstance(field, Choice) or not cell:
            try:
                return field.tidy(cell)
            except RollError as error:
                raise RollError(error.problem, self.key, self.label) from None
        words = {**field.options, "": field.none}
        if named := [key for key, word in words.items() if same_name(word, cell)]:
            return named[0]
        try:
            return field.tidy(cell)
        except RollError:
            raise RollError(
                f"{quoted(cell)} is not {listed(list(field.options.values()), 'or')}."
            ) from None

    def cell(self, value: str) -> str | int:
        if value and isinstance(self.field, Number):
            return int(value)
        return self.field.options.get(value, "") if isinstance(self.field, Choice) else value


def plain(label: str) -> str:
    """So that case, spaces and punctuation do not count."""
    return "".join(filter(str.isalnum, label.casefold()))


def _labels(game_id: str) -> Iterator[tuple[Section, Field[Any], str]]:
    """A label that an earlier part of the sheet has used is told apart by its own part's name."""
    seen = set()
    for section in sheet_rules(game_id).sections(creature=True):
        for field in section.fields:
            is_repeated = plain(field.label) in seen
            seen.add(plain(field.label))
            yield (
                section,
                field,
                f"{section.item.title()} {field.label}" if is_repeated else field.label,
            )


def columns_for(game_id: str, rows: Mapping[str, int]) -> list[Column]:
    """In the sheet's order, with this many rows of each part that repeats."""
    found: list[tuple[int, int, Column]] = []
    sections = list(sheet_rules(game_id).sections(creature=True))
    for section, field, label in _labels(game_id):
        for place in range(1, rows.get(section.group, 1) + 1):
            key = f"{section.group}.{place}.{field.name}" if section.group else field.name
            column = Column(label if place == 1 else f"{label} {place}", key, field)
            found.append((sections.index(section), place, column))
    return [column for *_, column in sorted(found, key=lambda each: each[:2])]


def short_columns(game_id: str, on_the_line: bool = False) -> list[Column]:
    return [
        Column(each.label, each.key, field, each.implies, each.also_headed)
        for each in sheet_rules(game_id).short_form()
        if (each.on_the_line or not on_the_line) and (field := sheet_field(game_id, True, each.key))
    ]


@cache
def known_columns(game_id: str) -> Mapping[str, Column]:
    """By their `plain` labels."""
    groups = {
        section.group: MAX_ROWS for section in sheet_rules(game_id).sections(True) if section.group
    }
    every = columns_for(game_id, groups)
    firsts = {plain(f"{each.label} 1"): each for each in every if ".1." in each.key}
    return firsts | {plain(each.label): each for each in (*every, *short_columns(game_id))}


def _row_goes_by_use(game_id: str, column: Column) -> bool:
    """In the short form, where an export goes by its place."""
    rows = sheet_rules(game_id).short_rows(Sheet({}, creature=True))
    return column.key.rpartition(".")[0] in rows


def export_heading(game_id: str, column: Column) -> str:
    """Its place is spelled out where its label alone would be read as the short form's."""
    is_short_too = any(each.label == column.label for each in short_columns(game_id))
    is_ambiguous = is_short_too and _row_goes_by_use(game_id, column)
    return f"{column.label} 1" if is_ambiguous else column.label


def with_implied(columns: list[Column], values: Mapping[str, str]) -> dict[str, str]:
    """Adds what the filled columns imply, unless a column of its own says."""
    filled = (each for each in columns if values.get(each.key))
    return {key: text for each in filled for key, text in each.implies.items()} | dict(values)


def stored_key(game_id: str, sheet: Sheet, key: str, short: bool = False) -> str:
    """Where a column's value is on this sheet. In the `short` form, a row goes by its use."""
    if "." not in key:
        return key
    group, place, name = key.split(".")
    ids = [row.id for row in sheet.rows(group)]
    last, meant = max(map(place_of, ids), default=0), sheet_rules(game_id).short_rows(sheet)
    if short and f"{group}.{place}" in meant:
        row = meant[f"{group}.{place}"]
        return f"{group}.{row.id if row else last + int(place)}.{name}"
    beyond = int(place) - len(ids)
    return f"{group}.{ids[int(place) - 1] if beyond <= 0 else last + beyond}.{name}"


def is_in_short_form(game_id: str, columns: list[Column]) -> bool:
    """Or else it is laid out as an export is, with each row in its place."""
    of_rows, short = [each for each in columns if "." in each.key], short_columns(game_id)
    return all(e in short for e in of_rows) or any(
        e in short and ".1." not in e.key for e in of_rows
    )


def unclear_columns(game_id: str, columns: list[Column]) -> list[Column]:
    """Those with an export's heading for the first row, among others that pick a row by its use."""
    short = short_columns(game_id)
    firsts = (each for each in columns if ".1." in each.key and _row_goes_by_use(game_id, each))
    return [e for e in firsts if e not in short] if is_in_short_form(game_id, columns) else []


def keys_to_update(
    game_id: str, sheet: Sheet, values: Mapping[str, str], short: bool
) -> dict[str, str]:
    """Where each of a spreadsheet's values goes. A row that both give one name is the same row."""
    rows = dict.fromkeys(key.rpartition(".")[0] for key in values if "." in key)
    in_place = {row: stored_key(game_id, sheet, f"{row}.", short) for row in rows}
    meant: dict[str, str] = {}

    def take(row: str, prefixes: Iterable[str]) -> None:
        if row not in meant and (free := [e for e in prefixes if e not in meant.values()]):
            meant[row] = free[0]

    for row in rows:
        alike = sheet.named(row.partition(".")[0], values.get(f"{row}.name", ""))
        prefixes = [each.prefix for each in alike]
        take(row, [*(each for each in prefixes if each == in_place[row]), *prefixes])
    for row in rows:
        take(row, [in_place[row]])
    for row in rows:  # whose place has gone to a row of another name, which has left its own
        group, place = row.split(".")
        last = max((place_of(each.id) for each in sheet.rows(group)), default=0)
        left = (each for each in in_place.values() if each.startswith(f"{group}."))
        take(row, [*left, f"{group}.{last + len(rows) + int(place)}."])
    parts = {key: key.rpartition(".") for key in values}
    return {key: meant[row] + name if row else key for key, (row, _, name) in parts.items()}


def main_numbers(game_id: str, sheet: Sheet) -> list[Number]:
    """Those of a creature's short form that this one has, each named by its key on the sheet."""
    found = []
    for column in short_columns(game_id) if sheet.creature else ():
        key, field = stored_key(game_id, sheet, column.key, short=True), column.field
        if isinstance(field, Number) and sheet.text(key):
            label = column.label if "." in key else field.label
            found.append(Number(key, label, field.low, field.high))
    return found
