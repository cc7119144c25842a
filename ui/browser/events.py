"""Listeners that last as long as the page, and timers."""

import asyncio
from collections.abc import Callable
from typing import Any

from pyscript.ffi import create_proxy


def listen(
    target: Any, event: str, handler: Callable[[Any], object], capture: bool = False
) -> None:
    target.addEventListener(event, create_proxy(handler), capture)


def later(seconds: float, action: Callable[[], object]) -> asyncio.TimerHandle:
    return asyncio.get_event_loop().call_later(seconds, action)
