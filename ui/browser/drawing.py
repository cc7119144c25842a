"""Draws the page after each event."""

from collections.abc import Callable

from ui.app import App, PendingRoll
from ui.browser import clock, history, page
from ui.browser.dom import Renderer
from ui.controls.nodes import Node


class Drawing:
    """Draws the whole page or, for a throw's first frame, only its flat dice."""

    def __init__(self, app: App, renderer: Renderer, frame: Callable[[App], Node]) -> None:
        self._app, self._renderer, self._frame = app, renderer, frame
        self._dress, self._visit, self._waiting = ("", "", ""), 0, False
        self._dialog: object = None

    def launch(self, launch: PendingRoll) -> bool:
        """True if anything began to move. The app then runs again once that is painted."""
        app = self._app
        is_drawn = self._visit == app.visits
        flying = is_drawn and self._renderer.render_part(app.screen.first_frame(launch))
        self._waiting = page.fade_dialog() or flying
        if self._waiting:
            clock.once_painted(self._go_on)
        return self._waiting

    def _go_on(self) -> None:
        self._waiting = False
        self._app.run()
        page.restore_dialog()  # which is still there if the roll was refused

    def everything(self) -> None:
        if self._waiting:
            return
        app, connection = self._app, self._app.connection
        self._renderer.render(self._frame(app))
        self._visit = app.visits
        if app.dialog and app.dialog is not self._dialog:
            history.add_spare_entry()
        self._dialog = app.dialog
        live = (
            ("connected" if connection.connected else "reconnecting")
            if connection and connection.relays
            else ""
        )
        if self._dress != (wanted := (app.screen.title, app.screen.game.look, live)):
            self._dress = wanted
            page.dress(*wanted)
