"""A seat changes hands, or is taken away, while the night goes on."""

from tests.screens.making import fighter, goblin, ranger, value, wolf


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
