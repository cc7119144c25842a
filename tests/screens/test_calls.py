import pytest

from tests.screens.making import become_gm, new_sheet, ranger, value
from tests.state.making import call, step
from ui.state.formats.links import call_link, read_link
from ui.state.storage.collections import CALLS, LOG, REQUESTS, SHEETS


@pytest.fixture
async def gm(new_visitor):
    gm = await new_visitor()
    await gm.open("#calls")
    await gm.tap("Stealth", "Agility")
    return gm


async def answer(new_visitor, link, name, *faces):
    player = await new_visitor()
    await player.open(link)
    await player.type("Your character’s name", name)
    await player.tap("Continue", "d8")
    await player.type("Attribute", 3)
    await player.roll(*faces)
    await player.tap("Send to the GM")
    return player


async def test_a_first_time_player_is_asked_once_and_can_learn_the_words(gm, new_visitor):
    await gm.type("DL", 9)
    await gm.tap("Send the call")
    player = await answer(new_visitor, gm.shared_link, "Mira", 9, 5)
    await player.tap("What is DL?")
    assert "Difficulty Level" in player.text
    await gm.open("#calls")
    await gm.tap("Stealth", "Agility", "Send the call")
    await player.open(gm.shared_link)
    assert "Foglands" in player.text
    await player.roll(4, 2)
    assert player.hooks("total") == ["7"]


async def test_a_call_sent_with_no_target_is_given_one_on_its_board(gm, new_visitor):
    await gm.tap("Send the call")
    await gm.paste((await answer(new_visitor, gm.shared_link, "Mira", 9, 5)).shared)
    assert not gm.hooks("outcome")
    await gm.tap("Stealth with Agility")
    await gm.type("DL", 9)
    assert set(gm.hooks("outcome")) == {"Great Success"}


async def test_an_answer_is_recalled_after_many_other_rolls(gm, new_visitor):
    await gm.tap("Send the call")
    player = await answer(new_visitor, gm.shared_link, "Mira", 9, 5)
    await player.open("#dice?notation=d6")
    for _ in range(35):
        await player.roll()
    await player.reload()
    await player.open(gm.shared_link)
    assert player.hooks("total") == ["12"] and player.offers("Send to the GM")


async def test_a_player_gets_back_to_the_last_call_without_its_link(gm, new_visitor):
    await gm.tap("Send the call", "Paste a link")
    assert not gm.offers("The last call you opened")
    player = await answer(new_visitor, gm.shared_link, "Mira", 9, 5)
    await player.open("#log")
    await player.reload()
    await player.tap("Paste a link", "The last call you opened")
    assert player.hooks("total") == ["12"] and player.offers("Send to the GM")


async def test_a_call_for_someone_else_asks_first(gm, new_visitor):
    await gm.type("Another player", "Oskar")
    await gm.enter("Another player")
    await gm.tap("Send the call")
    player = await new_visitor()
    await player.open("#sheets")
    await player.tap("Try an example")
    await player.open(gm.shared_link)
    assert "Who are you?" in player.text and len(player.app.store.keys(SHEETS)) == 1


async def test_a_call_being_built_survives_another_game_and_a_reload(gm):
    await gm.tap("Add a step", "Close", "Your game", "Change game", "Pathways")
    await gm.tap("Your game", "Change game", "Foglands")
    await gm.reload()
    await gm.tap("Ask for a roll")
    assert "Step 2" in gm.text and "Stealth with Agility" in gm.text


async def test_a_paste_takes_every_link_and_says_where_each_went(gm, new_visitor):
    await gm.tap("Send the call")
    player = await answer(new_visitor, gm.shared_link, "Mira", 9, 5)
    await player.open("#dice?notation=d6")
    for _ in range(2):
        await player.tap("Roll", "Share result")
    await gm.paste("\n".join(player.device.shared))
    assert "1 new answer" in gm.text and "2 rolls added to the log" in gm.text
    assert (len(gm.app.store.keys(REQUESTS)), len(gm.app.store.keys(LOG))) == (1, 3)


async def test_a_shared_roll_that_is_judged_and_kept_again_is_one_row(new_visitor):
    player, gm = await new_visitor(), await new_visitor()
    await player.open("#foglands.attack?die=6")
    await player.roll(7, 3)
    await player.tap("Share result")
    await gm.open(player.shared_link)
    await gm.tap("Judge it")
    await gm.type("DL", 5)
    await gm.reload()
    await gm.tap("Judge it")
    assert gm.hooks("outcome") == ["Hit"] and len(gm.app.store.keys(LOG)) == 1


async def test_a_name_from_another_game_gets_a_sheet_that_keeps_its_numbers(gm, new_visitor):
    await gm.tap("Send the call")
    player = await answer(new_visitor, gm.shared_link, "Mira", 9, 5)
    await gm.tap("Your game", "Change game", "Pathways")
    await gm.call_for("Climb", "Send the call")
    await player.open(gm.shared_link)
    await player.tap("Continue")
    await player.type("Skill value", 3)
    await player.roll(4)
    await player.tap("Roll again")
    await player.roll(2)
    assert player.hooks("total") == ["5"] and "You are Mira" in player.text


async def test_the_partys_sheets_are_saved_from_one_paste(gm, new_visitor):
    chat = []
    for name in ("Ash", "Bree"):
        await ranger(player := await new_visitor(), name)
        await player.tap("Send, copy or delete", "Send sheet")
        chat.append(player.shared)
    await gm.tap("Close")
    await gm.paste("\n".join(chat))
    await gm.tap("Save 2 new sheets")
    assert "Ash’s sheet: saved Bree’s sheet: saved" in gm.text and not gm.offers("Save")


async def test_a_qr_code_that_is_slow_to_load_does_not_open_over_another_screen(gm):
    async def load_while_they_leave(name):
        gm.app.go("log")

    await gm.tap("QR code")
    assert "Scan to open" in gm.text
    await gm.tap("Close")
    gm.device.load_library = load_while_they_leave
    await gm.tap("This call", "QR code")
    assert (gm.app.screen.title, gm.app.dialog) == ("Log", None)


async def test_a_secret_combination_for_a_player_with_a_sheet_and_one_without(new_visitor):
    gm, mira, oskar = [await new_visitor() for _ in range(3)]
    await mira.try_example("foglands")
    await mira.tap("Send, copy or delete", "Send sheet")
    await gm.open(mira.shared_link)
    assert not gm.app.store.all(SHEETS)
    await gm.tap("Save this sheet")

    await become_gm(gm, "foglands")
    await gm.go("Table")
    await gm.call_for("Mira")
    await gm.type("Another player", "Oskar", leave=False)
    await gm.enter("Another player")
    await gm.tap("Detection", "Perception", "Intelligence", "Add a step")
    await gm.tap("Stealth", "Agility", within="Step 2")
    for place, who, dl in (("Step 1", "Mira", 731), ("Step 2", "Oskar", 9)):
        await gm.tap(who, within=place)
        await gm.type("DL", dl, place)
        await gm.tap("Keep the DL secret", within=place)
    await gm.tap("At least 1")
    assert "Mira: 0%" in gm.text
    words, link = (await gm.share("Send the call")).split("\n")
    steps = read_link(link.partition("#")[2]).call["steps"]
    assert "731" not in words + str([each["fields"] for each in steps])

    await mira.open(link)
    assert await mira.roll(12, 6) == []
    assert "The DL is secret" in mira.text and "731" not in mira.text
    assert not mira.hooks("chance")
    first = await mira.share("Send to the GM")

    await oskar.open(link)
    await oskar.tap("Oskar", "d8")
    await oskar.type("Attribute", 3)
    await oskar.roll(9, 5)
    await oskar.reload()
    second = await oskar.share("Send to the GM")
    assert value(oskar, "agility", "Oskar") == "3"

    await mira.open(oskar.shared_link)
    assert "not made in this browser" in mira.text and mira.hooks("face") == ["9", "5"]
    assert len(mira.app.store.all(LOG)) == 1

    assert gm.offers("Awaited: Type in Oskar’s result for Stealth with Agility")
    await gm.paste(f"[20:01] {first}.\r\nlol\r\n[20:02] ({second})")
    assert "2 new answers" in gm.text
    await gm.open(oskar.shared_link)
    assert "already counted" in gm.text and "The tally is met (1 of 2)." in gm.text
    assert gm.answers == ["Failure", "Great Success"]
    results = await gm.share("Share results")
    assert "Oskar: Stealth with Agility, total 12: Great Success." in results
    assert "731" not in results


async def test_a_creatures_spell_is_called_in_two_taps_and_a_second_answer_is_marked(new_visitor):
    gm, oskar = await new_visitor(), await new_visitor()
    await become_gm(gm, "pathways")
    spell = ("Add ability", ("Kind", ["Spell"]), ("Base Potency", 4))
    await new_sheet(gm, "pathways", "creature", "Hexer", ("Acuity", 2), *spell)
    await gm.tap("Spell: Resist Potency 6", "Send the call")
    await oskar.open(gm.shared_link)
    await oskar.type("Your character’s name", "Oskar")
    await oskar.tap("Continue")
    await oskar.type("Bonus", 2)
    for face, first in ((3, []), (6, ["Roll again"])):
        await oskar.tap(*first)
        await oskar.roll(face)
        await oskar.tap("Send to the GM")
        await gm.open(oskar.shared_link)
    assert gm.answers == ["Fail", "Critical Success"] and "Second answer" in gm.text


async def test_a_saved_call_takes_a_spoken_result_and_is_sent_again_with_a_new_board(gm):
    await gm.type("DL", 9)
    await gm.type("What is at stake (optional)", "The bridge sways…")
    await gm.tap("Save for later")
    await gm.go("Prepare")
    await gm.tap("The bridge sways…", "Type in")
    for label, text in (("Who rolled", "Oskar"), ("Total", 12), ("Lower die", 13)):
        await gm.type(label, text)
    await gm.tap("Show the result")
    assert "from 1 to 12" in gm.text
    await gm.type("Lower die", 9)
    await gm.tap("Show the result")
    assert gm.answers == ["Great Success, and…"]
    await gm.tap("This call", "Ask it again as a new call")
    assert (await gm.share("Send the call")).startswith("The bridge sways…")
    assert not gm.answers and len(gm.app.store.all(CALLS)) == 2


async def test_the_gm_types_in_a_result_against_ticked_creatures(visitor):
    await become_gm(visitor, "pathways")
    await new_sheet(visitor, "pathways", "creature", "Duelist", ("Defense", 9), "Add Riposte")
    await visitor.open("#pathways.attack?range=melee")
    await visitor.tap("Tick targets", "Duelist", "Real dice", "A player said their result")
    await visitor.type("Total", 8)
    await visitor.type("d6 face", 3)
    await visitor.tap("Show the result")
    assert visitor.hooks("outcome") == ["Prevented"] and "Duelist may use Riposte" in visitor.text


async def test_one_phone_passed_round_keeps_each_players_dice_apart(visitor):
    await visitor.open("#" + call_link(call(step(dl=9), players=["Mira", "Tam"])))
    for taps, face in ((["Mira"], 12), (["Not you?", "Tam"], 2)):
        await visitor.tap(*taps, "Unskilled")
        await visitor.type("Attribute", 0)
        await visitor.roll(face)
    assert (await visitor.share("Send to the GM")).startswith("Tam: Traversal with Strength. Fail")
    await visitor.tap("Not you?", "Mira", "Send to the GM")
    assert visitor.shared.startswith("Mira: Traversal with Strength. Success")
