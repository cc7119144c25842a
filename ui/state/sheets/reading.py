"""Finding characters and creatures, and reading their vitals."""

import json
from collections.abc import Mapping
from functools import lru_cache, partial
from typing import NamedTuple

from rules.catalog import GAMES
from rules.fields import MAX_NAME
from rules.fighting import DeathRoll, Fighter
from rules.overview import Overview, joined
from rules.sheets import DAMAGE_TAKEN, DEAD, EXPERIENCE, Sheet, Vital
from rules.wording import folded, same_name
from ui.state.formats.records import Player, SheetRecord
from ui.state.games import fight_rules, sheet_rules
from ui.state.open_table import seats_playing
from ui.state.storage.actions import Change
from ui.state.storage.collections import SHEETS
from ui.state.storage.records import Listing, Records

_UNNAMED = {True: "Unnamed creature", False: "Unnamed character"}


def name_of(record: SheetRecord) -> str:
    return record["name"] or _UNNAMED[record["creature"]]


def as_sheet(record: SheetRecord) -> Sheet:
    return Sheet(record["values"], name_of(record), record["creature"], record["partial"])


def player_of(record: SheetRecord) -> Player:
    return {"id": record["id"], "name": name_of(record)}


class _Listed(NamedTuple):
    """A sheet as a list has it. They sort in this order."""

    is_a_creature: bool
    folded_name: str
    id: str
    game: str
    name: str


@lru_cache(maxsize=2000)
def _listed(key: str, game: str, quoted_name: str, creature: str) -> _Listed:
    name = json.loads(quoted_name)
    return _Listed(
        creature == "true", folded(name), key, game, name or _UNNAMED[creature == "true"]
    )


def _in_order(records: Records) -> list[_Listed]:
    return sorted(_listed(key, *each) for key, each in records.glances(SHEETS).items() if each)


def sheets_named_in(records: Records, game_id: str, text: str) -> list[SheetRecord]:
    """Those whose name is a part of it."""
    every, wanted = records.derived(SHEETS, _in_order), folded(text)
    return records.each(
        SHEETS, (e.id for e in every if e.game == game_id and e.folded_name in wanted)
    )


def _names_by_sort(records: Records) -> dict[tuple[str, bool | None], dict[str, str]]:
    found: dict[tuple[str, bool | None], dict[str, str]] = {}
    for each in records.derived(SHEETS, _in_order):
        for creature in (None, each.is_a_creature):
            found.setdefault((each.game, creature), {})[each.id] = each.name
    return found


def sheet_names(records: Records, game_id: str, creature: bool | None = None) -> Mapping[str, str]:
    """By id. Characters come first, and each sort is in the order of its names."""
    return records.derived(SHEETS, _names_by_sort).get((game_id, creature), {})


def sheet_listing(records: Records, game_id: str, creature: bool) -> Listing[SheetRecord]:
    return Listing(partial(records.get, SHEETS), list(sheet_names(records, game_id, creature)))


def sheets_of(records: Records, game_id: str, creature: bool | None = None) -> list[SheetRecord]:
    return records.each(SHEETS, sheet_names(records, game_id, creature))


def only_one_named(sheets: list[SheetRecord], name: str) -> SheetRecord | None:
    """An example gives way to a real sheet of the same name."""
    named = [sheet for sheet in sheets if same_name(name_of(sheet), name)]
    named = [sheet for sheet in named if not sheet["example"]] or named
    return named[0] if len(named) == 1 else None


def vitals_of(game_id: str, sheet: Sheet) -> dict[str, Vital]:
    """Those that are shown. Damage is counted up for anyone who has no number to take it from."""
    known = {each.key: each for each in sheet_rules(game_id).vitals(sheet)}
    has_a_pool = any(not each.rises and each.now is not None for each in known.values())
    if sheet.number(DAMAGE_TAKEN.name) or not has_a_pool:
        known[DAMAGE_TAKEN.name] = _count(sheet, DAMAGE_TAKEN.name, DAMAGE_TAKEN.label)
    return known


def _count(sheet: Sheet, key: str, label: str) -> Vital:
    return Vital(key, label, sheet.number(key), rises=True)


def tracked_vitals(game_id: str, sheet: Sheet) -> dict[str, Vital]:
    """All that a change can add to. Death and experience count, to be sent and undone.

    So does armour, so that a blow which is worked out again meets the armour of its day.
    """
    labels = {DAMAGE_TAKEN.name: DAMAGE_TAKEN.label, DEAD.name: "Dead"}
    labels |= sheet_rules(game_id).protections(sheet)
    if not sheet.creature:
        labels[EXPERIENCE.name] = EXPERIENCE.label
    counts = {key: _count(sheet, key, label) for key, label in labels.items()}
    return counts | vitals_of(game_id, sheet)


def vitals(record: SheetRecord) -> dict[str, Vital]:
    """A creature's sheet stands for many of them, so it counts no damage."""
    shown = vitals_of(record["game"], as_sheet(record))
    if record["creature"]:
        shown.pop(DAMAGE_TAKEN.name, None)
    return shown


def known_vitals(record: SheetRecord) -> dict[str, int]:
    tracked = tracked_vitals(record["game"], as_sheet(record))
    return {key: vital.now for key, vital in tracked.items() if vital.now is not None}


def is_dead(record: SheetRecord) -> bool:
    sheet = as_sheet(record)
    return bool(sheet.text(DEAD.name)) or fight_rules(record["game"]).has_died(Fighter(sheet))


def death_roll_due(record: SheetRecord) -> DeathRoll | None:
    """The roll that a character who is dying must make to stay alive."""
    if record["creature"] or is_dead(record):
        return None
    return fight_rules(record["game"]).death_roll(Fighter(as_sheet(record)))


def known_as(sheets: list[SheetRecord], key: str, name: str = "") -> SheetRecord | None:
    """The one that another device means: by an id or, failing that, by a name that only one has."""
    same = [each for each in sheets if each["id"] == key]
    same = same or [each for each in sheets if key in each["aliases"]]
    if same and (not name or same_name(name_of(same[0]), name)):
        return same[0]
    # Two characters that were made from one sheet's link share its id, and differ in name.
    return only_one_named(sheets, name) or next(iter(same), None)


def status_of(game_id: str, sheet: Sheet) -> str:
    """Such as "At Death’s Door"."""
    return "Dead" if sheet.text(DEAD.name) else sheet_rules(game_id).status(sheet)


def vital_text(vital: Vital) -> str:
    now = "–" if vital.now is None else str(vital.now)
    return now if vital.most is None else f"{now} / {vital.most}"


def worth_showing(every: dict[str, Vital]) -> list[Vital]:
    """For a glance: nothing unknown, no unhurt part, no count at 0, and no count of rolls."""
    known = (v for v in every.values() if v.now is not None and not (v.rises and v.refill))
    return [v for v in known if not (v.part and v.now == v.most) and (v.now or not v.rises)]


def limit_warning(vital: Vital) -> str:
    if not vital.rises or vital.most is None or (vital.now or 0) < vital.most:
        return ""
    return "At the limit." if vital.now == vital.most else "Past the limit."


def overview_of(records: Records, record: SheetRecord) -> Overview:
    settings = records.settings(GAMES[record["game"]])
    return sheet_rules(record["game"]).overview(as_sheet(record), settings)


def about_text(records: Records, record: SheetRecord) -> str:
    """Such as "Level 2 Scout · 14 experience"."""
    experience = record["values"].get(EXPERIENCE.name)
    return joined(
        overview_of(records, record).about, f"{experience} experience" if experience else ""
    )


def name_at_table(records: Records | Change, sheet: SheetRecord) -> str:
    """Of two characters that are played under one name, the later has a number."""
    own = name_of(sheet)
    for table, _, _ in seats_playing(records, sheet["id"])[:1]:
        seats = table["members"]["seats"].values()
        keys = [each["sheet"] for seat in seats for each in seat["characters"].values()]
        earlier = (records.find(SHEETS, key) for key in keys[: keys.index(sheet["id"])])
        if namesakes := sum(same_name(name_of(each), own) for each in earlier if each):
            return f"{own[: MAX_NAME - len(' 100')]} {namesakes + 1}"
    return own
