"""The GM gives characters a thing, or experience."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from rules.fields import Field, Number
from rules.sheets import EXPERIENCE, GEAR
from rules.wording import listed
from ui.app import App, Dialog
from ui.controls.buttons import button
from ui.controls.fields import Filling, field_control
from ui.controls.nodes import Child, h
from ui.controls.text import hint
from ui.screens.sheets.damage import submit_and_tell
from ui.state.commands import Give
from ui.state.formats.change_records import Thing
from ui.state.formats.records import SheetRecord
from ui.state.formats.untrusted import require
from ui.state.sheets.reading import name_of

_FIELDS: tuple[Field[Any], ...] = (*GEAR.fields, EXPERIENCE)


class GiveDialog(Dialog):
    def __init__(self, app: App, sheets: Sequence[SheetRecord]) -> None:
        super().__init__(app)
        self.title = f"Give to {listed(list(map(name_of, sheets)))}"
        self._ids, self._texts = [each["id"] for each in sheets], dict[str, str]()

    def _give(self) -> None:
        texts = {each.name: each.tidy(self._texts.get(each.name, "")) for each in _FIELDS}
        thing = Thing(name=texts["name"], count=int(texts["count"] or 1), note=texts["note"])
        require(thing["name"] or not (texts["count"] or texts["note"]), "Name the thing.")
        things = [thing] if thing["name"] and thing["count"] else []
        submit_and_tell(self.app, Give(self._ids, int(texts["experience"] or 0), things), self._ids)
        self.close()

    def _control(self, field: Field[Any]) -> Child:
        change = partial(self._texts.__setitem__, field.name)
        at = Filling(f"give-{field.name}", self._texts.get(field.name, ""), change)
        is_the_count = isinstance(field, Number) and field is not EXPERIENCE
        return field_control(field, at, placeholder="1" if is_the_count else None)

    def view(self) -> Child:
        return [
            h(".fields", map(self._control, _FIELDS), on_enter=self._give),
            len(self._ids) > 1 and hint("Each of them gets all of this."),
            button("Give", self._give, "primary"),
        ]
