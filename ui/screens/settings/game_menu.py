"""Choosing which game the page is for."""

from functools import partial

from rules.catalog import GAMES
from rules.game import Game
from ui.app import Dialog
from ui.controls.buttons import button
from ui.controls.nodes import Child, h
from ui.controls.text import hint
from ui.screens.settings.role import gm_switch


class GameMenu(Dialog):
    title = "What are you playing?"

    def _choose(self, game: Game) -> None:
        self.app.close_dialog()
        if game is not self.app.screen.game:
            self.app.screen.turn_to(game)

    def view(self) -> Child:
        games = [
            button(
                game.title,
                partial(self._choose, game),
                "game",
                data_look=game.look,
                aria_pressed=game is self.app.screen.game,
            )
            for game in GAMES.values()
        ]
        return [
            h(".games", games),
            gm_switch(self.app),
            hint("A GM gets a screen for running the game, and a place to prepare."),
        ]
