"""A roll that a combatant owes: made here, or said aloud."""

from collections.abc import Mapping, Sequence

from rules.catalog import KINDS
from ui.app import App
from ui.controls.nodes import Child, h
from ui.controls.text import name
from ui.screens.fight.base import FightDialog
from ui.screens.form.panel import RollPanel
from ui.state.commands import Rolls
from ui.state.fights.asking import prepare
from ui.state.fights.reading import FightReader, roller_of
from ui.state.fights.wording import owed_text
from ui.state.formats.request_records import Request
from ui.state.formats.untrusted import Refused
from ui.state.rolling.draft import Draft
from ui.state.rolling.prepared import PreparedRoll


class OwedRoll(FightDialog):
    def __init__(self, app: App, fight_id: str, request: Request) -> None:
        super().__init__(app, fight_id)
        self._request_id, self.title = request["id"], self.fight.name(roller_of(request))
        self._rolling = RollPanel(
            app, Draft.blank(KINDS[request["kind"]]), self._prepare, self._answer
        )

    def _request(self, fight: FightReader) -> Request:
        if request := fight.owed().get(self._request_id):
            return request
        raise Refused("That roll has been settled.")

    def _prepare(self, draft: Draft) -> PreparedRoll:
        fight = self.fight
        return prepare(fight, self._request(fight), draft)

    def _answer(
        self, prepared: PreparedRoll, faces: Sequence[int] | None, said: Mapping[str, str] | None
    ) -> None:
        rolls = [self.throw_for(prepared, faces, said)]
        self.finish(Rolls(rolls), rolls)

    def say(self, success: bool) -> None:
        self._rolling.say(success)

    def fight_view(self, fight: FightReader) -> Child:
        return [
            h("p", name(owed_text(fight, self._request(fight)))),
            self._rolling.view(self._prepare(self._rolling.draft)),
            self._rolling.buttons(),
        ]
