"""The dialog that damages or heals a sheet or a combatant, and the bar that shows a vital."""

from collections.abc import Callable, Mapping
from functools import partial

from rules.errors import RollError
from rules.fields import Number
from rules.sheets import Vital
from ui.app import App, Dialog
from ui.controls.buttons import button, chip, group, switch
from ui.controls.fields import Filling, field_control
from ui.controls.meters import meter
from ui.controls.nodes import Child, h
from ui.controls.text import hint, name
from ui.state.sheets.reading import vital_text
from ui.state.sheets.vitals import How

_AMOUNT = Number("amount", "Amount", 1)
_QUICK_AMOUNTS = range(1, 13)


def vital_bar(vital: Vital) -> Child:
    return [
        h("span.vital-text", name(vital.label), " ", h("b", vital_text(vital))),
        bool(vital.most) and meter(vital.now or 0, vital.most),
    ]


def vital_tiles(label: str, vitals: list[Vital], choose: Callable[[str], object]) -> Child:
    tiles = [
        button([name(v.label), " ", h("small", vital_text(v))], partial(choose, v.key), "tile")
        for v in vitals
    ]
    return (
        group(label, tiles, style="tiles") if tiles else hint("Edit the sheet to give it Health.")
    )


class DamageDialog(Dialog):
    """Asks for an amount and, if need be, where it lands.

    `apply` gets the sort of change, the vital or body part if one was chosen, and the amount.
    """

    def __init__(
        self,
        app: App,
        vitals: Callable[[], Mapping[str, Vital]],
        apply: Callable[[How, str, int], object],
        healing: bool = False,
        direct_label: str = "",
    ) -> None:
        super().__init__(app)
        self.title = "Heal" if healing else "Damage"
        self._vitals, self._apply, self._healing = vitals, apply, healing
        self._direct_label = "" if healing else direct_label
        self._text = self._problem = ""
        self._direct = self._needs_a_part = False

    def type(self, text: str) -> None:
        self._text, self._problem, self._needs_a_part = text, "", False

    def _toggle_direct(self) -> None:
        self._direct, self._needs_a_part = not self._direct, False

    def _submit(self, key: str = "") -> None:
        try:
            amount = _AMOUNT.parse(self._text.strip() or "0")
            harm = How.DIRECT_HARM if self._direct else How.HARM
            self._apply(How.HEAL if self._healing else harm, key, amount)
            self.app.close_dialog()
        except RollError as error:
            self._needs_a_part = error.field == "part"
            self._problem = "" if self._needs_a_part else f"Give {_AMOUNT.accepts}."

    def _ends(self) -> Child:
        every = [each for each in self._vitals().values() if each.now is not None]
        pools = [each for each in every if not each.rises] or every[-1:]
        if self._healing and len(pools) == 1:
            return button("Heal", partial(self._submit, pools[0].key), "primary")
        if self._healing:
            hurt = [each for each in pools if each.now != each.most]
            return vital_tiles("What heals?", hurt or pools, self._submit)
        if self._needs_a_part:
            parts = [each for each in pools if each.part]
            return vital_tiles("Where does the rest land?", parts, self._submit)
        return button("Take the damage", self._submit, "primary")

    def above(self) -> Child:
        return None

    def view(self) -> Child:
        keys = [chip(n, n == self._text, partial(self.type, n)) for n in map(str, _QUICK_AMOUNTS)]
        at = Filling("amount", self._text, self.type, self._problem)
        return [
            self.above(),
            h(".chips.faces", keys, role="group", aria_label="Usual amounts"),
            h(".fields", field_control(_AMOUNT, at, placeholder="0")),
            self._direct_label and switch(self._direct_label, self._direct, self._toggle_direct),
            self._ends(),
        ]
