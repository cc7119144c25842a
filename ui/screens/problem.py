"""A link that cannot be opened."""

from functools import partial

from ..app import App, Screen
from ..browser.nodes import Child, h
from ..widgets.controls import alert, button, link, row, title
from ..widgets.paste import ask_to_paste


class ProblemScreen(Screen):
    title = "That link did not open"
    section = ""

    def __init__(self, app: App, problem: str) -> None:
        super().__init__(app)
        self._problem = problem

    def view(self) -> Child:
        paste = button("Paste links", partial(ask_to_paste, self.app))
        home = link("Go to the dice", "", self.app.go, "button.primary")
        return h(".page", title(self.title), alert(self._problem), row(home, paste))
