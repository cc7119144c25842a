"""A player's dialog for their seat: which of their characters they play."""

from functools import partial

from rules.catalog import GAMES
from ui.app import App, Dialog
from ui.controls.buttons import button, chip, group, link
from ui.controls.nodes import Child, h
from ui.controls.text import caution, hint, name, row
from ui.screens.stage.feed import FeedView
from ui.screens.stage.reading import FeedReader
from ui.screens.table.delivery import live_switch
from ui.screens.table.private_lines import PrivateLines
from ui.state.commands import Play
from ui.state.formats.records import SheetRecord
from ui.state.formats.table_records import Table
from ui.state.open_table import joined_table, open_table
from ui.state.rolling.drafts import choose_roller
from ui.state.sheets.actions import create_sheet
from ui.state.sheets.reading import is_dead, name_of, sheets_of
from ui.state.storage.collections import SHEETS, TABLES
from ui.state.table.feed import feed_rows
from ui.state.table.pending import players_view
from ui.state.table.playing import characters_in_play
from ui.state.table.tables import leave_table


def leave(app: App) -> None:
    table, connection = open_table(app.preferences, app.store), app.connection
    tells = table and table["members"]["seats"] and connection and connection.connected
    app.do(leave_table())
    app.close_dialog()
    said = "The players are told that you are away." if tells else "Your rolls are private again."
    app.notify(f"You have left the table. {said}")


class WhatHappened(Dialog):
    """The feed, for which a phone has no room during a fight."""

    title = "What happened"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._reader, self._feed = FeedReader(app), FeedView(app)

    def view(self) -> Child:
        table = joined_table(self.app.preferences, self.app.store)
        rows = feed_rows(table, players_view(table)) if table else []
        return self._feed.view(self._reader.read(rows))


class OwnSeat(Dialog):
    title = "Your seat"

    def _toggle(self, table: Table, sheet: SheetRecord, playing: bool) -> None:
        self.app.submit(Play(sheet["id"], name_of(sheet), playing))
        in_play = characters_in_play(self.app.store.get(TABLES, table["id"]) or table)
        if playing or in_play:
            roller = sheet["id"] if playing else in_play[0].sheet
            choose_roller(self.app.preferences, GAMES[sheet["game"]], roller)

    def _make_another(self, table: Table) -> None:
        """It is in play from the start, so that nothing is left to do once it is made."""
        sheet_id = self.app.do(create_sheet(table["invitation"]["game"], False)).id
        for sheet in self.app.store.each(SHEETS, [sheet_id]):
            self._toggle(table, sheet, playing=True)
        self.app.go(f"sheet/{sheet_id}/edit")

    def view(self) -> Child:
        app = self.app
        if not (table := joined_table(app.preferences, app.store)):
            return hint("You have left the table.")
        playing = {each.sheet for each in characters_in_play(table)}
        chips = [
            chip(
                name(name_of(each)),
                each["id"] in playing,
                partial(self._toggle, table, each, each["id"] not in playing),
                key=each["id"],
            )
            for each in sheets_of(app.store, table["invitation"]["game"], creature=False)
        ]
        seat = table["view"]["seats"].get(table["members"]["seat"])
        return [
            seat and h("p", "You are here as ", h("b", name(seat["name"])), "."),
            group(
                "You play",
                chips,
                button("Make another", partial(self._make_another, table), "quiet"),
            ),
            hint(
                "Choose as many as you play. The GM sees each sheet that you bring,"
                " and everyone sees each roll that you make while you are here."
            ),
            live_switch(app, table),
            h(
                ".tiles",
                button("What happened", lambda: app.open(WhatHappened(app)), "tile"),
                button(PrivateLines.title, lambda: app.open(PrivateLines(app)), "tile"),
                link("Settings", "settings", app.go, "button.tile"),
                button("Leave the table", partial(leave, app), "tile"),
            ),
        ]


def character_notices(app: App, table: Table) -> Child:
    """Whatever keeps one of this player's characters from being played as usual."""
    notices: list[Child] = []
    for who in characters_in_play(table):
        called = name(who.player["name"])
        if not who.sheet:
            notices.append(caution(h("p", "The GM will send ", called, "’s sheet.")))
        elif not app.store.get(SHEETS, who.sheet):
            fetch = partial(app.submit, Play(who.key, who.player["name"], lost=True))
            drop = partial(app.submit, Play(who.key, who.player["name"], playing=False))
            tools = row(button("Get it from the GM", fetch), button("Put it aside", drop, "quiet"))
            notices.append(caution(h("p", called, "’s sheet is not on this device."), tools))
        elif who.seen["choosing"]:
            words = "The GM has another version of ", called, ", and is choosing which to keep."
            notices.append(caution(h("p", *words)))
    own = characters_in_play(table)
    sheets = app.store.each(SHEETS, [each.sheet for each in own])
    if len(sheets) == len(own) and all(map(is_dead, sheets)):
        choose = button("Take up a character", lambda: app.open(OwnSeat(app)))
        notices.append(caution(h("p", "You have no living character in play."), row(choose)))
    return notices
