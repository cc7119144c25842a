"""A box that opens whatever Dicecall links are pasted into it."""

from ..app import App
from ..browser.clock import now
from ..browser.nodes import Child, h
from ..state.inbox import collect
from ..state.links import find_links
from ..state.untrusted import Refused
from .controls import button, hint


def open_pasted(app: App, text: str, quietly: bool = False) -> None:
    """Answers to this device's calls go to their boards; otherwise the first link opens."""

    links = find_links(text)
    if not links and not quietly:
        raise Refused("There is no Dicecall link in that text.")
    delivery = collect(app.store, links, now)
    if delivery.call:
        app.go(f"board/{delivery.call}")
        app.notify(str(delivery))
    elif links:
        app.go(delivery.others[0] if delivery.others else links[0])


def ask_to_paste(app: App) -> None:
    pasted = {"text": ""}

    def view() -> Child:
        box = h(
            "textarea",
            rows=5,
            aria_label="Links or chat",
            autofocus=True,
            on_input=lambda text: pasted.update(text=text),
        )
        return [
            hint("Paste any Dicecall link, or a stretch of chat that holds several answers."),
            box,
            button("Open", lambda: open_pasted(app, pasted["text"]), "primary"),
        ]

    app.open_dialog("Paste links", view)
