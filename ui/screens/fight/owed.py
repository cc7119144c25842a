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
from ui.state.commands import Rolls
from ui.state.fights.asking import prepare
from ui.state.fights.reading import FightReader, roller_of
from ui.state.fights.wording import owed_text
from ui.state.formats.links import call_link
from ui.state.formats.request_records import Request
from ui.state.formats.untrusted import Refused
from ui.state.projection.rolls import project_conditions, project_requests
from ui.state.requests import ticket_of
from ui.state.rolling.draft import Draft
from ui.state.rolling.prepared import PreparedRoll
from ui.state.rolling.throwing import throw


def send_calls(app: App, fight: FightReader, requests: list[Request]) -> Awaitable[None] | None:
    by_ticket, parts = {ticket_of(request): request for request in requests}, []
    for call in project_requests(fight, requests):
        own = {step["id"]: by_ticket[step["id"]] for step in call["steps"]}
        borne = {key: project_conditions(fight.get(roller_of(each))) for key, each in own.items()}
        link = call_link(call, {key: each for key, each in borne.items() if each})
        parts.append(with_link(app, "\n".join(owed_text(fight, r) for r in own.values()), link))
    return share(app, "\n\n".join(parts))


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
        rolls = [throw(prepared, faces, said)]
        self.finish(Rolls(rolls), rolls)

    def fight_view(self, fight: FightReader) -> Child:
        said = [
            button(label, partial(self._rolling.say, success))
            for label, success in (("It succeeded", True), ("It failed", False))
        ]
        return [
            h("p", name(owed_text(fight, self._request(fight)))),
            self._rolling.view(self._prepare(self._rolling.draft)),
            self._rolling.buttons(),
            h(".row.even", said, role="group", aria_label="Said aloud"),
        ]
