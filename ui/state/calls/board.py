"""A call with its answers: who has rolled what, who is awaited, and how its tally stands."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from rules.catalog import KINDS, game_of
from ui.state.calls.pacing import steps_out
from ui.state.calls.players import as_named_in, calls_of, distinct, is_for, named_in, rollers_of
from ui.state.calls.requests import owed_request, proposal_text, requests_under
from ui.state.formats.records import Aside, Call, LogEntry, Player, Step
from ui.state.formats.request_records import Decision, Request, State
from ui.state.log.verdicts import succeeded
from ui.state.storage.actions import Change
from ui.state.storage.collections import LOG
from ui.state.storage.records import Records

_CALLS_OFFERED = 3
NO_NAME = "Someone"
MET, MISSED, STILL_OPEN = "met", "missed", "still open"


class Answer(NamedTuple):
    """A roll that was made for a request. It may not be the one that stands."""

    request: Request
    entry: LogEntry

    @property
    def proposal(self) -> str:
        """What was used in place of what the call named."""
        roll = self.entry["roll"]
        return "" if roll["said"] else proposal_text(self.request, roll["picks"])

    @property
    def player(self) -> Player:
        return self.request["roller"]

    @property
    def stands(self) -> bool:
        return self.request["answer"] == self.entry["id"]

    @property
    def counts(self) -> bool:
        is_agreed = not self.proposal or self.request["decision"] == Decision.ACCEPTED
        return self.stands and is_agreed

    @property
    def success(self) -> bool | None:
        return succeeded(self.entry) if self.counts else None


class Tally(NamedTuple):
    """How many steps one player, or the group, has won, and whether that is enough."""

    whose: str  # empty for the group's
    won: int
    state: str


def _rolls_for(request: Request) -> list[str]:
    return [key for key in (request["answer"], *request["others"]) if key]


def answer_ids(records: Records, call_id: str) -> list[str]:
    """The ids in the log of a call's answers, which must be in memory for its board."""
    return [key for each in requests_under(records, call_id) for key in _rolls_for(each)]


def tally_state(needed: int, results: Sequence[bool | None]) -> str:
    won, needed = results.count(True), min(needed, len(results))
    return MET if won >= needed else MISSED if won + results.count(None) < needed else STILL_OPEN


def tally_leads(call: Call, candidates: list[Player]) -> list[Player | None]:
    """Whom tallies are kept for: the group (None) if it shares the steps out, else each player."""
    if not call["tally"]:
        return []
    cast = [step["roller"]["id"] for step in call["steps"]]
    shared_out = all(cast) or (any(cast) and not call["players"])
    return [None] if shared_out else [*(call["players"] or candidates)]


class Board:
    """A call with its answers, as the GM sees it."""

    def __init__(
        self, records: Records | Change, call: Call, only: Container[str] | None = None
    ) -> None:
        """With `only`, it has just the answers with those ids in the log."""
        self._records, self.call = records, call
        self._requests = [requests_under(records, step["id"]) for step in call["steps"]]
        self.steps = [
            [
                Answer(request, entry)
                for request in requests
                for entry in records.each(LOG, _rolls_for(request))
                if entry["aside"] != Aside.UNDONE and (only is None or entry["id"] in only)
            ]
            for requests in self._requests
        ]
        self._counted = [n for n, s in enumerate(call["steps"]) if s["id"] not in call["skipped"]]
        answering = (each.player for answers in self.steps for each in answers)
        self.players = distinct([*named_in(call), *answering])

    @property
    def has_a_secret(self) -> bool:
        return any(step["secret"] for step in self.call["steps"])

    def has_passed(self, place: int, player: Player) -> bool:
        own = (each for each in self._requests[place] if each["roller"]["id"] == player["id"])
        return any(each["state"] == State.PASSED for each in own)

    def proposals(self) -> list[Request]:
        """Those that wait for the GM, whether or not their dice are rolled."""
        out = [self._requests[self.call["steps"].index(step)] for step in steps_out(self.call)]
        rolled = (a.request for answers in self.steps for a in answers if a.stands and a.proposal)
        unrolled = (request for requests in out for request in requests if request["proposed"])
        return [*unrolled, *(request for request in rolled if not request["decision"])]

    def is_asked(self, place: int, player: Player) -> bool:
        """Whether they still owe this step. Nobody does once their tally is settled, unless
        ceasing to ask would give a secret outcome away.
        """
        call, step = self.call, self.call["steps"][place]
        if step not in steps_out(call) or not is_for(call, step, player):
            return False
        leads = [
            each for each in tally_leads(call, [player]) if not each or each["id"] == player["id"]
        ]
        is_settled = not self.has_a_secret and any(
            self._tally(lead).state != STILL_OPEN for lead in leads
        )
        return not (is_settled or owed_request(self._records, step, player) is None)

    def cell(self, place: int, player: Player) -> list[Answer]:
        return [each for each in self.steps[place] if each.player["id"] == player["id"]]

    def waiting(self, place: int) -> list[Player]:
        """Those whom a step names, and who still owe it."""
        rollers = rollers_of(self.call, self.call["steps"][place])
        return [each for each in rollers if self.is_asked(place, each)]

    def _success(self, place: int, lead: Player | None) -> bool | None:
        """None until it is settled, which two players who disagree do not do."""
        roller = self.call["steps"][place]["roller"]
        player = roller if roller["id"] else lead
        answers = self.cell(place, player) if player else self.steps[place]
        results = {each.success for each in answers if each.stands}
        return results.pop() if len(results) == 1 else None

    def _tally(self, lead: Player | None) -> Tally:
        results = [self._success(place, lead) for place in self._counted]
        state = tally_state(self.call["tally"], results)
        return Tally(lead["name"] if lead else "", results.count(True), state)

    def still_needed(self, player: Player) -> int:
        """How many more of the steps that they owe would meet their own tally.

        It is 0 unless they may know that, and those steps alone decide it.
        """
        own = [e for e in tally_leads(self.call, [player]) if e and e["id"] == player["id"]]
        undecided = [place for place in self._counted if self._success(place, player) is None]
        if self.has_a_secret or not (own and all(self.is_asked(n, player) for n in undecided)):
            return 0
        return max(min(self.call["tally"], len(self._counted)) - self._tally(player).won, 0)

    def tallies(self) -> list[Tally]:
        return list(map(self._tally, tally_leads(self.call, self.players)))

    def tally_settled_by(self, entry_id: str) -> Tally | None:
        """The tally that is no longer open, if this is the latest answer towards it."""
        for lead in tally_leads(self.call, self.players):
            answers = (a for place in self._counted for a in self.steps[place] if a.counts)
            own = [each for each in answers if not lead or each.player["id"] == lead["id"]]
            latest = max(own, key=lambda each: each.request["order"], default=None)
            if latest and latest.entry["id"] == entry_id and self._tally(lead).state != STILL_OPEN:
                return self._tally(lead)
        return None

    def fared(self, player: Player) -> bool | None:
        """Whether the call went well for them: by their tally, or else by their latest answer."""
        for lead in tally_leads(self.call, [player]):
            if not lead or lead["id"] == player["id"]:
                return {MET: True, MISSED: False}.get(self._tally(lead).state)
        own = [a for place in self._counted for a in self.cell(place, player) if a.stands]
        return own[-1].success if own else None

    def tally_text(self, tally: Tally) -> str:
        whose = f"{tally.whose}’s tally" if tally.whose else "The tally"
        return f"{whose} is {tally.state} ({tally.won} of {len(self._counted)})."


def steps_it_could_answer(records: Records, entry: LogEntry) -> list[tuple[Player, Step]]:
    """For a roll that nobody asked for: those of the latest calls that its roller still owes."""
    roll, found = entry["roll"], []
    for call in calls_of(records, game_of(KINDS[roll["kind"]]).id, True).first(_CALLS_OFFERED):
        if roll["player"]["id"] and not roll["request"]:
            board, player = Board(records, call), as_named_in(call, roll["player"])
            alike = (
                (n, step) for n, step in enumerate(call["steps"]) if step["kind"] == roll["kind"]
            )
            found += [(player, step) for n, step in alike if board.is_asked(n, player)]
    return found
