"""The sound and feel of dice."""

import random
from collections.abc import Sequence
from functools import cache
from typing import Any

from pyscript import window
from pyscript.ffi import to_js

_KNOCKS = ((0.28, 0.5), (0.33, 0.3), (0.58, 0.3), (0.63, 0.2), (0.8, 0.12), (0.92, 0.06))


@cache
def _audio() -> Any:
    return window.AudioContext.new()


def _strike(hertz: float, delay: float, loudness: float, seconds: float) -> None:
    audio = _audio()
    at = audio.currentTime + delay
    tone, fade = audio.createOscillator(), audio.createGain()
    tone.type, tone.frequency.value = "triangle", hertz
    fade.gain.setValueAtTime(loudness, at)
    fade.gain.exponentialRampToValueAtTime(0.001, at + seconds)
    tone.connect(fade).connect(audio.destination)
    tone.start(at)
    tone.stop(at + seconds + 0.01)


def rattle() -> None:
    _audio().resume()
    for delay, loudness in _KNOCKS:
        _strike(random.uniform(700, 1500), delay, loudness, 0.04)


def chime(notes: Sequence[int]) -> None:
    _audio().resume()
    for place, hertz in enumerate(notes):
        _strike(hertz, 0.13 * place, 0.25, 0.5)


def can_vibrate() -> bool:
    return bool(getattr(window.navigator, "vibrate", None))


def vibrate(pattern: Sequence[int]) -> None:
    """A browser complains of it until the page has been tapped."""
    if can_vibrate() and window.navigator.userActivation.hasBeenActive:
        window.navigator.vibrate(to_js(list(pattern)))
