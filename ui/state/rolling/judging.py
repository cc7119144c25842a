"""Works out what a roll shows: its sum, its outcomes and all that may follow from them."""

from collections.abc import Iterable, Sequence

from rules.catalog import KINDS, game_of
from rules.consequences import Consequence, Sort, When, damage_on_a_hit
from rules.result import DieUse, Part
from rules.spoken import Throw
from ui.state.formats.checks import roll_of, throw_of
from ui.state.formats.records import (
    Aside,
    Effect,
    LogEntry,
    Origin,
    RollRecord,
    ShownDie,
    ShownResult,
    TargetOutcome,
)
from ui.state.games import binding_for, phrase
from ui.state.rolling.targets import tick_behind
from ui.state.sheets.reading import as_sheet
from ui.state.storage.collections import SHEETS
from ui.state.storage.records import Records

TERM_NAME = ".name"  # ends the key of a pick that only names a term of the sum


def as_effects(consequences: Iterable[Consequence]) -> list[Effect]:
    return [Effect(**each._asdict()) for each in consequences]  # type: ignore[typeddict-item]


def shown_dice(throw: Throw) -> list[ShownDie]:
    dice = (
        [*throw.dice[:1], *throw.roll.fixed, *throw.dice[1:]]
        if throw.has_all_dice
        else list(throw.dice)
    )
    uses = throw.roll.die_uses
    return [
        {"sides": d.sides, "face": d.face, "role": d.role, "use": uses.get(d.role, DieUse.COUNTS)}
        for d in dice
    ]


def _name_of_term(rolled: RollRecord, part: Part) -> str:
    picks = rolled["picks"]
    return picks.get(part.field) or picks.get(part.field + TERM_NAME, part.label)


def shown_of(records: Records, rolled: RollRecord, sheet_id: str = "") -> ShownResult:
    throw = throw_of(rolled)
    roll, result, kind = throw.roll, throw.conclude(), type(throw.roll)
    consequences = roll.consequences(throw.score, result.facts)
    if roller := records.get(SHEETS, sheet_id):
        consequences = [c for c in consequences if binding_for(kind).concerns(as_sheet(roller), c)]
    conditional = [each for each in consequences if each.when != When.ALWAYS]
    outcomes = {outcome.name: outcome for outcome in roll.outcomes}
    lines: list[TargetOutcome] = []
    for place, each in enumerate(result.results):
        target_id = rolled["target_ids"][place] if place < len(rolled["target_ids"]) else str(place)
        tick = tick_behind(records, kind, roll.texts, target_id, each.name)
        defender = records.get(SHEETS, tick.sheet) if tick else None
        own: Sequence[Consequence] = conditional
        if defender:  # under the target's name, which may be a disguise
            as_named = as_sheet(defender)._replace(name=each.name or "The target")
            own = binding_for(kind).against(as_named, roll.texts, conditional)
        lines.append(
            {
                "target_id": target_id,
                "target": each.target,
                "name": each.name,
                "success": each.success,
                "outcome": each.outcome,
                "tone": outcomes[each.outcome].tone,
                "why": each.why,
                "effects": as_effects(own),
            }
        )
    settled = outcomes.get(result.settled or "")
    parts = roll.parts(throw.dice) if throw.has_all_dice else ()
    whole_roll = [each for each in consequences if each.when == When.ALWAYS or not lines]
    return {
        "dice": shown_dice(throw),
        "terms": [{"value": part.value, "label": _name_of_term(rolled, part)} for part in parts],
        "total": result.total,
        "lines": lines,
        "settled": settled.name if settled else "",
        "success": bool(settled and settled.success),
        "tone": settled.tone if settled else "",
        "why": result.why,
        "effects": [*rolled["effects"], *as_effects(whole_roll)],
    }


def name_of_roll(rolled: RollRecord) -> str:
    kind = KINDS[rolled["kind"]]
    own = roll_of(kind.id, rolled["fields"]).name
    if rolled["label"]:
        return f"{rolled['label']} ({own})" if own else rolled["label"]
    return phrase(kind, {key: [name] for key, name in rolled["picks"].items()}, own)


def entry_of(records: Records, rolled: RollRecord, origin: Origin, key: str, time: int) -> LogEntry:
    return {
        "id": key,
        "time": time,
        "what": name_of_roll(rolled),
        "roll": rolled,
        "origin": origin,
        "shown": shown_of(records, rolled, origin["sheet"]),
        "note": "",
        "aside": Aside.NO,
    }


def with_targets(
    rolled: RollRecord, fields: dict[str, str], target_ids: list[str], new_readings: bool = False
) -> RollRecord:
    """With the GM's fields as given. The roller's stay, as do the readings and each ruling."""
    kind = KINDS[rolled["kind"]]
    readings = set() if new_readings else {setting.name for setting in game_of(kind).settings}
    the_gms = {field.name for field in kind.fields if field.giver == "gm"} - readings
    joined = {
        f.name: (fields if f.name in the_gms else rolled["fields"]).get(f.name) for f in kind.fields
    }
    rulings = {
        target_id: each
        for target_id, each in rolled["rulings"].items()
        if target_id in target_ids or not target_ids
    }
    texts = kind.check(joined.items()).texts
    return {**rolled, "fields": texts, "target_ids": target_ids, "rulings": rulings}


def with_damage(rolled: RollRecord, text: str) -> RollRecord:
    """An attack that deals this on a hit, or nothing if it is empty."""
    others = [each for each in rolled["effects"] if each["sort"] != Sort.DAMAGE]
    damage = [damage_on_a_hit(KINDS[rolled["kind"]].damage_label, text)] if text else []
    return rolled | {"effects": [*others, *as_effects(damage)], "damage_dice": []}
