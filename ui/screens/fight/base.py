"""What the fight's screens and dialogs share."""

from collections.abc import Iterable, Mapping, Sequence

from rules.game import Game
from ui.app import App, Dialog, Screen
from ui.controls.buttons import Setter, choices, link
from ui.controls.nodes import Child
from ui.controls.text import hint, page, row
from ui.screens.throwing.animation import launch
from ui.screens.throwing.rolls import protect_data
from ui.state.fights.attacks import Strike, attack
from ui.state.fights.reading import Battle, Participant
from ui.state.formats.untrusted import Refused
from ui.state.log.actions import logged
from ui.state.open_table import seated_table
from ui.state.rolling.drafts import turn_to_game
from ui.state.rolling.throwing import NewRoll
from ui.state.storage.actions import Intent
from ui.state.storage.collections import FIGHTS


def act(app: App, intent: Intent, throws: Sequence[NewRoll] = ()) -> None:
    """Does something in a fight, and shows the dice that were thrown for it."""

    def log() -> list[str]:
        keys = logged(app.do(intent))
        if table := keys and seated_table(app.preferences, app.store, app.screen.game.id):
            from ui.state.table.hosting import tell_blows

            app.do(tell_blows(table["id"], keys))
        protect_data(app)
        return keys

    launch(app, throws, log)


def pick_from(
    label: str,
    people: Iterable[Participant],
    chosen: Sequence[str],
    choose: Setter,
    hints: Mapping[str, str] | None = None,
) -> Child:
    return choices(label, {each.id: each.name for each in people}, chosen, choose, hints=hints)


def toggled(keys: Sequence[str], key: str) -> list[str]:
    return [other for other in keys if other != key] if key in keys else [*keys, key]


class FightPage(Screen):
    destination = "fight"

    def __init__(self, app: App, fight_id: str) -> None:
        super().__init__(app)
        self.id, self._game = fight_id, Battle.of(app.store, fight_id).game
        turn_to_game(app.preferences, self._game)

    @property
    def game(self) -> Game:
        return self._game

    def battle_view(self, battle: Battle) -> Child:
        raise NotImplementedError

    def view(self) -> Child:
        if fight := self.app.store.get(FIGHTS, self.id):
            return self.battle_view(Battle(self.app.store, fight))
        back = link("All encounters", "fight/all", self.app.go, "button")
        return page("No such fight", hint("It has been deleted."), row(back))


class FightDialog(Dialog):
    def __init__(self, app: App, fight_id: str) -> None:
        super().__init__(app)
        self.id = fight_id

    @property
    def battle(self) -> Battle:
        return Battle.of(self.app.store, self.id)

    def finish(self, intent: Intent, throws: Sequence[NewRoll] = ()) -> None:
        act(self.app, intent, throws)
        self.app.close_dialog()

    def strike(self, strikes: list[Strike], resting: Sequence[str] = ()) -> None:
        throws = [thrown for each in strikes for thrown in each["throws"]]
        self.finish(attack(self.id, strikes, list(resting)), throws)

    def battle_view(self, battle: Battle) -> Child:
        raise NotImplementedError

    def view(self) -> Child:
        try:
            return self.battle_view(self.battle)
        except Refused as gone:  # by another tab, or by an undoing
            return hint(str(gone))
