"""Names or corrects the targets of something that has already been rolled."""

from collections.abc import Callable, Mapping, Sequence

from rules.catalog import game_of
from rules.kind import Kind
from ui.app import App
from ui.controls.nodes import Child
from ui.screens.form.fields import FormState, FormView
from ui.state.formats.untrusted import Refused
from ui.state.rolling.form import Form, check_each
from ui.state.rolling.targets import form_of, target_fields

Judge = Callable[[dict[str, str], list[str]], object]


class Retarget:
    """A form for the targets of a finished roll. A valid edit is applied once it is typed."""

    def __init__(
        self,
        app: App,
        kind: Kind,
        fields: Mapping[str, str],
        target_ids: Sequence[str],
        judge: Judge,
    ) -> None:
        self._app, self._judge = app, judge
        self._form = form_of(app.store, kind, fields, target_ids, as_it_was=True)
        self._view = FormView(app, "judge")

    def _change(self, form: Form) -> None:
        def judge() -> None:
            fields, target_ids = target_fields(self._app.store, form)
            if check_each(form.kind, fields)[0]:
                self._judge(fields, target_ids)

        self._form = form
        self._app.keystrokes.once_typed(judge)

    def check(self) -> None:
        """Refuses a form whose last edit was not valid, and so was not applied."""
        fields = target_fields(self._app.store, self._form).fields
        for problem in check_each(self._form.kind, fields)[1].values():
            raise Refused(problem)

    def view(self) -> Child:
        kind, target = self._form.kind, self._form.kind.target_field
        if not target:
            return None
        settings = {setting.name for setting in game_of(kind).settings}
        fields = [
            field
            for field in kind.fields
            if field.giver == "gm" and field.name not in settings and field.name not in target.parts
        ]
        problems = check_each(kind, target_fields(self._app.store, self._form).fields)[1]
        return self._view.view(FormState(self._form, problems, self._change), fields)
