"""Sheets, settings and calls feeding a roll."""

import copy
from fractions import Fraction

import pytest

from rules.binding import Option
from tests.state.making import step
from ui.state.games import games_with_sheets, sheet_rules
from ui.state.rolling.prepared import Asked, PreparedRoll, chance_of
from ui.state.sheets.actions import remove_row
from ui.state.storage.settings import choose_reading

STEALTH = {"skill": ["Stealth"], "attribute": ["Agility"]}


async def test_a_foglands_sheet_fills_each_roll(device):
    mira = device.example("foglands")
    known = device.plan("foglands.skill", mira, {"skill": "traversal", "attribute": "Toughness"})
    assert known.fields == {"die": "8", "attribute": "3"}
    lacking = device.plan("foglands.skill", mira, {"skill": "Stealth", "attribute": "Agility"})
    assert (lacking.what, lacking.fields) == ("Stealth with Agility", {"attribute": "3"})
    brace = device.plan("foglands.defense", mira, {"defense": "Brace"}, bonus=-1)
    assert brace.fields == {"defense": "brace", "die": "8", "bonus": "1"}
    assert device.plan("foglands.attack", mira).fields == {"die": "10", "attribute": "3"}


@pytest.mark.parametrize(("setting", "values"), [("low", [3, 6, 9]), ("high", [3, 9, 12])])
async def test_pathways_skills_follow_the_tables_multipliers(device, setting, values):
    device.do(choose_reading("pathways", "multipliers", setting))
    tam = device.example("pathways")

    def value(skill):
        return int(device.plan("pathways.challenge", tam, {"skill": skill}).fields["skill"])

    assert [value(skill) for skill in ("Swim", "Climb", "Athletic")] == values
    device.edit(tam, {"skills.1.value": "1", "skills.9.name": "Cook", "skills.9.aspect": "mind"})
    assert (value("Climb"), value("Cook")) == (1, 2)
    device.edit(tam, {"skills.1.value": ""})
    assert value("Climb") == values[1]


@pytest.mark.parametrize("game", games_with_sheets(), ids=lambda game: game.id)
async def test_the_examples_are_marked_and_can_make_every_roll(device, game):
    example = device.example(game.id)
    assert "example" not in device.sheet(example)["name"] and device.sheet(example)["example"]
    assert all(device.plan(kind.id, example).roll for kind in game.kinds)
    assert sheet_rules(game.id).sections(creature=True)


async def test_planning_changes_nothing(device):
    tam = device.example("pathways")
    draft = device.plan("pathways.prevention", tam, potency=6).draft
    before = copy.deepcopy((draft, device.sheet(tam), device.local))
    plan = PreparedRoll(device.store, draft, device.sheet(tam))
    assert plan.fields == {"against": "maneuver", "bonus": "2", "potency": "6"}
    assert (draft, device.sheet(tam), device.local) == before


def test_every_bad_field_has_its_own_problem(device):
    plan = device.plan("foglands.skill", attribute="x", dl="9.")
    assert plan.roll is None
    assert plan.problems.keys() == {"attribute", "dl"}


async def test_a_typed_bonus_that_is_no_number_is_not_hidden_by_the_sheets(device):
    plan = device.plan("foglands.defense", device.example("foglands"), bonus="x")
    assert list(plan.problems) == ["bonus"]


def test_the_chance_is_of_beating_every_target(device):
    plan = device.plan("foglands.skill", die=8, attribute=3, dl="4,9")
    assert chance_of(plan.roll) == Fraction(5, 8)
    assert chance_of(device.plan("foglands.skill").roll) is None


async def test_the_address_leaves_out_the_tables_settings(device):
    device.do(choose_reading("foglands", "ties", "skilled"))
    plan = device.plan("foglands.skill", die=8, dl=9)
    assert plan.fields["ties"] == "skilled"
    assert plan.address == "foglands.skill?die=8&dl=9"


async def test_a_skill_listed_twice_rolls_the_row_that_was_picked(device):
    mira = device.example("foglands")
    device.edit(mira, {"skills.4.name": "Traversal", "skills.4.die": "12"})
    (skills, _) = device.plan("foglands.skill", mira).picks
    twins = [option for option in skills.options if option.name == "Traversal"]
    dice = [device.plan("foglands.skill", mira, {"skill": each}).fields["die"] for each in twins]
    assert dice == ["8", "12"]


async def test_a_weapon_follows_its_skill_through_a_rename(device):
    mira = device.example("foglands")
    device.edit(mira, {"skills.3.name": "Fencing", "skills.1.name": "Skirmisher"})
    assert device.plan("foglands.attack", mira).fields["die"] == "10"


async def test_a_misspelt_skill_is_flagged_beside_the_roll(device):
    mira, tam = device.example("foglands"), device.example("pathways")
    device.edit(mira, {"attacks.1.skill": "Skirmishr", "attacks.1.skill_row": ""})
    device.edit(tam, {"skills.2.name": "Athletics"})
    assert "Skirmishr is not among" in device.plan("foglands.attack", mira).filled.warning
    challenge = device.plan("pathways.challenge", tam, {"skill": "Athletics"})
    assert "Check its spelling" in challenge.filled.warning


async def test_a_pick_whose_row_is_gone_is_named(device):
    mira = device.example("foglands")
    picks = {"skill": Option("Detection", row="2")}
    assert device.plan("foglands.skill", mira, picks).lost_picks == []
    device.do(remove_row(mira, "skills", "2"))
    assert device.plan("foglands.skill", mira, picks).lost_picks == ["Detection"]


async def test_an_enemy_leader_rolls_against_nobody(device):
    chief = device.creature("foglands", "Chief", {"leadership_die": "6", "leadership_bonus": "2"})
    plan = device.plan("foglands.leadership", chief, enemy=9)
    assert plan.fields == {"die": "6", "attribute": "2"}


async def test_a_call_preselects_the_best_attribute_and_brings_its_settings(device):
    allowed = {"skill": ["Detection"], "attribute": ["Heart", "Agility", "Perception"]}
    asked = Asked(step(allowed=allowed, secret=True), {"ties": "skilled"})
    called = device.plan("foglands.skill", device.example("foglands"), asked=asked)
    assert called.what == "Detection with Agility"
    assert called.fields == {"die": "6", "attribute": "3", "ties": "skilled"}


async def test_the_players_own_settings_do_not_touch_a_call(device):
    device.do(choose_reading("foglands", "ties", "skilled"))
    assert device.plan("foglands.skill", asked=Asked(step(dl=9), {})).fields == {"dl": "9"}


def test_a_player_cannot_shed_the_calls_disadvantage_or_its_rating(device):
    asked = Asked(step("pathways.challenge", rating=10, edge="disadvantage"), {})
    plan = device.plan("pathways.challenge", asked=asked, edge="advantage", skill=4, rating=1)
    assert plan.fields == {"skill": "4", "rating": "10", "edge": "both"}


async def test_only_a_proposal_may_use_what_the_call_did_not_name(device):
    mira, asked = device.example("foglands"), Asked(step(allowed=STEALTH), {})
    proposing = asked._replace(proposing=True)

    def what(asked, **picks):
        return device.plan("foglands.skill", mira, picks, asked=asked).what

    assert what(asked, skill="Detection") == "Stealth with Agility"
    assert what(proposing) == "Stealth with Agility"
    assert what(proposing, skill="Detection") == "Detection with Agility"


async def test_a_remembered_sheet_still_asks_for_what_it_lacks(device):
    def called(skill, roller):
        asked = Asked(step(allowed=STEALTH | {"skill": [skill]}), {})
        return device.plan("foglands.skill", roller, asked=asked, die="D8", attribute="+2")

    sam = device.keep("foglands", "Sam", partial=True)
    device.edit(sam, dict(called("Stealth", "").to_remember("abcd")))
    assert called("Stealth", sam).filled.fields == {"die": "8", "attribute": "2"}
    assert called("Stealth", sam).to_remember() == {}
    assert called("Traversal", sam).filled.fields == {"attribute": "2"}


async def test_a_called_death_prevention_takes_its_count_from_the_sheet(device):
    tam = device.example("pathways")
    asked = Asked(step("pathways.death"), {})
    device.edit(tam, {"death_rolls": "2"})
    assert device.plan("pathways.death", tam, asked=asked).fields == {"attempt": "3"}


async def test_a_sheet_counts_death_rolls_even_when_the_numbers_are_typed(device):
    tam = device.example("pathways")
    device.edit(tam, {"death_rolls": "2"})
    draft = device.plan("pathways.death", attempt=1).draft._replace(by_hand=True)
    assert PreparedRoll(device.store, draft, device.sheet(tam)).fields == {"attempt": "3"}


@pytest.mark.parametrize(("ability", "accuracy"), [("maneuver", 3), ("spell", 1), ("", 0)])
async def test_a_pathways_attack_adds_the_accuracy_of_its_ability(device, ability, accuracy):
    tam = device.example("pathways")
    device.edit(tam, {"attacks.1.ability": ability, "spell_accuracy": "1"})
    assert device.plan("pathways.attack", tam).roll.modifier == 2 + accuracy


@pytest.mark.parametrize(
    ("kind", "picks", "typed"),
    [
        ("foglands.defense", {"defense": "Dodge"}, {"die": "8", "bonus": "2"}),
        ("pathways.prevention", {}, {"bonus": "2"}),
        ("pathways.challenge", {"skill": "Climb"}, {"skill": "6"}),
    ],
)
async def test_numbers_that_a_sheet_remembers_need_not_be_typed_again(device, kind, picks, typed):
    sam = device.keep(kind.partition(".")[0], "Sam", partial=True)
    first = device.plan(kind, sam, picks, **typed)
    device.edit(sam, dict(first.to_remember("abcd")))
    second = device.plan(kind, sam, picks)
    assert (second.fields, second.to_remember()) == (first.fields, {})
