"""A character that nobody plays any more, such as a stand-in for a claimed seat, has no share."""

import pytest

from tests.screens.making import ranger, value, wolf
from tests.screens.test_second_thoughts import END
from tests.screens.test_table_by_link import Chat


async def stake_six(player):
    await player.tap("d6", within="FOG boost")
    await player.attack("Wolf 1", 9, 6, 6)


async def set_up_an_attack(player):
    await player.tap("Wolf 2", within="Enemies")
    await player.press(player.part("main"))
    await player.tap("d8", within="Skill die")
    await player.type("Attribute", 2)


async def claim_in_mid_fight(night):
    gm = await night.host("foglands", wolf, ("Wolf", 2))
    ash = await night.seat("Ash", ranger)
    await night.fight("Players")
    await gm.tap("Next")
    await stake_six(ash)
    await gm.tap("Apply")
    new_phone = await night.seat("Sam")
    await new_phone.tap("I already play", "Ash")
    return gm, new_phone


async def test_a_stand_in_who_rolled_before_the_claim_was_granted_has_no_share(night):
    gm, new_phone = await claim_in_mid_fight(night)
    await set_up_an_attack(new_phone)
    await new_phone.roll(2, 2)
    await gm.tap("Give them that seat", *END, "Give each")
    assert value(new_phone, "experience") == "6"


async def test_a_stand_in_whose_attack_came_in_the_link_with_the_claim_has_no_share(night):
    chat = Chat(night)
    gm = await chat.start("foglands", wolf, ranger, "Wolf")
    await night.fight("Players")
    await gm.tap("Next")
    await chat.send()
    await stake_six(chat.players[1])
    await chat.replies()
    await gm.tap("Apply")
    new_phone = await night.ask("Sam")
    chat.players = [new_phone]
    await chat.replies()
    await gm.tap("Let in Sam")
    await chat.send()
    await new_phone.tap("I already play", "Ash")
    await set_up_an_attack(new_phone)
    await new_phone.roll(2, 2)
    await chat.replies()
    await gm.tap("Give them that seat", *END)
    assert "6 ÷ 3 survivors" in gm.text


async def test_a_roll_set_up_before_the_claim_was_granted_does_not_bring_the_stand_in_back(night):
    gm, new_phone = await claim_in_mid_fight(night)
    await set_up_an_attack(new_phone)
    await gm.tap("Give them that seat")
    assert not new_phone.offers("Unskilled")
    await gm.tap(*END, "Give each")
    assert value(new_phone, "experience") == "6"


async def test_a_character_that_its_player_put_aside_has_no_share_as_an_enemy(night):
    gm = await night.host("foglands", wolf, ("Wolf", 2))
    player = await night.seat("Ash", ranger)
    await ranger(player, "Nia")
    await player.open("#table")
    await player.tap("Your seat", "Nia", "Ash", "Close")
    await night.fight("Players")
    await gm.tap("Next", "This fight", "Add combatants", "Ash")
    await gm.tap("Enemies", within="Side")
    await gm.tap("Add")
    await stake_six(player)
    await gm.tap("Apply", *END, "Give each")
    assert (value(player, "experience", "Nia"), value(player, "experience")) == ("6", "")


async def test_a_claimed_seats_stand_in_has_no_share_of_the_next_fight(night):
    gm, new_phone = await claim_in_mid_fight(night)
    await set_up_an_attack(new_phone)
    await new_phone.roll(2, 2)
    await gm.tap("Give them that seat", *END, "Give each")
    await night.fight("Players")
    await gm.tap("Next")
    await stake_six(new_phone)
    await gm.tap("Apply", *END, "Give each")
    assert value(new_phone, "experience") == "12"


async def test_a_blank_whose_player_chose_a_character_as_the_fight_began_has_no_share(night):
    chat = Chat(night)
    gm = await chat.start("foglands", wolf, ranger, "Wolf")
    sam = await night.ask("Sam")
    chat.players.append(sam)
    await chat.replies()
    await gm.tap("Let in Sam")
    await ranger(gm, "Rue")
    await gm.go("Table")
    await gm.tap("Rue Stamina", "Any player may", "Close")
    await chat.send()
    await sam.tap("Rue")
    await night.fight("Players")
    await gm.tap("Next")
    await chat.replies()
    await chat.send()
    assert "You play Rue" in sam.text
    await stake_six(chat.players[0])
    await chat.replies()
    await gm.tap("Apply", *END)
    assert "6 ÷ 4 survivors" in gm.text


async def newcomer_by_link(night, chat, name):
    player = await night.ask(name)
    chat.players.append(player)
    await chat.replies()
    await night.gm.tap(f"Let in {name}")
    await chat.send()
    return player


async def sam_picks_nia_after_the_fight(night):
    gm = await night.host("foglands", wolf, ("Wolf", 2))
    ash, sam = await night.seat("Ash", ranger), await night.seat("Sam")
    await ranger(sam, "Nia")
    await sam.open("#table")
    await night.fight("Players")
    await gm.tap("Next")
    await stake_six(ash)
    await gm.tap("Apply", *END)
    await sam.tap("Nia")
    return gm, ash, sam


async def test_a_newcomer_who_picks_a_character_after_the_fight_does_not_change_its_shares(night):
    gm, ash, _ = await sam_picks_nia_after_the_fight(night)
    await gm.tap("Give each")
    assert f"= {value(ash, 'experience')} each" in ash.text


async def test_a_replaced_placeholder_that_was_hurt_meanwhile_has_no_share(night):
    chat = Chat(night)
    gm = await chat.start("foglands", wolf, ranger, "Wolf")
    sam = await newcomer_by_link(night, chat, "Sam")
    await ranger(gm, "Rue")
    await gm.go("Table")
    await gm.tap("Rue Stamina", "Any player may", "Close")
    await chat.send()
    await sam.tap("Rue")
    await night.fight("Players")
    await gm.tap("Next", "Sam Fast", "Damage")
    await gm.type("Amount", 2)
    await gm.tap("Apply")
    await chat.replies()
    await chat.send()
    await stake_six(chat.players[0])
    await chat.replies()
    await gm.tap("Apply", *END)
    assert "6 ÷ 4 survivors" in gm.text


async def test_a_character_that_the_gm_hands_over_settles_the_claim_to_it(night):
    chat = Chat(night)
    gm = await chat.start("foglands", wolf, ranger, "Wolf")
    pat = await newcomer_by_link(night, chat, "Pat")
    await pat.tap("Just play")
    await gm.tap("Give", "Pat")
    await gm.type("Experience", 5)
    await gm.tap("Give")
    await chat.send()
    await chat.replies()
    chat.players.remove(pat)  # the phone is lost
    sam = await newcomer_by_link(night, chat, "Sam")
    await sam.tap("I already play", "Pat")
    await chat.replies()
    await gm.tap("Your game", "Table and seats", "Take back Pat")
    await gm.choose("Give Sam a character", "Pat")
    await gm.tap("Close")
    assert value(gm, "experience", "Pat") == "5"
    assert not gm.offers("Give them that seat")
    await chat.send()
    assert (value(gm, "experience", "Pat"), value(sam, "experience", "Pat")) == ("5", "5")


async def test_a_replaced_placeholder_has_no_share_when_the_fights_end_is_undone(night):
    gm, ash, sam = await sam_picks_nia_after_the_fight(night)
    await gm.tap("Undo")
    await sam.attack("Wolf 2", 2, 2)
    await gm.tap(*END, "Give each")
    assert value(ash, "experience") == "3"


async def test_a_placeholder_has_no_share_once_the_gm_gives_its_player_a_character(night):
    gm = await night.host("foglands", wolf, ("Wolf", 2))
    ash, sam = await night.seat("Ash", ranger), await night.seat("Sam")
    await ranger(gm, "Rue")
    await gm.go("Table")
    await gm.tap("Your game", "Table and seats")
    await gm.choose("Give Sam a character", "Rue")
    await gm.tap("Close")
    await night.fight("Players")
    assert "Rue" in sam.text and not sam.offers("Switch to")
    await gm.tap("Next")
    await stake_six(ash)
    await gm.tap("Apply", *END, "Give each")
    assert value(ash, "experience") == "3"


@pytest.mark.parametrize("meanwhile", ["a gift", "experience", "a condition"])
async def test_a_replaced_placeholder_that_was_given_something_has_no_share(night, meanwhile):
    chat = Chat(night)
    gm = await chat.start("foglands", wolf, ranger, "Wolf")
    sam = await newcomer_by_link(night, chat, "Sam")
    await ranger(gm, "Rue")
    await gm.go("Table")
    await gm.tap("Rue Stamina", "Any player may", "Close")
    await chat.send()
    await sam.tap("Rue")
    if meanwhile != "a condition":
        await gm.tap("Give", "All")
        await gm.type(*(("Thing", "Potion") if meanwhile == "a gift" else ("Experience", 5)))
        await gm.tap("Give")
    await night.fight("Players")
    await gm.tap("Next")
    if meanwhile == "a condition":
        await gm.tap("Sam Fast", "Another")
        await gm.type("Condition", "Soaked")
        await gm.tap("Apply")
    await chat.replies()
    await gm.tap("This fight", "End the fight")
    await gm.type("Experience to share out", 20)
    await gm.tap("End the fight")
    assert "20 ÷ 4 survivors" in gm.text


@pytest.mark.parametrize("first", ["Just play", ""])
async def test_a_stand_in_put_aside_before_its_replacement_is_ticked_has_no_share(night, first):
    gm = await night.host("foglands", wolf, ("Wolf", 2))
    ash, sam = await night.seat("Ash", ranger), await night.seat("Sam")
    await sam.tap(*[first] * bool(first))
    await night.fight("Players")
    await gm.tap("Next")
    await ranger(sam, "Nia")
    await sam.open("#table")
    await sam.tap("Your seat", "Sam", "Nia", "Close")
    await sam.attack("Wolf 2", 2, 2)
    await stake_six(ash)
    await gm.tap("Apply", *END, "Give each")
    assert value(ash, "experience") == "3"


@pytest.mark.parametrize("how", ["Just play", "Make a character"])
async def test_a_character_who_fought_keeps_its_share_when_put_aside_and_taken_up_again(night, how):
    gm = await night.host("foglands", wolf, ("Wolf", 2))
    ash, sam = await night.seat("Ash", ranger), await night.seat("Sam")
    await sam.tap(how)
    if how == "Make a character":  # and leaves the editor by the Table tab, not by Done
        await sam.tap("2", within="Strength")
    await ranger(sam, "Nia")
    await sam.open("#table")
    await sam.tap("Your seat", "Nia", "Close")
    await night.fight("Players")
    await gm.tap("Next")
    await set_up_an_attack(sam)
    await sam.roll(2, 2)
    await sam.tap("Your seat", "Sam", "Sam", "Close")
    await stake_six(ash)
    await gm.tap("Apply", *END)
    assert "6 ÷ 3 survivors" in gm.text


async def test_an_attack_on_its_way_counts_though_the_gm_gives_its_player_a_character(night):
    chat = Chat(night)
    gm = await chat.start("foglands", wolf, ranger, "Wolf")
    sam = await newcomer_by_link(night, chat, "Sam")
    await sam.tap("Just play")
    await ranger(gm, "Rue")
    await night.fight("Players")
    await gm.tap("Next")
    await chat.send()
    await sam.tap("d6", within="FOG boost")
    await set_up_an_attack(sam)
    await sam.roll(9, 6, 6)
    await gm.tap("Your game", "Table and seats")
    await gm.choose("Give Sam a character", "Rue")
    await gm.tap("Close")
    await chat.replies()
    was_judged = "hits Wolf 2" in gm.text
    await gm.tap(*END)
    assert (was_judged, "Experience: 6 ÷" in gm.text) == (True, True)


async def give_sam_rue(night):
    gm = await night.host("foglands", wolf, ("Wolf", 2))
    ash, _ = await night.seat("Ash", ranger), await night.seat("Sam")
    await ranger(gm, "Rue")
    await gm.go("Table")
    await gm.tap("Your game", "Table and seats")
    await gm.choose("Give Sam a character", "Rue")
    return gm, ash


async def fight_for_six(night, gm, ash):
    await night.fight("Players")
    await gm.tap("Next")
    await stake_six(ash)
    await gm.tap("Apply", *END, "Give each")


async def test_a_replaced_placeholder_has_no_share_once_its_player_is_removed(night):
    gm, ash = await give_sam_rue(night)
    await gm.tap("Remove Sam", "Really remove", "Close")
    await fight_for_six(night, gm, ash)
    assert value(ash, "experience") == "3"  # Ash and Rue


async def test_a_replaced_placeholder_has_no_share_once_the_gm_takes_it_off_the_seat(night):
    gm, ash = await give_sam_rue(night)
    if gm.offers("Take back Sam"):
        await gm.tap("Take back Sam")
    await gm.tap("Close")
    await fight_for_six(night, gm, ash)
    assert value(ash, "experience") == "3"


async def test_a_character_who_fought_keeps_its_share_though_a_wound_is_on_its_way(night):
    chat = Chat(night)
    gm = await chat.start("foglands", wolf, ranger, "Wolf")
    sam = await newcomer_by_link(night, chat, "Sam")
    await sam.tap("Just play")
    await night.fight("Players")
    await gm.tap("Next")
    await chat.send()
    await set_up_an_attack(sam)
    await sam.roll(2, 2)
    await stake_six(chat.players[0])
    await chat.replies()
    await gm.tap("Apply")
    await chat.send()
    await gm.tap("Sam Fast", "Damage")
    await gm.type("Amount", 2)
    await gm.tap("Apply")
    await ranger(sam, "Nia")
    await sam.open("#table")
    await sam.tap("Your seat", "Nia", "Sam", "Sam", "Nia", "Close")
    await chat.replies()
    await gm.tap(*END)
    assert "6 ÷ 4 survivors" in gm.text


async def seat_ash_and_a_newcomer(night):
    gm = await night.host("foglands", wolf, ("Wolf", 2))
    ash, _ = await night.seat("Ash", ranger), await night.seat("Sam")
    return gm, ash


async def test_a_placeholder_taken_back_before_its_replacement_is_given_has_no_share(night):
    gm, ash = await seat_ash_and_a_newcomer(night)
    await ranger(gm, "Rue")
    await gm.go("Table")
    await gm.tap("Your game", "Table and seats", "Take back Sam")
    await gm.choose("Give Sam a character", "Rue")
    await gm.tap("Close")
    await fight_for_six(night, gm, ash)
    assert value(ash, "experience") == "3"  # Ash and Rue


async def test_the_placeholder_of_a_newcomer_removed_before_choosing_has_no_share(night):
    gm, ash = await seat_ash_and_a_newcomer(night)
    await gm.tap("Your game", "Table and seats", "Remove Sam", "Really remove", "Close")
    await fight_for_six(night, gm, ash)
    assert value(ash, "experience") == "6"


async def test_a_placeholder_taken_back_and_replaced_in_mid_fight_has_no_share(night):
    gm, ash = await seat_ash_and_a_newcomer(night)
    await ranger(gm, "Rue")
    await night.fight("Players")
    await gm.tap("Next")
    await stake_six(ash)
    await gm.tap("Apply", "Your game", "Table and seats", "Take back Sam")
    await gm.choose("Give Sam a character", "Rue")
    await gm.tap("Close", *END, "Give each")
    assert value(ash, "experience") == "3"  # Ash and Rue


async def test_the_placeholder_of_a_newcomer_removed_in_mid_fight_has_no_share(night):
    gm, ash = await seat_ash_and_a_newcomer(night)
    await night.fight("Players")
    await gm.tap("Next")
    await stake_six(ash)
    await gm.tap("Apply", "Your game", "Table and seats", "Remove Sam", "Really remove", "Close")
    await gm.tap(*END, "Give each")
    assert value(ash, "experience") == "6"
