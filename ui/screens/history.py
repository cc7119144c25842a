"""The GM reads back through a night or a fight, and copies what the players saw of it."""

from collections.abc import Awaitable, Iterable, Sequence
from functools import partial
from itertools import islice

from rules.game import Game
from ui.app import App, Dialog
from ui.controls.buttons import button, labelled_button
from ui.controls.icons import icon
from ui.controls.nodes import Child, h
from ui.controls.text import for_a_chat, hint, name, row
from ui.screens.sharing.files import offer_file, one_piece
from ui.screens.sharing.share import copy
from ui.screens.stage.feed import FeedView
from ui.screens.stage.reading import FeedReader
from ui.state.fights.encounters import delete_fight
from ui.state.fights.reading import FightReader
from ui.state.fights.story import story_text
from ui.state.fights.story import title_of as fight_title
from ui.state.formats.fight_records import Stage
from ui.state.formats.history_records import HistoryStep
from ui.state.formats.table_records import Table
from ui.state.formats.untrusted import require
from ui.state.projection.feed import rolls_told_in
from ui.state.projection.nights import gms_rows, nights_of, recap_text
from ui.state.requests import group_of
from ui.state.storage.collections import FIGHTS, HISTORY
from ui.state.storage.records import Listing

_PAGE = 8  # nights listed at a time


class HistoryDialog(Dialog):
    """`tools` are further buttons."""

    def __init__(
        self,
        app: App,
        title: str,
        table: Table | None,
        steps: Sequence[HistoryStep],
        tools: Child = None,
    ) -> None:
        super().__init__(app)
        self.title, self._table, self._steps, self._tools = title, table, steps, tools
        self._feed: Child = hint("Reading…")
        self._recap = ""
        app.spawn(self._read())

    async def _read(self) -> None:
        await self.app.store.fetch_rolls(rolls_told_in(self._steps))
        await self.app.store.once_read(self._word)

    def _word(self) -> None:
        store = self.app.store
        rows = FeedReader(self.app, is_the_gms=True).read(gms_rows(store, self._table, self._steps))
        self._feed = FeedView(self.app, in_order=True).view(rows[::-1], "Nothing has happened yet.")
        self._recap = recap_text(store, self._table, self._steps)

    def _copy(self) -> Awaitable[None]:
        require(self._recap, "The players have seen nothing of it yet.")
        return copy(self.app, for_a_chat(self._recap))

    def view(self) -> Child:
        return [
            row(labelled_button("paste", "Copy for the players", self._copy), self._tools),
            self._feed,
        ]


async def _save(app: App, fight: FightReader) -> None:
    pieces = one_piece(story_text(fight))
    file_name = f"{fight_title(fight.record)}.txt"
    offer_file(app, await app.device.files.make(file_name, "text/plain;charset=utf-8", pieces))


def _delete(app: App, fight: FightReader) -> None:
    app.close_dialog()
    app.do(delete_fight(fight.id), f"Deleted {fight_title(fight.record)}.")


def fight_history(app: App, fight: FightReader) -> Dialog:
    tools = [
        labelled_button("share", "Save it all as text", partial(_save, app, fight)),
        fight.record["stage"] == Stage.ENDED
        and button("Delete", partial(_delete, app, fight), "quiet.danger"),
    ]
    return HistoryDialog(
        app, fight_title(fight.record), None, app.store.all(HISTORY, f"{fight.id}."), tools
    )


def night_history(
    app: App, table: Table | None, night: Sequence[HistoryStep], tools: Child = None
) -> Dialog:
    return HistoryDialog(app, _date_of(app, night), table, night, tools)


def _date_of(app: App, night: Iterable[HistoryStep]) -> str:
    time = next((step["time"] for step in night if step["time"]), 0)
    return app.device.clock.day(time) if time else "Before dates were kept"


class Nights(Dialog):
    title = "Nights"

    def __init__(self, app: App, game: Game, table: Table | None) -> None:
        super().__init__(app)
        self._game, self._table, self._count = game, table, 0
        self._nights: list[Listing[HistoryStep]] | None = None
        app.spawn(self._read_more())

    async def _read_more(self) -> None:
        def latest() -> list[Listing[HistoryStep]]:
            return list(islice(nights_of(self.app.store, self._game.id, self._table), self._count))

        self._count += _PAGE
        self._nights = await self.app.store.once_read(latest)

    def _open(self, night: Listing[HistoryStep]) -> None:
        self.app.open(night_history(self.app, self._table, list(night)))

    def _item(self, night: Listing[HistoryStep]) -> Child:
        fights = self.app.store.each(FIGHTS, dict.fromkeys(map(group_of, night.keys)))
        about = ", ".join(map(fight_title, fights))
        words = h("span.what", _date_of(self.app, night), h("small", name(about)))
        return h("li", button([words, icon("next")], partial(self._open, night), "item"))

    def view(self) -> Child:
        if not self._nights:
            is_reading = self._nights is None
            return hint("Reading…" if is_reading else "Each night of play will be listed here.")
        return [
            h("ul.items", map(self._item, self._nights)),
            len(self._nights) == self._count and button("Earlier still", self._read_more),
        ]
