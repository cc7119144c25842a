"""The GM gives characters a thing, or experience."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from rules.fields import Field, Number
from rules.sheets import EXPERIENCE, GEAR
from ui.app import App, Dialog
from ui.controls.buttons import button
from ui.controls.fields import Filling, field_control
from ui.controls.nodes import Child, h
from ui.controls.several import Several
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
        """Of several characters, the GM ticks those who get it."""
        super().__init__(app)
        self.title = "Give" if sheets[1:] else f"Give to {name_of(sheets[0])}"
        self._names, self._texts = {each["id"]: name_of(each) for each in sheets}, dict[str, str]()
        self._takers = Several() if sheets[1:] else Several(sheets[0]["id"])

    def _give(self) -> None:
        texts = {each.name: each.tidy(self._texts.get(each.name, "")) for each in _FIELDS}
        thing = Thing(name=texts["name"], count=int(texts["count"] or 1), note=texts["note"])
        require(thing["name"] or not (texts["count"] or texts["note"]), "Name the thing.")
        things = [thing] if thing["name"] and thing["count"] else []
        require(chosen := self._takers.chosen, "Choose who gets it.")
        submit_and_tell(self.app, Give(chosen, int(texts["experience"] or 0), things), chosen)
        self.close()

    def _control(self, field: Field[Any]) -> Child:
        change = partial(self._texts.__setitem__, field.name)
        at = Filling(f"give-{field.name}", self._texts.get(field.name, ""), change)
        is_the_count = isinstance(field, Number) and field is not EXPERIENCE
        return field_control(field, at, placeholder="1" if is_the_count else None)

    def view(self) -> Child:
        return [
            len(self._names) > 1 and self._takers.view({"To": self._names}),
            h(".fields", map(self._control, _FIELDS), on_enter=self._give),
            len(self._takers.chosen) > 1 and hint("Each of them gets all of this."),
            button("Give", self._give, "primary"),
        ]
