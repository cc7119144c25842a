"""A table's feed, worded from its history and its latest fight's."""

from collections.abc import Iterable

from rules.wording import sentence
from ui.state.calls.board import Board, answer_ids
from ui.state.calls.wording import call_text
from ui.state.fights.reading import FightReader
from ui.state.fights.story import event_text
from ui.state.fights.wording import deed_in, deed_text
from ui.state.formats.history_records import Event, Happened, HistoryStep, number_of
from ui.state.formats.records import Call, LogEntry
from ui.state.formats.request_records import Decision, Purpose
from ui.state.formats.shared import (
    call_from,
)
from ui.state.formats.table_records import GM, Table
from ui.state.formats.view_records import (
    MAX_FEED,
    FeedItem,
    ItemKind,
)
from ui.state.history import current, latest_steps
from ui.state.log.verdicts import verdicts
from ui.state.log.wording import outcomes_text, ruling_text
from ui.state.projection.rolls import project_call, project_roll, results_lines, said_lines
from ui.state.storage.collections import CALLS, LOG, TABLES
from ui.state.storage.records import Records
from ui.state.table.audience import told_of
from ui.state.table.pending import for_the_feed

_FIGHT_STEPS_TOLD = 2 * MAX_FEED
_ANNOUNCED = (Happened.ENDED, Happened.REVEALED, Happened.CHANGED_SIDES, Happened.GREW)
_ROLLED_IN_A_FIGHT = (Happened.HIT, Happened.MISSED, Happened.ANSWERED)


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


class Feed:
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
        """With nobody's vitals, and nothing of a foe that is hidden but the blows that it deals."""
        if not (fight := self._fight):
            return ""
        actor, targets = (
            fight.find(event["actor"]),
            list(filter(None, map(fight.find, event["targets"]))),
        )
        subjects = filter(None, [actor] if event["kind"] == Happened.ANSWERED else targets)
        if any(each.data["hidden"] for each in subjects):
            return ""
        told = event | {"vitals": []}
        if event["kind"] == Happened.ANSWERED and any(each.is_disguised for each in targets):
            told["detail"] = ""
        request = fight.request(event["request"])
        if (
            request
            and request["purpose"] in (Purpose.DEED, Purpose.CHECK)
            and event["kind"] != Happened.ANSWERED
        ):
            deed = deed_in(request)
            deed["conditions"] = [each for each in deed["conditions"] if not each["secret"]]
            if event["kind"] == Happened.HIT:
                return sentence(
                    f"{fight.name(event['targets'][0])} fails {request['follows']['move']}"
                )
            if (
                deed != deed_in(request)
                and not (told := told | {"detail": deed_text(deed)})["detail"]
            ):
                return ""
        return event_text(fight, told)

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
            case Happened.EDITED:
                return _item(step, ItemKind.EDIT, event["outcome"].splitlines())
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
            is_a_deed = event["kind"] == Happened.AFFECTED and not event["roll"]
            if event["kind"] in _ANNOUNCED or is_a_deed:
                lines.append(self._fight_line(event))
            elif event["kind"] in _ROLLED_IN_A_FIGHT and event["roll"] not in self._seen:
                self._seen.add(event["roll"])
                now = self._came_of.get(event["roll"], event)
                line, actor = (
                    self._fight_line(now),
                    self._fight and self._fight.find(event["actor"]),
                )
                adds_its_name = (
                    line and actor and not actor.is_disguised and now["kind"] != Happened.ANSWERED
                )
                lines.append(
                    f"{line.removesuffix('.')} ({event['what']})." if adds_its_name else line
                )
        return _item(step, ItemKind.WORD, filter(None, lines)) if any(lines) else None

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
