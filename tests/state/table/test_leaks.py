"""Nobody reads what was sent while they had no seat."""

from tests.state.table.world import MINUTE, World
from ui.state.table.keys import new_secret
from ui.state.table.seats import remove_player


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


async def test_rolls_made_offline_do_not_go_out_under_a_removed_players_key():
    world = World()
    ash, bree = world.seat("Ash"), world.seat("Bree")
    ash.set_online(False)
    rolls = [ash.roll()["id"] for _ in range(5)]
    kept = bree.table
    world.gm.do(remove_player(world.id, bree.seat, new_secret()))
    world.run()
    world.backlog_gap = 2000
    ash.set_online(True)
    world.run(MINUTE)
    assert not [roll for roll in rolls if roll in bree.reads(world.sent, kept)]
    world.assert_agreed([ash])


async def test_a_restored_backup_gives_a_removed_player_no_seat():
    world = World()
    ash, bree = world.seat("Ash"), world.seat("Bree")
    backup = await world.gm.device.backup()
    bree.set_online(False)
    world.gm.do(remove_player(world.id, bree.seat, new_secret()))
    world.run()
    await world.restore_gm(backup)
    since = len(world.sent)
    bree.set_online(True)
    world.run(MINUTE)
    world.let_in(ash)
    assert list(world.gm.members["seats"]) == [ash.seat] and not world.gm.members["join_requests"]
    roll = ash.roll()["id"]
    world.run(MINUTE)
    assert roll in world.gm.reads(world.sent[since:])
    assert roll not in bree.reads(world.sent[since:])


async def test_a_removed_player_who_comes_back_first_after_a_restore_is_not_let_in():
    world = World()
    ash, bree = world.seat("Ash"), world.seat("Bree")
    backup = await world.gm.device.backup()
    bree.set_online(False)
    world.gm.do(remove_player(world.id, bree.seat, new_secret()))
    world.run()
    ash.set_online(False)
    await world.restore_gm(backup)
    bree.set_online(True)
    world.run(MINUTE)
    assert bree.members["status"] == "asking" and bree.members["key"] != world.gm.members["key"]
    ash.set_online(True)
    world.run(MINUTE)
    assert (ash.members["status"], bree.members["status"]) == ("asking", "turned away")


async def test_a_forged_roster_takes_nobodys_seat():
    world = World()
    ash, bree = world.seat("Ash"), world.seat("Bree")
    bree.set_online(False)
    del ash.table["view"]["seats"][bree.seat]
    await world.restore_gm(await world.gm.device.backup())
    world.run(MINUTE)
    assert list(world.gm.members["join_requests"]) == [ash.identity]
    assert bree.seat in world.gm.members["seats"]
