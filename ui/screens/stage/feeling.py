"""The sound and the vibration of a moment, and the one offer to turn them on."""

from collections.abc import Iterable, Sequence
from functools import partial

from ui.app import App
from ui.controls.buttons import button
from ui.controls.nodes import Child, h
from ui.state.formats.beats import Beat, Moment
from ui.state.storage.preferences import Preference
from ui.state.storage.switches import SOUND, VIBRATION

_OFFERED = Preference("offered-sound", bool, False)
# Notes, in hertz.
_RISING, _FANFARE, _CALL = (523, 659, 784), (392, 523, 659, 784, 1047), (587, 880)
_THUD, _SINKING, _KNELL = (110,), (311, 233), (196, 147, 98)
_TUNES = {
    Moment.DEATH: _KNELL,
    Moment.DYING: _KNELL,
    Moment.VICTORY: _FANFARE,
    Moment.WOUNDED: _THUD,
    Moment.LIMIT: _SINKING,
    Moment.FUMBLE: _SINKING,
    Moment.CRITICAL: _RISING,
    Moment.FALLS: _THUD,
    Moment.BEGINS: _CALL,
    Moment.APPEARS: _SINKING,
    Moment.REVEALED: _CALL,
}


def _play(app: App, notes: Sequence[int]) -> None:
    if app.preferences.get(SOUND):
        app.device.effects.chime(notes)
    if app.preferences.get(VIBRATION):
        app.device.effects.vibrate([60, 70] * len(notes))


def mark_moments(app: App, beats: Iterable[Beat], is_wanted: bool) -> None:
    """Only the gravest is heard. `is_wanted` is for a player whose turn has come."""
    moments = {each["moment"] for each in beats}
    tune = next((notes for moment, notes in _TUNES.items() if moment in moments), ())
    if tune or is_wanted:
        _play(app, tune or _CALL)


def sound_offer(app: App) -> Child:
    preferences = app.preferences
    if preferences.get(_OFFERED) or preferences.get(SOUND) or preferences.get(VIBRATION):
        return None

    def answer(wanted: bool) -> None:
        for preference, value in ((_OFFERED, True), (SOUND, wanted), (VIBRATION, wanted)):
            preferences.set(preference, value)
        _play(app, _CALL)

    feel = " and feel your turn" if app.device.effects.can_vibrate() else ""
    return h(
        ".offer",
        h("p", f"Hear the dice{feel}?"),
        button("No thanks", partial(answer, False), "quiet"),
        button("Turn on sound", partial(answer, True)),
    )
