"""A relay with no network in it, and the one clock of everyone who uses it."""

from functools import partial

from tests.screens.device import FakeDevice
from tests.screens.visitor import Visitor
from tests.state.table import crypto
from ui.shell.frame import sync_table

_PATIENCE_MS = 2500  # long enough for whatever a device gathers before it sends


class Relay:
    stored_at = 0  # until then, a new stream has no backlog

    def __init__(self):
        self.now, self.visitors, self.held, self.listeners = 1_800_000_000_000, [], [], {}
        self.addresses = ["https://relay.test"]

    def deliver(self):
        """Returns whether anyone had something to hear."""
        heard = False
        for stream, (topic, listener, done) in list(self.listeners.items()):
            if stream[0].online and done < len(self.held):
                self.listeners[stream], heard = (topic, listener, len(self.held)), True
                for place, (own, text) in list(enumerate(self.held))[done:]:
                    if own == topic:
                        listener("message", str(place), text)
        return heard

    async def settle(self):
        """Lets a little time pass, in which every device hears and answers the others."""
        end = self.now + _PATIENCE_MS
        while True:
            for visitor in self.visitors:
                await visitor.app.settled()
            if self.deliver():
                continue
            timers = [(t, v.device) for v in self.visitors for t in v.device.timers if t[0] <= end]
            if not timers:
                return
            timer, device = min(timers, key=lambda pair: pair[0][0])
            device.timers.remove(timer)
            self.now = max(self.now, timer[0])
            timer[1]()


class ConnectedDevice(FakeDevice):
    """Its timers are times on the relay's clock."""

    def __init__(self, relay):
        super().__init__()
        self._relay, self.online, self.sleeps = relay, True, False

    def relays(self):
        return self._relay.addresses

    def now(self):
        self._relay.now += 1
        return self._relay.now

    def later(self, seconds, command):
        self.timers.append((self._relay.now + int(seconds * 1000), command))

    def listen(self, relay, topic, since, listener):
        listeners, stream = self._relay.listeners, (self, object())

        def connect():
            if self.online:
                start = 0 if since == "all" else int(since) + 1
                is_stored = self._relay.now >= self._relay.stored_at
                listeners[stream] = (topic, listener, start if is_stored else len(self._relay.held))
            listener("open" if self.online else "error")

        self.later(0, connect)
        return lambda: listeners.pop(stream, None)

    async def post(self, relay, topic, text):
        if self.online:
            self._relay.held.append((topic, text))
        return (200 if self.online else 0), 0, 0

    async def load_crypto(self):
        return crypto

    def keep_awake(self, wanted, on_refusal=None):
        if wanted and self.sleeps:
            on_refusal()


class ConnectedVisitor(Visitor):
    def __init__(self, monkeypatch, relay):
        super().__init__(monkeypatch)
        self.device, self._relay = ConnectedDevice(relay), relay
        self.is_stale = False
        relay.visitors.append(self)

    async def reload(self):
        self.device.timers.clear()
        for stream in [each for each in self._relay.listeners if each[0] is self.device]:
            del self._relay.listeners[stream]
        return await self.start()

    def _draw(self):
        """It waits until the table is at rest, since most events change nothing on show."""
        self.is_stale = True

    async def _act(self, command, typing=False):
        self.app.sync_table = partial(sync_table, self.app)
        (self.app.keystrokes.handle if typing else self.app.handle)(command)
        await self._relay.settle()
        for visitor in self._relay.visitors:
            if visitor.is_stale or visitor is self:
                await visitor.app.store.once_read(partial(Visitor._draw, visitor))
                visitor.is_stale = False
            assert not visitor.device.reports, visitor.device.reports[0]
