"""A call's requests: one for each roller of each step.

One that is merely open is not stored, since anyone may turn out to be its roller.
"""

from collections.abc import Mapping

from rules.wording import listed, same_name
from ui.state.formats.ids import derived_id
from ui.state.formats.records import Call, Player, Step
from ui.state.formats.request_records import Decision, Purpose, Request, State
from ui.state.formats.shapes import only
from ui.state.requests import new_request, ticket_of
from ui.state.rolling.prepared import Asked
from ui.state.storage.actions import Change
from ui.state.storage.collections import REQUESTS
from ui.state.storage.records import Records


def requests_under(records: Records | Change, key: str) -> list[Request]:
    """The stored ones of a call or of one of its steps, in the order of their answers."""
    return sorted(records.all(REQUESTS, f"{key}."), key=lambda each: (each["order"], each["id"]))


def stands(request: Request) -> bool:
    return request["state"] == State.ANSWERED and request["decision"] != Decision.DECLINED


def _prefix(step: Step, player: Player) -> str:
    return f"{step['id']}.{derived_id(player['id'])}"


def unanswered_request(records: Records | Change, step: Step, player: Player) -> Request:
    """A second answer gets a request of its own, so that the GM sees both."""
    own = records.all(REQUESTS, prefix := _prefix(step, player))
    fresh = new_request({**step, "id": f"{prefix}{len(own) or ''}", "roller": player}, Purpose.CALL)
    return next((each for each in own if each["state"] != State.ANSWERED), fresh)


def owed_request(records: Records | Change, step: Step, player: Player) -> Request | None:
    """None once an answer of theirs stands."""
    if any(map(stands, records.all(REQUESTS, _prefix(step, player)))):
        return None
    return unanswered_request(records, step, player)


def proposal_text(step: Step, picks: Mapping[str, str]) -> str:
    """Such as "Athletic in place of Climb". Empty if the step allows these picks."""
    return listed(
        [
            f"{used or 'nothing'} in place of {listed(names, 'or')}"
            for key, names in step["allowed"].items()
            for used in [picks.get(key, "")]
            if not any(same_name(used, name) for name in names)
        ]
    )


def as_asked_in(call: Call, request: Request) -> Asked:
    return Asked(only(Step, {**request, "id": ticket_of(request)}), call["settings"])
