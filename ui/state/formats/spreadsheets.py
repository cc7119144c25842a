"""Cells of a spreadsheet, written so that text never becomes a formula, and read back."""

import csv
import io
import re
from collections.abc import Iterable
from itertools import islice

from ui.state.formats.untrusted import Refused

BOM = "\ufeff"  # Excel needs it to see UTF-8
_RISKY = re.compile(r"'*\s*[=+\-@＝＋－＠]")


def csv_line(cells: Iterable[str | int]) -> str:
    """A leading apostrophe stops a spreadsheet from reading text as a formula."""
    out = io.StringIO()
    inert = (f"'{cell}" if isinstance(cell, str) and _RISKY.match(cell) else cell for cell in cells)
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerow(inert)
    return out.getvalue()


def _as_meant(cell: str) -> str:
    cell = cell.replace("\r\n", "\n").replace("\r", "\n").strip()
    return cell[1:] if cell.startswith("'") and _RISKY.match(cell) else cell


def _with_quotes_escaped(text: str, delimiter: str) -> str:
    """On the clipboard, spreadsheets leave a cell such as `"Mad" Meg` as it is."""
    ends = rf"{delimiter}\r\n"
    well_quoted = rf'("(?:[^"]++|"")*+") *+(?![^{ends}])'
    left_as_it_is = rf'("[^"{ends}]*+"[^{ends}]++)'
    if delimiter == "\t":  # which is the clipboard's, where even one quote may stand alone
        left_as_it_is = rf'("[^{ends}]++)'
    cell = rf"(?:^|(?<=[{ends}])) *+(?:{well_quoted}|{left_as_it_is})"
    return re.sub(cell, lambda found: found[1] or '"' + found[2].replace('"', '""') + '"', text)


def read_rows(text: str, delimiter: str, first: int | None = None) -> list[list[str]]:
    """With `first`, only that many rows, however badly they are quoted."""
    lines = io.StringIO(_with_quotes_escaped(text, delimiter), newline="")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=not first)
    try:
        return [list(map(_as_meant, row)) for row in islice(reader, first)]
    except csv.Error:
        if first:
            return []
        raise Refused(
            f"Line {reader.line_num} has a quotation mark that is not closed, or is stray."
        ) from None
