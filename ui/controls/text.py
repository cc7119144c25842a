"""Words, and the boxes that hold them."""

from typing import Any

from ui.controls.nodes import Child, Node, h


def name(text: str) -> Node:
    """A user's words, kept from reordering the text around them."""
    return h("bdi", text)


def title(text: str, hidden: bool = False) -> Node:
    return h("h1.unseen" if hidden else "h1", name(text), tabindex=-1)


def page(heading: str, *content: Child, tools: Child = None, style: str = "") -> Node:
    head = h(".page-head", title(heading), tools)
    return h(".scroller", h(f".page.{style}" if style else ".page", head, *content))


def card(heading: Child, *content: Child, **options: Any) -> Node:
    return h("section.card", heading and h("h2", heading), *content, **options)


def row(*content: Child) -> Node:
    return h(".row", *content)


def hint(*content: Child) -> Node:
    return h("p.hint", *content)


def caution(*content: Child) -> Node:
    return h(".caution", *content)


def alert(text: str, element_id: str | None = None) -> Child:
    return text and h("p.problem", text, role="alert", id=element_id)


def tag(text: str) -> Child:
    return text and h("span.tag", text)


def short_name(text: str) -> Node:
    """A name that is cut where space runs out, but keeps any number that tells it from its kin."""
    stem, space, number = text.rpartition(" ")
    if not (stem and number.isdigit()):
        stem, space, number = text, "", ""
    return h("span.short-name", h("bdi", stem), space + number)
