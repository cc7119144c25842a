"""Links that cross in a chat: a sheet and a reply that come in the wrong order."""

import pytest

from tests.screens.making import fighter, goblin, value
from ui.state.storage.collections import SHEETS


async def host(night):
    night.relay.addresses = []
    gm = await night.host("pathways", goblin, ("Goblin", 2), how="Play by link")
    night.invitation = await send(gm)
    return gm


async def start(night):
    gm, ash = await host(night), await night.ask("Ash", fighter)
    await gm.open(await send(ash))
    await gm.tap("Let in Ash")
    await ash.open(await send(gm))
    return gm, ash


async def send(visitor):
    await visitor.open("#table")
    await visitor.tap("Send")
    return visitor.shared_link


async def open_sheet(player):
    (sheet,) = player.app.store.all(SHEETS)
    await player.open(f"#sheet/{sheet['id']}")


async def sheet_link(player):
    await open_sheet(player)
    if not player.offers("Send sheet"):
        await player.tap("Send, copy or delete")
    await player.tap("Send sheet")
    return player.shared_link


async def set_armor(player, number):
    await open_sheet(player)
    await player.tap("Edit")
    await player.type("Armor", number)
    await player.tap("Done")


async def survive_a_first_death_roll(gm, ash):
    for damage in ("12", "1"):
        await gm.tap("Damage, heal, condition", "Ash", damage, "Apply")
    await ash.open(await send(gm))
    ash.load_dice(2)
    await ash.tap("Roll for the GM")
    assert "needing 2" in ash.stage and "Success" in ash.stage


async def test_a_death_roll_is_not_counted_against_itself_by_a_sheet_link(night):
    gm, ash = await start(night)
    await night.fight("Players")
    await survive_a_first_death_roll(gm, ash)
    reply = await send(ash)
    await gm.open(await sheet_link(ash))
    await gm.tap("Update the sheet")
    await gm.open(reply)
    await ash.open(await send(gm))
    assert (value(gm, "dead"), value(ash, "dead")) == ("", "")


@pytest.mark.parametrize("why_the_sheet_goes", ["an edit", "another link from the GM"])
async def test_a_death_roll_is_not_counted_against_itself_after_a_failed_action(
    night, why_the_sheet_goes
):
    gm, ash = await start(night)
    await night.fight("Players")
    await ash.open(await send(gm))
    await ash.tap("More", "Something else…", "Goblin 1")
    await ash.type("Amount", 2)
    await ash.tap("Tell the GM")
    await gm.tap("Goblin 1 Defense", "Damage", "5", "Apply", "Mark out")
    await survive_a_first_death_roll(gm, ash)
    if why_the_sheet_goes == "an edit":
        await set_armor(ash, 4)
    else:
        await ash.open(await send(gm))
    await gm.open(await send(ash))
    await ash.open(await send(gm))
    assert (value(gm, "dead"), value(ash, "dead")) == ("", "")


async def test_an_older_reply_does_not_turn_back_a_newer_sheet_link(night):
    gm, ash = await start(night)
    await set_armor(ash, 4)
    reply = await send(ash)
    await set_armor(ash, 6)
    await gm.open(await sheet_link(ash))
    await gm.tap("Update the sheet")
    assert value(gm, "armor") == "6"
    await gm.open(reply)
    assert value(gm, "armor") == "6"


async def test_take_theirs_keeps_what_the_player_has_changed_since_asking_to_join(night):
    gm, ash = await host(night), await night.arrive()
    await fighter(ash, "Ash")
    await gm.open(await sheet_link(ash))
    await gm.tap("Save this sheet")
    await set_armor(ash, 4)
    await ash.open(night.invitation)
    await ash.tap("Join")
    request = await send(ash)
    await set_armor(ash, 6)  # while waiting for the GM
    await gm.open(request)
    await gm.tap("Let in Ash", "Take theirs")
    await ash.open(await send(gm))
    await open_sheet(ash)
    assert value(ash, "armor") == "6"


@pytest.mark.parametrize("what_comes_first", ["the sheet", "more play", "a failed action"])
async def test_a_failed_death_roll_stands_though_the_sheet_came_ahead_of_it(
    night, what_comes_first
):
    gm, ash = await start(night)
    await night.fight("Players")
    await ash.open(await send(gm))
    if what_comes_first == "a failed action":
        await ash.tap("More", "Something else…", "Goblin 1")
        await ash.type("Amount", 2)
        await ash.tap("Tell the GM")
        await gm.tap("Goblin 1 Defense", "Damage", "5", "Apply", "Mark out")
    for damage in ("12", "1"):
        await gm.tap("Damage, heal, condition", "Ash", damage, "Apply")
    await ash.open(await send(gm))
    ash.load_dice(1)
    await ash.tap("Roll for the GM")
    await set_armor(ash, 4)
    reply = await send(ash)
    if what_comes_first != "a failed action":
        await gm.open(await sheet_link(ash))
        await gm.tap("Update the sheet")
    if what_comes_first == "more play":
        await gm.go("Table")
        await gm.tap("Damage, heal, condition", "Goblin 2", "1", "Apply")
    await gm.open(reply)
    await ash.open(await send(gm))
    assert (value(gm, "dead"), value(ash, "dead")) == ("1", "1")
