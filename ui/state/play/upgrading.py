"""Moves what format 2 kept in answers, fights and tables into requests, history and the log.

Each record is moved whole or left as it is. Ids depend on nothing but the records, so two tabs, or
two imports of one backup, come to the same result.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from rules.catalog import GAMES
from rules.errors import RollError
from rules.fighting import Side
from rules.sheets import DEAD
from ui.state.calls.actions import take_answer
from ui.state.calls.board import NO_NAME
from ui.state.calls.players import as_named_in
from ui.state.calls.requests import owed_request, unanswered_request
from ui.state.formats import from_format_1, from_format_2, from_play_1
from ui.state.formats.fight_records import Stage
from ui.state.formats.from_format_2 import Json
from ui.state.formats.history_records import (
    Event,
    Happened,
    HistoryStep,
    Undo,
    new_event,
    nothing_to_undo,
    number_of,
)
from ui.state.formats.ids import log_id
from ui.state.formats.records import (
    FIRST_TARGET,
    LogEntry,
    RollRecord,
    Step,
    Via,
    no_origin,
    nobody,
)
from ui.state.formats.request_records import Decision, Hit, Purpose, Request, State
from ui.state.formats.shapes import conform
from ui.state.formats.shared import SharedRoll, roll_from
from ui.state.formats.table_records import GM
from ui.state.formats.untrusted import Refused, read_json
from ui.state.formats.versions import Versions
from ui.state.games import fight_rules
from ui.state.history import step_id
from ui.state.log.actions import find_logged
from ui.state.play.seated import called_step
from ui.state.requests import new_request, reopen
from ui.state.rolling.judging import entry_of
from ui.state.sheets.reading import known_vitals
from ui.state.sheets.vitals import difference
from ui.state.storage.actions import Change, Counted, Written, action
from ui.state.storage.collections import FIGHTS, HISTORY, LOG, REQUESTS, SHEETS, TABLES
from ui.state.storage.database import Place
from ui.state.storage.edits import backwards, differences, with_edits
from ui.state.storage.records import Records
from ui.state.table.audience import roller_for
from ui.state.undo import undo_of

ANSWERS, FIGHT_STEPS = "answers", "fight_steps"
_ANSWER_VERSIONS = Versions(from_format_1.answer)
_MISSHAPEN = (Refused, RollError, LookupError, TypeError, AttributeError, ValueError)


def roll_ids_in(records: Records, places: Iterable[Place]) -> set[str]:
    """Every word in these records that could be a roll's id, whose entry should be at hand."""
    texts = (records.text(place) or "" for place in places)
    return {word for text in texts for word in re.findall(r'"(\w{6}|\w{4})\\?"', text)}


def _old(change: Change, place: Place) -> Any:
    stored: Any = read_json(change.records.text(place) or "")
    if place.collection == ANSWERS:
        return _ANSWER_VERSIONS.upgrade(stored["record"], stored["format"])
    return stored["record"]


def _in_the_log(change: Change, roll: RollRecord, via: Via, time: int) -> LogEntry:
    entry = find_logged(change, roll) or entry_of(
        change.records, roll, no_origin(via), log_id(time, "", roll["id"]), time
    )
    change.add(LOG, entry)
    return entry


def _roll(old: Json) -> RollRecord:
    return conform(from_format_2.roll(old), RollRecord)


def _move_answer(change: Change, place: Place) -> None:
    old = _old(change, place)
    roll = _roll(old["roll"])
    entry = _in_the_log(change, roll, Via.HERE if roll["said"] else Via.LINK, old["time"])
    if not (called := called_step(change, roll["request"])):
        return
    player = as_named_in(called[0], roll["player"])
    request = unanswered_request(
        change, called[1], player if player["id"] else {"id": roll["id"], "name": NO_NAME}
    )
    with change.unless_refused():  # one that does not fit its call was left off its board
        take_answer(change, called[0], request, {"roll": roll, "origin": entry["origin"]})
        if old["decision"] == "removed":
            change.edit(REQUESTS, request["id"], lambda stored: reopen(stored, entry["id"]))
        else:
            change.edit(
                REQUESTS, request["id"], lambda r: r.update({"decision": Decision(old["decision"])})
            )


def _prompt_request(change: Change, old: Json, part: str, key: str) -> Request:
    prompt, game = old[part][key], GAMES[old["game"]]
    attacker, target = prompt["attacker"], prompt.get("victim", "")
    if part == "asks":
        initiative = fight_rules(game.id).initiative
        opens = initiative and prompt["kind"] == initiative.id
        purpose = Purpose.DEFENSE if attacker else Purpose.INITIATIVE if opens else Purpose.DEATH
        kind, fields, allowed = prompt["kind"], prompt["fields"], prompt["allowed"]
    else:  # it was not kept which roll led to it
        purpose, fields, allowed = Purpose.ATTACK, {}, {}
        kind = (
            prompt["roll"]["kind"]
            if part == "loose"
            else next(k.id for k in game.kinds if k.outcomes)
        )
    step = Step(
        id=f"{old['id']}.{key}",
        kind=kind,
        fields=fields,
        allowed=allowed,
        roller=nobody(),
        secret=part != "asks",
        target_ids=[FIRST_TARGET] * bool(fields),
    )
    request = new_request(step, purpose, prompt["order"])
    request["state"], follows = State.OPEN if part == "asks" else State.ANSWERED, request["follows"]
    follows.update({"attacker": attacker, "target": target, "damage": prompt.get("damage", "")})
    if part == "openings":
        follows.update({"attacker": target, "target": attacker, "reactions": [prompt["what"]]})
    elif part == "loose":
        roll = _roll(prompt["roll"])
        meant = roll["target_ids"][0] if len(roll["target_ids"]) == 1 else ""
        follows.update({"hit": Hit.NEEDS_TARGET, "target": meant})
        request["answer"] = _in_the_log(change, roll | {"target_ids": []}, Via.LINK, old["time"])[
            "id"
        ]
    else:
        follows.update({"move": prompt["what"], "outcome": prompt.get("outcome", "")})
        follows["hit"] = Hit.WAITING if part == "hits" else Hit.NONE
    return request


def _characters(change: Change, old: Json) -> Iterator[tuple[str, Json]]:
    for key, combatant in old["combatants"].items():
        if (sheet := change.find(SHEETS, combatant["sheet"])) and not sheet["creature"]:
            yield key, combatant


def _as_records(change: Change, old: Json) -> dict[Place, Any]:
    """A fight of version 1 as today's fight and requests."""
    fight = FIGHTS.read(old, 1)
    for key, _ in _characters(change, old):
        fight["combatants"][key]["values"].pop(DEAD.name, None)  # it goes on the sheet
    requests = (
        _prompt_request(change, old, part, key) for part in from_play_1.PROMPTS for key in old[part]
    )
    return {Place(FIGHTS.name, old["id"]): fight} | {
        Place(REQUESTS.name, r["id"]): REQUESTS.accept(r) for r in requests
    }


def _deaths(change: Change, old: Json) -> dict[str, int]:
    return {each["sheet"]: int("dead" in each["marks"]) for _, each in _characters(change, old)}


def _undo_between(change: Change, before: Json, after: Json, moved: Json) -> Undo:
    was, now = _as_records(change, before), _as_records(change, after)
    died = difference(_deaths(change, after), _deaths(change, before))
    return undo_of(
        [
            *(Written(place, was.get(place), now.get(place)) for place in was | now),
            *(Counted(sheet, amounts) for sheet, amounts in moved.items()),
            *(Counted(sheet, {DEAD.name: n}) for sheet, n in died.items()),
        ]
    )


def _spent(change: Change, old: Json) -> int:
    """Version 1 counted how far the party's vital had risen since each of them joined."""
    vital, total = fight_rules(old["game"]).experience_vital, 0
    for each in (c for c in old["combatants"].values() if c["side"] == Side.PARTY):
        now = known_vitals(change.find(SHEETS, each["sheet"])).get(vital)
        total += max(
            (int(each["wounds"].get(vital) or 0) if now is None else now) - each["began"], 0
        )
    return total


def _add_step(
    change: Change,
    key: str,
    events: list[Event],
    number: int = 0,
    label: str = "",
    undo: Undo | None = None,
) -> None:
    change.add(
        HISTORY,
        HistoryStep(
            id=key, round=number, label=label, events=events, undo=undo or nothing_to_undo()
        ),
    )


def _move_steps(change: Change, old: Json, places: list[Place]) -> None:
    """Each step's undo is found by winding the old record back through them."""
    vital, after = fight_rules(old["game"]).experience_vital, old
    unplaced = _spent(change, old)
    for place in sorted(places, reverse=True) if old["stage"] != Stage.PREPARED else ():
        step = _old(change, place)
        events = [new_event(Happened.TEXT, detail=line) for line in step["lines"]]
        for key in (key for key in change.keys(LOG) if key.endswith(tuple(step["rolls"]))):
            events.append(new_event(Happened.ROLLED, roll=key))
            change.edit(LOG, key, lambda e: e["roll"].update({"request": f"{old['id']}.earlier"}))
        if step["rolls"] and (spent := sum(own.get(vital, 0) for own in step["moved"].values())):
            events.append(new_event(Happened.SPENT, amount=spent))
            unplaced -= spent
        before = with_edits(backwards(step["edits"]), after)
        undo = _undo_between(change, before, after, step["moved"]) if step["label"] else None
        _add_step(change, step["id"], events, step["round"], step["label"], undo)
        after = before
    if unplaced and old["stage"] in (Stage.INITIATIVE, Stage.RUNNING):
        _add_step(
            change, step_id(old["id"], 0, "spent"), [new_event(Happened.SPENT, amount=unplaced)], 1
        )


def _move_to_sheets(change: Change, old: Json) -> None:
    """Later fights are moved later, so a character's last one says whether they are dead."""
    for _, each in _characters(change, old):
        sheet = change.copy(SHEETS, each["sheet"])
        own = known_vitals(sheet)
        told = {k: n for k, n in each["told"].items() if k in own and old["stage"] != Stage.ENDED}
        sheet["report"]["differences"] = difference(told, {key: own[key] for key in told})
        sheet["values"].pop(DEAD.name, None)
        if "dead" in each["marks"] and DEAD.name in own:
            sheet["values"][DEAD.name] = "1"
        change.apply(SHEETS, sheet["id"], list(differences(change.get(SHEETS, sheet["id"]), sheet)))


def _move_fight(change: Change, place: Place) -> None:
    old = _old(change, place)
    steps = [
        Place(FIGHT_STEPS, key)
        for key in change.records.texts(FIGHT_STEPS)
        if key.startswith(f"{old['id']}.")
    ]
    records = _as_records(change, old)
    _move_steps(change, old, steps)
    if old["stage"] != Stage.PREPARED:
        _move_to_sheets(change, old)
    change.rewrite(place, FIGHTS.encode(records.pop(place)))
    for request in records.values():
        change.add(REQUESTS, request)
    for step in steps:
        change.rewrite(step, None)


def _feed_event(change: Change, old: Json, item: Json, event: Any) -> Event | None:
    seat, number = "" if item["seat"] == GM else item["seat"], str(item["n"])
    match event:
        case ["roll", count, data, _]:
            roll = roll_from(conform(from_play_1.shared_roll(data), SharedRoll))
            entry = _in_the_log(change, roll, Via.TABLE if seat else Via.HERE, item["n"])
            kind, verdict = (
                Happened.ROLLED if seat else Happened.SHOWN,
                old["view"]["verdicts"].get(roll["id"], ""),
            )
            return new_event(
                kind, seat, roll=entry["id"], detail=number, amount=count, outcome=verdict
            )
        case ["words", text, is_call]:
            return new_event(Happened.TEXT, what="call" if is_call else "word", detail=text)
        case ["pass", call_id, place]:
            _keep_pass(change, old["id"], seat, from_format_2.request_id(call_id, place))
            return new_event(Happened.PASSED, seat, detail=number)
    return None


def _keep_pass(change: Change, table_id: str, seat: str, ticket: str) -> None:
    table, called = change.get(TABLES, table_id), called_step(change, ticket)
    if (
        called
        and seat in table["members"]["seats"]
        and (player := roller_for(table, seat, *called))
        and (request := owed_request(change, called[1], player))
    ):
        change.add(REQUESTS, request | {"state": State.PASSED})


def _move_table(change: Change, place: Place) -> None:
    old = _old(change, place)
    table = TABLES.read(old, 1)
    feed = from_play_1.feed_events(old) if old["seat"] == GM else []
    for number, (item, event) in enumerate(feed, 1):
        if moved := _feed_event(change, old, item, event):
            _add_step(change, step_id(old["id"], number, "feed"), [moved])
    if old["seat"] == GM:
        added = (number_of(key) for name, key in change.after if name == HISTORY.name)
        table["opened_at"] = table["channel"]["relayed"] = max(added, default=0)
    change.rewrite(place, TABLES.encode(table))


def _order(change: Change, place: Place) -> tuple[int, int]:
    """Answers by their order on the board, then fights by age, then tables."""
    rank = [ANSWERS, FIGHTS.name, TABLES.name].index(place.collection)
    try:
        return rank, int(_old(change, place)["order" if place.collection == ANSWERS else "time"])
    except _MISSHAPEN:
        return rank, 0


@action
def upgrade_records(change: Change) -> None:
    """The places of those that could not be moved are left in `change.results`."""
    movers = {ANSWERS: _move_answer, FIGHTS.name: _move_fight, TABLES.name: _move_table}
    places = change.records.outdated()
    for place in sorted(
        (p for p in places if p.collection in movers), key=lambda p: (_order(change, p), p)
    ):
        with change.unless_refused(*_MISSHAPEN):
            movers[place.collection](change, place)
            if place.collection == ANSWERS:
                change.rewrite(place, None)
    change.results += [place for place in places if change.after.get(place, "") == ""]
