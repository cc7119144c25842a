"""Applies actions, and keeps the records in step with the database and with other tabs."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping, Sequence
from typing import Protocol, TypeVar

from ui.state.formats.fight_records import Stage
from ui.state.formats.history_records import NUMBER_DIGITS, number_of
from ui.state.formats.ids import random_id
from ui.state.storage.actions import ACTIONS, Action, Change, Intent
from ui.state.storage.collections import CALLS, FIGHTS, GROUPED, HISTORY, LOG, RESIDENT, TABLES
from ui.state.storage.database import Database, Place, Range, Stored, Write, overlay, starting_with
from ui.state.storage.records import NotRead, Records
from ui.state.storage.write_queue import WriteQueue

RECENT = 30
MOST_HELD = 120  # of the latest rolls, which covers the largest joint attack twice over
SEARCHED_BACK = 5000  # how many of the latest rolls `find_rolls` looks through
# What is read at the start: the latest calls, fights that have ended, and steps of a table.
CALLS_READ, FIGHTS_READ, STEPS_READ = 20, 2, 200
_BATCH = 150
T = TypeVar("T")
_Rows = list[tuple[str, str]]


def _step_key(table_id: str, number: int) -> str:
    return f"{table_id}.{number:0{NUMBER_DIGITS}}"


class Listener(Protocol):
    def records_changed(self) -> None:
        """For a reason other than an action in this tab."""

    def records_saved(self, places: Iterable[Place]) -> None: ...

    def edit_lost(self, place: Place) -> None:
        """Another tab had deleted the record."""


class Store(Records):
    """Everything that is kept. An action shows at once, and is saved right after."""

    def __init__(
        self,
        database: Database,
        clock: Callable[[], int],
        listener: Listener,
        finish_loading: Callable[["Store"], Awaitable[None]],
    ) -> None:
        super().__init__()
        self._finish_loading = finish_loading
        self.database, self.clock, self._listener = database, clock, listener
        self.queue = WriteQueue(database, self._saved, listener.records_changed)
        self.loaded = False
        self.recalled: set[str] = set()  # rolls that the screen has asked for, however old

    def do(self, intent: Intent) -> Change:
        return self.apply(Action(*intent, random_id(), self.clock()))

    def apply(self, action: Action) -> Change:
        change = Change(self, action)
        ACTIONS[action.name](change, *action.arguments)
        self._take(change.after)
        for place, text in change.after.items():
            if text and text in change.accepted:
                self._decoded[place] = (text, change.accepted[text])
        self.queue.add(change.writes, change.after)
        return change

    def _recent_groups(self) -> set[str]:
        """The calls and fights that tonight is likely to need."""
        calls = sorted((int(e[2]), key) for key, e in self.glances(CALLS).items() if e)
        fights = sorted((int(e[1]), key, e[2]) for key, e in self.glances(FIGHTS).items() if e)
        ended = [key for _, key, stage in fights if stage == Stage.ENDED]
        return {
            *(key for _, key in calls[::-1][:CALLS_READ]),
            *(key for _, key, stage in fights if stage != Stage.ENDED),
            *ended[::-1][:FIGHTS_READ],
        }

    async def _changes(self, names: Sequence[str], reading: Awaitable[list[_Rows]]) -> Stored:
        """What would leave in memory, of these collections, only what is being read."""
        unsaved, before = set(self.queue.unsaved), {name: dict(self.texts(name)) for name in names}
        changes: Stored = {}
        for name, rows in zip(names, await reading, strict=True):
            now, found = self.texts(name), dict.fromkeys(before[name]) | dict(rows)
            # What this tab saved while it waited is later than what was read.
            own = (k for k, text in found.items() if text != now.get(k) == before[name].get(k))
            changes |= {Place(name, key): found[key] for key in own}
        unsaved |= self.queue.unsaved.keys()
        return {place: text for place, text in changes.items() if place not in unsaved}

    def _groups(self) -> set[str]:
        return {key for each in (CALLS, FIGHTS, TABLES) for key in self.texts(each.name)}

    async def _earliest_to_read(self, table_id: str) -> int:
        if table_id not in self.unread:
            return self.read_from.get(table_id, 0)
        last = await self.database.last_key(HISTORY.name, starting_with(f"{table_id}."))
        return max(number_of(last) - STEPS_READ, 0) if last else 0

    async def _read_groups(self, groups: Iterable[str], tables: Mapping[str, int]) -> list[_Rows]:
        """`tables` has the number of the earliest step that is wanted of each."""
        ranges = [starting_with(f"{each}.") for each in groups]
        ranges += [
            starting_with(f"{key}.")._replace(low=_step_key(key, first))
            for key, first in tables.items()
        ]
        if not ranges:
            return [[] for _ in GROUPED]
        return await asyncio.gather(*(self.database.read_ranges(n, ranges) for n in GROUPED))

    async def load(self) -> None:
        """Reads afresh all that is held in memory."""
        held = self.keys(LOG)
        recent = asyncio.ensure_future(self.database.read(LOG.name, limit=RECENT))
        changes = await self._changes(RESIDENT, asyncio.gather(*map(self.database.read, RESIDENT)))
        groups = self._groups() - self.unread
        self._take(changes)
        self.unread, tables = self._groups() - groups, self.keys(TABLES)
        groups = (groups | self._recent_groups()).difference(tables)
        earliest = {key: await self._earliest_to_read(key) for key in tables}
        self._take(await self._changes(GROUPED, self._read_groups(groups, earliest)))
        self.unread, self.read_from = self.unread.difference(groups, tables), earliest
        self._take({p: t for k, t in await recent if not self._held(p := Place(LOG.name, k))})
        await self._finish_loading(self)
        self.loaded = True
        await self.fetch(Place(LOG.name, key) for key in held)
        self._listener.records_changed()

    def _add_rows(self, read: list[_Rows]) -> None:
        rows = {Place(n, k): t for n, own in zip(GROUPED, read, strict=True) for k, t in own}
        is_new = (p for p in rows if not self._held(p) and p not in self.queue.unsaved)
        self._take({place: rows[place] for place in is_new})
        self.revision += 1

    async def read_more(self, group: str) -> None:
        """All of an old call's or fight's records, or more of a table's history."""
        if group in self.read_from:
            first = max(self.read_from[group] - 3 * STEPS_READ, 0)
            earlier = Range(*(_step_key(group, n) for n in (first, self.read_from[group])))
            self._add_rows([[], await self.database.read_ranges(HISTORY.name, [earlier])])
            self.read_from[group] = first
        else:
            self._add_rows(await self._read_groups([group], {}))
            self.unread.discard(group)
        await self._finish_loading(self)

    async def read_everything(self) -> None:
        self._add_rows(await asyncio.gather(*map(self.database.read, GROUPED)))
        self.unread, self.read_from = set(), dict.fromkeys(self.read_from, 0)

    async def once_read(self, work: Callable[[], T]) -> T:
        """Does `work`, and again each time that it turns out to need old records."""
        while True:
            try:
                return work()
            except NotRead as missing:
                await self.read_more(missing.group)

    async def fetch(self, places: Iterable[Place]) -> None:
        """Reads these from the database, where another tab may have changed them."""
        places, found = list(places), dict[Place, str | None]()
        for name in {place.collection for place in places}:
            own = [place for place in places if place.collection == name]
            texts = await self.database.get(name, [place.key for place in own])
            found |= dict(zip(own, texts, strict=True))
        self.hold(found)  # all at once, so that no view sees half of an action

    def hold(self, stored: Mapping[Place, str | None]) -> None:
        """Takes in what was read from the database, unless this tab has a later version."""
        if self._take({p: text for p, text in stored.items() if p not in self.queue.unsaved}):
            self._listener.records_changed()

    def recall(self, rolls: Mapping[str, str]) -> None:
        """Holds these texts from the log, by id, for as long as they are among `recalled`."""
        self.recalled |= rolls.keys()
        places = {Place(LOG.name, key): text for key, text in rolls.items()}
        self.hold({place: text for place, text in places.items() if not self.text(place)})

    async def fetch_rolls(self, keys: Iterable[str]) -> None:
        """Brings these entries of the log into memory, unless they are there already."""
        places = (Place(LOG.name, key) for key in keys if key)
        await self.fetch(place for place in places if not self.text(place))

    async def find_rolls(self, wanted: Callable[[str, str], bool]) -> None:
        """Recalls those of the latest rolls whose key and stored text are `wanted`."""
        found, seen = {}, 0
        async for key, text in self.scan(LOG.name):
            if wanted(key, text):
                found[key] = text
            if (seen := seen + 1) == SEARCHED_BACK:
                break
        self.recall(found)

    def evict_old_rolls(self, in_use: Callable[[], Iterable[str]]) -> None:
        """Leaves older rolls to the database, so that a long night takes no more memory."""
        if older := self.keys(LOG)[MOST_HELD:]:
            spare = {Place(LOG.name, key) for key in set(older).difference(in_use(), self.recalled)}
            for place in spare - self.queue.unsaved.keys():
                self._put(place, None)

    async def scan(self, collection: str, batch: int = _BATCH) -> AsyncIterator[tuple[str, str]]:
        """Every key and text in key order, read a batch at a time."""
        after, more = "", True
        while more:
            unsaved = dict(self.queue.unsaved)
            rows = await self.database.read(collection, after, batch)
            more, unsaved = len(rows) == batch, unsaved | self.queue.unsaved
            own = {key: text for (name, key), text in unsaved.items() if name == collection}
            for key, text in sorted(overlay(dict(rows), own).items()):
                if key > after and (not more or key <= rows[-1][0]):
                    yield key, text
            after, batch = rows[-1][0] if rows else "", _BATCH

    async def write_in_bulk(self, writes: Mapping[Place, Write]) -> None:
        """One transaction that bypasses memory, for an import. `load` should follow the last."""
        await self.queue.settled()
        await self.database.write(writes)

    def _saved(self, stored: Stored) -> None:
        for place, text in stored.items():
            if text is None and self._held(place) and place not in self.queue.unsaved:
                self._listener.edit_lost(place)
        self.hold(stored)
        self._listener.records_saved(stored)
