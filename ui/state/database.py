"""What the store needs from a database, and one that forgets, for when site data is blocked."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple, Protocol

from .untrusted import Refused


class StorageError(Refused):
    """The database could not be read or written."""


# New text, None to delete, or a function of the text that is stored at that moment.
Step = str | Callable[[str | None], str] | None


class Change(NamedTuple):
    table: str
    key: str
    text: Step


class Database(Protocol):
    async def read(self, table: str, after: str = "", limit: int = 0) -> list[tuple[str, str]]:
        """Keys and texts in key order."""

    def write(self, changes: Sequence[Change]) -> Awaitable[None]:
        """Starts at once, and makes every change or none."""


class MemoryDatabase:
    def __init__(self) -> None:
        self.tables: dict[str, dict[str, str]] = {}

    async def read(self, table: str, after: str = "", limit: int = 0) -> list[tuple[str, str]]:
        rows = sorted(row for row in self.tables.get(table, {}).items() if row[0] > after)
        return rows[: limit or None]

    def write(self, changes: Sequence[Change]) -> Awaitable[None]:
        for table, key, change in changes:
            rows = self.tables.setdefault(table, {})
            if change is None:
                rows.pop(key, None)
            else:
                rows[key] = change(rows.get(key)) if callable(change) else change
        return asyncio.sleep(0)
