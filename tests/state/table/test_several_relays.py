"""When a relay fails in any way, play goes on through another, and nobody has to act."""

import pytest

from tests.state.table.several_relays import MemoryRelay, SeveralRelays
from tests.state.table.world import HOUR, send_call


@pytest.fixture
async def world():
    made = SeveralRelays({name: MemoryRelay() for name in "abc"})
    made.players = [made.seat(name) for name in ("Ash", "Bree", "Cole")]
    made.run(15_000)
    return made


def fail(world, name, fault):
    world.servers[name].fault = fault
    world.deliver()


async def test_while_all_is_well_only_the_first_is_posted_to(world):
    for player in world.players:
        player.roll()
        world.run()
    assert len(world.gm.feed) == 3 and not (world.servers["b"].held or world.servers["c"].held)


@pytest.mark.parametrize("fault", ["down", "hung", "slowed", "capped", "swallowing"])
async def test_play_goes_on_within_ten_seconds_with_nothing_lost_or_doubled(world, fault):
    for failed, name in enumerate("ab", 1):
        fail(world, name, fault)
        for player in world.players:
            player.roll()
        send_call(world, name, dl=9)
        world.run(7000)
        assert len([row for row in world.gm.feed if row.item["rolls"]]) == 3 * failed
        assert all(len(player.owed) == failed for player in world.players)
        world.assert_agreed(world.players)
        assert not world.gm.session.is_cut_off


async def test_the_table_follows_a_player_whose_network_blocks_the_first(world):
    ash = world.players[0]
    world.blocked.add((ash, "a"))
    world.deliver()
    world.run(5000)
    send_call(world, "c", dl=9)
    assert ash.owed and world.servers["b"].held


async def test_a_dead_relay_is_left_alone_and_an_idle_table_is_silent(world):
    fail(world, "a", "down")
    world.run(10 * 60_000)
    asked, sent = world.servers["a"].requests, len(world.sent)
    world.gm.session.try_again(world.gm.now)
    world.gm.poke()
    world.run(HOUR)
    assert world.servers["a"].requests - asked <= 4 * 13 and len(world.sent) == sent


async def test_with_none_in_reach_links_carry_on_and_the_relay_doubles_nothing(world):
    ash = world.players[0]
    for name in "abc":
        fail(world, name, "down")
    ash.roll()
    world.gm.add(world.copy_of(ash)["id"], "fog_points", 3)
    world.run(5000)
    assert ash.session.is_cut_off
    assert await world.gm.paste(ash.link()) == "Ash: 1 roll. You are waiting for nobody."
    await ash.paste(world.gm.link())
    fail(world, "c", "")
    world.run(60_000)
    world.assert_agreed(world.players)
    assert len(world.gm.feed) == 1 and ash.sheet["values"]["fog_points"] == "3"
