"""A form for any kind of roll, drawn from its declared fields."""

from collections.abc import Callable, Container, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from rules.fields import Choice, Field
from rules.targets import Targets
from ui.app import App
from ui.controls.buttons import Folds
from ui.controls.fields import Filling, field_control
from ui.controls.nodes import Callback, Child, h
from ui.controls.text import alert
from ui.screens.form.glossary import explained
from ui.screens.form.targets import TargetsView
from ui.state.rolling.form import Form

_UNFINISHED = ("", "-", "+", "−")
_MORE = "More options"


class FormState(NamedTuple):
    """A form with all its texts, what is wrong with it, and where its edits go."""

    form: Form
    problems: Mapping[str, str]
    set_form: Callable[[Form], object]
    set_text: Callable[[str, str], object] | None = None  # by default, into the form
    hints: Callable[[Field[Any]], Mapping[str, str]] = lambda field: {}
    below: Callable[[Field[Any]], Child] = lambda field: None
    on_target_enter: Callback | None = None
    blanks: Container[str] = ()  # fields that must be given, and have not been


class FormView:
    def __init__(self, app: App, prefix: str) -> None:
        self._app, self._prefix = app, prefix
        self.folds = Folds()
        self.attempted = False  # until then, a field that is only begun is not called wrong
        self._edited: set[str] = set()

    def _change(self, filled: FormState, name: str, text: str) -> None:
        self._edited.add(name)
        if filled.set_text:
            filled.set_text(name, text)
        else:
            filled.set_form(filled.form.with_text(name, text))

    def _control(self, filled: FormState, field: Field[Any], texts: Mapping[str, str]) -> Child:
        ask, meaning = explained(self.folds, filled.form.kind, field)
        problem = filled.problems.get(field.name, "")
        if isinstance(field, Targets):
            view = TargetsView(self._app, self._prefix, self.folds, filled.form, filled.set_form)
            return [view.view(field, problem, self.attempted, ask, filled.on_target_enter), meaning]
        text, is_blank = texts.get(field.name, ""), field.name in filled.blanks
        if is_blank and self.attempted:
            problem = "Choose one." if isinstance(field, Choice) else "Type it, even if it is 0."
        at = Filling(
            f"{self._prefix}-{field.name}",
            text,
            partial(self._change, filled, field.name),
            problem if self.attempted or text.strip() not in _UNFINISHED else "",
            filled.hints(field),
            ask,
            is_blank,
        )
        return [field_control(field, at), filled.below(field), meaning]

    def view(
        self,
        filled: FormState,
        fields: Sequence[Field[Any]],
        texts: Mapping[str, str] | None = None,
    ) -> Child:
        """`texts` are the form's own, unless the roller's are to be shown with them."""
        known = filled.form.texts if texts is None else texts
        used = {name for name, text in known.items() if text.strip()} | filled.problems.keys()
        shown = [
            f for f in fields if not f.when or known.get(f.when[0]) == f.when[1] or f.name in used
        ]
        # An option in use stays in sight, so that nothing hidden changes the roll.
        in_sight = used | self._edited
        rare = [f for f in shown if f.rare]

        def controls(some: Sequence[Field[Any]]) -> Child:
            entries = [h(".entry", self._control(filled, f, known), key=f.name) for f in some]
            return bool(some) and h(".fields", entries)

        unplaced = [p for name, p in filled.problems.items() if all(name != f.name for f in shown)]
        is_open = _MORE in self.folds.opened
        return [
            controls(sorted((f for f in shown if not f.rare), key=lambda field: field.once)),
            bool(rare) and self.folds.view(_MORE, lambda: None),
            controls([field for field in rare if is_open or field.name in in_sight]),
            [alert(problem) for problem in unplaced],
        ]
