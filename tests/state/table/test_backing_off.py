"""ntfy.sh bans an address that goes on asking after refusals, and a table may share one address."""

import pytest

from tests.state.table.world import HOUR, MINUTE, World
from ui.state.channel.relays import DAILY_CAP, Relay
from ui.state.channel.session import Listen


class Bucket:
    def __init__(self, size, refill_ms, now):
        self.size, self.refill_ms, self.left, self.time = size, refill_ms, size, now

    def take(self, now):
        self.left = min(self.size, self.left + (now - self.time) / self.refill_ms)
        self.time, allowed = now, self.left >= 1
        self.left -= allowed
        return allowed


class OneAddress(World):
    """ntfy's defaults: 60 requests and then one each 5 s, and a ban past 100 refusals in 10 min."""

    requests, banned = None, False

    def start_counting(self):
        self.requests, self.strikes = Bucket(60, 5000, self.now), Bucket(100, 6000, self.now)

    def post(self, seat, post):
        self.refusal = None if not self.requests or self.requests.take(self.now) else (429, 42901)
        if not self.refusal and self.requests and len(self.sent) >= 250:
            self.refusal = (429, DAILY_CAP)
        if self.refusal and not self.strikes.take(self.now):
            self.banned = True
        super().post(seat, post)


@pytest.mark.parametrize("size", [5, 12])
async def test_a_table_that_outruns_the_limit_is_not_banned_and_loses_nothing(size, unrehearsed):
    world = OneAddress()
    players = [world.seat(f"P{n}") for n in range(size)]
    world.start_counting()
    for _ in range(240):
        world.chance.choice(players).roll()
        world.run(world.chance.randrange(3000))
    assert not world.banned
    world.requests = None
    world.run(11 * MINUTE)
    assert not any(each.undelivered for each in players)
    world.assert_agreed(players)


async def test_the_wait_after_a_refusal_is_short_again_once_the_rush_is_over():
    world = World()
    ash = world.seat("Ash")
    for rolls, refusing_for, delivered_in in ((1, 3 * MINUTE, MINUTE), (2, 1000, 5000)):
        world.refusal = (429, 42901)
        ash.roll()
        world.run(refusing_for)
        world.refusal = None
        world.run(delivered_in)
        assert len(world.gm.feed) == rolls
        world.run(2 * MINUTE)


async def test_a_stream_that_ends_as_soon_as_it_opens_is_tried_less_and_less():
    world = World()
    session, now, waits = world.gm.session, world.now, []
    for lasts in (50, 50, 50, 50, 50, 50, 50, MINUTE):
        session.relays[0].stream_opened(now)
        session.relays[0].stream_failed(now := now + lasts)
        waits.append(session.next_move(now) - now)
        now += waits[-1]
        assert isinstance(session.next_move(now), Listen)
    assert waits == [500, 1000, 2000, 5000, 10_000, 30_000, 30_000, 500]


def test_a_relay_is_left_alone_for_as_long_as_it_asks():
    relay = Relay("relay")
    relay.posted(429, DAILY_CAP, 0, wait=5 * HOUR)
    assert relay.is_ailing(5 * HOUR - 1) and not relay.is_ailing(5 * HOUR)


def test_waking_the_page_cuts_short_a_wait_after_silence_but_not_after_a_refusal():
    silent, refusing = Relay("one"), Relay("other")
    silent.posted(0, 0, 0), refusing.posted(429, 42901, 0, wait=MINUTE)
    silent.try_again(1), refusing.try_again(1)
    assert (silent.post_at, refusing.post_at) == (1, MINUTE)


def test_a_stream_that_is_refused_waits_as_a_refused_post_does():
    refused, dropped = Relay("one"), Relay("other")
    refused.connect(0), dropped.connect(0), dropped.stream_opened(0)
    refused.stream_failed(MINUTE), dropped.stream_failed(MINUTE)
    assert [each.listen_at(True) - MINUTE for each in (refused, dropped)] == [5500, 500]
