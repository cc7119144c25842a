"""A table's feed, worded from its history and its latest fight's."""

from collections.abc import Iterable

from rules.wording import sentence
from ui.state.calls.board import Answer, Board, answer_ids
from ui.state.calls.wording import call_text
from ui.state.fights.reading import FightReader
from ui.state.fights.story import event_text
from ui.state.formats.events import (
    Answered,
    Blow,
    Called,
    Decided,
    Edited,
    Event,
    Passed,
    Proposed,
    Results,
    SeatRolled,
    Shown,
    request_in,
    roll_in,
)
from ui.state.formats.history_records import HistoryStep, number_of
from ui.state.formats.records import LogEntry
from ui.state.formats.request_records import Purpose, State
from ui.state.formats.shared import call_from
from ui.state.formats.table_records import GM, Table
from ui.state.formats.view_records import HOUR_MS, MAX_FEED, UNJUDGED, FeedItem, ItemKind, feed_item
from ui.state.history import current, latest_steps
from ui.state.log.verdicts import succeeded, verdicts
from ui.state.log.wording import outcomes_text, ruling_text
from ui.state.projection.rolls import project_call, project_roll, results_lines, said_lines
from ui.state.projection.story import as_players_see
from ui.state.requests import group_of, request_answered_by
from ui.state.sheets.reading import name_at_table
from ui.state.storage.collections import CALLS, LOG, REQUESTS, SHEETS, TABLES
from ui.state.storage.records import Records
from ui.state.table.audience import told_of
from ui.state.table.pending import for_the_feed

_BY_THE_GM = "Entered by the GM."
_FIGHT_STEPS_TOLD = 2 * MAX_FEED
_ANNOUNCED = ("ended", "revealed", "changed sides", "grew", "gained")


def _item(step: HistoryStep, kind: ItemKind, lines: Iterable[str]) -> FeedItem:
    number = number_of(step["id"])
    item = feed_item(f"{number}.{step['id'][-3:]}", kind, GM, lines)
    return item | {"step": number, "hour": step["time"] // HOUR_MS, "only_for": step["only_for"]}


class Feed:
    """Words a table's history and its latest fight's, for the players."""

    def __init__(self, records: Records, table: Table, fight: FightReader | None) -> None:
        self._records, self._table, self._fight = records, table, fight
        self._steps = latest_steps(records, table["id"], MAX_FEED)
        self._fight_steps = latest_steps(records, fight.id, _FIGHT_STEPS_TOLD) if fight else []
        events = [event for step in self._steps for event in step["events"]]
        self._seen = {roll_in(event) for event in events if event["kind"] != "said"}
        self._shown = {key for e in events if e["kind"] == "results" for key in e["answers"]}
        standing = [event for _, event in current(self._fight_steps) if request_in(event)]
        self._came_of = {roll_in(event): event for event in standing if roll_in(event)}

    def _fight_line(self, event: Event) -> str:
        told = self._fight and as_players_see(self._fight, event)
        return event_text(self._fight, told) if self._fight and told else ""

    def _verdict(self, entry: LogEntry) -> str:
        if entry["aside"]:
            return ""
        if event := self._came_of.get(entry["id"]):
            return self._fight_line(event)
        if entry["roll"]["secret"]:
            return sentence(outcomes_text(entry, True)) if entry["id"] in self._shown else ""
        return " ".join(f"{v.outcome} ({ruling_text(v)})." for v in verdicts(entry) if v.ruling)

    def _is_proposed(self, entry: LogEntry) -> bool:
        request = request_answered_by(self._records, entry)
        is_in_a_call = request and request["purpose"] == Purpose.CALL
        return bool(request and is_in_a_call and not Answer(request, entry).counts)

    def _roll_item(self, step: HistoryStep, event: SeatRolled | Shown) -> FeedItem | None:
        number = event["number"] if event["kind"] == "seat rolled" else 0
        if not (entry := self._records.get(LOG, event["roll"])):
            deleted = _item(step, ItemKind.PASS, ["made a roll that the GM has since deleted."])
            return deleted | {"number": number} if number else None
        is_shown = event["kind"] == "shown"
        roll = entry["roll"] if is_shown else project_roll(self._records, entry["roll"])
        verdict, by_the_gm = self._verdict(entry), _BY_THE_GM * (event["kind"] == "rolled for")
        lines = [by_the_gm, verdict or event["verdict"], *self._settled_by(entry)]
        item = _item(step, ItemKind.ROLL, filter(None, lines))
        item["outcome"] = verdicts(entry)[0].outcome if verdict and roll["secret"] else ""
        if roll["secret"] and succeeded(entry) is None:
            item["outcome"] = UNJUDGED
        item.update({"rolls": [for_the_feed(roll)], "aside": entry["aside"]})
        item["proposed"] = self._is_proposed(entry)
        return item | {"number": number}

    def _settled_by(self, entry: LogEntry) -> list[str]:
        """For the latest answer towards a tally that is now met or missed."""
        call = self._records.get(CALLS, group_of(entry["roll"]["request"]))
        if not (call and call["tally"]):
            return []
        board = Board(self._records, call)
        if not (tally := board.tally_settled_by(entry["id"])):
            return []
        is_secret = any(step["secret"] for step in call["steps"])
        return ["No more rolls are needed." if is_secret else board.tally_text(tally)]

    def _call_item(self, step: HistoryStep, event: Called | Results) -> FeedItem | None:
        if not (call := self._records.get(CALLS, event["call"])):
            return None
        if event["kind"] == "results":
            lines = results_lines(Board(self._records, call, event["answers"]))
            item = _item(step, ItemKind.WORD, lines)
        else:
            others = [s["id"] for s in call["steps"] if s["id"] not in event["steps"]]
            told = project_call(call | {"held": [*call["held"], *others], "closed": False})
            if not told["steps"]:
                return None
            item = _item(step, ItemKind.CALL, [call_text(call_from(told))])
            if event["kind"] == "call withdrawn":
                item.update({"kind": ItemKind.WORD, "lines": ["No longer asked:", *item["lines"]]})
        return item | {"only_for": told_of(self._records, self._table, call) or step["only_for"]}

    def _name(self, event: Passed | Proposed | Decided | Edited) -> str:
        """Its character's or, for an event from an earlier release, its seat's."""
        if sheet := self._records.get(SHEETS, event["character"]):
            return name_at_table(self._records, sheet)
        seat = self._table["members"]["seats"].get(event["seat"])
        return seat["name"] if seat else "Someone"

    def _table_item(self, step: HistoryStep, event: Event) -> FeedItem | None:
        match event["kind"]:
            case "seat rolled" | "shown" | "rolled for":
                return self._roll_item(step, event)
            case "called" | "call withdrawn" | "results":
                return self._call_item(step, event)
            case "passed":
                request = self._records.get(REQUESTS, event["request"])
                if request and request["state"] in (State.OPEN, State.ANSWERED):
                    return None  # it was taken back
                return _item(step, ItemKind.PASS, []) | {"who": self._name(event)}
            case "proposed":
                how = f": “{event['how']}”" if event["how"] else "."
                item = _item(step, ItemKind.PROPOSAL, [f"proposes {event['words']}{how}"])
                return item | {"who": self._name(event)}
            case "decided":
                may = "may" if event["agreed"] else "may not"
                line = f"{self._name(event)} {may} use {event['words']}."
                return _item(step, ItemKind.WORD, [line])
            case "edited":
                item = _item(step, ItemKind.EDIT, event["lines"]) | {"who": self._name(event)}
                return item | {"seat": event["seat"], "key": f"{event['seat']}.{event['number']}"}
            case "said":
                entry = self._records.get(LOG, event["roll"])
                return _item(step, ItemKind.WORD, said_lines(entry, event["text"]))
            case "line" | "line of a call":
                kind = ItemKind.WORD if event["kind"] == "line" else ItemKind.CALL
                return _item(step, kind, event["text"].splitlines())
        return None

    def _unseen_roll_line(self, event: Blow | Answered) -> str:
        """What has come of a roll that was made on the GM's device."""
        self._seen.add(event["roll"])
        if not (now := self._came_of.get(event["roll"])):
            return ""  # another answer has taken its place
        return self._fight_line(now)

    def _fight_item(self, step: HistoryStep) -> FeedItem | None:
        """What came of rolls that the table did not see, what was done to anyone, and the end."""
        lines = []
        for event in step["events"]:
            match event["kind"]:
                case "affected" if not event["roll"]:
                    lines.append(self._fight_line(event))
                case "hit" | "missed" | "answered" | "failed" if event["roll"] not in self._seen:
                    lines.append(self._unseen_roll_line(event))
                case kind if kind in _ANNOUNCED:
                    lines.append(self._fight_line(event))
        return _item(step, ItemKind.WORD, filter(None, lines)) if any(lines) else None

    def items(self) -> list[FeedItem]:
        since = self._table["opened_at"]
        found = [
            self._fight_item(step)
            for step in self._fight_steps
            if self._fight and step["label"] and number_of(step["id"]) > since
        ]
        for step in self._steps:
            for event in step["events"]:
                item = self._table_item(step, event)
                if item and "command" in event:
                    # The key that its sender gave it, so that it takes the place of their own.
                    item.update(
                        {"seat": event["seat"], "key": f"{event['seat']}.{event['command']}"}
                    )
                found.append(item)
        return sorted(filter(None, found), key=lambda item: item["step"])[-MAX_FEED:]


def rolls_shown_at(records: Records, table_id: str) -> list[str]:
    """The ids in the log that must be in memory for a table's view."""
    events = (e for step in latest_steps(records, table_id, MAX_FEED) for e in step["events"])
    shown = (e["answers"] if e["kind"] == "results" else [roll_in(e)] for e in events)
    calls = (key for table in records.each(TABLES, [table_id]) for key in table["calls"])
    answers = (answer_ids(records, key) for key in calls)
    return [key for keys in (*shown, *answers) for key in keys if key]
