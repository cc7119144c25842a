"""A table with three relays, in memory or real, on a clock that the test turns."""

from contextlib import suppress

from tests.state.table.world import World
from ui.state.channel.relays import DAILY_CAP


class MemoryRelay:
    """Its `fault` is "down", "hung", "slowed", "capped" or "swallowing"."""

    def __init__(self):
        self.held, self.fault, self.requests = [], "", 0

    def post(self, topic, text):
        self.requests += 1
        if not self.fault:
            self.held.append((f"m{len(self.held)}", text))
        refusals = {
            "down": (0, 0),
            "hung": None,
            "slowed": (429, 42901),
            "capped": (429, DAILY_CAP),
        }
        return refusals.get(self.fault, (200, 0))

    def open(self, topic, since):
        """Returns a function that gives whatever is new, or raises once the stream has ended."""
        self.requests += 1
        ids = [key for key, _ in self.held]
        done = ids.index(since) + 1 if since in ids else 0

        def read():
            nonlocal done
            if self.fault == "down":
                raise ConnectionError
            new, done = self.held[done:], len(self.held)
            return new

        return read


class SeveralRelays(World):
    """`blocked` pairs a seat with the address of a relay that its network cannot reach."""

    def __init__(self, servers, *arguments, **named):
        self.servers, self.relays = servers, list(servers)
        self.streams, self.blocked = {}, set()
        super().__init__(*arguments, **named)

    def _keep_alive(self):
        for (seat, relay), _ in self._open_streams():
            relay.stream_lives(seat.now)
        self.later(45_000, self._keep_alive)

    def _open_streams(self):
        return [
            ((seat, relay), read)
            for (seat, relay), read in self.streams.items()
            if seat.session and relay in seat.session.relays
        ]

    def deliver(self):
        for (seat, relay), read in self._open_streams():
            if self.streams.get((seat, relay)) is not read or not relay.connected:
                continue
            try:
                if (seat, relay.address) in self.blocked:
                    raise ConnectionError
                if messages := read():
                    seat.session.hear(relay, messages, seat.now)
            except OSError:
                del self.streams[seat, relay]
                relay.stream_failed(seat.now)
            seat.poke()

    def listen(self, seat, relay, since):
        self.streams.pop((seat, relay), None)

        def connect():
            relay.stream_failed(seat.now) if not opened() else relay.stream_opened(seat.now)
            self.deliver()
            seat.poke()

        def opened():
            server = self.servers[relay.address]
            with suppress(OSError):
                if (seat, relay.address) not in self.blocked and getattr(
                    server, "fault", ""
                ) != "down":
                    self.streams[seat, relay] = server.open(self.id, since)
                    return True
            server.requests += 1
            return False

        if getattr(self.servers[relay.address], "fault", "") != "hung":
            self.later(20, connect)

    def post(self, seat, post):
        session, is_blocked = seat.session, (seat, post.relay.address) in self.blocked
        answer = (0, 0) if is_blocked else self.servers[post.relay.address].post(self.id, post.text)
        if answer == (200, 0):
            self.sent.append(post.text)

        def answered():
            session.posted(post, *(answer or (0, 0)), seat.now)
            self.deliver()
            seat.poke()

        self.later(20 if answer else 10_000, answered)
