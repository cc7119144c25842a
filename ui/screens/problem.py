"""Screens that stand in for one which cannot be shown."""

from ui.app import App, Screen
from ui.controls.buttons import link
from ui.controls.nodes import Child
from ui.controls.text import alert, card, hint, page, row


class ProblemScreen(Screen):
    title = "This link did not open"

    def __init__(self, app: App, problem: str) -> None:
        super().__init__(app)
        self._problem = problem

    def view(self) -> Child:
        onward = link("Go to the dice", "", self.app.go, "button.primary")
        return page(self.title, card(None, alert(self._problem), row(onward)))


class WaitingScreen(Screen):
    """Gives way to the real screen as soon as storage has opened."""

    title = "Opening your data…"

    def after_event(self) -> None:
        if self.app.store.loaded:
            self.app.follow_address()

    def view(self) -> Child:
        return page(self.title, hint("Another tab may be importing. Rolling works meanwhile."))
