"""Migrations of sheets, calls, rolls and links from format 2 to format 3.

Each takes and returns plain JSON, since a later migration may follow.
"""

from collections.abc import Mapping
from typing import Any

from rules.dice.earlier_releases import with_labels_marked

Json = dict[str, Any]

# A link packs each record as a list of these members.
_CALL = ("id", "stake", "players", "steps", "tally", "settings")
_STEP = ("kind", "fields", "allowed", "roller", "secret")
_ROLL = (
    *("id", "call", "step", "player", "kind", "label", "fields", "picks", "faces", "said"),
    *("source", "secret", "effects", "rulings"),
)
_SHEET = ("id", "game", "name", "creature", "partial", "values", "pins", "edited")
ABILITY_ROWS = {"maneuver": "1", "spell": "2", "chant": "3"}
NO_NOTES = {"private": "", "success": "", "failure": ""}
# A fight's call had no record. Its id was this, and then its steps' ids with hyphens between.
FIGHT_PREFIX = "fight."
COUNTED_EARLIER = "earlier"  # ends the ticket of a roll that such a fight had counted


def renamed(record: Mapping[str, Any], **names: str) -> Json:
    """With each keyword's member under the name given, or dropped where that is empty."""
    return {names.get(key, key): value for key, value in record.items() if names.get(key, key)}


def unpacked(data: Any, members: tuple[str, ...]) -> Json:
    return data if isinstance(data, dict) else dict(zip(members, data, strict=True))


def request_id(call_id: str, place: int) -> str:
    if call_id.startswith(FIGHT_PREFIX):
        return FIGHT_PREFIX + call_id.removeprefix(FIGHT_PREFIX).split("-")[place]
    return call_id and f"{call_id}.{place}"


def _fields(fields: Json) -> Json:
    text = fields.get("notation")
    return {**fields, "notation": with_labels_marked(text)} if isinstance(text, str) else fields


def _with_abilities(old: Json) -> Json:
    """Each Potency becomes the base of an ability that is named after its kind."""
    values = dict(old["values"])
    for kind, row in ABILITY_ROWS.items():
        if potency := values.pop(f"{kind}_potency", ""):
            ability = {"name": kind.title(), "kind": kind, "base": potency}
            values |= {f"abilities.{row}.{key}": text for key, text in ability.items()}
    return {**old, "values": values}


def sheet(old: Json) -> Json:
    return {
        **_with_abilities(old),
        "counted": [],
        "report": {"included": 0, "latest": 0, "differences": {}},
    }


def shared_call(data: Any) -> Json:
    old = unpacked(data, _CALL)
    steps = [
        renamed(unpacked(step, _STEP), aims="target_ids") | {"id": request_id(old["id"], place)}
        for place, step in enumerate(old["steps"])
    ]
    return {**old, "steps": steps}


def call(old: Json) -> Json:
    return shared_call(old) | {"held": [], "skipped": [], "closed": False, "notes": dict(NO_NOTES)}


def roll(data: Any) -> Json:
    old = unpacked(data, _ROLL)
    return renamed(old, aims="target_ids", call="", step="") | {
        "request": request_id(old["call"], old["step"]),
        "source": "app" if old["source"] == "shared" else old["source"],
        "fields": _fields(old["fields"]),
        "costs": {},
        "revision": 0,
        "how": "",
    }


def entry(old: Json) -> Json:
    via = "link" if old["roll"]["source"] == "shared" else ""
    lines = [renamed(line, aim="target_id") for line in old["shown"]["lines"]]
    return {
        **old,
        "roll": roll(old["roll"]) | {"costs": old["origin"]["costs"]},
        "origin": renamed(old["origin"], fed="from_sheet", costs="paid") | {"via": via},
        "shown": old["shown"] | {"lines": lines},
    }


def link(content: Any) -> object:
    match content:
        case ["r", data]:
            setup = unpacked(data, ("kind", "fields"))
            return ["r", setup | {"fields": _fields(setup["fields"])}]
        case ["c", data]:
            return ["c", shared_call(data)]
        case ["t", data]:
            return ["t", unpacked(data, ("gm", "name", "game")) | {"live": True}, ""]
        case ["s", data]:
            return ["s", _with_abilities(unpacked(data, _SHEET))]
        case ["a", rolls, *rest] if len(rest) <= 1:
            reports = {key: [0, vitals] for each in rest for key, vitals in each.items()}
            return ["a", list(map(roll, rolls)), reports]
    return content
