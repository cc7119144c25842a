"""Nobody reads what was sent while they had no seat."""

from tests.state.table.world import MINUTE, World
from ui.state.table.hosting import remove_player
from ui.state.table.keys import new_secret


async def test_a_newcomers_key_opens_nothing_from_before():
    world = World()
    ash = world.seat("Ash")
    rolls = []
    for _ in range(60):
        rolls.append(ash.roll()["id"])
        world.run(500)
    earlier = list(world.sent)
    assert all(roll in ash.reads(earlier) + world.gm.reads(earlier) for roll in rolls)
    seen = world.seat("Bree").reads(earlier)
    assert not [roll for roll in rolls if roll in seen]
