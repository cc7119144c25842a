"""Pathways to Adventure: one d6, on which a 6 always succeeds and a 1 always fails."""

from typing import TYPE_CHECKING

from ..game import Game
from .fields import MULTIPLIERS
from .rolls import Attack, Challenge, Death, Prevention

if TYPE_CHECKING:
    from ..binding import SheetRules
    from ..fighting import FightRules


def _sheets() -> "SheetRules":
    from .play import PathwaysSheets

    return PathwaysSheets()


def _fights() -> "FightRules":
    from .fight import PathwaysFights

    return PathwaysFights()


GAME = Game(
    id="pathways",
    title="Pathways",
    kinds=(Challenge, Attack, Prevention, Death),
    order=2,
    look="ember",
    tagline="Pathways to Adventure: one d6",
    credit="Pathways to Adventure, by Jon Horry",
    url="https://pathwaystoadventurerpg.com/rules/types-of-rolls",
    settings=(MULTIPLIERS,),
    sheets=_sheets,
    fights=_fights,
    glossary={
        "rating": "The Challenge Rating: Moderate is 5, Hard 10 and Extreme 15, or the GM names"
        " another number.",
        "defense": "What an attack is rolled against: the defender’s Dodge + Shield + Armor.",
        "potency": "The strength of a Tactical Ability. Its target prevents the harm by meeting"
        " or exceeding it.",
    },
)
