"""A call with its answers: who has rolled what, who is awaited, and how its tally stands."""

from collections.abc import Container
from typing import NamedTuple

from rules.wording import listed, same_name
from ui.state.calls.players import distinct, named_in, rollers_of
from ui.state.calls.requests import requests_under, stands
from ui.state.formats.records import Call, LogEntry, Player, RollRecord, Step
from ui.state.formats.request_records import Decision, Request, State
from ui.state.log.verdicts import succeeded
from ui.state.storage.collections import LOG
from ui.state.storage.records import Records

NO_NAME = "Someone"


class Answer(NamedTuple):
    """An answered request, with its roll from the log."""

    request: Request
    entry: LogEntry
    proposal: str  # what was used in place of what the call named

    @property
    def player(self) -> Player:
        return self.request["roller"]

    @property
    def stands(self) -> bool:
        return stands(self.request)

    @property
    def counts(self) -> bool:
        return not self.proposal or self.request["decision"] == Decision.ACCEPTED

    @property
    def success(self) -> bool | None:
        return succeeded(self.entry) if self.counts else None


class Tally(NamedTuple):
    """How many steps one player, or the group, has won, and whether that is enough."""

    whose: str  # empty for the group's
    won: int
    state: str


def _proposal(step: Step, roll: RollRecord) -> str:
    return listed(
        [
            f"{used or 'nothing'} in place of {listed(names, 'or')}"
            for key, names in step["allowed"].items()
            for used in [roll["picks"].get(key, "")]
            if not roll["said"] and not any(same_name(used, name) for name in names)
        ]
    )


def answer_ids(records: Records, call_id: str) -> list[str]:
    """The ids in the log of a call's answers, which must be in memory for its board."""
    return [each["answer"] for each in requests_under(records, call_id) if each["answer"]]


def tally_leads(call: Call, candidates: list[Player]) -> list[Player | None]:
    """Whom tallies are kept for: the group (None) if it shares the steps out, else each player."""
    if not call["tally"]:
        return []
    cast = [step["roller"]["id"] for step in call["steps"]]
    shared_out = all(cast) or (any(cast) and not call["players"])
    return [None] if shared_out else [*(call["players"] or candidates)]


class Board:
    """A call with its answers, as the GM sees it."""

    def __init__(self, records: Records, call: Call, only: Container[str] | None = None) -> None:
        """With `only`, it has just the answers with those ids in the log."""
        self.call = call
        self._requests = [requests_under(records, step["id"]) for step in call["steps"]]
        self.steps = [
            [
                Answer(request, entry, _proposal(request, entry["roll"]))
                for request in requests
                if only is None or request["answer"] in only
                if (entry := records.get(LOG, request["answer"]))
            ]
            for requests in self._requests
        ]
        answering = (each.player for answers in self.steps for each in answers)
        self.players = distinct([*named_in(call), *answering])

    def has_passed(self, place: int, player: Player) -> bool:
        own = (each for each in self._requests[place] if each["roller"]["id"] == player["id"])
        return any(each["state"] == State.PASSED for each in own)

    def cell(self, place: int, player: Player) -> list[Answer]:
        return [each for each in self.steps[place] if each.player["id"] == player["id"]]

    def waiting(self, place: int) -> list[Player]:
        """Those whom a step names, and who have no answer that stands."""
        rollers = rollers_of(self.call, self.call["steps"][place])
        return [each for each in rollers if not any(a.stands for a in self.cell(place, each))]

    def _success(self, place: int, lead: Player | None) -> bool | None:
        """None until it is settled, which two answers that disagree do not do."""
        roller = self.call["steps"][place]["roller"]
        player = roller if roller["id"] else lead
        answers = self.cell(place, player) if player else self.steps[place]
        results = {each.success for each in answers if each.stands}
        return results.pop() if len(results) == 1 else None

    def tallies(self) -> list[Tally]:
        found, needed = [], self.call["tally"]
        for lead in tally_leads(self.call, self.players):
            results = [self._success(place, lead) for place in range(len(self.steps))]
            won, unsettled = results.count(True), results.count(None)
            state = (
                "met" if won >= needed else "missed" if won + unsettled < needed else "still open"
            )
            found.append(Tally(lead["name"] if lead else "", won, state))
        return found

    def tally_text(self, tally: Tally) -> str:
        whose = f"{tally.whose}’s tally" if tally.whose else "The tally"
        return f"{whose} is {tally.state} ({tally.won} of {len(self.steps)})."
