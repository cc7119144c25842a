"""What the players and the television see of a fight: every public die, and each moment once."""

import pytest

from tests.screens.making import fighter, goblin, ranger, wolf
from tests.screens.visitor import name_of, text_of, walk
from ui.state.storage.collections import TABLES
from ui.state.table.tables import open_here


@pytest.fixture
async def table(night):
    gm = await night.host("pathways", goblin, ("Goblin", 3))
    players = [await night.seat(name, fighter) for name in ("Ash", "Bree")]
    await night.fight("Enemies")
    return gm, *players


def faces_on_stage(visitor):
    dice = (each.attributes for each in walk(visitor.part("scene")))
    return [int(each["data-face"]) for each in dice if "data-face" in each]


def announced(visitor):
    return visitor.app.notices.announcement


async def television(night):
    """A second window, which shares the GM's storage."""
    await night.gm.app.settled()
    window = await night.arrive()
    window.database, window.device.local = night.gm.database, dict(night.gm.device.local)
    await window.open("#tv")
    return await window.reload()


async def test_the_enemies_dice_land_together_and_the_one_aimed_at_me_leads(table):
    gm, ash, bree = table
    await gm.tap("Enemies attack")
    await gm.roll(2, 6, 3)
    assert faces_on_stage(bree) == [6, 2, 3] and sorted(faces_on_stage(ash)) == [2, 3, 6]
    assert bree.stage.startswith("Goblin 2’s Knife on you Critical hit for 2")
    assert bree.hooks("moment") == ["critical"]


async def test_a_foes_bonus_and_total_reach_no_player(table):
    gm, ash, _ = table
    await gm.tap("Goblin 1: Knife")
    await gm.roll(5)
    assert "5 on the d6 + 3 Base Accuracy = 8" in gm.stage
    assert ash.stage == "Goblin 1’s Knife on you Hit for 2 The GM has yet to apply it."
    assert faces_on_stage(ash) == [5]
    assert "on the d6" not in str(ash.database.collections["tables"])


async def test_a_foe_that_is_rolled_behind_the_screen_shows_its_outcome_and_no_die(table):
    gm, ash, _ = table
    await gm.tap("Goblin 1: Knife", "Roll behind the screen")
    await gm.roll(5)
    assert "Hit for 2" in ash.stage and not faces_on_stage(ash) and faces_on_stage(gm) == [5]


async def test_damage_dice_are_thrown_for_everyone(table):
    gm, ash, bree = table
    await gm.tap("Damage, heal, condition", "Ash")
    await gm.type("Amount", "2d1")
    await gm.tap("Apply")
    assert faces_on_stage(ash) == faces_on_stage(bree) == [1, 1]


async def test_a_wound_is_announced_once_and_felt_once_sound_is_on(table):
    gm, ash, _ = table
    await ash.tap("Turn on sound")
    await gm.tap("Ash Defense", "Damage", "3", "Apply")
    count, words = announced(ash)
    assert "Health 12 → 9" in words and ash.hooks("wounded") and ash.device.heard[-1] == (110,)
    await ash.tap("Your seat", "Close")
    await ash.reload()
    assert announced(ash)[0] <= count and "12 → 9" not in ash.stage
    assert not ash.offers("Turn on sound")


async def test_someone_who_was_away_gets_the_latest_and_a_summary(table):
    gm, ash, _ = table
    await ash.go("Log")
    for _ in range(4):
        await gm.tap("Enemies attack")
        await gm.roll(2, 2, 2)
        await gm.tap("Next", "Next")
    await ash.go("Table")
    assert len(faces_on_stage(ash)) == 3 and "Before that:" in ash.stage


async def test_a_hidden_foe_has_its_moment_when_it_appears(table):
    gm, ash, _ = table
    await gm.tap("This fight", "Add combatants")
    await gm.type("Or just a name", "Vampire")
    await gm.tap("Hidden from the players", "Add")
    assert "Vampire" not in ash.text
    await gm.tap("Vampire", "Reveal")
    assert ash.stage == "Vampire appears" and ash.hooks("moment") == ["appears"]


@pytest.mark.parametrize(
    ("ending", "headline"), [("A victory", "Victory"), ("Not a victory", "The fight is over")]
)
async def test_the_gm_says_how_it_ended_and_each_sees_what_they_gained_and_suffer(
    table, ending, headline
):
    gm, ash, bree = table
    await gm.tap("Ash Defense", "Another…")
    await gm.type("Condition", "Poisoned")
    await gm.tap("Apply", "This fight", "End the fight", ending, "End the fight", "Give", "Ash")
    await gm.type("Thing", "Silver key")
    await gm.tap("Give")
    assert (
        ash.stage.startswith(headline)
        and "Silver key" in ash.stage
        and "Ash Poisoned" in bree.stage
    )
    spoils = text_of(ash.part("spoils"))
    assert "Silver key" in spoils and "Still Poisoned" in spoils


async def test_a_player_blocks_and_ends_their_turn(table):
    gm, ash, _ = table
    await gm.tap("Next")
    await ash.tap("Block")
    assert "Blocking" in gm.text and "Your turn" in ash.text
    await ash.tap("End my turn")
    assert "Your turn" not in ash.text and "waiting for Bree" in gm.text


async def test_a_fog_boost_is_one_tap_and_holds_for_one_roll(night):
    gm = await night.host("foglands", wolf, ("Wolf", 2))
    ash = await night.seat("Ash", ranger)
    await night.fight("Players")
    await gm.tap("Next")
    await ash.tap("d6", within="FOG boost")
    await ash.attack("Wolf 2", 5, 2, 4)
    assert "Fog Points 4" in ash.text
    await gm.tap("Next", "Enemies attack", "Call for defenses")
    assert ash.control("d6", "FOG boost").attributes["aria-pressed"] == "false"


async def test_someone_with_two_characters_switches_in_one_tap(table):
    gm, ash, _ = table
    await fighter(ash, "Fang")
    await ash.go("Table")
    await ash.tap("Your seat", "Fang", "Close")
    await gm.tap("Add Fang", "Next")
    assert name_of(ash.part("own-standing")).startswith("Ash")
    await ash.tap("Switch to Fang")
    await ash.attack("Goblin 1", 5)
    assert "Fang hits Goblin 1" in gm.text
    assert name_of(ash.part("own-standing")).startswith("Ash")


async def test_a_private_line_is_marked_answered_once_and_found_again(table):
    gm, ash, bree = table
    await gm.tap("Say something", "Ash")
    await gm.type("Your words", "The idol winks.")
    await gm.tap("Say it")
    assert "From the GM, only to you The idol winks." in ash.text
    await ash.tap("Answer")
    await ash.type("Your answer, which only the GM reads", "I wink back.")
    await ash.tap("Answer")
    assert "I wink back." in gm.text and "wink" not in str(bree.database.collections)
    await ash.reload()
    await ash.tap("Your seat", "Said only to you")
    assert "The idol winks." in text_of(ash.part("sheet")) and not ash.offers("Answer")


async def test_the_television_shows_only_what_every_player_may_see(table, night):
    gm, ash, _ = table
    await gm.tap("Goblin 1 Defense", "What the players see")
    await gm.type("Shown as", "Beggar")
    await gm.tap("Use that name", "Close", "Goblin 3 Defense", "What the players see", "Hidden")
    await gm.tap("Close", "Ash Defense", "Another…", "Keep it from")
    await gm.type("Condition", "Hexmark")
    await gm.tap("Apply", "Say something", "Ash")
    await gm.type("Your words", "The idol winks.")
    await gm.tap("Say it", "Enemies attack")
    await gm.roll(5, 3, 4)
    tv = await television(night)
    assert "Round 1" in tv.text and "Hit for 2 Beggar on Ash" in tv.stage
    assert sorted(faces_on_stage(tv)) == sorted(faces_on_stage(ash)) == [3, 5]
    for secret in ("Hexmark", "winks", "Defense", "Accuracy", "Goblin 3", "5 / 5"):
        assert secret not in tv.text
    assert tv.device not in night.relay.listeners
    assert [name_of(each) for each in tv.controls()] == ["Show the invitation"]


async def test_what_a_foe_did_while_hidden_stays_someones_once_it_shows_itself(table):
    gm, ash, _ = table
    await gm.tap("Goblin 3 Defense", "What the players see", "Hidden", "Close", "Goblin 3: Knife")
    await gm.roll(5)
    await gm.tap("Goblin 3 Defense")
    await gm.type("Shown as", "Old monk")
    await gm.tap("Use that name", "Hidden", "Close", "Apply")
    assert "Someone attacks Ash Hit for 2" in ash.text and "Old monk attacks" not in ash.text
    assert "Old monk appears" in ash.text
    await gm.tap("Goblin 3 Defense", "Reveal")
    assert ash.stage == "Goblin 3 drops the disguise"


async def test_a_fight_begins_on_the_stage_whatever_was_rolled_before_it(night):
    gm = await night.host("foglands", wolf, ("Wolf", 2))
    ash = await night.seat("Ash", ranger)
    await ash.go("Roll")
    await ash.roll(3)
    await night.fight("Enemies")
    await ash.go("Table")
    assert ash.stage.startswith("A fight begins Against Wolf × 2")
    await gm.tap("Next", "Enemies attack", "Call for defenses")
    assert ash.stage.startswith("You are attacked 2 attacks are coming.")
    ash.load_dice(2, 2)
    await ash.tap("Roll for the GM")
    assert "Hit for 4" in ash.stage


async def test_the_last_fights_rolls_keep_their_results_when_another_begins(table, night):
    gm, ash, _ = table
    await gm.tap("Next")
    await ash.attack("Goblin 1", 5)
    await gm.tap("Apply", "This fight", "End the fight", "End the fight")
    await night.fight("Players")
    assert "Ash’s Sword on Goblin 1 #1 Hit for 3" in ash.text


async def test_a_player_and_the_gm_can_each_make_another_character(table):
    gm, ash, _ = table
    await ash.tap("Your seat", "Make another")
    await gm.tap("This fight", "End the fight", "End the fight", "Add a character")
    assert ash.field("Name") and gm.field("Name")


async def test_a_hidden_foes_new_name_or_disguise_never_rewrites_what_players_were_told(table):
    gm, ash, _ = table
    await gm.tap("Goblin 3 Defense", "What the players see")
    await gm.type("Shown as", "Beggar")
    await gm.tap("Use that name", "Close", "Next")
    await ash.attack("Beggar", 1)
    await gm.tap("Goblin 3 Defense", "Hidden")
    for alias in ("", "Old woman"):
        await gm.type("Shown as", alias)
        await gm.tap("Use that name")
        assert "on Beggar" in ash.text
        assert "on Goblin 3" not in ash.text and "Old woman" not in ash.text
    await gm.tap("Set name and numbers")
    await gm.type("Name", "Vampire")
    await gm.tap("Set")
    assert "Vampire" in gm.text and "Vampire" not in ash.text


async def test_a_secret_call_in_a_fight_keeps_its_outcome_and_is_for_its_one_player(table):
    gm, ash, bree = table
    await gm.tap("Ask for a roll", "Ash", "Goblin 1", "Hard", "Keep the Rating secret", "Ask")
    await ash.tap("Roll for the GM")
    await ash.type("Skill value", 1)
    await ash.roll(2)
    assert "Challenge" in ash.text and "Fail" not in ash.text and "Challenge" not in bree.text
    await gm.tap("Show results")
    assert "Fail" in ash.text and "Challenge" not in bree.text


async def test_a_failed_roll_keeps_its_outcome_once_what_follows_is_applied(table):
    gm, ash, bree = table
    await gm.tap("Ask for a roll", "Ash", "Hard", "Keep the Rating secret", "Damage")
    await gm.type("Amount", 2)
    await gm.tap("Ask")
    await ash.tap("Roll for the GM")
    await ash.type("Skill value", 1)
    await ash.roll(2)
    await gm.tap("Apply")
    assert "Fail" in bree.text and "Ash: 2 damage" in bree.text


async def test_a_player_can_send_by_link_once_the_gm_has_stopped_playing_live(table):
    gm, ash, _ = table
    await gm.tap("Your game", "Table and seats", "Play live", "Close", "Next", "Send")
    assert not ash.offers("Send")
    await ash.open(gm.shared_link)
    assert ash.offers("Send")


async def test_experience_that_is_not_yet_given_is_still_offered_after_a_call(night):
    gm = await night.host("foglands", wolf, ("Wolf", 1))
    ash = await night.seat("Ash", ranger)
    await night.fight("Players")
    await gm.tap("Next")
    await ash.tap("d4")
    await ash.attack("Wolf", 12, 2, 4)
    await gm.tap("This fight", "End the fight", "End the fight")
    await gm.tap("Ask for a roll", "Skirmisher", "Send the call")
    await gm.tap("Give each 4 experience")
    assert not gm.offers("Give each")


async def test_a_foe_at_deaths_door_is_a_target_only_if_it_is_tapped(table):
    gm, ash, _ = table

    def target():
        tokens = ash.controls(within="Enemies")
        return [name_of(e)[:8] for e in tokens if e.attributes["aria-pressed"] == "true"]

    await gm.tap("Next")
    await ash.attack("Goblin 1", 5)
    await gm.tap("Apply", "Goblin 1 Defense", "Damage", "2", "Apply", "Next", "Next")
    assert target() == ["Goblin 2"]
    await ash.tap("Goblin 1", within="Enemies")
    assert target() == ["Goblin 1"]


async def test_foes_that_share_a_row_are_marked_out_together(night):
    gm = await night.host("pathways", goblin, ("Goblin", 7))
    await night.seat("Ash", fighter)
    await night.fight("Players")
    await gm.tap("Damage, heal, condition")
    await gm.tap("All", within="Enemies")
    await gm.tap("5", "Apply", "Mark all out")
    assert gm.offers("End the fight")


async def test_a_late_riposte_that_is_counted_spends_the_reaction(table):
    gm, ash, _ = table
    await gm.tap("Goblin 1: Knife")
    await gm.roll(2)
    ash.device.online = False
    ash.load_dice(5)
    await ash.press(ash.part("main"))
    await gm.tap("Skip: Ash may react")
    ash.device.online = True
    await ash.reload()
    assert "Ash’s Riposte came late" in gm.text
    await gm.tap("Count it")
    assert "Reaction spent" in gm.text


async def test_deaths_door_keeps_the_number_that_was_needed_then(table):
    gm, ash, _ = table
    for amount in ("12", "1"):
        await gm.tap("Ash Defense", "Damage", amount, "Apply")
    ash.load_dice(2)
    await ash.tap("Roll for the GM")
    assert "It takes 2 or more" in gm.text and "It takes 3" not in gm.text


async def test_undoing_a_foes_appearance_takes_back_the_attack_on_it(table):
    gm, ash, _ = table
    await gm.tap("Next", "Goblin 3 Defense", "What the players see", "Hidden", "Hidden", "Close")
    await ash.attack("Goblin 3", 5)
    await gm.tap("Undo", "Goblin 3, as the players see it")
    assert "Ash hits" not in gm.text and "Your turn" in ash.text


async def test_the_leadership_roll_starts_with_the_foe_that_is_marked_as_leader(night):
    gm = await night.host("foglands", wolf, ("Wolf", 2))
    await night.seat("Ash", ranger)
    await gm.tap("Start a fight", "Bridge", "Start the fight", "Wolf 2 DL", "What the players see")
    await gm.tap("Their leader", "Close", "Leadership roll")
    assert gm.control("Wolf 2").attributes["aria-pressed"] == "true"


async def test_deaths_door_leaves_the_stage_once_its_character_is_healed(table):
    gm, _, bree = table
    await gm.tap("Ash Defense", "Damage", "12", "Apply")
    assert "to hold on" in bree.stage and bree.part("moment")
    await gm.tap("Ash Defense", "Heal", "5", "Apply")
    assert not bree.hooks("data-moment") and "Ash heals 5" in bree.stage


async def test_a_table_that_is_closed_in_mid_fight_can_be_opened_there(table):
    gm, _, _ = table
    gm.app.do(open_here(gm.app.store.keys(TABLES)[0], "another device"))
    await gm.go("Table")
    await gm.tap("Open")
    assert gm.offers("Live") and gm.offers("Enemies attack")


async def test_reinforcements_are_no_part_of_how_the_fight_began(table):
    gm, ash, _ = table
    await gm.tap("Add enemies", "Goblin", "Add")
    assert "Against Goblin × 3" in ash.text and "Goblin 4 joins" in ash.text
