"""A table's feed, worded from its history and its fights'."""

from collections.abc import Iterable, Sequence

from rules.fields import MAX_NAME
from rules.spoken import WORD
from ui.state.calls.board import Answer, Board, answer_ids
from ui.state.calls.wording import call_text
from ui.state.fights.reading import latest_fight
from ui.state.formats.beats import Beat, Moment, new_beat
from ui.state.formats.events import (
    Called,
    Decided,
    Edited,
    Event,
    Passed,
    Proposed,
    Results,
    SeatRolled,
    Shown,
    roll_in,
)
from ui.state.formats.history_records import HistoryStep
from ui.state.formats.records import LogEntry, Player
from ui.state.formats.request_records import State
from ui.state.formats.shared import call_from
from ui.state.formats.table_records import GM, Table
from ui.state.formats.view_records import MAX_FEED, UNJUDGED, FeedItem, ItemKind
from ui.state.history import latest_steps
from ui.state.log.verdicts import succeeded, verdicts
from ui.state.log.wording import outcomes_text, ruling_text
from ui.state.projection.fight_feed import STEPS_TOLD, FightFeed, rolls_with_dice, step_item
from ui.state.projection.rolls import project_call, project_roll, results_lines, said_lines
from ui.state.requests import group_of, request_answered_by
from ui.state.rolling.judging import name_of_roll
from ui.state.sheets.looks import named_sheet
from ui.state.sheets.reading import name_at_table
from ui.state.storage.collections import CALLS, LOG, REQUESTS, SHEETS, TABLES
from ui.state.storage.records import Records
from ui.state.table.audience import told_of
from ui.state.table.pending import for_the_feed

_BY_THE_GM = "Entered by the GM."


def _results_shown(steps: Iterable[HistoryStep]) -> set[str]:
    """The ids in the log of the answers whose outcomes these steps have told."""
    events = (event for step in steps for event in step["events"])
    return {key for event in events if event["kind"] == "results" for key in event["answers"]}


class Feed:
    """Words some steps of a table's history, along with those of any fights."""

    def __init__(
        self, records: Records, table: Table, steps: list[HistoryStep], fights: Sequence[FightFeed]
    ) -> None:
        self._records, self._table, self._steps, self._fights = records, table, steps, fights
        events = [event for step in steps for event in step["events"]]
        self._seen = {roll_in(event) for event in events if event["kind"] != "said"}
        self._shown = _results_shown(steps)
        self._shown_to_all = _results_shown(step for step in steps if not step["only_for"])

    def _verdict(self, step: HistoryStep, entry: LogEntry) -> Beat | None:
        """What its own dice and numbers do not tell."""
        if entry["aside"]:
            return None
        if in_a_fight := next(filter(None, (f.verdict(entry["id"]) for f in self._fights)), None):
            return in_a_fight
        shown = self._shown if step["only_for"] else self._shown_to_all
        is_revealed = entry["roll"]["secret"] and entry["id"] in shown
        is_revealed = is_revealed and not self._is_proposed(entry)
        if not (is_revealed and (outcome := outcomes_text(entry, True))):
            return None
        return new_beat(outcome, Moment.REVEALED) | {"tone": verdicts(entry)[0].tone}

    def _is_proposed(self, entry: LogEntry) -> bool:
        if not self._records.get(CALLS, group_of(entry["roll"]["request"])):
            return False
        request = request_answered_by(self._records, entry)
        return bool(request and not Answer(request, entry).counts)

    def _roll_item(self, step: HistoryStep, event: SeatRolled | Shown) -> FeedItem | None:
        number = event["number"] if event["kind"] == "seat rolled" else 0
        if not (entry := self._records.get(LOG, event["roll"])):
            deleted = step_item(step, ItemKind.PASS, ["made a roll that the GM has since deleted."])
            return deleted | {"number": number} if number else None
        is_shown = event["kind"] == "shown"
        roll = entry["roll"] if is_shown else project_roll(self._records, entry["roll"])
        if roll["said"] and entry["what"] != name_of_roll(roll):
            roll = roll | {"label": entry["what"][:MAX_NAME]}  # as the call named it
        is_for_a_seat = event["kind"] == "rolled for" and self._table["members"]["seats"]
        verdict = self._verdict(step, entry)
        by_the_gm = _BY_THE_GM if is_for_a_seat and not entry["origin"]["via"] else ""
        rulings = [] if roll["secret"] or entry["aside"] else verdicts(entry)
        ruled = (f"{each.outcome} ({ruling_text(each)})." for each in rulings if each.ruling)
        lines = [by_the_gm, *ruled, "" if verdict else event["verdict"], *self._settled_by(entry)]
        item = step_item(step, ItemKind.ROLL, filter(None, lines))
        item["beats"] = [verdict] if verdict else []
        item["round"] = max((each.round_of(entry["id"]) for each in self._fights), default=0)
        item["outcome"] = verdicts(entry)[0].outcome if verdict and roll["secret"] else ""
        if roll["secret"] and succeeded(entry) is None:
            item["outcome"] = UNJUDGED
        item.update({"rolls": [for_the_feed(roll)], "aside": entry["aside"]})
        item["proposed"] = self._is_proposed(entry)
        is_withheld = roll["secret"] and not (verdict or is_shown or item["round"])
        if is_withheld and WORD in roll["said"]:
            item["only_for"] = [GM]  # its outcome is all that there is to it
        return item | {"number": number}

    def _settled_by(self, entry: LogEntry) -> list[str]:
        """For the latest answer towards a tally that is now met or missed."""
        call = self._records.get(CALLS, group_of(entry["roll"]["request"]))
        if not (call and call["tally"]):
            return []
        board = Board(self._records, call)
        tally = None if board.has_a_secret else board.tally_settled_by(entry["id"])
        return [board.tally_text(tally)] if tally else []

    def _call_item(self, step: HistoryStep, event: Called | Results) -> FeedItem | None:
        if not (call := self._records.get(CALLS, event["call"])):
            return None
        if event["kind"] == "results":
            lines = results_lines(Board(self._records, call, event["answers"]))
            item = step_item(step, ItemKind.WORD, lines)
        else:
            others = [s["id"] for s in call["steps"] if s["id"] not in event["steps"]]
            told = project_call(call | {"held": [*call["held"], *others], "closed": False})
            if not told["steps"]:
                return None
            item = step_item(step, ItemKind.CALL, [call_text(call_from(told))])
            if event["kind"] == "call withdrawn":
                item.update({"kind": ItemKind.WORD, "lines": ["No longer asked:", *item["lines"]]})
        if step["only_for"] not in ([], [GM]):
            return item  # it stays that player's, whoever has the character now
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
                return step_item(step, ItemKind.PASS, []) | {"who": self._name(event)}
            case "proposed":
                how = f": “{event['how']}”" if event["how"] else "."
                item = step_item(step, ItemKind.PROPOSAL, [f"proposes {event['words']}{how}"])
                return item | {"who": self._name(event)}
            case "decided":
                may = "may" if event["agreed"] else "may not"
                line = f"{self._name(event)} {may} use {event['words']}."
                return step_item(step, ItemKind.WORD, [line])
            case "edited":
                item = step_item(step, ItemKind.EDIT, event["lines"]) | {"who": self._name(event)}
                return item | {"seat": event["seat"], "key": f"{event['seat']}.{event['number']}"}
            case "said":
                entry = self._records.get(LOG, event["roll"])
                return step_item(step, ItemKind.SAID, said_lines(entry, event["text"]))
            case "replied":
                return step_item(step, ItemKind.REPLY, [event["text"]]) | {
                    "replies_to": event["line"]
                }
            case "gave" if sheet := self._records.get(SHEETS, event["character"]):
                who = named_sheet(
                    sheet, Player(id=sheet["id"], name=name_at_table(self._records, sheet))
                )
                gifts = [new_beat(gift, Moment.GAIN, who) for gift in event["gifts"]]
                # One from before anyone had a seat was for the room, not for who joins later.
                readers = step["only_for"] or [GM] * bool(self._table["members"]["seats"])
                return step_item(step, ItemKind.BEATS) | {"beats": gifts, "only_for": readers}
            case "line" | "line of a call":
                kind = ItemKind.WORD if event["kind"] == "line" else ItemKind.CALL
                return step_item(step, kind, event["text"].splitlines())
        return None

    def items(self, since: int = 0) -> list[FeedItem]:
        """The earliest first. A fight's are those after the step with the number `since`."""
        found: list[FeedItem | None] = [
            item for fight in self._fights for item in fight.items(self._seen, since)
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
        return sorted(filter(None, found), key=lambda item: item["step"])


def rolls_told_in(steps: Iterable[HistoryStep]) -> list[str]:
    """The ids in the log that must be in memory before these steps can be worded."""
    events = (event for step in steps for event in step["events"])
    named = (e["answers"] if e["kind"] == "results" else [roll_in(e)] for e in events)
    return list(dict.fromkeys(key for keys in named for key in keys if key))


def rolls_in_the_fight(records: Records, game_id: str) -> list[str]:
    record = latest_fight(records, game_id)
    return (
        rolls_with_dice(record, latest_steps(records, record["id"], STEPS_TOLD)) if record else []
    )


def rolls_shown_at(records: Records, table_id: str) -> list[str]:
    """The ids in the log that must be in memory for a table's view."""
    shown = rolls_told_in(latest_steps(records, table_id, MAX_FEED))
    calls = (key for table in records.each(TABLES, [table_id]) for key in table["calls"])
    answers = (answer_ids(records, key) for key in calls)
    games = (table["invitation"]["game"] for table in records.each(TABLES, [table_id]))
    fought = (rolls_in_the_fight(records, game_id) for game_id in games)
    return [key for keys in (shown, *answers, *fought) for key in keys if key]
