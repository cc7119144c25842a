"""Things to type in."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from rules.fields import whole_number
from ui.controls.buttons import Setter, icon_button
from ui.controls.nodes import Child, Node, h
from ui.controls.text import alert

_LONGEST_INPUT = 500  # past every field's own limit, so that the field can name its limit


def _described(element_id: str, problem: str) -> dict[str, Any]:
    return {
        "id": element_id,
        "aria_invalid": bool(problem) or None,
        "aria_describedby": f"{element_id}-problem" if problem else None,
    }


def text_box(
    element_id: str, value: str, change: Setter, problem: str = "", **options: Any
) -> Node:
    usual = {"type": "text", "dir": "auto", "maxlength": _LONGEST_INPUT, "autocomplete": "off"}
    options = usual | _described(element_id, problem) | options
    return h("input", value=value, on_input=change, **options)


def text_area(
    element_id: str, value: str, change: Setter, problem: str = "", **options: Any
) -> Node:
    options = {"rows": 4, "dir": "auto"} | _described(element_id, problem) | options
    return h("textarea", value=value, on_input=change, **options)


def menu(
    element_id: str, options: Mapping[str, str], chosen: str, choose: Setter, **attributes: Any
) -> Node:
    items = [h("option", text, value=key, key=key) for key, text in options.items()]
    return h("select", items, id=element_id, value=chosen, on_change=choose, **attributes)


def labelled(
    element_id: str,
    label: str,
    control: Child,
    problem: str = "",
    wide: bool = False,
    aside: Child = None,
) -> Child:
    caption = h("span.label", h("label", label, for_=element_id), aside)
    field = h(".field.wide" if wide else ".field", caption, control)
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


def stepped(text: str, step: int, low: int, high: int, blank: int = 0) -> str:
    now = whole_number(text)
    return str(min(max((blank if now is None else now) + step, low), high))


def stepper(
    element_id: str,
    label: str,
    value: str,
    change: Setter,
    step: Callable[[int], object],
    problem: str = "",
    **options: Any,
) -> Node:
    """A number field with − and + buttons, since phone keypads have no minus."""
    return h(
        ".stepper",
        icon_button("minus", f"Decrease {label}", partial(step, -1), data_repeatable=True),
        text_box(element_id, value, change, problem, inputmode="numeric", dir="ltr", **options),
        icon_button("plus", f"Increase {label}", partial(step, 1), data_repeatable=True),
    )
