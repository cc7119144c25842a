"""The readings that a table has chosen."""

from rules.catalog import GAMES
from ui.state.formats.ids import setting_id
from ui.state.formats.records import Setting
from ui.state.storage.actions import Change, action
from ui.state.storage.collections import CALLS, SETTINGS


@action
def choose_reading(change: Change, game_id: str, name: str, value: str) -> None:
    key = setting_id(game_id, name)
    setting: Setting = {"id": key, "value": value}
    change.add(SETTINGS, setting)
    change.edit(SETTINGS, key, lambda stored: stored.update(setting))
    # A call that has gone out keeps its readings. One that is only prepared has yet to get them.
    game = GAMES[game_id]
    chosen = change.records.settings(game) | {name: value}
    readings = {
        e.name: chosen[e.name] for e in game.settings if chosen.get(e.name, e.first) != e.first
    }
    prepared = {(kind.id, "false") for kind in game.kinds}
    for call_id in [k for k, glance in change.glances(CALLS).items() if glance[:2] in prepared]:
        change.edit(CALLS, call_id, lambda call: call.update({"settings": readings}))
