"""What surrounds every screen: the header, the destinations, and whatever floats above."""

from functools import partial

from ui.app import App, Dialog, Header
from ui.controls.buttons import button, icon_button, link
from ui.controls.icons import icon
from ui.controls.nodes import Child, Node, h
from ui.controls.text import name
from ui.notices import Toast
from ui.screens.settings.game_menu import GameMenu
from ui.shell.status import status
from ui.state.open_table import joined_table, open_table
from ui.state.rolling.drafts import usual_roller
from ui.state.storage.collections import TABLES
from ui.state.storage.records import NotRead
from ui.state.storage.switches import is_gm


def _paste(app: App) -> None:
    from ui.screens.sharing.pasting import ask_for_paste

    ask_for_paste(app)


def _destinations(app: App) -> Node:
    screen = app.screen
    here, is_a_player = screen.destination, bool(joined_table(app.preferences, app.store))
    roller = usual_roller(app.preferences, app.store, screen.game)
    own_sheet = f"sheet/{roller['id']}" if roller and here != "sheets" else "sheets"
    runs_it = is_gm(app.preferences, app.store)
    places = {"roll": ("Roll", ""), "sheets": ("Sheets", own_sheet), "log": ("Log", "log")}
    if runs_it and not is_a_player:
        places = {
            "table": ("Table", "table"),
            "sheets": ("Prepare", "sheets"),
            "roll": places["roll"],
            "log": places["log"],
        }
    elif runs_it or here == "table" or app.store.keys(TABLES):
        places = {"table": ("Table", "table"), "sheets": places["sheets"], **places}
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


def _brand(app: App) -> Node:
    game = app.screen.game
    return button(
        [
            h("img", src="static/icons/icon.svg", alt="", width=26, height=26),
            h("span", game.title),
            icon("fold"),
        ],
        lambda: app.open(GameMenu(app)),
        "brand",
        aria_label=f"{game.title}: change game",
        aria_haspopup="dialog",
    )


def _header(app: App, pill: Child, own: Header | None) -> Node:
    settings = link(icon("settings"), "settings", app.go, "button.square", aria_label="Settings")
    return h(
        "header.top",
        own.heading if own else _brand(app),
        h(".status-slot", status(app), pill, aria_live="polite"),
        icon_button("paste", "Paste a link", partial(_paste, app)),
        own.tools if own else settings,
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
    table = None if app.screen.is_for_all_to_see else open_table(app.preferences, app.store)
    if app.connection or table:
        from ui.shell.table import mind

        mind(app, table)


def frame(app: App) -> Node:
    try:
        screen, above = app.screen.view(), app.dialog.view() if app.dialog else None
        header = app.screen.header()
    except NotRead:
        raise
    except Exception as error:
        app.show_error(error)
        screen = above = header = None
    is_framed = not app.screen.is_for_all_to_see
    toast = app.notices.toast and _toast(app, app.notices.toast)
    pill, banner = _at_the_table(app)
    count, words = app.notices.announcement
    return h(
        "div",
        is_framed and _header(app, pill, header),
        banner,
        h("main", screen, key=app.visits),
        is_framed and _destinations(app),
        _dialog(app, app.dialog, above, toast) if app.dialog else toast,
        h(".unseen", h("p", words, key=count), role="status"),
    )
