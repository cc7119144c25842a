"""Requests for things that are done in a fight besides attacks."""

from ui.state.fights.editor import FightEditor
from ui.state.formats.change_records import Deed
from ui.state.formats.records import Step, nobody
from ui.state.formats.request_records import Hit, Purpose, Request, State
from ui.state.requests import new_request

_NO_ROLL = Step(id="", kind="", fields={}, allowed={}, roller=nobody(), secret=False, target_ids=[])


def add_request_with_deed(
    fight: FightEditor, step: Step, purpose: Purpose, target: str, deed: Deed
) -> Request:
    request = new_request(step | {"id": f"{fight.id}.{fight.new_id()}"}, purpose)
    follows = request["follows"]
    follows.update({"target": target, "damage": deed["harm"], "heal": deed["heal"]})
    follows.update({"conditions": deed["conditions"], "direct": deed["direct"]})
    follows.update({"half": deed["half"], "damage_dice": deed["dice"]})
    return fight.add_request(request)


def add_waiting_deed(fight: FightEditor, actor: str, target: str, deed: Deed) -> Request:
    """It waits for the GM as a hit does."""
    request = add_request_with_deed(fight, _NO_ROLL, Purpose.DEED, target, deed)
    request["state"] = State.ANSWERED
    request["follows"].update({"attacker": actor, "hit": Hit.WAITING})
    return request
