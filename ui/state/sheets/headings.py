"""Finds a spreadsheet's header row, and works out what each of its columns is."""

from collections.abc import Mapping, Sequence
from functools import cache

from rules.errors import quoted
from rules.fields import MAX_NAME, Text, whole_number
from rules.sheets import NOTES
from ui.state.formats.spreadsheets import read_rows
from ui.state.formats.untrusted import require
from ui.state.sheets.columns import (
    Column,
    columns_for,
    known_columns,
    plain,
    short_columns,
    unclear_columns,
)

NAME = Column("Name", "name", Text("name", "Name", MAX_NAME))
# Any number of columns can be this. Each becomes a line of the notes, under its heading.
MORE_NOTES = Column("A line of the notes", "more notes", NOTES)

_HEADER_WITHIN = 20  # rows, since a title or a note may stand above it
_USUAL_HEADINGS = {
    "Name": (
        *("Monster", "Creature", "Enemy", "Foe", "NPC", "Names"),
        *("Monster name", "Creature name", "Enemy name", "NPC name"),
    ),
    "Health": (
        *("HP", "Hit points", "Hit point", "Health points", "Life", "Max HP", "HP max"),
        *("Max Health", "Maximum Health", "Max hit points", "Average HP", "Avg HP", "HP avg"),
    ),
    "Attack": ("Weapon", "Attack name"),
    "Damage": ("Dmg", "Attack damage", "Damage dice"),
    "Notes": ("Note", "Description", "Comments"),
}


@cache
def _exact(game_id: str) -> Mapping[str, Column]:
    return {**known_columns(game_id), plain(NAME.label): NAME}


@cache
def _usual(game_id: str) -> Mapping[str, Column]:
    """Headings that are none of the sheet's labels, but can mean only one of them."""
    exact = _exact(game_id)
    found = {plain(text): each for each in short_columns(game_id) for text in each.also_headed}
    for label, headings in _USUAL_HEADINGS.items():
        if column := exact.get(plain(label)):
            found |= dict.fromkeys(map(plain, headings), column)
    return found


def columns_on_offer(game_id: str) -> dict[str, Column]:
    """By key, all that the GM can say a column is. The likeliest come first."""
    short = short_columns(game_id)
    others = (each for each in columns_for(game_id, {}) if "." not in each.key or ".1." in each.key)
    offered = {each.key: each for each in (NAME, *short, MORE_NOTES)}
    labels = {each.label for each in short}
    return offered | {e.key: e for e in others if e.key not in offered and e.label not in labels}


def find_table(game_id: str, text: str) -> tuple[int, list[list[str]]]:
    """The number of the header's row, and the rows from there on.

    The header is the row with the most headings that are known or, failing that, the most cells.
    If that has a number in it, it is a creature, and the columns go by their places.
    """
    known = {*_exact(game_id), *_usual(game_id)}
    found = [
        (len(known.intersection(map(plain, row))), sum(map(bool, row)), -place, delimiter)
        for delimiter in "\t;,"
        for place, row in enumerate(read_rows(text, delimiter, _HEADER_WITHIN))
        if any(row)
    ]
    require(found, "It is empty.")
    headings, _, place, delimiter = max(found)
    rows = read_rows(text, delimiter)
    if not headings and any(whole_number(cell) is not None for cell in rows[-place]):
        return 0, [[f"no. {n}" for n in range(1, len(rows[-place]) + 1)], *rows]
    return 1 - place, rows[-place:]


def columns_in(game_id: str, header: Sequence[str], said: Mapping[int, str]) -> list[Column | None]:
    """`said` has, by place, the key that the GM chose for a column. An empty one leaves it out."""
    offered = columns_on_offer(game_id)
    columns = [offered.get(said[n]) if n in said else None for n in range(len(header))]
    free = [place for place in range(len(header)) if place not in said]
    chosen = {each.key for each in columns if each}
    for place in free:
        column = _exact(game_id).get(plain(header[place]))
        columns[place] = column if column and column.key not in chosen else None
    for place in (place for place in free if not columns[place]):
        column = _usual(game_id).get(plain(header[place]))
        if column and all(each.key != column.key for each in columns if each):
            columns[place] = column
    return columns


def problem_in(game_id: str, header: Sequence[str], columns: Sequence[Column | None]) -> str:
    """Why no row can be read under these columns, if none can."""
    if NAME not in columns:
        return "Say which column has the creatures’ names."
    keys = [each.key if each and each is not MORE_NOTES else "" for each in columns]
    for key in (key for key in keys if key and keys.count(key) > 1):
        first, second, *_ = (quoted(header[n]) for n, each in enumerate(keys) if each == key)
        return f"The columns {first} and {second} are for the same thing. Leave one out."
    for column in unclear_columns(game_id, [each for each in columns if each]):
        return (
            f"Beside these headings, {quoted(header[columns.index(column)])} could mean two things."
            " Say which column it is, or leave it out."
        )
    return ""
