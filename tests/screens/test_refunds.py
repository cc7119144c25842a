"""A roll's cost that is taken back: both sheets and the fight's experience stay in step."""

import pytest

from tests.screens.making import ranger, value, wolf
from tests.screens.test_late_rolls import earned
from tests.screens.test_second_thoughts import open_roll
from tests.screens.test_table_by_link import Chat


async def fighting(night):
    gm = await night.host("foglands", wolf, ("Wolf", 3))
    ash = await night.seat("Ash", ranger)
    await night.fight("Players")
    await gm.tap("Next")
    return gm, ash


async def boosted_roll(ash, fog):
    await ash.open("#foglands.skill")
    await ash.tap("d4", within="FOG boost")
    await ash.roll(9, 3, fog)


def fog(visitor):
    return int(value(visitor, "fog_points") or 0)


async def undo_the_refund(visitor):
    await visitor.open("#settings")
    await visitor.tap("Undo: Took the roll’s cost")


async def test_a_players_refund_of_an_earlier_roll_of_the_fight_comes_off_the_experience(night):
    gm, ash = await fighting(night)
    for face in (4, 1, 1, 1, 1, 1, 1):
        await boosted_roll(ash, face)
    await open_roll(ash, 6)
    await ash.tap("Take back its cost", "Close")
    assert (fog(ash), fog(gm), earned(gm)) == (6, 6, 6)


async def test_undoing_a_refund_does_not_charge_for_an_attack_that_the_fight_has_undone(night):
    gm, ash = await fighting(night)
    ash.load_dice(9, 3, 4)
    await ash.tap("Wolf 1", "d4", "Bow")
    await open_roll(gm, 0)
    await gm.tap("Take back its cost", "Close")
    await gm.open("#table")
    await gm.tap("Undo", "Ash attacks")
    await undo_the_refund(gm)
    assert (fog(ash), fog(gm), earned(gm)) == (0, 0, 0)


async def test_undoing_a_refund_does_not_charge_for_a_roll_that_was_since_deleted(night):
    gm, ash = await fighting(night)
    await boosted_roll(ash, 4)
    await open_roll(gm, 0)
    await gm.tap("Take back its cost", "Delete")
    await undo_the_refund(gm)
    assert "has since been deleted" in gm.text
    assert (fog(ash), fog(gm), earned(gm)) == (0, 0, 0)


@pytest.mark.parametrize("taps", [("Take back its cost", "Close"), ("Delete",)])
async def test_a_cost_taken_back_before_the_link_is_sent_earns_no_experience(night, taps):
    chat = Chat(night)
    gm = await chat.start("foglands", wolf, ranger, "Wolf")
    await night.fight("Players")
    await gm.tap("Next")
    await chat.send()
    await boosted_roll(ash := chat.players[0], 4)
    await open_roll(ash, 0)
    await ash.tap(*taps)
    await ash.open("#table")
    await chat.replies()
    assert (fog(ash), fog(gm), earned(gm)) == (0, 0, 0)


async def test_a_cost_taken_back_offline_reaches_the_gm_after_a_reload(night):
    gm, ash = await fighting(night)
    await boosted_roll(ash, 4)
    ash.device.online = False
    await open_roll(ash, 0)
    await ash.tap("Take back its cost", "Close")
    ash.device.online = True
    await ash.reload()
    assert (fog(ash), fog(gm), earned(gm)) == (0, 0, 0)
