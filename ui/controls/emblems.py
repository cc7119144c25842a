"""An emblem on its colour. It goes beside a name, so it says nothing of its own."""

from rules.looks import Look
from ui.controls.nodes import Child, h


def emblem(look: Look | None, size: str = "") -> Child:
    """`size` is "small", "large" or nothing."""
    if not look:
        return None
    picture = h("img", src=f"static/emblems.svg#{look.emblem}", alt="", draggable="false")
    style = f"span.emblem.{size}" if size else "span.emblem"
    return h(style, picture, data_colour=look.colour, data_emblem=look.emblem)
