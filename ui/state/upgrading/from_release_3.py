"""Moves what format 3 kept in fights and seats onto characters, and leaves each request one answer.

It writes sheets of version 4, fights and tables of version 3, and requests and history of 2.
"""

from collections import Counter
from itertools import groupby
from typing import Any

from ui.state.formats import from_format_3, from_play_2, from_protocol_2
from ui.state.formats.from_format_2 import Json
from ui.state.formats.history_records import number_of
from ui.state.formats.ids import derived_id
from ui.state.formats.untrusted import read_json
from ui.state.sheets.reading import known_vitals
from ui.state.storage.collections import FIGHTS, HISTORY, LOG, REQUESTS, SHEETS, TABLES
from ui.state.upgrading.moving import Moving

_DAMAGE = "damage_taken"
_COUNTS = ("dead", "experience")  # which a seat from release 2 has no record of
_HASH_LENGTH = 10  # of the player's id, which ends the id of their first request for a step


def _queue(played: Json, change: Json) -> None:
    order = len(played["changes"])
    sent = {"change": change, "was": from_protocol_2.result(), "n": 0, "order": order}
    played["changes"][change["id"]] = sent


def _blank_sheet(key: str, game: str, name: str) -> Json:
    old = {"id": key, "game": game, "name": name, "creature": False, "partial": True}
    old |= {"example": False, "values": {}, "pins": {}, "edited": 0, "report": {"included": 0}}
    return from_format_3.sheet(old)


def _move_table(moving: Moving, key: str) -> None:
    old = moving.read(TABLES, key, 2)
    table = from_play_2.table(old)
    if not table["open_on"]:  # format 3 did not mark the fights that were run meanwhile
        table["opened_at"] = max(
            [table["opened_at"], *map(number_of, moving.keys_at(HISTORY.name, 1))]
        )
    if own := moving.read(SHEETS, old["members"]["sheet"], 4):
        moving.write(
            SHEETS, own | {"heard": own["heard"] | {key[:6]: old["channel"]["applied"]}}, 4
        )
    for name, seat in old["members"]["seats"].items():
        (played,) = table["members"]["seats"][name]["characters"].values()
        if not (copy := moving.read(SHEETS, seat["sheet"])):  # in a game with no sheets
            blank = _blank_sheet(seat["sheet"], old["invitation"]["game"], seat["name"])
            moving.write(SHEETS, blank, 4)
            continue
        # Format 3 found the GM's changes by comparing, and these had yet to be sent.
        # It tracked fewer numbers than today, and each of those is in the seat's record of them.
        sent, now = dict.fromkeys(_COUNTS, 0) | seat["vitals"], known_vitals(copy)
        unsent = {vital: now[vital] - sent[vital] for vital in now if vital in sent}
        if amounts := {vital: n for vital, n in unsent.items() if n}:
            _queue(played, from_protocol_2.change(derived_id(key, name), amounts))
    moving.write(TABLES, table, 3)


def _tell_the_player(moving: Moving, sheet_id: str, change: Json) -> None:
    for key in moving.keys_at(TABLES.name, 3):
        table = moving.read(TABLES, key, 3)
        for seat in table["members"]["seats"].values():
            for played in (p for p in seat["characters"].values() if p["sheet"] == sheet_id):
                _queue(played, change)
        moving.write(TABLES, table, 3)


def _move_to_sheet(moving: Moving, fight_id: str, combatant: Json, was_absent: bool) -> None:
    """The conditions that the GM gave a character, and any damage that was only counted."""
    sheet, borne = moving.read(SHEETS, combatant["sheet"], 4), combatant["conditions"]
    given = {key: borne.pop(key) for key, each in list(borne.items()) if each["name"]}
    taken = int(combatant["values"].pop(_DAMAGE, "") or 0)
    sheet["conditions"] |= given
    sheet["values"] |= {_DAMAGE: str(taken)} if taken else {}
    moving.write(SHEETS, sheet | {"run_by_gm": was_absent}, 4)
    change = from_protocol_2.change(derived_id(fight_id), {_DAMAGE: taken} if taken else {})
    change["gained"] = {key: each for key, each in given.items() if not each["secret"]}
    if taken or change["gained"]:
        _tell_the_player(moving, sheet["id"], change)


def _value(text: str) -> Any:
    values: Any = read_json(text or "[null]")
    return values[0]


def _undo_on_sheet(step_id: str, edit: Json, sheet_id: str, borne: Json) -> Json | None:
    """What reverses an edit to a character's combatant, if that is now about their sheet.

    `borne` has their conditions as they were after the edit, and is wound back.
    """
    key, before = derived_id(step_id, edit["path"]), _value(edit["before"])
    match edit["path"][4:]:
        case ["values", name] if name == _DAMAGE:
            dealt = int(_value(edit["after"]) or 0) - int(before or 0)
            return from_play_2.undone_change(key, sheet_id, dealt={_DAMAGE: dealt})
        case ["conditions", name, member] if name in borne:
            before = borne[name] | {member: before}
        case ["conditions", name] if name in borne or (before and before["name"]):
            pass
        case _:
            return None
    is_secret = (before or borne[name])["secret"]
    if before:
        undone = from_play_2.undone_change(key, sheet_id, replaced={name: before})
        borne[name] = before
    else:
        undone = from_play_2.undone_change(key, sheet_id, added=[name])
        del borne[name]
    undone["change"]["secret"] = is_secret
    return undone


def _with_undo_on_sheets(old: Json, step: Json, sheets: dict[str, str], borne: Json) -> Json:
    """`sheets` and `borne` are by combatant, for the characters whose state has moved."""
    edits, changes = [], step["undo"]["changes"]
    for edit in step["undo"]["edits"]:
        who = edit["path"][3] if edit["path"][2:3] == ["combatants"] else ""
        if who in sheets and (undone := _undo_on_sheet(step["id"], edit, sheets[who], borne[who])):
            changes.append(undone)
        else:
            edits.append(edit)
    for edit in old["undo"]["edits"]:
        if edit["path"][4:] == ["absent"] and edit["path"][3] in sheets:
            edits.append(edit | {"path": [SHEETS.name, sheets[edit["path"][3]], "run_by_gm"]})
    return step | {"undo": {"edits": edits, "changes": changes}}


def _with_its_request(moving: Moving, old: Json, event: Json) -> Json:
    """Where its request is still kept, that tells what an event had only as words."""
    request = old["request"] and moving.read(REQUESTS, old["request"], 2)
    if not request or request["purpose"] not in ("deed", "check"):
        return event
    follows, about = request["follows"], {"request": old["request"], "roll": old["roll"]}
    if old["kind"] == "hit":
        roll = {"who": follows["target"], "name": old["what"], "move": follows["move"]}
        result = {"outcome": "", "verdict": "", "success": False, "moment": ""}
        return {"kind": "failed", **about, **roll, "attacker": "", **result}
    if old["kind"] != "affected":
        return event
    deed = {"harm": "", "heal": "", "conditions": [], "direct": False, "half": False, "dice": []}
    if old["detail"] != "nothing":
        deed |= {"harm": str(old["amount"] or ""), "heal": follows["heal"]}
        deed["conditions"] = follows["conditions"]
    cause = {"cause": old["what"] and f"for failing {old['what']}", "secret_cause": False}
    who = {"actor": old["actor"], "ability": "", "target": follows["target"]}
    return {"kind": "affected", **about, **who, "deed": deed, **cause, "toll": event["toll"]}


def _move_cost(moving: Moving, request: Json, fight: Json) -> None:
    """What a fight charged for a roll is now kept with the roll."""
    follows, entry = request["follows"], moving.read(LOG, request["answer"])
    roller = fight["combatants"].get(
        follows["attacker" if request["purpose"] == "attack" else "target"]
    )
    sheet = roller and moving.read(SHEETS, roller["sheet"])
    if entry and follows["paid"] and sheet and not sheet["creature"]:
        paid = Counter(entry["origin"]["paid"] if entry["origin"]["sheet"] == sheet["id"] else {})
        paid.update(follows["paid"])
        origin = entry["origin"] | {"sheet": sheet["id"], "paid": dict(+paid)}
        moving.write(LOG, entry | {"origin": origin})


def _move_fight(moving: Moving, key: str) -> None:
    old = moving.read(FIGHTS, key, 2)
    fight, sheets, borne = from_play_2.fight(old), {}, {}
    for name, combatant in fight["combatants"].items():
        sheet = moving.read(SHEETS, combatant["sheet"])
        is_fighting = old["stage"] in ("opening", "running") and not combatant["gone"]
        if is_fighting and sheet and not sheet["creature"]:
            sheets[name] = sheet["id"]
            borne[name] = {k: each for k, each in combatant["conditions"].items() if each["name"]}
            _move_to_sheet(moving, key, combatant, old["combatants"][name]["absent"])
    for request_id in moving.keys_at(REQUESTS.name, 1, f"{key}."):
        request = moving.read(REQUESTS, request_id, 1)
        _move_cost(moving, request, fight)
        _mark(moving, request["removed"], "undone")
    for step_id in reversed(moving.keys_at(HISTORY.name, 1, f"{key}.")):
        was = moving.read(HISTORY, step_id, 1)
        step = _with_undo_on_sheets(was, from_play_2.history_step(was), sheets, borne)
        pairs = zip(was["events"], step["events"], strict=True)
        step["events"] = [_with_its_request(moving, *pair) for pair in pairs]
        moving.write(HISTORY, step, 2)
    moving.write(FIGHTS, fight, 3)


def _mark(moving: Moving, entry_ids: list[str], why: str) -> None:
    for entry in filter(None, (moving.read(LOG, key) for key in entry_ids)):
        moving.write(LOG, entry | {"aside": why})


def _merge_requests(moving: Moving, key: str, keys: list[str]) -> None:
    """Each answer of one player to one step had a request. Now only the first stands."""
    own = sorted((moving.read(REQUESTS, each, 2) for each in keys), key=lambda r: r["order"])
    answered = [each for each in own if each["state"] == "answered"]
    declined = [each["answer"] for each in answered if each["decision"] == "declined"]
    standing = [each for each in answered if each["decision"] != "declined"]
    removed = [entry_id for each in own for entry_id in each["others"]]
    seconds = [each["answer"] for each in standing[1:]]
    owed = [each for each in own if each["state"] != "answered"]
    reopened = own[0] | {"state": "open", "answer": "", "decision": ""}
    kept = [*standing, *owed, reopened][0]
    for entry_ids, why in ((removed, "undone"), (declined, "declined"), (seconds, "second")):
        _mark(moving, entry_ids, why)
    for each in keys:
        moving.remove(REQUESTS.name, each)
    moving.write(REQUESTS, kept | {"id": key, "others": [*removed, *declined, *seconds]}, 2)


def _first_request_id(key: str) -> str:
    step, _, player = key.rpartition(".")
    return f"{step}.{player[:_HASH_LENGTH]}"


def move(moving: Moving) -> None:
    """Tables come first, since a fight's characters may have changes for their players."""
    for key in moving.keys_at(TABLES.name, 2):
        with moving.whole(TABLES.name, key):
            _move_table(moving, key)
    for key in moving.keys_at(FIGHTS.name, 2):
        with moving.whole(FIGHTS.name, key):
            _move_fight(moving, key)
    of_calls = (key for key in moving.keys_at(REQUESTS.name, 1) if key.count(".") == 2)
    for key, keys in groupby(of_calls, _first_request_id):
        with moving.whole(REQUESTS.name, key):
            _merge_requests(moving, key, list(keys))
    for collection in (REQUESTS, HISTORY):
        for key in moving.keys_at(collection.name, 1):
            with moving.whole(collection.name, key):
                moving.write(collection, moving.read(collection, key, 2), 2)
