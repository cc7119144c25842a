"""A fight that is run while a table is closed is no part of that table's play."""

import pytest

from tests.screens.making import encounter, fighter, goblin, new_sheet, value
from tests.screens.night import give_experience, leave, start_a_second_table
from tests.screens.test_moving_a_table import restore
from ui.state.storage.collections import TABLES


async def try_out_the_finale(gm):
    await gm.open("#table/pathways")
    await encounter(gm, "Finale", ("Lich King", 1))
    await gm.tap("Start", "Start the fight", "Enemies first")
    await gm.tap("This fight", "End the fight", "End the fight")
    await gm.open("#table")


async def test_a_fight_at_a_closed_table_stays_secret_when_it_comes_back(night):
    laptop = await night.host("pathways", goblin)
    ash = await night.seat("Ash", fighter)
    await leave(laptop)
    await restore(phone := await night.arrive(), laptop)
    await try_out_the_finale(laptop)
    await phone.tap("Open Pathways table", "Let in")
    await give_experience(phone, 10)
    await leave(phone)
    await restore(laptop, phone)
    await laptop.tap("Open Pathways table", "Let in")
    assert "Lich King" not in ash.text


async def test_a_fight_on_a_new_device_before_the_table_is_opened_stays_secret(night):
    laptop = await night.host("pathways", goblin)
    ash = await night.seat("Ash", fighter)
    await restore(phone := await night.arrive(), laptop)
    await try_out_the_finale(phone)
    await phone.tap("Open Pathways table", "Let in")
    assert "Lich King" not in ash.text


@pytest.mark.parametrize("is_a_spare", [False, True])
async def test_a_trial_fight_stays_secret_when_the_table_then_moves(night, is_a_spare):
    laptop = await night.host("pathways", goblin)
    ash, phone = await night.seat("Ash", fighter), await night.arrive()
    if is_a_spare:
        await restore(phone, laptop)
    await leave(laptop)
    await try_out_the_finale(laptop)
    await restore(phone, laptop)
    await phone.tap("Open Pathways table", "Let in")
    assert "Lich King" not in ash.text


async def test_a_trial_fight_imported_from_a_spare_is_not_told_to_the_open_table(night):
    laptop = await night.host("pathways", goblin)
    ash = await night.seat("Ash", fighter)
    await restore(phone := await night.arrive(), laptop)
    await fighter(phone, "Dummy")
    await encounter(phone, "Finale", ("Lich King", 1))
    await phone.tap("Start", "Ash", "Start the fight", "Enemies first")  # without Ash
    await phone.tap("This fight", "End the fight", "End the fight")
    await restore(laptop, phone)
    assert "Lich King" not in ash.text


async def test_a_trial_fight_at_a_closed_table_does_not_outweigh_a_night_elsewhere(night):
    laptop = await night.host("pathways", goblin)
    await night.seat("Ash", fighter)
    await leave(laptop)
    await restore(phone := await night.arrive(), laptop)
    await phone.tap("Open Pathways table", "Let in")
    await give_experience(phone, 10)
    await night.ask("Bree", fighter)
    await phone.tap("Let in Bree")
    await phone.tap("Your game", "Leave the table")
    await try_out_the_finale(laptop)
    await restore(laptop, phone)
    (table,) = laptop.app.store.all(TABLES)
    assert (value(laptop, "experience"), len(table["members"]["seats"])) == ("10", 2)


async def test_a_second_tables_fight_stays_secret_after_that_table_is_reopened(night):
    gm = await night.host("pathways", goblin)
    ash = await night.seat("Ash", fighter)
    await start_a_second_table(night)
    await fighter(gm, "Rue")
    await try_out_the_finale(gm)
    await leave(gm)
    await gm.tap("Open Second")
    await leave(gm)
    await gm.tap("Open Pathways table")
    assert "Lich King" not in ash.text


async def test_a_second_tables_fight_stays_secret_after_that_table_is_forgotten(night):
    gm = await night.host("pathways", goblin)
    ash = await night.seat("Ash", fighter)
    await start_a_second_table(night)
    await night.seat("Rue", fighter)
    await try_out_the_finale(gm)
    await leave(gm)
    await gm.tap("Forget Second", "Open Pathways table")
    assert "Lich King" not in ash.text


async def test_a_trial_fight_does_not_hide_the_real_one_before_it_from_an_import(night):
    laptop = await night.host("pathways", goblin, ("Goblin", 1))
    await night.seat("Ash", fighter)
    await leave(laptop)
    await restore(phone := await night.arrive(), laptop)
    night.relay.addresses, addresses = [], night.relay.addresses
    await phone.tap("Open Pathways table")
    await give_experience(phone, 1)
    await leave(phone)
    night.relay.addresses = addresses
    night.wait_a_week()
    await laptop.open("#table")
    await laptop.tap("Open Pathways table")
    await night.fight("Players")
    await laptop.tap("Ash Defense", "Damage", "5", "Apply")
    await laptop.tap("This fight", "End the fight", "End the fight")
    await leave(laptop)
    await try_out_the_finale(laptop)
    await restore(laptop, phone)
    assert value(laptop, "health") == "7"


async def test_a_trial_fights_foe_is_not_named_in_a_players_recent_changes(night):
    gm = await night.host("pathways", goblin)
    ash = await night.seat("Ash", fighter)
    await leave(gm)
    attack = ("Add attack", ("Attack", "Drain"), ("Base Accuracy", 5), ("Damage", 2))
    await new_sheet(gm, "pathways", "creature", "Lich King", *attack)
    await encounter(gm, "Finale", ("Lich King", 1))
    await gm.tap("Start", "Start the fight", "Enemies first", "Enemies attack")
    await gm.roll(4)
    await gm.tap("Apply", "This fight", "End the fight", "End the fight")
    await gm.open("#sheets")
    await gm.tap("Ash", "Restore Health")
    await gm.open("#table")
    await gm.tap("Open Pathways table")
    await ash.go("Sheets")
    await ash.tap("Recent changes")
    assert "Lich King" not in ash.text


async def test_a_tables_own_fight_stays_in_its_story_after_another_table_was_open(night):
    gm = await night.host("pathways", goblin, ("Goblin", 1))
    ash = await night.seat("Ash", fighter)
    await night.fight("Players")
    await ash.attack("Goblin", 4)
    await gm.tap("Apply", "Next", "Enemies attack")
    await gm.roll(4)
    await gm.tap("Apply", "This fight", "End the fight", "End the fight")
    assert "Goblin’s Knife on Ash" in ash.text
    await start_a_second_table(night)
    await leave(gm)
    await gm.tap("Open Pathways table")
    assert "Goblin’s Knife on Ash" in ash.text
