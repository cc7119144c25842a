"""With no table open: go back to one that this device remembers, or find the way to one."""

from functools import partial

from rules.catalog import GAMES
from rules.game import Game
from ui.app import App
from ui.controls.buttons import button, icon_button
from ui.controls.nodes import Child, h
from ui.controls.text import card, hint, name, page, row
from ui.screens.sharing.pasting import ask_for_paste
from ui.screens.table.own_seat import leave
from ui.state.formats.table_records import GM, Table
from ui.state.open_table import device_id, open_table
from ui.state.storage.collections import TABLES
from ui.state.storage.switches import ROLE
from ui.state.table.keys import new_secret
from ui.state.table.seats import run_it_here
from ui.state.table.tables import forget_table, open_here, title_of


def _open(app: App, table: Table) -> None:
    app.do(open_here(table["id"], device_id(app.preferences)))
    app.go("table", new_entry=False)


def _remembered(app: App, table: Table) -> Child:
    title = title_of(table["invitation"])
    role = "You are the GM" if table["members"]["seat"] == GM else f"As {table['members']['name']}"
    facts = f"{role} · {GAMES[table['invitation']['game']].title}"
    return h(
        "li.with-tool",
        h(".item", h("span.what", name(title), h("small", name(facts)))),
        button(
            "Open",
            partial(_open, app, table),
            aria_label=f"Open {title}",
        ),
        icon_button(
            "close",
            f"Forget {title}",
            partial(app.do, forget_table(table["id"]), f"Forgot {title}."),
        ),
        key=table["id"],
    )


def remembered_tables(app: App) -> Child:
    """Those that are not open here."""
    here = open_table(app.preferences, app.store)
    closed = (each for each in app.store.all(TABLES) if not here or each["id"] != here["id"])
    tables = sorted(closed, key=lambda table: table["time"], reverse=True)
    return bool(tables) and h("ul.items.card", [_remembered(app, each) for each in tables])


def lobby(app: App, game: Game) -> Child:
    def run_a_game() -> None:
        app.preferences.set(ROLE, "gm")
        app.go(f"table/{game.id}")

    return page(
        "Table",
        remembered_tables(app),
        hint("To join a game, open your GM’s link."),
        row(button("Paste a link", partial(ask_for_paste, app)), button("Run a game", run_a_game)),
    )


def moved_view(app: App, table: Table) -> Child:
    def take_back() -> None:
        app.do(run_it_here(table["id"], new_secret()))

    words = (
        "A backup of it was opened on another device, which is now its GM."
        " This one has stopped, so that the players hear only one."
        " To bring back what was played there, import a backup from that device."
    )
    tools = row(
        button("Leave", partial(leave, app), "primary"), button("Run it here again", take_back)
    )
    return h(".scroller", h(".page", card("This table has moved", h("p", words), tools)))
