"""A GM and players at a live table, over a relay in memory."""

import pytest

from tests.screens.making import (
    fighter,
    goblin,
    ranger,
    wolf,
)
from tests.screens.visitor import name_of
from ui.state.storage.collections import LOG


@pytest.fixture
async def duel(night):
    gm = await night.host("pathways", goblin, ("Goblin", 1), ("Shade", 1))
    ash = await night.seat("Ash", fighter)
    await night.fight("Players")
    return gm, ash


async def inputs_for(player, *names, dice=()):
    before = player.inputs
    player.load_dice(*dice)
    await player.tap(*names)
    return player.inputs - before


async def call_in_a_fight(gm, *choices):
    await gm.open("#calls")
    await gm.tap(*choices, "Send the call")


async def test_a_night_of_pathways_with_three_players_and_six_enemies(night):
    gm = await night.host("pathways", goblin, ("Goblin", 5), ("Shade", 1))
    ash, bree = [await night.seat(name, fighter) for name in ("Ash", "Bree")]
    cole = await night.seat("Cole")
    await gm.call_for("Climb", "Moderate", "Send the call")
    assert await inputs_for(ash, "Roll for the GM", dice=[6]) == 1
    assert set(gm.hooks("outcome")) == {"Critical Success"}
    await night.fight("Players")

    rounds = []
    for foes in (("Goblin 1", "Shade", "Goblin 2"), ("Goblin 2", "Shade", "Goblin 3")):
        before = gm.inputs
        for player, foe in zip((ash, bree, cole), foes, strict=True):
            taps = player.inputs
            await player.attack(foe, 4)
            assert player.inputs - taps == 2
            if player is cole and not rounds:
                for label in ("Base Accuracy", "Ability Accuracy"):
                    await cole.type(label, 0)
                await cole.roll(4)
        if not rounds:
            assert "Bree attacks Shade with 9" in gm.text
            await gm.tap("Judge it")
            await gm.type("Defense", 7)
            await gm.tap("Judge it")
        await gm.tap("Apply all 2", "Next", "Enemies attack")
        if not rounds:
            await gm.type("Cole’s Defense", 6)
        await gm.roll(*[4] * 6)
        await gm.tap("Apply all 5", "Next")
        rounds.append(gm.inputs - before)
    assert rounds == [10, 6]
    assert "Health 4 / 12" in ash.text and "Round 3" in cole.text

    await gm.tap("This fight", "End the fight", "End the fight")
    await ash.tap("Your seat", "Leave the table")
    await gm.tap("Ash Health", "Heal", "8", "Apply")
    for each in (gm, ash):
        await each.reload()
    await ash.tap("Open Pathways table")
    assert "Health 12 / 12" in ash.text and not ash.offers("Goblin")


async def test_a_defense_takes_one_tap_and_a_rest_leaves_unknown_stamina_unknown(night):
    gm = await night.host("foglands", wolf, ("Wolf", 1))
    ash, _ = await night.seat("Ash", ranger), await night.seat("Cole")
    await ash.go("Log")
    await night.fight("Enemies")
    assert "choose your turn" in ash.text
    await gm.tap("Next", "Enemies attack", "Call for defenses")
    assert "On their phone" in gm.text and not gm.offers("Send the call")
    assert await inputs_for(ash, "Roll for the GM", dice=[2, 2]) == 1
    await gm.tap("Apply")
    assert "Stamina 2 / 6" in ash.text
    await gm.tap("This fight", "End the fight", "End the fight", "Full rest")
    assert "Stamina 6 / 6" in ash.text and "Stamina 0" not in gm.text


async def test_a_players_dice_land_on_the_gms_fight(duel):
    gm, ash = duel
    await ash.attack("Goblin", 4)
    assert gm.hooks("total") == ["9"]


async def test_a_player_on_another_screen_hears_of_a_reaction(duel):
    gm, ash = duel
    await ash.go("Log")
    await gm.tap("Next", "Goblin: Knife")
    await gm.roll(2)
    assert "You may react: Riposte." in ash.text
    await ash.tap("Table")
    assert "You can Riposte against Goblin" in ash.text
    await inputs_for(ash, "Sword", dice=[4])
    assert "Reaction spent" in gm.text


async def test_deaths_door_at_the_table_with_a_slip_and_an_undo(duel):
    gm, ash = duel
    await gm.tap("Ash Defense", "Damage", "12", "Apply", "Next")
    assert "You are at Death’s Door It takes 2 or more to hold on." in ash.stage
    assert not ash.offers("Goblin")
    await ash.tap("Pass on this call", "Undo")
    await inputs_for(ash, "Roll for the GM", dice=[1])
    assert "Ash has died" in ash.stage
    await gm.tap("Undo", "Ash")
    assert "Ash: Death Prevention" in gm.text and "On their phone" in gm.text
    await inputs_for(ash, "Roll for the GM", dice=[2])
    assert "The character lives" in gm.text


async def test_the_first_of_two_death_rolls_is_seen_before_the_second_is_made(duel):
    gm, ash = duel
    for amount in ("12", "1", "1"):
        await gm.tap("Ash Defense", "Damage", amount, "Apply")
    await inputs_for(ash, "Roll for the GM", dice=[4])
    assert "You are at" not in ash.stage and "Success" in ash.stage
    assert ash.offers("Roll for the GM") and "It takes 3 or more" in ash.text


async def test_a_latecomer_is_one_tap_from_the_fight(duel, night):
    gm, _ = duel
    bree = await night.seat("Bree", fighter)
    assert "Bree is not in this fight" in bree.text
    await gm.tap("Add Bree")
    assert "Your turn" in bree.text and not gm.offers("Add Bree")


async def test_a_player_renames_deletes_and_replaces_their_sheet_mid_fight(duel):
    gm, ash = duel
    await ash.go("Sheets")
    await ash.tap("Edit")
    await ash.type("Name", "Ashe")
    await ash.tap("Done")
    assert gm.offers("Ashe: Sword")
    await ash.tap("Send, copy or delete", "Delete")
    await fighter(ash, "Birch")
    await ash.go("Table")
    await ash.tap("Get it from the GM")
    assert "not on this device" not in ash.text and "Ashe Health 12 / 12" in ash.text
    await ash.tap("Your seat", "Birch", "Ashe", "Close")
    await gm.tap("Add Birch")
    assert gm.offers("Birch: Sword") and gm.offers("Ashe: Sword")


async def test_another_game_can_be_chosen_from_a_table(duel):
    _, ash = duel
    await ash.go("Roll")
    await ash.tap("Pathways: change game", "Foglands")
    assert ash.offers("Foglands: change game")
    await ash.go("Table")
    assert "Round 1" in ash.text


async def test_a_player_who_is_only_a_name_gives_their_accuracy_once(duel, night):
    gm, _ = duel
    cole = await night.seat("Cole")
    await gm.tap("Add Cole")
    await cole.attack("Goblin")
    await cole.type("Base Accuracy", 2)
    await cole.type("Ability Accuracy", 3)
    await cole.roll(3)
    await gm.tap("Next", "Next")
    await cole.attack("Goblin", 4)
    assert gm.hooks("total") == ["9"]


async def test_a_seated_players_sheet_stays_though_the_table_is_closed(duel):
    gm, _ = duel
    await gm.go("Table")
    await gm.tap("Your game", "Leave the table")
    await gm.open("#sheets")
    await gm.tap("Ash", "Send, copy or delete", "Delete")
    assert "Ash is played at your table." in gm.text and not gm.offers("Edit")


async def test_a_missing_defense_is_typed_once_for_all_who_attacked(night):
    gm = await night.host("pathways", goblin, ("Shade", 1), ("Wisp", 1))
    players = [await night.seat(name, fighter) for name in ("Ash", "Bree", "Cole")]
    await night.fight("Players")
    for player, foe, face in zip(players, ("Shade", "Shade", "Wisp"), (4, 2, 4), strict=True):
        await player.attack(foe, face)
    await gm.tap("Judge it")
    await gm.type("Defense", 8)
    await gm.tap("Judge it")
    assert "Ash hits Shade" in gm.text and "Bree attacks Shade with" not in gm.text
    assert "Cole attacks Wisp with 9" in gm.text
    assert "Bree’s Sword on Shade Prevented" in players[1].text
    await gm.tap("Undo")
    assert "Ash attacks Shade with 9" in gm.text and "Bree attacks Shade with 7" in gm.text


async def test_players_are_told_how_the_enemies_did_but_not_their_numbers(duel):
    gm, ash = duel
    await gm.tap("Next", "Enemies attack")
    await gm.roll(4, 2)
    assert "Goblin’s Knife on you Hit for 2" in ash.stage
    assert "Prevented Shade on you" in ash.stage
    assert not ash.hooks("feed-total")


async def test_the_gm_sees_who_has_passed_on_a_board_and_in_a_fight(duel):
    gm, ash = duel
    await call_in_a_fight(gm, "Climb", "Moderate")
    assert gm.offers("Awaited: Type in Ash’s result")
    await ash.tap("Pass on this call")
    assert "Ash Not rolling" in gm.text and "Ash passes on a call" in ash.text
    await ash.tap("Undo", "Roll for the GM")
    assert "Not rolling" not in gm.text
    await gm.go("Table")
    await gm.tap("Ash Defense", "Damage", "12", "Apply", "Next")
    await ash.tap("Pass on this call")
    assert "Not rolling" in gm.text and gm.offers("Roll here")


async def test_a_player_casts_a_spell_and_the_gm_rolls_for_its_victims(duel):
    gm, ash = duel
    await ash.tap("Spell", "Attack")
    assert "Choose whom it is against." in ash.text
    await ash.type("Damage", "1d6+")
    await ash.tap("Goblin", "Attack", "Goblin")
    assert ash.app.dialog and not gm.offers("Roll here")
    await ash.type("Damage", 4)
    await ash.tap("Goblin", "Shade", "Attack")
    assert "Your turn" not in ash.text
    await inputs_for(gm, "Roll here", "Apply", dice=[2, 6])
    assert "Health 1 / 5" in gm.text
    assert "Ash’s Spell on Goblin Hit for 4" in ash.text
    assert "Ash’s Spell on Shade Resist: Critical Success" in ash.text


async def test_a_corrected_target_reaches_those_who_have_rolled(duel):
    gm, ash = duel
    await call_in_a_fight(gm, "Climb", "Extreme")
    await inputs_for(ash, "Roll for the GM", dice=[5])
    assert "Ash: Climb Fail" in ash.stage
    await gm.tap("Climb against", "Moderate")
    await gm.enter("Rating")
    assert "Ash: Climb Success" in ash.stage and not gm.app.dialog


async def test_the_tray_tells_of_a_fights_end_and_its_last_blow_stays(night):
    gm = await night.host("foglands", wolf, ("Wolf", 1))
    ash = await night.seat("Ash", ranger)
    await night.fight("Players")
    await gm.tap("Next")
    await inputs_for(ash, "Wolf", "d4", "Bow", dice=[9, 6, 3])
    await gm.tap("Apply", "End the fight", "End the fight")
    assert "Victory Wolf fell to Ash in round 1 Experience: 3 ÷ 1 survivor = 3 each." in ash.stage
    assert "Ash’s Bow on Wolf #1 Hit for" in ash.text


async def test_an_ignored_call_stands_in_front_of_neither_a_fight_nor_next_week(duel, night):
    gm, ash = duel
    await call_in_a_fight(gm, "Climb", "Moderate")
    await gm.go("Table")
    await gm.tap("Ash Defense", "Damage", "12", "Apply", "Next")
    await inputs_for(ash, "Roll for the GM", dice=[5])
    assert "The character lives" in gm.text and ash.offers("Roll for the GM")
    await gm.go("Table")
    night.wait_a_week()
    await call_in_a_fight(gm, "Swim", "Moderate")
    await inputs_for(ash, "Roll for the GM", dice=[5])
    assert set(gm.hooks("outcome")) == {"Success"} and not ash.offers("Roll for the GM")


async def test_an_attack_starts_as_the_players_last_one_was(night):
    await night.host("foglands", wolf, ("Wolf", 1))

    async def unarmed(player, name):
        await player.open("sheets/foglands")
        await player.tap("New character")
        await player.type("Name", name)

    cole = await night.seat("Cole", unarmed)
    await night.fight("Players")
    await night.gm.tap("Next")
    await cole.tap("Attack", "Skirmisher", "Agility", "d6")
    await cole.type("Attribute", 2)
    await cole.tap("Roll", "More", "Set up an attack")
    assert cole.control("Agility").attributes["aria-pressed"] == "true"


async def test_a_roll_being_set_up_follows_its_call_and_closes_with_the_ask(duel):
    gm, ash = duel
    await call_in_a_fight(gm, "Climb", "Extreme")
    await ash.tap("Set up this roll")
    await gm.tap("Climb against", "Moderate")
    await gm.enter("Rating")
    assert ash.app.dialog.title == "Climb against Rating 5 (Moderate)"
    await ash.roll(5)
    assert ash.hooks("outcome")[0] == "Success" and "no longer" not in ash.text
    await gm.go("Table")
    await gm.tap("Ash Defense", "Damage", "12", "Apply", "Next")
    await ash.tap("Set up this roll")
    await gm.tap("Undo")
    assert not ash.app.dialog and "The GM no longer asks for that roll." in ash.text


async def test_a_refused_wake_lock_is_told_once(night):
    gm = await night.host("pathways", goblin)
    assert "Auto-Lock" not in gm.text
    gm.device.sleeps = True
    await gm.go("Table")
    assert "Auto-Lock" in gm.text
    await gm.tap("Got it")
    await gm.reload()
    await gm.go("Table")
    assert "Auto-Lock" not in gm.text


async def test_a_roll_from_the_table_says_so_in_the_log(duel):
    gm, ash = duel
    await ash.attack("Goblin")
    await gm.open("#log")
    await gm.details()
    assert "by link" not in gm.text and "at the table" in gm.text


@pytest.mark.parametrize(
    ("game", "creature", "target"), [("foglands", wolf, "DL"), ("pathways", goblin, "Rating")]
)
async def test_a_player_with_no_sheet_is_asked_for_numbers_when_the_skill_is_their_choice(
    night, game, creature, target
):
    gm = await night.host(game, creature)
    wren = await night.seat("Wren")
    for rolled in range(2):
        await gm.open("#calls")
        await gm.type(target, "5")
        await gm.tap("Send the call")
        await wren.tap("Roll for the GM")
        assert wren.app.dialog and len(wren.app.store.all(LOG)) == rolled
        if not rolled or game == "pathways":  # where no Skill is named to remember it by
            await wren.roll(4)
            assert "First give Wren’s" in wren.text and len(wren.app.store.all(LOG)) == rolled
            if game == "foglands":
                await wren.tap("Unskilled")
            await wren.type("Attribute" if game == "foglands" else "Skill value", 0)
        await wren.roll(4)


async def test_two_rounds_of_foglands_for_three_phones_take_the_gm_few_taps(night):
    gm = await night.host("foglands", wolf, ("Wolf", 3))
    ash, bree, cole = players = [await night.seat(e, ranger) for e in ("Ash", "Bree", "Cole")]
    await night.fight("Players")
    await cole.tap("Slow")
    before = gm.inputs
    await gm.tap("Next")
    for player, foe in ((ash, "Wolf 1"), (bree, "Wolf 2")):
        await player.attack(foe, 9, 2)
    await gm.tap("Apply all 2", "Next", "Enemies attack", "Call for defenses")
    for player in players:
        player.load_dice(*((1, 1) if player is ash else (12, 4)))
        await player.tap("Roll for the GM")
    await gm.tap("Apply")
    assert "Stamina 2 / 6" in name_of(ash.part("own-line"))
    await gm.tap("Next", "Next")
    await cole.reload()
    await cole.attack("Wolf 3", 9, 2)
    await gm.tap("Apply", "Next")
    assert gm.inputs - before <= 11
    assert all("Round 2" in each.text for each in players)
    assert [each.hooks("feed-total") for each in players] == [gm.hooks("feed-total")] * 3
