"""Naming a campaign's table, and inviting the players to it."""

from collections.abc import Awaitable
from functools import partial

from rules.fields import MAX_NAME
from rules.game import Game
from ui.app import App, Dialog
from ui.controls.buttons import button
from ui.controls.inputs import text_field
from ui.controls.nodes import Child, h
from ui.controls.text import card, hint
from ui.screens.sharing.table_links import start_hosting
from ui.screens.table.hosting import invitation_view
from ui.screens.table.lobby import remembered_tables
from ui.screens.table.relay_notice import relay_notice
from ui.state.formats.table_records import Table
from ui.state.open_table import hosted_table
from ui.state.storage.preferences import Preference
from ui.state.table.tables import set_live

_CHOSE_FOR = Preference("chose-how-to-play", str, "")  # the id of a table
NAME_FIELD = "campaign-name"


class Starting:
    """For a GM with no table open in this game."""

    def __init__(self, app: App, game: Game) -> None:
        self._app, self._game, self._name = app, game, ""

    def _type(self, text: str) -> None:
        self._name = text

    def _start(self) -> Awaitable[None]:
        return start_hosting(self._app, self._game, self._name.strip())

    def view(self, is_urgent: bool) -> Child:
        placeholder = f"{self._game.title} table"
        box = text_field(
            NAME_FIELD,
            "Name your campaign",
            self._name,
            self._type,
            maxlength=MAX_NAME,
            placeholder=placeholder,
        )
        return [
            remembered_tables(self._app),
            card(
                None,
                h(".fields", box, on_enter=self._start),
                hint("Your campaign is kept on this device. Inviting players is up to you."),
                button("Start a table", self._start, "primary" if is_urgent else ""),
            ),
        ]


def is_invited(app: App, table: Table) -> bool:
    """Whether the GM has chosen how the players will play, or has heard from any."""
    members = table["members"]
    has_begun = table["channel"]["link_stamp"] or members["seats"] or members["join_requests"]
    has_chosen = table["invitation"]["live"] or app.preferences.get(_CHOSE_FOR) == table["id"]
    return bool(has_chosen or has_begun)


class Inviting:
    """Asks how the group will play, and then gives the link."""

    def __init__(self, app: App) -> None:
        self._app = app

    def _choose(self, table: Table, live: bool) -> None:
        self._app.preferences.set(_CHOSE_FOR, table["id"])
        self._app.do(set_live(table["id"], live))

    def view(self, table: Table) -> Child:
        app = self._app
        if is_invited(app, table):
            return [
                invitation_view(app, table),
                hint("Keep this link. It works for the whole campaign."),
            ]
        has_relays = bool(app.device.network.relays())
        by_link = (
            "Or take turns in your group’s chat"
            if has_relays
            else "Take turns in your group’s chat"
        )
        return [
            has_relays
            and [
                h("p", "Calls appear on their phones, and everyone sees the dice."),
                button("Play live", partial(self._choose, table, True), "primary"),
                relay_notice(app),
            ],
            h("p.ruled-off" if has_relays else "p", f"{by_link}, with no server at all."),
            button(
                "Play by link", partial(self._choose, table, False), "" if has_relays else "primary"
            ),
        ]


class InviteDialog(Dialog):
    title = "Invite the players"

    def __init__(self, app: App, inviting: Inviting) -> None:
        super().__init__(app)
        self._inviting = inviting

    def view(self) -> Child:
        table = hosted_table(self.app.preferences, self.app.store)
        return self._inviting.view(table) if table else hint("The table is closed.")
