"""Every change to a call or its board."""

from rules.catalog import KINDS
from ui.state.calls.board import answers_to, under_call
from ui.state.formats.ids import derived_id
from ui.state.formats.records import Answer, Call, Decision, RollRecord, Ruling
from ui.state.formats.untrusted import Refused
from ui.state.storage.actions import Change, action
from ui.state.storage.collections import ANSWERS, CALLS
from ui.state.storage.records import Records

MAX_ANSWERS = 200


def _essence(roll: RollRecord) -> tuple[object, ...]:
    """What stays the same when a roll is sent again, even under another name or target."""
    own = [roll["fields"].get(f.name) for f in KINDS[roll["kind"]].fields if f.giver != "gm"]
    return roll["id"], roll["step"], roll["faces"], own, sorted(roll["said"].items())


def on_board(records: Records, roll: RollRecord) -> Answer | None:
    known = answers_to(records, roll["call"])
    return next((each for each in known if _essence(each["roll"]) == _essence(roll)), None)


@action
def save_call(change: Change, call: Call) -> None:
    last = max((each["order"] for each in change.records.all(CALLS)), default=0)
    placed: Call = {**call, "time": change.time, "order": last + 1}
    change.add(CALLS, placed)


@action
def mark_sent(change: Change, call_id: str) -> None:
    change.edit(CALLS, call_id, lambda call: call.update({"sent": True}))


@action
def delete_call(change: Change, call_id: str) -> None:
    for answer in answers_to(change.records, call_id):
        change.remove(ANSWERS, answer["id"])
    change.remove(CALLS, call_id)


@action
def aim_step(
    change: Change, call_id: str, place: int, fields: dict[str, str], aims: list[str]
) -> None:
    """Names or corrects the targets that a step's answers are judged against."""
    step = change.get(CALLS, call_id)["steps"][place]
    texts = KINDS[step["kind"]].check(fields.items()).texts
    change.edit(CALLS, call_id, lambda c: c["steps"][place].update({"fields": texts, "aims": aims}))


def put_on_board(change: Change, rolls: list[RollRecord]) -> None:
    """The same roll twice is one answer."""
    for roll in rolls:
        call = change.get(CALLS, roll["call"])
        under_call(change.records, call, roll)
        if known := on_board(change.records, roll):
            if roll["player"]["id"] and not known["roll"]["player"]["id"]:
                _name_answer(change, known["id"], roll)
            continue
        others = answers_to(change.records, call["id"])
        if len(others) >= MAX_ANSWERS:
            raise Refused(f"A call takes at most {MAX_ANSWERS} answers.")
        answer: Answer = {
            "id": f"{call['id']}.{derived_id(*_essence(roll))}",
            "time": change.time,
            "order": (others[-1]["order"] if others else 0) + len(change.after) + 1,
            "roll": {**roll, "rulings": {}},  # only the GM rules
            "decision": Decision.OPEN,
        }
        change.add(ANSWERS, answer)
        change.rely_on(CALLS, call["id"])
        change.edit(CALLS, call["id"], lambda stored: stored.update({"sent": True}))


@action
def receive_answers(change: Change, rolls: list[RollRecord]) -> None:
    put_on_board(change, rolls)


def _name_answer(change: Change, answer_id: str, roll: RollRecord) -> None:
    change.edit(ANSWERS, answer_id, lambda a: a["roll"].update({"player": roll["player"]}))


@action
def decide_answer(change: Change, answer_id: str, decision: Decision) -> None:
    change.edit(ANSWERS, answer_id, lambda answer: answer.update({"decision": decision}))


@action
def rule_on_answer(change: Change, answer_id: str, rulings: dict[str, Ruling]) -> None:
    change.edit(ANSWERS, answer_id, lambda answer: answer["roll"].update({"rulings": rulings}))
