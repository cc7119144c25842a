"""Foglands: a d12 and a skill die. The higher decides success, the lower its degree."""

from typing import TYPE_CHECKING

from ..game import Game
from .fields import TIES
from .rolls import Attack, Defense, Leadership, Skill

if TYPE_CHECKING:
    from ..binding import SheetRules
    from ..fighting import FightRules


def _sheets() -> "SheetRules":
    from .play import FoglandsSheets

    return FoglandsSheets()


def _fights() -> "FightRules":
    from .fight import FoglandsFights

    return FoglandsFights()


GAME = Game(
    id="foglands",
    title="Foglands",
    kinds=(Skill, Attack, Defense, Leadership),
    order=1,
    look="mist",
    tagline="A d12 and a skill die",
    credit="Foglands",
    url="https://app.kanka.io/w/foglands",
    settings=(TIES,),
    sheets=_sheets,
    fights=_fights,
    glossary={
        "dl": "The Difficulty Level, which the GM sets. A total must beat it, and a tie is not"
        " always enough: “How this works” has the details.",
        "fog": "Before a roll you may stake a FOG die for a flat bonus. The die is rolled too,"
        " and its face is added to your Fog Points, pass or fail.",
    },
)
