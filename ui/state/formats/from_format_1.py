"""Migrations from format 1 to format 2.

Format 1 knew things by name and kept consequences as sentences. The words below are the ones
that it wrote. Each result is plain JSON, since a later migration may follow.
"""

from collections.abc import Mapping
from typing import Any

from rules.dice.earlier_releases import as_it_was_read
from rules.sheets import Sheet
from ui.state.formats import format_1 as old
from ui.state.formats.ids import derived_id, id_of_name
from ui.state.formats.shapes import conform
from ui.state.formats.shared import ids_by_position

Json = dict[str, Any]

_UNCHANGED = ("id", "call", "step", "kind", "picks", "faces", "source", "secret")
_GROUP_OF_PICK = {"skill": "skills", "attack": "attacks"}
_USE_OF_ROLE = {"lower": "lower", "FOG": "aside", "dropped": "dropped", "unskilled": "fixed"}
_SORT_OF_WORDS = {"Fumble!": "fumble", "The character dies": "death", "Reaction": "reaction"}
_DAMAGE_LEADS = ("Impact", "Impact on a hit", "Damage")
_THEIRS = "From their sheet: "
_GOOD_TONES = ("good", "great", "best")
_SHARED_ID = 4  # a link carried this much of the end of a log's id


def _only_row(values: Mapping[str, str], group: str, name: str) -> str:
    rows = Sheet(values).named(group, name)
    return rows[0].id if len(rows) == 1 else ""


def _fields(fields: Mapping[str, str]) -> Json:
    return {name: as_it_was_read(t) if name == "notation" else t for name, t in fields.items()}


def _player(name: str) -> Json:
    return {"id": id_of_name(name) if name else "", "name": name}


def _effect(text: str, when: str = "always") -> Json:
    sort = next((sort for words, sort in _SORT_OF_WORDS.items() if words in text), "note")
    return {"text": text, "when": when, "sort": sort, "outcome": "", "pending": "", "amount": ""}


def _sheet_effects(text: str) -> list[Json]:
    lead, _, amount = text.partition(": ")
    if lead not in _DAMAGE_LEADS:
        return [_effect(text, "success") | {"sort": "note", "pending": text}] if text else []
    label = lead.split()[0]
    damage = {"sort": "damage", "pending": f"{label} on a hit: {amount}", "amount": amount}
    return [_effect(f"{label}: {amount}", "success") | damage]


def shared_sheet(sheet: old.SharedSheet) -> Json:
    # Keys are checked after this, so one that is no row's is passed over here.
    rows = {k: v for k, v in sheet["values"].items() if k.partition(".")[2][:1] in set("123456789")}
    followed = {
        f"{key}_row": row
        for key, name in rows.items()
        if key.startswith("attacks.") and key.endswith(".skill")
        if (row := _only_row(rows, "skills", name))
    }
    pins = {
        str(place): {
            **pin,
            "rows": {
                key: row
                for key, name in pin["picks"].items()
                if (row := _only_row(rows, _GROUP_OF_PICK.get(key, ""), name))
            },
        }
        for place, pin in enumerate(sheet["pins"], 1)
    }
    return {
        "id": derived_id(sheet["game"], sheet["creature"], id_of_name(sheet["name"])),
        **sheet,
        "values": sheet["values"] | followed,
        "pins": pins,
        "edited": 0,
    }


def sheet(data: object) -> Json:
    record = conform(data, old.SheetRecord)
    return shared_sheet(record) | {"example": record["name"].endswith("(example)"), "counted": []}


def shared_roll(answer: old.Answer) -> Json:
    return {
        **{key: value for key, value in answer.items() if key in _UNCHANGED},
        "player": _player(answer["who"]),
        "label": "",
        "fields": _fields(answer["fields"]),
        "said": {},
        "effects": _sheet_effects(answer["effect"]),
        "rulings": {},
    }


def _shown(shown: old.Shown, effect: str) -> Json:
    success = shown["tone"] in _GOOD_TONES
    effects = _sheet_effects(effect)
    for note in shown["notes"]:
        if note not in (effect, _THEIRS + effect):
            follows_the_outcome = shown["settled"] and not shown["lines"]
            when = ("success" if success else "failure") if follows_the_outcome else "always"
            effects.append(_effect(note, when))
    lines: list[Json] = []
    for place, line in enumerate(shown["lines"]):
        lines.append({**line, "aim": str(place)})
        note, when = lines[-1].pop("note"), "success" if line["success"] else "failure"
        lines[-1]["effects"] = [_effect(note, when)] if note else []
    return {
        "dice": [{**die, "use": _USE_OF_ROLE.get(die["role"], "")} for die in shown["dice"]],
        "terms": [],
        "total": shown["total"],
        "lines": lines,
        "settled": shown["settled"],
        "success": success,
        "tone": shown["tone"],
        "why": shown["why"],
        "effects": effects,
    }


def _label(entry: old.Entry) -> str:
    """It was named "Label (notation)", and either part may have brackets of its own."""
    notation = entry["fields"].get("notation", "")
    return entry["what"].rsplit(" (", notation.count(" (") + 1)[0]


def entry(data: object) -> Json:
    record = conform(data, old.Entry)
    shown = _shown(record["shown"], record["effect"])
    is_aside = record["kind"] == "dice" and record["sheet"]
    roll = shared_roll(record) | {
        "id": record["id"][-_SHARED_ID:],
        "label": _label(record) if is_aside else "",
        "aims": [line["aim"] for line in shown["lines"]],
        "rulings": record["rulings"],
    }
    return {
        "id": record["id"],
        "time": record["time"],
        "what": record["what"],
        "roll": roll,
        "origin": {"sheet": record["sheet"], "fed": False, "rows": {}, "typed": {}, "costs": {}},
        "shown": shown,
        "note": record["note"],
    }


def shared_call(call: old.SharedCall) -> Json:
    steps = [{**step, "roller": _player(step["roller"])} for step in call["steps"]]
    return {**call, "players": list(map(_player, call["players"])), "steps": steps}


def call(data: object) -> Json:
    record = conform(data, old.Call)
    new: Json = shared_call(record) | {"sent": True, "order": record["time"]}
    for step in new["steps"]:
        step["aims"] = ids_by_position(step["kind"], step["fields"])
    return new


def answer(data: object) -> Json:
    record = conform(data, old.Received)
    roll: Json = shared_roll(record["answer"])
    roll |= {"said": record["said"], "rulings": record["rulings"]}
    return {
        "id": record["id"],
        "time": record["time"],
        "order": record["time"],
        "roll": roll | {"aims": ids_by_position(roll["kind"], roll["fields"])},
        "decision": record["decision"],
    }


def link(content: Any) -> object:
    match content:
        case ["r", data]:
            setup = conform(data, old.SharedRoll, packed=True)
            return ["r", {**setup, "fields": _fields(setup["fields"])}]
        case ["c", data]:
            return ["c", shared_call(conform(data, old.SharedCall, packed=True))]
        case ["a", data]:
            return ["a", list(map(shared_roll, conform(data, list[old.Answer], packed=True)))]
        case ["s", data]:
            return ["s", shared_sheet(conform(data, old.SharedSheet, packed=True))]
    return content
