"""An opened invitation: say who you are, and ask to join."""

from functools import partial

from rules.catalog import GAMES
from rules.fields import MAX_NAME
from rules.game import Game
from ui.app import App, Screen
from ui.controls.buttons import button, choices
from ui.controls.inputs import text_field
from ui.controls.nodes import Child, h
from ui.controls.text import card, hint, page
from ui.screens.sharing.table_links import open_table_links
from ui.screens.table.relay_notice import relay_notice
from ui.state.formats.links import TableLink
from ui.state.formats.table_records import Invitation, JoinStatus
from ui.state.open_table import device_id
from ui.state.rolling.drafts import choose_roller, turn_to_game, usual_roller
from ui.state.sheets.reading import name_of, only_one_named, sheets_of
from ui.state.storage.collections import SHEETS, TABLES
from ui.state.table.keys import new_secret, topic_of
from ui.state.table.tables import ask_to_join, open_here, title_of


class InvitationScreen(Screen):
    title = "Join a table"
    destination = "table"

    def __init__(self, app: App, link: TableLink) -> None:
        super().__init__(app)
        self._link, self._invitation, self._name, self._problem = link, link.invitation, "", ""
        turn_to_game(app.preferences, self.game)
        own = sheets_of(app.store, self.game.id, creature=False)
        made = [each["id"] for each in own if not each["example"]]
        usual = usual_roller(app.preferences, app.store, self.game)
        self._sheet = usual["id"] if usual and usual["id"] in made else next(iter(made), "")

    @property
    def game(self) -> Game:
        return GAMES[self._invitation["game"]]

    def _characters(self) -> dict[str, str]:
        return {
            s["id"]: name_of(s) for s in sheets_of(self.app.store, self.game.id, creature=False)
        }

    def _choose(self, sheet_id: str) -> None:
        self._sheet, self._problem = "" if sheet_id == self._sheet else sheet_id, ""

    def _type(self, text: str) -> None:
        self._name, self._problem = text, ""

    def _join(self, live: bool) -> None:
        app, game = self.app, self.game
        sheet = app.store.get(SHEETS, self._sheet) or only_one_named(
            sheets_of(app.store, game.id, creature=False), self._name
        )
        if not (who := self._name.strip() or (name_of(sheet) if sheet else "")):
            self._problem = "The GM needs it, to know who is asking."
            return
        sheet_id = sheet["id"] if sheet else ""
        if sheet_id:
            choose_roller(app.preferences, game, sheet_id)
        app.do(
            ask_to_join(
                self._invitation | {"live": live},
                new_secret(),
                who,
                sheet_id,
                device_id(app.preferences),
            )
        )
        app.go("table", new_entry=False)
        if self._link.invites:
            app.spawn(open_table_links(app, [self._link]))  # for any call that it carries

    def view(self) -> Child:
        app, own = self.app, self._characters()
        is_live = self._invitation["live"] and bool(app.device.network.relays())
        box = text_field(
            "own-name",
            "Your name",
            self._name,
            self._type,
            self._problem,
            maxlength=MAX_NAME,
            placeholder=own.get(self._sheet),
        )
        form = card(
            "Who are you?",
            h(".fields", box, on_enter=partial(self._join, is_live)),
            bool(own) and choices("Bring a character", own, [self._sheet], self._choose),
            not self._sheet
            and hint("You need no sheet. You’ll be asked for a number when a roll needs it."),
            relay_notice(app) if is_live else hint("You play by sending links. No server is used."),
            button("Join", partial(self._join, is_live), "primary"),
            is_live and button("Play by link instead", partial(self._join, False), "quiet"),
        )
        return page(
            title_of(self._invitation),
            h(
                "p",
                f"Your GM invites you to play {self.game.title}.",
            ),
            form,
        )


def must_ask_to_join(app: App, invitation: Invitation) -> bool:
    known = app.store.get(TABLES, topic_of(invitation["gm"]))
    return not known or known["members"]["status"] == JoinStatus.TURNED_AWAY


def invited(app: App, invitation: Invitation) -> Screen | None:
    """None for someone who has a seat already, whose table it opens."""
    if must_ask_to_join(app, invitation):
        return InvitationScreen(app, TableLink(invitation))
    app.do(open_here(topic_of(invitation["gm"]), device_id(app.preferences)))
    return None
