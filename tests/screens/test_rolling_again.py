"""A roll that is made again, or is given its target afterwards."""

from tests.screens.making import become_gm, fighter, goblin, ranger, value
from tests.screens.test_second_thoughts import open_roll
from tests.screens.visitor import text_of
from ui.state.storage.collections import LOG


def latest(visitor):
    return visitor.app.store.all(LOG)[0]


async def test_roll_again_keeps_a_secret_dl_out_of_the_shared_result(visitor):
    await become_gm(visitor, "foglands")
    await ranger(visitor, "Ash")
    await visitor.open("#calls")
    await visitor.tap("Skirmisher", "Agility")
    await visitor.type("DL", 13)
    await visitor.tap("Keep the DL secret", "Ash", "Ask in the room")
    visitor.load_dice(5, 5, 6, 6)
    await visitor.tap("Roll for Ash")
    await visitor.open("#log")
    await visitor.details()
    await visitor.tap("Share result")
    assert "13" not in visitor.shared.split("https")[0]
    await visitor.tap("Roll again", "Share result")
    assert "13" not in visitor.shared.split("https")[0]


async def test_judging_a_pinned_resist_does_not_turn_it_into_avoid(visitor):
    await visitor.open("#sheets/pathways")
    await visitor.tap("Try an example")
    await visitor.open("#pathways.prevention")
    await visitor.tap("Resist a", "Pin this roll", "Avoid a")
    visitor.load_dice(3)
    await visitor.tap("Resist", within="Pinned rolls")
    await visitor.type("Potency", 4)
    await visitor.tap("Judge against")
    assert latest(visitor)["shown"]["lines"][0]["outcome"] == "Resisted"


async def test_judging_an_endure_from_the_sheet_does_not_turn_it_into_avoid(visitor):
    await visitor.open("#sheets/pathways")
    await visitor.tap("Try an example", "Endure")
    await visitor.roll(3)
    await visitor.open("#pathways.prevention")
    await visitor.type("Potency", 4)
    await visitor.tap("Judge against")
    assert latest(visitor)["shown"]["lines"][0]["outcome"] == "Endured"


async def test_with_no_sheet_only_the_roll_screen_repeats_a_death_roll(visitor):
    await visitor.open("#pathways.death")
    await visitor.roll(5)
    assert not visitor.controls("Recent rolls")
    await visitor.details()
    assert visitor.offers("Share result") and not visitor.offers("Roll again")


async def test_a_recent_roll_says_that_it_would_stake_fog_again(visitor):
    await ranger(visitor, "Ash")
    await visitor.open("#foglands.skill")
    await visitor.tap("Skirmisher", "Agility")
    await visitor.tap("d6", within="FOG boost")
    await visitor.roll(9, 5, 4)
    assert "FOG boost d6 · Skirmisher" in text_of(visitor.part("recent"))


async def test_a_second_answer_to_a_call_link_does_not_kill_its_roller(new_visitor):
    gm, player = await new_visitor(), await new_visitor()
    await fighter(player, "Ash")
    await player.tap("Damage", "12", "Apply")
    await become_gm(gm, "pathways")
    await gm.open("#calls")
    await gm.tap("Death", "Send the call")
    await player.open(gm.shared_link)
    await player.roll(5)
    await player.tap("Send to the GM", "Roll again")
    await player.roll(2)
    assert (value(player, "dead"), value(player, "death_rolls")) == ("", "1")


async def test_rolling_a_removed_path_ability_again_is_not_free(visitor):
    await visitor.open("#sheets/foglands")
    await visitor.tap("Try an example")
    visitor.load_dice(3, 4)
    await visitor.tap("Keen eye", "Edit", "Remove Keen eye", "Done")
    await visitor.go("Log")
    await visitor.details()
    await visitor.tap("Roll again")
    assert value(visitor, "fog_points", "Mira") == "7"


async def test_an_answer_that_still_stands_after_roll_again_keeps_its_cost(new_visitor):
    gm, player = await new_visitor(), await new_visitor()
    await ranger(player, "Ash")
    await become_gm(gm, "foglands")
    await gm.open("#calls")
    await gm.tap("Skirmisher", "Agility")
    await gm.type("DL", 9)
    await gm.tap("Send the call")
    await player.open(gm.shared_link)
    await player.tap("d6", within="FOG boost")
    await player.roll(9, 5, 4)
    await player.tap("Roll again")
    await player.back()
    await player.open(gm.shared_link)
    await player.tap("Send to the GM")
    assert "costs 4 Fog Points" in player.shared
    assert value(player, "fog_points") == "4"


async def test_roll_again_on_the_gms_own_device_leaves_the_standing_answer_paid_for(visitor):
    gm = visitor
    await ranger(gm, "Ash")
    await become_gm(gm, "foglands")
    await gm.open("#calls")
    await gm.tap("Skirmisher", "Agility")
    await gm.type("DL", 9)
    await gm.tap("Send the call")
    await gm.open(gm.shared_link)
    await gm.tap("d6", within="FOG boost")
    await gm.roll(9, 5, 4)
    await gm.tap("Roll again")
    await gm.tap("d6", within="FOG boost")
    await gm.roll(9, 5, 2)
    assert value(gm, "fog_points") == "4"


async def test_a_second_death_roll_on_the_gms_device_is_still_the_first_attempt(visitor):
    gm = visitor
    await fighter(gm, "Ash")
    await gm.tap("Damage", "12", "Apply")
    await become_gm(gm, "pathways")
    await gm.open("#calls")
    await gm.tap("Death", "Send the call")
    await gm.open(gm.shared_link)
    await gm.roll(5)
    await gm.tap("Roll again")
    await gm.roll(2)
    await open_roll(gm, 0)
    await gm.tap("Use it after all")
    assert (value(gm, "dead"), value(gm, "death_rolls")) == ("", "1")


async def test_roll_again_on_a_seated_phone_does_not_undo_a_death_that_stands(night):
    gm = await night.host("pathways", goblin)
    ash = await night.seat("Ash", fighter)
    await gm.tap("Ash Health", "Damage", "12", "Apply")
    await gm.call_for("Death", "Send the call", "This call", "Send as a separate link")
    await ash.open(gm.shared_link)
    await ash.roll(1)
    assert value(gm, "dead") == "1"
    await ash.tap("Roll again")
    await ash.roll(6)
    assert "Second answer" in gm.text
    assert (value(ash, "dead"), value(gm, "dead")) == ("1", "1")
