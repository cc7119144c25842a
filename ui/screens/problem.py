"""Screens that stand in for one which cannot be shown."""

from ui.app import App, Screen
from ui.controls.buttons import link
from ui.controls.nodes import Child, h
from ui.controls.text import alert, card, hint, page, row


def _paste_button(app: App) -> Child:
    return link("Paste the message", "paste", app.go, "button")


class ProblemScreen(Screen):
    title = "This link did not open"

    def __init__(self, app: App, problem: str) -> None:
        super().__init__(app)
        self._problem = problem

    def view(self) -> Child:
        onward = link("Go to the dice", "", self.app.go, "button.primary")
        return page(
            self.title, card(None, alert(self._problem), row(onward, _paste_button(self.app)))
        )


class PartsScreen(Screen):
    """One part of a long link has been opened."""

    title = "Open the other parts too"

    def __init__(self, app: App, missing: str) -> None:
        super().__init__(app)
        self._missing = missing

    def view(self) -> Child:
        how = "Tap the link in each, in any order. Or copy them all, and paste them here."
        return page(
            self.title, card(None, h("p", self._missing), hint(how), row(_paste_button(self.app)))
        )


class WaitingScreen(Screen):
    """Gives way to the real screen as soon as storage has opened."""

    title = "Opening your data…"

    def after_event(self) -> None:
        if self.app.store.loaded:
            self.app.follow_address()

    def view(self) -> Child:
        return page(self.title, hint("Another tab may be importing. Rolling works meanwhile."))
