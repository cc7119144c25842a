"""What the page tells its user in passing, and what can still be undone."""

from typing import NamedTuple

from ui.controls.nodes import Callback
from ui.state.formats.beats import Beat
from ui.state.storage.actions import Intent

_MOST_UNDOS = 20


class Toast(NamedTuple):
    text: str
    error: bool = False
    offer: str = ""  # the label of its button
    accept: Callback | None = None


class Undoable(NamedTuple):
    text: str
    intent: Intent
    rolls: list[str]  # the ids of those that it would change, or needs


class Notices:
    """One toast shows at a time. Each deletion keeps its own Undo, which Settings lists."""

    def __init__(self) -> None:
        self.toast: Toast | None = None
        self.undoable: list[Undoable] = []
        self.announcement = (0, "")
        self.for_the_stage: list[Beat] = []  # what has happened to a player's own characters

    def announce(self, text: str) -> None:
        """For screen readers. The count makes the same words be read again."""
        self.announcement = (self.announcement[0] + 1, text)

    def show(self, toast: Toast) -> None:
        self.toast = toast
        if not toast.error:  # an error is an alert, which is read by itself
            self.announce(toast.text)

    def dismiss(self, toast: Toast | None) -> None:
        if self.toast is toast:
            self.toast = None

    def keep(self, undoable: Undoable) -> None:
        self.undoable = [undoable, *self.undoable][:_MOST_UNDOS]

    def forget(self, undoable: Undoable) -> None:
        self.undoable = [each for each in self.undoable if each is not undoable]
