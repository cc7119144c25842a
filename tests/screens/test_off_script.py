"""Fights off the script, as the GM and a seated player see them."""

import pytest

from tests.screens.making import (
    become_gm,
    encounter,
    fighter,
    goblin,
    new_sheet,
    ranger,
    value,
    wolf,
)
from tests.screens.visitor import name_of, text_of


@pytest.fixture
async def table(night):
    gm = await night.host("pathways", goblin, ("Goblin", 2))
    players = [await night.seat(name, fighter) for name in ("Ash", "Bree")]
    await night.fight("Players")
    return gm, *players


async def test_a_player_heals_another_and_the_gm_confirms_with_a_tap(table):
    gm, ash, bree = table
    await gm.tap("Damage, heal, condition")
    await gm.tap("All", within="Players")
    await gm.type("Amount", "5d1")
    await gm.tap("Apply")
    assert "Ash Health 7 / 12" in ash.text
    await ash.tap("More", "Something else…", "Bree", "Heal")
    await ash.type("Amount", 3)
    await ash.tap("Tell the GM")
    assert "Bree Health 7 / 12" in bree.text
    await gm.tap("Apply")
    assert "Bree Health 10 / 12" in bree.text and "Bree: heals 3, from Ash." in bree.text


async def test_everyone_dodges_the_falling_roof(table):
    gm, ash, bree = table
    await gm.tap("Ask for a roll", "Ash", "Bree", "Goblin 1", "Hard", "Damage")
    await gm.choose("Skill", "Dodge")
    await gm.type("Amount", 2)
    await gm.type("And a condition", "Buried")
    await gm.tap("Ask")
    for player, face in ((ash, 6), (bree, 2)):
        player.load_dice(face)
        await player.tap("Roll for the GM")
    gm.load_dice(2)
    await gm.tap("Roll here", "Apply all 2")
    assert "Health 10 / 12" in bree.text and "Buried" in text_of(bree.part("own-line"))
    assert "Buried" in name_of(ash.control("Goblin 1")) and "Ash Health 12 / 12" in ash.text


async def test_a_players_rolls_include_their_condition_and_its_name_is_offered_again(table):
    gm, ash, _ = table
    await gm.tap("Ash Defense", "Another…")
    await gm.type("Condition", "Blessed")
    await gm.type("Bonus", 2)
    await gm.tap("Apply")
    await ash.attack("Goblin 1", 2)
    assert "2 Blessed" in ash.text and "Ash hits Goblin 1" in gm.text
    await gm.tap("Goblin 2 Defense", "Another…", "Blessed (+2)", "Keep it from", "Apply")
    assert "Blessed" in gm.text and "Blessed" not in text_of(ash.part("tokens"))
    assert "Goblin 2:" not in ash.text
    await gm.tap("Ash Defense", "Another…", "Keep it from")
    await gm.type("Condition", "Cursed")
    await gm.type("Bonus", -1)
    await gm.tap("Apply")
    await ash.tap("More", "Set up an attack")
    assert "Something (−1)" in ash.text and "Cursed" not in str(ash.database.collections)


async def test_a_hidden_foe_is_on_no_players_device_until_it_is_revealed(table):
    gm, ash, _ = table
    await gm.tap("This fight", "Add combatants")
    await gm.type("Or just a name", "Vampire")
    for label, number in (("Health", 20), ("Defense", 9), ("Base Accuracy", 9), ("Damage", 1)):
        await gm.type(label, number)
    await gm.tap("Hidden from the players", "Add", "Vampire: Attack", "Ash")
    await gm.roll(4)
    await gm.tap("Apply", "Vampire Defense", "Damage", "3", "Apply")
    assert "Someone attacks you Hit for 1" in ash.stage and not ash.offers("Someone")
    await gm.tap("Vampire Defense")
    await gm.type("Shown as", "Beggar")
    await gm.tap("Use that name", "Hidden", "Close")
    await ash.attack("Beggar", 6)
    assert "Vampire" not in str(ash.database.collections)
    await gm.tap("Vampire Defense", "Keep as a creature", "Reveal")
    assert "Vampire" in text_of(ash.part("tokens"))
    await gm.open("#sheets")
    assert gm.offers("Vampire Health 20 / 20")


async def test_players_see_who_is_down_and_a_rough_state_if_the_gm_allows(table):
    gm, ash, _ = table
    await gm.tap("Goblin 1 Defense", "Damage", "3", "Apply")
    await gm.tap("Goblin 2 Defense", "Fled")
    assert "Goblin 2 Fled" in ash.text and "urt" not in ash.text
    await gm.tap("This fight", "Players see how hurt", "Close")
    assert name_of(ash.control("Goblin 1")) == "Goblin 1 Badly hurt"


async def test_an_absent_players_rolls_are_the_gms(table):
    gm, ash, _ = table
    await gm.tap("Ash Defense", "Its player is away", "Close")
    await gm.tap("Ask for a roll", "Ash", "Hard", "Ask")
    assert gm.offers("Roll here") and not ash.offers("Roll for the GM")
    assert "Your turn" not in ash.text


async def test_what_a_band_says_reaches_the_gm_and_is_applied_with_a_tap(night):
    gm = await night.host("foglands", wolf, ("Wolf", 1))
    ash = await night.seat("Ash", ranger)
    await ash.go("Sheets")
    await ash.tap("Edit")
    await ash.type("Impact 1–4", "1 and pinned")
    await ash.tap("What each defense does")
    await ash.tap("Half", within="Damage after Dodge 1–4")
    await ash.tap("Add ability")
    await ash.type("Ability", "Mist step")
    await ash.tap("d4", within=["Mist step", "FOG die"])
    await ash.tap("Done")
    assert "Ash changed their sheet. Bow, Impact 1–4: 2 → 1 and pinned" in gm.text
    await night.fight("Players")
    await ash.tap("Mist step")
    await gm.tap("Apply the effect", "Apply", "Next")
    await ash.go("Table")
    ash.load_dice(9, 2)
    await ash.tap("More", "Bow")
    await gm.tap("Count it", "Mark pinned", "Apply", "Wolf: Bite", "Attack")
    assert "pinned" in text_of(ash.part("tokens")) and "Mist step" in text_of(ash.part("own-line"))
    ash.load_dice(2, 2)
    await ash.tap("Roll for the GM")
    await gm.tap("Half: 2")
    assert "Stamina 4 / 6" in ash.text


async def test_identical_foes_fold_into_one_row_whose_attack_takes_no_more_taps(visitor):
    gm = visitor
    await become_gm(gm, "pathways")
    await goblin(gm)
    await fighter(gm, "Ash")
    await new_sheet(gm, "pathways", "creature", "Ogre", ("Defense", 9), ("Notes", "Fears fire"))
    await encounter(gm, "Horde", ("Goblin", 12), ("Ogre", 1))
    await gm.tap("Start", "Start the fight", "Enemies first")
    assert len(gm.hooks("combatant")) == 2 and gm.offers("Goblin × 12")
    await gm.tap("Goblin 1: Knife", "Roll")
    assert gm.offers("Goblin × 11") and gm.offers("Goblin 2: Knife")
    await gm.tap("Each Goblin")
    assert len(gm.hooks("combatant")) == 14
    await gm.tap("Ogre Defense")
    assert "Fears fire" in text_of(gm.part("chosen"))


@pytest.mark.parametrize("amount", ["3+5", " 3 + 4 + 1 "])
async def test_an_amount_may_be_typed_as_a_sum(table, amount):
    gm, ash, _ = table
    await gm.tap("Damage, heal, condition", "Ash")
    await gm.type("Amount", amount)
    await gm.tap("Apply")
    assert "Ash Health 4 / 12" in ash.text
    assert "A fight begins" not in ash.stage and "8" in ash.stage


async def test_nobody_is_told_to_take_a_turn_once_every_foe_is_out(table):
    gm, ash, _ = table
    assert "Your turn" in ash.text
    await gm.tap("Damage, heal, condition")
    await gm.tap("All", within="Enemies")
    await gm.type("Amount", 9)
    await gm.tap("Apply")
    for foe in ("Goblin 1", "Goblin 2"):
        await gm.tap(f"{foe} Defense", "Out")
    assert "Your turn" not in ash.text and "aiting for" not in ash.text


async def test_a_hit_says_so_while_it_waits_for_the_gm(table):
    gm, ash, _ = table
    await ash.attack("Goblin 1", 4)
    assert "The GM has yet to apply it." in ash.stage
    await gm.tap("Apply")
    assert "Hit for 3" in ash.stage and "yet to apply" not in ash.text


async def test_a_choice_of_turn_that_comes_late_is_not_dropped_in_silence(night):
    gm = await night.host("foglands", wolf, ("Wolf", 1))
    ash = await night.seat("Ash", ranger)
    await night.fight("Players")
    ash.device.online = False
    await ash.tap("Slow turn")
    await gm.tap("Next")
    ash.device.online = True
    night.relay.now += 60_000
    await ash.go("Table")
    for each in (gm, ash):
        assert "Ash chose a Slow turn too late for it to count." in each.text


async def test_a_death_roll_from_the_roll_screen_is_not_counted_against_itself(table):
    gm, ash, _ = table
    await gm.tap("Ash Defense", "Damage", "12", "Apply", "Next")
    await ash.open("#pathways.death")
    await ash.roll(2)
    await gm.tap("Open Ash: Death", "Use in the fight")
    assert [value(ash, key) for key in ("dead", "death_rolls")] == ["", "1"]


async def test_an_action_on_a_foe_who_has_just_gone_is_not_lost_in_silence(table):
    gm, ash, bree = table
    await ash.tap("More", "Something else…", "Goblin 1")
    await ash.type("Amount", 4)
    await gm.tap("Goblin 1 Defense", "Damage", "5", "Apply", "Mark out")
    await ash.tap("Tell the GM")
    words = "Ash’s action (4 damage) did not count"
    assert words in ash.text and words in gm.text and words not in bree.text


async def come_back_online(night, player):
    player.device.online = True
    night.relay.now += 60_000
    await player.open("#table")


@pytest.mark.parametrize(("edits_first", "potency"), [(True, 8), (False, 5)])
async def test_a_spell_that_comes_with_a_sheets_edit_has_the_potency_of_its_moment(
    table, night, edits_first, potency
):
    async def edit():
        await ash.tap("Ash Health", "Edit")
        await ash.type("Acuity", 3)
        await ash.go("Table")

    async def cast():
        await ash.tap("Spell", "Goblin 1", "Attack")

    gm, ash, _ = table
    ash.device.online = False
    for deed in (edit, cast) if edits_first else (cast, edit):
        await deed()
    await ash.tap("Ash Health", "Decrease Health")
    await come_back_online(night, ash)
    gm.load_dice(5)
    await gm.tap("Roll here")
    assert f"Potency {potency}" in gm.text


async def test_an_attack_counts_between_a_death_roll_and_healing_that_come_with_it(table, night):
    gm, ash, _ = table
    for damage in ("12", "1"):
        await gm.tap("Damage, heal, condition", "Ash", damage, "Apply")
    ash.device.online = False
    ash.load_dice(5)
    await ash.tap("Roll for the GM", "Ash At Death’s Door", "Increase Health")
    await ash.open("#pathways.attack")
    await ash.roll(4)
    await come_back_online(night, ash)
    assert "too late" not in gm.text and value(gm, "death_rolls") == "1"


async def test_damage_that_was_typed_counts_though_the_total_is_then_typed_too(table):
    gm, *_ = table
    await gm.tap("Your game")
    await gm.choose("How rolls are entered", "Said aloud")
    await gm.tap("Close")
    await gm.tap("Ash: Sword")
    await gm.type("Damage", 4)
    await gm.tap("Type the total")
    await gm.type("Total", 9)
    await gm.type("d6 face", 4)
    await gm.tap("Show the result")
    assert "Hit for 4" in gm.stage


async def test_a_turn_that_was_ended_in_one_fight_is_not_spent_in_the_next(table, night):
    gm, ash, _ = table
    ash.device.online = False
    await ash.tap("More", "End my turn")
    await gm.tap("This fight", "End the fight", "End the fight")
    await night.fight("Players")
    await come_back_online(night, ash)
    assert "Your turn" in ash.text
