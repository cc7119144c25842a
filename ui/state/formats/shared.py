"""Today's shape of what a link or a message carries, and the records that it becomes."""

from typing import TypedDict

from rules.catalog import KINDS
from rules.targets import split_targets
from ui.state.formats.beats import ThrownDie
from ui.state.formats.change_records import AppliedChange, Condition
from ui.state.formats.records import (
    FIRST_TARGET,
    Call,
    Effect,
    Pin,
    Player,
    RollRecord,
    Ruling,
    SheetRecord,
    Source,
    Step,
    no_notes,
)
from ui.state.formats.shapes import only


class SharedSetup(TypedDict):
    kind: str
    fields: dict[str, str]


class SharedStep(TypedDict):
    id: str
    kind: str
    fields: dict[str, str]
    allowed: dict[str, list[str]]
    roller: Player
    secret: bool


class SharedCall(TypedDict):
    id: str
    stake: str
    players: list[Player]
    steps: list[SharedStep]
    tally: int
    settings: dict[str, str]


class SharedRoll(TypedDict):
    id: str
    request: str
    player: Player
    kind: str
    label: str
    fields: dict[str, str]
    picks: dict[str, str]
    faces: list[int]
    said: dict[str, str]
    source: Source
    secret: bool
    effects: list[Effect]
    rulings: dict[str, Ruling]  # by the target's position
    costs: dict[str, int]
    revision: int
    how: str
    damage_dice: list[ThrownDie]


class SharedSheet(TypedDict):
    id: str
    game: str
    name: str
    creature: bool
    partial: bool
    values: dict[str, str]
    pins: dict[str, Pin]
    edited: int
    conditions: dict[str, Condition]
    heard: dict[str, int]
    changes: list[AppliedChange]  # the latest few, so that the GM's device can replay them


def ids_by_position(kind: str, fields: dict[str, str]) -> list[str]:
    """Ids for targets that came without any."""
    target = KINDS[kind].target_field if kind in KINDS else None
    if target is None:
        return []
    count = len(split_targets(fields.get(target.name, "")))
    in_parts = any(part in fields for part in target.parts)
    return [str(position) for position in range(count or in_parts)]


def roll_to_share(roll: RollRecord) -> SharedRoll:
    """Its target ids name this device's sheets, so its rulings go by position."""
    places = {key: str(place) for place, key in enumerate(roll["target_ids"] or [FIRST_TARGET])}
    rulings = {places[key]: ruling for key, ruling in roll["rulings"].items() if key in places}
    return only(SharedRoll, {**roll, "rulings": rulings})


def call_from(shared: SharedCall) -> Call:
    steps: list[Step] = [
        {**step, "target_ids": ids_by_position(step["kind"], step["fields"])}
        for step in shared["steps"]
    ]
    return {
        **shared,
        "steps": steps,
        "sent": True,
        "time": 0,
        "order": 0,
        "held": [],
        "skipped": [],
        "closed": False,
        "notes": no_notes(),
    }


def roll_from(shared: SharedRoll) -> RollRecord:
    return {**shared, "target_ids": ids_by_position(shared["kind"], shared["fields"])}


def sheet_from(shared: SharedSheet) -> SheetRecord:
    """What came from another device holds no secret of this one's, whatever it claims."""
    open_changes = (each for each in shared["changes"] if not each["change"]["secret"])
    return {
        **shared,
        "conditions": {key: c for key, c in shared["conditions"].items() if not c["secret"]},
        "changes": {
            each["change"]["id"]: each | {"order": place} for place, each in enumerate(open_changes)
        },
        "example": False,
        "revision": shared["edited"],
        "aliases": [],
        "run_by_gm": False,
    }
