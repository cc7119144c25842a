"""What the GM hides stays hidden when it is corrected, borrowed or summed up."""

from tests.screens.making import become_gm, encounter, fighter, goblin, new_sheet, ranger, wolf
from tests.screens.test_second_thoughts import overrule, recap
from tests.screens.test_stage import television
from tests.screens.visitor import name_of


async def test_a_ruling_after_the_end_does_not_tell_what_happened_to_a_character_since(night):
    gm = await night.host("pathways", goblin, ("Goblin", 1))
    _, bree = [await night.seat(name, fighter) for name in ("Ash", "Bree")]
    await night.fight("Players")
    await bree.attack("Goblin", 1)
    await gm.tap("This fight", "End the fight", "End the fight")
    await gm.tap("Ash Health", "Damage", "7", "Apply", "Ash Health", "Condition")
    await gm.type("Condition", "Werewolf")
    await gm.tap("Apply")
    assert "Werewolf" not in bree.text
    await overrule(gm, 0, "Prevented")
    assert "Ash: Health 5 / 12 · Werewolf" not in bree.text + recap(gm)
    assert "Ash: Unhurt" in recap(gm)


async def test_a_hidden_ally_is_not_listed_when_the_fight_ends(night):
    gm = await night.host("foglands", wolf, ("Wolf", 1))
    await encounter(gm, "Ambush", ("Wolf", 1))
    await gm.tap("Add combatants")
    await gm.type("Or just a name", "Spy")
    await gm.tap("Players", "Add", "Spy", "Hidden", "Close")
    await gm.go("Table")
    ash = await night.seat("Ash", ranger)
    await gm.tap("Start a fight", "Ambush", "Start the fight", "Players first")
    assert "Someone" not in ash.text and "Spy" not in ash.text
    await gm.tap("This fight", "End the fight", "End the fight")
    assert "Someone" not in ash.text + recap(gm)


async def test_a_roll_taken_for_a_private_call_does_not_show_everyone_its_target(night):
    gm = await night.host("pathways", goblin, ("Goblin", 1))
    ash, bree = [await night.seat(name, fighter) for name in ("Ash", "Bree")]
    await gm.call_for("Climb", "Moderate", "Ash", "Send the call")
    await ash.open("#pathways.challenge")
    await ash.type("Skill value", 0)
    await ash.roll(3)
    await gm.tap("Open Ash")
    await gm.tap("Climb", within="Take it as the answer to")
    assert "Rating 5" not in bree.text + (await television(night)).text


async def test_showing_a_private_secret_calls_results_tells_only_its_player(night):
    gm = await night.host("foglands", wolf, ("Wolf", 1))
    ash, bree = [await night.seat(name, ranger) for name in ("Ash", "Bree")]
    await gm.call_for("Skirmisher", "Agility")
    await gm.type("DL", 13)
    await gm.tap("Keep the DL secret", "Ash", "Send the call")
    await ash.open("#foglands.skill")
    await ash.tap("Skirmisher", "Agility")
    await ash.roll(3, 2)
    await gm.tap("Open Ash")
    await gm.tap("Skirmisher", within="Take it as the answer to")
    assert "Fail" not in bree.text
    await gm.tap("Show results")
    assert "Failure" not in bree.text + recap(gm)


async def disguised_wolf(night):
    gm = await night.host("foglands", wolf, ("Wolf", 1))
    await gm.open("#fight/all")
    await gm.tap("Bridge", "Wolf")
    await disguise(gm)
    await gm.go("Table")
    ash = await night.seat("Ash", ranger)
    await night.fight("Enemies")
    return gm, ash


async def test_ticking_a_disguised_foes_dl_on_a_defense_does_not_name_it(night):
    gm, ash = await disguised_wolf(night)
    await gm.tap("Next", "Enemies attack", "Call for defenses")
    ash.load_dice(3, 3)
    await ash.tap("Roll for the GM")
    await gm.tap("Open Wolf", "Tick targets")
    assert "Wolf" not in ash.text
    await gm.tap("Wolf (Bite)", "Close")
    assert "Wolf" not in ash.text + str(ash.database.collections)


async def disguise(gm):
    await gm.type("Shown as", "Beggar")
    await gm.tap("Use that name", "Close")


async def test_deleting_a_private_call_does_not_publish_its_dl_through_a_borrowed_roll(night):
    gm = await night.host("foglands", wolf)
    ash, bree = [await night.seat(name, ranger) for name in ("Ash", "Bree")]
    await gm.call_for("Skirmisher", "Agility")
    await gm.type("DL", 13)
    await gm.tap("Ash", "Send the call")
    await ash.open("#foglands.skill")
    await ash.tap("Skirmisher", "Agility")
    await ash.roll(3, 2)
    await gm.tap("Open Ash")
    await gm.tap("Skirmisher", within="Take it as the answer to")
    await gm.open("#table")
    await gm.tap("This call", "Delete")
    assert "DL 13" not in bree.text


async def test_a_ticked_disguised_foes_reaction_does_not_name_it(visitor):
    gm = visitor
    await become_gm(gm, "pathways")
    numbers = (("Full Health", 5), ("Defense", 8), "Add Riposte")
    await new_sheet(gm, "pathways", "creature", "Vampire", *numbers)
    await fighter(gm, "Ash")
    await encounter(gm, "Den", ("Vampire", 1))
    await gm.tap("Vampire")
    await disguise(gm)
    await gm.tap("Start", "Start the fight", "Players first")
    await gm.open("#pathways.attack")
    await gm.tap("Tick targets", "Vampire")
    await gm.roll(1)
    await gm.tap("Share result")
    assert "Vampire" not in gm.shared


async def test_a_call_prepared_before_its_foe_was_disguised_does_not_name_it(night):
    gm = await night.host("foglands", wolf, ("Wolf", 1))
    await gm.open("#calls")
    await gm.tap("Skirmisher", "Agility", "Tick targets", "Wolf (no", "Save for later")
    await gm.open("#fight/all")
    await gm.tap("Bridge", "Wolf")
    await disguise(gm)
    await gm.open("#table")
    ash = await night.seat("Ash", ranger)
    await night.fight("Enemies")
    assert "Beggar" in ash.text and "Wolf" not in ash.text
    await gm.go("Prepare")
    await gm.tap("Roll Skirmisher")
    await gm.tap("Send")
    assert "Wolf" not in ash.text


async def roll_against_the_wolf(gm, ash):
    await gm.go("Table")
    await gm.tap("Ask for a roll", "Ash", "Skirmisher", "Agility", "Tick targets", "Wolf (no")
    await gm.tap("Keep the DL secret")
    await gm.press(gm.control("Ask"))
    await ash.tap("Roll for the GM")
    await gm.tap("Show results")


async def test_a_plain_wolf_in_another_encounter_does_not_unmask_the_one_in_the_fight(night):
    gm, ash = await disguised_wolf(night)
    await encounter(gm, "Forest", ("Wolf", 1))
    await roll_against_the_wolf(gm, ash)
    assert "Wolf" not in ash.text


async def test_a_foe_in_the_fight_does_not_go_by_a_later_encounters_disguise(night):
    gm, ash = await disguised_wolf(night)
    await encounter(gm, "Palace", ("Wolf", 1))
    await gm.tap("Wolf")
    await gm.type("Shown as", "Queen")
    await gm.tap("Use that name", "Close")
    await roll_against_the_wolf(gm, ash)
    assert "Queen" not in ash.text


async def test_a_call_outside_a_fight_does_not_tell_an_unplayed_encounters_disguise(night):
    gm = await night.host("foglands", wolf, ("Wolf", 1))
    await gm.open("#fight/all")
    await gm.tap("Bridge", "Wolf")
    await disguise(gm)
    await gm.go("Table")
    ash = await night.seat("Ash", ranger)
    await gm.call_for("Skirmisher", "Agility", "Tick targets", "Wolf (no", "Send the call")
    assert "Beggar" not in ash.text


async def test_showing_the_results_of_a_call_narrowed_to_one_player_tells_only_them(night):
    gm = await night.host("foglands", wolf)
    ash, bree = [await night.seat(name, ranger) for name in ("Ash", "Bree")]
    await gm.call_for("Skirmisher", "Agility")
    await gm.type("DL", 13)
    await gm.tap("Keep the DL secret", "Send the call")
    ash.load_dice(3, 2)
    await ash.tap("Roll for the GM")
    await gm.tap("This call", "Edit the call", "Ash", "Save", "Show results")
    assert "Failure" not in bree.text + recap(gm)


async def test_a_held_step_does_not_name_a_foe_that_was_disguised_since(night):
    gm = await night.host("foglands", wolf, ("Wolf", 1))
    ash = await night.seat("Ash", ranger)
    await gm.open("#calls")
    await gm.tap("Skirmisher", "Agility")
    await gm.type("DL", 5)
    await gm.tap("Add a step")
    for name in ("Skirmisher", "Agility", "Tick targets", "Wolf (no"):
        await gm.press([c for c in gm.controls() if name_of(c).startswith(name)][-1])
    await gm.tap("Send one step", "Send the call")
    await ash.tap("Roll for the GM")
    assert "Wolf" not in ash.text
    await gm.open("#fight/all")
    await gm.tap("Bridge", "Wolf")
    await disguise(gm)
    await gm.open("#table")
    await gm.tap("Next step")
    assert ash.offers("Roll for the GM") and "Wolf" not in ash.text
