"""A fight's events in words, and what is read from its history."""

from collections.abc import Iterable
from itertools import groupby

from rules.wording import counted, listed
from ui.state.fights.reading import FightReader
from ui.state.fights.wording import affected_text, hit_text
from ui.state.formats.fight_records import Fight
from ui.state.formats.history_records import Event, Happened, HistoryStep
from ui.state.history import current, step_ids
from ui.state.storage.collections import HISTORY
from ui.state.storage.records import Records

_MOST_LISTED = 4
_SETTLING = (Happened.HARMED, Happened.SPARED, Happened.AFFECTED)
_SENTENCES = {
    Happened.TEXT: "{detail}",
    Happened.LEFT: "{actor} leaves the fight.",
    Happened.SURPRISED: "The {what} are surprised.",
    Happened.LEADER_ROLLED: "The enemy leader’s total is {amount}.",
    Happened.ACTS_FIRST: "{what} act first.",
    Happened.REACTED: "{actor}: {what}.",
    Happened.BROKE_A_BAN: "{actor} used {what}, which a condition forbids.",
    Happened.MISSED: "{actor} attacks {targets}: {outcome}.",
    Happened.HIT: "{hit}.",
    Happened.SPARED: "{hit}, but no damage is applied.",
    Happened.CHANGED_SIDES: "{targets}: now among the {what}.",
    Happened.REVEALED: "{targets}: revealed.",
    Happened.REACHED_A_LIMIT: "{actor} has reached the limit of {what}.",
    Happened.GREW: "{targets}: {amount} experience.",
    Happened.HARMED: "{targets} takes {amount} damage{changes}",
    Happened.HEALED: "{targets} heals {amount}{changes}",
    Happened.SET: "{targets}’s numbers are set{changes}",
    Happened.REFILLED: "{what}: {targets}.",
    Happened.GAINED: "{targets}: {what}.",
    Happened.CLEARED: "{targets}: no longer {what}.",
    Happened.EXPIRED: "{targets}: {what} ends.",
    Happened.ENDED: "The fight ends. {detail}",
}


def _changes_text(event: Event, name: str) -> str:
    """The end of a sentence about vitals, such as " (Health 2 → 0). Spawn falls."."""
    changes = ", ".join(f"{v['label']} {v['before']} → {v['after']}" for v in event["vitals"])
    status = event["outcome"]
    turn = f" {name} falls." if status == "falls" else status and f" {name}: {status}."
    return f" ({changes}).{turn}" if changes else "."


def event_text(fight: FightReader, event: Event) -> str:
    """Empty for an event that is only counted."""
    kind, names = event["kind"], list(map(fight.name, event["targets"]))
    actor, targets, sentence = fight.name(event["actor"]), listed(names), _SENTENCES.get(kind, "")
    if kind == Happened.JOINED:
        who = targets if len(names) <= _MOST_LISTED else counted(len(names), "combatant")
        return f"{who} {'joins' if len(names) == 1 else 'join'} the fight."
    if kind == Happened.ANSWERED:
        against = targets and f" against {targets}’s {event['detail'] or 'attack'}"
        return f"{actor}: {event['what']}{against}, {event['outcome']}"
    if kind == Happened.AFFECTED:
        done = affected_text(targets, event["detail"], actor, event["what"])
        return done + _changes_text(event, targets)
    if kind == Happened.TRIED:
        total = event["detail"] and f", total {event['detail']}"
        return f"{actor}: {event['what']}{total}{event['outcome'] and ': '}{event['outcome']}."
    if kind == Happened.HARMED and event["request"]:
        sentence = "{hit}{changes}"
    hit, changes = hit_text(actor, targets, event["detail"]), _changes_text(event, targets)
    words = {**event, "actor": actor, "targets": targets, "hit": hit, "changes": changes}
    return sentence.format_map(words).strip()


def _standing(steps: Iterable[HistoryStep]) -> list[tuple[HistoryStep, Event]]:
    """A roll that the fight has since taken for a request is told as that alone."""
    events = current(steps)
    used = {event["roll"] for _, event in events if event["request"]}
    return [(s, e) for s, e in events if e["kind"] != Happened.TRIED or e["roll"] not in used]


def unanswered_tries(fight: FightReader, steps: Iterable[HistoryStep]) -> list[Event]:
    """This round's rolls that nobody asked for, and that have no outcome yet."""
    now = [event for step, event in _standing(steps) if step["round"] == fight.record["round"]]
    applied = " ".join(e["detail"] for e in now if e["kind"] == Happened.AFFECTED)
    tries = (each for each in now if each["kind"] == Happened.TRIED and not each["outcome"])
    return [each for each in tries if each["what"] not in applied]


def story_lines(fight: FightReader, steps: Iterable[HistoryStep]) -> list[tuple[HistoryStep, str]]:
    """A hit is told once its damage is settled, so that the story has it once."""
    told = ((step, e) for step, e in _standing(steps) if e["kind"] != Happened.HIT)
    return [(step, text) for step, event in told if (text := event_text(fight, event))]


def by_round(lines: Iterable[tuple[HistoryStep, str]]) -> list[tuple[int, list[str]]]:
    rounds = groupby(lines, lambda line: line[0]["round"])
    return [(number, [text for _, text in own]) for number, own in rounds]


def _steps(fight: FightReader) -> list[HistoryStep]:
    return fight.records.all(HISTORY, f"{fight.id}.")


def story(fight: FightReader) -> list[tuple[int, list[str]]]:
    return by_round(story_lines(fight, _steps(fight)))


def title_of(record: Fight) -> str:
    return record["name"] or "Unnamed encounter"


def story_text(fight: FightReader) -> str:
    rounds = (
        "\n".join([f"Round {number}", *(f"- {line}" for line in lines)])
        for number, lines in story(fight)
    )
    return "\n\n".join([title_of(fight.record), *rounds]) + "\n"


def experience(fight: FightReader) -> int:
    """What the party spent on those of this fight's rolls that still stand."""
    spent = (e for step in _steps(fight) for e in step["events"] if e["kind"] == Happened.SPENT)
    return sum(
        {event["roll"] or place: event["amount"] for place, event in enumerate(spent)}.values()
    )


def unshared_experience(fight: FightReader) -> int:
    """What the GM gave as its total when it ended, until that has reached the sheets."""
    kinds = (Happened.ENDED, Happened.GREW)
    last = [e for step in _steps(fight) for e in step["events"] if e["kind"] in kinds][-1:]
    return sum(
        e["amount"] for e in last if e["kind"] == Happened.ENDED and fight.rules.experience_vital
    )


def step_to_undo(records: Records, fight_id: str) -> HistoryStep | None:
    latest_first = (records.get(HISTORY, key) for key in reversed(step_ids(records, fight_id)))
    return next((step for step in latest_first if step and step["label"]), None)


def rolls_of(step: HistoryStep) -> list[str]:
    return list(dict.fromkeys(event["roll"] for event in step["events"] if event["roll"]))


def rolls_in_play(steps: list[HistoryStep]) -> list[str]:
    """The latest step's. They stay while their damage is settled, and go with anything else."""
    for step in (each for each in reversed(steps) if each["label"]):
        events = step["events"]
        if not (events and all(e["kind"] in _SETTLING and e["request"] for e in events)):
            return rolls_of(step)
    return []


def grave_news(fight: FightReader, steps: list[HistoryStep]) -> list[str]:
    """The latest step's lines in which someone fell, died or came to Death's Door."""

    def is_grave(event: Event) -> bool:
        if event["kind"] == Happened.ANSWERED:
            return not fight.is_standing(event["actor"])
        return event["kind"] == Happened.REACHED_A_LIMIT or bool(
            event["vitals"] and event["outcome"]
        )

    start = max((place for place, step in enumerate(steps) if step["label"]), default=0)
    return [event_text(fight, e) for step in steps[start:] for e in step["events"] if is_grave(e)]
