"""A seat changes hands, is taken away or stands empty, while the night goes on."""

import pytest

from tests.screens.making import fighter, goblin, ranger, value, wolf
from ui.state.storage.collections import SHEETS


async def test_a_claimed_seat_leaves_no_nameless_fighter_to_share_the_experience(night):
    gm = await night.host("foglands", wolf, ("Wolf", 1))
    await night.seat("Ash", ranger)
    new_phone = await night.seat("Sam")
    await new_phone.tap("I already play", "Ash")
    await night.fight("Players")
    await gm.tap("Give them that seat", "Next")
    new_phone.load_dice(9, 6, 4)
    await new_phone.tap("Wolf", "d4", "Bow")
    await gm.tap("Apply", "End the fight", "End the fight", "Give each")
    assert value(new_phone, "experience") == "4"
    assert "Someone" not in gm.text


async def test_a_secret_condition_no_longer_bears_on_a_phone_that_has_lost_its_seat(night):
    gm = await night.host("pathways", goblin)
    ash = await night.seat("Ash", fighter)
    await gm.tap("Ash Health", "Condition")
    await gm.type("Condition", "Cursed")
    await gm.type("Bonus", -2)
    await gm.tap("Keep it from the players", "Apply")
    await gm.tap("Your game", "Table and seats", "Remove Ash", "Really remove", "Close")
    await gm.tap("Ash Health", "Cursed")
    await ash.reload()
    await ash.open("#pathways.challenge")
    await ash.type("Skill value", 0)
    await ash.roll(4)
    assert ash.hooks("total")[0] == "4"


HEAD = "health_1"


async def wear(player, armour):
    await player.open(f"#sheet/{player.app.store.keys(SHEETS)[0]}")
    await player.tap("Edit")
    await player.type("Armour’s reduction", armour)
    await player.tap("Done")
    await player.open("#table")


async def hurt(gm, amount, button="Apply"):
    await gm.tap("Damage, heal, condition")
    await gm.type("Amount", amount)
    await gm.tap(button)


@pytest.mark.parametrize(("then", "blow", "now", "head"), [(2, 10, 0, "2"), (0, 9, 3, "1")])
async def test_an_absent_players_wound_meets_the_armour_of_its_night(night, then, blow, now, head):
    gm = await night.host("foglands", wolf)
    ash = await night.seat("Ash", ranger)
    await wear(ash, then)
    await ash.tap("Your seat", "Leave the table")
    await hurt(gm, blow, "Head")
    assert value(gm, HEAD) == head
    night.wait_a_week()
    await wear(ash, now)
    await ash.tap("Open Foglands table")
    assert (value(gm, HEAD), value(ash, HEAD)) == (head, head)


async def test_undoing_a_blow_leaves_a_later_one_whole_on_a_new_phone(night):
    gm = await night.host("pathways", goblin)
    ash = await night.seat("Ash", fighter)
    await hurt(gm, 10)
    await hurt(gm, 5)
    for thing in ("Rope", "Torch", "Map", "Key", "Silver"):
        await gm.tap("Give")
        await gm.type("Thing", thing)
        await gm.tap("Give")
    ash.device.online = False
    ash = await night.ask("Ash")
    await gm.tap("Let in")
    await gm.open("#settings")
    await gm.tap("Undo: Ash: Health 12")
    assert (value(gm, "health"), value(ash, "health")) == ("7", "7")


async def test_a_seat_can_be_claimed_in_mid_fight(night):
    gm = await night.host("pathways", goblin, ("Goblin", 1))
    await night.seat("Ash", fighter)
    await night.fight("Players")
    new_phone = await night.seat("Sam")
    await new_phone.tap("I already play", "Ash")
    await gm.tap("Give them that seat")
    await new_phone.attack("Goblin", 4)
    assert "Ash hits Goblin for 3" in gm.text and not new_phone.offers("I already play")
