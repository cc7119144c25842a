"""A sheet shows every number, is made in steps, and grows with its character."""

import pytest

from tests.screens.making import become_gm, fighter, goblin, new_sheet, ranger, wolf
from tests.screens.visitor import walk
from ui.state.storage.collections import LOG, SHEETS


def colours(visitor, style):
    found = (n for n in walk(visitor.page) if style in n.attributes.get("class", "").split())
    return {node.attributes.get("data-colour") for node in found}


def pictures(visitor):
    return {n.attributes["src"].partition("#")[2] for n in walk(visitor.page) if n.tag == "img"}


async def test_a_pathways_sheet_shows_its_numbers_and_says_how_they_come_about(visitor):
    await visitor.open("#sheets/pathways")
    await visitor.tap("Try an example")
    for shown in ("Defense 6", "Avoid +2", "Short sword +5 to hit · 1d6+2", "Athletic ●● +9"):
        assert visitor.offers(shown), shown
    assert visitor.offers("Swim +3") and "Death" not in visitor.text
    await visitor.tap("Defense 6")
    assert "Defense is Dodge 3 + Shield 1 + Armor 2 = 6." in visitor.text
    await visitor.tap("Close", "Athletic")
    assert "Athletic is Body 3 × 3 for Mastery = 9." in visitor.text
    await visitor.roll(4)
    assert visitor.hooks("total")[0] == "13"


async def test_a_blank_number_is_asked_for_once_and_unskilled_is_an_answer(visitor):
    await ranger(visitor, "Ash")
    await visitor.tap("Stealth ?", "Agility", "Roll")
    assert not visitor.app.store.keys(LOG)
    await visitor.tap("Unskilled")
    await visitor.roll(5)
    assert visitor.hooks("total")[0] == "7" and visitor.offers("Stealth no die")


async def test_a_part_is_edited_where_it_is_shown(visitor):
    await fighter(visitor, "Ash")
    await visitor.tap("Change Defenses")
    await visitor.type("Armor", 5)
    await visitor.tap("Done")
    assert visitor.offers("Defense 9")


async def test_a_level_raises_health_by_the_class_bonus(visitor):
    await fighter(visitor, "Ash")
    await visitor.tap("Edit")
    await visitor.type("Level", 3)
    await visitor.tap("Done")
    assert "Health 20 / 20" in visitor.text


async def test_an_emblem_and_a_colour_outlast_a_new_name_and_mark_the_dice(visitor):
    await new_sheet(visitor, "pathways", "character", "Ash", "Change the emblem", "Owl", "Teal")
    await visitor.tap("Edit")
    await visitor.type("Name", "Wolf")
    await visitor.tap("Done", "Climb")
    await visitor.type("Skill value", 2)
    await visitor.roll(3)
    assert "owl" in pictures(visitor) and colours(visitor, "die") == {"teal"}


async def test_a_gift_and_a_rest_reach_each_player_once(night):
    gm = await night.host("pathways", goblin)
    players = [await night.seat(name, fighter) for name in ("Ash", "Bree")]
    for _ in range(2):
        await gm.tap("Give", "All")
        for label, text in (("Thing", "Silver"), ("How many", 6), ("Experience", 2)):
            await gm.type(label, text)
        await gm.tap("Give")
    await gm.tap("Damage, heal, condition", "All", "5", "Apply")
    assert "Health 7 / 12" in gm.text
    await gm.tap("Restore Health")
    for player in players:
        await player.go("Sheets")
        for shown in ("Silver × 12", "4 experience", "Health 12 / 12"):
            assert shown in player.text


async def test_a_gift_is_undone(visitor):
    await become_gm(visitor, "foglands")
    await ranger(visitor, "Ash")
    await visitor.tap("Give…")
    await visitor.type("Thing", "Lantern")
    await visitor.tap("Give")
    assert "Ash: gets Lantern." in visitor.text
    await visitor.tap("Undo")
    assert "Things and money go here." in visitor.text


async def test_the_gm_is_told_of_a_number_that_a_player_adds(night):
    gm = await night.host("pathways", goblin)
    ash = await night.seat("Ash", fighter)
    await ash.go("Sheets")
    await ash.tap("Change Defenses")
    await ash.type("Shield", 9)
    await ash.tap("Done")
    assert "Shield" in gm.text


async def test_a_disguised_foe_keeps_its_emblem_secret(night):
    gm = await night.host("foglands", wolf, ("Wolf", 1))
    ash = await night.seat("Ash", ranger)
    await night.fight("Players")
    await gm.tap("Next")
    assert "wolf" in pictures(ash)
    await gm.tap("Wolf DL", "What the players see")
    await gm.type("Shown as", "A shape")
    await gm.tap("Use that name")
    assert "A shape" in ash.text and "wolf" not in pictures(ash)


async def test_a_creature_is_made_without_leaving_the_encounter(visitor):
    await become_gm(visitor, "pathways")
    await visitor.open("#fight/all")
    await visitor.tap("New encounter", "Add combatants")
    await visitor.type("Name", "Troll")
    await visitor.tap("Add, and write its sheet…")
    await visitor.type("Full Health", 20)
    await visitor.tap("Done", "Start", "Start the fight")
    (troll,) = visitor.app.store.all(SHEETS)
    assert troll["creature"] and "20 / 20" in visitor.text


@pytest.fixture
async def bestiary(visitor):
    await become_gm(visitor, "foglands")
    rows = (f"Rat {letter}{other},3,,,7" for letter in "abcde" for other in "abcde")
    cells = ["Name,Health,Damage,Attack DL,DL", "Giant,30,2d6,,9", "Bat,2,1,11,", *rows]
    await visitor.tap("Paste cells")
    await visitor.type("Cells, with their header row", "\n".join(cells))
    await visitor.tap("Import")
    return visitor


async def test_a_long_list_of_creatures_is_searched(bestiary):
    assert "The first 20 of 27." in bestiary.text and not bestiary.offers("Rat ee")
    await bestiary.type("Find a creature", " RAT EE")
    assert bestiary.offers("Rat ee") and not bestiary.offers("Giant")


async def test_damage_from_before_the_numbers_is_dealt_once_they_are_given(visitor):
    await new_sheet(visitor, "foglands", "character", "Wren")
    await visitor.tap("Damage", "4", "Apply", "Change Attributes")
    for attribute in ("Strength", "Toughness", "Heart"):
        await visitor.tap("2", within=attribute)
    await visitor.tap("Done", "Deal the 4 damage from before")
    assert "Stamina 2 / 6" in visitor.text and not visitor.offers("Deal the")


async def test_a_typed_skill_that_its_aspect_contradicts_says_so(visitor):
    await new_sheet(visitor, "pathways", "character", "Wren")
    assert "Full Health is 8 until you give this." in visitor.text
    await visitor.tap("Dodge ?")
    await visitor.type("Skill value", 3)
    await visitor.roll(2)
    assert visitor.offers("Defense 3")
    await visitor.tap("Change Skills")
    await visitor.tap("4", within="Body")
    await visitor.tap("Done")
    assert visitor.offers("Dodge +3 typed in; Body gives +4")


async def test_a_gift_is_not_told_as_the_players_own_change(night):
    gm = await night.host("pathways", goblin)
    ash = await night.seat("Ash", fighter)
    await ash.go("Sheets")
    await ash.tap("Change Gear", "Add thing", "Done")
    await gm.tap("Give")
    await gm.type("Thing", "Potion")
    await gm.tap("Give")
    assert "Potion" in ash.text and "changed their sheet" not in gm.text


async def test_a_number_typed_for_one_attribute_is_not_taken_for_another(visitor):
    await new_sheet(visitor, "foglands", "character", "Wren")
    await visitor.tap("Stealth ?", "Strength")
    await visitor.type("Attribute", 2)
    await visitor.tap("Agility", within="Which attribute?")
    assert visitor.field("Attribute").attributes["value"] == ""
