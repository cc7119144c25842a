"""Asks a game about its sheets, which are loaded on first use."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from rules.catalog import GAMES, game_of
from rules.fields import Field
from rules.game import Game
from rules.kind import Kind
from rules.sheets import SheetRules


@cache
def sheet_rules(game_id: str) -> SheetRules:
    load = GAMES[game_id].sheets
    return load() if load else SheetRules()


def rules_for(kind: Kind) -> SheetRules:
    return sheet_rules(game_of(kind).id)


@cache
def sheet_fields(game_id: str, creature: bool) -> Mapping[str, Field[Any]]:
    """By key, with # for the number of a row."""
    return {
        f"{section.group}.#.{field.name}" if section.group else field.name: field
        for section in sheet_rules(game_id).sections(creature)
        for field in section.fields
    }


def games_with_sheets() -> list[Game]:
    return [game for game in GAMES.values() if game.sheets]


def phrase(kind: Kind, allowed: Mapping[str, Sequence[str]], otherwise: str = "") -> str:
    """A roll's name, such as "Detection with Perception or Intelligence"."""
    return (allowed and rules_for(kind).phrase(kind, allowed)) or otherwise or kind.title
