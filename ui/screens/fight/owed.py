"""A roll that a combatant owes: made here, said aloud, or called for by link."""

from collections.abc import Awaitable, Mapping, Sequence
from functools import partial

from rules.catalog import KINDS
from ui.app import App
from ui.controls.buttons import button
from ui.controls.nodes import Child, h
from ui.controls.text import name
from ui.screens.fight.base import FightDialog
from ui.screens.form.panel import RollPanel
from ui.screens.sharing.share import share, with_link
from ui.state.fights.asking import call_for, calls_for, plan_for
from ui.state.fights.attacks import answer_asks, say_answer
from ui.state.fights.reading import Battle
from ui.state.fights.wording import owed_text
from ui.state.formats.links import call_link
from ui.state.formats.untrusted import Refused
from ui.state.rolling.draft import Draft
from ui.state.rolling.prepared import PreparedRoll
from ui.state.rolling.throwing import throw


def send_calls(app: App, battle: Battle, ask_ids: list[str]) -> Awaitable[None] | None:
    lines, parts = [owed_text(battle, battle.fight["asks"][key]) for key in ask_ids], []
    for call in calls_for(battle, ask_ids):
        own, lines = lines[: len(call["steps"])], lines[len(call["steps"]) :]
        parts.append(with_link(app, "\n".join(own), call_link(call)))
    return share(app, "\n\n".join(parts))


class OwedRoll(FightDialog):
    def __init__(self, app: App, fight_id: str, ask_id: str) -> None:
        super().__init__(app, fight_id)
        self._ask_id, ask = ask_id, self.battle.fight["asks"][ask_id]
        self.title = self.battle.name(ask["victim"])
        self._rolling = RollPanel(app, Draft.blank(KINDS[ask["kind"]]), self._prepare, self._answer)

    def _prepare(self, draft: Draft) -> PreparedRoll:
        battle = self.battle
        if not (ask := battle.asks().get(self._ask_id)):
            raise Refused("That roll has been settled.")
        return plan_for(battle, battle.get(ask["victim"]), call_for(battle, [self._ask_id]), draft)

    def _answer(
        self, prepared: PreparedRoll, faces: Sequence[int] | None, said: Mapping[str, str] | None
    ) -> None:
        thrown = throw(prepared, faces, said)
        self.finish(answer_asks(self.id, {self._ask_id: thrown}), [thrown])

    def battle_view(self, battle: Battle) -> Child:
        prepared = self._prepare(self._rolling.draft)
        said = [
            button(label, partial(self.finish, say_answer(self.id, self._ask_id, success)))
            for label, success in (("It succeeded", True), ("It failed", False))
        ]
        return [
            h("p", name(owed_text(battle, battle.fight["asks"][self._ask_id]))),
            self._rolling.view(prepared),
            self._rolling.buttons(),
            h(".row.even", said, role="group", aria_label="Said aloud"),
        ]
