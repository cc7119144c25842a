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


async def test_granting_a_seat_after_the_fight_does_not_break_its_experience(night):
    gm = await night.host("foglands", wolf, ("Wolf", 1))
    ash = await night.seat("Ash", ranger)
    new_phone = await night.seat("Sam")
    await night.fight("Players")
    await gm.tap("Next")
    ash.load_dice(9, 6, 4)
    await ash.tap("Wolf", "d4", "Bow")
    await gm.tap("Apply", "End the fight", "End the fight")
    await new_phone.tap("I already play", "Ash")
    await gm.tap("Give them that seat")
    await gm.tap("Give each")
    assert value(new_phone, "experience") == "4"


async def ash_killed(night):
    gm = await night.host("foglands", wolf, ("Wolf", 1))
    ash, bree = [await night.seat(name, ranger) for name in ("Ash", "Bree")]
    await night.fight("Enemies")
    await gm.tap("Next", "Ash Fast", "Damage", "6", "Apply", "Wolf: Bite", "Ash", "Attack")
    ash.load_dice(1, 1, 6)
    await ash.tap("d6", "Roll for the GM")
    await gm.tap("Head", *END)
    return gm, ash, bree


async def test_an_overruled_death_shares_the_experience_though_it_was_healed_first(night):
    gm, ash, bree = await ash_killed(night)
    await gm.tap("Damage, heal", "Heal", "Ash", "4", "Head")
    await overrule(gm, 0, "Success")
    await gm.tap("Give each")
    assert (value(ash, "experience"), value(bree, "experience", "Bree")) == ("3", "3")
    assert "Ash: Died" not in recap(gm)


async def test_another_table_is_not_offered_this_ones_experience(night):
    gm = await night.host("foglands", wolf, ("Wolf", 1))
    ash = await night.seat("Ash", ranger)
    await night.fight("Players")
    await gm.tap("Next")
    ash.load_dice(9, 6, 4)
    await ash.tap("Wolf", "d4", "Bow")
    await gm.tap("Apply", "End the fight", "End the fight")
    await gm.tap("Your game", "Leave the table")
    await gm.open("#table/foglands")
    await gm.type("Name your campaign", "Second")
    await gm.tap("Start a table", "Play by link")
    assert not gm.offers("Give each")


async def test_the_stated_share_follows_a_death_that_is_overruled_after_the_end(night):
    gm, ash, _ = await ash_killed(night)
    await overrule(gm, 0, "Success")
    assert gm.offers("Give each 3 experience")
    assert "2 survivors = 3 each" in gm.text and "1 survivor" not in gm.text + ash.text
    await gm.open("#table")
    await gm.tap("Undo")
    assert "1 survivor = 6 each" in gm.text


async def test_a_ruling_on_another_blow_does_not_make_a_survivor_of_one_revived_since(night):
    gm = await night.host("foglands", wolf, ("Wolf", 1))
    ash, bree = [await night.seat(name, ranger) for name in ("Ash", "Bree")]
    await night.fight("Enemies")
    await gm.tap("Next", "Wolf: Bite", "Ash", "Attack")
    ash.load_dice(1, 1, 6)
    await ash.tap("d6", "Roll for the GM")
    await gm.tap("Apply")  # Stamina only
    await gm.tap("Damage, heal", "Ash", "12", "Head", *END)
    await gm.tap("Damage, heal", "Heal", "Ash", "4", "Head")
    assert gm.offers("Give each 6 experience")
    await overrule(gm, 0, "Success")
    assert "Ash has died" in recap(gm)
    await gm.tap("Give each")
    assert (value(ash, "experience"), value(bree, "experience", "Bree")) == ("", "6")


async def win(night, name, fog):
    player = await night.seat(name, ranger)
    await night.fight("Players")
    await night.gm.tap("Next")
    player.load_dice(9, 6, fog)
    await player.tap("Wolf", f"d{fog}", "Bow")
    await night.gm.tap("Apply", "End the fight", "End the fight", "Your game", "Leave the table")
    await night.gm.open("#table/foglands")


async def test_a_table_that_is_opened_again_is_not_offered_a_later_tables_experience(night):
    gm = await night.host("foglands", wolf, ("Wolf", 1))
    await win(night, "Ash", 4)
    await gm.type("Name your campaign", "Second")
    await gm.tap("Start a table", "Play live")
    (night.invitation,) = gm.hooks("invite")
    await win(night, "Cy", 6)
    await gm.tap("Open Foglands table")
    assert not gm.offers("Give each 6")


async def test_an_overruled_death_shares_the_experience_though_they_died_again_later(night):
    gm, *_ = await ash_killed(night)
    await gm.tap("Damage, heal", "Heal", "Ash", "4", "Head")
    await gm.tap("Damage, heal", "Ash", "12", "Head")
    await overrule(gm, 0, "Success")
    assert gm.offers("Give each 3")


async def test_overruling_the_first_of_two_deaths_in_a_fight_does_not_make_a_survivor(night):
    gm = await night.host("foglands", wolf, ("Wolf", 1))
    ash, bree = [await night.seat(name, ranger) for name in ("Ash", "Bree")]
    await night.fight("Enemies")
    await gm.tap("Next", "Ash Fast", "Damage", "6", "Apply", "Wolf: Bite", "Ash", "Attack")
    ash.load_dice(1, 1, 6)
    await ash.tap("d6", "Roll for the GM")
    await gm.tap("Head", "The fallen", "Ash Fast", "Heal", "4", "Head")
    await gm.tap("Wolf: Bite", "Ash", "Attack")
    ash.load_dice(1, 1)
    await ash.tap("Roll for the GM")
    await gm.tap("Head", *END)
    assert gm.offers("Give each 6")
    await overrule(gm, 1, "Success")
    assert value(ash, "health_1") == "0"  # the second bite still killed Ash, inside the fight
    await gm.tap("Give each")
    assert (value(ash, "experience"), value(bree, "experience", "Bree")) == ("", "6")
    assert "Ash: Survived" not in recap(gm)


async def test_a_hit_that_was_never_applied_is_not_promised_after_the_end(night):
    gm, ash = await bitten(night, 1)
    assert "yet to apply" in ash.text
    await gm.tap(*END)
    assert "yet to apply" not in ash.text


async def test_a_player_who_ends_the_fight_on_the_other_side_still_has_a_share(night):
    gm = await night.host("foglands", wolf, ("Wolf", 1))
    ash, bree = [await night.seat(name, ranger) for name in ("Ash", "Bree")]
    await night.fight("Players")
    await gm.tap("Next")
    await ash.tap("d6", within="FOG boost")
    await ash.attack("Wolf", 9, 2, 6)
    await gm.tap("Apply", "Ash Fast", "Change sides")  # charmed
    await bree.attack("Wolf", 9, 6)
    await gm.tap("Apply", *END, "Give each")
    assert (value(ash, "experience"), value(bree, "experience", "Bree")) == ("3", "3")


async def test_fog_that_a_player_spends_while_on_the_other_side_is_in_the_experience(night):
    gm = await night.host("foglands", wolf, ("Wolf", 1))
    ash, _ = [await night.seat(name, ranger) for name in ("Ash", "Bree")]
    await night.fight("Enemies")
    await gm.tap("Next", "Ash Fast", "Change sides")
    await ash.tap("d6", within="FOG boost")
    await ash.attack("Bree", 9, 2, 6)
    await gm.tap("Ash Fast", "Change sides")  # the charm wears off
    await gm.tap(*END)
    assert value(ash, "fog_points") == "6"
    assert gm.offers("Give each 3 experience")


async def six_fog_staked(night):
    gm = await night.host("foglands", wolf, ("Wolf", 2))
    ash, _ = [await night.seat(name, ranger) for name in ("Ash", "Bree")]
    await night.fight("Players")
    await gm.tap("Next")
    await ash.tap("d6", within="FOG boost")
    await ash.attack("Wolf 1", 9, 6, 6)
    await gm.tap("Apply")
    return gm, ash


async def test_an_enemy_character_that_changes_sides_and_back_has_no_share(night):
    gm, ash = await six_fog_staked(night)
    await ranger(gm, "Rival")
    await gm.open("#table")
    await gm.tap("This fight", "Add combatants", "Rival")
    await gm.tap("Enemies", within="Side")
    await gm.tap("Add", "Rival Fast", "Change sides", "Rival Fast", "Change sides")
    await gm.tap(*END, "Give each")
    assert (value(ash, "experience"), value(gm, "experience", "Rival")) == ("3", "")


async def test_a_villain_whose_sheet_joined_the_players_and_was_moved_over_has_no_share(night):
    gm, ash = await six_fog_staked(night)
    await ranger(gm, "Rival")
    await gm.open("#table")
    await gm.tap("This fight", "Add combatants", "Rival", "Add", "Rival Fast", "Change sides")
    await gm.tap(*END, "Give each")
    assert (value(ash, "experience"), value(gm, "experience", "Rival")) == ("3", "")


async def test_a_guide_with_only_a_name_who_betrays_the_party_has_no_share(night):
    gm, ash = await six_fog_staked(night)
    await gm.tap("This fight", "Add combatants")
    await gm.type("Or just a name", "Guide")
    await gm.tap("Players", within="Side")
    await gm.tap("Add", "Guide Fast", "Change sides", *END, "Give each")
    assert value(ash, "experience") == "3"
