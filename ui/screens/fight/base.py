"""What the fight's screens and dialogs share."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from ui.app import App, Dialog
from ui.controls.buttons import Setter, choices, switch
from ui.controls.nodes import Child
from ui.controls.text import hint
from ui.screens.form.way import Way, way_of, with_dice
from ui.screens.throwing.animation import launch
from ui.screens.throwing.rolls import protect_data, teach_its_sheet
from ui.state.commands import Attack, Attacks, Command, RolledAttack
from ui.state.fights.encounters import set_screened
from ui.state.fights.participants import Participant
from ui.state.fights.reading import FightReader
from ui.state.fights.throwing import prepare_attack, roll_attacks
from ui.state.formats.untrusted import Refused
from ui.state.log.actions import logged
from ui.state.rolling.prepared import PreparedRoll
from ui.state.rolling.throwing import NewRoll, throw
from ui.state.storage.actions import Intent
from ui.state.storage.collections import SHEETS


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


def screen_switch(app: App, fight: FightReader, keys: list[str]) -> Child:
    """It stays on for these combatants until it is turned off."""
    is_on = all(fight.get(key).data["screened"] for key in keys)
    return switch(
        "Roll behind the screen", is_on, partial(app.do, set_screened(fight.id, keys, not is_on))
    )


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
        self.close()

    def throw_for(
        self, prepared: PreparedRoll, faces: Sequence[int] | None, said: Mapping[str, str] | None
    ) -> NewRoll:
        """A character's sheet learns from it. A creature's stands for many, and does not."""
        thrown, record = throw(prepared, faces, said), prepared.record
        if record and not record["creature"] and self.app.store.get(SHEETS, record["id"]):
            teach_its_sheet(self.app, prepared, thrown)
        return thrown

    def submit_attacks(self, attacks: list[RolledAttack], resting: Sequence[str] = ()) -> None:
        rolls = [roll for each in attacks for roll in each["rolls"]]
        self.finish(Attacks(self.id, attacks, resting), rolls)

    def roll_attacks(self, attacks: Sequence[Attack], resting: Sequence[str] = ()) -> None:
        def roll(faces: Sequence[int] | None) -> None:
            self.submit_attacks(
                roll_attacks(self.fight, attacks, faces, way_of(self.app) != Way.REAL), resting
            )

        with_dice(
            self.app, [p for each in attacks if (p := prepare_attack(self.fight, each))], roll
        )

    def fight_view(self, fight: FightReader) -> Child:
        raise NotImplementedError

    def view(self) -> Child:
        try:
            return self.fight_view(self.fight)
        except Refused as gone:  # by another tab, or by an undoing
            return hint(str(gone))
