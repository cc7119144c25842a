"""An opened link from a table's GM or player, while it is taken in."""

from ui.app import App, Screen
from ui.controls.nodes import Child
from ui.controls.text import hint, page
from ui.screens.problem import ProblemScreen
from ui.screens.sharing.table_links import open_table_links
from ui.screens.table.invitation import InvitationScreen, must_ask_to_join
from ui.state.formats.links import ReplyLink, TableLink
from ui.state.formats.untrusted import Refused


class ArrivingScreen(Screen):
    """It gives way to the table or, for someone new, to its invitation."""

    title = "Table"
    destination = "table"

    def __init__(self, app: App, link: TableLink | ReplyLink) -> None:
        super().__init__(app)
        app.spawn(self._take(link))

    async def _take(self, link: TableLink | ReplyLink) -> None:
        app = self.app
        if isinstance(link, TableLink) and must_ask_to_join(app, link.invitation):
            app.replace_screen(InvitationScreen(app, link.invitation))
            return
        try:
            lines = await open_table_links(app, [link])
        except Refused as error:
            app.replace_screen(ProblemScreen(app, str(error)))
            return
        if app.screen is self:
            app.go("table", new_entry=False)
            if lines:
                app.notify(" ".join(lines))

    def view(self) -> Child:
        return page(self.title, hint("Opening…"))
