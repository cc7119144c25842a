"""Which of a call's steps are asked for now. The GM holds, sends or skips each, or closes it."""

from enum import StrEnum

from ui.state.formats.records import Call, Step
from ui.state.rolling.targets import in_disguise
from ui.state.storage.actions import Change, action
from ui.state.storage.collections import CALLS


class Pace(StrEnum):
    OUT = "out"
    HELD = "held"
    SKIPPED = "skipped"


def pace_of(call: Call, step: Step) -> Pace:
    if step["id"] in call["skipped"]:
        return Pace.SKIPPED
    return Pace.HELD if step["id"] in call["held"] else Pace.OUT


def steps_out(call: Call) -> list[Step]:
    """Those that players are asked for."""
    return [] if call["closed"] else [s for s in call["steps"] if pace_of(call, s) == Pace.OUT]


def next_held(call: Call) -> Step | None:
    held = (step for step in call["steps"] if step["id"] in call["held"])
    return None if call["closed"] else next(held, None)


@action
def set_pace(change: Change, call_id: str, step_id: str, pace: Pace) -> None:
    def edit(call: Call) -> None:
        for step in call["steps"]:
            if step["id"] == step_id and step_id in call["held"]:  # which has yet to be told
                step["fields"] = in_disguise(change.records, step)
        call["held"] = sorted({*call["held"]} - {step_id}) + [step_id] * (pace == Pace.HELD)
        call["skipped"] = sorted({*call["skipped"]} - {step_id}) + [step_id] * (
            pace == Pace.SKIPPED
        )
        call["closed"] = call["closed"] and pace != Pace.OUT

    change.edit(CALLS, call_id, edit)


@action
def close_call(change: Change, call_id: str, closed: bool) -> None:
    change.edit(CALLS, call_id, lambda call: call.update({"closed": closed}))
