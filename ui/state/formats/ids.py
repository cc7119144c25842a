"""How things get their ids."""

import hashlib
import secrets

from rules.wording import folded

ALPHABET = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
LATEST_TIME = 10**13 - 1
_PLACE_DIGITS = 13


def random_id(length: int = 8) -> str:
    """From one draw, since each is a slow call into the browser."""
    base = len(ALPHABET)
    drawn = secrets.randbelow(base**length)
    return "".join(ALPHABET[drawn // base**place % base] for place in range(length))


def derived_id(*facts: object) -> str:
    """The same on every device, for something that came without an id."""
    text = "\n".join(map(str, facts))
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:10]


def id_of_name(name: str) -> str:
    return derived_id(folded(name))


def log_id(time: int, newest: str, roll_id: str) -> str:
    """Counts down, so that a database lists the latest first, even if the clock goes back."""
    place, digits = LATEST_TIME - time, newest[:_PLACE_DIGITS]
    if digits.isascii() and digits.isdigit():
        place = min(place, int(digits) - 1)
    return f"{max(place, 0):0{_PLACE_DIGITS}}{roll_id}"


def setting_id(game_id: str, name: str) -> str:
    return f"{game_id}.{name}"
