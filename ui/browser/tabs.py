"""Tells Dicecall's other open tabs which records have changed."""

import json
from collections.abc import Callable, Iterable

from pyscript import window

from ui.browser.events import listen
from ui.state.storage.database import Place


def connect(on_changed: Callable[[list[Place]], object]) -> Callable[[Iterable[Place]], None]:
    """Returns the function that tells them. An empty list, as after an import, means all."""
    channel = window.BroadcastChannel.new("dicecall.places")
    listen(
        channel, "message", lambda event: on_changed([Place(*p) for p in json.loads(event.data)])
    )
    return lambda places: channel.postMessage(json.dumps(list(places)))
