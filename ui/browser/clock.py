"""Timers, and the time: in milliseconds since 1970, and as this device writes it."""

import asyncio
from collections.abc import Callable
from functools import cache
from typing import Any

from pyodide.ffi import create_once_callable
from pyscript import window
from pyscript.ffi import to_js

_latest = 0


def now() -> int:
    """Never the same twice, so that rolls made together keep their order."""
    global _latest
    _latest = max(_latest + 1, int(window.Date.now()))
    return _latest


@cache
def _format() -> Any:
    style = to_js({"dateStyle": "medium", "timeStyle": "short"})
    return window.Intl.DateTimeFormat.new(None, style)


def written(time: int) -> str:
    return str(_format().format(float(time)))


def day(time: int) -> str:
    style = to_js({"weekday": "long", "day": "numeric", "month": "long"})
    return str(window.Date.new(float(time)).toLocaleDateString(None, style))


def today() -> str:
    date = window.Date.new()
    return f"{date.getFullYear()}-{date.getMonth() + 1:02}-{date.getDate():02}"


def later(seconds: float, command: Callable[[], object]) -> None:
    asyncio.get_event_loop().call_later(seconds, command)


def once_painted(command: Callable[[], object]) -> None:
    window.requestAnimationFrame(create_once_callable(lambda time: later(0, command)))
