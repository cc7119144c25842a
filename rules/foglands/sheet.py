"""What a Foglands character or creature is made of."""

from ..fields import MAX_TEXT, Choice, DieSize, Number, Text
from ..sheets import ABILITY_TEXT, DEAD, EXPERIENCE, GEAR, NOTES, Reference, Section, Sheet
from .fields import DEFENSE, SIZES
from .outcomes import BANDS

ATTRIBUTES = (
    *("Strength", "Toughness", "Agility", "Dexterity"),
    *("Perception", "Intelligence", "Heart", "Presence"),
)
KNOWN_SKILLS = (
    *("Traversal", "Negotiation", "Detection", "Greylore"),
    *("Stealth", "Skirmisher", "Spawnfelling"),
)
DEFENSES = tuple(DEFENSE.options.values())
USUAL_DEFENSES = {
    "attack": ("Brace", "Dodge"),
    "spell": ("Brace", "Dodge", "Defy"),
    "trap": ("Dodge", "Handle"),
}
BAND_KEYS = dict(zip(BANDS, ("low", "middle", "high"), strict=True))
WEAPON_SKILL = Reference("skill", "Its skill", "skills", "Unskilled")
BODY_PARTS = ("Head", "Torso", "Left arm", "Right arm", "Left leg", "Right leg")
PARTS = range(1, len(BODY_PARTS) + 1)

_DEFENSES = Section(
    "Defenses",
    tuple(
        field
        for key, name in DEFENSE.options.items()
        for field in (
            DieSize(f"{key}_die", f"{name} die", SIZES, "None"),
            Number(f"{key}_bonus", f"{name} bonus"),
        )
    ),
)

_DEFENSE_BANDS = Section(
    "What each defense does",
    tuple(
        field
        for key, name in DEFENSE.options.items()
        for band, band_key in BAND_KEYS.items()
        for field in (
            Text(f"{key}_{band_key}", f"{name} {band}", MAX_TEXT),
            Choice(
                f"{key}_{band_key}_damage",
                f"Damage after {name} {band}",
                {"half": "Half"},
                "As usual",
            ),
        )
    ),
)

NEW_CHARACTER = {"kin_bonus": ""} | {f"part_{n}": name for n, name in enumerate(BODY_PARTS, 1)}

CHARACTER = (
    Section("Attributes", tuple(Number(name.lower(), name, 0, 6) for name in ATTRIBUTES)),
    Section(
        "Skills",
        (
            Text("name", "Skill", suggestions=KNOWN_SKILLS),
            DieSize("die", "Die", SIZES, "Unskilled"),
        ),
        "skills",
        "skill",
    ),
    _DEFENSES,
    Section(
        "Attacks",
        (
            Text("name", "Attack"),
            WEAPON_SKILL,
            Choice("attribute", "Attribute", {name.lower(): name for name in ATTRIBUTES}, "None"),
            Number("bonus", "Bonus"),
            *(Text(key, f"Impact {name}", MAX_TEXT) for name, key in BAND_KEYS.items()),
        ),
        "attacks",
        "attack",
    ),
    Section(
        "Abilities",
        (Text("name", "Ability"), DieSize("die", "FOG die", SIZES, "None"), ABILITY_TEXT),
        "abilities",
        "ability",
    ),
    Section(
        "Stamina and Health",
        (
            Number("path_bonus", "Path bonus to Stamina"),
            Number("kin_bonus", "Kin bonus to Health"),
            Number("stamina", "Stamina now", 0),
            Number("armour", "Armour’s reduction", 0),
            DEAD,
        ),
    ),
    Section("Fog", (Number("fog_points", "Fog Points", 0), Number("fog_limit", "Fog Limit", 0))),
    Section(
        "Body parts",
        tuple(
            field
            for part in PARTS
            for field in (
                Text(f"part_{part}", f"Body part {part}"),
                Number(f"health_{part}", f"Health of part {part}", 0),
            )
        ),
    ),
    _DEFENSE_BANDS,
    Section("Kin, Path and experience", (Text("kin", "Kin"), Text("path", "Path"), EXPERIENCE)),
    GEAR,
    Section("Own DL", (Number("dl", "DL", hint="Only if the Path gives one."),)),
    Section("Notes", (NOTES,), columns=1),
)

CREATURE = (
    Section("Health", (Number("full_health", "Full Health", 0), Number("health", "Health now", 0))),
    Section(
        "DLs",
        (
            Text("name", "What it is for"),
            Number("dl", "DL"),
            Choice(
                "threat",
                "Sort",
                {"hit": "To hit it", **{key: key.title() for key in USUAL_DEFENSES}},
                "Other",
            ),
            Text("damage", "Its damage", MAX_TEXT, hint="If a defense against it fails."),
        ),
        "dls",
        "DL",
    ),
    _DEFENSES,
    Section(
        "Leadership",
        (
            DieSize("leadership_die", "Leadership die", SIZES, "None"),
            Number("leadership_bonus", "Leadership bonus"),
        ),
    ),
    Section("Notes", (NOTES,), columns=1),
)

EXAMPLE = Sheet(
    {
        **dict(zip((name.lower() for name in ATTRIBUTES), "13322112", strict=True)),
        "skills.1.name": "Traversal",
        "skills.1.die": "8",
        "skills.2.name": "Detection",
        "skills.2.die": "6",
        "skills.3.name": "Skirmisher",
        "skills.3.die": "10",
        "brace_die": "8",
        "brace_bonus": "2",
        "dodge_die": "6",
        "dodge_bonus": "3",
        "defy_die": "4",
        "handle_die": "4",
        "attacks.1.name": "Hunting knife",
        "attacks.1.skill": "Skirmisher",
        "attacks.1.skill_row": "3",
        "attacks.1.attribute": "agility",
        "attacks.1.low": "2",
        "attacks.1.middle": "1d4+2",
        "attacks.1.high": "1d6+4",
        "abilities.1.name": "Keen eye",
        "abilities.1.die": "6",
        "fog_limit": "20",
        "gear.1.name": "Lantern",
        **NEW_CHARACTER,
        "kin_bonus": "3",
    },
    "Mira",
)
