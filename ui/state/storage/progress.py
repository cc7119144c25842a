"""Lets long work show how far it is, give way to the page, and be cancelled."""

import asyncio
import time
from collections.abc import Callable

from ui.state.formats.untrusted import Refused

_TURN_SECONDS = 0.015
_REPORT_SECONDS = 0.2


class Cancelled(Refused):
    pass


class Progress:
    def __init__(self, on_report: Callable[[], None] = lambda: None) -> None:
        self.done = self.total = 0
        self.cancelled = False
        self.report = on_report
        self._turn_began = self._reported = time.monotonic()

    def begin(self, total: int) -> None:
        self.done, self.total = 0, total

    def cancel(self) -> None:
        self.cancelled = True

    async def advance(self, amount: int = 0) -> None:
        self.done += amount
        now = time.monotonic()
        if now - self._turn_began > _TURN_SECONDS:
            await asyncio.sleep(0.001)
            self._turn_began = time.monotonic()
            if now - self._reported > _REPORT_SECONDS:  # drawing counts towards the new turn
                self._reported = now
                self.report()
        if self.cancelled:
            raise Cancelled("Cancelled.")
