"""The small part of ntfy's protocol that a live table uses, from bounded memory."""

import json
import re
import secrets
import threading
import time
from collections import deque
from collections.abc import Iterator
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from itertools import takewhile
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

PATH = "relay"
MAX_BODY = 4095
MAX_MESSAGES = 4000  # over all topics, so at most 16 MB
MAX_LISTENERS = 100
_KEEP_SECONDS = 12 * 3600
_KEEPALIVE_SECONDS = 45
_ROUTE = re.compile(rf".*/{PATH}/([-\w]{{1,64}})(/sse)?", re.ASCII)


class Message(NamedTuple):
    place: int
    id: str
    time: int
    topic: str
    text: str

    def as_json(self) -> str:
        known = {"id": self.id, "time": self.time, "topic": self.topic}
        return json.dumps({**known, "event": "message", "message": self.text})


class Relay:
    def __init__(self) -> None:
        self._messages: deque[Message] = deque(maxlen=MAX_MESSAGES)
        self._changed = threading.Condition()
        self._count = 0
        self.closed = False
        self.listeners = threading.BoundedSemaphore(MAX_LISTENERS)

    def publish(self, topic: str, text: str) -> Message:
        with self._changed:
            self._count += 1
            message = Message(self._count, secrets.token_hex(6), int(time.time()), topic, text)
            self._messages.append(message)
            self._changed.notify_all()
        return message

    def place_of(self, topic: str, since: str) -> int:
        """As in ntfy, an id that is no longer held gives all that is."""
        with self._changed:
            known = (m.place for m in self._messages if (m.topic, m.id) == (topic, since))
            return next(known, 0) if since else self._count

    def _after(self, topic: str, place: int) -> list[Message]:
        """Every listener wakes for every message, so only the new ones are looked at."""
        latest = takewhile(lambda message: message.place > place, reversed(self._messages))
        return [message for message in latest if message.topic == topic][::-1]

    def follow(self, topic: str, place: int) -> Iterator[list[Message]]:
        """An empty list comes when it is time to show that the stream is alive."""
        spoke = time.monotonic()
        while True:
            with self._changed:
                if self._count == place and not self.closed:
                    self._changed.wait(max(spoke + _KEEPALIVE_SECONDS - time.monotonic(), 0))
                if self.closed:
                    return
                oldest = time.time() - _KEEP_SECONDS
                new, place = self._after(topic, place), self._count
            if new or time.monotonic() - spoke >= _KEEPALIVE_SECONDS:
                spoke = time.monotonic()
                yield [message for message in new if message.time >= oldest]

    def close(self) -> None:
        with self._changed:
            self.closed = True
            self._changed.notify_all()


def _answer(handler: BaseHTTPRequestHandler, status: HTTPStatus, body: str = "") -> None:
    content = (body or json.dumps({"http": status, "error": status.phrase})).encode()
    handler.send_response(status)
    handler.send_header("Content-Type", "application/json")
    handler.send_header("Content-Length", str(len(content)))
    if status != HTTPStatus.OK:
        handler.send_header("Connection", "close")  # the request's body may be unread
    handler.end_headers()
    handler.wfile.write(content)


def take_post(handler: BaseHTTPRequestHandler, relay: Relay | None) -> None:
    route = _ROUTE.fullmatch(urlsplit(handler.path).path)
    length = handler.headers.get("Content-Length", "")
    if not relay or not route or route[2]:
        _answer(handler, HTTPStatus.NOT_FOUND)
    elif not re.fullmatch(r"[0-9]{1,12}", length):
        _answer(handler, HTTPStatus.LENGTH_REQUIRED)
    elif int(length) > MAX_BODY:
        _answer(handler, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
    elif len(body := handler.rfile.read(int(length))) < int(length):
        _answer(handler, HTTPStatus.BAD_REQUEST)
    else:
        text = body.decode("utf-8", "replace")
        _answer(handler, HTTPStatus.OK, relay.publish(route[1], text).as_json())


def stream(handler: BaseHTTPRequestHandler, relay: Relay | None) -> bool:
    """False if the request is not for a topic's stream."""
    address = urlsplit(handler.path)
    route = _ROUTE.fullmatch(address.path)
    if not (relay and route and route[2]):
        return False
    if not relay.listeners.acquire(blocking=False):
        _answer(handler, HTTPStatus.TOO_MANY_REQUESTS)
        return True
    try:
        place = relay.place_of(route[1], parse_qs(address.query).get("since", [""])[0])
        handler.send_response(HTTPStatus.OK)
        handler.send_header("Content-Type", "text/event-stream; charset=utf-8")
        handler.send_header("Cache-Control", "no-store")
        handler.send_header("Connection", "close")
        handler.end_headers()
        handler.wfile.write(b": open\n\n")
        for messages in relay.follow(route[1], place):
            events = "".join(f"data: {message.as_json()}\n\n" for message in messages)
            handler.wfile.write(
                (events or 'event: keepalive\ndata: {"event": "keepalive"}\n\n').encode()
            )
    finally:
        relay.listeners.release()
    return True
