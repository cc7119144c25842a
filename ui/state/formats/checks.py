"""What a record must satisfy beyond its shape. Each check raises `Refused` or `RollError`."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from rules.catalog import GAMES, KINDS, game_of
from rules.consequences import Sort
from rules.errors import quoted
from rules.fields import MAX_NAME, MAX_NUMBER, MAX_TEXT
from rules.kind import Kind, Roll, read_fields
from rules.sheets import Sheet
from rules.spoken import Throw, from_spoken
from rules.targets import MAX_TARGETS
from ui.state.formats.beats import check_dice
from ui.state.formats.change_records import Condition, check_bearer
from ui.state.formats.ids import setting_id
from ui.state.formats.records import (
    Call,
    LogEntry,
    Notes,
    Player,
    RollRecord,
    Setting,
    SheetRecord,
    Step,
)
from ui.state.formats.shapes import MAX_WHOLE_NUMBER
from ui.state.formats.untrusted import Refused, at_most, require
from ui.state.games import fight_rules, sheet_field

MAX_SHEET_VALUES = 1600
MAX_ROWS = 50
MAX_PINS = 12
MAX_TABLES_HEARD = 20
MAX_STEPS = 8
MAX_PLAYERS = 12
MAX_ALLOWED = 12
MAX_NOTE = 2000
MAX_LINE = 400
LATEST_EDIT = MAX_WHOLE_NUMBER // 2
_ID = re.compile(r"[\w.-]{1,120}", re.ASCII)


def _names(names: Iterable[str]) -> None:
    for name in names:
        at_most(MAX_NAME, name, "characters in a name")


def _player(player: Player) -> None:
    check_id(player["id"] or "none")
    _names([player["name"]])


def known_kind(name: str) -> Kind:
    if name not in KINDS:
        raise Refused(f"This Dicecall has no roll {quoted(name)}. It may need an update.")
    return KINDS[name]


def check_id(text: str) -> None:
    if not _ID.fullmatch(text):
        raise Refused(f"The id {quoted(text)} is not valid.")


@lru_cache(maxsize=1000)  # most values recur, from sheet to sheet and from edit to edit
def _check_value(game_id: str, creature: bool, key: str, text: str) -> None:
    field = sheet_field(game_id, creature, key)
    if field is None:
        raise Refused(f"A sheet has no place for {quoted(key)}.")
    require(field.tidy(text) == text, f"{field.label} is not in its plain form.")


def check_effects(game_id: str, condition: Condition) -> None:
    """Whether a condition bears on rolls only in ways that its game knows."""
    known = {field.name: field for field in fight_rules(game_id).condition_fields}
    for key, text in condition["fields"].items():
        require(key in known and known[key].tidy(text) == text, "A condition’s effect is unknown.")


def check_sheet(sheet: SheetRecord) -> None:
    check_id(sheet["id"])
    require(sheet["game"] in GAMES, f"This Dicecall has no game {quoted(sheet['game'])}.")
    at_most(MAX_SHEET_VALUES, sheet["values"], "values on a sheet")
    at_most(MAX_PINS, sheet["pins"], "pins on a sheet")
    _names([sheet["name"]])
    require(0 <= sheet["edited"] <= LATEST_EDIT, "A sheet’s date is out of range.")
    at_most(MAX_TABLES_HEARD, sheet["heard"], "tables on one sheet")
    check_bearer(sheet)
    for condition in sheet["conditions"].values():
        check_effects(sheet["game"], condition)
    for key, text in sheet["values"].items():
        _check_value(sheet["game"], sheet["creature"], key, text)
    if len(sheet["values"]) > MAX_ROWS:
        for group in {key.partition(".")[0] for key in sheet["values"] if "." in key}:
            at_most(MAX_ROWS, Sheet(sheet["values"]).rows(group), "rows in one part of a sheet")
    for pin in sheet["pins"].values():
        read_fields(known_kind(pin["kind"]).fields, pin["fields"].items())
        at_most(MAX_TEXT, pin["label"], "characters in a pin")
        _names(pin["picks"].values())


def check_setting(setting: Setting) -> None:
    known = {setting_id(g.id, s.name): s.options for g in GAMES.values() for s in g.settings}
    require(setting["value"] in known.get(setting["id"], ()), "A setting is unknown.")


def check_notes(notes: Notes) -> None:
    at_most(MAX_NOTE, notes["private"], "characters in a note")
    for line in (notes["success"], notes["failure"]):
        at_most(MAX_LINE, line, "characters in a line")


def check_call(call: Call) -> None:
    check_id(call["id"])
    require(call["steps"], "A call needs a roll.")
    at_most(MAX_STEPS, call["steps"], "rolls in a call")
    at_most(MAX_PLAYERS, call["players"], "players in a call")
    at_most(MAX_TEXT, call["stake"], "characters for what is at stake")
    require(0 <= call["tally"] <= len(call["steps"]), "The tally needs more rolls than there are.")
    check_notes(call["notes"])
    for player in call["players"]:
        _player(player)
    game = game_of(known_kind(call["steps"][0]["kind"]))
    for name, value in call["settings"].items():
        check_setting({"id": setting_id(game.id, name), "value": value})
    for step in call["steps"]:
        kind = check_step(step)
        require(kind in game.kinds, "A call’s rolls must be of one game.")
        require(kind.may_be_secret or not step["secret"], "That roll’s target cannot be secret.")


def check_step(step: Step) -> Kind:
    kind = known_kind(step["kind"])
    require(roll_of(kind.id, step["fields"]).outcomes, "That roll cannot be called for.")
    check_id(step["id"])
    _player(step["roller"])
    at_most(MAX_ALLOWED, step["allowed"], "choices in a roll")
    for names in step["allowed"].values():
        at_most(MAX_ALLOWED, names, "options in a choice")
        _names(names)
    return kind


@lru_cache(maxsize=100)  # each view of a table has the same rolls again
def _checked(kind_id: str, *fields: tuple[str, str]) -> Roll:
    return known_kind(kind_id).check(fields)


def roll_of(kind_id: str, fields: Mapping[str, str]) -> Roll:
    return _checked(kind_id, *fields.items())


def risks_death(roll: RollRecord) -> bool:
    """Whether it is of a kind that kills its roller if it fails."""
    throw = throw_of(roll)
    risks = throw.roll.consequences(throw.score, throw.conclude().facts)
    return any(each.sort == Sort.DEATH for each in risks)


def throw_of(roll: RollRecord, fields: Mapping[str, str] | None = None) -> Throw:
    """Its dice, or what was said of them, under its own fields or others."""
    checked = roll_of(roll["kind"], roll["fields"] if fields is None else fields)
    if roll["said"]:
        return from_spoken(checked, roll["said"])
    return Throw(checked, *checked.throw(roll["faces"]))


def _check_labels(roll: RollRecord) -> None:
    known_kind(roll["kind"])
    check_id(roll["id"])
    check_id(roll["request"] or "none")
    _player(roll["player"])
    _names([roll["label"], *roll["picks"].values()])
    at_most(MAX_TEXT, roll["how"], "characters in a line")
    check_dice(roll["damage_dice"])
    at_most(MAX_ALLOWED, roll["picks"], "choices in a roll")
    at_most(MAX_ALLOWED, roll["effects"], "effects of a roll")
    at_most(MAX_TARGETS + 1, roll["rulings"], "rulings on a roll")
    for effect in roll["effects"]:
        for text in (effect["text"], effect["pending"], effect["amount"]):
            at_most(3 * MAX_TEXT, text, "characters in a roll’s effect")
    require(all(0 <= n <= MAX_NUMBER for n in roll["costs"].values()), "A cost is out of range.")


def check_roll(roll: RollRecord) -> None:
    _check_labels(roll)
    throw_of(roll)


def check_entry(entry: LogEntry) -> None:
    """The log shows results as they were seen, so it does not work them out again."""
    _check_labels(entry["roll"])
    require(entry["time"] >= 0, "A roll’s time is out of range.")
