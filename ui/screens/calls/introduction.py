"""Asks a player who they are, once."""

from collections.abc import Callable
from functools import partial

from rules.fields import MAX_NAME
from rules.wording import listed
from ui.app import App
from ui.controls.buttons import button
from ui.controls.inputs import text_field
from ui.controls.nodes import Child, h
from ui.controls.text import hint, name
from ui.state.calls.answering import sheet_for, steps_for
from ui.state.calls.players import (
    OWN_NAME,
    as_named_in,
    distinct,
    game_of_call,
    introduce,
    named_in,
    own_player,
)
from ui.state.formats.records import Call, Player, nobody
from ui.state.games import games_with_sheets
from ui.state.rolling.drafts import offer_roller
from ui.state.sheets.actions import start_partial_sheet
from ui.state.sheets.reading import player_of, sheets_of


class Introduction:
    def __init__(self, app: App, call: Call, chosen: Callable[[Player], object]) -> None:
        self._app, self._call, self._chosen = app, call, chosen
        self._name, self._problem = app.preferences.get(OWN_NAME), ""

    def _become(self, player: Player) -> None:
        """Someone with no sheet gets one that learns their numbers as rolls ask for them."""
        app, call, game = self._app, self._call, game_of_call(self._call)
        introduce(app.preferences, player["name"])
        if game in games_with_sheets():
            if not sheet_for(app.store, call, player):
                app.do(start_partial_sheet(game.id, player["name"], {}))
            if sheet := sheet_for(app.store, call, player):
                offer_roller(app.preferences, app.store, game, sheet["id"])
                player = player if player["id"] else player_of(sheet)
        self._chosen(player if player["id"] else own_player(app.preferences) or player)

    def _type(self, text: str) -> None:
        self._name, self._problem = text, ""

    def submit(self) -> None:
        player = as_named_in(self._call, {**nobody(), "name": self._name.strip()})
        if player["name"]:
            self._become(player)
        else:
            self._problem = "The GM needs it, to know whose roll this is."

    def view(self) -> Child:
        call, named = self._call, named_in(self._call)
        own = sheets_of(self._app.store, game_of_call(call).id, creature=False)
        players = distinct([*named, *(as_named_in(call, player_of(sheet)) for sheet in own)])
        buttons = [
            button(name(each["name"]), partial(self._become, each), "tile", key=each["id"])
            for each in players
            if steps_for(call, each)
        ]
        is_open = bool(steps_for(call, {"id": "anyone", "name": ""}))
        box = text_field(
            "own-name",
            "Your character’s name",
            self._name,
            self._type,
            self._problem,
            maxlength=MAX_NAME,
        )
        return [
            h("h2", "Who are you?"),
            bool(buttons) and h(".tiles", buttons),
            h(".fields", box, on_enter=self.submit)
            if is_open
            else hint("This call is for ", name(listed([each["name"] for each in named])), "."),
        ]
