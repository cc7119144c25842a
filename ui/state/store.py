"""Everything that is kept. Edits show at once and are saved as they are made."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from copy import deepcopy
from typing import Any

from rules.game import Game

from .database import Change, Database, StorageError
from .tables import RESIDENT, SETTINGS, R, Table
from .untrusted import Refused

Place = tuple[str, str]


class Store:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._texts: dict[str, dict[str, str]] = {table.name: {} for table in RESIDENT}
        self._records: dict[Place, tuple[str, Any]] = {}
        # Changes on their way to the database, or that it refused. Reads put them on top.
        self._unsaved: dict[Place, Change] = {}
        self._failed: set[Place] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        self.damaged: set[Place] = set()
        self.failure = ""
        self.on_saved: Callable[[str], None] = lambda table: None
        self.on_change: Callable[[str], None] = lambda table: None

    async def load(self) -> None:
        await asyncio.gather(*(self.refresh(table.name) for table in RESIDENT))

    async def refresh(self, name: str) -> None:
        """Catch up with the database, which another tab may have changed."""
        if name in self._texts:
            before = dict(self._unsaved)
            texts = dict(await self._database.read(name))
            self._texts[name] = _overlaid(name, texts, before | self._unsaved)
        self.on_change(name)

    def decode(self, table: Table[R], key: str, text: str) -> R | None:
        """None for a damaged record, which is reported and left as it is."""
        try:
            record = table.decode(text)
            if record["id"] == key:
                return record
        except Refused:
            pass
        self.damaged.add((table.name, key))
        return None

    def get(self, table: Table[R], key: str) -> R | None:
        text = self._texts[table.name].get(key)
        if text is None:
            return None
        place = (table.name, key)
        if place not in self._records or self._records[place][0] != text:
            self._records[place] = (text, self.decode(table, key, text))
        record: R | None = self._records[place][1]
        return record

    def all(self, table: Table[R], prefix: str = "") -> list[R]:
        keys = [key for key in self._texts[table.name] if key.startswith(prefix)]
        return [record for key in keys if (record := self.get(table, key))]

    def has_any(self, table: Table[R]) -> bool:
        return bool(self._texts[table.name])

    def settings(self, game: Game) -> dict[str, str]:
        """The table's choices that differ from the defaults."""
        chosen = ((each, self.get(SETTINGS, f"{game.id}.{each.name}")) for each in game.settings)
        return {
            each.name: record["value"]
            for each, record in chosen
            if record and record["value"] != next(iter(each.options))
        }

    async def scan(self, table: Table[R], batch: int = 1000) -> AsyncIterator[tuple[str, str]]:
        """Every key and text in key order, read a batch at a time."""
        after, more = "", True
        while more:
            rows = await self._database.read(table.name, after, batch)
            more = len(rows) == batch
            for key, text in sorted(_overlaid(table.name, dict(rows), self._unsaved).items()):
                if key > after and (not more or key <= rows[-1][0]):
                    yield key, text
            after, batch = rows[-1][0] if rows else "", max(batch, 1000)

    def put(self, table: Table[R], record: R) -> None:
        self._save(Change(table.name, record["id"], table.encode(table.accept(record))))

    def remove(self, table: Table[R], key: str) -> None:
        self._save(Change(table.name, key, None))

    def edit(self, table: Table[R], record: R, change: Callable[[R], object]) -> R:
        """Applies `change` again to the stored copy, so that another tab's edits survive."""

        def changed(base: R) -> R:
            copy = deepcopy(base)
            change(copy)
            return table.accept(copy)

        key = record["id"]
        edited = changed((table.name in self._texts and self.get(table, key)) or record)
        text = table.encode(edited)

        def merge(stored: str | None) -> str:
            return text if stored is None else table.encode(changed(table.decode(stored)))

        self._save(Change(table.name, key, text), merge)
        return edited

    async def write_together(self, changes: Sequence[Change]) -> None:
        await self._database.write(changes)
        for name, key, _ in changes:
            self._unsaved.pop((name, key), None)
            self._failed.discard((name, key))
            self.damaged.discard((name, key))
        for name in {change.table for change in changes}:
            self.on_saved(name)
            await self.refresh(name)

    async def settled(self) -> None:
        while self._tasks:
            await asyncio.wait(self._tasks)

    def _save(self, change: Change, merge: Callable[[str | None], str] | None = None) -> None:
        name, place = change.table, change[:2]
        self._unsaved[place] = change
        if name in self._texts:
            _overlaid(name, self._texts[name], {place: change})
        merges = merge is not None and place not in self._failed
        writing = self._database.write([change._replace(text=merge) if merges else change])
        task = asyncio.ensure_future(self._finish(writing, change, merges))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _finish(self, writing: Awaitable[None], change: Change, merged: bool) -> None:
        name, place = change.table, change[:2]
        try:
            await writing
        except StorageError as error:
            self._failed.add(place)
            self.failure = str(error)
            self.on_change("")
            return
        if merged and place in self._failed:
            return  # it was built on an edit that the database refused, so is not all there
        if self._unsaved.get(place) is change:
            del self._unsaved[place]
            self._failed.discard(place)
        self.on_saved(name)
        if self._failed:  # there is room again
            self._save(self._unsaved[self._failed.pop()])
        elif self.failure:
            self.failure = ""
            self.on_change("")
        if merged:
            await self.refresh(name)


def _overlaid(name: str, texts: dict[str, str], changes: dict[Place, Change]) -> dict[str, str]:
    for table, key, text in changes.values():
        if table == name and isinstance(text, str):
            texts[key] = text
        elif table == name:
            texts.pop(key, None)
    return texts
