"""An opened link from a table's GM or player, while it is taken in."""

from functools import partial

from ui.app import App, Screen
from ui.controls.buttons import button
from ui.controls.nodes import Child, h
from ui.controls.text import card, hint, page
from ui.screens.problem import ProblemScreen
from ui.screens.sharing.share import copy
from ui.screens.sharing.table_links import open_table_links
from ui.screens.table.invitation import InvitationScreen, must_ask_to_join
from ui.state.channel.pasted import table_of
from ui.state.formats.links import SealedLink, TableLink
from ui.state.formats.untrusted import Refused


class ElsewhereScreen(Screen):
    """This browser does not know the link's table. A chat app's own browser never does."""

    title = "Open it where you play"
    destination = "table"

    def __init__(self, app: App, link: TableLink | SealedLink, fragment: str) -> None:
        super().__init__(app)
        self._link, self._address = link, app.device.page.address_of(fragment)

    def _join(self, link: TableLink) -> None:
        self.app.replace_screen(InvitationScreen(self.app, link))

    def view(self) -> Child:
        link, whose = (
            self._link,
            "This link is for players who have a seat, and this browser has none.",
        )
        if isinstance(link, SealedLink) and not link.from_the_gm:
            whose = "This is a player’s link, which only the GM of its table can open."
        done = "Copied. Paste it into Dicecall where you play."
        return page(
            self.title,
            card(
                None,
                h("p", whose, " Your chat app may have opened it in a browser of its own."),
                h("p", "Copy it, go to Dicecall in your usual browser or app, and paste it there."),
                button("Copy link", partial(copy, self.app, self._address, done=done), "primary"),
            ),
            button("I have never played at this table", partial(self._join, link), "quiet")
            if isinstance(link, TableLink)
            else link.from_the_gm and hint("New to this game? Ask your GM for its invitation."),
        )


class ArrivingScreen(Screen):
    """It gives way to the table."""

    title = "Table"
    destination = "table"

    def __init__(self, app: App, link: TableLink | SealedLink) -> None:
        super().__init__(app)
        app.spawn(self._take(link))

    async def _take(self, link: TableLink | SealedLink) -> None:
        app = self.app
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


def arriving(app: App, link: TableLink | SealedLink, fragment: str) -> Screen:
    is_known = bool(table_of(app.store, link))
    match link:
        case TableLink() if (is_known or link.invites) and must_ask_to_join(app, link.invitation):
            return InvitationScreen(app, link)
    return ArrivingScreen(app, link) if is_known else ElsewhereScreen(app, link, fragment)
