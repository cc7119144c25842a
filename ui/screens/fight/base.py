"""What the fight's screens and dialogs share."""

from collections.abc import Iterable, Mapping, Sequence

from rules.game import Game
from ui.app import App, Dialog, Screen
from ui.controls.buttons import Setter, choices, link
from ui.controls.nodes import Child
from ui.controls.text import hint, page, row
from ui.screens.throwing.animation import launch
from ui.screens.throwing.rolls import protect_data
from ui.state.commands import Attacks, Command, RolledAttack
from ui.state.fights.participants import Participant
from ui.state.fights.reading import FightReader
from ui.state.formats.untrusted import Refused
from ui.state.log.actions import logged
from ui.state.rolling.drafts import turn_to_game
from ui.state.rolling.throwing import NewRoll
from ui.state.storage.actions import Intent
from ui.state.storage.collections import FIGHTS


def act(app: App, deed: Intent | Command, rolls: Sequence[NewRoll] = ()) -> None:
    """Does something in a fight, and shows the dice that were rolled for it."""

    def log() -> list[str]:
        keys = logged(app.do(deed) if isinstance(deed, Intent) else app.submit(deed))
        protect_data(app)
        return keys

    launch(app, rolls, log)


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
    """A screen for one fight or encounter, which may be deleted meanwhile."""

    destination = "fight"

    def __init__(self, app: App, fight_id: str) -> None:
        super().__init__(app)
        self.id, self._game = fight_id, FightReader.of(app.store, fight_id).game
        turn_to_game(app.preferences, self._game)

    @property
    def game(self) -> Game:
        return self._game

    def fight_view(self, fight: FightReader) -> Child:
        raise NotImplementedError

    def view(self) -> Child:
        if record := self.app.store.get(FIGHTS, self.id):
            return self.fight_view(FightReader(self.app.store, record))
        back = link("All encounters", "fight/all", self.app.go, "button")
        return page("No such fight", hint("It has been deleted."), row(back))


class FightDialog(Dialog):
    """A dialog that reads its fight afresh for each drawing."""

    def __init__(self, app: App, fight_id: str) -> None:
        super().__init__(app)
        self.id = fight_id

    @property
    def fight(self) -> FightReader:
        return FightReader.of(self.app.store, self.id)

    def finish(self, deed: Intent | Command, rolls: Sequence[NewRoll] = ()) -> None:
        act(self.app, deed, rolls)
        self.app.close_dialog()

    def submit_attacks(self, attacks: list[RolledAttack], resting: Sequence[str] = ()) -> None:
        rolls = [roll for each in attacks for roll in each["rolls"]]
        self.finish(Attacks(self.id, attacks, resting), rolls)

    def fight_view(self, fight: FightReader) -> Child:
        raise NotImplementedError

    def view(self) -> Child:
        try:
            return self.fight_view(self.fight)
        except Refused as gone:  # by another tab, or by an undoing
            return hint(str(gone))
