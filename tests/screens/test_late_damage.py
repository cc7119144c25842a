"""Damage that is rolled after its hit, or that brings an effect, is dealt whole and once."""

import pytest

from tests.screens.making import become_gm, encounter, fighter, goblin, new_sheet, ranger, value
from tests.screens.test_fight import enter_as
from tests.screens.visitor import name_of
from ui.state.storage.collections import SHEETS


def conditions(gm):
    (ash,) = (each for each in gm.app.store.all(SHEETS) if each["name"] == "Ash")
    return [each["name"] for each in ash["conditions"].values()]


async def dodged_for_half(gm, damage):
    """Real dice. Ash has Stamina 6, and her Dodge has just halved a bite that is not rolled yet."""
    await become_gm(gm, "foglands")
    bite = ("Add DL", ("What it is for", "Bite"), ("DL", 9), "Attack", ("Its damage", damage))
    await new_sheet(gm, "foglands", "creature", "Wolf", ("Full Health", 4), *bite)
    await ranger(gm, "Ash")
    await gm.tap("Edit", "What each defense does")
    await gm.tap("Half", within="Damage after Dodge 1–4")
    await gm.tap("Done")
    await encounter(gm, "Den", ("Wolf", 1))
    await gm.tap("Start", "Start the fight", "Enemies first", "Next")
    await enter_as(gm, "Real dice")
    await gm.tap("Wolf: Bite", "Attack")
    await enter_as(gm, "This page")
    gm.load_dice(2, 2)
    await gm.tap("Roll here for them")


async def test_a_weapons_effect_can_be_marked_after_a_hit_with_real_dice(visitor):
    gm = visitor
    await become_gm(gm, "pathways")
    await goblin(gm)
    net = ("Add attack", ("Attack", "Net"), ("Base Accuracy", 5), ("Damage", "1d4 and pinned"))
    await new_sheet(gm, "pathways", "character", "Ash", *net, "Melee")
    await encounter(gm, "Bridge", ("Goblin", 2))
    await gm.tap("Start", "Start the fight", "Players first")
    await enter_as(gm, "Real dice")
    await gm.tap("Ash: Net", "Enter the dice", "4", "Show the result")
    await gm.tap("Mark pinned", "Damage", "2", "Apply")
    assert "Health 3 / 5" in gm.text and "2 and pinned" in gm.text


async def test_real_dice_leave_a_creatures_damage_to_be_rolled(visitor):
    gm = visitor
    await become_gm(gm, "foglands")
    await gm.open("#fight")
    await gm.tap("Start a fight", "Try an example", "Enemies first", "Next")
    await enter_as(gm, "Real dice")
    await gm.tap("Brute: Slam", "Attack")
    assert "1d6+2" in gm.text


@pytest.mark.parametrize("damage", ["1d4, poisoned", "1d4 plus poison"])
async def test_marking_an_effect_with_real_dice_does_not_deal_0(visitor, damage):
    gm = visitor
    await become_gm(gm, "pathways")
    await fighter(gm, "Ash")
    bite = ("Add attack", ("Attack", "Bite"), ("Base Accuracy", 3), ("Damage", damage))
    await new_sheet(gm, "pathways", "creature", "Spider", ("Full Health", 5), *bite)
    await encounter(gm, "Bridge", ("Spider", 1))
    await gm.tap("Start", "Start the fight", "Enemies first")
    await enter_as(gm, "Real dice")
    await gm.tap("Enemies attack", "Roll", "5", "Show the result", "Mark poison", "Damage")
    gm.load_dice(3)
    await gm.tap("Roll 1d4", "Apply")
    assert "hits Ash for 3 and poison" in gm.text


async def test_half_of_unrolled_damage_is_not_the_whole_roll(visitor):
    gm = visitor
    await become_gm(gm, "pathways")
    await goblin(gm)
    await fighter(gm, "Ash")
    await encounter(gm, "Bridge", ("Goblin", 1))
    await gm.tap("Start", "Start the fight", "Players first")
    await enter_as(gm, "Real dice")
    await gm.tap("Ash: Spell")
    await gm.type("Damage", "1d6")
    await gm.tap("Half damage", "Attack", "6", "Show the result")
    gm.load_dice(4)
    await gm.tap("Damage", "Roll 1d6", "Apply", "Half: 2")
    assert "Health 3 / 5" in gm.text


async def test_damage_that_is_halved_late_keeps_its_effect_and_skips_stamina(visitor):
    await dodged_for_half(visitor, "1d6 and poisoned")
    await visitor.tap("Mark poisoned", "Damage", "4", "Skips Stamina", "Apply", "Half: 2", "Torso")
    assert (value(visitor, "stamina"), value(visitor, "health_2")) == ("", "2")
    assert conditions(visitor) == ["poisoned"]


async def test_damage_with_an_effect_can_be_rolled_from_a_rolls_details(visitor):
    bite = ("Add attack", ("Attack", "Bite"), ("Base Accuracy", 3), ("Damage", "1d4, poisoned"))
    await new_sheet(visitor, "pathways", "character", "Ash", *bite)
    await visitor.tap("Bite")
    await visitor.enter_rolls_as("Real dice")
    await visitor.tap("Enter the dice", "4", "Show the result")
    await visitor.details()
    assert visitor.offers("Roll damage")


async def test_apply_all_does_not_drop_a_weapons_effect(visitor):
    gm = visitor
    await become_gm(gm, "pathways")
    await fighter(gm, "Ash")
    bite = ("Add attack", ("Attack", "Bite"), ("Base Accuracy", 3), ("Damage", "2 and poisoned"))
    await new_sheet(gm, "pathways", "creature", "Spider", ("Full Health", 5), *bite)
    await encounter(gm, "Bridge", ("Spider", 2))
    await gm.tap("Start", "Start the fight", "Enemies first", "Enemies attack")
    await gm.roll(5, 5)
    assert not gm.offers("Apply all")
    for switch in [each for each in gm.controls() if name_of(each) == "Mark poisoned"]:
        await gm.press(switch)
    await gm.tap("Apply all 2")
    assert (value(gm, "health"), conditions(gm)) == ("8", ["poisoned"])


async def test_a_halved_hit_can_mark_its_effect(visitor):
    await dodged_for_half(visitor, "4 and poisoned")
    await visitor.tap("Mark poisoned", "Half: 2")
    assert (value(visitor, "stamina"), conditions(visitor)) == ("4", ["poisoned"])


async def spider_rolls(gm, face):
    await become_gm(gm, "pathways")
    await fighter(gm, "Ash")
    await gm.tap("Condition")
    await gm.type("Condition", "poisoned")
    await gm.tap("Disadvantage", "Apply")
    bite = ("Add attack", ("Attack", "Bite"), ("Base Accuracy", 3), ("Damage", "2 and poisoned"))
    await new_sheet(gm, "pathways", "creature", "Spider", ("Full Health", 5), *bite)
    await encounter(gm, "Bridge", ("Spider", 1))
    await gm.tap("Start", "Start the fight", "Enemies first", "Enemies attack")
    await gm.roll(face)


async def test_changed_damage_can_mark_an_effect_which_keeps_its_numbers(visitor):
    await spider_rolls(visitor, 6)
    await visitor.tap("Change: Spider hits", "4", "Mark poisoned", "Apply")
    (ash,) = (each for each in visitor.app.store.all(SHEETS) if each["name"] == "Ash")
    assert "for 4 and poisoned" in visitor.text and ash["values"]["health"] == "8"
    assert [each["fields"] for each in ash["conditions"].values()] == [{"edge": "disadvantage"}]


async def test_a_ruling_after_the_fight_does_not_drop_an_effect(visitor):
    await spider_rolls(visitor, 2)
    await visitor.tap("This fight", "End the fight", "End the fight")
    await visitor.open("#log")
    await visitor.details()
    await visitor.tap("Overrule")
    await visitor.tap("Success", within="Outcome")
    assert "Deal the damage on the sheet" in visitor.text and value(visitor, "health") == ""


async def test_an_effect_that_is_marked_and_unmarked_is_left_off(visitor):
    await dodged_for_half(visitor, "4 and poisoned")
    await visitor.tap("Mark poisoned", "Mark poisoned", "Half: 2")
    assert (value(visitor, "stamina"), conditions(visitor)) == ("4", [])


@pytest.mark.parametrize("damage", ["2d6+3", "2d6+3, Rating 12 or prone"])
async def test_players_are_not_told_a_foes_unrolled_damage(night, damage):
    async def ogre(gm):
        club = ("Add attack", ("Attack", "Club"), ("Base Accuracy", 3), ("Damage", damage))
        await new_sheet(gm, "pathways", "creature", "Ogre", ("Full Health", 5), *club)

    gm = await night.host("pathways", ogre, ("Ogre", 1))
    ash = await night.seat("Ash", fighter)
    await night.fight("Enemies")
    await enter_as(gm, "Real dice")
    await gm.tap("Enemies attack", "Roll", "5", "Show the result")
    assert "2d6+3" in gm.text and "Hit" in ash.stage
    assert "2d6+3" not in str(ash.database.collections)


async def test_a_defense_roll_does_not_name_a_foes_unrolled_damage(night):
    async def wolf(gm):
        bite = ("Add DL", ("What it is for", "Bite"), ("DL", 9), "Attack", ("Its damage", "2d6+3"))
        await new_sheet(gm, "foglands", "creature", "Wolf", ("Full Health", 4), *bite)

    gm = await night.host("foglands", wolf, ("Wolf", 1))
    ash, bree = await night.seat("Ash", ranger), await night.seat("Bree", ranger)
    await night.fight("Enemies")
    await gm.tap("Next")
    await enter_as(gm, "Real dice")
    await gm.tap("Wolf: Bite", "Ash", "Attack")
    asked = ash.text
    ash.load_dice(1, 1)
    await ash.tap("Roll for the GM")
    assert ("2d6+3" in asked, "2d6+3" in bree.text) == (False, False)


async def test_a_players_spell_takes_dice_with_an_effect(night):
    gm = await night.host("pathways", goblin, ("Goblin", 1))
    ash = await night.seat("Ash", fighter)
    await night.fight("Players")
    await ash.tap("Spell")
    await ash.type("Damage", "1d4, poisoned")
    ash.load_dice(3)
    await ash.enter("Damage")
    assert "Ash’s Spell, 3 damage" in gm.text
