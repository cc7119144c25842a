"""Migrations of sheets, rolls and links from format 3 to format 4.

Each takes and returns plain JSON, since a later migration may follow.
"""

import re
from typing import Any

from ui.state.formats.from_format_2 import Json, renamed, unpacked

# A link packs each record as a list of these members.
_SHEET = ("id", "game", "name", "creature", "partial", "values", "pins", "edited")
_CONDITION = ("name", "number", "turns", "fresh", "fields", "secret")
_EFFECT = ("text", "when", "sort", "outcome", "pending", "amount")
_ROLL = (
    *("id", "request", "player", "kind", "label", "fields", "picks", "faces", "said", "source"),
    *("secret", "effects", "rulings", "costs", "revision", "how"),
)
# Format 3 looked for these in a sheet's words. Format 4 has a choice for each.
_BAND = r"(brace|defy|dodge|handle)_(low|middle|high)"
_HALVES_DAMAGE = (
    r"(?i)^\W*(takes? )?half\W*$|\bhal(f|ves?) (of )?(the )?damage\b|\bdamage (is )?halved\b"
)
_FOR_HITTING = r"(?i)\bhit(ting)?\b"


def _with_choices(values: Json) -> Json:
    chosen = {}
    for key, text in values.items():
        row = key.removesuffix("name")
        if re.fullmatch(_BAND, key) and re.search(_HALVES_DAMAGE, text):
            chosen[f"{key}_damage"] = "half"
        elif re.fullmatch(r"dls\.\w+\.name", key) and re.search(_FOR_HITTING, text):
            is_a_threat = values.get(f"{row}threat") or values.get(f"{row}damage")
            chosen |= {} if is_a_threat else {f"{row}threat": "hit"}
    return values | chosen


def sheet(old: Json) -> Json:
    return renamed(old, counted="", report="") | {
        "values": _with_choices(old["values"]),
        "conditions": {},
        "changes": {},
        "heard": {},
        "revision": old["report"]["included"],
        "aliases": [],
        "run_by_gm": False,
    }


def shared_sheet(data: Any) -> Json:
    old = unpacked(data, _SHEET)
    return old | {
        "values": _with_choices(old["values"]),
        "conditions": {},
        "heard": {},
        "changes": [],
    }


def condition(data: Any) -> Json:
    return unpacked(data, _CONDITION) | {"damage": "", "direct": False}


def _effect(data: Any) -> Json:
    """A defense's band was written as its name, a colon and the sheet's words."""
    old = unpacked(data, _EFFECT)
    halves = old["sort"] == "note" and re.search(_HALVES_DAMAGE, old["text"].partition(": ")[2])
    return old | {"sort": "half"} if halves else old


def roll(data: Any) -> Json:
    old = unpacked(data, _ROLL)
    return old | {"effects": list(map(_effect, old["effects"])), "damage_dice": []}


def entry(old: Json) -> Json:
    shown = old["shown"] | {"effects": list(map(_effect, old["shown"]["effects"]))}
    return old | {"roll": roll(old["roll"]), "shown": shown, "aside": ""}


def link(content: Any) -> object:
    match content:
        case ["c", call, borne]:
            return ["c", call, {step: list(map(condition, own)) for step, own in borne.items()}]
        case ["a", rolls, _]:  # the rollers' vitals, which are no longer compared
            return ["a", list(map(roll, rolls))]
        case ["s", data]:
            return ["s", shared_sheet(data)]
    return content
