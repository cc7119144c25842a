"""A hit that waits for the GM: the buttons that apply it, and the dialog that changes it."""

from collections.abc import Mapping
from functools import partial

from rules.damage import dice_before_effect
from rules.sheets import Sheet
from ui.app import App
from ui.controls.buttons import Folds, button, icon_button, switch
from ui.controls.nodes import Child
from ui.controls.text import hint, name, row
from ui.screens.details.aiming import meant_for_another
from ui.screens.form.damage import DamageDialog
from ui.screens.form.deed import DAMAGE, DeedForm
from ui.state.fights import harm
from ui.state.fights.reading import FightReader
from ui.state.fights.wording import waiting_hit_text
from ui.state.formats.change_records import Deed
from ui.state.formats.request_records import Request


def _effect_switch(app: App, fight: FightReader, hit: Request) -> Child:
    effect, is_marked = harm.effect_of(hit), harm.marks_its_effect(hit)
    toggle = partial(app.do, harm.mark_effect(fight.id, hit["id"], not is_marked))
    return effect and switch(f"Mark {effect}", is_marked, toggle)


class HitDialog(DamageDialog):
    """Changes a hit's damage before it is applied."""

    def __init__(self, app: App, fight: FightReader, hit: Request, amount: int | None) -> None:
        follows, form = hit["follows"], DeedForm(app, fight.game.id, DAMAGE)
        super().__init__(app, fight.game.id, form, follows["target"])
        self.title, self._note = waiting_hit_text(fight, hit), harm.damage_note(fight, hit)
        self._fight_id, self._hit, self._folds = fight.id, hit, Folds()
        self._is_to_be_halved = follows["halved"] and harm.damage_of(hit) is None
        form.texts["amount"] = str(amount or "")
        form.switches |= {"direct"} if follows["direct"] else set()

    def sheet_of(self, target: str) -> Sheet | None:
        if self._is_to_be_halved:
            return None  # where it lands is asked once the half is known
        return FightReader.of(self.app.store, self._fight_id).get(target).sheet

    def submit(self, deed: Deed, parts: Mapping[str, str]) -> None:
        part, amount = parts.get(self._hit["follows"]["target"], ""), int(deed["harm"])
        hit, how = (self._fight_id, self._hit["id"]), self.form.how
        if self._is_to_be_halved:
            self.app.do(harm.give_full_damage(*hit, how, amount, deed["dice"]))
        else:
            self.app.do(harm.apply_hit(*hit, how, part, amount, deed["dice"]))

    def above(self) -> Child:
        dice = dice_before_effect(self._hit["follows"]["damage"])
        fight = FightReader.of(self.app.store, self._fight_id)
        as_it_is_now = fight.hits().get(self._hit["id"])
        return [
            self._note and hint(self._note),
            self._is_to_be_halved and hint("Give the full amount. You then choose its half."),
            dice and row(button(["Roll ", name(dice)], partial(self.form.throw, dice))),
            as_it_is_now and _effect_switch(self.app, fight, as_it_is_now),
            meant_for_another(self.app, self._hit, self._folds),
        ]


class WaitingHit:
    """The parts of a hit's row in the list of what waits."""

    def __init__(self, app: App, fight: FightReader, hit: Request) -> None:
        self._app, self._fight, self._hit, self._follows = app, fight, hit, hit["follows"]
        self.words, self._amount = waiting_hit_text(fight, hit), harm.damage_of(hit)
        is_settled = self._amount is not None and not self._follows["halved"]
        self._parts = harm.parts_for(fight, hit, self._amount or 0) if is_settled else []

    def _change(self, amount: int | None) -> None:
        self._app.open(HitDialog(self._app, self._fight, self._hit, amount))

    def _apply(self, amount: int, part: str = "") -> None:
        fight, hit = self._fight, self._hit
        if amount and not part and harm.parts_for(fight, hit, amount):
            self._change(amount)  # which asks where it lands
        else:
            self._app.do(harm.apply_hit(fight.id, hit["id"], harm.how_of(hit), part, amount))

    def notes(self) -> list[str]:
        if self._parts:
            return ["What heals?" if self._follows["heal"] else "Where does it land?"]
        return [self._follows["outcome"], harm.damage_note(self._fight, self._hit)]

    def tools(self) -> Child:
        """The buttons beside its words."""
        change = partial(self._change, self._amount)
        if self._amount is None and not self._is_only_an_effect():
            return button("Damage", change, "primary")
        needs_no_choice = not (self._parts or self._halves())
        return [
            not self._follows["heal"] and icon_button("edit", f"Change: {self.words}", change),
            needs_no_choice and button("Apply", partial(self._apply, self._amount or 0), "primary"),
        ]

    def _is_only_an_effect(self) -> bool:
        """Such as "Pinned", once the GM has marked it."""
        is_all_of_it = self._follows["damage"].strip() == harm.effect_of(self._hit)
        return is_all_of_it and harm.marks_its_effect(self._hit)

    def _halves(self) -> dict[str, int]:
        """By label. The game does not say how a half rounds."""
        if self._amount is None or not self._follows["halved"]:
            return {}
        down, up = self._amount // 2, (self._amount + 1) // 2
        return {f"Half: {down}": down, f"Half: {up}": up, f"All {self._amount}": self._amount}

    def choices(self) -> list[Child]:
        """The controls under its words."""
        halves = [button(label, partial(self._apply, n)) for label, n in self._halves().items()]
        parts = [
            button(name(each.label), partial(self._apply, self._amount or 0, each.key), "part")
            for each in self._parts
        ]
        marking = _effect_switch(self._app, self._fight, self._hit)
        return [each for each in (marking, *halves, *parts) if each]
