"""The control for each type of field."""

from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

from rules.dice.notation import Notation
from rules.fields import MAX_NAME, Choice, DieSize, Field, Number, Pair, Text, whole_number
from ui.controls.buttons import Setter, button, chip, group
from ui.controls.dice import SOLIDS, outline
from ui.controls.inputs import labelled, stepped, stepper, text_field
from ui.controls.nodes import Child, h
from ui.controls.text import alert, hint


class Filling(NamedTuple):
    """A field as it stands on a form."""

    element_id: str
    text: str
    change: Setter
    problem: str = ""
    hints: Mapping[str, str] = {}  # by option
    aside: Child = None  # beside its label
    is_blank: bool = False  # it has to be given, so no value is presumed


def _number(field: Number, at: Filling, **options: Any) -> Child:
    blank = options.pop("placeholder", None) or ("?" if at.is_blank else str(field.absent))

    def step(amount: int) -> object:
        return at.change(stepped(at.text, amount, field.low, field.high, whole_number(blank) or 0))

    control = stepper(
        at.element_id,
        field.label,
        at.text,
        at.change,
        step,
        at.problem,
        placeholder=blank,
        **options,
    )
    return labelled(at.element_id, field.label, control, at.problem, aside=at.aside)


def _choice(field: Choice, at: Filling) -> Child:
    def option(key: str, label: Child, on: bool, text: str) -> Child:
        return chip(label, on, partial(at.change, text), at.hints.get(key, ""))

    style, chips = "chips", list[Child]()
    if isinstance(field, Pair):
        on = field.switched_on(at.text) & field.options.keys()
        chips = [option(k, v, k in on, field.join(on ^ {k})) for k, v in field.options.items()]
    elif isinstance(field, DieSize):
        style = "chips.dice-choice"
        chips = [
            chip(field.none, not (at.text or at.is_blank), partial(at.change, ""), data_none=True),
            [option(k, outline(int(k), v), k == at.text, k) for k, v in field.options.items()],
        ]
    else:
        options = {"": field.none, **field.options} if field.none else field.options
        # Only a choice that the roll can do without, and that has no chip for none, taps off.
        off = at.text if field.none or field.is_required else ""
        chips = [option(k, v, k == at.text, off if k == at.text else k) for k, v in options.items()]
    caption = at.aside and h("span.label", h("span", field.label, aria_hidden=True), at.aside)
    return [
        group(field.label, chips, style=style, caption=caption),
        alert(at.problem and f"{field.label}: {at.problem}"),
    ]


def _notation(field: Notation, at: Filling) -> Child:
    def key(label: Child, sides: int, amount: int = 1, **options: Any) -> Child:
        def add() -> object:
            return at.change(field.add(at.text, sides, amount))

        return button(label, add, "chip", data_repeatable=True, **options)

    dice = [
        key(outline(sides, label), sides, aria_label=f"Add {label}")
        for sides, label in {**{n: f"d{n}" for n in SOLIDS}, 100: "d%"}.items()
    ]
    others = [key("−1", 0, -1), key("+1", 0), button("Clear", partial(at.change, ""), "chip")]
    plain: dict[str, Any] = {"autocapitalize": "off", "spellcheck": "false"}
    return [
        group("Tap to add", dice, others, style="chips.pad"),
        text_field(
            at.element_id, "Notation", at.text, at.change, at.problem, placeholder="2d6+3", **plain
        ),
    ]


def field_control(field: Field[Any], at: Filling, **options: Any) -> Child:
    """`options` are attributes and handlers for a text input."""
    if isinstance(field, Number):
        control = _number(field, at, **options)
    elif isinstance(field, Choice):
        control = _choice(field, at)
    elif isinstance(field, Notation):
        control = _notation(field, at)
    else:
        known = field.suggestions if isinstance(field, Text) else ()
        wide = field.name == "name" or (isinstance(field, Text) and field.limit > MAX_NAME)
        control = text_field(
            at.element_id, field.label, at.text, at.change, at.problem, known, wide, **options
        )
    return h(
        ".entry", control, field.hint and hint(field.hint), key=field.name, data_blank=at.is_blank
    )
