"""The player tries and the GM answers: at a table, by a call's link, and on one device."""

import pytest

from tests.screens.making import become_gm, fighter, goblin, new_sheet
from tests.screens.visitor import name_of, text_of
from ui.state.calls.board import Board
from ui.state.projection.rolls import results_lines
from ui.state.storage.collections import CALLS, LOG, SHEETS, TABLES


async def climber(visitor, name):
    """Body Skills are worth 3, and Athletic 9."""
    steps = (
        ("Body", ["3"]),
        ("Mind", ["0"]),
        ("Add a Skill", "Athletic"),
        ("Training", ["Mastery"]),
    )
    await new_sheet(visitor, "pathways", "character", name, *steps)


@pytest.fixture
async def table(night):
    gm = await night.host("pathways", goblin, ("Goblin", 1))
    return gm, await night.seat("Ash", climber), await night.seat("Bree", climber)


async def roll_unasked(player, face):
    await player.go("Sheets")
    await player.tap("Athletic")
    await player.roll(face)


def roll_buttons(visitor):
    return [n for n in visitor.controls() if n.tag == "button" and text_of(n).strip() == "Roll"]


async def test_the_gm_answers_a_roll_from_any_screen_and_everyone_sees_the_outcome(table):
    gm, ash, bree = table
    await gm.go("Log")
    await roll_unasked(ash, 2)
    await gm.tap("Answer")
    await gm.type("Rating", 10)
    assert ash.hooks("outcome") == bree.hooks("outcome") == ["Success"]
    await gm.tap("Epic Fail")
    assert ash.hooks("outcome") == bree.hooks("outcome") == ["Epic Fail"]


async def test_a_roll_in_mid_fight_waits_for_the_gm_and_is_part_of_the_story(table, night):
    gm, ash, _ = table
    await night.fight("Players")
    await roll_unasked(ash, 2)
    await gm.tap("Answer", "Success", "Close")
    assert not gm.offers("Answer")
    await gm.tap("This fight", "The story so far")
    assert text_of(gm.part("sheet")).count("Ash: Athletic, total 11: Success") == 1


async def test_an_unasked_roll_is_taken_as_the_answer_to_a_call(table):
    gm, ash, _ = table
    await gm.call_for("Athletic", "Hard", "Send the call")
    await roll_unasked(ash, 2)
    assert ash.offers("Roll for the GM")
    await gm.tap("Answer Ash")
    await gm.tap("Athletic against Rating 10", within="Take it as the answer to")
    assert not ash.offers("Roll for the GM") and ash.hooks("outcome") == ["Success"]
    assert len(gm.app.store.keys(LOG)) == 1


async def propose(player, how):
    await player.tap("Another way…", "Athletic")
    await player.type("What you try (optional)", how)


async def test_a_proposal_is_agreed_with_a_target_of_its_own_or_declined(table):
    gm, ash, bree = table
    await gm.call_for("Climb", "Moderate", "Send the call")
    for player in (ash, bree):
        await propose(player, "I run up the wall")
        await player.tap("Ask the GM")
        assert "The GM is to decide" in player.text
    assert "I run up the wall" in gm.text
    await gm.tap("Another Rating…", "Extreme", "Agree")
    await gm.tap("Decline")
    assert "Athletic against Rating 15" in ash.text and "Climb against Rating 5" in bree.text
    assert "Bree may not use Athletic in place of Climb." in bree.text
    await gm.tap("Climb against Rating 5", "Hard", "Done")
    assert "Athletic against Rating 15" in ash.text and "Climb against Rating 10" in bree.text
    ash.load_dice(5)
    await ash.tap("Roll for the GM")
    assert ash.hooks("total") == ["14"] and ash.hooks("outcome") == ["Fail"]
    assert not gm.offers("Agree")


async def test_a_proposal_that_is_rolled_at_once_counts_when_the_gm_agrees(table):
    gm, ash, _ = table
    await gm.call_for("Climb", "Moderate", "Send the call")
    await propose(ash, "A running jump")
    await ash.tap("Roll it now")
    assert "Proposed" in gm.text and "A running jump" in gm.text
    await gm.tap("Decline")
    assert "Climb against Rating 5" in text_of(ash.part("asked"))


async def chase(gm, *more):
    await gm.tap("Ask for a roll", "Hard", "Add a step", "Add a step", "At least 2")
    for number, skill in enumerate(("Athletic", "Balance", "Climb"), 1):
        await gm.choose("Skill", skill, f"Step {number}")
        await gm.type("Rating", 7, f"Step {number}")
    await gm.tap(*more, "Send the call")


async def answer(player, face):
    player.load_dice(face)
    await player.tap("Roll for the GM")


async def test_a_chase_goes_out_a_step_at_a_time_and_ends_for_whoever_is_through(table):
    gm, ash, bree = table
    await chase(gm, "Send one step at a time")
    assert "Athletic" in ash.text and "Balance" not in ash.text
    await answer(ash, 2)
    await answer(bree, 2)
    assert not ash.offers("Roll for the GM")
    await gm.tap("Next step: Balance")
    await answer(ash, 5)
    await answer(bree, 2)
    await gm.tap("Next step: Climb")
    assert gm.hooks("tally") == ["met", "still open"] and gm.text.count("Awaited") == 1
    assert bree.offers("Roll for the GM") and not ash.offers("Roll for the GM")
    await gm.tap("This call", "Close the call")
    assert not bree.offers("Roll for the GM")


async def test_a_step_is_held_skipped_changed_and_added(table):
    gm, ash, _ = table
    await chase(gm)
    await answer(ash, 2)
    await gm.tap("Balance against", "Skipped", "Done", "Climb against", "Held", "Done")
    assert not ash.offers("Roll for the GM")
    await gm.tap("Climb against", "Edit the call")
    await gm.choose("Skill", "Swim", "Step 3")
    await gm.type("Rating", 20, "Step 1")
    await gm.tap("Add a step", "Save")
    assert set(gm.hooks("outcome")) == {"Fail"} and gm.text.count("Held") == 2
    await gm.tap("Next step: Swim")
    assert "Swim against Rating 7" in text_of(ash.part("asked"))


async def test_a_call_and_a_line_for_one_player_reach_only_that_player(table):
    gm, ash, bree = table
    await gm.call_for("Perceive", "Ash", "Hard", "Keep the Rating secret", "A private note")
    await gm.type("Private note", "The butler did it")
    await gm.type("Line for success", "Mud on the sill")
    await gm.tap("Send the call")
    await answer(ash, 6)
    assert "secret Rating 10" in gm.text and "The butler did it" in gm.text
    await gm.tap("Tell Ash: Success")
    assert "Mud on the sill" in ash.text and "Only you" in ash.text
    await roll_unasked(ash, 3)
    assert not {"Perceive", "Mud", "arrived."} & set(bree.text.split())
    assert "butler" not in str([each.app.store.texts("tables") for each in (ash, bree)])


async def test_a_line_goes_with_an_outcome_to_everyone(table):
    gm, ash, bree = table
    await gm.call_for("Climb", "Extreme", "Keep the Rating secret", "Send the call")
    await answer(ash, 3)
    await gm.tap("Open Ash: Climb", "Say something", "Everyone")
    await gm.type("Your words", "The rope frays")
    await gm.tap("Say it")
    assert "Ash: Climb, total 6: Fail. The rope frays" in bree.text and "15" not in bree.text


async def test_there_is_one_roll_button_in_view_and_the_ask_leads(table):
    gm, ash, _ = table
    await gm.call_for("Climb", "Hard", "Send the call")
    assert len(roll_buttons(ash)) == 1 and not ash.offers("Damage")
    for screen in ("Roll", "Sheets", "Log"):
        await ash.go(screen)
        assert len(roll_buttons(ash)) == 1 and "Climb against" in ash.text


@pytest.mark.parametrize(("typed", "own"), [("bram", None), ("Sam", None), ("Sam", climber)])
async def test_a_ready_made_character_becomes_the_players_and_is_one_row(night, typed, own):
    gm = await night.host("pathways", goblin, ("Goblin", 1))
    await fighter(gm, "Bram")
    await gm.go("Table")
    player = await night.ask(typed, own)
    await (gm.tap("Let in bram") if typed == "bram" else gm.choose("Let in as", "Bram"))
    assert "Bram Health 12 / 12" in player.text
    assert len(player.app.store.keys(SHEETS)) == 1 + bool(own)
    await gm.tap("Ask for a roll")
    assert [name_of(each) for each in gm.controls("Who rolls")] == ["Everyone", "Bram"]
    await gm.tap("Close")
    await night.fight("Players")
    assert len(gm.hooks("combatant")) == 2
    await player.attack("Goblin", 4)
    assert "Bram hits Goblin for 3" in gm.text


async def test_a_call_link_carries_how_and_stops_at_a_settled_tally(new_visitor):
    gm, ash = await new_visitor(), await new_visitor()
    await become_gm(gm, "pathways")
    await climber(ash, "Ash")
    await gm.open("#calls")
    await gm.tap("Climb")
    await gm.tap("Moderate", "Add a step", "At least 1")
    await gm.choose("Skill", "Swim", "Step 2")
    await gm.tap("Send the call")
    await ash.open(gm.shared_link)
    await ash.tap("Propose something else", "Athletic")
    await ash.type("What you try (optional)", "A running jump")
    await ash.roll(4)
    await ash.tap("Share result")
    await gm.paste(ash.shared)
    assert "A running jump" in gm.text
    await ash.tap("Roll again", "Propose something else")
    await ash.roll(4)
    assert ash.offers("Send to the GM") and not ash.offers("Next roll")


async def test_on_one_device_the_gm_rolls_for_a_player_and_passes_on_a_line(visitor):
    gm = visitor
    await become_gm(gm, "pathways")
    await climber(gm, "Ash")
    await gm.open("#calls")
    await gm.tap("Climb")
    await gm.tap(
        "Ash",
        "Hard",
        "Save for later",
        "Prepare",
        "Ash, roll",
        "This call",
        "Edit the call",
        "A private note",
    )
    await gm.type("Line for success", "You see the roofs")
    await gm.tap("Save", "Type in Ash", "Roll it here", "Propose something else", "Athletic")
    await gm.roll(2)
    await gm.tap("Agree", "Tell Ash")
    assert gm.shared == "For Ash:\nYou see the roofs"


async def test_potency_follows_its_attribute(visitor):
    await become_gm(visitor, "pathways")
    ability = ("Add ability", ("Ability", "Frost"), ("Kind", ["Spell"]), ("Base Potency", 4))
    await new_sheet(visitor, "pathways", "creature", "Hexer", ("Acuity", 2), *ability)
    assert visitor.offers("Frost: Resist Potency 6")
    await visitor.tap("Edit")
    await visitor.type("Acuity", 5)
    await visitor.type("Technique", 9)
    await visitor.tap("Done", "Frost: Resist Potency 9")
    assert "Resist against Potency 9 (Hexer’s Frost)" in visitor.text


async def test_a_death_roll_that_the_gm_enters_tells_on_the_sheet(night):
    gm = await night.host("pathways", goblin, ("Goblin", 1))
    ash = await night.seat("Ash", fighter)

    async def wound(amount):
        await gm.tap("Damage, heal, condition", amount, "Apply")

    await wound("12"), await wound("1")
    await gm.tap("Awaited", "Ash: Success")
    await wound("1")
    assert "3 or more" in ash.text
    await gm.tap("Awaited", "Ash: Failure")
    assert "Dead" in gm.text and "Dead" in ash.text


@pytest.mark.parametrize("ticked", [["Bree"], ["Bree", "Ash"]])
async def test_a_private_call_cannot_be_edited_into_anothers(table, ticked):
    gm, ash, bree = table
    await gm.call_for("Climb", "Ash", "Hard", "Keep the Rating secret", "Send the call")
    ash.load_dice(5)
    await ash.tap("Roll for the GM")
    await gm.tap("Show results")
    assert "total 8" in ash.text
    await gm.tap("This call", "Edit the call", *ticked, "Save")
    assert "This call is private to Ash." in gm.text and "total 8" not in bree.text


async def test_an_outcome_that_the_gm_enters_on_a_secret_call_waits_to_be_shown(table):
    gm, _, bree = table
    await gm.call_for("Climb", "Hard", "Keep the Rating secret", "Send the call")
    await gm.tap("Awaited: Type in Ash", "Ash: Success")
    assert "Success" not in str(bree.database.collections["tables"])
    await gm.tap("Show results")
    assert "Ash: Climb Success" in bree.text


async def test_deleting_a_secret_call_shows_no_outcome_that_the_gm_entered(table):
    gm, _, bree = table
    await gm.call_for("Climb", "Hard", "Keep the Rating secret", "Send the call")
    await gm.tap("Awaited: Type in Ash", "Ash: Success", "This call", "Delete")
    assert "Success" not in bree.text


async def test_results_leave_out_the_secret_outcome_of_an_undecided_proposal(table):
    gm, ash, bree = table
    await gm.call_for("Climb", "Hard", "Keep the Rating secret", "Send the call")
    ash.load_dice(3)
    await ash.tap("Another way…", "Athletic", "Roll it now")
    await gm.tap("Show results")
    assert "not yet decided" in bree.text and "Success" not in bree.text


async def test_a_look_at_another_kind_of_roll_leaves_a_calls_answers_on_its_board(table):
    gm, ash, _ = table
    await gm.call_for("Climb", "Hard", "Send the call")
    await ash.tap("Roll for the GM")
    await gm.tap("This call", "Edit the call", "Attack", "Challenge", "Climb", "Hard", "Save")
    assert len(gm.hooks("answer")) == 1


async def test_a_target_that_was_just_typed_is_in_the_call_that_is_then_edited(table, monkeypatch):
    gm, *_ = table
    monkeypatch.setattr("ui.keystrokes._PAUSE_SECONDS", 30)
    await gm.call_for("Climb", "Hard", "Send the call")
    await gm.press(
        next(c for c in gm.controls() if "step" in c.attributes.get("class", "").split())
    )
    await gm.type("Rating", 6, leave=False)
    await gm.tap("Edit the call")
    assert gm.field("Rating").attributes["value"] == "6"


async def test_a_look_at_another_kind_of_roll_keeps_a_call_secret(table):
    gm, ash, bree = table
    await gm.call_for("Climb", "Hard", "Keep the Rating secret", "Send the call")
    await ash.tap("Roll for the GM")
    await gm.tap("This call", "Edit the call", "Death", "Challenge", "Climb", "Hard", "Save")
    assert "Rating 10" not in bree.text


async def test_a_player_who_is_asked_again_is_asked_for_what_the_call_now_names(table):
    gm, ash, _ = table
    await gm.call_for("Athletic", "Hard", "Send the call")
    ash.load_dice(3)
    await ash.tap("Roll for the GM")
    await gm.tap("This call", "Edit the call", "Climb", "Save", "3 12", "Remove")
    ash.load_dice(3)
    await ash.tap("Roll for the GM")
    assert "= 6" in ash.stage


async def test_making_a_call_secret_keeps_a_target_that_was_corrected_for_one_player(table):
    gm, ash, _ = table
    await gm.call_for("Climb", "Hard", "Send the call")
    ash.load_dice(3)
    await ash.tap("Roll for the GM")
    await gm.go("Log")
    await gm.details()
    await gm.tap("Moderate", "Close")
    await gm.go("Table")
    await gm.tap("This call", "Edit the call", "Keep the Rating secret", "Save")
    assert [each["roll"]["fields"]["rating"] for each in gm.app.store.all(LOG)] == ["5"]


@pytest.mark.parametrize(("sending", "total"), [("Save for later", 15), ("Send the call", 12)])
async def test_a_call_has_the_readings_of_the_day_that_it_goes_out(table, sending, total):
    gm, ash, _ = table
    await gm.call_for("Athletic", "Hard", sending)
    await gm.open("#settings")
    await gm.tap("× 3 and × 4")
    (call,) = gm.app.store.all(CALLS)
    await gm.open(f"#board/{call['id']}")
    await gm.tap(*["This call", "Edit the call", "Save"] if call["sent"] else ["Send the call"])
    ash.load_dice(3)
    await ash.tap("Roll for the GM")
    assert f"= {total}" in ash.stage


async def test_a_gift_from_before_anyone_had_a_seat_is_not_told_to_who_joins(night):
    gm = await night.host("pathways", goblin)
    await climber(gm, "Ash")
    await gm.go("Table")
    await gm.tap("Give")
    await gm.type("Thing", "Stolen crown")
    await gm.tap("Give")
    bree = await night.seat("Bree", climber)
    assert "Stolen crown" in gm.text and "Stolen" not in str(bree.database.collections)


async def test_the_answer_to_a_link_of_its_own_is_not_shown_to_the_other_players(table):
    gm, ash, bree = table
    await gm.tap("Your game", "Leave the table")
    await gm.open("#calls")
    await gm.tap("Perceive", "Ash", "Hard", "Send the call")
    await ash.open(gm.shared_link)
    await ash.roll(4)
    assert "Perceive" not in bree.text


async def test_a_seated_player_rolls_by_the_gms_readings_until_they_leave(table):
    gm, ash, _ = table
    await gm.open("#settings")
    await gm.tap("× 3 and × 4")
    await roll_unasked(ash, 3)
    assert ash.app.store.all(LOG)[0]["shown"]["total"] == 15
    await ash.open("#settings")
    assert "× 3 and × 4. Your table’s GM chooses this." in ash.text
    await ash.go("Table")
    await ash.tap("Your seat", "Leave the table")
    await roll_unasked(ash, 3)
    assert ash.app.store.all(LOG)[0]["shown"]["total"] == 12


async def test_rolling_again_does_not_show_the_table_a_private_calls_target(table):
    gm, ash, bree = table
    await gm.call_for("Athletic", "Extreme", "Ash", "Send the call")
    ash.load_dice(3)
    await ash.tap("Roll for the GM")
    await ash.open("#log")
    await ash.details()
    ash.load_dice(4)
    await ash.tap("Roll again")
    (seen,) = bree.app.store.all(TABLES)[0]["channel"]["pending"].values()
    assert "rating" not in seen["command"] and "Athletic" in seen["command"]


@pytest.mark.parametrize(
    ("filled_in", "defense"), [({"Dodge": 4}, 6), ({"Dodge": 3, "Shield": 2}, 3 + 2 * 2)]
)
async def test_a_defense_that_the_gm_typed_stands_until_the_sheet_has_a_shield_or_armor(
    night, filled_in, defense
):
    gm = await night.host("pathways", goblin, ("Goblin", 1))
    ash = await night.seat("Ash")
    await night.fight("Enemies")
    await gm.tap("Goblin: Knife")
    await gm.type("Defense", 6)
    await gm.roll(2)
    await ash.open(f"#sheet/{ash.app.store.keys(SHEETS)[0]}")
    await ash.tap("Edit")
    for label, number in filled_in.items():
        await ash.type(label, number)
    await ash.tap("Done")
    await ash.go("Table")
    await gm.tap("Next")
    await ash.tap("Block")
    await gm.tap("Next", "Goblin: Knife")
    await gm.roll(4)
    assert f"Defense {defense}" in gm.stage


async def test_results_do_not_tell_how_long_a_paced_chase_is(table):
    gm, ash, _ = table
    await chase(gm, "Send one step at a time")
    ash.load_dice(3)
    await ash.tap("Roll for the GM")
    (call,) = gm.app.store.all(CALLS)
    told = " ".join(results_lines(Board(gm.app.store, call)))
    assert "Ash" in told and "of the 3" not in told and "tally" not in told
