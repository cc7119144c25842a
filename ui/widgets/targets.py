"""The rows of a roll's targets: typed ones, and those ticked in the roster."""

from functools import partial

from rules.fields import MAX_NUMBER
from rules.targets import MAX_TARGET_NAME, Targets
from rules.wording import number

from ..app import App
from ..browser import page
from ..browser.nodes import Child, h
from ..state.form import Form
from ..state.tables import SHEETS
from .controls import alert, button, chip, icon_button, labelled, name, stepper, text_box
from .fields import stepped
from .icons import icon


def _tick_from_roster(app: App, form: Form) -> None:
    from .roster import choose_targets

    choose_targets(app, form)


def _more_targets(app: App, form: Form, field: Targets, prefix: str) -> Child:
    def add() -> None:
        form.rows.append({"name": "", "number": ""})
        app.once_drawn(partial(page.focus, f"#{prefix}-{field.name}-{len(form.rows) - 1}"))

    return field.most > 1 and [
        len(form.rows) < field.most
        and form.rows[-1]["number"]
        and button(
            [icon("plus"), field.label], add, "quiet", aria_label=f"Add another {field.label}"
        ),
        app.store.has_any(SHEETS)
        and not form.roster_in_sight
        and button("Tick targets", partial(_tick_from_roster, app, form), "quiet"),
    ]


def targets_control(app: App, form: Form, field: Targets, prefix: str, problem: str) -> Child:
    def number_control(index: int, label: str, **options: str) -> Child:
        row = form.rows[index]

        def step(amount: int) -> None:
            text = str(field.presets.get(row["number"].strip().lower(), row["number"]))
            row["number"] = stepped(text, amount, -MAX_NUMBER, MAX_NUMBER)

        def change(text: str) -> None:
            row["number"] = text

        element_id = f"{prefix}-{field.name}-{index}"
        own = problem if index == 0 else ""
        return stepper(
            element_id, label, row["number"], change, step, own, placeholder="?", **options
        )

    def named_row(index: int) -> Child:
        row, label = form.rows[index], f"{field.label} {index + 1}"

        def remove() -> None:
            form.rows = [r for r in form.rows if r is not row] or [{"name": "", "number": ""}]

        return h(
            ".target",
            text_box(
                f"{prefix}-name-{index}",
                row["name"],
                lambda text: row.update({"name": text}),
                placeholder="Name (optional)",
                aria_label=f"Name of target {index + 1}",
                maxlength=MAX_TARGET_NAME,
            ),
            number_control(index, label, aria_label=label),
            icon_button("close", f"Remove target {index + 1}", remove),
        )

    first_id, last = f"{prefix}-{field.name}-0", form.rows[-1]
    if len(form.rows) == 1 and not last["name"]:
        typed = labelled(first_id, field.label, number_control(0, field.label), problem)
    else:
        rows = [named_row(index) for index in range(len(form.rows))]
        typed = [
            h(".field.wide", h("span.label", field.label), rows),
            alert(problem and f"{field.label}: {problem}", f"{first_id}-problem"),
        ]
    presets = [
        chip(
            word.title(),
            field.value(last["number"]) == value,
            partial(last.__setitem__, "number", str(value)),
            str(value),
        )
        for word, value in field.presets.items()
    ]
    ticked = [
        chip(name(target.name), True, partial(form.toggle_tick, tick), number(target.value))
        for tick, target, _ in form.ticked(app.store, form.texts)
        if not form.roster_in_sight
    ]
    return h(
        ".entry",
        typed,
        presets and h(".chips.wide", presets, role="group", aria_label="Presets"),
        ticked and h(".chips.wide", ticked, role="group", aria_label="Ticked targets"),
        h(".row.tight.more-targets", _more_targets(app, form, field, prefix)),
        key=field.name,
    )
