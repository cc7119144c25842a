"""A GM takes a table to another device and back, by way of backups."""

import pytest

from tests.screens.making import encounter, fighter, goblin, value, wolf
from tests.screens.night import give_experience, leave, start_a_second_table
from ui.state.fights.reading import fight_under_way
from ui.state.storage.collections import CALLS, LOG


@pytest.fixture
async def table(night):
    gm = await night.host("pathways", goblin)
    return gm, await night.seat("Ash", fighter)


async def restore(device, backup_of, *choices):
    await backup_of.open("#settings")
    await backup_of.tap("Back up")
    await device.open("#settings")
    await device.choose_file(backup_of.device.downloads[-1])
    await device.tap(*choices, "Import")
    await device.open("#table")


@pytest.mark.parametrize("joins_first", [True, False])
async def test_a_gm_who_moves_back_brings_all_that_waits_and_keeps_what_is_prepared(
    night, joins_first
):
    laptop = await night.host("pathways", goblin)
    ash = joins_first and await night.seat("Ash", fighter)
    await restore(phone := await night.arrive(), laptop)
    await phone.tap("Open Pathways table")
    ash = ash or await night.ask("Ash", fighter)
    await phone.tap("Let in")
    await ash.tap("Your seat", "Leave the table")
    await give_experience(phone, 10)
    await phone.call_for("Climb", "Hard", "Send the call")
    await laptop.open("#sheets")
    await laptop.tap("Goblin", "Edit")
    await laptop.type("Defense", 11)
    await restore(laptop, phone)
    for each in (laptop, ash):
        await each.tap("Open Pathways table")
    await laptop.tap("Let in")
    assert value(laptop, "experience") == value(ash, "experience") == "10"
    assert ash.offers("Roll for the GM") and value(laptop, "defense", "Goblin") == "11"


async def test_a_table_that_the_other_device_never_ran_stays_as_it_is_here(table, night):
    laptop, ash = table
    await start_a_second_table(night)
    await restore(phone := await night.arrive(), laptop)
    await phone.tap("Open Second")
    await leave(laptop)
    await laptop.tap("Open Pathways table")
    await ash.tap("Your seat", "Leave the table")
    await give_experience(laptop, 10)
    await restore(laptop, phone)
    await ash.tap("Open Pathways table")
    assert value(laptop, "experience") == value(ash, "experience") == "10"


async def test_bringing_one_table_back_leaves_anothers_fight_alone(table, night):
    laptop, ash = table
    await start_a_second_table(night)
    await leave(laptop)
    await laptop.tap("Open Pathways table")
    await night.fight("Players")
    await restore(phone := await night.arrive(), laptop)
    await phone.tap("Open Second")
    await laptop.open("#table")
    await laptop.tap("Next", "Next")
    await restore(laptop, phone)
    assert "Round 3" in laptop.text and "Round 3" in ash.text


async def test_play_that_the_other_device_never_sent_comes_back_too(table, night):
    laptop, _ = table
    await night.fight("Players")
    await restore(phone := await night.arrive(), laptop)
    night.relay.addresses = []
    await phone.tap("Open Pathways table", "Ash Defense", "Damage", "5", "Apply")
    await leave(phone)
    await restore(laptop, phone)
    assert value(laptop, "health") == "7"


@pytest.mark.parametrize("taps", [[], ["Next"]])
async def test_a_tap_on_a_spare_device_does_not_outweigh_later_play_here(table, night, taps):
    laptop, _ = table
    await night.fight("Players")
    await restore(phone := await night.arrive(), laptop)
    phone.device.online = False
    await phone.tap(*["Open Pathways table", *taps] * bool(taps))
    await laptop.open("#table")
    await laptop.tap("Next", "Next")
    await phone.tap(*["Open Pathways table"] * (not taps))
    await restore(laptop, phone)
    assert "Round 3" in laptop.text


async def test_an_undo_on_the_other_device_comes_back_with_its_fight(table, night):
    laptop, _ = table
    await night.fight("Players")
    await laptop.tap("This fight", "End the fight", "End the fight")
    await restore(phone := await night.arrive(), laptop)
    await phone.tap("Open Pathways table", "Let in", "Undo")
    await restore(laptop, phone)
    await laptop.tap("Open Pathways table")
    assert laptop.offers("This fight")


async def test_a_spare_device_takes_each_later_backup(table, night):
    laptop, _ = table
    await night.fight("Players")
    await restore(phone := await night.arrive(), laptop)
    await laptop.open("#table")
    await laptop.tap("Next", "Next")
    await restore(phone, laptop)
    await phone.tap("Open Pathways table")
    assert "Round 3" in phone.text


async def test_a_table_comes_back_even_after_it_was_run_here_again(table, night):
    laptop, _ = table
    await night.fight("Players")
    await restore(phone := await night.arrive(), laptop)
    await phone.tap("Open Pathways table", "Let in", "Next", "Next")
    await laptop.open("#table")
    await laptop.tap("Run it here again")
    await restore(laptop, phone)
    await laptop.tap("Open Pathways table")
    assert "Round 3" in laptop.text


async def test_a_table_that_comes_back_leaves_the_gms_own_rolls_alone(table, night):
    laptop, _ = table
    await laptop.go("Roll")
    await laptop.roll(4)
    await restore(phone := await night.arrive(), laptop)
    await phone.tap("Open Pathways table", "Let in")
    await laptop.open("#log")
    await laptop.details()
    await laptop.type("Note", "the vault door")
    await restore(laptop, phone)
    assert laptop.app.store.all(LOG)[0]["note"] == "the vault door"


async def test_a_fight_that_the_table_went_on_without_is_over(table, night):
    laptop, _ = table
    await restore(phone := await night.arrive(), laptop)
    await night.fight("Players")
    night.gm = phone
    await phone.tap("Open Pathways table", "Let in")
    await night.fight("Players")
    await phone.tap("This fight", "End the fight", "End the fight")
    await restore(laptop, phone)
    await laptop.tap("Open Pathways table")
    assert laptop.offers("Start a fight") and not laptop.offers("This fight")


@pytest.mark.parametrize("is_undone_here", [True, False])
async def test_an_import_brings_back_no_step_that_was_undone(table, night, is_undone_here):
    laptop, _ = table
    await night.fight("Players")
    await laptop.tap("Ash Defense", "Damage", "5", "Apply")
    await restore(phone := await night.arrive(), laptop)
    await laptop.open("#table")
    await (laptop.tap("Undo") if is_undone_here else phone.tap("Open Pathways", "Let in", "Undo"))
    await restore(laptop, phone)
    await laptop.tap(*["Open Pathways table"] * (not is_undone_here))
    assert "takes 5" not in laptop.text and value(laptop, "health") == ""


async def test_a_fight_on_a_device_whose_table_lost_stays_there(table, night):
    laptop, ash = table
    await restore(phone := await night.arrive(), laptop)
    phone.device.online, night.gm = False, phone
    await phone.tap("Open Pathways table")
    await night.fight("Players")
    await laptop.open("#table")
    await give_experience(laptop, 10)
    await restore(laptop, phone)
    assert laptop.offers("Start a fight") and "A fight begins" not in laptop.text + ash.text


async def test_a_fight_at_no_table_is_the_users_to_replace(table, night):
    laptop, _ = table
    await leave(laptop)
    await laptop.open("#sheets/foglands")
    await wolf(laptop)
    await encounter(laptop, "Den", ("Wolf", 1))
    await laptop.tap("Start", "Start the fight", "Enemies first")
    await restore(phone := await night.arrive(), laptop)
    await phone.open("#table/foglands")
    await phone.tap("Next", "Next")
    await restore(laptop, phone, "Replace")
    assert fight_under_way(laptop.app.store, "foglands") == fight_under_way(
        phone.app.store, "foglands"
    )


async def test_the_gms_own_character_and_a_prepared_call_follow_their_table(table, night):
    laptop, _ = table
    await laptop.call_for("Climb", "Hard", "Save for later")
    await fighter(laptop, "Rue")
    await restore(phone := await night.arrive(), laptop)
    await laptop.open("#sheets")
    await laptop.tap("Rue", "Damage", "5", "Apply")
    await laptop.open("#calls/prepared")
    await laptop.tap("Roll Climb", "Send")
    await restore(phone, laptop)
    assert value(phone, "health", "Rue") == "7" and phone.app.store.all(CALLS)[0]["sent"]


@pytest.mark.parametrize("who", ["seated on the phone", "the GM's own"])
async def test_a_winning_tables_fight_comes_back_beside_an_idle_table(night, who):
    laptop = await night.host("pathways", goblin, ("Goblin", 2))
    if who == "the GM's own":
        await fighter(laptop, "Rue")
    await start_a_second_table(night)
    await restore(phone := await night.arrive(), laptop)
    await phone.tap("Open Second")
    night.gm = phone
    if who == "seated on the phone":
        await night.seat("Bree", fighter)
    await night.fight("Players")
    await phone.tap("Next", "Next")
    assert fight_under_way(phone.app.store, "pathways")
    await restore(laptop, phone)
    assert fight_under_way(laptop.app.store, "pathways")


@pytest.mark.parametrize("taps", [["Take back Ash"], ["Remove Ash", "Really remove"]])
async def test_a_character_who_lost_their_seat_comes_back_as_played(night, taps):
    laptop = await night.host("pathways", goblin)
    await night.seat("Ash", fighter)
    await restore(phone := await night.arrive(), laptop)
    await phone.tap("Open Pathways table", "Let in")
    await give_experience(phone, 10)
    await phone.tap("Your game", "Table and seats", *taps, "Close")
    assert value(phone, "experience") == "10"
    await restore(laptop, phone)
    assert value(laptop, "experience") == "10"


async def test_a_fight_away_from_the_table_is_imported(night):
    laptop = await night.host("pathways", goblin)
    await night.seat("Ash", fighter)
    await restore(phone := await night.arrive(), laptop)  # a spare, which never opens the table
    await fighter(phone, "Kid")
    await encounter(phone, "Den", ("Goblin", 1))
    await phone.tap("Start", "Ash", "Start the fight", "Enemies first")  # without Ash
    await restore(laptop, phone)
    assert fight_under_way(laptop.app.store, "pathways")


@pytest.mark.parametrize("label", ["Armor", "Experience"])
async def test_an_edit_between_a_backup_and_its_import_is_not_replaced_unasked(night, label):
    laptop = await night.host("pathways", goblin)
    await night.seat("Ash", fighter)
    await fighter(laptop, "Rue")
    await laptop.open("#settings")
    await laptop.tap("Back up")
    await laptop.open("#sheets/pathways")
    await laptop.tap("Rue", "Edit")
    await laptop.type(label, 9)
    await (phone := await night.arrive()).open("#settings")
    await phone.choose_file(laptop.device.downloads[-1])
    await phone.tap("Import")
    await phone.open("#table")
    await phone.tap("Open Pathways table", "Let in")
    await phone.open("#sheets")
    await phone.tap("Rue", "Damage", "5", "Apply")
    await restore(laptop, phone)
    assert value(laptop, label.lower(), "Rue") == "9"
