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
    elif delivery.problems:
        raise Refused(delivery.problems[0])
    elif links:
        app.go([*delivery.elsewhere, *delivery.others][0])
        if links[1:]:
            app.notify(
                f"That text has {len(links)} links. This is one; open the rest by themselves."
            )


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
