"""Choices made by name, such as the skill and the attribute."""

from collections.abc import Container, Mapping, Sequence
from functools import partial

from rules.fields import MAX_NAME
from rules.sheets import Pick

from ..app import App
from ..browser.nodes import Child, h
from .controls import Setter, button, choices, text_field


def ask_for_name(app: App, label: str, suggestions: Sequence[str], choose: Setter) -> None:
    typed = {"name": ""}

    def take(text: str) -> None:
        if text := " ".join(text.split()):
            choose(next((known for known in suggestions if known.lower() == text.lower()), text))
            app.close_dialog()

    def view() -> Child:
        change = partial(typed.__setitem__, "name")
        return [
            suggestions and choices("Known names", {name: name for name in suggestions}, (), take),
            h(
                ".inline",
                text_field(
                    "other-name",
                    "Type a name",
                    typed["name"],
                    change,
                    maxlength=MAX_NAME,
                    autofocus=not suggestions,
                ),
                button("Use it", lambda: take(typed["name"])),
                on_enter=lambda: take(typed["name"]),
            ),
        ]

    app.open_dialog(label, view)


def pick_control(
    app: App,
    pick: Pick,
    options: Sequence[str],
    chosen: Container[str],
    choose: Setter,
    hints: Mapping[str, str],
    free: bool = True,
) -> Child:
    other = None
    if free and pick.others is not None:
        ask = partial(ask_for_name, app, pick.label, pick.others, choose)
        other = button("Other…" if options else f"Choose a {pick.label.lower()}…", ask, "chip")
    chips = choices(
        pick.label, {name: name for name in options}, chosen, choose, other, hints=hints
    )
    return h(".pick", chips, key=pick.key, data_grid=len(options) > 6 and pick.others is None)
