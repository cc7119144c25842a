"""What a game's words mean, a tap away from where they are used."""

from functools import partial
from typing import Any

from rules.catalog import KINDS, game_of
from rules.fields import Field
from rules.kind import Kind
from ui.controls.buttons import Folds, button
from ui.controls.icons import icon
from ui.controls.nodes import Child, h
from ui.state.formats.records import Step


def explained(folds: Folds, kind: Kind, field: Field[Any]) -> tuple[Child, Child]:
    """A button for beside the field's label, and the meaning that it unfolds."""
    meaning, key = game_of(kind).glossary.get(field.name), f"meaning of {field.name}"
    if not meaning:
        return None, None
    is_open = key in folds.opened
    ask = button(
        icon("help"),
        lambda: folds.toggle(key),
        "term-help",
        aria_label=f"What is {field.label}?",
        aria_expanded=is_open,
    )
    return ask, is_open and h("p.meaning", meaning)


def terms_of(folds: Folds, step: Step) -> Child:
    """The words that a call's GM has used, for a player who has no field for them."""
    kind = KINDS[step["kind"]]
    glossary = game_of(kind).glossary
    fields = [field for field in kind.fields if field.giver == "gm" and field.name in glossary]
    buttons = [
        button(
            [icon("help"), f"What is {field.label}?"],
            partial(folds.toggle, field.name),
            "quiet",
            aria_expanded=field.name in folds.opened,
        )
        for field in fields
    ]
    meanings = [h("p.meaning", glossary[f.name]) for f in fields if f.name in folds.opened]
    return bool(buttons) and h("div", h(".row", buttons), meanings)
