"""A form for any kind of roll, drawn from its declared fields."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from rules.fields import Field
from rules.targets import Targets

from ..app import App
from ..browser.nodes import Child, h
from ..state.form import Form
from .controls import alert, button
from .fields import field_control
from .icons import icon
from .targets import targets_control

_UNFINISHED = ("", "-", "+", "−")


def form_fields(
    app: App,
    form: Form,
    fields: Sequence[Field[Any]],
    problems: Mapping[str, str],
    prefix: str = "roll",
    hints: Callable[[Field[Any]], Mapping[str, str]] = lambda field: {},
    defaults: Mapping[str, str] | None = None,
    odds: Child = None,
) -> Child:
    typed = form.typed()

    def problem(field: Field[Any]) -> str:
        still_typing = not form.attempted and typed.get(field.name, "").strip() in _UNFINISHED
        return "" if still_typing else problems.get(field.name, "")

    def control(field: Field[Any]) -> Child:
        if isinstance(field, Targets):
            return targets_control(app, form, field, prefix, problem(field))
        text = form.texts.get(field.name) or (defaults or {}).get(field.name, "")
        change = partial(form.set, field.name)
        return field_control(
            field, f"{prefix}-{field.name}", text, change, problem(field), hints(field)
        )

    shown = [
        f for f in fields if not f.when or typed.get(f.when[0]) == f.when[1] or f.name in typed
    ]
    rare = [field for field in shown if field.rare]
    # An option in use stays in sight, so that nothing hidden changes the roll.
    in_use = [field for field in rare if field.name in typed or field.name in problems]
    unplaced = [text for name, text in problems.items() if all(name != f.name for f in shown)]
    more = bool(rare) and button(
        [h("span", "More options"), icon("fold")],
        lambda: setattr(form, "unfolded", not form.unfolded),
        "quiet",
        aria_expanded=form.unfolded,
    )
    extras = rare if form.unfolded else in_use
    common = [field for field in shown if not field.rare]
    return [
        h(".fields", [control(field) for field in common if not field.once]),
        odds,
        h(".fields", [control(field) for field in common if field.once]),
        h(".row.tight", more),
        bool(extras) and h(".fields", [control(field) for field in extras]),
        [alert(text) for text in unplaced],
    ]
