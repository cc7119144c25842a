"""The switch that brings out the GM's tools."""

from functools import partial

from ui.app import App
from ui.controls.buttons import switch
from ui.controls.nodes import Child
from ui.state.storage.switches import ROLE, is_gm


def gm_switch(app: App) -> Child:
    on = is_gm(app.preferences, app.store)
    return switch("I am the GM", on, partial(app.preferences.set, ROLE, "player" if on else "gm"))
