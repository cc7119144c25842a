"""What the store needs from a database, and one that forgets, for when site data is blocked."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, Protocol

from ui.state.formats.untrusted import Refused


class StorageError(Refused):
    """The database could not be read or written."""


class Place(NamedTuple):
    collection: str
    key: str


class Range(NamedTuple):
    """The keys from `low` up to `high`."""

    low: str
    high: str


def starting_with(prefix: str) -> Range:
    return Range(prefix, prefix + "\uffff")


# New text, None to delete, or a function of the text that is stored at that moment.
Write = str | Callable[[str | None], str | None] | None
Stored = dict[Place, str | None]


class Database(Protocol):
    lasting: bool

    async def read(self, collection: str, after: str = "", limit: int = 0) -> list[tuple[str, str]]:
        """Keys and texts in key order."""

    async def read_ranges(self, collection: str, ranges: Sequence[Range]) -> list[tuple[str, str]]:
        """The same, for the keys in any of these."""

    async def last_key(self, collection: str, among: Range) -> str: ...

    async def get(self, collection: str, keys: Sequence[str]) -> list[str | None]: ...

    async def count(self, collection: str) -> int: ...

    async def write(self, writes: Mapping[Place, Write]) -> Stored:
        """Makes every write or none, and returns what is then stored."""


class MemoryDatabase:
    lasting = False

    def __init__(self) -> None:
        self.collections: dict[str, dict[str, str]] = {}

    def _rows(self, collection: str) -> dict[str, str]:
        return self.collections.setdefault(collection, {})

    async def read(self, collection: str, after: str = "", limit: int = 0) -> list[tuple[str, str]]:
        return sorted(row for row in self._rows(collection).items() if row[0] > after)[
            : limit or None
        ]

    async def read_ranges(self, collection: str, ranges: Sequence[Range]) -> list[tuple[str, str]]:
        rows = self._rows(collection).items()
        return sorted(row for low, high in ranges for row in rows if low <= row[0] <= high)

    async def last_key(self, collection: str, among: Range) -> str:
        return max((key for key, _ in await self.read_ranges(collection, [among])), default="")

    async def get(self, collection: str, keys: Sequence[str]) -> list[str | None]:
        return [self._rows(collection).get(key) for key in keys]

    async def count(self, collection: str) -> int:
        return len(self._rows(collection))

    async def write(self, writes: Mapping[Place, Write]) -> Stored:
        stored = {
            place: write(self._rows(place.collection).get(place.key)) if callable(write) else write
            for place, write in writes.items()
        }
        for (collection, key), text in stored.items():
            overlay(self._rows(collection), {key: text})
        return stored


def overlay(texts: dict[str, str], changes: Mapping[str, str | None]) -> dict[str, str]:
    for key, text in changes.items():
        if text is None:
            texts.pop(key, None)
        else:
            texts[key] = text
    return texts


class _InTurn:
    """Kept flat, since a record may be edited a thousand times while storage is full."""

    def __init__(self, *steps: Callable[[str | None], str | None]) -> None:
        self.steps = steps

    def __call__(self, stored: str | None) -> str | None:
        for step in self.steps:
            stored = step(stored)
        return stored


def in_turn(first: Write, second: Write) -> Write:
    if not callable(second):
        return second
    if not callable(first):
        return second(first)
    earlier = first.steps if isinstance(first, _InTurn) else (first,)
    return _InTurn(*earlier, second)
