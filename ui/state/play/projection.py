"""The one way out. Every link and message is made here, and only this file knows what is secret.

Players never get a secret step's numbers, a foe's numbers or vitals, the dice of the GM's rolls in
a fight, or the outcome against a secret number before the GM shows it.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from rules.catalog import KINDS, game_of
from rules.fields import Number
from rules.fighting import Side
from rules.targets import Targets
from rules.wording import listed, sentence
from ui.state.calls.board import Board, answer_ids
from ui.state.calls.pacing import steps_out
from ui.state.calls.requests import as_asked_in, owed_request
from ui.state.calls.wording import call_text, step_name, tally_text
from ui.state.fights.asking import asked_by
from ui.state.fights.participants import Participant
from ui.state.fights.reading import FightReader, fights_of, roller_of
from ui.state.fights.story import event_text
from ui.state.fights.wording import phase_text
from ui.state.formats.checks import MAX_STEPS
from ui.state.formats.fight_records import Stage
from ui.state.formats.history_records import Event, Happened, HistoryStep, number_of
from ui.state.formats.records import Call, LogEntry, RollRecord, Step
from ui.state.formats.request_records import Decision, Request, State
from ui.state.formats.shapes import only
from ui.state.formats.shared import (
    SharedCall,
    SharedStep,
    VitalsReport,
    call_from,
)
from ui.state.formats.table_records import GM, Table
from ui.state.formats.view_records import (
    MAX_CALLS,
    MAX_FEED,
    FeedItem,
    FighterView,
    FightView,
    ItemKind,
    View,
    blank_view,
)
from ui.state.history import current, latest_steps
from ui.state.log.verdicts import verdicts
from ui.state.log.wording import chat_text, outcome_text, outcomes_text, ruling_text
from ui.state.open_table import is_gms
from ui.state.requests import group_of, ticket_of
from ui.state.sheets.reading import known_vitals
from ui.state.storage.collections import CALLS, FIGHTS, LOG, SHEETS, TABLES
from ui.state.storage.records import Records
from ui.state.table.audience import player_at, player_in, told_of
from ui.state.table.pending import for_the_feed, players_view

_FIGHT_STEPS_TOLD = 2 * MAX_FEED
_ROLLED_IN_A_FIGHT = (Happened.HIT, Happened.MISSED, Happened.ANSWERED)


# Calls and rolls, for a link or a table.


def _without_numbers(kind: str, fields: Mapping[str, str]) -> dict[str, str]:
    secret = {
        f.name for f in KINDS[kind].fields if f.giver == "gm" and isinstance(f, Number | Targets)
    }
    return {name: text for name, text in fields.items() if name not in secret}


def _project_step(step: Step) -> SharedStep:
    fields = _without_numbers(step["kind"], step["fields"]) if step["secret"] else step["fields"]
    return only(SharedStep, {**step, "fields": fields})


def project_call(call: Call) -> SharedCall:
    """With only the steps that are out. A tally is told only along with all that it counts."""
    steps = list(map(_project_step, steps_out(call)))
    tally = call["tally"] if len(steps) == len(call["steps"]) else 0
    return only(SharedCall, {**call, "steps": steps, "tally": tally})


def project_requests(fight: FightReader, requests: Sequence[Request]) -> list[SharedCall]:
    """Rolls that are owed in a fight, as calls of a size that a link takes."""
    steps = [_project_step(asked_by(fight, request).step) for request in requests]
    return [
        SharedCall(
            id=fight.id,
            stake="",
            players=[],
            steps=steps[start : start + MAX_STEPS],
            tally=0,
            settings=fight.settings,
        )
        for start in range(0, len(steps), MAX_STEPS)
    ]


def project_roll(records: Records, roll: RollRecord) -> RollRecord:
    """Against a secret number, it is as its roller saw it: with no target and no ruling."""
    if not roll["secret"]:
        return roll
    kind = KINDS[roll["kind"]]
    fields = _without_numbers(kind.id, roll["fields"])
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
    reports: dict[str, VitalsReport]


def project_results(records: Records, entries: Sequence[LogEntry]) -> SharedResults:
    """With the vitals of each character that rolled on this device."""
    has_a_secret = [each["roll"]["secret"] and bool(each["shown"]["lines"]) for each in entries]
    lines = [
        outcome_text(e, True) if hide else chat_text(e)
        for e, hide in zip(entries, has_a_secret, strict=True)
    ]
    reports = {
        entry["roll"]["player"]["id"]: VitalsReport(
            revision=sheet["edited"], vitals=known_vitals(sheet)
        )
        for entry in entries
        if (sheet := records.get(SHEETS, entry["origin"]["sheet"]))
        if not (sheet["creature"] or entry["origin"]["via"])
    }
    return SharedResults(
        "\n".join(lines), [project_roll(records, e["roll"]) for e in entries], reports
    )


def said_lines(entry: LogEntry | None, text: str) -> list[str]:
    """The GM's words, after the outcome of any roll that they are about."""
    outcome = outcome_text(entry, entry["roll"]["secret"]) if entry else ""
    return [line for line in (outcome, text) if line]


def results_lines(board: Board) -> list[str]:
    """A call's outcomes, with no secret number."""
    call = board.call
    lines = [sentence(call["stake"])] if call["stake"] else []
    for place, step in enumerate(call["steps"]):
        lines += [
            outcome_text(each.entry, step["secret"])
            if each.counts
            else f"{each.player['name']} proposed {each.proposal}:"
            f" {each.request['decision'] or 'not yet decided'}."
            for each in board.steps[place]
        ]
        if waiting := [player["name"] for player in board.waiting(place)]:
            lines.append(f"{step_name(step)}: waiting for {listed(waiting)}.")
    if tallies := board.tallies():
        lines += [tally_text(call), *map(board.tally_text, tallies)]
    return lines


# A table.


def _fighter(
    fight: FightReader, who: Participant, offers: Mapping[str, dict[str, str]]
) -> FighterView:
    return {
        "due": fight.acts_in(fight.phase, who) and not who.data["acted"] and bool(who.moves),
        "speed": who.speed,
        "forbidden": list(who.forbidden),
        "reactions": offers.get(who.id, {}),
    }


def _project_fight(fight: FightReader, seats: Mapping[str, str]) -> FightView:
    """`seats` are by sheet. A foe's id names its fight, so that a late attack hits nobody."""
    offers: dict[str, dict[str, str]] = {}
    for offer in fight.reactions().values():
        offers.setdefault(offer.reactor, {})[f"{fight.id}.{offer.against}"] = offer.name
    party = (each for each in fight.standing(Side.PARTY) if each.player["id"] in seats)
    return {
        "id": fight.id,
        "round": fight.record["round"],
        "phase": phase_text(fight),
        "declaring": bool(fight.phase and fight.phase.declaring),
        "foes": [{"id": f"{fight.id}.{e.id}", "name": e.name} for e in fight.standing(Side.FOES)],
        "party": {seats[each.player["id"]]: _fighter(fight, each, offers) for each in party},
    }


def _owed_in_calls(records: Records, table: Table) -> Iterator[tuple[SharedCall, list[Request]]]:
    """For each open call and each seat, the steps that its player still owes."""
    for call in records.each(CALLS, table["calls"]):
        board = Board(records, call)
        for key, seat in table["members"]["seats"].items():
            who = player_in(table, key, call)
            asked = (step for n, step in enumerate(call["steps"]) if board.is_asked(n, who))
            owed = [request for step in asked if (request := owed_request(records, step, who))]
            steps: list[Step] = [
                as_asked_in(call, r).step | {"roller": player_at(seat)} for r in owed
            ]
            if steps:
                yield project_call({**call, "steps": steps, "players": [], "tally": 0}), owed


def _owed_in_the_fight(
    fight: FightReader, sheets: Iterable[str]
) -> Iterator[tuple[SharedCall, list[Request]]]:
    for key, group in groupby(fight.owed().values(), roller_of):
        if fight.get(key).player["id"] in sheets:
            owed = list(group)[:MAX_STEPS]
            yield project_requests(fight, owed)[0], owed


def _item(step: HistoryStep, kind: ItemKind, lines: Iterable[str]) -> FeedItem:
    number = number_of(step["id"])
    return FeedItem(
        key=f"{number}.{step['id'][-3:]}",
        kind=kind,
        seat=GM,
        step=number,
        number=0,
        rolls=[],
        lines=list(lines),
        only_for=[],
    )


class _Feed:
    """Words a table's history and its latest fight's, for the players."""

    def __init__(self, records: Records, table: Table, fight: FightReader | None) -> None:
        self._records, self._table, self._fight = records, table, fight
        self._steps = latest_steps(records, table["id"], MAX_FEED)
        self._fight_steps = latest_steps(records, fight.id, _FIGHT_STEPS_TOLD) if fight else []
        events = [event for step in self._steps for event in step["events"]]
        self._seen = {event["roll"] for event in events if event["kind"] != Happened.SAID}
        self._shown = {key for e in events if e["kind"] == Happened.RESULTS for key in e["targets"]}
        self._came_of = {
            e["roll"]: e for _, e in current(self._fight_steps) if e["roll"] and e["request"]
        }

    def _fight_line(self, event: Event) -> str:
        """With nobody's vitals."""
        return event_text(self._fight, {**event, "vitals": []}) if self._fight else ""

    def _verdict(self, entry: LogEntry) -> str:
        if event := self._came_of.get(entry["id"]):
            return self._fight_line(event)
        if entry["roll"]["secret"]:
            return sentence(outcomes_text(entry, True)) if entry["id"] in self._shown else ""
        return " ".join(f"{v.outcome} ({ruling_text(v)})." for v in verdicts(entry) if v.ruling)

    def _roll_item(self, step: HistoryStep, event: Event) -> FeedItem | None:
        if not (entry := self._records.get(LOG, event["roll"])):
            return None
        is_shown = event["kind"] == Happened.SHOWN
        roll = entry["roll"] if is_shown else project_roll(self._records, entry["roll"])
        lines = filter(None, [self._verdict(entry) or event["outcome"]])
        return _item(step, ItemKind.ROLL, lines) | {
            "rolls": [for_the_feed(roll)],
            "number": event["amount"],
        }

    def _call_item(self, step: HistoryStep, event: Event, call: Call) -> FeedItem | None:
        if event["kind"] == Happened.RESULTS:
            lines = results_lines(Board(self._records, call, event["targets"]))
            item = _item(step, ItemKind.WORD, lines)
        else:
            others = [s["id"] for s in call["steps"] if s["id"] not in event["targets"]]
            told = project_call(call | {"held": [*call["held"], *others], "closed": False})
            if not told["steps"]:
                return None
            item = _item(step, ItemKind.CALL, [call_text(call_from(told))])
        return item | {"only_for": told_of(self._table, call)}

    def _table_item(self, step: HistoryStep, event: Event) -> FeedItem | None:
        call = self._records.get(CALLS, event["what"])
        match event["kind"]:
            case Happened.ROLLED | Happened.SHOWN:
                return self._roll_item(step, event)
            case Happened.PASSED:
                return _item(step, ItemKind.PASS, [])
            case Happened.CALLED | Happened.RESULTS if call:
                return self._call_item(step, event, call)
            case Happened.PROPOSED:
                how = event["outcome"] and f": “{event['outcome']}”"
                return _item(step, ItemKind.PROPOSAL, [f"proposes {event['what']}{how or '.'}"])
            case Happened.DECIDED if seat := self._table["members"]["seats"].get(
                event["targets"][0]
            ):
                may = "may" if event["outcome"] == Decision.ACCEPTED else "may not"
                return _item(step, ItemKind.WORD, [f"{seat['name']} {may} use {event['what']}."])
            case Happened.SAID:
                entry = self._records.get(LOG, event["roll"])
                return _item(step, ItemKind.WORD, said_lines(entry, event["detail"]))
            case Happened.TEXT:
                return _item(step, ItemKind(event["what"]), event["detail"].splitlines())
        return None

    def _fight_item(self, step: HistoryStep) -> FeedItem | None:
        """What came of rolls that the table did not see, and the fight's end."""
        lines = []
        for event in step["events"]:
            if event["kind"] == Happened.ENDED:
                lines.append(self._fight_line(event))
            elif event["kind"] in _ROLLED_IN_A_FIGHT and event["roll"] not in self._seen:
                self._seen.add(event["roll"])
                now = self._came_of.get(event["roll"], event)
                line, is_named = self._fight_line(now), now["kind"] == Happened.ANSWERED
                lines.append(line if is_named else f"{line.removesuffix('.')} ({event['what']}).")
        return _item(step, ItemKind.WORD, lines) if lines else None

    def items(self) -> list[FeedItem]:
        since, seats = self._table["opened_at"], self._table["members"]["seats"]
        found = [
            self._fight_item(s)
            for s in self._fight_steps
            if s["label"] and number_of(s["id"]) > since
        ]
        for step in self._steps:
            for event in step["events"]:
                seat = event["actor"]
                if (seat in seats or not seat) and (item := self._table_item(step, event)):
                    item["only_for"] = item["only_for"] or event["only_for"]
                    if seat:
                        item.update({"seat": seat, "key": f"{seat}.{event['detail']}"})
                    found.append(item)
        return sorted(filter(None, found), key=lambda item: item["step"])[-MAX_FEED:]


def rolls_shown_at(records: Records, table_id: str) -> list[str]:
    """The ids in the log that must be in memory for a table's view."""
    events = (e for step in latest_steps(records, table_id, MAX_FEED) for e in step["events"])
    shown = (e["targets"] if e["kind"] == Happened.RESULTS else [e["roll"]] for e in events)
    calls = (key for table in records.each(TABLES, [table_id]) for key in table["calls"])
    answers = (answer_ids(records, key) for key in calls)
    return [key for keys in (*shown, *answers) for key in keys if key]


def has_seen(records: Records, table: Table, entry_id: str) -> bool:
    """Whether a roll is in everyone's feed."""
    events = (e for step in latest_steps(records, table["id"], MAX_FEED) for e in step["events"])
    return any(
        e["roll"] == entry_id and e["kind"] != Happened.SAID and not e["only_for"] for e in events
    )


def project_table(records: Records, table: Table) -> View:
    """All that the GM tells the seated players. It is sent as its shared and its private parts."""
    seats, view = table["members"]["seats"], blank_view()
    by_sheet = {seat["sheet"]: key for key, seat in seats.items()}
    game_id = table["invitation"]["game"]
    latest = fights_of(records, game_id, Stage.INITIATIVE, Stage.RUNNING) or fights_of(
        records, game_id, Stage.ENDED
    )
    fight = FightReader(records, latest[0]) if latest else None
    owed = list(_owed_in_calls(records, table))
    if fight and fight.record["stage"] != Stage.ENDED:
        view["fights"] = [_project_fight(fight, by_sheet)]
        owed = [*_owed_in_the_fight(fight, by_sheet), *owed]
    for key, seat in seats.items():
        stamp = table["channel"]["stamps"].get(seat["identity"], 0)
        view["seats"][key] = {"identity": seat["identity"], "player": player_at(seat)}
        view["receipts"][key] = {
            "stamp": stamp,
            "command": seat["heard"],
            "rolls": seat["rolls"],
            "report": seat["report"],
        }
    view["calls"] = [call for call, _ in owed[:MAX_CALLS]]
    view["passed"] = sorted(
        ticket_of(r) for _, own in owed for r in own if r["state"] == State.PASSED
    )
    view["proposed"] = sorted(ticket_of(r) for _, own in owed for r in own if r["proposed"])
    view["private"] = [c["id"] for c in records.each(CALLS, table["calls"]) if told_of(table, c)]
    view["feed"] = _Feed(records, table, fight).items()
    return view


def _part(view: View, calls: list[SharedCall], feed: list[FeedItem]) -> View:
    tickets = {step["id"] for call in calls for step in call["steps"]}
    return view | {
        "calls": calls,
        "private": [key for key in view["private"] if any(call["id"] == key for call in calls)],
        "passed": [each for each in view["passed"] if each in tickets],
        "proposed": [each for each in view["proposed"] if each in tickets],
        "feed": feed,
    }


def shared_part(view: View) -> View:
    """What every seat may read of the GM's view."""
    calls = [call for call in view["calls"] if call["id"] not in view["private"]]
    return _part(view, calls, [item for item in view["feed"] if not item["only_for"]])


def private_part(view: View, seat: str) -> View:
    """What only this seat may read. It does not say who else may."""
    theirs = (c for c in view["calls"] if c["steps"][0]["roller"] == view["seats"][seat]["player"])
    calls = [call for call in theirs if call["id"] in view["private"]]
    feed = [item | {"only_for": [seat]} for item in view["feed"] if seat in item["only_for"]]
    return _part(view, calls, feed) | {"seats": {}, "receipts": {}, "fights": [], "stamp": 0}


def view_at(records: Records, table: Table) -> View:
    """What this device shows of a table. The GM sees all that any player is told."""
    return project_table(records, table) if is_gms(table) else players_view(table)
