"""Calls, rolls and results as players may see them, in a link or at a table."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.catalog import KINDS, game_of
from rules.wording import listed, sentence
from ui.state.calls.board import STILL_OPEN, Answer, Board
from ui.state.calls.pacing import next_held, steps_out
from ui.state.calls.wording import step_name, tally_text
from ui.state.fights.asking import asked_by
from ui.state.fights.reading import FightReader
from ui.state.formats.checks import MAX_STEPS
from ui.state.formats.records import Aside, Call, LogEntry, RollRecord, Step
from ui.state.formats.request_records import Request
from ui.state.formats.shapes import only
from ui.state.formats.shared import SharedCall, SharedStep
from ui.state.games import without_numbers
from ui.state.log.wording import chat_text, outcome_text
from ui.state.requests import group_of
from ui.state.storage.collections import FIGHTS
from ui.state.storage.records import Records


def _project_step(step: Step) -> SharedStep:
    fields = without_numbers(step["kind"], step["fields"]) if step["secret"] else step["fields"]
    return only(SharedStep, {**step, "fields": fields})


def project_call(call: Call) -> SharedCall:
    """With only the steps that are out. A tally is told only along with all that it counts."""
    steps = list(map(_project_step, steps_out(call)))
    tally = call["tally"] if len(steps) == len(call["steps"]) else 0
    return only(SharedCall, {**call, "steps": steps, "tally": tally})


def project_requests(fight: FightReader, requests: Sequence[Request]) -> SharedCall:
    """The first few of the rolls that one character owes in a fight."""
    steps = [_project_step(asked_by(fight, request).step) for request in requests[:MAX_STEPS]]
    return SharedCall(
        id=fight.id, stake="", players=[], steps=steps, tally=0, settings=fight.settings
    )


def project_roll(records: Records, roll: RollRecord) -> RollRecord:
    """Against a secret number, it is as its roller saw it: with no target and no ruling."""
    if not roll["secret"]:
        return roll
    kind = KINDS[roll["kind"]]
    fields = without_numbers(kind.id, roll["fields"])
    if records.get(FIGHTS, group_of(roll["request"])):  # a foe's stance is the GM's to tell
        shared = {f.name for f in kind.fields if f.giver != "gm"} | {
            s.name for s in game_of(kind).settings
        }
        fields = {name: text for name, text in fields.items() if name in shared}
    return {**roll, "fields": fields, "target_ids": [], "rulings": {}}


class SharedResults(NamedTuple):
    """What goes into chat for some rolls, and into the link beside it."""

    text: str
    rolls: list[RollRecord]


def project_results(records: Records, entries: Sequence[LogEntry]) -> SharedResults:
    has_a_secret = [each["roll"]["secret"] and bool(each["shown"]["lines"]) for each in entries]
    lines = [
        outcome_text(e, True) if hide else chat_text(e)
        for e, hide in zip(entries, has_a_secret, strict=True)
    ]
    return SharedResults("\n".join(lines), [project_roll(records, e["roll"]) for e in entries])


def said_lines(entry: LogEntry | None, text: str) -> list[str]:
    """The GM's words, after the outcome of any roll that they are about."""
    outcome = outcome_text(entry, entry["roll"]["secret"]) if entry else ""
    return [line for line in (outcome, text) if line]


def _result_line(answer: Answer, step: Step) -> str:
    """Empty for a second or late answer."""
    if answer.counts:
        return outcome_text(answer.entry, step["secret"])
    proposed = f"{answer.player['name']} proposed {answer.proposal}"
    if answer.stands:
        return f"{proposed}: not yet decided."
    return f"{proposed}: declined." if answer.entry["aside"] == Aside.DECLINED else ""


def results_lines(board: Board) -> list[str]:
    """A call's outcomes, with no secret number."""
    call = board.call
    lines = [sentence(call["stake"])] if call["stake"] else []
    for place, step in enumerate(call["steps"]):
        lines += filter(None, (_result_line(each, step) for each in board.steps[place]))
        if waiting := [player["name"] for player in board.waiting(place)]:
            lines.append(f"{step_name(step)}: waiting for {listed(waiting)}.")
    # An open tally would tell how many steps are still to come.
    tallies = [each for each in board.tallies() if each.state != STILL_OPEN or not next_held(call)]
    if tallies:
        lines += [tally_text(call), *map(board.tally_text, tallies)]
    return lines
