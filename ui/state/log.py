"""Searching the log, and exporting it for a spreadsheet."""

import csv
import io
import time
from collections.abc import AsyncIterator

from rules.catalog import GAMES

from .checks import SOURCES
from .entries import chat_text, faces_text, verdicts
from .records import Entry
from .store import Store
from .tables import LOG
from .untrusted import write_json

PAGE = 25
COLUMNS = ("Time (UTC)", "Who", "Roll", "Kind", "Dice", "Total", "Outcome", "Why", "Source", "Note")
# Words that a row shows but does not store, so the quick look at its raw text must allow them.
_ADDED_WORDS = " ".join([*SOURCES.values(), "against gm’s ruling rolled"])


async def matching(store: Store, search: str = "", game_id: str = "") -> AsyncIterator[Entry]:
    """Newest first."""
    words = search.casefold().split()
    stored = [write_json(word.strip(".:;,()"))[1:-1] for word in words if word not in _ADDED_WORDS]
    kinds = [f'"kind":"{kind.id}"' for kind in GAMES[game_id].kinds] if game_id else [""]
    async for key, text in store.scan(LOG, PAGE + 1):
        # Decoding is the slow part, so most rows are turned away before it.
        folded = text.casefold() if stored else ""
        if all(word in folded for word in stored) and any(kind in text for kind in kinds):
            entry = store.decode(LOG, key, text)
            shown = chat_text(entry).casefold() if entry and words else ""
            if entry and all(word in shown for word in words):
                yield entry


async def first(count: int, entries: AsyncIterator[Entry]) -> list[Entry]:
    found = []
    async for entry in entries:
        found.append(entry)
        if len(found) == count:
            break
    return found


def _inert(text: str) -> str:
    """A leading apostrophe stops a spreadsheet from reading text as a formula."""
    return "'" + text if text.lstrip().startswith(tuple("=+-@＝＋－＠")) else text


def _cells(entry: Entry) -> list[str | int]:
    moment = time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime(entry["time"] // 1000))
    before = (moment, entry["who"], entry["what"], entry["kind"], faces_text(entry))
    outcomes = "; ".join(map(str, verdicts(entry)))
    after = (outcomes, entry["shown"]["why"], SOURCES[entry["source"]] or "Dicecall", entry["note"])
    return [*map(_inert, before), entry["shown"]["total"], *map(_inert, after)]


async def to_csv(entries: AsyncIterator[Entry]) -> bytes:
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(COLUMNS)
    async for entry in entries:
        writer.writerow(_cells(entry))
    return out.getvalue().encode("utf-8-sig", "replace")  # Excel needs the BOM to see UTF-8
