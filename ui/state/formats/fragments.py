"""Packs bytes into a link's fragment: a version, a check, then letters and digits."""

import re
import zlib

from ui.state.formats.ids import ALPHABET
from ui.state.formats.plain_links import MAX_LINK
from ui.state.formats.untrusted import RAW_DEFLATE, Refused, inflate

MAX_UNPACKED = 64_000
INCOMPLETE = "This link is incomplete. Ask for it again, and copy all of it."
_CHECK_LENGTH = 6
_BASE = len(ALPHABET)
_GROUP = 40  # letters at a time, since each step on a whole link's number is slow


def _spell(number: int) -> str:
    """Base 62, because chat apps read base 64's `_` and `-` as formatting or punctuation."""
    letters = []
    while number:
        number, group = divmod(number, _BASE**_GROUP)
        for _ in range(_GROUP):
            group, digit = divmod(group, _BASE)
            letters.append(ALPHABET[digit])
    return "".join(reversed(letters)).lstrip("0")


def _number(letters: str) -> int:
    if len(letters) > _GROUP:
        half = len(letters) // 2
        shift: int = _BASE**half
        return _number(letters[:-half]) * shift + _number(letters[-half:])
    number = 0
    for letter in letters:
        number = number * _BASE + ALPHABET.index(letter)
    return number


def _check(body: str) -> str:
    return _spell(zlib.crc32(body.encode())).rjust(_CHECK_LENGTH, "0")


def write_fragment(content: bytes, version: int) -> str:
    # The leading 1 keeps any zero bytes that follow it.
    packed = b"\1" + zlib.compress(content, 9, RAW_DEFLATE)
    body = _spell(int.from_bytes(packed)) if len(packed) < MAX_LINK else ""
    fragment = f"v{version}.{_check(body)}{body}"
    if not body or len(fragment) > MAX_LINK:
        raise Refused("That is too much for a link.")
    return fragment


def version_of(fragment: str) -> int:
    marker = re.match(r"v([0-9]{1,6})\.", fragment)
    if not marker:
        raise Refused(INCOMPLETE)
    return int(marker[1])


def read_fragment(fragment: str) -> bytes:
    if len(fragment) > MAX_LINK + 10:
        raise Refused(f"This link is longer than the limit of {MAX_LINK:,} characters.")
    letters = re.split(r"[^0-9A-Za-z]", fragment.partition(".")[2], maxsplit=1)[0]
    check, body = letters[:_CHECK_LENGTH], letters[_CHECK_LENGTH:]
    if not body or check != _check(body):
        raise Refused(INCOMPLETE)
    number = _number(body)
    return inflate(number.to_bytes((number.bit_length() + 7) // 8)[1:], MAX_UNPACKED)
