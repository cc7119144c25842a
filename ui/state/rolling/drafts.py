"""What this device remembers of rolling: its game, each kind's draft, the roller and the tray."""

from collections.abc import Sequence
from functools import cache
from typing import Any, TypedDict

from rules.catalog import KINDS, game_of
from rules.game import Game
from rules.kind import Kind
from ui.state.formats.records import SheetRecord
from ui.state.formats.shapes import conform
from ui.state.rolling.draft import Draft
from ui.state.storage.collections import LOG, SHEETS
from ui.state.storage.preferences import Preference, Preferences
from ui.state.storage.records import Records

TRAY = Preference("tray", list[str], [])  # the log's ids of the latest throw
HAS_ROLLED = Preference("has-rolled", bool, False)
_LAST_KIND = Preference("last", str, "")


class _Draft1(TypedDict):
    texts: dict[str, str]
    rows: list[dict[str, str]]
    ticks: list[dict[str, str]]
    rollers: list[str]
    picks: dict[str, str]


@cache
def _draft(kind_id: str) -> Preference[Draft]:
    kind = KINDS[kind_id]

    def from_format_1(data: Any) -> object:
        old = conform(data, _Draft1)
        own = {field.name for field in kind.fields if field.giver == "roller"}
        rows = [[str(n), r.get("name", ""), r.get("number", "")] for n, r in enumerate(old["rows"])]
        ticks = [[tick.get("sheet", ""), "", tick.get("name", "")] for tick in old["ticks"]]
        form = [kind.id, {k: v for k, v in old["texts"].items() if k not in own}, rows, ticks]
        picks = {key: [name, "", ""] for key, name in old["picks"].items()}
        inputs_of = [{k: v for k, v in old["texts"].items() if k in own}, picks]
        return [form, {"".join(old["rollers"][:1]): inputs_of}, ["", {}, []], [], False]

    return Preference(f"draft.{kind.id}", Draft, Draft.blank(kind), from_format_1)


def _last_kind_in(game: Game) -> Preference[str]:
    return Preference(f"last.{game.id}", str, "")


def _rollers(game: Game) -> Preference[list[str]]:
    return Preference(f"rollers.{game.id}", list[str], [])


def last_kind(preferences: Preferences, game: Game | None = None) -> Kind:
    name = preferences.get(_last_kind_in(game) if game else _LAST_KIND)
    return KINDS.get(name) or (game.kinds[0] if game else next(iter(KINDS.values())))


def has_rolled_here(preferences: Preferences, records: Records) -> bool:
    """Whether this device's user has rolled before, going by a preference or by the log."""
    return preferences.get(HAS_ROLLED) or bool(records.keys(LOG))


def turn_to_kind(preferences: Preferences, kind: Kind) -> None:
    if preferences.get(_LAST_KIND) and game_of(last_kind(preferences)) is not game_of(kind):
        preferences.set(TRAY, [])  # the other game's dice
    preferences.set(_LAST_KIND, kind.id)
    preferences.set(_last_kind_in(game_of(kind)), kind.id)


def turn_to_game(preferences: Preferences, game: Game) -> None:
    """Makes this the current game, which every screen opens on."""
    turn_to_kind(preferences, last_kind(preferences, game))


def draft_of(preferences: Preferences, kind: Kind) -> Draft:
    draft = preferences.get(_draft(kind.id))
    return draft if draft.form.kind_id == kind.id and draft.form.rows else Draft.blank(kind)


def keep_draft(preferences: Preferences, draft: Draft) -> None:
    preferences.set(_draft(draft.kind.id), draft)


def usual_roller(preferences: Preferences, records: Records, game: Game) -> SheetRecord | None:
    return next(iter(records.each(SHEETS, preferences.get(_rollers(game)))), None)


def rollers_for(preferences: Preferences, records: Records, draft: Draft) -> list[SheetRecord]:
    usual = usual_roller(preferences, records, game_of(draft.kind))
    return records.each(SHEETS, draft.group) or ([usual] if usual else [])


def choose_roller(preferences: Preferences, game: Game, sheet_id: str) -> None:
    preferences.set(_rollers(game), [sheet_id] if sheet_id else [])
    for kind in game.kinds:
        keep_draft(preferences, draft_of(preferences, kind)._replace(group=(), by_hand=False))


def choose_group(preferences: Preferences, kind: Kind, sheet_ids: Sequence[str]) -> None:
    """Has several sheets roll together, for this kind of roll alone."""
    draft = draft_of(preferences, kind)
    keep_draft(preferences, draft._replace(group=tuple(sheet_ids), by_hand=False))


def offer_roller(preferences: Preferences, records: Records, game: Game, sheet_id: str) -> None:
    """Makes a new character the usual roller, unless a real one is that already."""
    usual = usual_roller(preferences, records, game)
    if usual is None or usual["example"]:
        choose_roller(preferences, game, sheet_id)
