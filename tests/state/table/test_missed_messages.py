"""A stream that dies without an error, and a last message that one listener never gets."""

from tests.state.table.world import HOUR, send_call


def deafen(world, seat, command):
    """The relay keeps whatever `command` sends, but does not pass it on to this seat."""
    stream, seat.stream = seat.stream, None
    command()
    world.run(1000)
    seat.stream = stream


async def test_a_page_that_returns_opens_its_stream_again(world):
    world.ash.stream = None
    world.bree.roll()
    world.run()
    assert world.ash.session.connected and not world.ash.feed
    world.ash.session.try_again(world.ash.now)
    world.ash.poke()
    world.run(500)
    assert len(world.ash.feed) == 1


async def test_a_player_who_is_waited_for_hears_a_dropped_call_within_seconds(world):
    deafen(world, world.ash, lambda: send_call(world, "c", dl=9))
    assert not world.ash.owed
    world.run(4000)
    assert world.ash.owed


async def test_a_gm_who_waits_hears_a_dropped_answer_within_seconds(world):
    send_call(world, "c", dl=9)
    world.run(7000)
    deafen(world, world.gm, world.ash.answer)
    assert not world.is_agreed(world.ash)
    world.run(8000)
    assert world.is_agreed(world.ash) and not world.ash.owed


async def test_a_table_falls_silent_though_someone_never_answers(world):
    send_call(world, "c", dl=9)
    world.run(10_000)
    sent = len(world.sent)
    world.run(HOUR)
    assert len(world.sent) == sent
