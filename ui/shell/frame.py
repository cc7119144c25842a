"""What surrounds every screen: the header, the destinations, and whatever floats above."""

from functools import partial

from rules.catalog import GAMES
from rules.game import Game
from ui.app import App, Dialog
from ui.controls.buttons import button, icon_button, link
from ui.controls.icons import icon
from ui.controls.nodes import Child, Node, h
from ui.controls.text import hint, name
from ui.notices import Toast
from ui.screens.settings.role import gm_switch
from ui.shell.status import status
from ui.state.open_table import open_table
from ui.state.rolling.drafts import usual_roller
from ui.state.storage.collections import TABLES
from ui.state.storage.switches import is_gm


class GameMenu(Dialog):
    title = "What are you playing?"

    def _choose(self, game: Game) -> None:
        self.app.close_dialog()
        if game is not self.app.screen.game:
            self.app.screen.turn_to(game)

    def view(self) -> Child:
        games = [
            button(
                game.title,
                partial(self._choose, game),
                "game",
                data_look=game.look,
                aria_pressed=game is self.app.screen.game,
            )
            for game in GAMES.values()
        ]
        return [
            h(".games", games),
            gm_switch(self.app),
            hint("A GM also gets calls, creatures, fights and a table."),
        ]


def _paste(app: App) -> None:
    from ui.screens.sharing.pasting import ask_for_paste

    ask_for_paste(app)


def _destinations(app: App) -> Node:
    screen = app.screen
    roller = usual_roller(app.preferences, app.store, screen.game)
    own_sheet = f"sheet/{roller['id']}" if roller and screen.destination != "sheets" else "sheets"
    places = {"roll": ("Roll", ""), "sheets": ("Sheets", own_sheet)}
    runs_it = is_gm(app.preferences, app.store) or screen.destination in ("calls", "fight")
    here = screen.destination
    # A GM's calls and table share a place, which goes by whichever is in use.
    if app.connection or (not runs_it and (app.store.keys(TABLES) or here == "table")):
        places["table"], here = ("Table", "table"), "table" if here == "calls" else here
    elif runs_it:
        places["calls"], here = ("Calls", "calls"), "calls" if here == "table" else here
    if runs_it:
        places["fight"] = ("Fight", "fight")
    places["log"] = ("Log", "log")
    links = [
        link(
            [icon(key), h("span", label)],
            fragment,
            app.go,
            aria_current="page" if key == here else None,
            key=key,
        )
        for key, (label, fragment) in places.items()
    ]
    return h("nav.destinations", links, aria_label="Main")


def _header(app: App, pill: Child) -> Node:
    game = app.screen.game
    return h(
        "header.top",
        button(
            [
                h("img", src="static/icons/icon.svg", alt="", width=26, height=26),
                h("span", game.title),
                icon("fold"),
            ],
            lambda: app.open(GameMenu(app)),
            "brand",
            aria_label=f"{game.title}: change game",
            aria_haspopup="dialog",
        ),
        h(".status-slot", status(app), pill, aria_live="polite"),
        icon_button("paste", "Paste a link", partial(_paste, app)),
        link(icon("settings"), "settings", app.go, "button.square", aria_label="Settings"),
    )


def _toast(app: App, toast: Toast) -> Node:
    def accept() -> object:
        app.notices.dismiss(toast)
        return toast.accept and toast.accept()

    return h(
        ".toast.wrong" if toast.error else ".toast",
        h("p", name(toast.text), role="alert" if toast.error else None),
        toast.offer and button(toast.offer, accept),
        icon_button("close", "Dismiss", partial(app.notices.dismiss, toast)),
        key=id(toast),
    )


def _dialog(app: App, dialog: Dialog, content: Child, toast: Child) -> Node:
    def close() -> None:
        if app.dialog is dialog:
            app.close_dialog()

    head = h(
        ".dialog-head",
        h("h2", name(dialog.title), id="dialog-title", tabindex=-1),
        icon_button("close", "Close", close),
    )
    return h(
        "dialog",
        h(".backdrop", on_click=close),
        h(".sheet", head, h(".scroller", h(".stack", content))),
        toast,
        aria_labelledby="dialog-title",
        on_close=close,
        key=id(dialog),
    )


def _at_the_table(app: App) -> tuple[Child, Child]:
    if not (table := app.connection and open_table(app.preferences, app.store)):
        return None, None
    from ui.shell.table import banner, pill

    return pill(app, table), banner(app, table)


def sync_table(app: App) -> None:
    table = open_table(app.preferences, app.store)
    if app.connection or table:
        from ui.shell.table import mind

        mind(app, table)


def frame(app: App) -> Node:
    try:
        screen, above = app.screen.view(), app.dialog.view() if app.dialog else None
    except Exception as error:
        app.show_error(error)
        screen = above = None
    toast = app.notices.toast and _toast(app, app.notices.toast)
    pill, banner = _at_the_table(app)
    count, words = app.notices.announcement
    return h(
        "div",
        _header(app, pill),
        banner,
        h("main", screen, key=app.visits),
        _destinations(app),
        _dialog(app, app.dialog, above, toast) if app.dialog else toast,
        h(".unseen", h("p", words, key=count), role="status"),
    )
