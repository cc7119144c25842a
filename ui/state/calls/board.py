"""Answers to a call, judged from their faces and the GM's own copy."""

from typing import NamedTuple

from rules.catalog import KINDS
from rules.errors import RollError
from rules.wording import listed, same_name, sentence
from ui.state.calls.players import as_named_in, distinct, named_in, rollers_of
from ui.state.calls.wording import step_name, tally_text
from ui.state.formats.checks import roll_of
from ui.state.formats.records import Answer, Call, Decision, LogEntry, Player, RollRecord, no_origin
from ui.state.formats.untrusted import Refused
from ui.state.log.verdicts import succeeded
from ui.state.log.wording import outcome_text
from ui.state.rolling.judging import entry_of
from ui.state.rolling.prepared import Asked, as_called
from ui.state.storage.collections import ANSWERS
from ui.state.storage.records import Records

NO_NAME = "Someone"


class Judged(NamedTuple):
    answer: Answer
    entry: LogEntry
    proposal: str  # what was used in place of what the call named

    @property
    def player(self) -> Player:
        return self.entry["roll"]["player"]

    @property
    def stands(self) -> bool:
        return self.answer["decision"] != Decision.DECLINED

    @property
    def counts(self) -> bool:
        return not self.proposal or self.answer["decision"] == Decision.ACCEPTED

    @property
    def success(self) -> bool | None:
        return succeeded(self.entry) if self.counts else None


class Tally(NamedTuple):
    whose: str  # empty for the group's
    won: int
    state: str


def under_call(records: Records, call: Call, roll: RollRecord, time: int = 0) -> LogEntry:
    """Refuses an answer that does not fit the call."""
    if roll["step"] >= len(call["steps"]) or call["steps"][roll["step"]]["kind"] != roll["kind"]:
        raise Refused("This answer is to a different roll than the call asked for.")
    asked, kind = Asked(call, roll["step"]), KINDS[roll["kind"]]
    player = as_named_in(call, roll["player"])
    if not player["id"]:
        player = {"id": roll["id"], "name": NO_NAME}
    try:
        fields = as_called(kind, asked, roll_of(kind.id, roll["fields"]).texts)
        judged: RollRecord = {
            **roll,
            "player": player,
            "fields": fields,
            "aims": asked.step["aims"],
        }
        entry = entry_of(records, judged, no_origin(), roll["id"], time)
    except RollError as error:
        raise Refused(f"This answer does not fit the call. {error.problem}") from None
    if not roll["picks"] and asked.step["allowed"]:
        entry["what"] = step_name(asked.step)
    return entry


def _proposal(call: Call, roll: RollRecord) -> str:
    return listed(
        [
            f"{used or 'nothing'} in place of {listed(names, 'or')}"
            for key, names in call["steps"][roll["step"]]["allowed"].items()
            for used in [roll["picks"].get(key, "")]
            if not roll["said"] and not any(same_name(used, name) for name in names)
        ]
    )


def answers_to(records: Records, call_id: str) -> list[Answer]:
    """Removed ones too."""
    return sorted(records.all(ANSWERS, f"{call_id}."), key=lambda each: (each["order"], each["id"]))


def tally_leads(call: Call, candidates: list[Player]) -> list[Player | None]:
    """Whom tallies are kept for: the group (None) if it shares the steps out, else each player."""
    if not call["tally"]:
        return []
    cast = [step["roller"]["id"] for step in call["steps"]]
    shared_out = all(cast) or (any(cast) and not call["players"])
    return [None] if shared_out else [*(call["players"] or candidates)]


class Board:
    """A call with its answers, as the GM sees it."""

    def __init__(self, records: Records, call: Call) -> None:
        self.call = call
        self.steps: list[list[Judged]] = [[] for _ in call["steps"]]
        self.unfit = 0
        for answer in answers_to(records, call["id"]):
            roll = answer["roll"]
            if answer["decision"] != Decision.REMOVED:
                try:
                    entry = under_call(records, call, roll, answer["time"])
                    self.steps[roll["step"]].append(Judged(answer, entry, _proposal(call, roll)))
                except Refused:
                    self.unfit += 1
        answering = (each.player for answers in self.steps for each in answers)
        self.players = distinct([*named_in(call), *answering])

    def cell(self, place: int, player: Player) -> list[Judged]:
        return [each for each in self.steps[place] if each.player["id"] == player["id"]]

    def waiting(self, place: int) -> list[Player]:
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

    def results_text(self) -> str:
        """For the players, so it holds no secret number."""
        lines = [sentence(self.call["stake"])] if self.call["stake"] else []
        for place, step in enumerate(self.call["steps"]):
            lines += [
                outcome_text(each.entry, step["secret"])
                if each.counts
                else f"{each.player['name']} proposed {each.proposal}:"
                f" {each.answer['decision'] or 'not yet decided'}."
                for each in self.steps[place]
            ]
            if waiting := [player["name"] for player in self.waiting(place)]:
                lines.append(f"{step_name(step)}: waiting for {listed(waiting)}.")
        if tallies := self.tallies():
            lines += [tally_text(self.call), *map(self.tally_text, tallies)]
        return "\n".join(lines)
