"""The page says what happened, to everyone whom it concerns."""

import pytest

from tests.screens.making import fighter, goblin, ranger, wolf
from tests.screens.visitor import name_of, text_of, walk
from ui.controls.text import for_a_chat, name
from ui.state.log.verdicts import succeeded
from ui.state.storage.collections import LOG


@pytest.fixture
async def table(night):
    gm = await night.host("pathways", goblin, ("Goblin", 2))
    return gm, *[await night.seat(each, fighter) for each in ("Ash", "Bree")]


async def call(gm, skill="Climb"):
    await gm.go("Table")
    await gm.call_for(skill, "Moderate", "Send the call")


async def test_players_learn_the_tables_new_name_and_that_the_gm_is_away(table):
    gm, ash, _ = table
    await gm.tap("Your game", "Table and seats")
    await gm.type("Name", "Thursdays", by_key=True)
    await gm.tap("Close", "Your game", "Leave the table")
    assert "Thursdays" in ash.text and ash.offers("GM away") and not ash.offers("Live")
    await gm.tap("Open Thursdays")
    assert ash.offers("Live")


async def test_a_dl_leaves_the_gms_device_only_once_it_is_typed_in_full(table):
    gm, ash, _ = table
    await ash.open("#pathways.challenge")
    await ash.type("Skill value", 0)
    await ash.roll(4)
    await ash.go("Table")
    await gm.tap("Answer")
    await gm.type("Rating", 1, leave=False)
    assert "Rating 1" not in ash.text
    await gm.type("Rating", 12)
    assert "Rating 12" in ash.text


async def test_a_player_is_told_that_the_gm_entered_their_roll(table):
    gm, ash, _ = table
    await call(gm)
    await gm.tap("Awaited: Type in Ash", "Ash: Success")
    assert "Entered by the GM." in ash.text and not ash.offers("Roll for the GM")


async def test_a_player_is_told_that_their_tally_is_met(table):
    gm, ash, _ = table
    await gm.call_for("Climb", "Moderate", "Add a step")
    await gm.tap("At least 1", within="Steps that must succeed")
    await gm.tap("Send the call")
    ash.load_dice(6)
    await ash.tap("Roll for the GM")
    assert "Ash’s tally is met (1 of 2)." in ash.text and not ash.offers("Roll for the GM")


async def test_a_secret_tally_goes_on_asking_and_says_nothing_however_the_rolls_go(table):
    gm, ash, bree = table
    await gm.call_for("Climb", "Moderate", "Keep the Rating secret", "Add a step")
    await gm.tap("At least 1", within="Steps that must succeed")
    await gm.tap("Send one step at a time", "Send the call")
    for player in (ash, bree):
        player.load_dice(5)
        await player.tap("Roll for the GM")
    await gm.tap("Next step")
    assert "tally is met" in gm.text and "tally" not in ash.text and ash.offers("Roll for the GM")


async def test_everyone_is_told_when_a_seventh_call_withdraws_the_first(table):
    gm, ash, _ = table
    for skill in ("Swim", *["Climb"] * 6):
        await call(gm, skill)
    assert "Swim against Rating 5 (Moderate).” is no longer asked" in gm.text
    assert "No longer asked: Roll Swim" in ash.text


async def test_the_feed_stays_true_through_a_deletion_an_undone_pass_and_a_removal(table):
    gm, ash, bree = table
    await ash.open("#pathways.challenge")
    await ash.type("Skill value", 0)
    await ash.roll(2), await ash.roll(3)
    await gm.tap("Answer Ash", "Delete")
    await ash.roll(4)
    assert "has since deleted" in bree.text and "not arrived" not in bree.text
    await call(gm)
    await ash.go("Table")
    await ash.tap("Pass on this call", "Undo")
    assert "passes on a call" not in bree.text
    await gm.tap("Your game", "Table and seats", "Remove Ash", "Really remove")
    assert bree.hooks("feed-total") == ["4", "2"] and "Ash: Challenge" in bree.text


async def test_a_players_log_has_the_outcome_of_their_attack(table, night):
    _, ash, _ = table
    await night.fight("Players")
    await ash.attack("Goblin 1", 2)
    await ash.go("Log")
    assert "Prevented" in ash.text


async def test_the_board_says_what_was_rolled_after_a_proposal(table):
    gm, ash, _ = table
    await call(gm, "Persuasion")
    await ash.tap("Another way…", "Other…")
    await ash.type("Skill name", "Intimidation")
    await ash.tap("Ask the GM")
    await gm.tap("Agree")
    await ash.tap("Roll for the GM")
    assert "Intimidation against Rating 5" in text_of(gm.part("answer"))


async def test_a_second_sam_has_one_name_for_everyone(night):
    gm = await night.host("pathways", goblin, ("Goblin", 1))
    first, second = [await night.ask("Sam", fighter) for _ in range(2)]
    await gm.tap("Let in Sam")
    await gm.tap("New seat")
    await night.fight("Players")
    await second.attack("Goblin", 6)
    for each in (gm, first, second):
        assert "Sam 2’s Sword on Goblin" in each.text
    assert second.offers("Sam 2 Health") and first.offers("Sam Health")


def test_each_right_to_left_name_in_a_sentence_is_isolated():
    sentence = name("דנה hits זאב רע 2 for 3.")
    assert sentence.attributes["dir"] == "ltr"
    assert [text_of(n) for n in walk(sentence) if n.tag == "bdi"][1:] == ["דנה", "זאב רע 2"]
    assert for_a_chat("דנה hits Wolf\nשלום") == "\u200e\u2068דנה\u2069 hits Wolf\nשלום"


async def test_last_weeks_news_is_dated_and_is_not_on_the_stage(table, night):
    gm, ash, _ = table
    await gm.tap("Say something")
    await gm.type("Your words", "The gate shuts.")
    await gm.tap("Say it")
    assert "The gate shuts." in ash.stage
    night.wait_a_week()
    await ash.reload()
    assert "An earlier day The GM The gate shuts." in ash.text
    assert "The gate shuts." not in ash.stage


async def test_a_dead_ally_with_a_condition_is_shown_as_dead(table, night):
    gm, ash, _ = table
    await night.fight("Players")
    await gm.tap("Bree Defense", "Blocking", "Dead")
    assert "Bree Health 12 / 12 Dead · Blocking" in " ".join(text_of(ash.part("allies")).split())
    assert "Bree has died" in ash.stage


async def test_a_message_that_the_relay_was_slow_to_store_is_not_missed(table, night):
    gm, ash, _ = table
    await ash.tap("Your seat", "Leave the table")
    await call(gm)
    night.relay.now += 70_000
    await gm.go("Table")
    night.relay.stored_at = night.relay.now + 1500
    await ash.tap("Open Pathways table")
    night.relay.now += 2500
    await ash.go("Table")
    assert ash.offers("Roll for the GM")


async def test_a_message_says_only_what_was_done(table):
    gm, *_ = table
    await gm.open("#sheets")
    await gm.tap("Goblin", "Damage", "2", "Apply")
    undo = gm.control("Undo")
    await gm.press(undo), await gm.press(undo)
    assert "nothing to undo" in gm.text and name_of(undo) == "Undo"


async def test_the_story_that_is_copied_for_the_chat_has_no_secret(table, night):
    gm, *_ = table
    await night.fight("Enemies")
    await gm.tap("Goblin 2 Defense", "What the players see", "Hidden", "Close")
    await gm.tap("Damage, heal, condition", "Ash", "Condition")
    await gm.type("Condition", "Hexmark")
    await gm.tap("Keep it from", "Apply", "Enemies attack")
    await gm.roll(1, 1)
    await gm.tap("This fight", "The story so far", "Copy for the players")
    copied = gm.device.copied[-1]
    assert "Someone attacks" in copied and "Hexmark" not in copied and "Goblin 2" not in copied


async def test_a_judgement_that_is_undone_leaves_the_players_log(night):
    gm = await night.host("foglands", wolf, ("Blob", 1))
    ash = await night.seat("Ash", ranger)
    await night.fight("Players")
    await gm.tap("Next")
    await ash.attack("Blob", 11, 3)
    await gm.tap("Judge it")
    await gm.type("DL", 5)
    await gm.enter("DL")
    assert succeeded(ash.app.store.all(LOG)[0])
    await gm.tap("Undo")
    assert succeeded(ash.app.store.all(LOG)[0]) is None


async def test_a_message_goes_though_its_timer_comes_early(table, monkeypatch):
    gm, ash, _ = table
    later = gm.device.later

    def early(seconds, command):
        later(seconds - 0.05 if 0.2 < seconds < 1 else seconds, command)

    monkeypatch.setattr(gm.device, "later", early)
    await gm.call_for("Climb", "Moderate", "Send the call")
    assert ash.offers("Roll for the GM")
