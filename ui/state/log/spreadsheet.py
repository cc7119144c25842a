"""The log as CSV."""

import time
from collections.abc import AsyncIterator

from ui.state.formats.records import LogEntry
from ui.state.formats.spreadsheets import BOM, csv_line
from ui.state.log.search import matching
from ui.state.log.wording import (
    faces_text,
    following_texts,
    numbers_text,
    outcomes_text,
    source_text,
    total_text,
)
from ui.state.storage.collections import LOG
from ui.state.storage.progress import Progress
from ui.state.storage.store import Store

COLUMNS = (
    *("Time (UTC)", "Who", "Roll", "Kind", "Dice", "Total", "Outcome", "Why", "Source", "Note"),
    *("Follows", "Numbers"),
)


def _cells(entry: LogEntry) -> list[str | int]:
    roll, shown = entry["roll"], entry["shown"]
    return [
        time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime(entry["time"] // 1000)),
        roll["player"]["name"],
        entry["what"],
        roll["kind"],
        faces_text(entry),
        shown["total"] if total_text(entry) else "",
        outcomes_text(entry),
        shown["why"],
        source_text(entry) or "Dicecall",
        entry["note"],
        " ".join(following_texts(entry)),
        numbers_text(entry),
    ]


async def csv_text(store: Store, progress: Progress, search: str = "") -> AsyncIterator[str]:
    progress.begin(await store.database.count(LOG.name))
    yield BOM + csv_line(COLUMNS)
    async for entry, _ in matching(store, progress, search):
        yield csv_line(_cells(entry))
