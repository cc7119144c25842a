"""The one dialog for damage, healing and conditions, from a fight, the party or a sheet."""

from collections.abc import Mapping
from functools import partial

from rules.sheets import Sheet, Vital
from ui.app import App, Dialog
from ui.controls.buttons import button, group
from ui.controls.nodes import Child, h
from ui.controls.several import Several
from ui.controls.text import hint, name
from ui.screens.form.deed import DeedForm
from ui.state.formats.change_records import Deed, How
from ui.state.formats.untrusted import Refused
from ui.state.sheets.reading import vital_text
from ui.state.sheets.vitals import parts_to_choose


class DamageDialog(Dialog):
    """Asks what is done and to whom, then where it lands on each. Nothing is done until the end.

    A subclass says who can be chosen, and what becomes of the answers.
    """

    title = "Damage, heal or condition"
    button_label = "Apply"

    def __init__(self, app: App, game_id: str, form: DeedForm, *targets: str) -> None:
        super().__init__(app)
        self.game_id, self.form, self.targets = game_id, form, Several(*targets)
        self._parts: dict[tuple[str, How, int | None], str] = {}

    def candidates(self) -> Mapping[str, Mapping[str, str]]:
        """By side, the name of each who can be chosen. Empty where the targets are settled."""
        return {}

    def sheet_of(self, target: str) -> Sheet | None:
        """None where its vitals are not known on this device."""
        return None

    def submit(self, deed: Deed, parts: Mapping[str, str]) -> None:
        """`parts` has the body part, or what heals, for each target that needed one."""
        raise NotImplementedError

    def above(self) -> Child:
        return None

    def _part_key(self, target: str) -> tuple[str, How, int | None]:
        """A choice holds only for the amount that it was made for."""
        return target, self.form.how, self.form.amount

    def _question(self) -> tuple[str, Sheet, list[Vital]] | None:
        """The next target for whom there is a choice to make."""
        for target in self.targets.chosen if self.form.amount else ():
            if self._part_key(target) not in self._parts and (sheet := self.sheet_of(target)):
                vitals = parts_to_choose(self.game_id, sheet, self.form.how, self.form.amount or 0)
                if vitals:
                    return target, sheet, vitals
        return None

    def _go_on(self) -> None:
        if not self.targets.chosen:
            raise Refused("Choose whom it is done to.")
        self.form.roll()
        if not self._question():
            keys = {target: self._part_key(target) for target in self.targets.chosen}
            parts = {target: self._parts[key] for target, key in keys.items() if key in self._parts}
            self.submit(self.form.finish(), parts)
            self.close()

    def _choose_part(self, target: str, part: str) -> None:
        self._parts[self._part_key(target)] = part
        self._go_on()

    def _ending(self) -> Child:
        if not (question := self._question()):
            return button(self.button_label, self._go_on, "primary.stuck")
        target, sheet, vitals = question
        tiles = [
            button(
                [name(each.label), " ", h("small", vital_text(each))],
                partial(self._choose_part, target, each.key),
                "tile",
            )
            for each in vitals
        ]
        words = "What heals" if self.form.how == How.HEAL else "Where does it land"
        whose = f" on {sheet.name}" if len(self.targets.chosen) > 1 else ""
        return h(
            ".stuck.parts-to-choose", group(f"{words}{whose}?", tiles, style="tiles"), key=target
        )

    def view(self) -> Child:
        try:
            chips, ending = self.targets.view(self.candidates()), self._ending()
        except Refused as gone:  # by another tab, or by an undoing
            return hint(str(gone))
        return [self.above(), chips, self.form.view(self._go_on), ending]
