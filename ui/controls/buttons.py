"""Things to tap."""

from collections.abc import Callable, Container, Mapping
from functools import partial
from typing import Any

from ui.controls.icons import icon
from ui.controls.nodes import Callback, Child, Node, h
from ui.controls.text import name

Setter = Callable[[str], object]


def button(label: Child, command: Callback, style: str = "", **options: Any) -> Node:
    """With `data_repeatable`, quick taps on it all count."""
    return h(f"button.{style}" if style else "button", label, on_click=command, **options)


def icon_button(icon_name: str, label: str, command: Callback, **options: Any) -> Node:
    return button(icon(icon_name), command, "square", aria_label=label, **options)


def labelled_button(
    icon_name: str, label: str, command: Callback, style: str = "", **options: Any
) -> Node:
    return button([icon(icon_name), h("span", label)], command, style, **options)


def link(label: Child, fragment: str, go: Setter, style: str = "", **options: Any) -> Node:
    return h(f"a.{style}", label, href=f"#{fragment}", on_click=partial(go, fragment), **options)


def chip(label: Child, on: bool, command: Callback, small: str = "", **options: Any) -> Node:
    content = [h("span", label), small and " ", small and h("small", small)]
    return button(content, command, "chip", aria_pressed=on, data_repeatable=True, **options)


def group(label: str, *content: Child, style: str = "chips", caption: Child = None) -> Node:
    return h(
        ".field.wide",
        caption or h("span.label", label, aria_hidden=True),
        h(f".{style}", *content, role="group", aria_label=label),
    )


def choices(
    label: str,
    options: Mapping[str, str],
    chosen: Container[str],
    choose: Setter,
    *more: Child,
    hints: Mapping[str, str] | None = None,
) -> Node:
    chips = [
        chip(name(text), key in chosen, partial(choose, key), (hints or {}).get(key, ""), key=key)
        for key, text in options.items()
    ]
    return group(label, chips, *more)


def switch(label: str, on: bool, command: Callback) -> Node:
    content = [h("span", label), h("span.knob")]
    return button(content, command, "switch", role="switch", aria_checked=on, data_repeatable=True)


class Folds:
    """Which of a screen's folds are open."""

    def __init__(self, *opened: str) -> None:
        self.opened = set(opened)

    def toggle(self, key: str) -> None:
        self.opened ^= {key}

    def view(self, label: str, content: Callable[[], Child], key: str = "") -> Node:
        key = key or label
        is_open = key in self.opened
        head = button(
            [h("span", label), icon("fold")],
            partial(self.toggle, key),
            "fold",
            aria_expanded=is_open,
        )
        return h(".folder", head, is_open and h(".stack", content()))
