"""Every change to a call or its board."""

from rules.catalog import KINDS
from ui.state.calls.requests import as_asked_in, requests_under
from ui.state.calls.wording import step_name
from ui.state.formats.records import Call, LogEntry, Step
from ui.state.formats.request_records import Request, State
from ui.state.formats.untrusted import Refused
from ui.state.log.actions import find_logged, log_roll, revise
from ui.state.requests import judged, reopen
from ui.state.rolling.judging import with_targets
from ui.state.rolling.prepared import with_settings
from ui.state.rolling.throwing import NewRoll
from ui.state.storage.actions import Change, action
from ui.state.storage.collections import CALLS, LOG, REQUESTS

MAX_ANSWERS = 200


@action
def save_call(change: Change, call: Call) -> None:
    last = max((each["order"] for each in change.records.all(CALLS)), default=0)
    placed: Call = {**call, "time": change.time, "order": last + 1}
    change.add(CALLS, placed)


def note_sent(change: Change, call_id: str) -> None:
    change.edit(CALLS, call_id, lambda call: call.update({"sent": True}))


mark_sent = action(note_sent)


@action
def delete_call(change: Change, call_id: str) -> None:
    """Its answers stay in the log."""
    for request in requests_under(change, call_id):
        change.remove(REQUESTS, request["id"])
    change.remove(CALLS, call_id)


def change_request(change: Change, call: Call, request_id: str, step: Step) -> None:
    """Gives a request this step's target, and judges any answer again."""
    kind, fields, target_ids = KINDS[step["kind"]], step["fields"], step["target_ids"]
    change.edit(
        REQUESTS,
        request_id,
        lambda r: r.update({"fields": fields, "target_ids": target_ids, "secret": step["secret"]}),
    )
    if entry := change.find(LOG, change.get(REQUESTS, request_id)["answer"]):
        roll = with_targets(
            entry["roll"], with_settings(kind, fields, call["settings"]), target_ids
        )
        revise(change, entry["id"], roll | {"secret": step["secret"]})


def _follow_step(change: Change, call: Call, old: Step, new: Step) -> None:
    """Whatever the GM has agreed with one player stays as it is."""
    for request in requests_under(change, old["id"]):
        if request["fields"] == old["fields"]:
            change_request(change, call, request["id"], new)
        if request["allowed"] == old["allowed"] and not request["answer"]:
            change.edit(REQUESTS, request["id"], lambda r: r.update({"allowed": new["allowed"]}))


def _replace_call(change: Change, call: Call) -> None:
    steps = {step["id"]: step for step in call["steps"]}
    for old in change.get(CALLS, call["id"])["steps"]:
        if old["id"] not in steps:
            for request in requests_under(change, old["id"]):
                change.remove(REQUESTS, request["id"])
        elif old != steps[old["id"]]:
            _follow_step(change, call, old, steps[old["id"]])
    change.edit(CALLS, call["id"], lambda stored: stored.update(call))


@action
def edit_call(change: Change, edited: Call) -> None:
    """Once a call is sent, its steps keep their pace, and any new one is held."""
    old = change.get(CALLS, edited["id"])
    call = edited | {"sent": old["sent"], "time": old["time"], "order": old["order"]}
    if old["sent"]:
        known, ids = {step["id"] for step in old["steps"]}, [step["id"] for step in call["steps"]]
        call["held"] = [key for key in ids if key in old["held"] or key not in known]
        call["skipped"] = [key for key in ids if key in old["skipped"]]
        call["closed"] = old["closed"] and known.issuperset(ids)
    _replace_call(change, call)


@action
def retarget_step(
    change: Change, call_id: str, place: int, fields: dict[str, str], target_ids: list[str]
) -> None:
    """Names or corrects a step's targets, and judges its answers again."""
    call = change.copy(CALLS, call_id)
    step = call["steps"][place]
    step.update(
        {"fields": KINDS[step["kind"]].check(fields.items()).texts, "target_ids": target_ids}
    )
    _replace_call(change, call)


def take_answer(change: Change, call: Call, request: Request, new: NewRoll) -> LogEntry:
    """Judges a roll by the call's numbers, logs it, and makes it the request's answer."""
    others = requests_under(change, call["id"])
    if len(others) >= MAX_ANSWERS:
        raise Refused(f"A call takes at most {MAX_ANSWERS} answers.")
    roll = judged(as_asked_in(call, request), new["roll"])
    what = "" if roll["picks"] or not request["allowed"] else step_name(request)
    if entry := find_logged(change, roll):
        revise(change, entry["id"], roll)
        change.edit(
            LOG, entry["id"], lambda stored: stored.update({"what": what or stored["what"]})
        )
    else:
        entry = log_roll(change, {**new, "roll": roll}, what)

    def answer(stored: Request) -> None:
        if stored["state"] != State.ANSWERED:  # in another tab
            order = (others[-1]["order"] if others else 0) + 1
            stored.update({"state": State.ANSWERED, "answer": entry["id"], "order": order})
            stored.update({"proposed": {}, "how": roll["how"] or stored["how"]})

    change.add(REQUESTS, request)
    change.edit(REQUESTS, request["id"], answer)
    change.rely_on(CALLS, call["id"])
    note_sent(change, call["id"])
    return entry


def ask_again(change: Change, request_id: str) -> None:
    """Takes an answer off the board. It stays in the log."""
    change.edit(REQUESTS, request_id, lambda request: reopen(request, request["answer"]))


remove_answer = action(ask_again)
