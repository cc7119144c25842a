"""A number that was given in one place, or earlier, comes out right where it is used."""

import pytest

from tests.screens.making import (
    become_gm,
    encounter,
    fighter,
    goblin,
    new_sheet,
    ranger,
    value,
    wolf,
)
from tests.screens.night import give_experience
from tests.screens.test_between_fights import climber
from tests.screens.visitor import name_of
from ui.state.sheets.reading import as_sheet
from ui.state.storage.collections import LOG, SHEETS


def latest(visitor):
    return visitor.app.store.all(LOG)[0]


async def test_roll_again_drops_the_disadvantage_of_a_condition_that_has_ended(visitor):
    await climber(visitor, "Ash")
    await visitor.tap("Condition")
    await visitor.type("Condition", "Sick")
    await visitor.tap("Disadvantage", "Apply", "Athletic")
    await visitor.roll(5, 2)
    await visitor.tap("Clear Sick")
    await visitor.details()
    visitor.load_dice(5, 2)
    await visitor.tap("Roll again")
    assert latest(visitor)["shown"]["total"] == 14


async def test_an_attack_with_no_name_keeps_its_numbers(visitor):
    await become_gm(visitor, "pathways")
    await fighter(visitor, "Ash")
    steps = ("Add attack", ("Base Accuracy", 5), ("Damage", 4))
    await new_sheet(visitor, "pathways", "creature", "Bear", *steps)
    await encounter(visitor, "Cave", ("Bear", 1))
    await visitor.tap("Start", "Start the fight", "Enemies first", "Enemies attack")
    await visitor.roll(3)
    await visitor.tap("Apply")
    assert (latest(visitor)["shown"]["total"], value(visitor, "health")) == (8, "8")


async def test_a_foe_keeps_its_damage_when_it_is_first_given_its_health(night):
    gm = await night.host("pathways", goblin, ("Shade", 1))
    await night.seat("Ash", fighter)
    await night.fight("Players")
    await gm.tap("Shade", "Damage", "4", "Apply")
    await gm.open("#sheets")
    await gm.tap("Shade", "Edit")
    await gm.type("Full Health", 10)
    await gm.tap("Done")
    await gm.open("#table")
    await gm.tap("Shade Health", "Deal the 4 damage from before")
    assert "Health 6 / 10" in gm.text


async def test_a_creature_whose_sheet_was_written_in_the_encounter_joins_unhurt(visitor):
    await become_gm(visitor, "pathways")
    await visitor.open("#fight/all")
    await visitor.tap("New encounter", "Add combatants")
    await visitor.type("Name", "Troll")
    await visitor.tap("Add, and write its sheet…")
    await visitor.type("Full Health", 20)
    await visitor.tap("Done")
    prepared = visitor.device.fragment()
    await visitor.open("#sheets")
    await visitor.tap("Troll Health", "Damage", "7", "Apply")
    await visitor.open(f"#{prepared}")
    await visitor.tap("Start", "Start the fight")
    assert name_of(visitor.control("Troll Health")) == "Troll Health 20 / 20"


async def test_disadvantage_for_all_reaches_a_player_whose_rating_was_agreed(night):
    gm = await night.host("pathways", goblin)
    ash = await night.seat("Ash", climber)
    await night.seat("Bree", climber)
    await gm.call_for("Climb", "Hard", "Send the call")
    await ash.tap("Another way…", "Athletic", "Ask the GM")
    await gm.tap("Another Rating…", "Extreme", "Agree")
    await gm.tap("This call", "Edit the call", "Disadvantage", "Save")
    ash.load_dice(5, 2)
    await ash.tap("Roll for the GM")
    assert latest(gm)["shown"]["total"] == 11


async def test_experience_past_999_is_kept(night):
    gm = await night.host("pathways", goblin)
    ash = await night.seat("Ash", fighter)
    await give_experience(gm, 600)
    await give_experience(gm, 600)
    assert value(ash, "experience") == "1200"


async def test_undoing_a_gift_leaves_a_thing_that_had_run_out(night):
    gm = await night.host("pathways", goblin)
    ash = await night.seat("Ash", fighter)
    await ash.go("Sheets")
    await ash.tap("Change Gear", "Add thing")
    await ash.type("Thing", "Arrows")
    await ash.type("How many", 0)
    await ash.tap("Done")
    await gm.tap("Give")
    await gm.type("Thing", "Arrows")
    await gm.type("How many", 5)
    await gm.tap("Give", "Undo")
    assert "Arrows × 0" in ash.text


async def paste_cells(gm, text):
    await gm.open("#sheets")
    await gm.tap("Paste cells")
    await gm.type("Cells, with their header row", text)
    await gm.tap("Import")


@pytest.fixture
async def gm(visitor):
    await become_gm(visitor, "pathways")
    await goblin(visitor)
    await fighter(visitor, "Ash")
    await encounter(visitor, "Bridge", ("Goblin", 2))
    await visitor.tap("Start", "Start the fight", "Players first")
    return visitor


async def test_a_spreadsheet_with_a_third_dl_keeps_the_dl_to_hit(visitor):
    await become_gm(visitor, "foglands")
    await wolf(visitor)
    header = "Name,Health,DL,Attack,Attack DL,Damage,What it is for 3,DL 3"
    await paste_cells(visitor, f"{header}\nWolf,4,8,Bite,9,4,Sneak,12")
    await encounter(visitor, "Den", ("Wolf", 1))
    await visitor.tap("Start", "Start the fight")
    assert name_of(visitor.control("Wolf DL")).startswith("Wolf DL 8")


async def test_an_attack_in_the_second_columns_keeps_its_range_at_the_next_import(visitor):
    await become_gm(visitor, "pathways")
    header = "Name,Health,Attack,Base Accuracy,Damage,Attack 2,Base Accuracy 2,Damage 2"
    await paste_cells(visitor, f"{header}\nArcher,4,,,,Bow,2,3")
    await visitor.tap("Archer", "Edit", "Ranged", "Done")
    await paste_cells(visitor, f"{header}\nArcher,5,,,,Bow,2,3")
    values = visitor.app.store.all(SHEETS)[0]["values"]
    bow = next(key for key, text in values.items() if text == "Bow").removesuffix("name")
    assert values.get(f"{bow}range") == "ranged"


async def test_a_critical_hit_on_someone_who_blocks_only_afterwards_keeps_its_bonus(gm):
    await gm.tap("Next", "Goblin 1: Knife")
    await gm.roll(6)
    await gm.tap("Ash Defense", "Blocking")
    assert "Add any bonus damage" in gm.text


async def test_a_critical_hit_that_is_corrected_to_blocking_has_no_bonus(gm):
    await gm.tap("Next", "Goblin 1: Knife")
    await gm.roll(6)
    await gm.details()
    await gm.tap("More options", "Blocking", "Close")
    assert "No bonus damage: Blocking" in gm.text


async def test_the_log_is_searched_for_a_word_that_its_row_shows(visitor):
    await ranger(visitor, "Ash")
    await visitor.tap("Bow")
    await visitor.roll(9, 5)
    await visitor.open("#log")
    assert "2 Agility" in visitor.text
    await visitor.type("Search", "Agility")
    assert len(visitor.hooks("log-entry")) == 1


async def test_a_character_cannot_be_deleted_from_under_a_fight(gm):
    await gm.open("#sheets")
    await gm.tap("Ash", "Send, copy or delete", "Delete")
    assert "Ash is in a fight" in gm.text and value(gm, "armor") == "3"


@pytest.mark.parametrize(
    ("rows", "left"),
    [
        (["Knife,1,1,Bow,2,3", "Bow,2,3,,,"], ["Bow"]),
        (["Knife,1,1,,,", "Bow,2,3,Knife,1,1", "Longbow,2,4,Knife,1,1"], ["Knife", "Longbow"]),
    ],
)
async def test_a_spreadsheet_drops_and_renames_attacks_that_have_moved(visitor, rows, left):
    await become_gm(visitor, "pathways")
    header = "Name,Attack,Base Accuracy,Damage,Attack 2,Base Accuracy 2,Damage 2"
    for cells in rows:
        await paste_cells(visitor, f"{header}\nArcher,{cells}")
    (sheet,) = visitor.app.store.all(SHEETS)
    assert sorted(row.name for row in as_sheet(sheet).rows("attacks")) == left


async def test_a_dead_character_is_no_longer_on_offer(night):
    gm = await night.host("foglands", wolf, ("Wolf", 2))
    await ranger(gm, "Bram")
    await gm.go("Table")
    await gm.tap("Bram", "Any player may take", "Damage", "12", "Head")
    player = await night.seat("Al")
    assert player.offers("Live") and not player.offers("Bram")
