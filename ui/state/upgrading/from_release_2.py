"""Moves what format 2 kept in answers, fights and tables into requests, history and the log.

It writes fights and tables of version 2, and requests and history of version 1.
"""

from collections.abc import Callable, Mapping
from typing import Any

from rules.catalog import GAMES
from ui.state.calls.players import as_named_in
from ui.state.calls.wording import step_name
from ui.state.formats import from_format_1, from_format_2, from_play_1
from ui.state.formats.from_format_2 import COUNTED_EARLIER, Json, renamed
from ui.state.formats.ids import derived_id, log_id
from ui.state.formats.records import RollRecord, Via, no_origin
from ui.state.formats.shapes import conform
from ui.state.formats.shared import SharedRoll, roll_from
from ui.state.formats.untrusted import Refused, write_json
from ui.state.formats.versions import Versions
from ui.state.games import fight_rules
from ui.state.requests import judged
from ui.state.rolling.judging import entry_of, shown_of
from ui.state.rolling.prepared import Asked
from ui.state.storage.collections import CALLS, FIGHTS, HISTORY, LOG, REQUESTS, SHEETS, TABLES
from ui.state.storage.database import Place
from ui.state.storage.edits import backwards, differences, with_edits
from ui.state.upgrading.moving import MISSHAPEN, Moving

ANSWERS, FIGHT_STEPS = "answers", "fight_steps"
_ANSWER_VERSIONS = Versions(from_format_1.answer)
_NOBODY = {"id": "", "name": ""}


def _event(kind: str, **members: Any) -> Json:
    texts = dict.fromkeys(("actor", "request", "roll", "what", "detail", "outcome"), "")
    return {
        "kind": kind,
        **texts,
        "targets": [],
        "amount": 0,
        "vitals": [],
        "only_for": [],
    } | members


def _request(step: Json, purpose: str, order: int = 0) -> Json:
    follows: Json = dict.fromkeys(("attacker", "target", "move", "damage", "heal", "outcome"), "")
    follows |= {"conditions": [], "hit": "", "reactions": [], "dealt": {}, "paid": {}}
    progress = {"state": "open", "reopened": 0, "answer": "", "removed": [], "decision": ""}
    return (
        step
        | progress
        | {"order": order, "purpose": purpose, "proposed": {}, "how": "", "follows": follows}
    )


def _add_step(moving: Moving, key: str, events: list[Json], **members: Any) -> None:
    nothing: Json = {"edits": [], "vitals": {}}
    step = {"id": key, "round": 0, "label": "", "events": events, "undo": nothing}
    moving.write(HISTORY, step | members, 1)


def _in_the_log(moving: Moving, roll: RollRecord, via: Via, time: int) -> Any:
    """Its entry, which is made if the log lacks it. An entry is always in today's form."""
    same_id = (moving.read(LOG, key) for key in moving.keys(LOG.name) if key.endswith(roll["id"]))
    if known := next((each for each in same_id if each["roll"]["faces"] == roll["faces"]), None):
        return known
    entry = entry_of(moving.records, roll, no_origin(via), log_id(time, "", roll["id"]), time)
    moving.write(LOG, dict(entry))
    return entry


def _roll(old: Json) -> RollRecord:
    return conform(from_format_2.roll(old) | {"damage_dice": []}, RollRecord)


def _called(moving: Moving, ticket: str) -> tuple[Any, Json] | None:
    call = moving.read(CALLS, ticket.partition(".")[0], 3)
    return next(((call, s) for s in (call["steps"] if call else ()) if s["id"] == ticket), None)


def _next_request(moving: Moving, step: Json, player: Mapping[str, object]) -> Json:
    """Each answer of one player's to one step had a request of its own."""
    prefix = f"{step['id']}.{derived_id(player['id'])}"
    own = [moving.read(REQUESTS, key, 1) for key in moving.keys(REQUESTS.name, prefix)]
    fresh = _request(step | {"id": f"{prefix}{len(own) or ''}", "roller": player}, "call")
    return next((each for each in own if each["state"] != "answered"), fresh)


def _old_answer(moving: Moving, key: str) -> Any:
    stored = moving.stored(ANSWERS, key)
    return _ANSWER_VERSIONS.upgrade(stored["record"], stored["format"])


def _move_answer(moving: Moving, key: str) -> None:
    old = _old_answer(moving, key)
    roll = _roll(old["roll"])
    entry = _in_the_log(moving, roll, Via.HERE if roll["said"] else Via.LINK, old["time"])
    moving.remove(ANSWERS, key)
    if not (called := _called(moving, roll["request"])):
        return
    (call, step), unnamed = called, {"id": roll["id"], "name": "Someone"}
    player = as_named_in(call, roll["player"])
    request: Any = _next_request(moving, step, player if player["id"] else unnamed)
    try:
        roll = judged(Asked(request, call["settings"]), roll)
    except Refused:
        return  # one that does not fit its call was left off its board
    what = step_name(request) if request["allowed"] and not roll["picks"] else entry["what"]
    moving.write(LOG, entry | {"roll": roll, "shown": shown_of(moving.records, roll), "what": what})
    request["order"] = len(moving.keys(REQUESTS.name, f"{call['id']}.")) + 1
    if old["decision"] == "removed":
        request["reopened"] += 1
        request["removed"].append(entry["id"])
    else:
        request |= {"state": "answered", "answer": entry["id"], "decision": old["decision"]}
    moving.write(REQUESTS, request, 1)
    moving.write(CALLS, call | {"sent": True}, 3)


def _prompt_step(old: Json, part: str, key: str) -> tuple[Json, str]:
    """What a prompt asked for, and to what purpose."""
    prompt, game = old[part][key], GAMES[old["game"]]
    step = {"id": f"{old['id']}.{key}", "roller": _NOBODY, "secret": part != "asks"}
    if part != "asks":  # it was not kept which roll led to it
        usual = next(kind.id for kind in game.kinds if kind.outcomes)
        kind = prompt["roll"]["kind"] if part == "loose" else usual
        return step | {"kind": kind, "fields": {}, "allowed": {}, "target_ids": []}, "attack"
    step |= {name: prompt[name] for name in ("kind", "fields", "allowed")}
    step["target_ids"] = ["0"] if prompt["fields"] else []
    initiative = fight_rules(game.id).initiative
    if prompt["attacker"]:
        return step, "defense"
    return step, "initiative" if initiative and prompt["kind"] == initiative.id else "death"


def _prompt_request(moving: Moving, old: Json, part: str, key: str) -> Json:
    prompt = old[part][key]
    attacker, target = prompt["attacker"], prompt.get("victim", "")
    request = _request(*_prompt_step(old, part, key), prompt["order"])
    request["state"], follows = "open" if part == "asks" else "answered", request["follows"]
    follows |= {"attacker": attacker, "target": target, "damage": prompt.get("damage", "")}
    if part == "openings":
        follows |= {"attacker": target, "target": attacker, "reactions": [prompt["what"]]}
    elif part == "loose":
        roll = _roll(prompt["roll"])
        meant = roll["target_ids"][0] if len(roll["target_ids"]) == 1 else ""
        follows |= {"hit": "needs target", "target": meant}
        entry = _in_the_log(moving, roll | {"target_ids": []}, Via.LINK, old["time"])
        request["answer"] = entry["id"]
    else:
        follows |= {"move": prompt["what"], "outcome": prompt.get("outcome", "")}
        follows["hit"] = "waiting" if part == "hits" else ""
    return request


def _characters(moving: Moving, old: Json) -> dict[str, Json]:
    sheets = {key: moving.read(SHEETS, c["sheet"]) for key, c in old["combatants"].items()}
    return {key: old["combatants"][key] for key, s in sheets.items() if s and not s["creature"]}


def _as_records(moving: Moving, old: Json) -> dict[Place, Json]:
    """A fight of version 1 as a fight and its requests."""
    fight = from_play_1.fight(old)
    for key in _characters(moving, old):
        fight["combatants"][key]["values"].pop("dead", None)  # it goes on the sheet
    prompts = ((part, key) for part in from_play_1.PROMPTS for key in old[part])
    requests = [_prompt_request(moving, old, part, key) for part, key in prompts]
    return {Place(FIGHTS.name, old["id"]): fight} | {
        Place(REQUESTS.name, each["id"]): each for each in requests
    }


def _undo_between(moving: Moving, before: Json, after: Json, moved: Json) -> Json:
    was, now, edits = _as_records(moving, before), _as_records(moving, after), list[object]()
    for place in was | now:
        if place not in was:
            edits.append({"path": [*place], "before": "", "after": "[true]"})
        elif place not in now:
            text = write_json({"format": 1, "record": was[place]})
            edits.append({"path": [*place], "before": text, "after": ""})
        else:
            edits += differences(was[place], now[place], place)
    vitals = {sheet: dict(amounts) for sheet, amounts in moved.items()}
    for key, each in _characters(moving, after).items():
        was_dead = key in before["combatants"] and "dead" in before["combatants"][key]["marks"]
        if died := ("dead" in each["marks"]) - was_dead:
            vitals.setdefault(each["sheet"], {})["dead"] = died
    return {"edits": edits, "vitals": vitals}


def _spent(moving: Moving, old: Json) -> int:
    """Version 1 counted how far the party's vital had risen since each of them joined."""
    vital, total = fight_rules(old["game"]).experience_vital, 0
    characters = _characters(moving, old)
    for key, each in old["combatants"].items():
        values = (
            moving.read(SHEETS, each["sheet"])["values"] if key in characters else each["wounds"]
        )
        if each["side"] == "party":
            total += max(int(values.get(vital) or 0) - each["began"], 0)
    return total


def _move_steps(moving: Moving, old: Json, keys: list[str]) -> None:
    """Each step's undo is found by winding the old record back through them."""
    vital, after, unplaced = fight_rules(old["game"]).experience_vital, old, _spent(moving, old)
    for key in reversed(keys):
        step = moving.stored(FIGHT_STEPS, key)["record"]
        events = [_event("text", detail=line) for line in step["lines"]]
        for entry_id in (k for k in moving.keys(LOG.name) if k.endswith(tuple(step["rolls"]))):
            events.append(_event("rolled", roll=entry_id))
            entry = moving.read(LOG, entry_id)
            moving.write(
                LOG, entry | {"roll": entry["roll"] | {"request": f"{old['id']}.{COUNTED_EARLIER}"}}
            )
        if step["rolls"] and (spent := sum(own.get(vital, 0) for own in step["moved"].values())):
            events.append(_event("spent", amount=spent))
            unplaced -= spent
        before, members = with_edits(backwards(step["edits"]), after), {"round": step["round"]}
        if step["label"]:
            undo = _undo_between(moving, before, after, step["moved"])
            members |= {"label": step["label"], "undo": undo}
        _add_step(moving, step["id"], events, **members)
        after = before
    if unplaced and old["stage"] in ("opening", "running"):
        _add_step(moving, f"{old['id']}.000000.spent", [_event("spent", amount=unplaced)], round=1)


def _move_fight(moving: Moving, key: str) -> None:
    old, steps = moving.read(FIGHTS, key, 1), moving.keys(FIGHT_STEPS, f"{key}.")
    fight, *requests = _as_records(moving, old).values()
    if old["stage"] != "prepared":
        _move_steps(moving, old, steps)
        # Later fights are moved later, so a character's last one says whether they are dead.
        for each in _characters(moving, old).values():
            sheet = moving.read(SHEETS, each["sheet"])
            values = renamed(sheet["values"], dead="")
            values |= {"dead": "1"} if "dead" in each["marks"] else {}
            moving.write(SHEETS, sheet | {"values": values})
    moving.write(FIGHTS, fight, 2)
    for request in requests:
        moving.write(REQUESTS, request, 1)
    for step in steps:
        moving.remove(FIGHT_STEPS, step)


def _keep_pass(moving: Moving, seat: Json, ticket: str) -> None:
    if called := _called(moving, ticket):
        player = as_named_in(called[0], {"id": seat["sheet"], "name": seat["name"]})
        request = _next_request(moving, called[1], player)
        if request["id"].endswith(derived_id(player["id"])):  # or else they have answered it
            moving.write(REQUESTS, request | {"state": "passed"}, 1)


def _feed_event(moving: Moving, old: Json, item: Json, event: Any) -> Json | None:
    seat = "" if item["seat"] == "gm" else item["seat"]
    sender = {"actor": seat, "detail": str(item["n"])}
    match event:
        case ["roll", count, data, _]:
            roll = roll_from(
                conform(from_play_1.shared_roll(data) | {"damage_dice": []}, SharedRoll)
            )
            entry = _in_the_log(moving, roll, Via.TABLE if seat else Via.HERE, item["n"])
            verdict = old["view"]["verdicts"].get(roll["id"], "")
            kind = "rolled" if seat else "shown"
            return _event(kind, **sender, roll=entry["id"], amount=count, outcome=verdict)
        case ["words", text, is_call]:
            return _event("text", what="call" if is_call else "word", detail=text)
        case ["pass", call_id, place]:
            if seat in old["seats"]:
                _keep_pass(moving, old["seats"][seat], from_format_2.request_id(call_id, place))
            return _event("passed", **sender)
    return None


def _move_table(moving: Moving, key: str) -> None:
    old = moving.read(TABLES, key, 1)
    table = from_play_1.table(old)
    if old["seat"] == "gm":
        for number, (item, event) in enumerate(from_play_1.feed_events(old), 1):
            if moved := _feed_event(moving, old, item, event):
                _add_step(moving, f"{key}.{number:06}.feed", [moved])
        numbers = (int(step.split(".")[1]) for step in moving.keys(HISTORY.name))
        table["opened_at"] = table["channel"]["relayed"] = max(numbers, default=0)
    moving.write(TABLES, table, 2)


def _sorted(keys: list[str], number: Callable[[str], object]) -> list[str]:
    def place(key: str) -> tuple[int, str]:
        try:
            return int(str(number(key))), key
        except MISSHAPEN:
            return 0, key

    return sorted(keys, key=place)


def move(moving: Moving) -> None:
    """Answers by their order on the board, then fights by age, then tables."""
    for key in _sorted(moving.keys(ANSWERS), lambda k: _old_answer(moving, k)["order"]):
        with moving.whole(ANSWERS, key):
            _move_answer(moving, key)
    fights = moving.keys_at(FIGHTS.name, 1)
    for key in _sorted(fights, lambda k: moving.read(FIGHTS, k, 1)["time"]):
        with moving.whole(FIGHTS.name, key):
            _move_fight(moving, key)
    for key in moving.keys_at(TABLES.name, 1):
        with moving.whole(TABLES.name, key):
            _move_table(moving, key)
