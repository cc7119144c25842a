"""A player proposes another way to make a call's roll, and the GM agrees or declines."""

from rules.catalog import KINDS
from ui.state.calls.actions import change_request
from ui.state.calls.answers import ask_again
from ui.state.calls.requests import proposal_text, requests_under
from ui.state.commands import Decide, Propose, Sender, TakeAnswer
from ui.state.formats.events import Decided, Proposed
from ui.state.formats.records import Aside
from ui.state.formats.request_records import Decision, Request
from ui.state.formats.untrusted import Refused
from ui.state.play.corrections import take_other_answer
from ui.state.play.midfight import recount
from ui.state.play.seated import owed_in_a_call
from ui.state.requests import group_of
from ui.state.storage.actions import Change
from ui.state.storage.collections import CALLS, LOG, REQUESTS, TABLES
from ui.state.table.audience import characters_called, told_of
from ui.state.table.editor import TableEditor


def propose(change: Change, sender: Sender, command: Propose) -> None:
    if not (owed := owed_in_a_call(change, sender, command.ticket)):
        return
    who, request = owed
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
    event = Proposed(
        kind="proposed",
        seat=sender.seat,
        command=sender.number,
        character=who.sheet["id"],
        words=words,
        how=command.how,
    )
    with TableEditor(change, sender.table) as table:
        call = change.get(CALLS, group_of(request["id"]))
        table.note(event, told_of(change, table.record, call))


def _tell_the_table(change: Change, request: Request, words: str, decision: Decision) -> None:
    call = change.get(CALLS, group_of(request["id"]))
    for record in (each for each in change.all(TABLES) if call["id"] in each["calls"]):
        with TableEditor(change, record["id"]) as table:
            for who in characters_called(change, record, call, request["roller"]):
                event = Decided(
                    kind="decided",
                    seat=who.seat,
                    character=who.sheet["id"],
                    words=words,
                    agreed=decision == Decision.ACCEPTED,
                )
                table.note(event, told_of(change, record, call))


def _take_the_next_answer(change: Change, request: Request) -> None:
    """A roll that was set aside only because a declined one came before it now stands."""
    others = (change.find(LOG, key) for key in request["others"])
    if entry := next((each for each in others if each and each["aside"] == Aside.SECOND), None):
        take_other_answer(change, TakeAnswer(entry["id"]))


def decide(change: Change, command: Decide) -> None:
    """Before the roll, agreeing changes what is asked for. After it, that makes the roll count."""
    request = change.get(REQUESTS, command.request)
    entry, agreed = change.find(LOG, request["answer"]), command.decision == Decision.ACCEPTED
    picks = entry["roll"]["picks"] if entry else request["proposed"]
    if not ((entry or picks) and proposal_text(request, picks)):
        raise Refused("That proposal has been settled.")

    def settle(stored: Request) -> None:
        if entry:
            stored["decision"] = command.decision
        else:
            stored["allowed"] |= {key: [name] for key, name in picks.items() if agreed}
            stored.update({"proposed": {}, "how": stored["how"] if agreed else ""})

    if entry and not agreed:
        ask_again(change, request, Aside.DECLINED)
        recount(change, entry["id"])
        _take_the_next_answer(change, change.get(REQUESTS, request["id"]))
    else:
        change.edit(REQUESTS, request["id"], settle)
    if agreed and command.fields:
        fields = KINDS[request["kind"]].check(command.fields.items()).texts
        own = request | {"fields": fields, "target_ids": list(command.target_ids)}
        change_request(change, request["id"], own)
    if request["decision"] != command.decision:
        _tell_the_table(change, request, proposal_text(request, picks), command.decision)
