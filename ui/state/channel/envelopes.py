"""Seals and signs a message for a relay or a link, and undoes that for one that arrives."""

import base64
import hashlib
import struct
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from rules.errors import RollError
from ui.state.channel.earlier_links import EarlierLink
from ui.state.channel.messages import Arrival, Message, PrivatePayload, check_message, check_payload
from ui.state.channel.phrasebook import PHRASEBOOK
from ui.state.formats.shapes import MAX_WHOLE_NUMBER, conform, pack
from ui.state.formats.table_records import MAX_SEATS, Table
from ui.state.formats.untrusted import RAW_DEFLATE, Refused, inflate, read_json, write_json
from ui.state.open_table import is_gms
from ui.state.table.keys import Keys

VERSION = 3
_EARLIER_VERSION = 2  # whose links still open
MAX_MESSAGE = 4095  # the largest body that ntfy keeps as text
MAX_PIECES = 40
MAX_UNPACKED = 500_000
_CHUNK = 3000
_MOST_UNFINISHED = 16
_SIGNATURE = _IDENTITY = 64
_SENDER = _SIGNATURE + 1
_LENGTH = 3
_FOR_A_LINK = b"link"  # signed along with it, so that it cannot be passed off on a relay
_TERM = struct.Struct(">Q8s")
_JUNK = (Refused, RollError, ValueError, struct.error)
_PIECE = struct.Struct(">8sBB")  # the message's digest, this piece's place, and how many
_HEAD = struct.Struct(">B64sQQ")  # version, sender, stamp, key version: fixed in every version


class Outgoing(NamedTuple):
    """A message with its private payloads, ready to be sealed."""

    message: Message
    payloads: Mapping[str, PrivatePayload]  # by the reader's identity
    to_the_gm: bool = False

    @property
    def latest_told(self) -> int:
        """The number of the GM's latest step in it, or of a player's latest command."""
        views = [
            *self.message["views"],
            *(v for each in self.payloads.values() for v in each["views"]),
        ]
        steps = (item["step"] for view in views for item in (*view["feed"], *view["words"]))
        requests = (each for payload in self.payloads.values() for each in payload["join_requests"])
        pending = (each for holder in (self.message, *requests) for each in holder["pending"])
        return max([*steps, *(each["n"] for each in pending)], default=0)


class OtherVersion(Exception):
    """The GM, or someone writing to the GM, speaks another version of the protocol."""

    def __init__(self, sender: str, is_newer: bool) -> None:
        self.sender, self.is_newer = sender, is_newer


def deflated(content: object, shape: type) -> bytes:
    packer = zlib.compressobj(6, wbits=RAW_DEFLATE, zdict=PHRASEBOOK)
    text = write_json(pack(content, shape))
    return packer.compress(text.encode("utf-8", "replace")) + packer.flush()


def _inflated(packed: bytes) -> object:
    return read_json(inflate(packed, MAX_UNPACKED, PHRASEBOOK).decode("utf-8", "replace"))


def _message(packed: bytes, earlier: EarlierLink | None) -> Message:
    data = _inflated(packed)
    return conform(earlier.message(data) if earlier else data, Message, packed=True)


def _payload(packed: bytes, earlier: EarlierLink | None) -> PrivatePayload:
    data = _inflated(packed)
    return conform(earlier.payload(data) if earlier else data, PrivatePayload, packed=True)


def _parts(framed: bytes) -> Iterator[bytes]:
    while framed:
        end = _LENGTH + int.from_bytes(framed[:_LENGTH])
        yield framed[_LENGTH:end]
        framed = framed[end:]


def seal(keys: Keys, table: Table, stamp: int, outgoing: Outgoing, by_link: bool = False) -> bytes:
    """A signed packet. The GM's link can be read by anyone who has it, but for its payloads."""
    members, private = table["members"], outgoing.to_the_gm
    shared = keys.cover if by_link else bytes.fromhex(members["key"])
    parts = [
        keys.seal(
            keys.pair(table["invitation"]["gm"]) if private else shared,
            deflated(outgoing.message, Message),
        ),
        *(
            keys.seal(keys.pair(to), deflated(it, PrivatePayload))
            for to, it in outgoing.payloads.items()
        ),
    ]
    packet = _HEAD.pack(
        VERSION, bytes.fromhex(keys.identity), stamp, 0 if private else members["key_version"]
    )
    packet += _TERM.pack(members["term"], bytes.fromhex(members["term_proof"]))
    packet += b"".join(len(part).to_bytes(_LENGTH) + part for part in parts)
    return keys.sign(_FOR_A_LINK * by_link + packet) + packet


def without_sender(packet: bytes) -> bytes:
    """For a link that names its sender anyway."""
    return packet[:_SENDER] + packet[_SENDER + _IDENTITY :]


def with_sender(packet: bytes, sender: str) -> bytes:
    return packet[:_SENDER] + bytes.fromhex(sender) + packet[_SENDER:]


def wrap(keys: Keys, table: Table, stamp: int, outgoing: Outgoing) -> list[str]:
    """The texts to post to a relay."""
    whole = seal(keys, table, stamp, outgoing)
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

    def _read(
        self, table: Table, whole: bytes, admits: Callable[[str], bool], by_link: bool
    ) -> Arrival | None:
        keys, gm = self._keys, table["invitation"]["gm"]
        signature, packet = whole[:_SIGNATURE], whole[_SIGNATURE:]
        version, identity, stamp, key_version = _HEAD.unpack_from(packet)
        sender, is_gm = identity.hex(), is_gms(table)
        is_readable = version == VERSION or (by_link and version == _EARLIER_VERSION)
        term, proof = _TERM.unpack_from(packet, _HEAD.size) if is_readable else (0, b"")
        is_own = sender == keys.identity and not (is_gm and term > table["members"]["term"])
        if is_own or not (key_version or is_gm):
            return None
        if max(stamp, key_version, term) >= MAX_WHOLE_NUMBER // 2 or not admits(sender):
            return None
        if not keys.is_from(sender, _FOR_A_LINK * by_link + packet, signature):
            return None
        if not is_readable and (sender == gm or is_gm):
            raise OtherVersion(sender, version > VERSION)
        body, *boxes = _parts(packet[_HEAD.size + _TERM.size :])
        if not is_readable or len(boxes) > 2 * MAX_SEATS:
            return None
        boxes = boxes if is_gm or sender == gm else []
        opened = filter(None, (keys.unseal(keys.pair(sender), box) for box in boxes))
        earlier = None if version == VERSION else EarlierLink(table, sender, keys.identity)
        payloads = [_payload(each, earlier) for each in opened][:1]
        held = table["members"]["key"] if key_version == table["members"]["key_version"] else ""
        given = payloads[0]["key"] if payloads and sender == gm else ""
        shared = keys.cover if by_link else bytes.fromhex(given or held)
        key = shared if key_version else keys.pair(sender)
        plain = keys.unseal(key, body) if len(key) == len(keys.cover) else None
        messages = [_message(plain, earlier)] if plain else []
        for message in messages:
            check_message(message)
        for payload in payloads:
            check_payload(payload)
        return {
            "sender": sender,
            "stamp": stamp,
            "key_version": key_version,
            "term": term,
            "term_proof": proof.hex(),
            "pieces": 0 if by_link else -(-len(whole) // _CHUNK),
            "messages": messages,
            "payloads": payloads,
        }

    def open(self, table: Table, text: str, admits: Callable[[str], bool]) -> Arrival | None:
        """`admits` is asked before the signature is checked, which is the costly part."""
        with suppress(*_JUNK):
            if whole := self._whole(text):
                return self._read(table, whole, admits, by_link=False)
        return None

    def open_link(self, table: Table, packet: bytes) -> Arrival | None:
        with suppress(*_JUNK):
            return self._read(table, packet, lambda sender: True, by_link=True)
        return None
