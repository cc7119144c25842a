"""Settings, backup and credits."""

from functools import partial

from rules.catalog import GAMES
from rules.fields import Choice
from rules.game import Game

from ..app import App, Screen
from ..browser import effects
from ..browser.nodes import Child, h
from ..state.records import Setting, setting_id
from ..state.tables import SETTINGS
from ..widgets.controls import button, card, choices, hint, row, switch, title
from ..widgets.guide import game_link
from ..widgets.transfer import back_up, import_button


class SettingsScreen(Screen):
    title = "Settings"
    section = "settings"

    def _reading(self, game: Game, setting: Choice) -> Child:
        def choose(value: str) -> None:
            self.app.store.put(SETTINGS, Setting(id=setting_id(game.id, setting.name), value=value))
            self.app.drafts.forget(setting.name)

        chosen = self.app.store.settings(game).get(setting.name, setting.first)
        return choices(f"{game.title}: {setting.label}", setting.options, [chosen], choose)

    def _switch(self, key: str, label: str, default: bool = False) -> Child:
        on = self.app.option(key, default)
        return switch(label, on, partial(self.app.preferences.set, key, not on))

    def view(self) -> Child:
        games = GAMES.values()
        return h(
            ".page",
            title(self.title),
            card(
                "Your table’s readings",
                hint("The games leave these open. Your choices travel with your calls."),
                [self._reading(game, setting) for game in games for setting in game.settings],
            ),
            card(
                "This device",
                self._switch("sound", "Dice sound"),
                effects.can_vibrate() and self._switch("vibration", "Vibration"),
                self._switch("shortcut", "The R key rolls", True),
            ),
            card(
                "Backup",
                hint("Sheets, calls and the log are only in this browser, which may clear them."),
                row(
                    button("Back up", partial(back_up, self.app), "primary"),
                    import_button(self.app),
                ),
            ),
            card(
                "Credits",
                hint("Dicecall is an unofficial aid. The games belong to their makers."),
                row(
                    [game_link(game.credit, game.url) for game in games if game.url],
                    game_link("Software licences", "licences.txt"),
                ),
            ),
        )


def open_screen(app: App, argument: str, fields: object) -> Screen:
    return SettingsScreen(app)
