"""Imports a backup in two passes: one that checks the whole file, and one that writes."""

from collections import Counter
from collections.abc import AsyncIterator, Callable
from functools import partial
from typing import Any, NamedTuple, Protocol

from ui.state.formats.json_stream import members
from ui.state.formats.records import SheetRecord
from ui.state.formats.table_records import as_restored
from ui.state.formats.untrusted import FOREIGN, Refused
from ui.state.storage.backup import UNREAD, VERSIONS
from ui.state.storage.collections import COLLECTIONS, LOG, SHEETS, TABLES, Collection
from ui.state.storage.database import Place, Stored, Write
from ui.state.storage.preferences import Preferences
from ui.state.storage.progress import Progress
from ui.state.storage.store import Store
from ui.state.storage.switches import UNFINISHED

MAX_REPLACEMENTS = 5000
MAX_MEGABYTES = 4000
_BATCH = 50
_FIRST_LISTS = {"sheets", "calls", "answers", "settings", "log"}  # which every backup has


class File(Protocol):
    name: str
    size: int

    def chunks(self) -> AsyncIterator[bytes]: ...


class Item(NamedTuple):
    collection: Collection[Any]
    record: Any

    @property
    def place(self) -> Place:
        return Place(self.collection.name, self.record["id"])

    @property
    def text(self) -> str:
        return self.collection.encode(self.record)


class Conflict(NamedTuple):
    """A record that this device has too, in another version."""

    theirs: Item
    here: str


class ChangedMeanwhile(Refused):
    """What the user agreed to replace is no longer what is stored."""


class ImportPreview:
    """What importing a file would do."""

    def __init__(self) -> None:
        self.new: Counter[str] = Counter()
        self.same = self.different = self.unread = 0
        self.conflicts: list[Conflict] = []
        self.first: Item | None = None

    @property
    def lone_sheet(self) -> SheetRecord | None:
        alone = self.new.total() + self.same + self.different == 1
        return (
            self.first.record if alone and self.first and self.first.collection is SHEETS else None
        )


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
        own_version = record.pop("format", None)
        return Item(collection, collection.read(record, own_version))
    except Refused as error:
        raise Refused(f"Its {collection.noun} number {number} cannot be read. {error}") from None


async def _items(file: File, progress: Progress) -> AsyncIterator[Item | None]:
    """None stands for a record that nobody could read."""

    async def chunks() -> AsyncIterator[bytes]:
        async for chunk in file.chunks():
            await progress.advance(len(chunk))
            yield chunk

    if file.size > MAX_MEGABYTES * 1_000_000:
        raise Refused(f"It is larger than the limit of {MAX_MEGABYTES:,} MB.")
    progress.begin(file.size)
    version, parts = 1, set()
    async for name, value, number in members(chunks()):
        parts.add(name)
        if name == "app" and value != "dicecall":
            raise Refused(FOREIGN)
        if name == "format":
            version = VERSIONS.check(value)
        elif name == UNREAD and number:
            yield _salvaged(value)
        elif name in COLLECTIONS and number:
            yield _item(COLLECTIONS[name], value, version, number)
        elif name not in (*COLLECTIONS, "app", UNREAD):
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


async def _batches(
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


async def survey(store: Store, file: File, progress: Progress) -> ImportPreview:
    """Checks the whole file and changes nothing."""
    found = ImportPreview()
    seen: dict[str, set[str]] = {name: set() for name in COLLECTIONS}

    def count_unread() -> None:
        found.unread += 1

    await store.queue.settled()
    async for batch in _batches(file, progress, count_unread):
        collection, found.first = batch[0].collection, found.first or batch[0]
        stored = await store.database.get(collection.name, [item.place.key for item in batch])
        for item, here in zip(batch, stored, strict=True):
            key = item.place.key
            if key in seen[collection.name]:
                raise Refused(f"It is damaged: the same {collection.noun} is in it twice.")
            seen[collection.name].add(key)
            if here is None:
                found.new[collection.name] += 1
            elif here == item.text or store.decode(collection, key, here) == item.record:
                found.same += 1
            elif collection is TABLES:
                found.same += 1  # this device knows best who has a seat now
            elif item.place in store.newer:
                found.same += 1  # a later Dicecall's record is never replaced
            else:
                found.different += 1
                if found.different <= MAX_REPLACEMENTS:
                    found.conflicts.append(Conflict(item, here))
            await progress.advance()
    return found


def _unless_stored(text: str, stored: str | None) -> str:
    return stored or text


def _if_unchanged(conflict: Conflict, stored: str | None) -> str:
    if stored not in (conflict.here, None):
        raise ChangedMeanwhile("Something that it would replace has changed in another tab.")
    return conflict.theirs.text


async def import_file(
    store: Store, preferences: Preferences, file: File, replace: list[Conflict], progress: Progress
) -> tuple[Stored, Stored]:
    """New rolls go in by batches, and all else in one last transaction.

    Returns what was replaced, before and after.
    """
    last: dict[Place, Write] = {}
    readable = [c for c in replace if store.decode(c.theirs.collection, c.theirs.place.key, c.here)]
    preferences.set(UNFINISHED, file.name)
    try:
        async for batch in _batches(file, progress):
            if batch[0].collection is TABLES:
                batch = [Item(TABLES, as_restored(item.record)) for item in batch]
            writes = {item.place: partial(_unless_stored, item.text) for item in batch}
            if batch[0].collection is LOG:
                await store.write_in_bulk(writes)
            else:
                last.update(writes)
        last.update({each.theirs.place: partial(_if_unchanged, each) for each in replace})
        await store.write_in_bulk(last)
        preferences.set(UNFINISHED, "")
    finally:
        await store.load()
    store.recalled |= {each.theirs.place.key for each in replace}  # for the offer to undo
    store.hold(replaced := {each.theirs.place: each.theirs.text for each in replace})
    before: Stored = {each.theirs.place: each.here for each in readable}
    return before, {place: replaced[place] for place in before}
