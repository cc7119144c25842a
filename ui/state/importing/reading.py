"""Reads a backup of any format, as records of today's."""

from collections.abc import AsyncIterator, Callable, Iterator
from typing import Any, NamedTuple

from ui.state.formats.files import File
from ui.state.formats.from_format_2 import renamed
from ui.state.formats.json_stream import members
from ui.state.formats.untrusted import FOREIGN, Refused, write_json
from ui.state.storage.backup import UNREAD, VERSIONS
from ui.state.storage.collections import (
    COLLECTIONS,
    LOG,
    RETIRED,
    STORED,
    Collection,
)
from ui.state.storage.database import Place, Stored
from ui.state.storage.progress import Progress
from ui.state.storage.records import Records
from ui.state.storage.store import SEARCHED_BACK
from ui.state.upgrading.upgrade import upgrade_texts

MAX_MEGABYTES = 4000
_BATCH = 50
_READ_SINGLY = 4  # the first format in which each record can be read by itself
_FIRST_LISTS = {"sheets", "calls", "settings", "log"}  # which every backup has


class Item(NamedTuple):
    collection: Collection[Any]
    record: Any

    @property
    def place(self) -> Place:
        return Place(self.collection.name, self.record["id"])

    @property
    def text(self) -> str:
        return self.collection.encode(self.record)


def _salvaged(kept: Any) -> Item | None:
    """A record that the Dicecall which made the backup could not read, if this one can."""
    match kept:
        case {"table": str(name), "key": str(key), "text": str(text)} if name in COLLECTIONS:
            try:
                return Item(COLLECTIONS[name], COLLECTIONS[name].decode(key, text))
            except Refused:
                pass
    return None


def _item(collection: Collection[Any], data: object, version: int, number: int) -> Item:
    try:
        record = VERSIONS.upgrade(data, version)
        if not isinstance(record, dict):
            raise Refused("It is damaged.")
        return Item(collection, collection.read(renamed(record, format=""), record.get("format")))
    except Refused as error:
        raise Refused(f"Its {collection.noun} number {number} cannot be read. {error}") from None


class _EarlierBackup:
    """Holds the records of a backup in an earlier format, which are upgraded together."""

    def __init__(self) -> None:
        self._texts: Stored = {}

    def hold(self, name: str, record: Any) -> None:
        if not (isinstance(record, dict) and isinstance(record.get("id"), str)):
            raise Refused(f"It is damaged: one of its {name} cannot be read.")
        if (place := Place(name, record["id"])) in self._texts:
            noun = COLLECTIONS[name].noun if name in COLLECTIONS else "record"
            raise Refused(f"It is damaged: the same {noun} is in it twice.")
        self._texts[place] = write_json(
            {"format": record.get("format"), "record": renamed(record, format="")}
        )

    def items(self) -> Iterator[Item | None]:
        records = Records(self._texts)
        upgraded = upgrade_texts(records)
        records = Records(self._texts | upgraded.texts)
        for collection in COLLECTIONS.values():
            yield from (Item(collection, record) for record in records.all(collection))
        yield from (None for place in upgraded.failed if place.collection in RETIRED)


async def _items(file: File, progress: Progress) -> AsyncIterator[Item | None]:
    """None stands for a record that nobody could read."""

    async def chunks() -> AsyncIterator[bytes]:
        async for chunk in file.chunks():
            await progress.advance(len(chunk))
            yield chunk

    if file.size > MAX_MEGABYTES * 1_000_000:
        raise Refused(f"It is larger than the limit of {MAX_MEGABYTES:,} MB.")
    progress.begin(file.size)
    version, parts, earlier = 1, set(), _EarlierBackup()
    async for name, value, number in members(chunks()):
        parts.add(name)
        if name == "app" and value != "dicecall":
            raise Refused(FOREIGN)
        if name == "format":
            version = VERSIONS.check(value)
        elif name == UNREAD and number:
            yield _salvaged(value)
        elif name in STORED and number:
            item = _item(COLLECTIONS[name], value, version, number) if name in COLLECTIONS else None
            if version < _READ_SINGLY and (name != LOG.name or number <= SEARCHED_BACK):
                earlier.hold(name, VERSIONS.upgrade(value, version))
            else:
                yield item
        elif name not in (*STORED, "app", UNREAD):
            unknown = f"It is damaged: it has an unknown part, “{name[:24]}”."
            raise Refused(unknown if "app" in parts else FOREIGN)
        elif name != "app" and value != []:
            raise Refused(f"It is damaged: its list of {name} is missing.")
        await progress.advance()
    if "app" not in parts:
        raise Refused(FOREIGN)
    if "format" not in parts:
        VERSIONS.check(None)
    if missing := _FIRST_LISTS - parts:
        raise Refused(f"It is damaged: its list of {min(missing)} is missing.")
    for item in earlier.items():
        yield item


async def batches(
    file: File, progress: Progress, on_unread: Callable[[], None] = lambda: None
) -> AsyncIterator[list[Item]]:
    """Each is of one collection."""
    batch: list[Item] = []
    async for item in _items(file, progress):
        if item is None:
            on_unread()
            continue
        if batch and (len(batch) == _BATCH or item.collection is not batch[0].collection):
            yield batch
            batch = []
        batch.append(item)
    if batch:
        yield batch
