"""A call's odds for the characters on this device."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from rules.catalog import KINDS
from rules.counting import at_least
from ui.state.calls.board import tally_leads
from ui.state.calls.players import as_named_in, game_of_call, is_for
from ui.state.formats.records import Call, Player, SheetRecord
from ui.state.rolling.draft import Draft
from ui.state.rolling.prepared import Asked, PreparedRoll, chance_of
from ui.state.sheets.reading import player_of, sheets_of
from ui.state.storage.records import Records

MOST_FORECASTS = 12


class Forecast(NamedTuple):
    """A character's chance on each step; None where it is someone else's or is unknown."""

    player: Player
    chances: list[Fraction | None]


def step_chance(records: Records, asked: Asked, sheet: SheetRecord) -> Fraction | None:
    """With the character's best allowed choice, unless the sheet lacks a number."""
    prepared = PreparedRoll(records, Draft.blank(KINDS[asked.step["kind"]]), sheet, asked)
    return None if prepared.to_remember() else chance_of(prepared.roll)


def forecasts(records: Records, call: Call) -> list[Forecast]:
    rows: list[Forecast] = []
    for sheet in sheets_of(records, game_of_call(call).id, creature=False):
        player = as_named_in(call, player_of(sheet))
        chances = [
            step_chance(records, Asked(step, call["settings"]), sheet)
            if is_for(call, step, player)
            else None
            for step in call["steps"]
        ]
        if any(chance is not None for chance in chances):
            rows.append(Forecast(player, chances))
        if len(rows) == MOST_FORECASTS:
            break
    return rows


def tally_chances(call: Call, rows: Sequence[Forecast]) -> dict[str, Fraction]:
    """By the id of whose tally it is, which is empty for the group's."""
    by_id, tallies = {row.player["id"]: row.chances for row in rows}, {}
    for lead in tally_leads(call, [row.player for row in rows]):
        own = lead["id"] if lead else ""
        chances = [
            by_id[roller][place] if (roller := step["roller"]["id"] or own) in by_id else None
            for place, step in enumerate(call["steps"])
        ]
        if None not in chances:
            tallies[own] = at_least(call["tally"], (c for c in chances if c is not None))
    return tallies
