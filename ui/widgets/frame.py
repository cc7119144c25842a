"""What surrounds every screen: navigation, banners, the dialog, the toast and announcements."""

from functools import partial
from typing import TYPE_CHECKING

from rules.wording import counted

from ..browser.nodes import Child, Node, h
from .controls import Action, button, icon_button, link, name
from .icons import icon

if TYPE_CHECKING:
    from ..app import App

_SECTIONS = ("roll", "sheets", "calls", "log", "settings")


def _navigation(app: "App") -> Node:
    links = [
        link(
            [icon(section), h("span", section.title())],
            "" if section == "roll" else section,
            app.go,
            aria_current="page" if app.screen.section == section else None,
        )
        for section in _SECTIONS
    ]
    logo = h("img", src="static/icons/icon.svg", alt="", width=28, height=28)
    brand = h("span.brand", logo, h("span", "Dicecall"))
    return h("header.top", brand, h("nav", links, aria_label="Sections"))


def _back_up(app: "App") -> object:
    from .transfer import back_up

    return back_up(app)


def _banners(app: "App") -> Child:
    def banner(text: str, role: str, label: str = "", action: Action = object) -> Child:
        return text not in app.dismissed and h(
            ".banner",
            h("p", text, role=role),
            label and button(label, action),
            icon_button("close", "Dismiss", partial(app.dismissed.add, text)),
            data_role=role,
        )

    store, back_up = app.store, ("Back up", partial(_back_up, app))
    unsaved = "Your latest changes are not saved, and last only while this page is open."
    damaged = f"{counted(len(store.damaged), 'saved record')} could not be read. Nothing was"
    erasure = "This browser may erase what Dicecall saves; Safari does after a week unvisited."
    warns_of_erasure = app.may_be_erased and app.screen.section in ("sheets", "calls", "log")
    if warns_of_erasure:
        app.preferences.set("told-of-erasure", True)
    return [
        app.storage_blocked
        and banner(f"{app.storage_blocked} You can roll, but nothing will be saved.", "alert"),
        store.failure and banner(f"{store.failure} {unsaved}", "alert", *back_up),
        bool(store.damaged) and banner(f"{damaged} deleted; a backup keeps it.", "alert", *back_up),
        warns_of_erasure and banner(erasure, "status", *back_up),
        app.update and banner("A new version is ready.", "status", "Update", app.update),
    ]


def _toast(app: "App") -> Child:
    toast = app.toast
    if toast is None:
        return None

    def undo() -> object:
        app.dismiss(toast)
        return toast.undo and toast.undo()

    return h(
        ".toast",
        h("p", toast.text, role="alert" if toast.error else None),
        toast.undo and button("Undo", undo),
        icon_button("close", "Dismiss", partial(app.dismiss, toast)),
        data_role="alert" if toast.error else None,
        key=toast.error,
    )


def _dialog(app: "App", content: Child) -> Child:
    return app.dialog and h(
        "dialog",
        h(
            ".dialog-head",
            h("h2", name(app.dialog.title), id="dialog-title"),
            icon_button("close", "Close", app.close_dialog),
        ),
        _toast(app),  # the page behind a dialog is inert
        h(".dialog-body", content),
        aria_labelledby="dialog-title",
        on_mount=lambda element: element.showModal(),
        on_close=app.close_dialog,
        key=app.dialog.title,
    )


def frame(app: "App", screen: Child, dialog: Child) -> Node:
    count, words = app.announcement
    return h(
        "div",
        _navigation(app),
        h(
            "main",
            _banners(app),
            h(".screen", screen, key=type(app.screen)),
            not app.dialog and _toast(app),
            # A new node each time, so that the same words twice are spoken twice.
            h(".unseen", words and h("p", words, key=count), role="status", aria_atomic=False),
        ),
        _dialog(app, dialog),
    )
