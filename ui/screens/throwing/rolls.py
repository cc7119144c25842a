"""Rolls the dice for prepared rolls, shows them in the tray, and submits them."""

from collections.abc import Mapping, Sequence

from rules.binding import SideRoll
from ui.app import App
from ui.controls.nodes import Callback
from ui.screens.throwing.animation import launch
from ui.state.commands import Rolls
from ui.state.formats.ids import random_id
from ui.state.formats.records import LogEntry, Player
from ui.state.rolling.drafts import HAS_ROLLED, TRAY
from ui.state.rolling.prepared import PreparedRoll
from ui.state.rolling.throwing import NewRoll, checked, throw, throw_side_roll
from ui.state.sheets.actions import row_letters, set_values
from ui.state.storage.collections import LOG, SHEETS
from ui.state.storage.switches import has_something_to_lose


def in_the_tray(app: App) -> list[LogEntry]:
    return app.store.each(LOG, app.preferences.get(TRAY))


def show_throws(
    app: App, throws: list[NewRoll], foe: str = "", then: Callback | None = None
) -> None:
    """Animates and submits rolls that have been made. `foe` is whom a seated player attacks."""

    def log() -> list[str]:
        keys = [taken.entry for taken in app.submit(Rolls(throws, foe)).results if taken.entry]
        app.preferences.set(HAS_ROLLED, True)
        protect_data(app)
        return keys

    launch(app, throws, log, then)


def roll_dice(
    app: App,
    prepared_rolls: Sequence[PreparedRoll],
    faces: Sequence[int] | None = None,
    said: Mapping[str, str] | None = None,
    player: Player | None = None,
    foe: str = "",
    then: Callback | None = None,
) -> None:
    """Makes each prepared roll, and runs `then` once they are logged.

    `faces` are those of real dice, for one roll after another, and `said` is a spoken result.
    """
    throws, left = [], list(faces or ())
    for prepared in prepared_rolls:
        count = len(checked(prepared).slots)
        throws.append(throw(prepared, None if faces is None else left[:count], said, player))
        del left[:count]
    for prepared in prepared_rolls:
        if prepared.record and (numbers := prepared.to_remember(row_letters(random_id()))):
            app.do(set_values(prepared.record["id"], dict(numbers)))
    show_throws(app, throws, foe, then)


def roll_side_dice(app: App, side: SideRoll, player: Player, sheet_id: str) -> None:
    show_throws(app, [throw_side_roll(side, player, app.store.get(SHEETS, sheet_id))])


def protect_data(app: App) -> None:
    """Asks the browser not to erase this site's data, once there is something worth keeping."""

    async def ask() -> None:
        app.may_be_erased = not await app.device.files.ask_to_persist()

    if app.may_be_erased is None and has_something_to_lose(app.store):
        app.may_be_erased = False
        app.spawn(ask())


def roll_again(app: App, entry: LogEntry) -> None:
    from ui.state.rolling.repeating import repeat

    if not app.tumble.moving:
        thrown, note = repeat(app.store, entry)
        show_throws(app, [thrown])
        if note:
            app.notify(note)
