"""The open table: the shared tray, the feed, and the GM's or a player's part."""

from collections.abc import Iterator

from rules.catalog import GAMES
from rules.game import Game
from ui.app import App, Screen
from ui.controls.buttons import button, icon_button, link
from ui.controls.nodes import Child, h
from ui.controls.text import card, hint, name, page, row, title
from ui.live import connection_of, relays_for
from ui.screens.sharing.saying import SayDialog
from ui.screens.table.asks import asked_view
from ui.screens.table.delivery import delivery_view, has_to_send, uses_links
from ui.screens.table.feed import Feed
from ui.screens.table.hosting import (
    calls_view,
    invitation_view,
    join_request_view,
    party_view,
    shelved_view,
    standing_view,
    version_choices,
)
from ui.screens.table.lobby import lobby
from ui.screens.table.own_seat import OwnSeat, character_notices
from ui.screens.table.playing import FightPart
from ui.screens.table.seating import Seating
from ui.screens.throwing.animation import tumble
from ui.screens.tray.layout import tray_layout
from ui.screens.tray.view import tray_view
from ui.state.formats.table_records import GM, JoinStatus, Table
from ui.state.formats.view_records import ItemKind
from ui.state.memo import Memo
from ui.state.open_table import is_gms, open_table
from ui.state.projection.feed import rolls_shown_at
from ui.state.projection.table import view_at
from ui.state.rolling.drafts import turn_to_game
from ui.state.storage.collections import LOG, SHEETS
from ui.state.table.feed import FeedRow, feed_rows, is_old
from ui.state.table.keys import new_secret
from ui.state.table.pending import players_view
from ui.state.table.playing import characters_in_play
from ui.state.table.seats import run_it_here
from ui.state.table.tables import leave_table, title_of


class TableScreen(Screen):
    title = "Table"
    destination = "table"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._feed, self._fight = Feed(app), FightPart(app)
        if table := self._table:
            turn_to_game(app.preferences, GAMES[table["invitation"]["game"]])
        self._listed = Memo[list[FeedRow]]()
        self._last_seen = self._latest()

    @property
    def _table(self) -> Table | None:
        return open_table(self.app.preferences, self.app.store)

    @property
    def _rows(self) -> list[FeedRow]:
        store, table = self.app.store, self._table

        def rows(table: Table) -> list[FeedRow]:
            logged = store.each(LOG, rolls_shown_at(store, table["id"])) if is_gms(table) else ()
            return feed_rows(table, view_at(store, table), logged)

        return self._listed.of(store.revision, lambda: rows(table) if table else [])

    @property
    def game(self) -> Game:
        return GAMES[table["invitation"]["game"]] if (table := self._table) else super().game

    def address(self) -> str:
        return "table"

    def turn_to(self, game: Game) -> None:
        """A table has one game, so another is played away from it."""
        turn_to_game(self.app.preferences, game)
        self.app.go("" if self._table else "table")

    def _tonights(self) -> Iterator[FeedRow]:
        now = self.app.device.clock.now()
        return (each for each in self._rows if not is_old(each.item, now))

    def _latest(self) -> FeedRow | None:
        return next((each for each in self._tonights() if each.item["rolls"]), None)

    def after_event(self) -> None:
        table, before, latest = self._table, self._last_seen, self._latest()
        self._last_seen = latest
        is_new = latest and (not before or before.item["key"] != latest.item["key"])
        # This device's own dice are rolling already.
        if table and latest and is_new and latest.item["seat"] != table["members"]["seat"]:
            tumble(self.app, [self._feed.entry(latest)], not latest.item["rolls"][0]["said"])

    def _leave(self) -> None:
        table, connection = self._table, self.app.connection
        tells = table and table["members"]["seats"] and connection and connection.connected
        self.app.do(leave_table())
        said = (
            "The players are told that you are away." if tells else "Your rolls are private again."
        )
        self.app.notify(f"You have left the table. {said}")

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
            row(button("Leave", self._leave, "quiet")),
        )

    def _replaced(self, table: Table) -> Child:
        def take_back() -> None:
            self.app.do(run_it_here(table["id"], new_secret()))

        return page(
            title_of(table["invitation"]),
            card(
                "This table has moved",
                h(
                    "p",
                    "A backup of it was opened on another device, which is now its GM."
                    " This one has stopped, so that the players hear only one.",
                ),
                row(
                    button("Leave", self._leave, "primary"), button("Run it here again", take_back)
                ),
            ),
        )

    def _gms_word(self) -> str:
        """Until the next roll. On a phone the feed is out of sight, and a call has its banner."""
        news = (
            row.item
            for row in self._tonights()
            if row.item["kind"] in (ItemKind.ROLL, ItemKind.WORD)
        )
        return next(("" if item["rolls"] else "\n".join(item["lines"]) for item in news), "")

    def _stage(self) -> Child:
        if word := self._gms_word():
            return tray_view(self.app, [], (), h("p.notes.announced", name(word), tabindex=0))
        latest = self._latest()
        lines = latest.item["lines"] if latest else []
        if latest and latest.item["proposed"]:
            lines = ["Proposed: the GM is to decide."]
        verdict = [h("p.decided", name(line)) for line in lines]
        entries = [self._feed.entry(latest)] if latest else []
        waiting = h("p", "Everyone’s dice land here.")
        return tray_view(
            self.app, entries, (), waiting, opens=bool(latest and latest.entry), offer=verdict
        )

    def _gms_part(self, table: Table) -> Child:
        app = self.app
        return [
            [
                card(None, join_request_view(app, table, *each))
                for each in table["members"]["join_requests"].items()
            ],
            [card(None, each) for each in version_choices(app, table)],
            bool(table["members"]["seats"])
            and h(
                ".row.even",
                link("Call for a roll", "calls", app.go, "button.primary"),
                button("Say something", lambda: app.open(SayDialog(app))),
            ),
            shelved_view(app, table),
            calls_view(app, table),
            party_view(app, table),
            card(
                "Invite the players",
                invitation_view(app, table),
                hint("Keep this link. It works for the whole campaign."),
            )
            if not table["members"]["seats"] or (relays_for(app, table) and len(self._rows) < 5)
            else None,
        ]

    def _players_part(self, table: Table, delivery: Child) -> Child:
        app, own = self.app, characters_in_play(table)
        standings = [
            standing_view(
                app,
                sheet | {"name": who.player["name"]},
                remark="Run by the GM" if who.seen["run_by_gm"] else "",
            )
            for who in own
            if (sheet := app.store.get(SHEETS, who.sheet))
        ]
        return [
            character_notices(app, table),
            asked_view(app, table, roomy=True),
            [self._fight.view(table, fight) for fight in players_view(table)["fights"]],
            delivery,
            bool(standings) and h("ul.items.card.party", standings),
        ]

    def view(self) -> Child:
        app, table, connection = self.app, self._table, connection_of(self.app)
        if not table:
            return lobby(app, self.game)
        if table["members"]["replaced_by"]:
            return self._replaced(table)
        if table["members"]["status"] != JoinStatus.SEATED:
            return self._unseated(table)
        is_gm = table["members"]["seat"] == GM
        delivery = connection is not None and delivery_view(app, connection, table)
        manage = Seating if is_gm else OwnSeat
        head = h(
            ".page-head",
            title(title_of(table["invitation"])),
            button("Leave", self._leave, "quiet"),
            icon_button("more", manage.title, lambda: app.open(manage(app))),
        )
        own = h(
            ".stack.own-part",
            head,
            [delivery, self._gms_part(table)] if is_gm else self._players_part(table, delivery),
        )
        feed = h(
            ".feed-part", self._feed.view(self._rows), tabindex=0, role="group", aria_label="Rolls"
        )
        style = "at-table.hosting" if is_gm else "at-table"
        return tray_layout(self._stage(), [own, feed], style=style)
