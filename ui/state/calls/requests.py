"""A call's requests: one for each roller of each step.

One that is merely open is not stored, since anyone may turn out to be its roller.
"""

from collections.abc import Mapping

from rules.wording import listed, same_name
from ui.state.formats.ids import derived_id
from ui.state.formats.records import Call, Player, Step
from ui.state.formats.request_records import Purpose, Request
from ui.state.formats.shapes import only
from ui.state.formats.shared import SharedStep
from ui.state.requests import OWED, new_request, ticket_of
from ui.state.rolling.prepared import Asked
from ui.state.sheets.dying import has_been_dying_since
from ui.state.storage.actions import Change
from ui.state.storage.collections import REQUESTS, SHEETS
from ui.state.storage.records import Records


def requests_under(records: Records | Change, key: str) -> list[Request]:
    """The stored ones of a call or of one of its steps, in the order of their answers."""
    return sorted(records.all(REQUESTS, f"{key}."), key=lambda each: (each["order"], each["id"]))


def request_for(records: Records | Change, step: Step, player: Player) -> Request:
    """This player's request for this step, which may not be stored yet."""
    key = f"{step['id']}.{derived_id(player['id'])}"
    fresh = new_request({**step, "id": key, "roller": player}, Purpose.CALL)
    return records.find(REQUESTS, key) or fresh


def is_owed(records: Records | Change, request: Request) -> bool:
    if request["purpose"] == Purpose.DEATH:
        sheet = records.find(SHEETS, request["roller"]["id"])
        if not (sheet and has_been_dying_since(sheet, request["follows"]["blow"])):
            return False
    return request["state"] in OWED


def owed_request(records: Records | Change, step: Step, player: Player) -> Request | None:
    """None once an answer of theirs stands."""
    request = request_for(records, step, player)
    return request if is_owed(records, request) else None


def proposal_text(step: SharedStep, picks: Mapping[str, str]) -> str:
    """Such as "Athletic in place of Climb". Empty if the step allows these picks."""
    return listed(
        [
            f"{used or 'their own number'} in place of {listed(names, 'or')}"
            for key, names in step["allowed"].items()
            for used in [picks.get(key, "")]
            if not any(same_name(used, name) for name in names)
        ]
    )


def as_asked_in(call: Call, request: Request) -> Asked:
    return Asked(only(Step, {**request, "id": ticket_of(request)}), call["settings"])
