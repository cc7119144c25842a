"""Buttons, choices and inputs."""

from collections.abc import Callable, Container, Mapping, Sequence
from functools import partial
from typing import Any

from ..browser.nodes import Action, Child, Node, h
from .icons import icon

_LONGEST_INPUT = 500  # past every field's own limit, so that the field can name its limit
Setter = Callable[[str], object]


def button(label: Child, action: Action, style: str = "", **options: Any) -> Node:
    return h(f"button.{style}" if style else "button", label, on_click=action, **options)


def icon_button(name: str, label: str, action: Action) -> Node:
    return button(icon(name), action, "square", aria_label=label)


def side_button(icon_name: str, label: str, action: Action) -> Node:
    """One of the two that flank a screen's main button."""
    return button([icon(icon_name), h("span", label)], action, "side")


def link(label: Child, fragment: str, go: Setter, style: str = "", **options: Any) -> Node:
    return h(f"a.{style}", label, href=f"#{fragment}", on_click=partial(go, fragment), **options)


def name(text: str) -> Node:
    """A user's words, kept from reordering the text around them."""
    return h("bdi", text)


def title(text: str, hidden: bool = False) -> Node:
    return h("h1.unseen" if hidden else "h1", name(text), tabindex=-1)


def card(heading: Child, *content: Child, key: object = None) -> Node:
    return h("section.card", heading and h("h2", heading), *content, key=key)


def row(*content: Child) -> Node:
    return h(".row", *content)


def hint(*content: Child) -> Node:
    return h("p.hint", *content)


def alert(text: str, element_id: str | None = None) -> Child:
    return text and h("p.problem", text, role="alert", id=element_id)


def chip(label: Child, on: bool, action: Action, small: str = "", **options: Any) -> Node:
    content = [h("span", label), small and " ", small and h("small", small)]
    return button(content, action, "chip", aria_pressed=on, **options)


def group(label: str, *content: Child, style: str = "chips", wide: bool = True) -> Node:
    caption = h("span.label", label, aria_hidden=True)
    return h(
        ".field.wide" if wide else ".field",
        caption,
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
        chip(name(text), value in chosen, partial(choose, value), (hints or {}).get(value, ""))
        for value, text in options.items()
    ]
    return group(label, chips, *more)


def switch(label: str, on: bool, action: Action) -> Node:
    return button(
        [h("span", label), h("span.knob")], action, "switch", role="switch", aria_checked=on
    )


def fold(label: Child, is_open: bool, toggle: Action, content: Callable[[], Child]) -> Node:
    head = button([h("span", label), icon("fold")], toggle, "fold", aria_expanded=is_open)
    return h(".folder", head, is_open and content())


def text_box(
    element_id: str, value: str, change: Setter, problem: str = "", **options: Any
) -> Node:
    return h(
        "input",
        id=element_id,
        type="text",
        value=value,
        on_input=change,
        autocomplete="off",
        aria_invalid=bool(problem) or None,
        aria_describedby=f"{element_id}-problem" if problem else None,
        **{"dir": "auto", "maxlength": _LONGEST_INPUT, **options},
    )


def labelled(
    element_id: str, label: str, control: Child, problem: str = "", wide: bool = False
) -> Child:
    field = h(".field.wide" if wide else ".field", h("label", label, for_=element_id), control)
    return [field, alert(problem and f"{label}: {problem}", f"{element_id}-problem")]


def text_field(
    element_id: str,
    label: str,
    value: str,
    change: Setter,
    problem: str = "",
    suggestions: Sequence[str] = (),
    wide: bool = True,
    **options: Any,
) -> Child:
    listed = f"{element_id}-options" if suggestions else None
    box = text_box(element_id, value, change, problem, list=listed, **options)
    known = listed and h("datalist", [h("option", value=text) for text in suggestions], id=listed)
    return labelled(element_id, label, [box, known], problem, wide)


def stepper(
    element_id: str,
    label: str,
    value: str,
    change: Setter,
    step: Callable[[int], object],
    problem: str = "",
    **options: Any,
) -> Node:
    """The buttons matter: phone keypads have no minus."""
    return h(
        ".stepper",
        icon_button("minus", f"Decrease {label}", partial(step, -1)),
        text_box(element_id, value, change, problem, inputmode="numeric", dir="ltr", **options),
        icon_button("plus", f"Increase {label}", partial(step, 1)),
    )
