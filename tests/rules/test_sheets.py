"""What each game works out from a sheet, and what it doubts."""

import pytest

from rules.catalog import GAMES
from rules.errors import RollError
from rules.sheets import Sheet

FOGLANDS, PATHWAYS = (GAMES[game].sheets() for game in ("foglands", "pathways"))
AMOUNTS = [
    *((FOGLANDS, f"attacks.1.{band}") for band in ("low", "middle", "high")),
    (PATHWAYS, "attacks.1.damage"),
]


def changed(rules, values, **more):
    example = rules.example()
    return example._replace(values={**example.values, **values}, **more)


def vitals(rules, sheet):
    return {each.key: (each.now, each.most) for each in rules.vitals(sheet)}


@pytest.mark.parametrize(("rules", "key"), AMOUNTS)
@pytest.mark.parametrize("text", ["4d6 drop lowest", "1d6 plus 1", "2d6 exploding", "3d+2"])
def test_damage_that_would_ignore_an_instruction_gets_a_warning(rules, key, text):
    assert list(rules.warnings(changed(rules, {key: text}))) == [key]


@pytest.mark.parametrize(("rules", "key"), AMOUNTS)
@pytest.mark.parametrize(
    "text", ["", "3", "2d6+1 fire", "(1d8+2)/2", "Knocked down", "2 and prone"]
)
def test_dice_numbers_and_words_are_not_doubted(rules, key, text):
    assert rules.warnings(changed(rules, {key: text})) == {}


@pytest.mark.parametrize(
    ("rules", "values", "warning"),
    [
        (FOGLANDS, {"skills.4.name": "traversal"}, "listed twice"),
        (PATHWAYS, {"skills.4.name": "Climb"}, "listed twice"),
        (FOGLANDS, {"attacks.2.skill": "Skirmishr"}, "so the attack is unskilled"),
        (PATHWAYS, {"skills.2.name": "Athletics"}, "Check its spelling"),
    ],
)
def test_a_skill_that_is_doubled_or_unknown_gets_a_warning(rules, values, warning):
    ((key, text),) = rules.warnings(changed(rules, values)).items()
    assert key in values and warning in text


def test_a_custom_skill_with_an_aspect_or_a_value_is_not_doubted():
    for known in ({"skills.4.aspect": "mind"}, {"skills.4.value": "2"}):
        assert PATHWAYS.warnings(changed(PATHWAYS, {"skills.4.name": "Cook", **known})) == {}


def test_full_stamina_and_health_follow_the_foglands_attributes():
    values = {"toughness": "4", "heart": "1", "path_bonus": "2", "strength": "5", "kin_bonus": "3"}
    found = vitals(FOGLANDS, changed(FOGLANDS, values | {"health_2": "6"}))
    assert (found["stamina"], found["health_1"], found["health_2"]) == ((11, 11), (13, 13), (6, 13))


def test_a_foglands_blow_drains_stamina_and_armour_reduces_only_the_rest():
    sheet = changed(FOGLANDS, {"stamina": "3", "armour": "2"})
    assert [FOGLANDS.harm(sheet, amount, "health_2", False) for amount in (2, 5, 6)] == [
        {"stamina": 2},
        {"stamina": 3},
        {"stamina": 3, "health_2": 1},
    ]
    with pytest.raises(RollError, match="Choose the body part"):
        FOGLANDS.harm(sheet, 6, "", False)


def test_only_a_head_at_no_health_is_death():
    assert "Dead" in FOGLANDS.status(changed(FOGLANDS, {"health_1": "0"}))
    assert FOGLANDS.status(changed(FOGLANDS, {"health_1": "1", "health_2": "0"})) == ""


def test_pathways_health_is_eight_and_the_class_bonus_and_none_is_deaths_door():
    assert vitals(PATHWAYS, changed(PATHWAYS, {"class_bonus": "5"}))["health"] == (13, 13)
    plights = [PATHWAYS.status(changed(PATHWAYS, {"health": health})) for health in "10"]
    assert plights == ["", "At Death’s Door"]


def test_a_pathways_defense_uses_the_dodge_skill_unless_one_is_typed():
    trained = {"skills.4.name": "Dodge", "skills.4.training": "proficiency"}
    for values, defense in [({}, 6), (trained, 9), (trained | {"dodge": "1"}, 4)]:
        assert f"is {defense}:" in PATHWAYS.derived(changed(PATHWAYS, values), {})["Defense"]


def test_a_creature_demands_the_usual_defenses_or_preventions():
    trap = changed(FOGLANDS, {"dls.1.dl": "8", "dls.1.threat": "trap"}, creature=True)
    assert [each.allowed for each in FOGLANDS.creature_calls(trap)] == [
        {"defense": ("Dodge", "Handle")}
    ]
    assert [each.fields for each in PATHWAYS.creature_calls(PATHWAYS.example())] == [
        {"against": "maneuver"}
    ]


def test_a_stored_sheet_keeps_its_health_whatever_its_level():
    stored = Sheet({"class_health": "9", "level": "3"}, "Tam")
    assert vitals(PATHWAYS, stored)["health"] == (17, 17)
