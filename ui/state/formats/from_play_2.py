"""Migrations of fights and tables from their version 2, and of requests and history from 1.

Each takes and returns plain JSON, and sees one record. ui/state/upgrading does what takes several.
"""

from typing import Any

from ui.state.formats import from_format_3, from_protocol_2
from ui.state.formats.from_format_2 import Json, renamed
from ui.state.formats.ids import derived_id
from ui.state.formats.untrusted import read_json, write_json

_TABLE_ID_LENGTH = 40
_SIDES = {"players": "party", "enemies": "foes"}
_RETIRED_MEMBERS = {"absent", "paid", "report", "counted"}


def request(old: Json) -> Json:
    follows = renamed(old["follows"], paid="")
    follows["conditions"] = list(map(from_format_3.condition, follows["conditions"]))
    was_offered_half = old["purpose"] == "defense" and "half" in follows["outcome"].lower()
    follows |= {"direct": False, "half": False, "extra": False, "halved": was_offered_half}
    follows |= {"reacted": False, "made_as": "", "dying_after": ""}
    follows["blow"] = old["id"] if follows["hit"] else ""
    follows |= {"damage_dice": [], "screened": True, "moment": ""}  # nobody expected them shown
    return renamed(old, removed="others") | {"disputed": False, "follows": follows}


def _combatant(old: Json) -> Json:
    conditions = {key: from_format_3.condition(each) for key, each in old["conditions"].items()}
    added: Json = {"changes": {}, "attack": "", "screened": False, "leader": False}
    added |= {"guises": [], "counted_in": 0, "lapsed": []}
    return renamed(old, absent="") | {"conditions": conditions} | added


def fight(old: Json) -> Json:
    return old | {
        "former_names": [],
        "applies_hits": False,
        "foes_drop_out": False,
        "combatants": {key: _combatant(each) for key, each in old["combatants"].items()},
        "sheets": {key: from_format_3.sheet(each) for key, each in old["sheets"].items()},
    }


def toll(old: Json) -> Json:
    fell = old["outcome"] == "falls"
    status = "" if fell else old["outcome"]
    return {"vitals": old["vitals"], "fell": fell, "status": status, "death_roll": []}


def _retold(old: Json) -> Json:
    words = {
        "harmed": f" takes {old['amount']} damage",
        "healed": f" heals {old['amount']}",
        "affected": f": {old['detail']}",
    }[old["kind"]]
    if old["what"] and not old["actor"]:
        words += f", for failing {old['what']}"
    about = {"request": old["request"], "target": old["targets"][0], "actor": old["actor"]}
    return {"kind": "retold", **about, "words": words, "toll": toll(old)}


def _blow(old: Json) -> Json:
    is_dealt = old["kind"] == "harmed"
    return {
        "kind": "dealt" if is_dealt else old["kind"],
        "request": old["request"],
        "roll": old["roll"],
        "attacker": old["actor"],
        "target": old["targets"][0],
        "move": "",
        "defended": False,
        "halved": False,
        "moment": "",
        "outcome": "" if is_dealt else old["outcome"],
        "damage": old["detail"],
        "toll": toll(old if is_dealt else old | {"outcome": ""}),
    }


def _fight_event(old: Json) -> Json:
    kind, who, targets, what = old["kind"], old["actor"], old["targets"], old["what"]
    match kind:
        case "text":
            return {"kind": "line", "text": old["detail"]}
        case "joined" | "revealed" | "left":
            return {"kind": kind, "who": targets or [who]}
        case "changed sides":
            return {"kind": kind, "who": targets[0], "side": _SIDES[what]}
        case "surprised" | "acts first":
            return {"kind": kind, "side": _SIDES[what.lower()]}
        case "leader rolled":
            roll = {"roll": old["roll"], "total": old["amount"]}
            return {"kind": kind, **roll, "who": "", "screened": True}
        case "reacted" | "broke a ban" | "reached a limit":
            return {"kind": kind, "who": who, "what": what}
        case "missed" | "hit" | "spared" | "harmed" if old["request"]:
            return _blow(old)
        case "harmed" | "healed" | "affected":
            return _retold(old)
        case "answered":
            about = {"request": old["request"], "roll": old["roll"], "who": who, "name": what}
            against = {"attacker": "".join(targets), "move": old["detail"]}
            result = {"outcome": old["outcome"], "verdict": "", "success": False, "moment": ""}
            return {"kind": kind, **about, **against, **result}
        case "set":
            return {"kind": kind, "target": targets[0], "toll": toll(old)}
        case "gained" | "cleared" | "expired":
            return {"kind": kind, "who": targets[0], "condition": what}
        case "refilled":
            return {"kind": kind, "who": targets, "name": what}
        case "grew":
            return {"kind": kind, "who": targets, "experience": old["amount"]}
        case "spent":
            return {"kind": kind, "roll": old["roll"], "amount": old["amount"]}
        case "ended":
            share = {"summary": old["detail"], "spent": old["amount"], "survivors": []}
            return {"kind": kind, **share, "victory": False, "last_blow": "", "suffering": {}}
        case "rolled":
            return {"kind": kind, "roll": old["roll"]}
        case "tried":
            result = {"total": old["detail"], "outcome": old["outcome"]}
            return {"kind": kind, "roll": old["roll"], "who": who, "name": what, **result}
    raise ValueError(kind)


def _table_event(old: Json) -> Json:
    kind, seat, what = old["kind"], old["actor"], old["what"]
    match kind:
        case "text":
            return {"kind": "line of a call" if what == "call" else "line", "text": old["detail"]}
        case "rolled":
            roll = {"roll": old["roll"], "number": old["amount"], "verdict": old["outcome"]}
            return {"kind": "seat rolled", "seat": seat, "command": int(old["detail"]), **roll}
        case "shown":
            return {"kind": kind, "roll": old["roll"], "verdict": old["outcome"]}
        case "called":
            return {"kind": kind, "call": what, "steps": old["targets"]}
        case "results":
            return {"kind": kind, "call": what, "answers": old["targets"]}
        case "passed" | "proposed":
            words = (
                {"words": what, "how": old["outcome"]} if kind == "proposed" else {"request": ""}
            )
            sender = {"seat": seat, "command": int(old["detail"]), "character": ""}
            return {"kind": kind, **sender, **words}
        case "decided":
            decision = {"words": what, "agreed": old["outcome"] == "accepted"}
            return {"kind": kind, "seat": old["targets"][0], "character": "", **decision}
        case "said":
            return {"kind": kind, "roll": old["roll"], "text": old["detail"]}
        case "edited":
            number, lines = int(old["detail"].removeprefix("sheet")), old["outcome"].splitlines()
            return {"kind": kind, "seat": seat, "character": "", "number": number, "lines": lines}
    raise ValueError(kind)


def _edited_value(path: list[str], value: Any) -> Any:
    match path:
        case ["fights", _, "combatants", _]:
            return _combatant(value)
        case ["fights", _, "combatants", _, "conditions", _]:
            return from_format_3.condition(value)
        case ["fights", _, "sheets", _]:
            return from_format_3.sheet(value)
        case ["requests", _, "follows", "conditions"]:
            return list(map(from_format_3.condition, value))
    return value


def _edit(old: Json) -> Json:
    path = ["others" if old["path"][0] == "requests" and n == "removed" else n for n in old["path"]]
    new = {"path": path, "before": old["before"], "after": old["after"]}
    for side in ("before", "after"):
        if path[2:] and old[side]:  # a whole record's text has its own format number
            values: Any = read_json(old[side])
            new[side] = write_json([_edited_value(path, values[0])])
    return new


def undone_change(key: str, sheet_id: str, **result: Any) -> Json:
    """Reverses what a step did to a sheet from before changes were recorded."""
    was = from_protocol_2.result() | result
    return {"sheet": sheet_id, "change": from_protocol_2.change(key, {}), "was": was}


def history_step(old: Json) -> Json:
    is_a_tables = len(old["id"].partition(".")[0]) == _TABLE_ID_LENGTH
    edits = (e for e in old["undo"]["edits"] if not _RETIRED_MEMBERS.intersection(e["path"][2:]))
    changes = [
        undone_change(derived_id(old["id"]), sheet_id, dealt=amounts)
        for sheet_id, amounts in old["undo"]["vitals"].items()
    ]
    return old | {
        "time": 0,
        "by_player": False,
        "only_for": [seat for event in old["events"] for seat in event["only_for"]],
        "events": list(map(_table_event if is_a_tables else _fight_event, old["events"])),
        "undo": {"edits": list(map(_edit, edits)), "changes": changes},
    }


def _seat(old: Json) -> Json:
    changes = {
        str(each["n"]): from_protocol_2.sent_change(each) | {"order": order}
        for order, each in enumerate(old["deltas"])
    }
    played = {
        "sheet": old["sheet"],
        "playing": True,
        "revision": 0,
        "heard": old["applied"],
        "changes": changes,
        "handed": old["hand_back"],
        "unsettled": False,
        "offered": [],
        "excused": [],
    }
    kept = ("identity", "name", "key_version", "heard", "seen", "rolls", "unconfirmed")
    # A character that the GM is giving never takes the place of the player's own.
    known_by = old["sheet"] if old["gives_sheet"] else old["own_sheet"] or old["sheet"]
    return {key: old[key] for key in kept} | {
        "characters": {known_by: played},
        "heard_at": 0,
        "claims": "",
        "unread": [],
    }


def table(old: Json) -> Json:
    members, seat, sheet_id = old["members"], old["members"]["seat"], old["members"]["sheet"]
    own_seat = old["view"]["seats"].get(seat, {"identity": "", "player": {"id": ""}})
    known_as = own_seat["player"]["id"]
    key = sheet_id or known_as
    brought = {"sheet": sheet_id, "reported": "", "unconfirmed": True, "doubted": False}
    # Other players' commands come again with their next message, or in the GM's next view.
    pending = {
        name: each | {"command": from_protocol_2.command(each["command"], key, known_as)}
        for name, each in old["channel"]["pending"].items()
        if each["seat"] == seat
    }
    requests = members["join_requests"].items()
    channel = renamed(old["channel"], report="", fingerprint="", applied="")
    return old | {
        "members": renamed(members, sheet="")
        | {
            "characters": {sheet_id: brought} if sheet_id else {},
            "seats": {name: _seat(each) for name, each in members["seats"].items()},
            "refused": {},
            "join_requests": {who: from_protocol_2.join_request(each) for who, each in requests},
        },
        "kept_words": [],
        "on_offer": [],
        "channel": channel | {"pending": pending, "pieces": {}, "read": 0},
        "view": from_protocol_2.view(old["view"], own_seat["identity"], key),
    }
