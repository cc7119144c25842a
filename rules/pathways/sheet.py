"""What a Pathways character or creature is made of."""

from ..fields import MAX_TEXT, Choice, Number, Text
from ..sheets import ABILITY_TEXT, DEAD, EXPERIENCE, GEAR, NOTES, Section, Sheet
from .fields import PREVENTIONS, RANGE
from .outcomes import REACTIONS

SKILLS_BY_ASPECT = {
    "body": "Athletic Balance Climb Dodge Grapple Larceny Precision Mount Stealth Swim",
    "mind": "Arcana Control Focus Knowledge Medicine Intuition Investigate Perceive Research",
    "spirit": "Commune Conjure Deception Empathy Intimidation Leadership Perform Persuasion Piety",
}
ASPECT_OF = {name: aspect for aspect, names in SKILLS_BY_ASPECT.items() for name in names.split()}
KNOWN_SKILLS = tuple(sorted(ASPECT_OF))
_ASPECTS = {aspect: aspect.title() for aspect in SKILLS_BY_ASPECT}
_ABILITIES = {ability: ability.title() for ability in PREVENTIONS}

_ACCURACY = Section(
    "Accuracy",
    tuple(Number(f"{key}_accuracy", f"{n} Accuracy") for key, n in _ABILITIES.items()),
    columns=3,
)
ATTRIBUTES = {key: key.title() for key in ("physique", "technique", "endurance", "acuity")}
_ATTRIBUTES = Section(
    "Attributes", tuple(Number(key, name, 0, 10) for key, name in ATTRIBUTES.items())
)
_TACTICAL = Section(
    "Tactical Abilities",
    (
        Text("name", "Ability"),
        ABILITY_TEXT,
        Choice("kind", "Kind", _ABILITIES, "Not set"),
        Number("base", "Base Potency"),
        Choice("attribute", "Potency grows with", ATTRIBUTES, "Its usual Attribute"),
        Text("damage", "Damage", MAX_TEXT, hint="Words, or dice such as 2d6+1."),
    ),
    "abilities",
    "ability",
)
_PREVENTION = Section(
    "Prevention",
    tuple(Number(verb.lower(), f"{verb} bonus") for verb in PREVENTIONS.values()),
    columns=3,
)
_ATTACKS = Section(
    "Attacks",
    (
        Text("name", "Attack"),
        Number("base", "Base Accuracy"),
        Choice("ability", "Adds Accuracy for", _ABILITIES, "Nothing"),
        Choice("range", "Range", RANGE.options, "Not set"),
        Text("damage", "Damage", MAX_TEXT, hint="Words, or dice such as 2d6+1."),
    ),
    "attacks",
    "attack",
)
_REACTIONS = Section(
    "Reactions",
    (
        Text("name", "Reaction", suggestions=tuple(REACTIONS.values())),
        Choice(
            "trigger",
            "After a Prevented",
            {"melee": "Melee attack", "ranged": "Ranged attack", "any": "Attack of any range"},
            "Its usual trigger",
        ),
    ),
    "reactions",
    "Reaction",
)
_HEALTH = Number("health", "Health now", 0)
_NOTES = Section("Notes", (NOTES,), columns=1)

CHARACTER = (
    Section("Aspects", tuple(Number(key, name, 0, 5) for key, name in _ASPECTS.items())),
    Section(
        "Skills",
        (
            Text("name", "Skill", suggestions=KNOWN_SKILLS),
            Choice(
                "training", "Training", {"proficiency": "Proficiency", "mastery": "Mastery"}, "None"
            ),
            Choice("aspect", "Aspect", _ASPECTS, "Its usual one", rare=True),
            Number("value", "Value", rare=True),
        ),
        "skills",
        "Skill",
        starts_with={"training": "proficiency"},
    ),
    Section(
        "Defense", (Number("dodge", "Dodge"), Number("shield", "Shield"), Number("armor", "Armor"))
    ),
    *(_PREVENTION, _ATTRIBUTES, _ACCURACY, _ATTACKS, _TACTICAL, _REACTIONS),
    Section(
        "Health",
        (
            Number("class_bonus", "Class’s Health for each level"),
            Number("class_health", "Other Health"),
            _HEALTH,
            Number("death_rolls", "Death Prevention rolls", 0),
            DEAD,
        ),
    ),
    Section("Class and level", (Text("class", "Class"), Number("level", "Level", 0), EXPERIENCE)),
    GEAR,
    _NOTES,
)

CREATURE = (
    Section("Health", (Number("full_health", "Full Health", 0), _HEALTH)),
    Section(
        "Defense",
        (
            Number("defense", "Defense"),
            Number("shield", "Shield", hint="Counted again while Blocking."),
        ),
    ),
    *(_PREVENTION, _ATTRIBUTES, _ACCURACY, _ATTACKS, _TACTICAL, _REACTIONS, _NOTES),
)

EXAMPLE = Sheet(
    {
        "body": "3",
        "mind": "2",
        "spirit": "1",
        "shield": "1",
        "armor": "2",
        "class": "Scout",
        "level": "1",
        "class_bonus": "4",
        "gear.1.name": "Rope",
        "gear.2.name": "Silver",
        "gear.2.count": "12",
        "skills.1.name": "Climb",
        "skills.1.training": "proficiency",
        "skills.2.name": "Athletic",
        "skills.2.training": "mastery",
        "skills.3.name": "Perceive",
        "skills.3.training": "proficiency",
        "avoid": "2",
        "resist": "1",
        "endure": "1",
        "technique": "2",
        "maneuver_accuracy": "1",
        "abilities.1.name": "Trip",
        "abilities.1.kind": "maneuver",
        "abilities.1.base": "4",
        "attacks.1.name": "Short sword",
        "attacks.1.base": "2",
        "attacks.1.range": "melee",
        "attacks.1.ability": "maneuver",
        "attacks.1.damage": "1d6+2",
        "reactions.1.name": "Riposte",
        "reactions.1.trigger": "melee",
    },
    "Tam",
)
