"""Every change to a call or its board."""

from rules.catalog import KINDS
from ui.state.calls.requests import as_asked_in, requests_under
from ui.state.calls.wording import step_name
from ui.state.formats.records import Call, LogEntry
from ui.state.formats.request_records import Decision, Request, State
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


@action
def retarget_step(
    change: Change, call_id: str, place: int, fields: dict[str, str], target_ids: list[str]
) -> None:
    """Names or corrects a step's targets, and judges its answers again."""
    call = change.get(CALLS, call_id)
    kind = KINDS[call["steps"][place]["kind"]]
    texts = kind.check(fields.items()).texts
    change.edit(
        CALLS,
        call_id,
        lambda c: c["steps"][place].update({"fields": texts, "target_ids": target_ids}),
    )
    for request in requests_under(change, call["steps"][place]["id"]):
        change.edit(
            REQUESTS, request["id"], lambda r: r.update({"fields": texts, "target_ids": target_ids})
        )
        if entry := change.find(LOG, request["answer"]):
            gms = with_settings(kind, texts, call["settings"])
            revise(change, entry["id"], with_targets(entry["roll"], gms, target_ids))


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

    change.add(REQUESTS, request)
    change.edit(REQUESTS, request["id"], answer)
    change.rely_on(CALLS, call["id"])
    note_sent(change, call["id"])
    return entry


@action
def decide_answer(change: Change, request_id: str, decision: Decision) -> None:
    change.edit(REQUESTS, request_id, lambda request: request.update({"decision": decision}))


def ask_again(change: Change, request_id: str) -> None:
    """Takes an answer off the board. It stays in the log."""
    change.edit(REQUESTS, request_id, lambda request: reopen(request, request["answer"]))


remove_answer = action(ask_again)
