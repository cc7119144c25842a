"""How this GM likes to run fights. It is offered as each starts, and remembered for the next."""

from functools import partial

from rules.game import Game
from ui.app import App
from ui.controls.buttons import switch
from ui.controls.nodes import Child
from ui.state.fights.encounters import Habits, set_habits
from ui.state.formats.fight_records import Fight
from ui.state.games import fight_rules
from ui.state.storage.preferences import Preference

HABITS = Preference("fight-habits", Habits, Habits())
_LABELS = {
    "shows_state": "Players see how hurt foes look",
    "applies_hits": "Apply ordinary hits without asking",
    "foes_drop_out": "Foes drop out at 0 Health",
}


def habits_of(record: Fight) -> Habits:
    return Habits(record["shows_state"], record["applies_hits"], record["foes_drop_out"])


def habit_switches(app: App, game: Game, record: Fight | None) -> Child:
    """With no `record`, they are those that the next fight will start with."""
    habits = habits_of(record) if record else app.preferences.get(HABITS)

    def toggle(key: str) -> None:
        changed = Habits(**habits._asdict() | {key: not habits._asdict()[key]})
        app.preferences.set(HABITS, changed)
        if record:
            app.do(set_habits(record["id"], changed))

    return [
        switch(_LABELS[key], is_on, partial(toggle, key))
        for key, is_on in habits._asdict().items()
        if key != "foes_drop_out" or fight_rules(game.id).has_dying
    ]
