"""A whole night through three real ntfy servers, from one address, while two of them fail."""

import http.client
import json
import weakref
from contextlib import ExitStack, suppress
from urllib.parse import urlsplit

import pytest

from tests.state.table.several_relays import SeveralRelays
from tests.state.table.test_traffic import play_a_night
from tests.test_relay_contract import post
from tools.ntfy import free_port, running_ntfy
from ui.state.storage.collections import LOG

# The night takes no real time, so the limit on requests a minute is lifted. The daily cap is real.
BRISK = ("--visitor-request-limit-burst", "100000")


class RealRelay:
    def __init__(self, stack, *options):
        self._port, self._options, self._stack = (
            free_port(),
            options,
            stack.enter_context(ExitStack()),
        )
        self.requests, self.taken, self.refused = 0, 0, 0
        self.start()

    def start(self):
        self.address = self._stack.enter_context(
            running_ntfy(*BRISK, *self._options, port=self._port)
        )
        self._latest = ""

    def kill(self):
        self._stack.close()
        self._latest = "never"

    def post(self, topic, text):
        with suppress(OSError):
            status, body = post(self.address, text, topic)
            self.taken, self.refused = self.taken + (status == 200), self.refused + (status != 200)
            self._latest = body.get("id", self._latest)
            return status, body.get("code", 0)
        return 0, 0

    def open(self, topic, since):
        connection = http.client.HTTPConnection(urlsplit(self.address).netloc, timeout=20)
        connection.request("GET", f"/{topic}/json?since={since}")
        response, heard = connection.getresponse(), since

        def read():
            """It waits for whatever has been posted, so that the test's clock can stand still."""
            nonlocal heard
            messages = []
            while self._latest not in ("", heard):
                if not (line := response.readline()):
                    raise ConnectionError
                if (event := json.loads(line))["event"] == "message":
                    messages.append((heard := event["id"], event["message"]))
            return messages

        weakref.finalize(read, lambda: (response.close(), connection.close()))  # it hangs up
        return read


@pytest.mark.ntfy
async def test_a_night_outlasts_a_daily_cap_and_a_killed_relay(unrehearsed):
    with ExitStack() as stack:
        first = RealRelay(stack, "--visitor-message-daily-limit", "250")
        second, third = RealRelay(stack), RealRelay(stack)
        world = SeveralRelays({each.address: each for each in (first, second, third)})
        players = [world.seat(name) for name in "ABCDE"]
        mishaps = [
            (lambda: second.taken > 30, second.kill),
            (lambda: third.taken > 30, second.start),
        ]

        def between_deeds():
            if mishaps and mishaps[0][0]():
                mishaps.pop(0)[1]()
                world.deliver()
                world.run(10_000)
            world.assert_agreed(players)

        play_a_night(world, players, between_deeds)
        print([each.taken for each in (first, second, third)], first.refused)
        assert not mishaps and first.taken == 250 and 0 < first.refused <= 12
        assert len([key async for key, _ in world.gm.store.scan(LOG.name)]) == 200
