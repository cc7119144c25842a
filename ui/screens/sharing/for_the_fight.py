"""The GM's one tap that has a fight take rolls which came by link."""

from collections.abc import Iterable

from rules.catalog import KINDS, game_of
from ui.app import App
from ui.state.formats.records import RollRecord
from ui.state.log.actions import find_logged
from ui.state.play.reusing import uses_in_the_fight
from ui.state.rolling.drafts import turn_to_game

LABEL = "Use in the fight"


def use_in_the_fight(app: App, rolls: Iterable[RollRecord]) -> None:
    """They must be in the log. Each is weighed in turn, since one may answer what another would."""
    for entry in filter(None, (find_logged(app.store, roll) for roll in rolls)):
        for command in uses_in_the_fight(app.store, [entry]):
            app.submit(command)
            turn_to_game(app.preferences, game_of(KINDS[entry["roll"]["kind"]]))
    app.go("fight", new_entry=False)
