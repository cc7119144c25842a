"""Migrations of a table's messages from version 2, which stored tables and old links still hold.

Each takes plain JSON, packed or not, and returns plain JSON. Version 2 had one sheet for each seat.
"""

from collections.abc import Mapping
from typing import Any

from ui.state.formats import from_format_3
from ui.state.formats.from_format_2 import Json, renamed, unpacked
from ui.state.formats.ids import derived_id
from ui.state.formats.untrusted import read_json, write_json

_PLAYER = ("id", "name")
_MESSAGE = ("views", "pending", "seen", "asking")
_PENDING = ("seat", "n", "order", "command", "private")
_PAYLOAD = (
    *("sheets", "applied", "key", "turned_away", "gives_sheet", "deltas", "views", "report"),
    *("key_version", "join_requests", "rosters"),
)
_VIEW = (
    *("seats", "stamp", "roster_proof", "receipts", "calls", "private", "passed", "proposed"),
    *("fights", "feed"),
)
_FIGHT = ("id", "round", "phase", "declaring", "foes", "allies", "party")
_SEEN = ("id", "name", "down", "state", "marks")
_FIGHTER = ("id", "due", "speed", "forbidden", "conditions", "reactions")
_ITEM = ("key", "kind", "seat", "step", "number", "rolls", "lines", "only_for")


def result() -> Json:
    return {"dealt": {}, "unknown": [], "added": [], "replaced": {}, "things": []}


def change(key: str, amounts: Mapping[str, int]) -> Json:
    return {
        "id": key,
        "cause": "Changed by the GM",
        "vitals": [
            {"how": "add", "key": vital, "amount": n, "protections": {}}
            for vital, n in amounts.items()
        ],
        "gained": {},
        "updated": {},
        "lost": [],
        "things": [],
        "secret": False,
    }


def sent_change(delta: Any) -> Json:
    old = unpacked(delta, ("n", "amounts"))
    return {"change": change(derived_id(old["n"]), old["amounts"]), "was": result(), "n": old["n"]}


def join_request(data: Any) -> Json:
    old = unpacked(data, ("name", "sheet", "has_numbers", "sheets"))
    return {
        "name": old["name"],
        "characters": {old["sheet"]: old["name"]} if old["sheet"] else {},
        "sheets": list(map(from_format_3.shared_sheet, old["sheets"])),
        "pending": [],
        "read": 0,
    }


def command(text: str, key: str, known_as: str) -> str:
    """`key` is that of the seat's character, and `known_as` the id of the GM's copy."""
    match read_json(text):
        case ["roll", number, data, foe]:
            roll = from_format_3.roll(data)
            if unpacked(roll["player"], _PLAYER)["id"] in ("", key, known_as):
                roll["player"] = {"id": key, "name": ""}
            return write_json(["roll", number, roll, foe, 0, ""])
        case ["speed", number, speed]:
            return write_json(["speed", key, number, speed])
        case ["act", fight, targets, dict(deed)]:
            conditions = list(map(from_format_3.condition, deed["conditions"]))
            deed = deed | {"conditions": conditions, "direct": False, "half": False, "dice": []}
            return write_json(["act", fight, targets, deed, key, 0])
        case ["attack", move, damage, foes]:
            return write_json(["attack", key, 0, move, damage, False, foes, []])
    return text


def _feed_item(data: Any) -> Json:
    old = unpacked(data, _ITEM)
    added: Json = {"who": "", "hour": 0, "round": 0, "outcome": "", "aside": "", "proposed": False}
    added |= {"beats": [], "replies_to": "", "rolls": list(map(from_format_3.roll, old["rolls"]))}
    is_private_word = old["kind"] == "word" and old["only_for"]
    return old | added | {"kind": "said" if is_private_word else old["kind"]}


def view(data: Any, identity: str = "", key: str = "") -> Json:
    """`key` is that of the character whom the device with this identity plays."""
    old, seats, characters = unpacked(data, _VIEW), Json(), Json()
    for name, packed in old["seats"].items():
        seat = unpacked(packed, ("identity", "player"))
        player = unpacked(seat["player"], _PLAYER)
        flags = {"look": "", "playing": True, "run_by_gm": False, "choosing": False}
        characters[name] = {"player": player, **flags, "unnamed": []}
        is_own = key and seat["identity"] and identity.startswith(seat["identity"])
        own = {key if is_own else player["id"]: characters[name]}
        seats[name] = {
            "identity": seat["identity"],
            "name": player["name"],
            "hour": 0,
            "characters": own,
        }
    fights = []
    for fight in (unpacked(each, _FIGHT) for each in old["fights"]):
        party = {}
        for name, packed in fight["party"].items():
            fighter, character = unpacked(packed, _FIGHTER), characters[name]
            # They bear on its rolls until the GM's next view puts them on its sheet.
            character["unnamed"] = list(map(from_format_3.condition, fighter["conditions"]))
            new = {"acted": False, "stances": []}
            party[character["player"]["id"]] = renamed(fighter, conditions="") | new
        sides = {
            side: [
                unpacked(each, _SEEN) | {"look": "", "leader": False, "vitals": []}
                for each in fight[side]
            ]
            for side in ("foes", "allies")
        }
        fights.append(fight | sides | {"party": party})
    receipts: Json = {
        name: renamed(unpacked(each, ("stamp", "command", "rolls", "report")), report="")
        | {"sheets": {}, "words_left_out": 0, "changes_left_out": False}
        for name, each in old["receipts"].items()
    }
    feed = list(map(_feed_item, old["feed"]))
    first = min((item["step"] for item in feed if not item["only_for"]), default=0)
    old |= {"name": "", "gm_is_away": False, "offers": [], "feed_cut_at": first}
    old |= {"words": [], "words_upto": 0, "readings": {}}
    return old | {"seats": seats, "receipts": receipts, "fights": fights, "feed": feed}


def message(data: Any, identity: str, key: str, known_as: str) -> Json:
    """The arguments are about the player who wrote it, or who reads the GM's."""
    old = unpacked(data, _MESSAGE)
    pending = (unpacked(each, _PENDING) for each in old["pending"])
    return old | {
        "views": [view(each, identity, key) for each in old["views"]],
        "wounds": {},
        "read": 0,
        "pending": [e | {"command": command(e["command"], key, known_as)} for e in pending],
    }


def payload(data: Any, key: str, table_tag: str, from_the_gm: bool) -> Json:
    old = unpacked(data, _PAYLOAD)
    applied = old["applied"]
    sheets = [
        from_format_3.shared_sheet(e) | {"heard": {table_tag: applied}} for e in old["sheets"]
    ]
    new = {name: old[name] for name in ("key", "turned_away", "key_version", "rosters")}
    new["views"] = [view(each) for each in old["views"]]
    new["join_requests"] = list(map(join_request, old["join_requests"]))
    if from_the_gm:
        if old["gives_sheet"] and sheets:  # which never takes the place of the player's own
            key = str(sheets[0]["id"])
        changes = list(map(sent_change, old["deltas"]))
        news = {"key": key, "after": 0, "handed": applied, "sheets": sheets, "changes": changes}
        return new | {"news": [news] if key else [], "reports": []}
    own = [each for each in sheets if each["id"] == key]  # any other is another character
    report = {"key": key, "heard": applied, "doubted": False, "sheets": own}
    return new | {"news": [], "reports": [report]}
