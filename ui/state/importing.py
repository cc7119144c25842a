"""Imports a backup in two passes: one that checks the whole file, and one that writes."""

from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from ui.state.formats.files import File
from ui.state.formats.from_format_2 import renamed
from ui.state.formats.history_records import Undo
from ui.state.formats.ids import random_id
from ui.state.formats.json_stream import members
from ui.state.formats.records import EarlierVersion, SheetRecord
from ui.state.formats.table_records import Table
from ui.state.formats.untrusted import FOREIGN, Refused, write_json
from ui.state.later_play import group_it_is_of, has_moved_on, is_of_play, sheets_at, stays_here
from ui.state.open_table import is_a_players_own, is_gms
from ui.state.requests import group_of
from ui.state.sheets.ledger import with_later_ones_void
from ui.state.sheets.reading import name_of
from ui.state.storage.actions import Written
from ui.state.storage.backup import UNREAD, VERSIONS
from ui.state.storage.collections import (
    COLLECTIONS,
    EARLIER_VERSIONS,
    HISTORY,
    LOG,
    RETIRED,
    SHEETS,
    STORED,
    TABLES,
    Collection,
)
from ui.state.storage.database import Place, Stored, Write
from ui.state.storage.preferences import Preferences
from ui.state.storage.progress import Progress
from ui.state.storage.records import Records
from ui.state.storage.store import SEARCHED_BACK, Store
from ui.state.storage.switches import UNFINISHED
from ui.state.table.keys import new_secret
from ui.state.table.seats import as_restored
from ui.state.undo import undo_of
from ui.state.upgrading.upgrade import upgrade_texts

MAX_REPLACEMENTS = 5000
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
        self.played: list[str] = []  # characters that stay as their seated players have them
        self.played_since = 0  # records of play, which stay because their table has gone on
        self.later_play: list[Conflict] = []  # of a table that has gone on, on another device
        self.steps_at: dict[str, int] = {}  # by table or fight, the time of its last step
        self.first: Item | None = None

    @property
    def lone_sheet(self) -> SheetRecord | None:
        alone = self.new.total() + self.same + self.different + len(self.played) == 1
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


def _conflict(store: Store, theirs: Item, here: str) -> Conflict:
    own = store.decode(SHEETS, theirs.place.key, here) if theirs.collection is SHEETS else None
    if own:
        changes = with_later_ones_void(theirs.record["changes"], own["changes"])
        theirs = Item(SHEETS, theirs.record | {"changes": changes})
    return Conflict(theirs, here)


def _was_only_played_there(theirs: SheetRecord, own: SheetRecord, moved: list[Table]) -> bool:
    """Of a character with no seat here, whose wounds belong with the table that comes back."""
    terms = (e["members"]["term"] for e in moved if e["invitation"]["game"] == own["game"])
    return not own["creature"] and any(own["edited"] < term < theirs["edited"] for term in terms)


def _settle_tables(store: Store, found: ImportPreview, held: list[Conflict]) -> None:
    """A table, its play and its players' sheets go together, from whichever has gone further.

    `held` are the tables, and the seated players' sheets, that differ.
    """
    own = {each["id"]: each for each in store.all(TABLES)}
    theirs = [each.theirs.record for each in held if each.theirs.collection is TABLES]
    moved = [
        each
        for each in theirs
        if each["id"] in own and has_moved_on(store, each, own[each["id"]], found.steps_at)
    ]
    their_sheets = sheets_at(moved)
    for each in held:
        collection, record = each.theirs
        if collection is TABLES and record in moved:
            restored = as_restored(record, new_secret(), store.clock())
            found.later_play.append(Conflict(Item(TABLES, restored), each.here))
            del own[record["id"]]
        elif collection is TABLES:
            found.same += 1  # this device knows best who has a seat now
        elif record["id"] in their_sheets:
            found.later_play.append(each)
        else:
            found.played.append(name_of(record))
    staying = [each for each in own.values() if is_gms(each) and each["members"]["seats"]]
    conflicts, found.conflicts = found.conflicts, []
    for each in conflicts:
        collection, record = each.theirs
        here = (moved or staying) and store.decode(collection, record["id"], each.here)
        if here and moved and collection is SHEETS and _was_only_played_there(record, here, moved):
            found.later_play.append(each)
        elif not (here and is_of_play(collection, here)):
            found.conflicts.append(each)
        elif moved and not stays_here(store, group_it_is_of(collection, record), staying, moved):
            found.later_play.append(each)
        else:
            found.played_since += 1
    found.different -= len(conflicts) - len(found.conflicts)


async def preview_import(store: Store, file: File, progress: Progress) -> ImportPreview:
    """Checks the whole file and changes nothing."""
    found, held = ImportPreview(), list[Conflict]()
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
            if collection is HISTORY:
                group = group_of(key)
                found.steps_at[group] = max(found.steps_at.get(group, 0), item.record["time"])
            if here is None:
                found.new[collection.name] += 1
            elif here == item.text or store.decode(collection, key, here) == item.record:
                found.same += 1
            elif item.place in store.newer:
                found.same += 1  # a later Dicecall's record is never replaced
            elif collection is TABLES or (collection is SHEETS and is_a_players_own(store, key)):
                held.append(Conflict(item, here))
            else:
                found.different += 1
                if found.different <= MAX_REPLACEMENTS:
                    found.conflicts.append(_conflict(store, item, here))
            await progress.advance()
    await store.once_read(partial(_settle_tables, store, found, held))
    return found


def _unless_stored(text: str, stored: str | None) -> str:
    return stored or text


def _if_unchanged(conflict: Conflict, stored: str | None) -> str:
    if stored not in (conflict.here, None):
        raise ChangedMeanwhile("Something that it would replace has changed in another tab.")
    return conflict.theirs.text


def _versions_replaced(replaced: list[Written], file_name: str, now: int) -> dict[Place, Write]:
    writes: dict[Place, Write] = {}
    for place, before, _ in replaced:
        if place.collection == SHEETS.name:
            key, cause = f"{place.key}.{random_id()}", f"Before {file_name} was imported"
            version = EarlierVersion(id=key, time=now, cause=cause, sheet=before)
            writes[Place(EARLIER_VERSIONS.name, key)] = EARLIER_VERSIONS.encode(version)
    return writes


async def import_file(
    store: Store, preferences: Preferences, file: File, replace: list[Conflict], progress: Progress
) -> Undo:
    """New rolls go in by batches, and all else in one last transaction.

    Returns how to put back what was replaced.
    """
    last: dict[Place, Write] = {}
    replaced = [
        Written(theirs.place, before, theirs.record)
        for theirs, here in replace
        if (before := store.decode(theirs.collection, theirs.place.key, here))
    ]
    preferences.set(UNFINISHED, file.name)
    try:
        async for batch in _batches(file, progress):
            if batch[0].collection is TABLES:
                batch = [
                    Item(TABLES, as_restored(item.record, new_secret(), store.clock()))
                    for item in batch
                ]
            writes = {item.place: partial(_unless_stored, item.text) for item in batch}
            if batch[0].collection is LOG:
                await store.write_in_bulk(writes)
            else:
                last.update(writes)
        last.update({each.theirs.place: partial(_if_unchanged, each) for each in replace})
        last.update(_versions_replaced(replaced, file.name, store.clock()))
        await store.write_in_bulk(last)
        preferences.set(UNFINISHED, "")
    finally:
        await store.load()
    store.recalled |= {each.theirs.place.key for each in replace}  # for the offer to undo
    store.hold({each.theirs.place: each.theirs.text for each in replace})
    return undo_of(replaced)
