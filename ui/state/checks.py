"""What a record must satisfy beyond its shape. Each check raises `Refused` or `RollError`."""

import re
from collections.abc import Iterable, Mapping, Sequence

from rules.catalog import GAMES, KINDS, game_of
from rules.errors import quoted
from rules.fields import MAX_NAME, MAX_TEXT
from rules.kind import Kind, conclude_spoken, read_fields
from rules.sheets import Sheet

from .games import sheet_fields
from .records import Answer, Entry, Received, Setting, SharedCall, SharedSheet, setting_id
from .untrusted import Refused

MAX_SHEET_VALUES = 1500
MAX_ROWS = 50
MAX_PINS = 12
MAX_STEPS = 8
MAX_PLAYERS = 12
MAX_ALLOWED = 12
SOURCES = {"app": "", "real": "real dice", "said": "said aloud", "shared": "shared by link"}


def _require(holds: object, problem: str) -> None:
    if not holds:
        raise Refused(problem)


def _at_most(limit: int, items: Sequence[object] | Mapping[str, object], what: str) -> None:
    _require(len(items) <= limit, f"The limit is {limit:,} {what}.")


def _names(names: Iterable[str]) -> None:
    for name in names:
        _at_most(MAX_NAME, name, "characters in a name")


def _kind(name: str) -> Kind:
    _require(name in KINDS, f"This Dicecall has no roll {quoted(name)}. It may need an update.")
    return KINDS[name]


def check_id(text: str) -> None:
    _require(re.fullmatch(r"[\w.-]{1,60}", text, re.ASCII), f"The id {quoted(text)} is not valid.")


def check_sheet(sheet: SharedSheet) -> None:
    _require(sheet["game"] in GAMES, f"This Dicecall has no game {quoted(sheet['game'])}.")
    _at_most(MAX_SHEET_VALUES, sheet["values"], "values on a sheet")
    _at_most(MAX_PINS, sheet["pins"], "pins on a sheet")
    _names([sheet["name"]])
    fields = sheet_fields(sheet["game"], sheet["creature"])
    for key, text in sheet["values"].items():
        field = fields.get(re.sub(r"\.[1-9][0-9]{0,5}\.", ".#.", key) if "#" not in key else "")
        if field is None:
            raise Refused(f"A sheet has no place for {quoted(key)}.")
        _require(field.tidy(text) == text, f"{field.label} is not in its plain form.")
    for group in {key.partition(".")[0] for key in sheet["values"] if "." in key}:
        _at_most(MAX_ROWS, Sheet(sheet["values"]).rows(group), "rows in one part of a sheet")
    for pin in sheet["pins"]:
        read_fields(_kind(pin["kind"]).fields, pin["fields"].items())
        _at_most(MAX_TEXT, pin["label"], "characters in a pin")
        _names(pin["picks"].values())


def check_setting(setting: Setting) -> None:
    known = {setting_id(g.id, s.name): s.options for g in GAMES.values() for s in g.settings}
    _require(setting["value"] in known.get(setting["id"], ()), "A setting is unknown.")


def check_call(call: SharedCall) -> None:
    check_id(call["id"])
    _require(call["steps"], "A call needs a roll.")
    _at_most(MAX_STEPS, call["steps"], "rolls in a call")
    _at_most(MAX_PLAYERS, call["players"], "players in a call")
    _at_most(MAX_TEXT, call["stake"], "characters for what is at stake")
    _require(0 <= call["tally"] <= len(call["steps"]), "The tally needs more rolls than there are.")
    _names(call["players"])
    game = game_of(_kind(call["steps"][0]["kind"]))
    for name, value in call["settings"].items():
        check_setting({"id": setting_id(game.id, name), "value": value})
    for step in call["steps"]:
        kind = _kind(step["kind"])
        _require(kind in game.kinds, "A call’s rolls must be of one game.")
        _require(kind.check(step["fields"].items()).outcomes, "That roll cannot be called for.")
        _require(kind.may_be_secret or not step["secret"], "That roll’s target cannot be secret.")
        _names([step["roller"]])
        _at_most(MAX_ALLOWED, step["allowed"], "choices in a roll")
        for names in step["allowed"].values():
            _at_most(MAX_ALLOWED, names, "options in a choice")
            _names(names)


def _check_roll(answer: Answer) -> Kind:
    check_id(answer["id"])
    check_id(answer["call"] or "none")
    _names([answer["who"], *answer["picks"].values()])
    _at_most(MAX_ALLOWED, answer["picks"], "choices in a roll")
    _at_most(2 * MAX_TEXT, answer["effect"], "characters in a roll’s effect")
    _require(0 <= answer["step"] < MAX_STEPS, "A roll’s step is out of range.")
    _require(answer["source"] in SOURCES, "A roll’s source is unknown.")
    return _kind(answer["kind"])


def check_answer(answer: Answer) -> None:
    _check_roll(answer).check(answer["fields"].items()).resolve(answer["faces"])


def check_entry(entry: Entry) -> None:
    """The log shows results as they were seen, so it does not work them out again."""
    _check_roll(entry)
    _require(entry["time"] >= 0, "A roll’s time is out of range.")


def check_received(received: Received) -> None:
    answer = received["answer"]
    _require(received["decision"] in ("", "accepted", "declined"), "A decision is unknown.")
    if received["said"]:
        conclude_spoken(_check_roll(answer).check(answer["fields"].items()), received["said"])
    else:
        check_answer(answer)
