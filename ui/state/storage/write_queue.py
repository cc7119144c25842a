"""Writes on their way to the database. Those that are refused wait here and are tried again."""

import asyncio
from collections.abc import Callable, Mapping

from ui.state.storage.database import Database, Place, StorageError, Stored, Write, in_turn


class WriteQueue:
    """Saves actions one transaction at a time, so that each is saved whole, in order, once."""

    def __init__(
        self, database: Database, on_saved: Callable[[Stored], None], on_failure: Callable[[], None]
    ) -> None:
        """`on_failure` hears both when one begins and when it is over."""
        self._database = database
        self._on_saved, self._on_failure = on_saved, on_failure
        self._waiting: dict[Place, Write] = {}
        self._task: asyncio.Task[None] | None = None
        self.unsaved: Stored = {}  # as this tab shows them
        self.failure = ""

    def add(self, writes: Mapping[Place, Write], texts: Stored) -> None:
        self._waiting = _joined(self._waiting, writes)
        self.unsaved |= texts
        self.retry()

    def retry(self) -> None:
        if self._waiting and not self._task:
            self._task = asyncio.ensure_future(self._send())

    async def settled(self) -> None:
        if self._task:
            await asyncio.shield(self._task)

    async def _send(self) -> None:
        try:
            while self._waiting:
                sending, self._waiting = self._waiting, {}
                try:
                    stored = await self._database.write(sending)
                except StorageError as error:
                    self._waiting, self.failure = _joined(sending, self._waiting), str(error)
                    self._on_failure()
                    return
                recovered, self.failure = bool(self.failure), ""
                for place in stored.keys() - self._waiting.keys():
                    del self.unsaved[place]
                self._on_saved(stored)
                if recovered:
                    self._on_failure()
        finally:
            self._task = None


def _joined(earlier: Mapping[Place, Write], later: Mapping[Place, Write]) -> dict[Place, Write]:
    return dict(earlier) | {
        place: in_turn(earlier[place], write) if place in earlier else write
        for place, write in later.items()
    }
