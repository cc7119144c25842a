"""Keeps the 1 of a 12 from being acted on, or told to the table, before the 2 is typed."""

from collections.abc import Callable

from ui.controls.nodes import Callback
from ui.device import Clock
from ui.state.storage.records import Records

_PAUSE_SECONDS = 1.5
_PATIENCE_MS = 60_000  # for a field that is never left


class Keystrokes:
    """`handle` runs something that the user did, and then draws the page."""

    def __init__(self, clock: Clock, records: Records, handle: Callable[[Callback], None]) -> None:
        self._clock, self._records, self._handle = clock, records, handle
        self._typed_at = 0  # while a field that saves as it is typed in is being edited
        self._is_handling_one = False
        self._waiting: Callback | None = None

    @property
    def until(self) -> int:
        """The time until which the table is told nothing. It is 0 while nothing is being typed."""
        return self._typed_at and self._typed_at + _PATIENCE_MS

    def handle(self, command: Callback) -> None:
        self._is_handling_one = True
        self._run_as_typing(command)
        self._is_handling_one = False

    def _run_as_typing(self, command: Callback) -> None:
        def type_in() -> object:
            revision, outcome = self._records.revision, command()
            if self._typed_at or self._records.revision != revision:
                self._typed_at = self._clock.now()
            return outcome

        self._handle(type_in)

    def once_typed(self, command: Callback) -> None:
        """Has a keystroke's command wait for a pause. The next keystroke's takes its place."""

        def after_a_pause() -> None:
            if self._waiting is command:
                self._waiting = None
                self._run_as_typing(command)

        if self._is_handling_one:
            self._waiting = command
            self._clock.later(_PAUSE_SECONDS, after_a_pause)
        else:
            command()

    def finish(self) -> None:
        """The field has been left, or something else was done."""
        command, was_typing = self._waiting, bool(self._typed_at)
        self._waiting, self._typed_at = None, 0
        if command or was_typing:
            self._handle(command or (lambda: None))
