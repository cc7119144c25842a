"""Creatures to and from a spreadsheet, one to a row."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import zip_longest
from typing import NamedTuple

from rules.errors import RollError, quoted
from rules.fields import MAX_NAME, Text
from rules.sheets import Sheet, place_of
from rules.wording import folded
from ui.state.formats.files import File
from ui.state.formats.ids import derived_id
from ui.state.formats.records import SheetRecord
from ui.state.formats.spreadsheets import BOM, csv_line, read_rows
from ui.state.formats.untrusted import Refused, require
from ui.state.games import sheet_rules
from ui.state.sheets.actions import add_sheet, write_values
from ui.state.sheets.columns import Column, columns_for, known_columns, plain, with_implied
from ui.state.sheets.reading import as_sheet, name_of, sheets_of
from ui.state.storage.actions import Change, action
from ui.state.storage.records import Records

MAX_CREATURES = 500
MAX_BYTES = 2_000_000
_TOO_LARGE = f"The limit for a spreadsheet is {MAX_BYTES // 10**6} MB."
_NAME = Column("Name", "name", Text("name", "Name", MAX_NAME))
_HEADER_WITHIN = 20  # rows, since a title or a note may stand above it


class Creature(NamedTuple):
    """What one row comes to. With a `sheet`, `values` are only those that it changes."""

    name: str
    values: dict[str, str]
    sheet: str = ""


class Preview(NamedTuple):
    creatures: list[Creature]
    unknown: list[str]  # the headings of columns that were not understood
    problems: list[str]  # if there are any, nothing may be imported


def _stored_key(sheet: Sheet, key: str) -> str:
    """A column's key with its row's id in the place of its place."""
    if "." not in key:
        return key
    group, place, name = key.split(".")
    ids = [row.id for row in sheet.rows(group)]
    beyond = int(place) - len(ids)
    row_id = ids[int(place) - 1] if beyond <= 0 else max(map(place_of, ids), default=0) + beyond
    return f"{group}.{row_id}.{name}"


def creatures_text(records: Records, game_id: str) -> str:
    """With no creatures, it is the template."""
    sheets = list(map(as_sheet, sheets_of(records, game_id, creature=True)))
    groups = (each.group for each in sheet_rules(game_id).sections(True) if each.group)
    columns = columns_for(game_id, {g: max([2, *(len(s.rows(g)) for s in sheets)]) for g in groups})
    rows = ([s.name, *(c.cell(s.text(_stored_key(s, c.key))) for c in columns)] for s in sheets)
    return BOM + csv_line(each.label for each in (_NAME, *columns)) + "".join(map(csv_line, rows))


async def text_of(file: File) -> str:
    require(file.size <= MAX_BYTES, _TOO_LARGE)
    try:
        return b"".join([chunk async for chunk in file.chunks()]).decode("utf-8-sig")
    except UnicodeError:
        raise Refused(
            "That file is not text in UTF-8. Save it as “CSV UTF-8”, or paste its cells."
        ) from None


def _table_in(text: str, known: Mapping[str, Column]) -> tuple[int, list[list[str]]]:
    """The number of the header's row, and the rows from there on."""
    found = [
        (sum(plain(cell) in known for cell in row), -place, delimiter)
        for delimiter in ",;\t"
        for place, row in enumerate(read_rows(text, delimiter, strict=False)[:_HEADER_WITHIN])
        if plain(_NAME.label) in map(plain, row)
    ]
    require(found, "It has no column headed Name. Its first row should name the columns.")
    _, place, delimiter = max(found, key=lambda each: each[:2])
    return 1 - place, read_rows(text, delimiter)[-place:]


def _columns_in(header: list[str], known: Mapping[str, Column]) -> list[Column | None]:
    columns = [known.get(plain(cell)) for cell in header]
    keys = Counter(each.key for each in columns if each)
    if twice := [
        quoted(cell) for cell, c in zip(header, columns, strict=True) if c and keys[c.key] > 1
    ]:
        raise Refused(f"The columns {twice[0]} and {twice[-1]} are for the same thing. Keep one.")
    return columns


def _values_in(
    number: int,
    row: list[str],
    header: list[str],
    columns: list[Column | None],
    problems: list[str],
) -> dict[str, str]:
    values = {}
    for cell, heading, column in zip_longest(row, header, columns):
        try:
            if column:
                values[column.key] = column.value(cell or "")
            elif cell and heading is None:
                problems.append(f"Row {number} has more cells than there are columns.")
        except RollError as error:
            problems.append(f"Row {number}, column {heading}: {error.problem}")
    if not values.get(_NAME.key) and not (problems and problems[-1].startswith(f"Row {number},")):
        problems.append(f"Row {number}, column Name: It is empty.")
    return values


def _changes(
    old: SheetRecord, given: Mapping[str, str], implied: Mapping[str, str]
) -> Iterator[tuple[str, str]]:
    sheet = as_sheet(old)
    for key, text in implied.items():
        was = sheet.text(stored := _stored_key(sheet, key))
        if was != text and (key in given or not was):
            yield stored, text


def preview_creatures(records: Records, game_id: str, text: str) -> Preview:
    """A row updates the creature of its name, in the columns that the spreadsheet has."""
    require(len(text) <= MAX_BYTES, _TOO_LARGE)
    known = {**known_columns(game_id), plain(_NAME.label): _NAME}
    start, (header, *rows) = _table_in(text.removeprefix(BOM), known)
    filled = [(n, row) for n, row in enumerate(rows, start + 1) if any(row) and row != header]
    require(len(filled) <= MAX_CREATURES, f"The limit is {MAX_CREATURES} creatures at a time.")
    columns, unmatched = _columns_in(header, known), sheets_of(records, game_id, creature=True)
    preview = Preview(
        [], [c for c, known in zip(header, columns, strict=True) if c and not known], []
    )
    for number, row in filled:
        values = _values_in(number, row, header, columns, preview.problems)
        name = values.pop(_NAME.key, "")
        implied = with_implied(list(filter(None, columns)), values)
        if old := next((s for s in unmatched if folded(name_of(s)) == folded(name)), None):
            unmatched.remove(old)
            preview.creatures.append(
                Creature(name, dict(_changes(old, values, implied)), old["id"])
            )
        else:
            preview.creatures.append(Creature(name, {k: v for k, v in implied.items() if v}))
    return preview


@action
def import_creatures(change: Change, game_id: str, creatures: list[Creature]) -> None:
    for place, (name, values, sheet_id) in enumerate(creatures):
        if sheet_id:
            write_values(change, sheet_id, {key: text or None for key, text in values.items()})
        else:
            add_sheet(
                change, derived_id(change.id, place), game_id, Sheet(values, name, creature=True)
            )
