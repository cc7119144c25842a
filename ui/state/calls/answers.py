"""Which of a call's answers stand. Each request has at most one, and only that one has a cost."""

from functools import partial

from rules.catalog import game_of
from rules.kind import Kind
from ui.state.calls.actions import add_call, note_sent
from ui.state.calls.requests import as_asked_in, proposal_text, request_for, requests_under
from ui.state.calls.wording import step_name
from ui.state.formats.ids import derived_id
from ui.state.formats.records import Aside, Call, LogEntry, SheetRecord, Step
from ui.state.formats.request_records import Decision, Purpose, Request
from ui.state.formats.shapes import only
from ui.state.formats.shared import SharedCall, SharedStep, call_from
from ui.state.formats.untrusted import Refused
from ui.state.log.actions import find_logged, let_stand, log_roll, rejudge, revise, set_aside
from ui.state.requests import (
    add_other,
    group_of,
    judged,
    make_the_answer,
    reopen,
    step_of,
    why_set_aside,
)
from ui.state.rolling.throwing import NewRoll
from ui.state.sheets.reading import player_of
from ui.state.storage.actions import Change
from ui.state.storage.collections import CALLS, LOG, REQUESTS

MAX_ANSWERS = 200


def _log_as_judged(change: Change, call: Call, request: Request, new: NewRoll) -> LogEntry:
    """Stores the request too. Refuses a roll that does not fit it."""
    if len(requests_under(change, call["id"])) >= MAX_ANSWERS:
        raise Refused(f"A call takes at most {MAX_ANSWERS} answers.")
    roll = judged(as_asked_in(call, request), new["roll"])
    entry = find_logged(change, roll) or log_roll(change, new)
    if request["allowed"] and not roll["picks"]:
        change.edit(LOG, entry["id"], lambda stored: stored.update({"what": step_name(request)}))
    change.add(REQUESTS, request)
    change.rely_on(CALLS, call["id"])
    note_sent(change, call["id"])
    return rejudge(change, entry["id"], roll | {"revision": entry["roll"]["revision"]})


def _step_in(call: Call, request: Request) -> Step:
    return next(each for each in call["steps"] if each["id"] == step_of(request["id"]))


def _as_first_asked(step: Step, request: Request) -> None:
    """Ends an agreement on another way of rolling, with any target that was set for that way."""
    if request["decision"] == Decision.ACCEPTED or request["allowed"] != step["allowed"]:
        request.update({"fields": step["fields"], "target_ids": step["target_ids"]})
    request["allowed"] = step["allowed"]


def take_answer(change: Change, call: Call, request: Request, new: NewRoll) -> LogEntry:
    """Judges a roll by the call's numbers, and makes it the answer that stands."""
    order = max((each["order"] for each in requests_under(change, call["id"])), default=0) + 1
    step, picks = _step_in(call, request), new["roll"]["picks"]
    if proposal_text(request, picks) and not proposal_text(step, picks):
        # They rolled what was asked for, and never heard that another way was agreed.
        change.edit(REQUESTS, request["id"], partial(_as_first_asked, step))
        request = change.get(REQUESTS, request["id"])
    entry = _log_as_judged(change, call, request, new)
    replaced = request["answer"]

    def answer(stored: Request) -> None:
        if stored["answer"] != replaced:  # another tab has taken an answer meanwhile
            if not stored["answer"].endswith(entry["roll"]["id"]):
                add_other(stored, entry["id"])
            return
        make_the_answer(stored, entry["id"])
        stored.update({"order": order, "decision": Decision.NONE, "proposed": {}})
        stored["how"] = entry["roll"]["how"] or stored["how"]

    change.edit(REQUESTS, request["id"], answer)
    if replaced:
        set_aside(change, replaced, Aside.SECOND)
    if entry["aside"]:
        return let_stand(change, entry["id"], entry["roll"], entry["origin"]["sheet"])
    return revise(change, entry["id"], entry["roll"])


def keep_as_other(change: Change, call: Call, request: Request, new: NewRoll) -> LogEntry:
    """For a second or late answer, which the GM may take instead."""
    entry = _log_as_judged(change, call, request, new)
    set_aside(change, entry["id"], why_set_aside(request))
    change.edit(REQUESTS, request["id"], lambda stored: add_other(stored, entry["id"]))
    return change.get(LOG, entry["id"])


def ask_again(change: Change, request: Request, why: Aside) -> None:
    """Its answer no longer stands. It stays in the log. The call may have been edited since."""
    step = _step_in(change.get(CALLS, group_of(request["id"])), request)

    def ask(stored: Request) -> None:
        _as_first_asked(step, stored)
        reopen(stored, request["answer"])

    change.edit(REQUESTS, request["id"], ask)
    set_aside(change, request["answer"], why)


def call_for_death_roll(change: Change, sheet: SheetRecord, kind: Kind, blow: str) -> str:
    """Returns the id of a new call, which asks for it until they are healed after this `blow`."""
    call_id, player = derived_id(change.id, sheet["id"]), player_of(sheet)
    step = Step(
        id=f"{call_id}.0",
        kind=kind.id,
        fields={},
        allowed={},
        roller=player,
        secret=False,
        target_ids=[],
    )
    call = call_from(
        SharedCall(
            id=call_id,
            stake=f"{player['name']} is dying",
            players=[],
            steps=[only(SharedStep, step)],
            tally=0,
            settings=change.records.settings(game_of(kind)),
        )
    )
    add_call(change, call)
    request = request_for(change, step, player) | {"purpose": Purpose.DEATH}
    request["follows"]["blow"] = blow
    change.add(REQUESTS, request)
    return call_id
