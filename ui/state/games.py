"""Asks a game about its words, and about its sheets, which are loaded on first use."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from rules.binding import SheetBinding, SheetRules
from rules.catalog import GAMES, KINDS, game_of
from rules.fields import Choice, Field, Number, Text
from rules.fighting import FightRules
from rules.game import Game
from rules.kind import Kind
from rules.looks import COLOUR, EMBLEM
from rules.sheets import DAMAGE_TAKEN, DEAD, EXPERIENCE, Reference
from rules.targets import Targets

_ROW_ID = r"\.[1-9][0-9]{0,5}[A-Za-z]{0,8}\."


@cache
def sheet_rules(game_id: str) -> SheetRules:
    load = GAMES[game_id].sheets
    return load() if load else SheetRules()


@cache
def fight_rules(game_id: str) -> FightRules:
    load = GAMES[game_id].fights
    return load() if load else FightRules()


def binding_for(kind: Kind) -> SheetBinding:
    return sheet_rules(game_of(kind).id).bindings.get(kind, SheetBinding())


@cache
def _fields(game_id: str, creature: bool) -> Mapping[str, Field[Any]]:
    counts: tuple[Field[Any], ...] = () if creature else (DEAD, EXPERIENCE, DAMAGE_TAKEN)
    fields = {field.name: field for field in (*counts, EMBLEM, COLOUR)}
    for section in sheet_rules(game_id).sections(creature):
        prefix = f"{section.group}.#." if section.group else ""
        for field in section.fields:
            fields[prefix + field.name] = field
            if isinstance(field, Reference):
                fields[prefix + field.id_key] = Text(field.id_key, field.label)
    return fields


def sheet_field(game_id: str, creature: bool, key: str) -> Field[Any] | None:
    if "#" in key:
        return None
    return _fields(game_id, creature).get(re.sub(_ROW_ID, ".#.", key) if "." in key else key)


def games_with_sheets() -> list[Game]:
    return [game for game in GAMES.values() if game.sheets]


def phrase(kind: Kind, allowed: Mapping[str, Sequence[str]], otherwise: str = "") -> str:
    """A roll's name, such as "Detection with Perception or Intelligence"."""
    return (allowed and binding_for(kind).phrase(allowed)) or otherwise or kind.title


def field_words(kind: Kind, fields: Mapping[str, str]) -> dict[str, str]:
    """By label, with what leaving a main field out stands for."""
    words = {}
    for field in kind.fields:
        text = fields.get(field.name, "")
        if isinstance(field, Choice):
            words[field.label] = field.options.get(text, text) or (
                "" if field.once or field.rare else field.none
            )
        else:
            words[field.label] = text or (
                "" if field.rare or field.giver == "gm" else str(field.absent)
            )
    return {label: word for label, word in words.items() if word}


def without_numbers(kind: str, fields: Mapping[str, str]) -> dict[str, str]:
    """A roll's fields, less the targets and other numbers that the GM gives."""
    secret = {
        f.name for f in KINDS[kind].fields if f.giver == "gm" and isinstance(f, Number | Targets)
    }
    return {name: text for name, text in fields.items() if name not in secret}
