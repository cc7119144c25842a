"""Every change to a call or its board."""

from functools import partial

from rules.catalog import KINDS
from ui.state.calls.players import only_roller
from ui.state.calls.requests import proposal_text, requests_under
from ui.state.formats.records import Call, Step
from ui.state.formats.request_records import Request
from ui.state.formats.untrusted import Refused
from ui.state.log.actions import revise
from ui.state.open_table import is_gms
from ui.state.rolling.judging import with_targets
from ui.state.rolling.targets import in_disguise
from ui.state.storage.actions import Change, action
from ui.state.storage.collections import CALLS, LOG, REQUESTS, TABLES
from ui.state.storage.records import Records


def add_call(change: Change, call: Call) -> None:
    last = max((int(e[2]) for e in change.records.glances(CALLS).values() if e), default=0)
    placed: Call = {**call, "time": change.time, "order": last + 1}
    change.add(CALLS, placed)


save_call = action(add_call)


def as_it_goes_out(records: Records, call: Call) -> Call:
    """A foe that it names may have been given a disguise since it was prepared."""
    if call["sent"]:
        return call
    steps = [step | {"fields": in_disguise(records, step)} for step in call["steps"]]
    return call | {"steps": steps, "sent": True}


def note_sent(change: Change, call_id: str) -> None:
    change.replace(CALLS, call_id, partial(as_it_goes_out, change.records))


mark_sent = action(note_sent)


@action
def delete_call(change: Change, call_id: str) -> None:
    """Its answers stay in the log."""
    for request in requests_under(change, call_id):
        change.remove(REQUESTS, request["id"])
    change.remove(CALLS, call_id)


def change_request(change: Change, request_id: str, step: Step) -> None:
    """Gives a request this step's target, and judges any answer again."""
    fields, target_ids = step["fields"], step["target_ids"]
    change.edit(
        REQUESTS,
        request_id,
        lambda r: r.update({"fields": fields, "target_ids": target_ids, "secret": step["secret"]}),
    )
    if entry := change.find(LOG, change.get(REQUESTS, request_id)["answer"]):
        roll = with_targets(entry["roll"], fields, target_ids)
        revise(change, entry["id"], roll | {"secret": step["secret"]})


def _keeping_what_was_agreed(request: Request, old: Step, new: Step) -> Step:
    """The new step, with any field that this player alone was given."""
    own, was = request["fields"], old["fields"]
    agreed = {name: own.get(name, "") for name in own | was if own.get(name) != was.get(name)}
    target = KINDS[new["kind"]].target_field
    target_ids = (request if target and target.name in agreed else new)["target_ids"]
    fields = {name: text for name, text in (new["fields"] | agreed).items() if text}
    return new | {"fields": fields, "target_ids": target_ids}


def _follow_step(change: Change, old: Step, new: Step) -> None:
    """Whatever the GM has agreed with one player stays as it is."""

    def ask_for_the_new_picks(request: Request) -> None:
        request["allowed"] = new["allowed"]
        if not proposal_text(request, request["proposed"]):  # it is now what they proposed
            request["proposed"] = {}

    for request in requests_under(change, old["id"]):
        followed = _keeping_what_was_agreed(request, old, new)
        if followed["fields"] != request["fields"]:
            change_request(change, request["id"], followed)
        elif old["secret"] != new["secret"]:
            _set_secret(change, request, new["secret"])
        if request["allowed"] == old["allowed"] and not request["answer"]:
            change.edit(REQUESTS, request["id"], ask_for_the_new_picks)


def _set_secret(change: Change, request: Request, secret: bool) -> None:
    change.edit(REQUESTS, request["id"], lambda stored: stored.update({"secret": secret}))
    if entry := change.find(LOG, request["answer"]):
        revise(change, entry["id"], entry["roll"] | {"secret": secret})


def _replace_call(change: Change, call: Call) -> None:
    steps = {step["id"]: step for step in call["steps"]}
    for old in change.get(CALLS, call["id"])["steps"]:
        if old["id"] not in steps:
            for request in requests_under(change, old["id"]):
                change.remove(REQUESTS, request["id"])
        elif old != steps[old["id"]]:
            _follow_step(change, old, steps[old["id"]])
    change.edit(CALLS, call["id"], lambda stored: stored.update(call))


def _check_it_stays_private(change: Change, old: Call, new: Call) -> None:
    """All that has come of it, and any answer that is on its way, would be told to the others."""
    was, now = only_roller(old), only_roller(new)
    if was and not (now and now["id"] == was["id"]) and any(map(is_gms, change.all(TABLES))):
        raise Refused(f"This call is private to {was['name']}. Make a new call for anyone else.")


@action
def edit_call(change: Change, edited: Call) -> None:
    """A sent call keeps its readings. Its steps keep their pace, and any new one is held."""
    old = change.get(CALLS, edited["id"])
    call = edited | {"sent": old["sent"], "time": old["time"], "order": old["order"]}
    known, ids = {step["id"] for step in old["steps"]}, [step["id"] for step in call["steps"]]
    call["skipped"] = [key for key in ids if key in old["skipped"]]
    if old["sent"]:
        _check_it_stays_private(change, old, call)
        call["settings"] = old["settings"]
        call["held"] = [key for key in ids if key in old["held"] or key not in known]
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
