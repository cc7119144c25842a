"""Applies actions, and keeps the records in step with the database and with other tabs."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping
from typing import Protocol

from ui.state.formats.ids import random_id
from ui.state.storage.actions import ACTIONS, Action, Change, Intent
from ui.state.storage.collections import LOG, RESIDENT
from ui.state.storage.database import Database, Place, Stored, Write, overlay
from ui.state.storage.records import Records
from ui.state.storage.write_queue import WriteQueue

RECENT = 30
MOST_HELD = 120  # of the latest rolls, which covers the largest joint attack twice over
SEARCHED_BACK = 5000  # how many of the latest rolls `find_rolls` looks through
_BATCH = 150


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

    async def load(self) -> None:
        """Reads afresh all that is held in memory."""
        held, unsaved = self.keys(LOG), set(self.queue.unsaved)
        before: Stored = {Place(n, k): t for n, own in self._texts.items() for k, t in own.items()}
        *resident, recent = await asyncio.gather(
            *(self.database.read(name) for name in RESIDENT),
            self.database.read(LOG.name, limit=RECENT),
        )
        found: Stored = {Place(name, key): None for name in RESIDENT for key in self.texts(name)}
        for name, rows in zip((*RESIDENT, LOG.name), (*resident, recent), strict=True):
            found |= {Place(name, key): text for key, text in rows}
        # What this tab saved while it waited is later than what was read.
        unsaved |= self.queue.unsaved.keys()
        self._take(
            {p: t for p, t in found.items() if p not in unsaved and self.text(p) == before.get(p)}
        )
        await self._finish_loading(self)
        self.loaded = True
        await self.fetch(Place(LOG.name, key) for key in held)
        self._listener.records_changed()

    async def fetch(self, places: Iterable[Place]) -> None:
        """Reads these from the database, where another tab may have changed them."""
        places = list(places)
        for name in {place.collection for place in places}:
            own = [place for place in places if place.collection == name]
            texts = await self.database.get(name, [place.key for place in own])
            self.hold(dict(zip(own, texts, strict=True)))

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
            if text is None and self.text(place) and place not in self.queue.unsaved:
                self._listener.edit_lost(place)
        self.hold(stored)
        self._listener.records_saved(stored)
