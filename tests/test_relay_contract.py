"""What the page relies on, held against the built-in relay and against the real ntfy."""

import http.client
import json
import socket
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

from dicecall import relay as built_in
from tools.browsing import relaying
from tools.ntfy import running_ntfy
from ui.state.channel.envelopes import MAX_MESSAGE
from ui.state.channel.relays import DAILY_CAP

# The limits of ntfy.sh, with its daily cap brought within a test's reach.
LIMITS = ("--visitor-request-limit-burst", "60", "--visitor-request-limit-replenish", "5s")
CAP = ("--visitor-message-daily-limit", "25")
TOPIC = "0123456789abcdef" * 2 + "01234567"


@contextmanager
def own_relay():
    with relaying({"index.html": b"", "service-worker.js": b""}) as address:
        yield address + built_in.PATH


@pytest.fixture(params=["built-in", pytest.param("ntfy", marks=pytest.mark.ntfy)])
def relay(request):
    with running_ntfy(*LIMITS, *CAP) if request.param == "ntfy" else own_relay() as address:
        yield address


def request(relay, method, path, body=None):
    address = urlsplit(relay)
    connection = http.client.HTTPConnection(address.netloc, timeout=20)
    connection.request(method, f"{address.path}/{path}", body)
    return connection.getresponse()


def post(relay, text, topic=TOPIC):
    response = request(relay, "POST", f"{topic}?firebase=no", text.encode())
    return response.status, json.loads(response.read())


class Stream:
    def __init__(self, relay, since):
        self.response = request(relay, "GET", f"{TOPIC}/sse?since={since}")
        assert self.response.getheader("Content-Type").startswith("text/event-stream")

    def take(self, count):
        """As a browser's `message` listener would: an event with a name is not one."""
        texts, named = [], False
        while len(texts) < count:
            line = self.response.readline().decode()
            assert line, "The stream has ended."
            if line.startswith("data:") and not named:
                texts.append(json.loads(line[5:])["message"])
            named = line.startswith("event:")
        return texts


def test_a_message_reaches_every_listener_of_its_topic_whole(relay):
    streams, text = [Stream(relay, "all"), Stream(relay, "all")], "+/=Ab9".ljust(MAX_MESSAGE, "x")
    assert post(relay, "elsewhere", topic="other")[0] == post(relay, text)[0] == 200
    assert [stream.take(1) for stream in streams] == [[text], [text]]


def test_a_longer_message_is_refused(relay):
    assert 400 <= post(relay, "x" * (MAX_MESSAGE + 1))[0] < 500


def test_a_message_that_is_cut_off_on_its_way_is_not_passed_on():
    with own_relay() as relay:
        address = urlsplit(relay)
        connection = http.client.HTTPConnection(address.netloc, timeout=20)
        connection.request("POST", f"{address.path}/{TOPIC}", b"half", {"Content-Length": "8"})
        connection.sock.shutdown(socket.SHUT_WR)
        assert connection.getresponse().status == 400
        post(relay, "whole")
        assert Stream(relay, "all").take(1) == ["whole"]


def test_since_gives_what_followed_and_then_goes_on(relay):
    witness = Stream(relay, "all")
    ids = [post(relay, text)[1]["id"] for text in "abc"]
    # ntfy answers a post before it passes it on, so a listener who came at once might get it twice.
    heard = set()
    while heard != set("abc"):
        heard.update(witness.take(1))
    stream = Stream(relay, ids[0])
    assert stream.take(2) == ["b", "c"]
    post(relay, "d")
    assert stream.take(1) == ["d"]


@pytest.mark.parametrize("since", ["all", "forgottenId0"])
def test_an_id_that_it_lacks_gives_all_that_it_holds(relay, since):
    post(relay, "a"), post(relay, "b")
    assert Stream(relay, since).take(2) == ["a", "b"]


@pytest.mark.ntfy
@pytest.mark.parametrize(("limits", "allowed", "is_cap"), [(LIMITS, 59, False), (CAP, 25, True)])
def test_ntfy_tells_its_rate_limit_from_its_daily_cap_and_streams_go_on(limits, allowed, is_cap):
    with running_ntfy(*limits) as relay:
        stream = Stream(relay, "all")
        answers = [post(relay, str(n)) for n in range(70)]
        passed = [status for status, _ in answers].index(429)
        assert allowed <= passed <= allowed + 2  # a slow run earns a request back
        assert (answers[passed][1]["code"] == DAILY_CAP) == is_cap
        heard = set()
        while len(heard) < passed:  # one that is posted as a stream opens can come twice
            heard.update(stream.take(1))
        assert heard == set(map(str, range(passed)))


def test_the_built_in_relay_keeps_a_bounded_number_of_messages_and_listeners(monkeypatch):
    monkeypatch.setattr(built_in, "MAX_MESSAGES", 3)
    monkeypatch.setattr(built_in, "MAX_LISTENERS", 1)
    with own_relay() as relay:
        for text in "abcde":
            post(relay, text)
        stream = Stream(relay, "all")
        assert stream.take(3) == ["c", "d", "e"]
        assert request(relay, "GET", f"{TOPIC}/sse").status == 429
