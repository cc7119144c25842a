"""The form for one roll that the GM asks for, in a call or in a fight."""

from collections.abc import Callable
from functools import partial

from rules.binding import Pick
from rules.catalog import game_of
from rules.fields import MAX_NAME
from ui.app import App
from ui.controls.buttons import (
    chip,
    choices,
    group,
    icon_button,
    switch,
)
from ui.controls.inputs import labelled, menu, text_box
from ui.controls.nodes import Child, h
from ui.controls.text import alert, name
from ui.screens.form.fields import FormState, FormView
from ui.state.calls.composing import (
    StepDraft,
    callable_kinds,
    called_picks,
    gm_fields,
)
from ui.state.rolling.form import Form

_MOST_CHIPS = 12  # where several steps share the room
Keep = Callable[[StepDraft], object]


class Adders:
    """Boxes whose text becomes a chip."""

    def __init__(self) -> None:
        self._typed: dict[str, str] = {}

    def view(self, element_id: str, label: str, add: Callable[[str], object]) -> Child:
        def submit() -> None:
            if text := self._typed.pop(element_id, "").strip():
                add(text)

        def change(text: str) -> None:
            self._typed[element_id] = text

        text = self._typed.get(element_id, "")
        box = text_box(
            element_id,
            text,
            change,
            maxlength=MAX_NAME,
            placeholder=label,
            aria_label=label,
            on_change=lambda _: submit(),
        )
        return h(".adder.wide", box, icon_button("plus", f"Add: {label}", submit), on_enter=submit)


class StepForm:
    def __init__(self, app: App, element_id: str) -> None:
        self._app, self._id, self._adders = app, element_id, Adders()
        self.fields = FormView(app, element_id)

    def _pick(self, step: StepDraft, pick: Pick, keep: Keep, is_cramped: bool) -> Child:
        allowed, element_id = step.allowed.get(pick.key, []), f"{self._id}-{pick.key}"
        names = {
            each: each for each in (*(o.name for o in pick.options), *(pick.others or ()), *allowed)
        }

        def toggle(text: str) -> None:
            keep(step.toggled(pick, text))

        label = f"{pick.label}s that they may use" if pick.several else pick.label
        control: Child = choices(label, names, allowed, toggle)
        if len(names) > _MOST_CHIPS and not is_cramped:
            chips = [
                chip(name(each), each in allowed, partial(toggle, each), key=each)
                for each in sorted(names)
            ]
            control = group(label, chips, style="chips.even.many")
        elif len(names) > _MOST_CHIPS:
            chosen, menu_id = "".join(allowed[:1]), f"{element_id}-menu"
            options = {"": "Their choice", **names}
            control = labelled(
                menu_id, label, menu(menu_id, options, chosen, lambda text: toggle(text or chosen))
            )
        another = f"Another {pick.label.lower()}"
        return [control, pick.others is not None and self._adders.view(element_id, another, toggle)]

    def view(
        self, step: StepDraft, keep: Keep, rollers: Child = None, is_cramped: bool = False
    ) -> Child:
        kind, store = step.form.kind, self._app.store
        kinds = [
            chip(
                each.tab,
                each is kind,
                partial(
                    keep,
                    step
                    if each is kind
                    else StepDraft.of(Form.of(each))._replace(
                        roller=step.roller, id=step.id, secret=step.secret
                    ),
                ),
            )
            for each in callable_kinds(game_of(kind))
        ]
        problems = step._replace(secret=False).check(store)[1]
        of_secrecy = [p for key, p in step.check(store)[1].items() if key not in problems]
        filled = FormState(step.form, problems, lambda form: keep(step._replace(form=form)))
        target = kind.target_field.label if kind.target_field else ""
        return [
            h(
                ".fields",
                len(kinds) > 1 and group("Kind of roll", kinds, style="chips.snug"),
                rollers,
                [self._pick(step, pick, keep, is_cramped) for pick in called_picks(kind)],
            ),
            self.fields.view(filled, gm_fields(kind)),
            kind.may_be_secret
            and switch(
                f"Keep the {target} secret",
                step.secret,
                partial(keep, step._replace(secret=not step.secret)),
            ),
            [alert(problem) for problem in of_secrecy],  # below the switch, which it would push
        ]
