"""A roll's targets: typed ones, and those ticked among the sheets."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rules.fields import MAX_NUMBER
from rules.targets import MAX_TARGET_NAME, Targets
from rules.wording import number
from ui.app import App
from ui.controls.buttons import Folds, button, chip, icon_button
from ui.controls.icons import icon
from ui.controls.inputs import labelled, stepped, stepper, text_box
from ui.controls.nodes import Callback, Child, h
from ui.controls.text import alert, hint, name
from ui.state.rolling.form import Form, TargetRow, check_each
from ui.state.rolling.targets import may_offer, offered, row_problem, ticked, toggled

_ROSTER = "roster"
_BEGUN = ("-", "+", "−")


class TargetsView:
    def __init__(
        self, app: App, prefix: str, folds: Folds, form: Form, change: Callable[[Form], object]
    ) -> None:
        self._app, self._prefix, self._folds = app, prefix, folds
        self._form, self._change = form, change

    def _set(self, row: TargetRow, key: str, text: str) -> None:
        edited = row._replace(name=text) if key == "name" else row._replace(number=text)
        self._change(self._form.with_row(edited))

    def _id(self, field: Targets, place: int) -> str:
        return f"{self._prefix}-{field.name}-{place}"

    def _from_parts(self, field: Targets) -> str:
        """The number which, typed in the box in place of its parts, would mean the same."""
        kind, texts = self._form.kind, self._form.texts
        if not any(texts.get(part) for part in field.parts):
            return ""
        gms = {each.name: texts.get(each.name, "") for each in kind.fields if each.giver == "gm"}
        in_parts = check_each(kind, gms)[0]
        at_zero = check_each(kind, gms | dict.fromkeys(field.parts, "") | {field.name: "0"})[0]
        if not (in_parts and at_zero and in_parts.targets):
            return ""
        return str(in_parts.targets[0].value - at_zero.targets[0].value)

    def _number(
        self, field: Targets, place: int, label: str, problem: str, **options: Any
    ) -> Child:
        row, worked_out = self._form.rows[place], self._from_parts(field)

        def step(amount: int) -> None:
            text = str(field.presets.get(row.number.strip().lower(), row.number or worked_out))
            self._set(row, "number", stepped(text, amount, -MAX_NUMBER, MAX_NUMBER))

        change = partial(self._set, row, "number")
        options["placeholder"] = worked_out or "?"
        return stepper(self._id(field, place), label, row.number, change, step, problem, **options)

    def _named_row(self, field: Targets, place: int, problem: str) -> Child:
        row, label = self._form.rows[place], f"{field.label} {place + 1}"
        its_name = text_box(
            f"{self._prefix}-name-{place}",
            row.name,
            partial(self._set, row, "name"),
            placeholder="Name",
            aria_label=f"Name of target {place + 1}",
            maxlength=MAX_TARGET_NAME,
        )
        remove = icon_button(
            "close",
            f"Remove target {place + 1}",
            lambda: self._change(self._form.without_row(row.id)),
        )
        return h(
            ".target",
            its_name,
            self._number(field, place, label, problem, aria_label=label),
            remove,
            alert(problem and f"{label}: {problem}", f"{self._id(field, place)}-problem"),
            key=row.id,
        )

    def _add(self, field: Targets) -> None:
        self._change(self._form.with_another_row())
        self._app.focus_once_drawn(f"#{self._id(field, len(self._form.rows))}")

    def _roster(self) -> tuple[Child, Child]:
        """The button that unfolds the sheets' targets, and those that are unfolded or ticked."""
        store, form, is_open = self._app.store, self._form, _ROSTER in self._folds.opened
        chosen = ticked(store, form)
        offers = offered(store, form.kind, form.texts) if is_open else chosen
        ticks = [offer.tick for offer in chosen]
        chips = [
            chip(
                name(offer.target.name),
                offer.tick in ticks,
                partial(self._change, toggled(store, form, offer.tick)),
                number(offer.target.value),
                key=offer.tick,
            )
            for offer in offers
        ]
        unfold = partial(self._folds.toggle, _ROSTER)
        return (
            may_offer(store, form.kind, form.texts)
            and button("Tick targets", unfold, "quiet", aria_expanded=is_open),
            h(".chips.wide", chips, role="group", aria_label="Targets")
            if chips
            else is_open and hint("No sheet has a number for this roll."),
        )

    def view(
        self, field: Targets, problem: str, attempted: bool, aside: Child, on_enter: Callback | None
    ) -> Child:
        rows, last = self._form.rows, self._form.rows[-1]
        wrong = [row_problem(self._form.kind, row) for row in rows]
        problem = "" if any(wrong) else problem
        wrong = [
            p * (attempted or r.number.strip() not in _BEGUN)
            for p, r in zip(wrong, rows, strict=True)
        ]
        add = field.most > 1 and button(
            [icon("plus"), "Target"],
            partial(self._add, field),
            "term-help.worded",
            aria_label="Add a target",
            aria_disabled=len(rows) >= field.most,
        )
        aside = [aside, add]
        if len(rows) == 1 and not last.name:
            control = self._number(field, 0, field.label, wrong[0])
            typed = labelled(self._id(field, 0), field.label, control, wrong[0], aside=aside)
        else:
            named = [self._named_row(field, place, own) for place, own in enumerate(wrong)]
            typed = h(".field.wide", h("span.label", field.label, aside), named)
        presets = [
            chip(
                word.title(),
                field.value(last.number) == value,
                partial(self._set, last, "number", str(value)),
                str(value),
            )
            for word, value in field.presets.items()
        ]
        unfold, roster = self._roster()
        return h(
            ".entry",
            typed,
            presets and h(".chips.wide.presets", presets, role="group", aria_label="Presets"),
            unfold,
            roster,
            alert(problem and f"{field.label}: {problem}"),
            on_enter=on_enter,
        )
