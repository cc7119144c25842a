"""Migrations of fights and tables from their version 1.

They give what stays in the record. ui/state/play/upgrading.py moves the rest into requests and
history, which takes several records at once.
"""

from collections.abc import Iterable
from typing import Any

from ui.state.formats.from_format_2 import (
    ABILITY_ROWS,
    NO_NOTES,
    Json,
    renamed,
    request_id,
    roll,
    unpacked,
)
from ui.state.formats.untrusted import read_json, write_json

PROMPTS = ("asks", "hits", "openings", "loose")


def _condition(name: str = "", number: str = "", rounds: int = 0) -> Json:
    return {
        "name": name,
        "number": number,
        "turns": rounds,
        "fresh": False,
        "fields": {},
        "secret": False,
    }


def _move(key: str) -> str:
    return f"ability.{ABILITY_ROWS[key]}" if key in ABILITY_ROWS else key


def _combatant(old: Json) -> Json:
    marks = {key: _condition(number=n) for key, n in old["marks"].items() if key != "dead"}
    notes = {key: _condition(n["text"], rounds=n["rounds"]) for key, n in old["notes"].items()}
    return renamed(old, victim="target", wounds="", began="", told="", marks="", notes="") | {
        "values": old["wounds"] | ({"dead": "1"} if "dead" in old["marks"] else {}),
        "conditions": marks | notes,
        "move": _move(old["move"]),
        "gone": False,
        "hidden": False,
        "alias": "",
        "known": True,
        "creature": old["side"] == "foes",
        "absent": False,
    }


def fight(old: Json) -> Json:
    waiting = {f"{old['id']}.{k}": p["order"] for part in PROMPTS for k, p in old[part].items()}
    return renamed(old, prompts_made="requests_made", **dict.fromkeys(PROMPTS, "")) | {
        "combatants": {key: _combatant(each) for key, each in old["combatants"].items()},
        "sheets": {},
        "shows_state": False,
        "notes": dict(NO_NOTES),
        "waiting": waiting,
    }


def feed_events(old: Json) -> list[tuple[Json, Any]]:
    """Each item of a table's feed with its event, the earliest first."""
    items = sorted(old["feed"].values(), key=lambda item: (item["n"], item["seat"]))
    return [(item, read_json(item["event"])) for item in items]


def shared_roll(data: Any) -> Json:
    """A roll that an event holds packed."""
    made, ruling = roll(data), ("outcome", "success", "reason")
    effect = ("text", "when", "sort", "outcome", "pending", "amount")
    return made | {
        "player": unpacked(made["player"], ("id", "name")),
        "effects": [unpacked(each, effect) for each in made["effects"]],
        "rulings": {key: unpacked(each, ruling) for key, each in made["rulings"].items()},
    }


def _command(text: str) -> str:
    match read_json(text):
        case ["roll", number, data, foe]:
            return write_json(["roll", number, roll(data), foe])
        case ["pass", str(call_id), int(place)]:
            return write_json(["pass", request_id(call_id, place), True])
        case ["speed", speed]:
            return write_json(["speed", 0, speed])
        case ["threat", str(move), damage, *foes]:
            return write_json(["attack", _move(move), damage, foes])
    return ""


def _feed(old: Json) -> Iterable[Json]:
    for item, event in feed_events(old):
        if item["seat"] == old["seat"] and str(item["n"]) in old["outbox"]:
            continue  # it is pending
        new = {"key": f"{item['n']}", "seat": item["seat"], "step": 0, "number": 0, "rolls": []}
        new["only_for"] = []
        match event:
            case ["roll", number, data, _]:
                made = shared_roll(data)
                verdict = old["view"]["verdicts"].get(made["id"])
                lines = [verdict] if verdict else []
                yield new | {"kind": "roll", "number": number, "rolls": [made], "lines": lines}
            case ["words", text, is_call]:
                yield new | {"kind": "call" if is_call else "word", "lines": text.splitlines()}
            case ["pass", *_]:
                yield new | {"kind": "pass", "lines": []}


def _view(old: Json) -> Json:
    """What is owed comes with the GM's next view, under today's ids."""
    view, is_player = old["view"], old["seat"] != "gm"
    fights = [
        each
        | {"foes": [foe | {"down": False, "state": "", "marks": []} for foe in each["foes"]]}
        | {
            "id": "",
            "allies": [],
            "party": {
                k: renamed(v, barred="forbidden") | {"id": "", "conditions": []}
                for k, v in each["party"].items()
            },
        }
        for each in view["fights"]
    ]
    return {
        "seats": view["seats"] if is_player else {},
        "stamp": 0,
        "roster_proof": "",
        "receipts": {},
        "calls": [],
        "private": [],
        "passed": [],
        "proposed": [],
        "fights": fights if is_player else [],
        "feed": list(_feed(old)) if is_player else [],
    }


def _seat(old: Json, key: str) -> Json:
    events = (event for item, event in feed_events(old) if item["seat"] == key)
    return renamed(old["seats"][key], dues="deltas") | {
        "heard": old["heard"].get(key, {"upto": 0})["upto"],
        "rolls": max((event[1] for event in events if event[0] == "roll"), default=0),
        "seen": 0,
        "report": 0,
        "applied": 0,
        "gives_sheet": False,
        "unconfirmed": False,
    }


def table(old: Json) -> Json:
    commands = {item["n"]: _command(item["event"]) for item in old["outbox"].values()}
    pending = {
        f"{old['seat']}.{n}": {
            "seat": old["seat"],
            "n": n,
            "order": order,
            "command": commands[n],
            "private": False,
        }
        for order, n in enumerate(sorted(commands))
        if commands[n] and old["seat"] != "gm"
    }
    return {
        **{key: old[key] for key in ("id", "time", "open_on", "calls")},
        "invitation": old["invitation"] | {"live": True},
        "shelved": [],
        "opened_at": 0,
        "called_at": old["clock"],
        "members": {
            **{key: old[key] for key in ("seed", "seat", "name", "sheet", "key", "key_version")},
            "status": "asking" if old["standing"] == "knocking" else old["standing"],
            "seats": {key: _seat(old, key) for key in old["seats"]},
            "join_requests": {key: each | {"sheets": []} for key, each in old["knocks"].items()},
            "term": 0,
            "term_proof": "",
            "replaced_by": 0,
        },
        "channel": {
            **{key: old[key] for key in ("rolls", "applied")},
            "stamps": {},
            "relay": "",
            "by_link": [],
            "link_stamp": 0,
            "link_digest": "",
            "cursors": {},  # so that it asks afresh how things stand
            "counter": old["clock"],
            "relayed": 0,
            "pending": pending,
            "report": 0,
            "fingerprint": "",
        },
        "view": _view(old),
    }
