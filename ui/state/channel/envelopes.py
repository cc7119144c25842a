"""Seals, signs and splits a message for the relay, and undoes all that for one that arrives."""

import base64
import hashlib
import struct
import zlib
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple, TypeVar

from rules.errors import RollError
from ui.state.channel.messages import Arrival, Message, PrivatePayload, check_message, check_payload
from ui.state.formats.shapes import MAX_WHOLE_NUMBER, conform, pack
from ui.state.formats.table_records import MAX_SEATS, Table
from ui.state.formats.untrusted import Refused, inflate, read_json, write_json
from ui.state.open_table import is_gms
from ui.state.table.keys import Keys

T = TypeVar("T")
VERSION = 2
MAX_MESSAGE = 4095  # the largest body that ntfy keeps as text
MAX_PIECES = 40
MAX_UNPACKED = 500_000
_CHUNK = 3000
_MOST_UNFINISHED = 16
_SIGNATURE = 64
_PIECE = struct.Struct(">8sBB")  # the message's digest, this piece's place, and how many
_HEAD = struct.Struct(">B64sQQ")  # version, sender, stamp, key version: fixed in every version


class Outgoing(NamedTuple):
    """A message with its private payloads, ready to be sealed."""

    message: Message
    payloads: Mapping[str, PrivatePayload]  # by the reader's identity
    to_the_gm: bool = False


class OtherVersion(Exception):
    """The GM, or someone writing to the GM, speaks another version of the protocol."""

    def __init__(self, sender: str, is_newer: bool) -> None:
        self.sender, self.is_newer = sender, is_newer


def deflated(content: object, shape: type) -> bytes:
    return zlib.compress(write_json(pack(content, shape)).encode("utf-8", "replace"), 6, -15)


def _inflated(packed: bytes, shape: type[T]) -> T:
    text = inflate(packed, MAX_UNPACKED)
    return conform(read_json(text.decode("utf-8", "replace")), shape, packed=True)


def _parts(framed: bytes) -> Iterator[bytes]:
    while framed:
        end = 4 + int.from_bytes(framed[:4])
        yield framed[4:end]
        framed = framed[end:]


def wrap(keys: Keys, table: Table, stamp: int, outgoing: Outgoing) -> list[str]:
    private = outgoing.to_the_gm
    key = (
        keys.pair(table["invitation"]["gm"]) if private else bytes.fromhex(table["members"]["key"])
    )
    parts = [
        keys.seal(key, deflated(outgoing.message, Message)),
        *(
            keys.seal(keys.pair(to), deflated(it, PrivatePayload))
            for to, it in outgoing.payloads.items()
        ),
    ]
    version = 0 if private else table["members"]["key_version"]
    packet = _HEAD.pack(VERSION, bytes.fromhex(keys.identity), stamp, version)
    packet += b"".join(len(part).to_bytes(4) + part for part in parts)
    whole = keys.sign(packet) + packet
    chunks = [whole[start : start + _CHUNK] for start in range(0, len(whole), _CHUNK)]
    if len(chunks) > MAX_PIECES:
        raise Refused("That is too much to send to the table.")
    digest = hashlib.sha256(whole).digest()[:8]
    pieces = (_PIECE.pack(digest, n, len(chunks)) + chunk for n, chunk in enumerate(chunks))
    return [base64.b64encode(keys.seal(keys.cover, piece)).decode() for piece in pieces]


class Opener:
    """Joins pieces, checks signatures and unseals. Junk gives None, as cheaply as it can."""

    def __init__(self, keys: Keys) -> None:
        self._keys = keys
        self._unfinished: dict[tuple[bytes, int], dict[int, bytes]] = {}

    def _whole(self, text: str) -> bytes | None:
        if len(text) > MAX_MESSAGE:
            return None
        piece = self._keys.unseal(self._keys.cover, base64.b64decode(text, validate=True))
        if not piece:
            return None
        digest, place, count = _PIECE.unpack_from(piece)
        if not place < count <= MAX_PIECES:
            return None
        chunks = self._unfinished.pop((digest, count), {})
        chunks.setdefault(place, piece[_PIECE.size :])
        if len(chunks) == count:
            return b"".join(chunks[n] for n in range(count))
        kept = list(self._unfinished.items())[-_MOST_UNFINISHED:]
        self._unfinished = dict([*kept, ((digest, count), chunks)])
        return None

    def _read(self, table: Table, whole: bytes, admits: Callable[[str], bool]) -> Arrival | None:
        keys, gm = self._keys, table["invitation"]["gm"]
        signature, packet = whole[:_SIGNATURE], whole[_SIGNATURE:]
        version, identity, stamp, key_version = _HEAD.unpack_from(packet)
        sender, is_gm = identity.hex(), is_gms(table)
        if sender == keys.identity or not (key_version or is_gm):
            return None
        if max(stamp, key_version) >= MAX_WHOLE_NUMBER // 2 or not admits(sender):
            return None
        if not keys.is_from(sender, packet, signature):
            return None
        if version != VERSION and (sender == gm or is_gm):
            raise OtherVersion(sender, version > VERSION)
        body, *boxes = _parts(packet[_HEAD.size :])
        if version != VERSION or len(boxes) > 2 * MAX_SEATS:
            return None
        boxes = boxes if is_gm or sender == gm else []
        opened = filter(None, (keys.unseal(keys.pair(sender), box) for box in boxes))
        payloads = [_inflated(each, PrivatePayload) for each in opened][:1]
        held = table["members"]["key"] if key_version == table["members"]["key_version"] else ""
        given = payloads[0]["key"] if payloads and sender == gm else ""
        key = bytes.fromhex(given or held) if key_version else keys.pair(sender)
        plain = keys.unseal(key, body) if len(key) == len(keys.cover) else None
        messages = [_inflated(plain, Message)] if plain else []
        for message in messages:
            check_message(message)
        for payload in payloads:
            check_payload(payload)
        return {
            "sender": sender,
            "stamp": stamp,
            "key_version": key_version,
            "pieces": -(-len(whole) // _CHUNK),
            "messages": messages,
            "payloads": payloads,
        }

    def open(self, table: Table, text: str, admits: Callable[[str], bool]) -> Arrival | None:
        """`admits` is asked before the signature is checked, which is the costly part."""
        try:
            whole = self._whole(text)
            return self._read(table, whole, admits) if whole else None
        except (Refused, RollError, ValueError, struct.error):
            return None
