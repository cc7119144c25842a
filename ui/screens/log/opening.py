"""An opened link to someone's rolls, while it is found out what they are for."""

from ui.app import App, Screen
from ui.controls.nodes import Child
from ui.controls.text import hint, page
from ui.screens.log.replay import ReplayScreen
from ui.screens.problem import ProblemScreen
from ui.state.formats.records import RollRecord
from ui.state.play.inbox import sort_links


class OpeningScreen(Screen):
    """It gives way to the board that took them, or else to a replay."""

    title = "A shared roll"

    def __init__(self, app: App, fragment: str, rolls: list[RollRecord]) -> None:
        super().__init__(app)
        app.spawn(self._deliver(fragment, rolls))

    async def _deliver(self, fragment: str, rolls: list[RollRecord]) -> None:
        app = self.app
        delivery = await sort_links(app.store, [fragment])
        if app.screen is not self:
            return
        if places := delivery.places():
            app.go(places[0], new_entry=False)  # so that a reload does not send them again
            app.notify(" ".join(delivery.lines(app.store)))
        elif delivery.problems:
            app.replace_screen(ProblemScreen(app, delivery.problems[0]))
        else:
            app.replace_screen(ReplayScreen(app, rolls))

    def view(self) -> Child:
        return page(self.title, hint("Opening…"))
