"""A player proposes another way to make a call's roll, and the GM agrees or declines."""

from rules.catalog import KINDS
from ui.state.calls.actions import change_request
from ui.state.calls.requests import proposal_text, requests_under
from ui.state.commands import Decide, Propose, Sender
from ui.state.formats.history_records import Happened, new_event
from ui.state.formats.request_records import Decision, Request
from ui.state.formats.untrusted import Refused
from ui.state.play.seated import owed_in_a_call
from ui.state.requests import group_of
from ui.state.storage.actions import Change
from ui.state.storage.collections import CALLS, LOG, REQUESTS, TABLES
from ui.state.table.audience import seats_of, told_of
from ui.state.table.editor import TableEditor


def propose(change: Change, sender: Sender, command: Propose) -> None:
    if not (request := owed_in_a_call(change, sender, command.ticket)):
        return
    picks = {key: command.picks.get(key, "") for key in request["allowed"]}
    if not (all(picks.values()) and (words := proposal_text(request, picks))):
        return
    change.add(REQUESTS, request)
    order = requests_under(change, group_of(request["id"]))[-1]["order"] + 1
    change.edit(
        REQUESTS,
        request["id"],
        lambda r: r.update({"proposed": picks, "how": command.how, "order": order}),
    )
    event = new_event(Happened.PROPOSED, sender.seat, what=words, outcome=command.how)
    with TableEditor(change, sender.table) as table:
        call = change.get(CALLS, group_of(request["id"]))
        table.note(event | {"detail": str(sender.number)}, told_of(table.record, call))


def _tell_the_table(change: Change, request: Request, words: str, decision: Decision) -> None:
    call = change.get(CALLS, group_of(request["id"]))
    for record in (each for each in change.all(TABLES) if call["id"] in each["calls"]):
        with TableEditor(change, record["id"]) as table:
            for seat in seats_of(record, call, request["roller"]):
                event = new_event(Happened.DECIDED, "", seat, what=words, outcome=decision.value)
                table.note(event, told_of(record, call))


def decide(change: Change, command: Decide) -> None:
    """Before the roll, agreeing changes what is asked for. After it, that makes the roll count."""
    request = change.get(REQUESTS, command.request)
    entry, agreed = change.find(LOG, request["answer"]), command.decision == Decision.ACCEPTED
    if not (picks := entry["roll"]["picks"] if entry else request["proposed"]):
        raise Refused("That proposal has been settled.")

    def settle(stored: Request) -> None:
        if entry:
            stored["decision"] = command.decision
        else:
            stored["allowed"] |= {key: [name] for key, name in picks.items() if agreed}
            stored.update({"proposed": {}, "how": stored["how"] if agreed else ""})

    change.edit(REQUESTS, request["id"], settle)
    if agreed and command.fields:
        fields = KINDS[request["kind"]].check(command.fields.items()).texts
        own = request | {"fields": fields, "target_ids": list(command.target_ids)}
        change_request(change, change.get(CALLS, group_of(request["id"])), request["id"], own)
    if request["decision"] != command.decision:
        _tell_the_table(change, request, proposal_text(request, picks), command.decision)
