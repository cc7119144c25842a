"""An Undo that is tapped after play has gone on."""

import pytest

from tests.screens.making import encounter, fighter, goblin, ranger, value, wolf
from tests.screens.test_call_changes import open_the_first_answer, roll
from tests.screens.test_carrying_over import paste_cells
from tests.screens.test_second_thoughts import answer_with, answered_with_fog, open_roll
from ui.state.storage.collections import SHEETS


async def undo(visitor, words):
    await visitor.open("#settings")
    await visitor.tap(f"Undo: {words}")
    await visitor.open("#table")


@pytest.mark.parametrize(
    ("game", "foe", "column"), [("pathways", goblin, "Defense"), ("foglands", wolf, "DL")]
)
async def test_undoing_an_import_leaves_a_fights_creatures_their_numbers(night, game, foe, column):
    gm = await night.host(game, foe)
    await paste_cells(gm, f"Name\tHealth\t{column}\nOgre\t20\t9")
    await encounter(gm, "Cave", ("Ogre", 2))
    await gm.go("Table")
    await gm.tap("Start a fight", "Cave", "Start the fight", "Players first")
    assert "Health 20 / 20" in gm.text
    await undo(gm, "Imported")
    assert "Health 20 / 20" in gm.text


async def test_undoing_an_import_does_not_destroy_what_was_typed_since(night):
    gm = await night.host("pathways", goblin)
    await paste_cells(gm, "Name\tHealth\tDefense\nOgre\t20\t9\nGoblin\t9\t9")
    await gm.tap("Ogre", "Edit", "Add attack")
    await gm.type("Attack", "Club")
    await gm.tap("Done")
    await undo(gm, "Imported")
    assert "Club" in repr(gm.app.store.all(SHEETS))


@pytest.mark.parametrize("how", ["Removed", "Deleted"])
async def test_an_answer_that_was_judged_by_an_old_target_is_not_brought_back(night, how):
    gm, _ = await answered_with_fog(night)  # 14 against DL 8
    if how == "Removed":
        await gm.tap("9 2 5", "Remove")
    else:
        await open_roll(gm, 0)
        await gm.tap("Delete")
        await gm.open("#table")
    await gm.tap("This call", "Edit the call")
    await gm.type("DL", 15)
    await gm.tap("Save")
    await undo(gm, how)
    assert "14 Success" not in gm.text


async def test_a_roll_that_is_brought_back_keeps_a_dl_that_is_now_secret(night):
    gm = await night.host("foglands", wolf)
    ash, bree = [await night.seat(name, ranger) for name in ("Ash", "Bree")]
    await gm.call_for("Skirmisher", "Agility")
    await gm.type("DL", 8)
    await gm.tap("Send the call")
    await answer_with(ash, 9)
    await open_roll(gm, 0)
    await gm.tap("Delete")
    await gm.open("#table")
    await gm.tap("This call", "Edit the call", "Keep the DL secret", "Save")
    assert "DL 8" not in bree.text
    await undo(gm, "Deleted")
    assert "DL 8" not in bree.text


async def test_a_death_roll_is_not_brought_back_once_its_blow_is_undone(night):
    gm = await night.host("pathways", goblin)
    ash = await night.seat("Ash", fighter)
    for damage in ("12", "1"):
        await gm.tap("Damage, heal, condition", damage, "Apply")
    await answer_with(ash, 1)
    await open_roll(gm, 0)
    await gm.tap("Delete")
    await undo(gm, "Ash: Health 12")
    await undo(gm, "Deleted")
    assert [value(ash, key) for key in ("health", "dead")] == ["11", ""]


async def test_a_players_undo_does_not_charge_for_a_roll_that_the_gm_took_back(night):
    gm, ash = await answered_with_fog(night)
    await open_roll(ash, 0)
    await ash.tap("Delete")
    await gm.tap("9 2 5", "Remove")
    await undo(ash, "Deleted")
    assert value(gm, "fog_points") == value(ash, "fog_points") == ""


async def test_a_call_comes_back_only_once_its_answer_has(night):
    gm, _ = await answered_with_fog(night)
    await gm.tap("This call", "Delete")
    await open_roll(gm, 0)
    await gm.tap("Delete")
    await undo(gm, "Deleted the call")
    assert not gm.offers("This call")
    await undo(gm, "Deleted ")
    await undo(gm, "Deleted the call")
    assert "14 Success" in gm.text


async def test_an_encounter_that_is_brought_back_has_its_creatures_numbers(night):
    gm = await night.host("pathways", goblin, ("Goblin", 2))
    await gm.open("#fight/all")
    await gm.tap("Bridge", "Delete")
    await gm.open("#sheets")
    await gm.tap("Goblin", "Send, copy", "Delete")
    await undo(gm, "Deleted Bridge")
    await gm.open("#fight/all")
    assert not gm.offers("Bridge")
    await undo(gm, "Deleted Goblin")
    await undo(gm, "Deleted Bridge")
    await night.fight("Players")
    assert "Health 5 / 5" in gm.text


async def test_undoing_a_typed_result_leaves_the_players_own_roll_that_replaced_it(night):
    gm = await night.host("foglands", wolf)
    ash = await night.seat("Ash", ranger)
    await gm.call_for("Skirmisher", "Agility")
    await gm.type("DL", 9)
    await gm.tap("Send the call")
    ash.device.online = False
    await ash.tap("d6", within="FOG boost")
    await roll(ash, 5, 2, 4)
    await gm.tap("Awaited", "Ash: Success")
    ash.device.online = True
    await ash.reload()
    await ash.open("#table")
    await open_the_first_answer(gm)
    await gm.tap("Use this one", "Close")
    await gm.open("#settings")
    await gm.tap("Undo: Entered")
    assert (ash.offers("Roll for the GM"), value(ash, "fog_points")) == (False, "4")


async def test_keeping_a_typed_foe_as_a_creature_can_be_undone_at_once(night):
    gm = await night.host("pathways", goblin, ("Goblin", 1))
    await night.seat("Ash", fighter)
    await night.fight("Players")
    await gm.tap("This fight", "Add combatants")
    await gm.type("Or just a name", "Vampire")
    await gm.type("Health", 20)
    await gm.tap("Add", "Vampire Health", "Keep as a creature")
    await gm._act(gm.app.notices.toast.accept)
    assert gm.app.notices.toast.text == "Undone: Kept Vampire."
    assert "Vampire" not in [each["name"] for each in gm.app.store.all(SHEETS)]
    assert "Vampire Health 20 / 20" in gm.text
