"""The fields of Pathways rolls."""

from ..fields import Choice, Number, Pair
from ..targets import Targets

EDGE = Pair(
    "edge",
    "Advantage or Disadvantage",
    {"advantage": "Advantage", "disadvantage": "Disadvantage"},
    once=True,
    giver="both",
)
BONUS = Number("bonus", "Other bonus", rare=True)

BASE = Number("base", "Base Accuracy")
ACCURACY = Number("accuracy", "Ability Accuracy")
RANGE = Choice("range", "Range", {"melee": "Melee", "ranged": "Ranged"})
STANCE = Choice(
    "stance",
    "The defender is",
    {"dodging": "Dodging", "blocking": "Blocking"},
    none="Neither",
    rare=True,
    giver="gm",
)
DODGING = Number("dodging", "Dodging adds", rare=True, giver="gm", when=("stance", "dodging"))
DODGE = Number("dodge", "Defender’s Dodge", rare=True, giver="gm")
SHIELD = Number("shield", "Defender’s Shield", rare=True, giver="gm")
ARMOR = Number("armor", "Defender’s Armor", rare=True, giver="gm")
DEFENSE = Targets("defense", "Defense", parts=("dodge", "shield", "armor"))

PREVENTIONS = {"maneuver": "Avoid", "spell": "Resist", "chant": "Endure"}
AGAINST = Choice(
    "against",
    "Roll to",
    {ability: f"{verb} a {ability.title()}" for ability, verb in PREVENTIONS.items()},
    giver="gm",
)
PREVENTION_BONUS = Number("bonus", "Bonus")
POTENCY_BASE = Number("base", "Potency’s base", rare=True, giver="gm")
POTENCY_ATTRIBUTE = Number("attribute", "Its user’s Attribute", rare=True, giver="gm")
POTENCY = Targets("potency", "Potency", parts=("base", "attribute"))

SKILL = Number("skill", "Skill value")
RATING = Targets("rating", "Rating", presets={"moderate": 5, "hard": 10, "extreme": 15})

ATTEMPT = Number("attempt", "Attempt", 1, counts_rolls=True)

SPOKEN = (Number("total", "Total"), Number("face", "d6 face", 1, 6))

MULTIPLIERS = Choice(
    "multipliers", "Proficiency and Mastery", {"low": "× 2 and × 3", "high": "× 3 and × 4"}
)
