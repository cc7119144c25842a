"""A fight's events in words, and what is read from its history."""

from collections.abc import Callable, Iterable
from itertools import groupby

from rules.fighting import Side
from rules.wording import counted, listed, sentence
from ui.state.fights.participants import Participant
from ui.state.fights.reading import FightReader
from ui.state.fights.wording import affected_text, blow_damage, hit_text
from ui.state.formats.events import (
    Answered,
    Blow,
    Event,
    Presence,
    Toll,
    Tried,
    request_in,
    roll_in,
)
from ui.state.formats.fight_records import Fight
from ui.state.formats.history_records import HistoryStep, number_of
from ui.state.formats.request_records import Request
from ui.state.history import current
from ui.state.storage.collections import HISTORY

# Gives an event as someone else may know it, or None if they may not.
Retelling = Callable[[FightReader, Event], Event | None]
_MOST_LISTED = 4
_REMARKS = {
    "reacted": "{who}: {what}.",
    "broke a ban": "{who} used {what}, which a condition forbids.",
    "reached a limit": "{who} has reached the limit of {what}.",
    "stands": "{who} has not fallen after all.",
    "chose late": "{who} chose a {what} turn too late for it to count.",
}
_MARKS = {
    "gained": "{who}: {condition}.",
    "cleared": "{who}: no longer {condition}.",
    "expired": "{who}: {condition} ends.",
}


def vitals_text(toll: Toll) -> str:
    return ", ".join(f"{v['label']} {v['before']} → {v['after']}" for v in toll["vitals"])


def _toll_text(toll: Toll, name: str) -> str:
    """The end of a sentence about vitals, such as " (Health 2 → 0). Spawn falls."."""
    changes = vitals_text(toll)
    turn = f" {name} falls." if toll["fell"] else toll["status"] and f" {name}: {toll['status']}."
    return f" ({changes}).{turn}" if changes else "."


def _presence_text(fight: FightReader, event: Presence) -> str:
    names = list(map(fight.name, event["who"]))
    if event["kind"] in ("revealed", "unmasked"):
        return f"{listed(names)}: revealed."
    if event["kind"] == "left":
        return f"{listed(names)} leaves the fight."
    who = listed(names) if len(names) <= _MOST_LISTED else counted(len(names), "combatant")
    return f"{who} {'joins' if len(names) == 1 else 'join'} the fight."


def _blow_text(fight: FightReader, event: Blow) -> str:
    attacker, target = fight.name(event["attacker"]), fight.name(event["target"])
    if event["kind"] == "missed":
        return f"{attacker} attacks {target}: {event['outcome']}."
    hit = hit_text(attacker, target, blow_damage(event))
    if event["kind"] == "spared":
        return f"{hit}, but no damage is applied."
    return hit + _toll_text(event["toll"], target)


def _answered_text(fight: FightReader, event: Answered) -> str:
    who, attacker = fight.name(event["who"]), fight.name(event["attacker"])
    if event["kind"] == "failed":
        return sentence(f"{who} fails {event['move']}")
    against = attacker and f" against {attacker}’s {event['move'] or 'attack'}"
    return f"{who}: {event['name']}{against}, {event['outcome']}"


def _tried_text(fight: FightReader, event: Tried) -> str:
    total = event["total"] and f", total {event['total']}"
    outcome = event["outcome"] and f": {event['outcome']}"
    return f"{fight.name(event['who'])}: {event['name']}{total}{outcome}."


def event_text(fight: FightReader, event: Event) -> str:
    """Empty for an event that is only counted."""
    match event["kind"]:
        case "line":
            return event["text"]
        case "joined" | "left" | "revealed" | "unmasked":
            return _presence_text(fight, event)
        case "changed sides":
            return f"{fight.name(event['who'])}: now among the {event['side'].label.lower()}."
        case "surprised":
            return f"The {event['side'].label.lower()} are surprised."
        case "acts first":
            return f"{event['side'].label} act first."
        case "leader rolled":
            return f"The enemy leader’s total is {event['total']}."
        case "reacted" | "broke a ban" | "reached a limit" | "chose late" | "stands":
            return _REMARKS[event["kind"]].format(who=fight.name(event["who"]), what=event["what"])
        case "missed" | "hit" | "dealt" | "spared":
            return _blow_text(fight, event)
        case "answered" | "failed":
            return _answered_text(fight, event)
        case "affected":
            target = fight.name(event["target"])
            done = affected_text(target, event["deed"], fight.name(event["actor"]), event["cause"])
            return done + _toll_text(event["toll"], target)
        case "retold":
            target, actor = fight.name(event["target"]), fight.name(event["actor"])
            done = target + event["words"] + (actor and f", from {actor}")
            return done + _toll_text(event["toll"], target)
        case "set":
            target = fight.name(event["target"])
            return f"{target}’s numbers are set{_toll_text(event['toll'], target)}"
        case "gained" | "cleared" | "expired":
            who = fight.name(event["who"])
            return _MARKS[event["kind"]].format(who=who, condition=event["condition"])
        case "refilled":
            return f"{event['name']}: {listed(list(map(fight.name, event['who'])))}."
        case "grew":
            who = listed(list(map(fight.name, event["who"])))
            return f"{who}: {event['experience']} experience."
        case "ended":
            return (
                f"{'Victory' if event['victory'] else 'The fight ends'}. {event['summary']}".strip()
            )
        case "tried":
            return _tried_text(fight, event)
    return ""


def _standing(steps: Iterable[HistoryStep]) -> list[tuple[HistoryStep, Event]]:
    """A roll that the fight has since taken for a request is told as that alone."""
    events = current(steps)
    used = {roll_in(event) for _, event in events if request_in(event)}
    return [(s, e) for s, e in events if e["kind"] != "tried" or e["roll"] not in used]


def unanswered_tries(fight: FightReader, steps: Iterable[HistoryStep]) -> list[Tried]:
    """This round's rolls that nobody asked for, and that have no outcome or effect yet."""
    now = [event for step, event in _standing(steps) if step["round"] == fight.record["round"]]
    applied = {each["ability"] for each in now if each["kind"] == "affected"}
    tries = (each for each in now if each["kind"] == "tried")
    return [each for each in tries if not each["outcome"] and each["roll"] not in applied]


def story_lines(
    fight: FightReader, steps: Iterable[HistoryStep], retell: Retelling | None = None
) -> list[tuple[HistoryStep, str]]:
    """A hit is told once its damage is settled, so that the story has it once."""
    lines = []
    for step, event in _standing(steps):
        told = retell(fight, event) if retell else event
        if told and told["kind"] not in ("hit", "failed") and (text := event_text(fight, told)):
            lines.append((step, text))
    return lines


def by_round(lines: Iterable[tuple[HistoryStep, str]]) -> list[tuple[int, list[str]]]:
    rounds = groupby(lines, lambda line: line[0]["round"])
    return [(number, [text for _, text in own]) for number, own in rounds]


def _steps(fight: FightReader) -> list[HistoryStep]:
    return fight.records.all(HISTORY, f"{fight.id}.")


def _events(fight: FightReader) -> list[Event]:
    return [event for step in _steps(fight) for event in step["events"]]


def story(fight: FightReader, retell: Retelling | None = None) -> list[tuple[int, list[str]]]:
    return by_round(story_lines(fight, _steps(fight), retell))


def title_of(record: Fight) -> str:
    return record["name"] or "Unnamed encounter"


def story_text(fight: FightReader, retell: Retelling | None = None) -> str:
    rounds = (
        "\n".join([f"Round {number}", *(f"- {line}" for line in lines)])
        for number, lines in story(fight, retell)
    )
    return "\n\n".join([title_of(fight.record), *rounds]) + "\n"


def began_by_surprise(fight: FightReader) -> bool:
    return any(each["kind"] == "surprised" for each in _events(fight))


def first_foes(fight: FightReader) -> list[str]:
    """Those that it began against, whoever has joined, left or changed sides since."""
    combatants = sorted(fight.record["combatants"].items(), key=lambda pair: pair[1]["order"])
    sides = {key: each["side"] for key, each in combatants}
    for event in reversed(_events(fight)):
        if event["kind"] == "changed sides":
            sides[event["who"]] = event["side"].other
        elif event["kind"] == "joined":
            sides = {key: side for key, side in sides.items() if key not in event["who"]}
    return [key for key, side in sides.items() if side == Side.FOES]


def idle_since(fight: FightReader) -> dict[str, int]:
    """For each combatant in no attack or deed since it came into view: the number of that step."""
    came: dict[str, int] = {}
    for step in _steps(fight):
        for event in step["events"]:
            match event["kind"]:
                case "began":
                    came = dict.fromkeys(fight.record["combatants"], number_of(step["id"]))
                case "joined" | "revealed":
                    came |= dict.fromkeys(event["who"], number_of(step["id"]))
                case "missed" | "hit" | "dealt" | "spared" | "answered" | "failed" | "affected":
                    for role in ("attacker", "actor", "target", "who"):
                        came.pop(str(event.get(role)), None)
    return came


def has_told(fight: FightReader, event: Event) -> bool:
    return event in _events(fight)


def experience(fight: FightReader) -> int:
    """What the party's rolls cost, as each now stands. An earlier release's may name no roll."""
    spent = (each for each in _events(fight) if each["kind"] == "spent")
    latest = {each["roll"] or str(place): each["amount"] for place, each in enumerate(spent)}
    return sum(latest.values())


def was_fatal(fight: FightReader, request: Request) -> bool:
    """Whether it was the last thing to fell its target, who may have been healed since."""
    last = ""
    for _, event in current(_steps(fight)):
        if "toll" in event and event["toll"]["fell"]:
            last = request_in(event) if event["target"] == request["follows"]["target"] else last
    return last == request["id"]


def came_through(fight: FightReader) -> list[Participant]:
    """Those who were alive at its end, whatever has become of them since."""
    keys = [key for e in _events(fight) if e["kind"] == "ended" for key in e["survivors"]]
    return [each for each in fight.everyone() if each.id in keys] or fight.survivors()


def unshared_experience(fight: FightReader) -> int:
    """What the GM gave as its total when it ended, until that has reached the sheets."""
    total = 0
    for event in _events(fight):
        if event["kind"] == "ended" and fight.rules.experience_vital:
            total = event["spent"]
        elif event["kind"] == "grew":
            total = 0
    return total


def rolls_of(step: HistoryStep) -> list[str]:
    return list(dict.fromkeys(filter(None, map(roll_in, step["events"]))))
