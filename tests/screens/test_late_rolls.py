"""A roll that reaches the GM late earns experience only in the fight that it was made in."""

import pytest

from tests.screens.making import new_sheet, ranger, value, wolf
from tests.screens.test_second_thoughts import END, open_roll
from tests.screens.test_table_by_link import Chat
from ui.state.fights.reading import FightReader, fight_under_way
from ui.state.fights.story import experience
from ui.state.storage.collections import CALLS


def earned(gm):
    return experience(FightReader(gm.app.store, fight_under_way(gm.app.store, "foglands")))


async def test_a_late_defense_from_a_fight_that_was_reset_earns_nothing_in_the_next(night):
    chat = Chat(night)
    gm = await chat.start("foglands", wolf, ranger, "Wolf")
    await night.fight("Enemies")
    await gm.tap("Next", "Enemies attack", "Call for defenses")
    await chat.send()
    (ash := chat.players[0]).load_dice(4, 2, 5)
    await ash.tap("d8", "Roll for the GM")
    await gm.tap("This fight", "Reset")
    await night.fight("Players")
    await chat.replies()
    assert earned(gm) == 0


async def answer_with_fog_before_the_fight(night):
    chat = Chat(night)
    gm = await chat.start("foglands", wolf, ranger, "Wolf")
    await chat.send()
    await gm.call_for("Skirmisher", "Agility")
    await gm.type("DL", 8)
    await gm.tap("Send the call")
    await (ash := chat.players[0]).open(gm.shared_link)
    ash.load_dice(9, 2, 5)
    await ash.tap("d8", "Roll for the GM")
    return chat, gm, ash


async def test_a_cost_from_before_the_fight_earns_nothing_when_its_player_puts_it_back(night):
    chat, gm, ash = await answer_with_fog_before_the_fight(night)
    await night.fight("Players")
    await chat.replies()
    assert earned(gm) == 0
    await open_roll(ash, 0)
    await ash.tap("Take back its cost", "Close")
    await ash.open("#table")
    await gm.open("#table")
    await chat.replies()
    assert value(gm, "fog_points") in ("", "0")
    await ash.open("#settings")
    await ash.tap("Undo")
    await ash.open("#table")
    await gm.open("#table")
    await chat.replies()
    assert (value(gm, "fog_points"), earned(gm)) == ("5", 0)


async def test_an_answer_from_before_the_fight_earns_nothing_when_the_gm_takes_it_instead(night):
    chat, gm, _ = await answer_with_fog_before_the_fight(night)
    await gm.tap("Awaited: Type in Ash")
    await gm.tap("Ash: Success")
    await night.fight("Players")
    await chat.replies()
    assert earned(gm) == 0
    await open_roll(gm, 0)
    await gm.tap("Use it after all")
    assert (value(gm, "fog_points"), earned(gm)) == ("5", 0)


async def seer(visitor, name):
    ability = ("Add ability", ("Ability", "Keen"), ("FOG die", ["d6"]))
    await new_sheet(visitor, "foglands", "character", name, *ability)


@pytest.mark.parametrize(("when", "total"), [("before", 0), ("an earlier one", 0), ("during", 5)])
async def test_an_ability_earns_experience_only_in_the_fight_that_it_was_used_in(
    night, when, total
):
    chat = Chat(night)
    gm = await chat.start("foglands", wolf, seer, "Wolf")
    if when != "before":
        await night.fight("Players")
    await chat.send()
    (ash := chat.players[0]).load_dice(5)
    await ash.tap(*["Ash"] * (when == "before"), "Keen")
    await ash.go("Table")
    if when == "an earlier one":
        await gm.tap(*END)
    if when != "during":
        await night.fight("Players")
    await chat.replies()
    assert value(gm, "fog_points") == "5"
    assert earned(gm) == total


async def test_a_second_answer_in_mid_fight_earns_experience_once_the_gm_takes_it(night):
    chat = Chat(night)
    gm = await chat.start("foglands", wolf, ranger, "Wolf")
    await chat.send()
    await gm.call_for("Skirmisher", "Agility")
    await gm.type("DL", 8)
    await gm.tap("Send the call")
    await night.fight("Players")
    await chat.send()
    (ash := chat.players[0]).load_dice(9, 2, 5)
    await ash.tap("Set up this roll")
    await ash.tap("d8", within="FOG boost")
    await ash.tap("Roll")
    (call,) = gm.app.store.all(CALLS)
    await gm.open(f"#board/{call['id']}")
    await gm.tap("Awaited: Type in Ash", "Ash: Success")
    await gm.open("#table")
    await chat.replies()
    assert earned(gm) == 0
    await open_roll(gm, 0)
    await gm.tap("Use it after all")
    print(gm.text)
    assert earned(gm) == 5
