"""A fight that is over: what the party gains and recovers."""

from collections.abc import Mapping
from functools import partial

from rules.sheets import Vital
from ui.app import App
from ui.controls.buttons import button
from ui.controls.nodes import Child, h
from ui.controls.text import card, name, row
from ui.screens.calls.notes import prepared_line, private_note
from ui.screens.fight.managing import undo_last
from ui.screens.form.damage import DamageDialog
from ui.screens.form.deed import HEAL, DeedForm
from ui.screens.history import fight_history
from ui.state.commands import Act
from ui.state.fights.reading import FightReader
from ui.state.fights.rounds import share_experience
from ui.state.fights.story import came_through, title_of, unshared_experience
from ui.state.fights.undoing import step_to_undo
from ui.state.formats.change_records import Deed


class GiveBack(DamageDialog):
    """The same amount of one vital for everyone, such as the Stamina that returns after a fight."""

    def __init__(self, app: App, fight: FightReader, vital: Vital) -> None:
        own = {each.id: each.vitals[vital.key] for each in fight.survivors()}
        known = (key for key, each in own.items() if each.now not in (None, each.most))
        super().__init__(app, fight.game.id, DeedForm(app, fight.game.id, HEAL), *known)
        self.title, self._fight_id, self._key = (
            f"{vital.label} for each of them",
            fight.id,
            vital.key,
        )

    def submit(self, deed: Deed, parts: Mapping[str, str]) -> None:
        chosen = self.targets.chosen
        self.app.submit(Act(self._fight_id, chosen, deed, parts=dict.fromkeys(chosen, self._key)))


def _give_back(app: App, fight: FightReader, vital: Vital) -> None:
    app.open(GiveBack(app, fight, vital))


def _rewards(app: App, fight: FightReader) -> Child:
    survivors, fight_id = fight.survivors(), fight.id
    rests = {
        k: v
        for each in survivors
        for k, v in each.vitals.items()
        if v.refill and v.most and v.now != v.most
    }
    buttons = [
        button(f"Give back some {v.label}…", partial(_give_back, app, fight, v))
        for v in rests.values()
    ]
    total, count = unshared_experience(fight), len(came_through(fight))
    if not count:
        return None
    shares = [  # the game does not say how a share rounds
        button(
            f"Give each {n} experience", partial(app.do, share_experience(fight_id, n)), "primary"
        )
        for n in dict.fromkeys((total // count, -(-total // count)))
        if n
    ]
    return row(shares, buttons)


def aftermath(app: App, fight: FightReader) -> Child:
    record, notes = fight.record, fight.record["notes"]
    return card(
        ["After ", name(title_of(record) if record["name"] else "the fight")],
        record["summary"] and h("p", record["summary"]),
        private_note(notes),
        prepared_line(app, "Success", notes["success"]),
        prepared_line(app, "Failure", notes["failure"]),
        _rewards(app, fight),
        row(
            button("The story", lambda: app.open(fight_history(app, fight)), "quiet"),
            step_to_undo(app.store, fight.id)
            and button("Undo", partial(undo_last, app, fight.id), "quiet"),
        ),
    )
