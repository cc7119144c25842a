"""Dialogs for results that come from the table: real dice, and totals said aloud."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from rules.errors import RollError
from rules.faces import Slot, read_face
from rules.kind import Kind

from ..app import App
from ..browser.nodes import Action, Child, h
from .controls import button, chip, hint, text_field
from .fields import field_control

_MOST_TO_TAP = 3


def ask_for_faces(
    app: App,
    dice: Sequence[tuple[str, Slot]],
    resolve: Callable[[list[int]], object],
    said_instead: Action | None,
) -> None:
    """`dice` pairs each die with its roller's name, where several roll."""
    texts, attempted = [""] * len(dice), False

    def problem(index: int) -> str:
        if not texts[index].strip():
            return "Enter its face." if attempted else ""
        try:
            read_face(dice[index][1].sides, texts[index])
        except RollError as error:
            return error.problem
        return ""

    def submit() -> None:
        nonlocal attempted
        attempted = True
        if not any(map(problem, range(len(dice)))):
            app.close_dialog()
            resolve(
                [read_face(slot.sides, text) for (_, slot), text in zip(dice, texts, strict=True)]
            )

    def tap(index: int, face: str) -> None:
        texts[index] = face
        if all(texts):
            submit()

    def control(index: int) -> Child:
        who, slot = dice[index]
        alike = [place for place, other in enumerate(dice) if other == dice[index]]
        which = f"no. {alike.index(index) + 1}" if len(alike) > 1 else ""
        label = " ".join(filter(None, (who, slot.label, f"d{slot.sides}", which)))
        change = partial(texts.__setitem__, index)
        box = text_field(
            f"face-{index}",
            label,
            texts[index],
            change,
            problem(index),
            wide=False,
            inputmode="numeric",
        )
        if len(dice) > _MOST_TO_TAP or slot.sides > 12:
            return box
        faces = map(str, range(1, slot.sides + 1))
        chips = [chip(face, face == texts[index], partial(tap, index, face)) for face in faces]
        return h(
            ".face-entry.wide",
            box,
            h(".chips.faces", chips, role="group", aria_label=f"Tap {label}"),
        )

    def view() -> Child:
        return [
            h(".fields", [control(index) for index in range(len(dice))], on_enter=submit),
            button("Show the result", submit, "primary"),
            said_instead and button("A player said their result", said_instead, "quiet"),
        ]

    app.open_dialog("Real dice", view)


def ask_what_was_said(
    app: App,
    kind: Kind,
    resolve: Callable[[Mapping[str, str]], object],
    above: Callable[[], Child] = lambda: None,
) -> None:
    said: dict[str, str] = {}
    problems: dict[str, str] = {}

    def change(name: str, text: str) -> None:
        said[name] = text
        problems.clear()

    def submit() -> None:
        try:
            resolve(said)
            app.close_dialog()
        except RollError as error:
            if all(field.name != error.field for field in kind.spoken_fields):
                raise
            problems[error.field] = error.problem

    def view() -> Child:
        controls = [
            field_control(
                field,
                f"said-{field.name}",
                said.get(field.name, ""),
                partial(change, field.name),
                problems.get(field.name, ""),
                placeholder="?",
            )
            for field in kind.spoken_fields
        ]
        return [
            above(),
            hint("The total includes everything that was added."),
            h(".fields", controls, on_enter=submit),
            button("Show the result", submit, "primary"),
        ]

    app.open_dialog("Type in a result", view)
