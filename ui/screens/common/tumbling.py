"""Sets dice rolling in the tray, and lands them."""

import random
from collections.abc import Callable, Sequence
from functools import partial

from rules.catalog import KINDS, game_of
from ui.app import App, Launch, Tumble
from ui.controls.dice import TUMBLE_SECONDS
from ui.controls.nodes import Command
from ui.screens.common.result import faces_in
from ui.state.formats.checks import throw_of
from ui.state.formats.records import Entry, Source
from ui.state.log.wording import chat_text
from ui.state.rolling.drafts import TRAY
from ui.state.rolling.judging import shown_dice
from ui.state.rolling.throwing import Thrown
from ui.state.storage.collections import LOG
from ui.state.storage.switches import SOUND, VIBRATION


def land(app: App, seed: int, entries: Sequence[Entry]) -> None:
    """Ends that throw, unless it is over."""
    if app.tumble == Tumble(seed, moving=True):
        app.tumble = Tumble(seed)
        app.notices.announce(" ".join(map(chat_text, entries)))


def _new_seed() -> int:
    return random.getrandbits(30) + 1


def _start_moving(app: App) -> bool:
    """False where dice should land at once."""
    if app.device.page.prefers_stillness():
        return False
    if app.preferences.get(SOUND):
        app.device.effects.rattle()
    if app.preferences.get(VIBRATION):
        app.device.effects.vibrate()
    return True


def _roll_on(app: App, seed: int, entries: Sequence[Entry], moving: bool) -> None:
    app.tumble = Tumble(seed, moving=True)
    if moving:
        app.after(TUMBLE_SECONDS, partial(land, app, seed, entries))
    else:
        land(app, seed, entries)


def tumble(app: App, entries: Sequence[Entry], animate: bool = True) -> None:
    """For rolls that were made elsewhere."""
    _roll_on(app, _new_seed(), entries, animate and _start_moving(app))


def launch(
    app: App, throws: Sequence[Thrown], log: Callable[[], list[str]], then: Command | None = None
) -> None:
    """Dice rolled here fly a frame before `log`, which gives the new entries' ids, and `then`."""
    seed, dialog, rolls = _new_seed(), app.dialog, [each["roll"] for each in throws]
    moving = {roll["source"] for roll in rolls} == {Source.APP} and _start_moving(app)

    def rest() -> None:
        try:
            keys = log()
        except Exception:
            app.dialog = dialog  # with all that was typed in it
            raise
        if keys:
            app.preferences.set(TRAY, keys)
            _roll_on(app, seed, app.store.each(LOG, keys), moving)
        if then:
            then()

    if moving:
        dice = faces_in([(roll, shown_dice(throw_of(roll))) for roll in rolls])
        app.launch = Launch(seed, dice, game_of(KINDS[rolls[0]["kind"]]).look, len(rolls) > 1, rest)
    else:
        rest()
