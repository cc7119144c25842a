"""Choosing whom an attack in a fight was against, after it was rolled."""

from functools import partial

from ui.app import App, Dialog
from ui.controls.buttons import Folds, button, choices
from ui.controls.inputs import text_field
from ui.controls.nodes import Child, h
from ui.controls.text import row, short_name
from ui.state.fights.attacks import choose_target
from ui.state.fights.participants import Participant
from ui.state.fights.reading import FightReader, roller_of
from ui.state.fights.wording import to_hit_text
from ui.state.formats.fight_records import Stage
from ui.state.formats.request_records import Purpose, Request
from ui.state.requests import group_of
from ui.state.storage.collections import FIGHTS


class NumberFirst(Dialog):
    """Asks for the number to beat, for a target whose sheet gives none."""

    def __init__(self, app: App, fight: FightReader, request_id: str, target: Participant) -> None:
        super().__init__(app)
        self.title, self._label, self._text = target.name, fight.rules.to_hit_label, ""
        self._known = {
            str(g.target): f"{g.name} {g.target}".strip() for g in fight.to_hit(target)[1:]
        }
        self._choose = partial(choose_target, fight.id, request_id, target.id)

    def _type(self, text: str) -> None:
        self._text = text

    def _submit(self) -> None:
        self.app.do(self._choose(self._text))
        self.app.close_dialog()

    def view(self) -> Child:
        box = text_field(
            "target", self._label, self._text, self._type, inputmode="numeric", autofocus=True
        )
        return [
            bool(self._known)
            and choices(
                f"Which {self._label} is for hitting it?", self._known, [self._text], self._type
            ),
            h(".fields", box, on_enter=self._submit),
            button("Judge it", self._submit, "primary"),
        ]


def aim_at(app: App, fight: FightReader, request_id: str, target: Participant) -> None:
    if fight.lacks_to_hit(target.id):
        app.open(NumberFirst(app, fight, request_id, target))
    else:
        app.do(choose_target(fight.id, request_id, target.id, ""))
        app.close_dialog()


def target_buttons(app: App, fight: FightReader, attack: Request) -> list[Child]:
    return [
        button(
            [short_name(each.name), " ", h("small", to_hit_text(fight, each))],
            partial(aim_at, app, fight, attack["id"], each),
        )
        for each in fight.standing(fight.get(roller_of(attack)).side.other)
        if each.id not in attack["target_ids"]
    ]


def meant_for_another(app: App, request: Request, folds: Folds) -> Child:
    record = app.store.get(FIGHTS, group_of(request["id"]))
    if not record or record["stage"] == Stage.ENDED or request["purpose"] != Purpose.ATTACK:
        return None
    fight = FightReader(app.store, record)
    can_move = request["answer"] and fight.is_standing(roller_of(request))
    others = target_buttons(app, fight, request) if can_move else []
    return bool(others) and folds.view("It was meant for another", lambda: row(others))
