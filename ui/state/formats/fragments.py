"""Packs bytes into a link's fragment: a version, a check, then runs of letters and digits."""

import re
import zlib

from ui.state.formats.ids import ALPHABET
from ui.state.formats.untrusted import RAW_DEFLATE, Refused, inflate

MAX_UNPACKED = 64_000
MAX_LETTERS = 24_000
INCOMPLETE = (
    "This link is incomplete: it was cut short on its way. If its message ends in “Read more”,"
    " tap that and then the link. Or else copy the whole message, and paste it here."
)
CHECK_LENGTH = 6
RUN = 240  # iMessage and Signal stop linking after 301 letters and digits in a row
_LONGEST_GAP = 40  # between two runs, such as a line break and the marks of a quoted e-mail
_GAP = re.compile(rf"(?:%[0-9A-Fa-f]{{2}}|[^0-9A-Za-z#]){{0,{_LONGEST_GAP}}}+([0-9A-Za-z]+)")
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
    return _spell(zlib.crc32(body.encode())).rjust(CHECK_LENGTH, "0")


def checked(letters: str) -> str:
    """With their check in front, and a hyphen after each run."""
    whole = _check(letters) + letters
    return "-".join(whole[start : start + RUN] for start in range(0, len(whole), RUN))


def letters_at(text: str, start: int) -> str:
    """What `checked` was given, however it has been wrapped since. Empty if some are missing.

    Whatever follows a link is told from the link's own end by the check.
    """
    letters, crc = "", 0
    while len(letters) < MAX_LETTERS and (run := _GAP.match(text, start)):
        summed, start = max(len(letters), CHECK_LENGTH), run.end()
        letters += run[1]
        crc = zlib.crc32(letters[summed:].encode(), crc)
        if letters[CHECK_LENGTH:] and crc == _number(letters[:CHECK_LENGTH]):
            return letters[CHECK_LENGTH:]
    return ""


def write_fragment(content: bytes, version: int) -> str:
    # The leading 1 keeps any zero bytes that follow it.
    packed = b"\1" + zlib.compress(content, 9, RAW_DEFLATE)
    body = _spell(int.from_bytes(packed)) if len(packed) < MAX_LETTERS else ""
    if not body or len(body) + CHECK_LENGTH > MAX_LETTERS:
        raise Refused("That is too much for a link.")
    return f"v{version}.{checked(body)}"


def version_of(fragment: str) -> int:
    marker = re.match(r"v([0-9]{1,6})\.", fragment)
    if not marker:
        raise Refused(INCOMPLETE)
    return int(marker[1])


def read_fragment(fragment: str) -> bytes:
    if len(fragment) > 2 * MAX_LETTERS:
        raise Refused(f"This link is longer than the limit of {MAX_LETTERS:,} letters.")
    if not (body := letters_at(fragment, fragment.find(".") + 1)):
        raise Refused(INCOMPLETE)
    number = _number(body)
    return inflate(number.to_bytes((number.bit_length() + 7) // 8)[1:], MAX_UNPACKED)
