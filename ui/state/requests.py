"""What calls and fights share: a request for one roll, and how its answer is judged.

A player is given a request's *ticket*: its id, with a suffix once it has been opened again.
"""

from rules.catalog import KINDS
from rules.errors import RollError
from ui.state.formats.beats import Moment
from ui.state.formats.checks import roll_of, throw_of
from ui.state.formats.records import Aside, LogEntry, RollRecord, Step
from ui.state.formats.request_records import Decision, Follows, Hit, Purpose, Request, State
from ui.state.formats.untrusted import Refused
from ui.state.rolling.prepared import Asked, as_asked
from ui.state.storage.actions import Change
from ui.state.storage.collections import REQUESTS
from ui.state.storage.records import Records

OWED = (State.OPEN, State.PASSED)
_MOST_OTHERS = 6


def new_request(step: Step, purpose: Purpose, order: int = 0) -> Request:
    follows = Follows(
        attacker="",
        target="",
        move="",
        damage="",
        damage_dice=[],
        heal="",
        conditions=[],
        direct=False,
        half=False,
        extra=False,
        screened=False,
        outcome="",
        moment=Moment.NONE,
        hit=Hit.NONE,
        halved=False,
        reactions=[],
        reacted=False,
        made_as="",
        dealt={},
        blow="",
        dying_after="",
    )
    return {
        **step,
        "order": order,
        "purpose": purpose,
        "state": State.OPEN,
        "reopened": 0,
        "answer": "",
        "others": [],
        "disputed": False,
        "proposed": {},
        "how": "",
        "decision": Decision.NONE,
        "follows": follows,
    }


def ticket_of(request: Request) -> str:
    return f"{request['id']}-{request['reopened']}" if request["reopened"] else request["id"]


def id_in(ticket: str) -> str:
    group, dot, rest = ticket.partition(".")
    return group + dot + rest.partition("-")[0]


def group_of(ticket: str) -> str:
    """The id of its call or fight."""
    return ticket.partition(".")[0]


def step_of(ticket: str) -> str:
    """The id by which a link asks for it. In a call, every player's request has the same one."""
    return ".".join(ticket.split(".")[:2])


def reopen(request: Request, answer: str) -> None:
    """Asks again under a new ticket. `answer` no longer stands, though the GM may take it again."""
    request.update({"state": State.OPEN, "answer": "", "decision": Decision.NONE})
    request["reopened"] += 1
    add_other(request, answer)


def add_other(request: Request, entry_id: str) -> None:
    """Keeps an answer that does not stand. Beyond the latest few, those are only in the log."""
    others = [key for key in request["others"] if key != entry_id]
    request["others"] = [*others, entry_id][-_MOST_OTHERS:]


def make_the_answer(request: Request, entry_id: str) -> None:
    """Any that stood before becomes one of its others."""
    if request["answer"] not in ("", entry_id):
        add_other(request, request["answer"])
    request["others"] = [key for key in request["others"] if key != entry_id]
    request.update({"state": State.ANSWERED, "answer": entry_id, "disputed": False})


def why_set_aside(request: Request) -> Aside:
    """For an answer that comes when this request is not owed."""
    return Aside.SECOND if request["answer"] else Aside.LATE


def _requests_near(records: Records | Change, entry: LogEntry) -> list[Request]:
    ticket = entry["roll"]["request"]
    return records.all(REQUESTS, id_in(ticket)) if ticket else []


def request_answered_by(records: Records | Change, entry: LogEntry) -> Request | None:
    """The one for which this roll is the answer that stands."""
    near = _requests_near(records, entry)
    return next((each for each in near if each["answer"] == entry["id"]), None)


def request_that_set_aside(records: Records | Change, entry: LogEntry) -> Request | None:
    near = _requests_near(records, entry)
    return next((each for each in near if entry["id"] in each["others"]), None)


def judged(asked: Asked, roll: RollRecord) -> RollRecord:
    """The roller's dice and numbers under the GM's. Refuses a roll that does not fit."""
    step, kind = asked.step, KINDS[roll["kind"]]
    if step["kind"] != kind.id:
        raise Refused("This answer is to a different roll than was asked for.")
    try:
        fields = as_asked(kind, asked, roll_of(kind.id, roll["fields"]).texts)
        answer: RollRecord = {**roll, "request": step["id"], "player": step["roller"]}
        answer.update({"fields": roll_of(kind.id, fields).texts, "secret": step["secret"]})
        answer["target_ids"] = step["target_ids"]
        throw_of(answer)
    except RollError as error:
        raise Refused(f"This answer does not fit the call. {error.problem}") from None
    return answer
