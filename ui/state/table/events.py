"""The things that a device does at a table. Each is kept and sent as a short text."""

from functools import lru_cache
from typing import NamedTuple

from rules.errors import RollError
from rules.fields import MAX_TEXT
from ui.state.formats.checks import check_roll
from ui.state.formats.records import RollRecord
from ui.state.formats.shapes import MAX_STRING, conform, pack
from ui.state.formats.shared import SharedRoll, roll_from, roll_to_share
from ui.state.formats.table_records import MAX_FEED
from ui.state.formats.untrusted import Refused, read_json, write_json

# Its letter carries the sender's state as it then is: the GM's view, or a player's sheet.
CHANGED = '["changed"]'


class RollEvent(NamedTuple):
    number: int  # 0 for the GM's, who need not show every roll
    roll: RollRecord
    foe: str = ""


class Words(NamedTuple):
    """The GM's alone."""

    text: str
    is_call: bool = False


class Declared(NamedTuple):
    speed: str


class Passed(NamedTuple):
    call: str
    place: int


class Threat(NamedTuple):
    """A player's move that its victims roll against, such as a spell."""

    move: str
    damage: str
    foes: tuple[str, ...]


Event = RollEvent | Words | Declared | Passed | Threat


def write_event(event: Event) -> str:
    match event:
        case RollEvent(number, roll, foe):
            text = write_json(["roll", number, pack(roll_to_share(roll), SharedRoll), foe])
        case Words(words, is_call):
            text = write_json(["words", words[: MAX_STRING // 3], is_call])
        case Declared(speed):
            text = write_json(["speed", speed])
        case Passed(call, place):
            text = write_json(["pass", call, place])
        case Threat(move, damage, foes):
            text = write_json(["threat", move, damage, *foes])
    if len(text) > MAX_STRING:
        raise Refused("That roll is too large to send to the table.")
    return text


@lru_cache(maxsize=2 * MAX_FEED)
def read_event(text: str) -> Event | None:
    """None for anything that is not understood."""
    try:
        match read_json(text):
            case ["roll", int(number), data, str(foe)] if 0 <= number < 10**9:
                roll = roll_from(conform(data, SharedRoll, packed=True))
                check_roll(roll)
                return RollEvent(number, roll, foe)
            case ["words", str(words), bool(is_call)]:
                return Words(words, is_call)
            case ["speed", str(speed)]:
                return Declared(speed)
            case ["pass", str(call), int(place)]:
                return Passed(call, place)
            case ["threat", str(move), str(damage), *foes] if len(damage) <= MAX_TEXT:
                return Threat(move, damage, tuple(each for each in foes if isinstance(each, str)))
    except (Refused, RollError):
        pass
    return None
