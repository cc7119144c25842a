"""Sending a call, from the composer, a creature's sheet or a board."""

from collections.abc import Callable

from ..app import App
from ..browser import clock
from ..state.calls import call_text, distinct, named_in
from ..state.composing import CallDraft
from ..state.links import call_link
from ..state.records import Call
from ..state.tables import CALLS
from .share import send

_REMEMBERED_PLAYERS = 12
Way = Callable[[App, str], object]


def publish(app: App, call: Call, way: Way | None = None) -> object:
    fragment = call_link(call)
    app.store.put(CALLS, call)
    players = distinct([*named_in(call), *app.preferences.get("players", list[str], [])])
    app.preferences.set("players", players[:_REMEMBERED_PLAYERS])
    app.go(f"board/{call['id']}")
    app.protect_data()
    return way(app, fragment) if way else send(app, call_text(call), fragment)


def send_call(app: App, draft: CallDraft, way: Way | None = None) -> object:
    """Keep the GM's copy, open its board, and send the link: by default, to the share sheet."""
    return publish(app, draft.build(app.store, clock.now()), way)
