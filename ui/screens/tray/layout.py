"""The layout of every screen that rolls: a panel that scrolls, and a tray and dock that do not."""

from collections.abc import Sequence
from functools import partial

from ui.app import App
from ui.controls.buttons import labelled_button
from ui.controls.nodes import Child, Node, h
from ui.screens.sharing.share import share_rolls
from ui.state.formats.records import LogEntry


def tray_layout(
    tray_view: Child, panel: Child, dock: Child = None, side: Child = None, style: str = ""
) -> Node:
    return h(
        f".play.{style}" if style else ".play",
        tray_view,
        side,
        h(".panel.scroller", h(".stack", panel)),
        dock and h(".dock", dock),
    )


def share_result_button(app: App, entries: Sequence[LogEntry]) -> Node:
    return labelled_button(
        "share",
        "Share result",
        partial(share_rolls, app, entries),
        "side",
        aria_disabled=not entries or app.tumble.moving,
    )
