"""With no table open: start one, or go back to one that this device remembers."""

from functools import partial

from rules.catalog import GAMES
from rules.game import Game
from ui.app import App, Dialog
from ui.controls.buttons import button, icon_button
from ui.controls.nodes import Child, h
from ui.controls.text import card, hint, name, page, row
from ui.screens.sharing.table_links import start_hosting
from ui.screens.table.relay_notice import relay_notice
from ui.state.formats.table_records import GM, Table
from ui.state.open_table import device_id
from ui.state.storage.collections import TABLES
from ui.state.table.tables import forget_table, open_here, title_of


class StartDialog(Dialog):
    title = "How will you play?"

    def __init__(self, app: App, game: Game) -> None:
        super().__init__(app)
        self._start = partial(start_hosting, app, game)

    def view(self) -> Child:
        has_relays = bool(self.app.device.network.relays())
        return [
            has_relays
            and [
                h("p", "Calls appear on the players’ phones, and dice land on every screen."),
                relay_notice(self.app),
                button("Play live", partial(self._start, True), "primary"),
            ],
            h(
                "p.ruled-off" if has_relays else "p",
                "You send one link to your group’s chat, and each player sends one back."
                " No server is used.",
            ),
            button("Play by link", partial(self._start, False), "" if has_relays else "primary"),
        ]


def _remembered(app: App, table: Table) -> Child:
    title = title_of(table["invitation"])
    role = "You are the GM" if table["members"]["seat"] == GM else f"As {table['members']['name']}"
    facts = f"{role} · {GAMES[table['invitation']['game']].title}"
    return h(
        "li.with-tool",
        h(".item", h("span.what", name(title), h("small", name(facts)))),
        button(
            "Open",
            lambda: app.do(open_here(table["id"], device_id(app.preferences))),
            "primary",
            aria_label=f"Open {title}",
        ),
        icon_button(
            "close",
            f"Forget {title}",
            partial(app.do, forget_table(table["id"]), f"Forgot {title}."),
        ),
        key=table["id"],
    )


def lobby(app: App, game: Game) -> Child:
    tables = sorted(app.store.all(TABLES), key=lambda table: table["time"], reverse=True)
    return page(
        "Table",
        bool(tables) and h("ul.items.card", [_remembered(app, each) for each in tables]),
        card(
            "One link for the whole campaign",
            h("p", "Calls, fights and damage reach the players’ own phones, live or by link."),
            row(
                button(
                    "Start a table",
                    lambda: app.open(StartDialog(app, game)),
                    "" if tables else "primary",
                )
            ),
        ),
        hint("A player joins by opening the GM’s link, or by pasting it here."),
    )
