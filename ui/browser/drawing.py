"""Draws the page after each event."""

from collections.abc import Callable
from contextlib import suppress

from ui.app import THROWN_PART, App
from ui.browser import clock, page
from ui.browser.dom import Renderer
from ui.controls.nodes import Node


class Drawing:
    """A throw's first frame holds only its dice, flat. They fly on while the rest is drawn."""

    def __init__(self, app: App, renderer: Renderer, frame: Callable[[App], Node]) -> None:
        self._app, self._renderer, self._frame = app, renderer, frame
        self._dress, self._seed, self._visit, self._waiting = ("", "", ""), 0, 0, False

    def new_dice(self) -> bool:
        """True if it began a throw. The app then runs again once that is painted."""
        app, (seed, moving) = self._app, self._app.tumble
        is_new, self._seed = seed != self._seed, seed
        if not (is_new and moving) or app.dialog:
            return False
        thrown, faded = self._visit == app.visits and self._flat_dice(), page.fade_dialog()
        if thrown or faded:
            self._waiting = True
            clock.once_painted(self._go_on)
        return thrown or faded

    def _flat_dice(self) -> bool:
        stage = None
        with suppress(Exception):  # the whole drawing meets the same fault, and reports it
            stage = self._app.screen.stage_view(flat=True)
        return stage is not None and self._renderer.render_part(stage, THROWN_PART)

    def _go_on(self) -> None:
        self._waiting = False
        self._app.run()

    def everything(self) -> None:
        if self.new_dice() or self._waiting:  # another device's dice come with catching up
            return
        app, connection = self._app, self._app.connection
        self._renderer.render(self._frame(app))
        self._visit = app.visits
        live = ("connected" if connection.connected else "reconnecting") if connection else ""
        if self._dress != (wanted := (app.screen.title, app.screen.game.look, live)):
            self._dress = wanted
            page.dress(*wanted)
