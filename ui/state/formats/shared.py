"""Today's shape of what a link carries, and the one place where it is made from a record.

Whatever must stay on this device is left out here.
"""

from typing import TypedDict

from rules.catalog import KINDS
from rules.fields import Number
from rules.targets import Targets, split_targets
from ui.state.formats.records import (
    FIRST_AIM,
    Call,
    Effect,
    Pin,
    Player,
    RollRecord,
    Ruling,
    SheetRecord,
    Source,
    Step,
)


class SharedSetup(TypedDict):
    kind: str
    fields: dict[str, str]


class SharedStep(TypedDict):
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
    call: str
    step: int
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


class SharedSheet(TypedDict):
    id: str
    game: str
    name: str
    creature: bool
    partial: bool
    values: dict[str, str]
    pins: dict[str, Pin]
    edited: int


def aims_by_position(kind: str, fields: dict[str, str]) -> list[str]:
    """Ids for targets that came without any."""
    target = KINDS[kind].target_field if kind in KINDS else None
    if target is None:
        return []
    count = len(split_targets(fields.get(target.name, "")))
    in_parts = any(part in fields for part in target.parts)
    return [str(position) for position in range(count or in_parts)]


def _without_secrets(step: Step) -> Step:
    hidden = {
        field.name
        for field in KINDS[step["kind"]].fields
        if step["secret"] and field.giver == "gm" and isinstance(field, Number | Targets)
    }
    return {**step, "fields": {k: text for k, text in step["fields"].items() if k not in hidden}}


def call_to_share(call: Call) -> Call:
    return {**call, "steps": [_without_secrets(step) for step in call["steps"]]}


def roll_to_share(roll: RollRecord) -> RollRecord:
    """Its aims name this device's sheets, so its rulings go by position."""
    places = {aim: str(position) for position, aim in enumerate(roll["aims"] or [FIRST_AIM])}
    rulings = {places[aim]: ruling for aim, ruling in roll["rulings"].items() if aim in places}
    return {**roll, "rulings": rulings}


def call_from(shared: SharedCall) -> Call:
    steps: list[Step] = [
        {**step, "aims": aims_by_position(step["kind"], step["fields"])} for step in shared["steps"]
    ]
    return {**shared, "steps": steps, "sent": True, "time": 0, "order": 0}


def roll_from(shared: SharedRoll) -> RollRecord:
    return {**shared, "aims": aims_by_position(shared["kind"], shared["fields"])}


def sheet_from(shared: SharedSheet) -> SheetRecord:
    return {**shared, "example": False, "counted": []}
