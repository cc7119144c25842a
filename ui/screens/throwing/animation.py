"""Sets dice rolling in the tray, and lands them."""

import random
from collections.abc import Callable, Sequence
from functools import partial

from rules.catalog import KINDS, game_of
from rules.result import DieUse
from ui.app import Animation, App, PendingRoll
from ui.controls.dice import TUMBLE_SECONDS, Face
from ui.controls.nodes import Callback
from ui.state.formats.checks import throw_of
from ui.state.formats.records import LogEntry, ShownDie, Source
from ui.state.log.wording import chat_text
from ui.state.rolling.drafts import TRAY
from ui.state.rolling.judging import shown_dice
from ui.state.rolling.throwing import NewRoll
from ui.state.sheets.looks import roller_look
from ui.state.storage.collections import LOG
from ui.state.storage.switches import SOUND, VIBRATION

_KNOCKS = (0, 280, 25, 280, 15, 200, 10)  # milliseconds of vibration and of stillness, in turn


def land(app: App, seed: int, entries: Sequence[LogEntry]) -> None:
    """Stops the animation with this seed and announces its result, unless it is over."""
    if app.tumble.moving and app.tumble.seed == seed:
        app.tumble = Animation(seed)
        app.notices.announce(" ".join(map(chat_text, entries)))


def new_seed() -> int:
    return random.getrandbits(30) + 1


def start_moving(app: App, is_silent: bool = False) -> bool:
    """False where dice should land at once."""
    if app.device.page.prefers_stillness():
        return False
    if app.preferences.get(SOUND) and not is_silent:
        app.device.effects.rattle()
    if app.preferences.get(VIBRATION) and not is_silent:
        app.device.effects.vibrate(_KNOCKS)
    return True


def _roll_on(app: App, seed: int, entries: Sequence[LogEntry], moving: bool) -> None:
    app.tumble = Animation(seed, moving=True)
    if moving:
        app.after(TUMBLE_SECONDS, partial(land, app, seed, entries))
    else:
        land(app, seed, entries)


def tumble(app: App, entries: Sequence[LogEntry], animate: bool = True) -> None:
    """Throws rolls again that were made on another device."""
    _roll_on(app, new_seed(), entries, animate and start_moving(app))


def launch(
    app: App, throws: Sequence[NewRoll], log: Callable[[], list[str]], then: Callback | None = None
) -> None:
    """Starts the animation of new rolls.

    One frame later it runs `log`, which stores them and returns their ids, and then `then`.
    """
    seed, dialog, rolls = new_seed(), app.dialog, [each["roll"] for each in throws]
    moving = {roll["source"] for roll in rolls} == {Source.APP} and start_moving(app)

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
        dice = [
            _faces(app, new, shown_dice(throw_of(new["roll"])), len(rolls) > 1) for new in throws
        ]
        app.launch = PendingRoll(seed, dice, game_of(KINDS[rolls[0]["kind"]]).look, rest)
    else:
        rest()


def _faces(app: App, made: NewRoll | LogEntry, dice: list[ShownDie], several: bool) -> list[Face]:
    player = made["roll"]["player"]
    look = roller_look(app.store, player, made["origin"]["sheet"])
    return [
        Face(
            die["sides"],
            die["face"],
            "" if die["use"] == DieUse.COUNTS else str(die["use"]),
            player["name"] if several else die["role"],
            look.colour if look else "",
        )
        for die in dice
    ]


def faces_of(app: App, entries: Sequence[LogEntry]) -> list[Face]:
    several = len(entries) > 1
    return [face for each in entries for face in _faces(app, each, each["shown"]["dice"], several)]
