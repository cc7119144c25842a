"""Answers to a call, judged from their faces and the GM's own copy."""

import hashlib
import json
from collections.abc import Mapping
from typing import NamedTuple

from rules.catalog import KINDS
from rules.errors import RollError
from rules.kind import Roll, conclude_spoken
from rules.result import Result
from rules.sheets import NO_SHEET, Setup, Sheet
from rules.wording import listed, sentence

from .calls import distinct, game_of_call, rollers_of, step_name, tally_text
from .composing import tally_leads
from .entries import entry_of_answer, outcome_text, verdicts
from .games import rules_for
from .plan import as_called
from .records import Answer, Call, Entry, Received, random_id
from .sheets import as_sheet, same_name, sheets_of
from .store import Store
from .tables import ANSWERS
from .untrusted import Refused

MAX_ANSWERS = 200
NO_NAME = "Someone"


class Judged(NamedTuple):
    received: Received
    roll: Roll
    entry: Entry
    proposal: str  # what was used in place of what the call named

    @property
    def counts(self) -> bool:
        return not self.proposal or self.received["decision"] == "accepted"

    @property
    def success(self) -> bool | None:
        results = {verdict.success for verdict in verdicts(self.entry)}
        return None if None in results else results == {True}


def resolve_answer(call: Call, answer: Answer, said: Mapping[str, str]) -> tuple[Roll, Result]:
    """Refuses an answer that does not fit the call."""
    if (
        answer["step"] >= len(call["steps"])
        or call["steps"][answer["step"]]["kind"] != answer["kind"]
    ):
        raise Refused("This answer is to a different roll than the call asked for.")
    step, kind = call["steps"][answer["step"]], KINDS[answer["kind"]]
    try:
        own = kind.check(answer["fields"].items()).texts
        roll = kind.check(as_called(kind, call, step, own).items())
        return roll, conclude_spoken(roll, said) if said else roll.resolve(answer["faces"])
    except RollError as error:
        raise Refused(f"This answer does not fit the call. {error.problem}") from None


def _roster(call: Call, store: Store) -> dict[str, Sheet | None]:
    """A call keeps only its targets' names, so a name that two sheets share finds neither."""
    roster: dict[str, Sheet | None] = {}
    for sheet in map(as_sheet, sheets_of(store, game_of_call(call).id)):
        roster[sheet.name] = None if sheet.name in roster else sheet
    return roster


def _judge(call: Call, received: Received, roster: Mapping[str, Sheet | None]) -> Judged:
    answer, said = received["answer"], received["said"]
    roll, result = resolve_answer(call, answer, said)
    step, kind = call["steps"][answer["step"]], type(roll)
    setup = Setup(kind, NO_SHEET, answer["picks"], roll.texts, call["settings"])
    result = rules_for(kind).amend(setup, result, [roster.get(r.name) for r in result.results])
    entry = entry_of_answer(roll, result, answer, received["time"])
    entry["who"], entry["rulings"] = answer["who"] or NO_NAME, received["rulings"]
    swaps = [
        f"{used or 'nothing'} in place of {listed(names, 'or')}"
        for key, names in step["allowed"].items()
        for used in [answer["picks"].get(key, "")]
        if not said and not any(same_name(used, name) for name in names)
    ]
    return Judged(received, roll, entry, listed(swaps))


def _as_received(call: Call, answer: Answer, time: int, said: Mapping[str, str]) -> Received:
    """Its id comes from the roll, so the same one twice is one record, under any name."""
    content = json.dumps({**answer, "who": ""}, sort_keys=True)
    return {
        "id": f"{call['id']}.{hashlib.sha256(content.encode()).hexdigest()[:12]}",
        "time": time,
        "answer": answer,
        "said": dict(said),
        "decision": "",
        "rulings": {},
    }


def receive(
    store: Store, call: Call, answer: Answer, time: int, said: Mapping[str, str] | None = None
) -> bool:
    """Put an answer on the board. False if it was there already."""
    received = _as_received(call, answer, time, said or {})
    if known := store.get(ANSWERS, received["id"]):
        if answer["who"] and not known["answer"]["who"]:
            store.edit(ANSWERS, known, lambda stored: stored.update({"answer": answer}))
        return False
    if len(answers_to(store, call)) >= MAX_ANSWERS:
        raise Refused(f"A call takes at most {MAX_ANSWERS} answers.")
    resolve_answer(call, answer, received["said"])
    store.put(ANSWERS, received)
    return True


def spoken_answer(call: Call, index: int, who: str, fields: Mapping[str, str]) -> Answer:
    return {
        "id": random_id(4),
        "call": call["id"],
        "step": index,
        "who": who.strip(),
        "kind": call["steps"][index]["kind"],
        "fields": dict(fields),
        "picks": {},
        "faces": [],
        "source": "said",
        "secret": False,
        "effect": "",
    }


def answers_to(store: Store, call: Call) -> list[Received]:
    return sorted(store.all(ANSWERS, f"{call['id']}."), key=lambda each: (each["time"], each["id"]))


class Board:
    def __init__(self, call: Call, store: Store) -> None:
        self.call = call
        self.steps: list[list[Judged]] = [[] for _ in call["steps"]]
        self.unfit = 0
        answers = answers_to(store, call)
        roster = _roster(call, store) if answers else {}
        for received in answers:
            try:
                judged = _judge(call, received, roster)
                self.steps[received["answer"]["step"]].append(judged)
            except Refused:
                self.unfit += 1

    def standing(self, index: int, who: str) -> list[Judged]:
        """A player's answers to a step, but for declined ones."""
        return [
            each
            for each in self.steps[index]
            if same_name(each.entry["who"], who) and each.received["decision"] != "declined"
        ]

    def waiting(self, index: int) -> list[str]:
        rollers = rollers_of(self.call, self.call["steps"][index])
        return [name for name in rollers if not self.standing(index, name)]

    def _success(self, index: int, who: str) -> bool | None:
        """None until it is settled, which two answers that disagree do not do."""
        results = {each.success if each.counts else None for each in self.standing(index, who)}
        return results.pop() if len(results) == 1 else None

    def tallies(self) -> list[str]:
        steps, needed = self.call["steps"], self.call["tally"]
        answering = [
            each.entry["who"]
            for step, answers in zip(steps, self.steps, strict=True)
            for each in answers
            if not step["roller"]
        ]
        lines = []
        for lead in (
            tally_leads(steps, self.call["players"] or distinct(answering)) if needed else ()
        ):
            results = [self._success(i, step["roller"] or lead) for i, step in enumerate(steps)]
            won, unsettled = results.count(True), results.count(None)
            state = (
                "met" if won >= needed else "missed" if won + unsettled < needed else "still open"
            )
            whose = f"{lead}’s tally" if lead else "The tally"
            lines.append(f"{whose} is {state} ({won} of {len(steps)}).")
        return lines

    def results_text(self) -> str:
        """For the players, so it holds no secret number."""
        lines = [sentence(self.call["stake"])] if self.call["stake"] else []
        for index, step in enumerate(self.call["steps"]):
            lines += [
                outcome_text(each.entry, step["secret"])
                if each.counts
                else f"{each.entry['who']} proposed {each.proposal}:"
                f" {each.received['decision'] or 'not yet decided'}."
                for each in self.steps[index]
            ]
            if waiting := self.waiting(index):
                lines.append(f"{step_name(step)}: waiting for {listed(waiting)}.")
        if tallies := self.tallies():
            lines += [tally_text(self.call), *tallies]
        return "\n".join(lines)
