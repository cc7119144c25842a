"""The end of a night: its recap, and a backup."""

from collections.abc import Sequence
from functools import partial

from ui.app import App, Dialog
from ui.controls.buttons import button
from ui.controls.nodes import Child, h
from ui.controls.text import card, row
from ui.screens.history import night_history
from ui.screens.settings.transfer import Transfer
from ui.state.formats.history_records import HistoryStep
from ui.state.formats.table_records import Table
from ui.state.projection.nights import was_ended
from ui.state.storage.preferences import Preference
from ui.state.table.nights import end_night

_LAST_NIGHT_ENDED = Preference("last-night-ended", str, "")  # the id of its first step


class NightOver(Dialog):
    title = "The night is over"

    def __init__(self, app: App, table: Table | None, night: Sequence[HistoryStep]) -> None:
        super().__init__(app)
        self._table, self._night, self._transfer = table, night, Transfer(app)

    def view(self) -> Child:
        app = self.app
        recap = partial(night_history, app, self._table, self._night)
        return [
            h(
                "p",
                "Your campaign is only in this browser, which may erase it. A backup is safer.",
            ),
            self._transfer.backing_up("primary"),
            bool(self._night)
            and button("Read it back, or copy a recap", lambda: app.open(recap())),
        ]


def finish_night(app: App, table: Table | None, night: Sequence[HistoryStep]) -> None:
    if table and night and not was_ended(night[-1]):
        app.do(end_night(table["id"]))
    app.preferences.set(_LAST_NIGHT_ENDED, night[0]["id"] if night else "")
    app.open(NightOver(app, table, night))


def unfinished_night(app: App, table: Table | None, night: Sequence[HistoryStep]) -> Child:
    """For a night that just stopped, so that its GM is offered a backup all the same."""
    if was_ended(night[-1]) or app.preferences.get(_LAST_NIGHT_ENDED) == night[0]["id"]:
        return None
    finish = partial(finish_night, app, table, night)
    return card(
        None, h("p", "Your last night is over."), row(button("Back up, or copy a recap", finish))
    )
