"""How a fight ended stays as it was told, but for what a ruling changes."""

from tests.screens.making import ranger, value, wolf
from tests.screens.test_second_thoughts import END, bitten, overrule, recap


async def test_an_overruled_killing_blow_is_no_longer_the_fights_last_blow(night):
    gm = await night.host("foglands", wolf, ("Wolf", 1))
    ash = await night.seat("Ash", ranger)
    await night.fight("Players")
    await gm.tap("Next")
    ash.load_dice(9, 6)
    await ash.tap("Wolf", "Bow")
    await gm.tap("Apply", *END)
    await overrule(gm, 0, "Miss")
    assert "Wolf fell to Ash" not in recap(gm)


async def test_the_ending_does_not_keep_a_wound_that_was_overruled(night):
    gm, ash = await bitten(night, 1)
    await gm.tap("Apply", *END)
    await overrule(gm, 0, "Success")
    assert value(ash, "stamina") == ""
    assert "Ash: Stamina 2 / 6" not in recap(gm)


async def test_a_death_after_the_fight_does_not_change_its_share_of_experience(night):
    gm = await night.host("foglands", wolf, ("Wolf", 1))
    ash = await night.seat("Ash", ranger)
    await night.seat("Bree", ranger)
    await night.fight("Players")
    await gm.tap("Next")
    await ash.tap("d6", within="FOG boost")
    await ash.attack("Wolf", 9, 6, 6)
    await gm.tap("Apply", "End the fight", "End the fight")
    await gm.tap("Damage, heal", "Bree", "12", "Head")
    assert "6 ÷ 2 survivors = 3 each" in gm.text
    night.wait_a_week()
    await gm.reload()
    await gm.tap("Give each")
    assert value(ash, "experience") == "3"
