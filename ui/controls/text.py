"""Words, and the boxes that hold them."""

import re
from typing import Any

from ui.controls.nodes import Child, Node, h

_RIGHT_TO_LEFT = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]+"
_NAME_FROM_THE_RIGHT = re.compile(rf"({_RIGHT_TO_LEFT}(?:[ '’-]{_RIGHT_TO_LEFT})*(?: [0-9]+)?)")
_LOOKALIKES = str.maketrans("@*_~`|", "＠∗ˍ∼ʼ¦")
# A heading, a quotation or a list, a link with its own words, and Slack's and Discord's mentions.
_MARKUP = re.compile(r"^ *[#>-]|\](?=\()|<(?=[!#:a-z])", re.MULTILINE)
_ENGLISH = re.compile("[a-z]{2}")


def _is_our_sentence(text: str) -> bool:
    """Whether it is English with right-to-left names in it."""
    return not text.isascii() and bool(_NAME_FROM_THE_RIGHT.search(text) and _ENGLISH.search(text))


def name(text: str) -> Node:
    """A user's words, kept from reordering the text around them. So is each name in a sentence."""
    if not _is_our_sentence(text):
        return h("bdi", text)
    parts = enumerate(_NAME_FROM_THE_RIGHT.split(text))
    return h("bdi", [h("bdi", part) if place % 2 else part for place, part in parts], dir="ltr")


def for_a_chat(text: str) -> str:
    """The same for plain text, with Unicode's own marks. Nothing in it is markup to a chat."""
    text = _MARKUP.sub("\u2060\\g<0>\u2060", text.translate(_LOOKALIKES))
    return "\n".join(
        "\u200e" + _NAME_FROM_THE_RIGHT.sub("\u2068\\1\u2069", line)
        if _is_our_sentence(line)
        else line
        for line in text.split("\n")
    )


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
