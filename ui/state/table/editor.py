"""Changes a table within one action, and gives out its numbers."""

from collections.abc import Callable, Sequence
from typing import Concatenate, ParamSpec

from ui.state.formats.events import Event
from ui.state.formats.table_records import Table
from ui.state.history import new_step
from ui.state.storage.actions import Change, Intent
from ui.state.storage.collections import HISTORY, TABLES
from ui.state.storage.editor import RecordEditor, editing_action

P = ParamSpec("P")


class TableEditor(RecordEditor[Table]):
    """A table's record, open for changes."""

    collection = TABLES

    def __init__(self, change: Change, table_id: str) -> None:
        super().__init__(change, table_id)
        self.members, self.channel = self.record["members"], self.record["channel"]

    def next_number(self) -> int:
        """Higher than any that this device gave before, even if it has since lost its storage.

        Numbers are only ever compared with others from the same device.
        """
        self.channel["counter"] = max(self.channel["counter"] + 1, self.change.time)
        return self.channel["counter"]

    def skip_to(self, number: int) -> None:
        """For a number that this device turns out to have given already."""
        self.channel["counter"] = max(self.channel["counter"], number)

    def note(self, event: Event, only_for: Sequence[str] = ()) -> str:
        """Adds to the table's history, on the GM's device. Returns the step's id."""
        step = new_step(self.change, self.id, [event])
        self.change.add(HISTORY, step | {"only_for": list(only_for)})
        return step["id"]


def table_action(
    edit: Callable[Concatenate[TableEditor, P], None],
) -> Callable[Concatenate[str, P], Intent]:
    """Makes an action of a change to a table. Its first argument is the table's id."""
    return editing_action(TableEditor, edit)
