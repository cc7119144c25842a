import pytest

from tests.screens.making import ranger
from ui.state.storage.collections import LOG, REQUESTS, SHEETS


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
