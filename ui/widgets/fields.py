"""The control for each type of field."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from rules.dice.notation import Notation
from rules.fields import MAX_NAME, Choice, DieSize, Field, Number, Pair, Text, whole_number

from ..browser.nodes import Child, h
from .controls import (
    Setter,
    alert,
    button,
    chip,
    choices,
    group,
    hint,
    labelled,
    stepper,
    text_field,
)
from .dice import SOLIDS, outline

_HALF_WIDTH_LETTERS = 12


def stepped(text: str, step: int, low: int, high: int, blank: int = 0) -> str:
    now = whole_number(text)
    return str(min(max((blank if now is None else now) + step, low), high))


def _number(
    field: Number, element_id: str, text: str, change: Setter, problem: str, **options: Any
) -> Child:
    blank = options.pop("placeholder", None) or str(field.absent)

    def step(amount: int) -> object:
        return change(stepped(text, amount, field.low, field.high, whole_number(blank) or 0))

    control = stepper(
        element_id, field.label, text, change, step, problem, placeholder=blank, **options
    )
    return labelled(element_id, field.label, control, problem)


def _choice(field: Choice, text: str, change: Setter, hints: Mapping[str, str]) -> Child:
    if isinstance(field, Pair):
        on = field.switched_on(text) & field.options.keys()
        return choices(
            field.label, field.options, on, lambda key: change(field.join(on ^ {key})), hints=hints
        )
    if isinstance(field, DieSize):
        dice = [
            chip(
                outline(int(size), label), size == text, partial(change, size), hints.get(size, "")
            )
            for size, label in field.options.items()
        ]
        none = chip(field.none, not text, partial(change, ""))
        return group(field.label, none, dice, style="chips.dice-choice")
    options = {"": field.none, **field.options} if field.none else field.options
    chips = [
        chip(label, key == text, partial(change, "" if key == text else key))
        for key, label in options.items()
    ]
    return group(field.label, chips, wide=len("".join(options.values())) > _HALF_WIDTH_LETTERS)


def _notation(field: Notation, element_id: str, text: str, change: Setter, problem: str) -> Child:
    def add(sides: int, amount: int = 1) -> object:
        return change(field.add(text, sides, amount))

    dice = [
        button(outline(sides, label), partial(add, sides), "chip", aria_label=f"Add {label}")
        for sides, label in {**{n: f"d{n}" for n in SOLIDS}, 100: "d%"}.items()
    ]
    others = [
        button("−1", partial(add, 0, -1), "chip"),
        button("+1", partial(add, 0, 1), "chip"),
        button("Clear", partial(change, ""), "chip"),
    ]
    plain = {"autocapitalize": "off", "spellcheck": "false", "placeholder": "2d6+3 fire"}
    return [
        group("Tap to add", dice, others, style="chips.dice-choice.pad"),
        text_field(element_id, "Notation", text, change, problem, (), True, **plain),
    ]


def field_control(
    field: Field[Any],
    element_id: str,
    text: str,
    change: Setter,
    problem: str = "",
    hints: Mapping[str, str] | None = None,
    **options: Any,
) -> Child:
    """`options` are attributes and handlers for a text input."""
    if isinstance(field, Number):
        control = _number(field, element_id, text, change, problem, **options)
    elif isinstance(field, Choice):
        control = [
            _choice(field, text, change, hints or {}),
            alert(problem and f"{field.label}: {problem}"),
        ]
    elif isinstance(field, Notation):
        control = _notation(field, element_id, text, change, problem)
    else:
        known = field.suggestions if isinstance(field, Text) else ()
        wide = field.name == "name" or getattr(field, "limit", 0) > MAX_NAME
        control = text_field(element_id, field.label, text, change, problem, known, wide, **options)
    return h(".entry", control, field.hint and hint(field.hint), key=field.name)
