"""The emblem and the colour that mark a character or a creature wherever it is shown."""

import re
from typing import NamedTuple
from zlib import crc32

from .fields import Choice
from .sheets import Sheet
from .wording import folded

# These words are stored on sheets.
_FOR_CHARACTERS = (
    "sword", "axe", "bow", "dagger", "hammer", "spear", "shield", "staff", "hat", "book", "potion",
    "lyre", "crown", "helm", "hood", "key", "lantern", "anchor", "feather", "leaf", "flame",
    "lightning", "frost", "moon", "sun", "compass", "anvil", "owl", "fox", "raven", "stag", "cat",
)  # fmt: skip
_FOR_CREATURES = (
    "swords", "eye", "demon", "cultist", "spawn", "bandit", "ogre", "orc",
)  # fmt: skip
_ONLY_BY_NAME = (
    "horse", "eagle", "wolf", "bear", "boar", "rat", "bat", "snake", "spider", "scorpion", "frog",
    "dragon", "goblin", "troll", "skeleton", "zombie", "ghost", "vampire", "slime", "golem",
    "trap",
)  # fmt: skip
_EMBLEMS = (*_FOR_CHARACTERS, *_FOR_CREATURES, *_ONLY_BY_NAME)
_COLOURS = ("red", "orange", "gold", "green", "teal", "blue", "indigo", "purple", "pink", "brown")

EMBLEM = Choice("emblem", "Emblem", {key: key.title() for key in _EMBLEMS})
COLOUR = Choice("colour", "Colour", {key: key.title() for key in _COLOURS})


class Look(NamedTuple):
    emblem: str
    colour: str


def look_by_name(name: str, creature: bool = False) -> Look:
    """The same on every device, and for Wolf 1 as for Wolf 2. A wolf gets a wolf."""
    words = re.findall(r"[^\W\d]+", folded(name))
    number = crc32(" ".join(words).encode("utf-8", "replace"))
    usual = _FOR_CREATURES if creature else _FOR_CHARACTERS
    named = (word for word in reversed(words) if word in _EMBLEMS)
    return Look(next(named, usual[number % len(usual)]), _COLOURS[number // 64 % len(_COLOURS)])


def look_of(sheet: Sheet) -> Look:
    usual = look_by_name(sheet.name, sheet.creature)
    return Look(sheet.text(EMBLEM.name) or usual.emblem, sheet.text(COLOUR.name) or usual.colour)
