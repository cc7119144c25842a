"""Readings, this device's switches, its data, and what can still be undone."""

from functools import partial

from rules.catalog import GAMES
from rules.fields import Choice
from rules.game import Game
from rules.wording import counted
from ui.app import App, Screen
from ui.controls.buttons import button, choices, switch
from ui.controls.nodes import Child, h
from ui.controls.text import card, caution, hint, name, page, row
from ui.screens.form.guide import game_link
from ui.screens.settings.role import gm_switch
from ui.screens.settings.transfer import Transfer
from ui.state.storage.preferences import Preference
from ui.state.storage.settings import choose_reading
from ui.state.storage.switches import SHORTCUT, SOUND, VIBRATION

_OFFLINE = {
    "whole": "Dicecall works offline on this device.",
    "saving": "Saving a copy for offline use…",
    "incomplete": "The offline copy is not whole yet. Dicecall will try again when it can.",
    "unavailable": "This browser or address keeps no offline copy.",
}


class SettingsScreen(Screen):
    title = "Settings"
    destination = "settings"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._transfer = Transfer(app)

    def leave(self) -> None:
        self._transfer.cancel()

    def _switch(self, label: str, preference: Preference[bool]) -> Child:
        on = self.app.preferences.get(preference)
        return switch(label, on, partial(self.app.preferences.set, preference, not on))

    def _reading(self, game: Game, setting: Choice) -> Child:
        def choose(value: str) -> None:
            self.app.do(choose_reading(game.id, setting.name, value))

        chosen = self.app.store.settings(game).get(setting.name, setting.first)
        label = f"{game.title}: {setting.label}"
        if self.app.store.table_that_sets_readings(game):
            return hint(f"{label}: {setting.options[chosen]}. Your table’s GM chooses this.")
        return [
            choices(label, setting.options, [chosen], choose),
            setting.hint and hint(setting.hint),
        ]

    def _unreadable(self) -> Child:
        store = self.app.store
        return [
            bool(store.newer)
            and caution(
                f"A newer Dicecall wrote {counted(len(store.newer), 'record')}, left untouched."
                " Update this one to read everything."
            ),
            bool(store.damaged)
            and caution(
                f"{counted(len(store.damaged), 'record')} could not be read, but backups hold all."
            ),
        ]

    def _undo_list(self) -> Child:
        items = [
            h(
                "li.row.apart",
                name(each.text),
                button("Undo", partial(self.app.undo, each), aria_label=f"Undo: {each.text}"),
                key=id(each),
            )
            for each in self.app.notices.undoable
        ]
        return bool(items) and card(
            "Undo", hint("Until this page is closed."), h("ul.plain", items)
        )

    def view(self) -> Child:
        app = self.app
        readings = [self._reading(game, each) for game in GAMES.values() for each in game.settings]
        return page(
            self.title,
            card(
                "This device",
                gm_switch(app),
                self._switch("Dice sound", SOUND),
                app.device.effects.can_vibrate() and self._switch("Vibration", VIBRATION),
                self._switch("The R key rolls", SHORTCUT),
            ),
            card("Where the rules leave a choice", readings),
            card(
                "Your data",
                hint(
                    "It is kept in this browser alone, which may erase it. An installed app and a"
                    " chat app’s browser each have their own: back up in one, then import."
                ),
                self._transfer.view(),
                self._unreadable(),
                hint(_OFFLINE.get(app.offline_copy, "")),
            ),
            self._undo_list(),
            card(
                "About",
                hint("Dicecall is an unofficial companion. The games belong to their authors."),
                row(
                    [game_link(game.credit, game.url) for game in GAMES.values() if game.url],
                    game_link("Software licences", "licences.txt"),
                ),
            ),
        )
