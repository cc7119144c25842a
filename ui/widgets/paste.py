"""A box that opens whatever Dicecall links are pasted into it."""

from ..app import App
from ..browser.nodes import Child, h
from ..routes import open_pasted
from .controls import button, hint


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
