"""What a GM prepares with a call or an encounter: a private note, and two lines to send."""

from collections.abc import Callable, Sequence
from functools import partial

from rules.wording import listed
from ui.app import App
from ui.controls.buttons import button
from ui.controls.inputs import labelled, text_area
from ui.controls.nodes import Child, h
from ui.controls.text import name
from ui.screens.sharing.saying import say
from ui.state.formats.checks import MAX_LINE, MAX_NOTE
from ui.state.formats.records import Notes, Player


def notes_form(notes: Notes, keep: Callable[[Notes], object]) -> Child:
    def field(key: str, label: str, text: str, edited: Callable[[str], Notes], most: int) -> Child:
        box = text_area(f"note-{key}", text, lambda t: keep(edited(t)), rows=2, maxlength=most)
        return labelled(f"note-{key}", label, box, wide=True)

    return h(
        ".fields",
        field(
            "private", "Private note", notes["private"], lambda t: notes | {"private": t}, MAX_NOTE
        ),
        field(
            "success",
            "Line for success",
            notes["success"],
            lambda t: notes | {"success": t},
            MAX_LINE,
        ),
        field(
            "failure",
            "Line for failure",
            notes["failure"],
            lambda t: notes | {"failure": t},
            MAX_LINE,
        ),
    )


def private_note(notes: Notes) -> Child:
    return notes["private"] and h("p.notes.private", h("b", "Only you: "), name(notes["private"]))


def prepared_line(app: App, label: str, text: str, to: Sequence[Player] = ()) -> Child:
    """A line with the one button that sends it: to these players or, with none, to all."""
    whom = listed([each["name"] for each in to]) or "everyone"
    return text.strip() and h(
        ".waiting",
        h("p.what", h("b", label), " ", h("small", name(text))),
        button(
            ["Tell ", name(whom)], partial(say, app, text, to), aria_label=f"Tell {whom}: {label}"
        ),
    )
