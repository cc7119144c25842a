"""Tells Dicecall's other open tabs which table has changed."""

from collections.abc import Callable

from pyscript import window

from .events import listen


def connect(on_message: Callable[[str], object]) -> Callable[[str], None]:
    channel = window.BroadcastChannel.new("dicecall")
    listen(channel, "message", lambda event: on_message(str(event.data)))
    return lambda table: channel.postMessage(table)
