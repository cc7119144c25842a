"""The sound and feel of dice."""

import random
from functools import cache
from typing import Any

from pyscript import window
from pyscript.ffi import to_js

_KNOCKS = ((0.28, 0.5), (0.33, 0.3), (0.58, 0.3), (0.63, 0.2), (0.8, 0.12), (0.92, 0.06))


@cache
def _audio() -> Any:
    return window.AudioContext.new()


def rattle() -> None:
    audio = _audio()
    audio.resume()
    for delay, loudness in _KNOCKS:
        at = audio.currentTime + delay
        tone, fade = audio.createOscillator(), audio.createGain()
        tone.type, tone.frequency.value = "triangle", random.uniform(700, 1500)
        fade.gain.setValueAtTime(loudness, at)
        fade.gain.exponentialRampToValueAtTime(0.001, at + 0.04)
        tone.connect(fade).connect(audio.destination)
        tone.start(at)
        tone.stop(at + 0.05)


def can_vibrate() -> bool:
    return bool(getattr(window.navigator, "vibrate", None))


def vibrate() -> None:
    if can_vibrate():
        window.navigator.vibrate(to_js([0, 280, 25, 280, 15, 200, 10]))
