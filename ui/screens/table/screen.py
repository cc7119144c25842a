"""The table as a player has it, from asking to join to playing."""

from functools import partial

from rules.catalog import GAMES
from rules.game import Game
from ui.app import App, Header, PendingRoll, Screen
from ui.controls.buttons import button
from ui.controls.nodes import Child, Node, h
from ui.controls.text import card, name, page, row
from ui.live import connection_of
from ui.screens.stage.view import first_frame
from ui.screens.table.delivery import delivery_view, has_to_send, uses_links
from ui.screens.table.lobby import lobby
from ui.screens.table.own_seat import leave
from ui.screens.table.player import PlayersPart
from ui.state.formats.table_records import JoinStatus, Table
from ui.state.open_table import is_gms, joined_table, open_table
from ui.state.rolling.drafts import turn_to_game
from ui.state.table.tables import title_of


class TableScreen(Screen):
    title = "Table"
    destination = "table"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        if table := self._table:
            turn_to_game(app.preferences, GAMES[table["invitation"]["game"]])
        self._player: PlayersPart | None = None

    @property
    def _table(self) -> Table | None:
        return open_table(self.app.preferences, self.app.store)

    @property
    def game(self) -> Game:
        return GAMES[table["invitation"]["game"]] if (table := self._table) else super().game

    def address(self) -> str:
        return "table"

    def turn_to(self, game: Game) -> None:
        """A table has one game, so another is played away from it."""
        turn_to_game(self.app.preferences, game)
        self.app.go("" if self._table else "table")

    def after_event(self) -> None:
        if not (table := joined_table(self.app.preferences, self.app.store)):
            self._player = None
            if (hosted := self._table) and is_gms(hosted):  # another tab has opened it
                self.app.follow_address()
            return
        if not self._player or self._player.table_id != table["id"]:
            self._player = PlayersPart(self.app, table)
        self._player.after_event(table)

    def first_frame(self, launch: PendingRoll) -> Node:
        return first_frame(self.game, launch)

    def header(self) -> Header | None:
        table = joined_table(self.app.preferences, self.app.store)
        return self._player.header(table) if table and self._player else None

    def _unseated(self, table: Table) -> Child:
        app, members, connection = self.app, table["members"], connection_of(self.app)
        heading, words = "You have no seat here", "To ask the GM again, open the invitation again."
        delivery: Child = None
        if members["status"] == JoinStatus.ASKING:
            heading, words = "Waiting for the GM", f"The GM has to let {members['name']} in."
            delivery = connection is not None and delivery_view(app, connection, table)
            if connection and uses_links(connection, table) and has_to_send(app, connection, table):
                heading = "Send your request"
        return page(
            title_of(table["invitation"]),
            card(heading, h("p", name(words), " You can roll meanwhile."), delivery),
            row(button("Leave", partial(leave, self.app), "quiet")),
        )

    def view(self) -> Child:
        app, table, connection = self.app, self._table, connection_of(self.app)
        if not table:
            return lobby(app, self.game)
        if not self._player:
            return self._unseated(table)
        return self._player.view(
            table, connection is not None and delivery_view(app, connection, table)
        )
