"""Creatures to and from a spreadsheet, one to a row."""

import re
from collections.abc import Iterator, Mapping
from itertools import zip_longest
from typing import NamedTuple

from rules.errors import RollError, quoted
from rules.fields import whole_number
from rules.sheets import NOTES, Sheet
from rules.wording import folded
from ui.state.formats.files import File
from ui.state.formats.ids import derived_id
from ui.state.formats.records import SheetRecord
from ui.state.formats.spreadsheets import BOM, csv_line
from ui.state.formats.untrusted import Refused, require
from ui.state.games import sheet_rules
from ui.state.sheets.actions import add_sheet, write_values
from ui.state.sheets.columns import (
    Column,
    columns_for,
    export_heading,
    is_in_short_form,
    keys_to_update,
    plain,
    stored_key,
    with_implied,
)
from ui.state.sheets.headings import MORE_NOTES, NAME, columns_in, find_table, problem_in
from ui.state.sheets.reading import as_sheet, name_of, sheets_of
from ui.state.sheets.versions import keep_version
from ui.state.storage.actions import Change, action
from ui.state.storage.collections import SHEETS
from ui.state.storage.records import Records

MAX_CREATURES = 1000
MAX_COLUMNS = 700  # which holds the widest export
MAX_BYTES = 2_000_000
_TOO_LARGE = f"The limit for a spreadsheet is {MAX_BYTES // 10**6} MB."
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# What spreadsheets make of a range such as 1-4, down to the bare count of days.
_DATE = re.compile(
    rf"(?i)\d+[-./ ]+{_MONTH}([-./ ]+\d+)?|{_MONTH}[-./ ]+\d+(,? \d+)?|\d+([-./])\d+\5\d+|\d{{5}}"
)
_SUMMARY = re.compile(r"(?i)(grand |sub-?)?(totals?|sum|average|mean):?")


class Creature(NamedTuple):
    """What one row comes to. With a `sheet`, `values` are only those that it changes."""

    name: str
    values: dict[str, str]
    sheet: str = ""


class Preview(NamedTuple):
    """What importing a spreadsheet would do."""

    header: list[str]
    examples: list[str]  # a cell from each column
    columns: list[Column | None]  # None for one that is left out
    creatures: list[Creature]  # from the rows that raise no query
    queries: list[str]


def creatures_text(records: Records, game_id: str) -> str:
    """With no creatures, it is the template."""
    sheets = list(map(as_sheet, sheets_of(records, game_id, creature=True)))
    groups = (each.group for each in sheet_rules(game_id).sections(True) if each.group)
    columns = columns_for(game_id, {g: max([2, *(len(s.rows(g)) for s in sheets)]) for g in groups})
    rows = (
        [s.name, *(c.cell(s.text(stored_key(game_id, s, c.key))) for c in columns)] for s in sheets
    )
    return (
        BOM
        + csv_line([NAME.label, *(export_heading(game_id, each) for each in columns)])
        + "".join(map(csv_line, rows))
    )


async def text_of(file: File) -> str:
    require(file.size <= MAX_BYTES, _TOO_LARGE)
    try:
        return b"".join([chunk async for chunk in file.chunks()]).decode("utf-8-sig")
    except UnicodeError:
        raise Refused(
            "That file is not text in UTF-8. Save it as “CSV UTF-8”, or paste its cells."
        ) from None


def _value(column: Column, cell: str) -> str:
    """Refuses a cell that is valid, too, if it is probably not what was meant."""
    if column.key.endswith(".damage") and _DATE.fullmatch(cell):
        raise RollError(
            f"{quoted(cell)} looks like a date, which spreadsheets make of a range such as 1-4."
            " Write dice, such as 1d4."
        )
    if column.key.endswith(".name") and whole_number(cell) is not None:
        raise RollError(f"{quoted(cell)} is a number, but this column is for a name.")
    if column is NAME and _SUMMARY.fullmatch(cell):
        raise RollError(f"{quoted(cell)} looks like a sum of other rows, and not a creature.")
    if column is NAME and not plain(cell):
        raise RollError(f"{quoted(cell)} has no letter or digit." if cell else "It is empty.")
    return column.value(cell)


def _read_row(number: int, row: list[str], preview: Preview) -> dict[str, str] | None:
    """None if it raises a query, which is added to the preview."""
    values, lines, queries = {}, [], []
    for cell, heading, column in zip_longest(row, preview.header, preview.columns):
        try:
            if column is MORE_NOTES:
                lines += [f"{heading}: {cell}"] if cell else []
            elif column:
                values[column.key] = _value(column, cell or "")
            elif cell and heading is None:
                queries.append(f"Row {number} has more cells than there are columns.")
                break
        except RollError as error:
            queries.append(f"Row {number}, column {heading}: {error.problem}")
    if lines:
        values[NOTES.name] = "\n".join(filter(None, [values.get(NOTES.name), *lines]))
        if len(values[NOTES.name]) > NOTES.limit:
            queries.append(f"Row {number}: its notes pass the limit of {NOTES.limit} characters.")
    now, full = (whole_number(values.get(key, "")) for key in ("health", "full_health"))
    if now is not None and full is not None and now > full:
        queries.append(f"Row {number}: its Health now, {now}, is more than its full {full}.")
    preview.queries.extend(queries)
    return None if queries else values


def _changes(
    old: SheetRecord, given: Mapping[str, str], implied: Mapping[str, str], short: bool
) -> Iterator[tuple[str, str]]:
    sheet = as_sheet(old)
    keys = keys_to_update(old["game"], sheet, implied, short)
    for key, text in implied.items():
        was = sheet.text(stored := keys[key])
        if was != text and (key in given or not was):
            yield stored, text


def preview_creatures(
    records: Records, game_id: str, text: str, said: Mapping[int, str] | None = None
) -> Preview:
    """A row updates the creature of its name, in the columns that the spreadsheet has.

    `said` is what the GM says that some columns are, as `headings.columns_in` takes it.
    """
    require(len(text) <= MAX_BYTES, _TOO_LARGE)
    start, (header, *rows) = find_table(game_id, text.removeprefix(BOM))
    filled = [(n, row) for n, row in enumerate(rows, start + 1) if any(row) and row != header]
    require(len(filled) <= MAX_CREATURES, f"The limit is {MAX_CREATURES} creatures at a time.")
    require(len(header) <= MAX_COLUMNS, f"The limit is {MAX_COLUMNS} columns.")
    examples = [
        next((row[place] for _, row in filled if any(row[place : place + 1])), "")
        for place in range(len(header))
    ]
    preview = Preview(header, examples, columns_in(game_id, header, said or {}), [], [])
    if problem := problem_in(game_id, header, preview.columns):
        return preview._replace(queries=[problem])
    columns = [each for each in preview.columns if each]
    short = is_in_short_form(game_id, columns)
    unmatched = sheets_of(records, game_id, creature=True)
    for number, row in filled:
        if (values := _read_row(number, row, preview)) is None:
            continue
        name = values.pop(NAME.key)
        implied = with_implied(columns, values)
        if old := next((s for s in unmatched if folded(name_of(s)) == folded(name)), None):
            unmatched.remove(old)
            changes = dict(_changes(old, values, implied, short))
            preview.creatures.append(Creature(name, changes, old["id"]))
        else:
            preview.creatures.append(Creature(name, {k: v for k, v in implied.items() if v}))
    return preview


@action
def import_creatures(change: Change, game_id: str, creatures: list[Creature]) -> None:
    for place, (name, values, sheet_id) in enumerate(creatures):
        if sheet_id:
            keep_version(
                change, change.get(SHEETS, sheet_id), "Before an update from a spreadsheet"
            )
            write_values(change, sheet_id, {key: text or None for key, text in values.items()})
        else:
            add_sheet(
                change, derived_id(change.id, place), game_id, Sheet(values, name, creature=True)
            )
