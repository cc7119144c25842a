"""The GM changes their mind about a call while its players go on rolling."""

import pytest

from tests.screens.making import fighter, goblin, ranger, value, wolf
from tests.screens.test_stage import television
from tests.screens.visitor import text_of


@pytest.fixture
async def table(night):
    gm = await night.host("pathways", goblin, ("Goblin", 2))
    return gm, *[await night.seat(each, fighter) for each in ("Ash", "Bree")]


async def open_the_first_answer(gm):
    await gm.press(next(n for n in gm.controls() if n.attributes.get("class") == "cell"))


async def roll(player, *faces, button="Roll for the GM"):
    player.load_dice(*faces)
    await player.tap(button)


async def propose_intimidation(gm, ash):
    await gm.call_for("Persuasion", "Moderate", "Send the call")
    await ash.tap("Another way…", "Other…")
    await ash.type("Skill name", "Intimidation")


async def test_a_call_that_says_nobody_else_will_be_told_tells_nobody_else(table, night):
    gm, _, bree = table
    await gm.call_for("Climb", "Moderate", "Add a step")
    await gm.tap("Ash", "Bree", within="Who rolls")
    await gm.tap("Bree", within=["Step 2", "Rolled by"])
    await gm.tap("Bree", within="Who rolls")
    await gm.type("What is at stake (optional)", "Steal the purse")
    assert "nobody else will be told" in gm.text
    await gm.tap("Send the call")
    told = [each.text for each in (bree, await television(night))]
    assert ["Steal the purse" in each for each in told] == [False, False]


async def test_undoing_a_removal_after_the_next_answer_does_not_charge_for_both(night):
    gm = await night.host("foglands", wolf, ("Wolf", 2))
    ash = await night.seat("Ash", ranger)
    await gm.call_for("Skirmisher", "Agility")
    await gm.type("DL", 9)
    await gm.tap("Send the call")
    await ash.tap("d6", within="FOG boost")
    await roll(ash, 5, 2, 4)
    await open_the_first_answer(gm)
    await gm.tap("Remove")
    await ash.tap("d6", within="FOG boost")
    await roll(ash, 9, 6, 3)
    await gm.tap("Undo")
    assert value(ash, "fog_points") == "3" and "has been answered or changed since" in gm.text


async def test_undoing_a_removal_does_not_kill_someone_whose_standing_death_roll_saved_them(table):
    gm, ash, _ = table
    await gm.tap("Ash Health", "Damage")
    await gm.type("Amount", 12)
    await gm.tap("Apply")
    await gm.tap("Ask for a roll", "Death")
    await gm.tap("Ash", within="Who rolls")
    await gm.tap("Send the call")
    await roll(ash, 1)
    await open_the_first_answer(gm)
    await gm.tap("Remove")
    await roll(ash, 5)
    await gm.tap("Undo")
    assert not value(ash, "dead")


@pytest.mark.parametrize("how", ["Decline", "Remove"])
async def test_a_proposals_own_rating_is_not_kept_for_the_skill_that_was_first_asked(table, how):
    gm, ash, _ = table
    await propose_intimidation(gm, ash)
    await roll(ash, 5, button="Roll it now")
    await gm.tap("Another Rating", "Hard", "Agree")
    await open_the_first_answer(gm)
    await gm.tap(how)
    assert "Persuasion against Rating 5" in text_of(ash.part("asked"))


async def test_a_rating_for_a_proposal_does_not_judge_the_asked_roll_that_crossed_it(table):
    gm, ash, _ = table
    await propose_intimidation(gm, ash)
    await ash.tap("Ask the GM")
    await gm.tap("Another Rating", "Hard")
    await roll(ash, 5)
    await gm.tap("Agree")
    assert "Ash: Persuasion #1 Success" in ash.text and "may use ." not in ash.text


async def test_the_gm_can_agree_to_a_roll_that_named_no_skill(night):
    gm = await night.host("pathways", goblin, ("Goblin", 1))
    ash, _ = [await night.seat(name, fighter) for name in ("Ash", "Bree")]
    await gm.call_for("Climb", "Moderate", "Send the call")
    await ash.open("#pathways.challenge")
    await ash.type("Skill value", 0)
    await ash.roll(5)
    await gm.tap("Open Ash")
    await gm.tap("Climb", within="Take it as the answer to")
    await gm.tap("Agree")
    assert "Ash may use their own number in place of Climb." in ash.text


async def test_narrowing_a_call_does_not_move_anothers_answer_to_that_players_phone(night):
    gm = await night.host("foglands", wolf)
    _, bree = [await night.seat(name, ranger) for name in ("Ash", "Bree")]
    await gm.call_for("Skirmisher", "Agility")
    await gm.type("DL", 13)
    await gm.tap("Send the call")
    await bree.tap("Roll for the GM")
    await gm.tap("This call", "Edit the call", "Ash", "Save")
    assert "Bree: Skirmisher with Agility #1" in bree.text
