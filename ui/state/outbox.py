"""Changes on their way to the database. One that is refused waits here and is tried again."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

from .database import Change, Database, Step, StorageError

Place = tuple[str, str]  # a table and a key


class _Unsaved:
    def __init__(self) -> None:
        self.text: str | None = None  # the record as this tab shows it
        self.steps: list[Step] = []
        self.sending = False


def _in_one(steps: Sequence[Step]) -> Step:
    *earlier, last = steps
    if not callable(last):
        return last

    def apply(stored: str | None) -> str:
        for step in earlier:
            stored = step(stored) if callable(step) else step
        return last(stored)

    return apply


class Outbox:
    """A record has one write under way at a time, so its steps are applied in order, once."""

    def __init__(
        self,
        database: Database,
        on_saved: Callable[[str, bool], Awaitable[None]],
        on_failure_change: Callable[[], None],
    ) -> None:
        self._database = database
        self._on_saved, self._on_failure_change = on_saved, on_failure_change
        self._records: dict[Place, _Unsaved] = {}
        self._refused: set[Place] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        self.failure = ""

    def unsaved(self, table: str) -> dict[str, str | None]:
        return {key: each.text for (name, key), each in self._records.items() if name == table}

    def add(self, place: Place, text: str | None, step: Step) -> None:
        record = self._records.setdefault(place, _Unsaved())
        record.text = text
        record.steps.append(step)
        self._send(place)

    def drop(self, place: Place) -> None:
        self._records.pop(place, None)
        self._refused.discard(place)

    async def settled(self) -> None:
        while self._tasks:
            await asyncio.wait(self._tasks)

    def _send(self, place: Place) -> None:
        record = self._records[place]
        if not record.sending:
            record.sending, step = True, _in_one(record.steps)
            writing = self._database.write([Change(*place, step)])
            finishing = self._finish(writing, place, record, len(record.steps), callable(step))
            task = asyncio.ensure_future(finishing)
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def _finish(
        self, writing: Awaitable[None], place: Place, record: _Unsaved, sent: int, merged: bool
    ) -> None:
        try:
            await writing
        except StorageError as error:
            record.sending = False
            if place in self._records:
                self._refused.add(place)
            self._report(str(error))
            return
        record.sending, record.steps = False, record.steps[sent:]
        if not record.steps:
            self.drop(place)
        # One success suggests that there is room again.
        for waiting in self._records.keys() & {place, *self._refused}:
            self._send(waiting)
        if not self._refused:
            self._report("")
        with suppress(StorageError):  # the write stands, even if reading it back fails
            await self._on_saved(place[0], merged)

    def _report(self, failure: str) -> None:
        if failure != self.failure:
            self.failure = failure
            self._on_failure_change()
