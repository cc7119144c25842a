"""Cells of a spreadsheet, written so that text never becomes a formula, and read back."""

import csv
import io
import re
from collections.abc import Iterable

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


def read_rows(text: str, delimiter: str, strict: bool = True) -> list[list[str]]:
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict
    )
    try:
        return [list(map(_as_meant, row)) for row in reader]
    except csv.Error:
        raise Refused(
            f"Line {reader.line_num} has a quotation mark that is not closed, or is stray."
        ) from None
