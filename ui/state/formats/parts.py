"""Fits text and a link into a chat's messages, and joins the parts of a link again.

A part's fragment is `v4.2of3.`, its own check, a name for the whole, and some of its letters.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from ui.state.formats.fragments import CHECK_LENGTH, INCOMPLETE, RUN, checked, letters_at
from ui.state.formats.ids import derived_id
from ui.state.formats.untrusted import Refused

MAX_MESSAGE = 2000  # past this, Discord makes a file of a message
MAX_PARTS = 20
PART_MARK = r"[0-9]{1,2}of[0-9]{1,2}\."
_MOST_TEXT = 1500  # in a message that also holds a part of a link
_HEAD = re.compile(r"(v[0-9]{1,6}\.)([0-9]{1,2})of([0-9]{1,2})\.")


class Part(NamedTuple):
    whole: str  # the same for each part of one link
    version: str  # as its fragment starts
    place: int  # from 1
    parts: int
    letters: str


def length(text: str) -> int:
    """As chats count it, with an emoji as two."""
    return len(text) + len(re.findall("[\U00010000-\U0010ffff]", text))


def _paragraphs(text: str) -> list[str]:
    """Each is as many whole lines as leave room for a link."""
    half = _MOST_TEXT // 2
    lines = (
        piece
        for line in text.split("\n")
        for piece in (re.findall(f".{{1,{half}}}", line) if length(line) > _MOST_TEXT else [line])
    )
    found = [next(lines)]
    for line in lines:
        if length(f"{found[-1]}\n{line}") <= _MOST_TEXT:
            found[-1] += f"\n{line}"
        else:
            found.append(line)
    return found


def _heading(text: str, place: int, parts: int) -> str:
    return f"{text}\n(Part {place} of {parts})".lstrip("\n")


def _room(text: str, address: str) -> int:
    """How many of a link's letters fit beside this text."""
    longest = f"{_heading(text, MAX_PARTS, MAX_PARTS)}\n{address}v99.{MAX_PARTS}of{MAX_PARTS}."
    return (MAX_MESSAGE - length(longest)) * RUN // (RUN + 1) - 2 * CHECK_LENGTH


def chat_messages(text: str, address: str = "", fragment: str = "") -> list[str]:
    """`address` is the page's, up to its `#`. Each of several has a part of the link."""
    whole = f"{text}\n{address}{fragment}" if fragment else text
    if length(whole) <= MAX_MESSAGE:
        return [whole]
    texts = _paragraphs(text)
    if not fragment:
        return [_heading(each, place, len(texts)) for place, each in enumerate(texts, 1)]
    version, _, runs = fragment.partition(".")
    letters = letters_at(runs, 0)
    while sum(_room(each, address) for each in texts) < len(letters) and texts[MAX_PARTS:] == []:
        texts.append("")
    if len(texts) > MAX_PARTS or min(_room(each, address) for each in texts) < 1:
        raise Refused(f"That is too much for {MAX_PARTS} messages.")
    name, messages = derived_id(letters)[:CHECK_LENGTH], []
    for place, each in enumerate(texts, 1):
        room = _room(each, address)
        own, letters = letters[:room], letters[room:]
        link = f"{address}{version}.{place}of{len(texts)}.{checked(name + own)}"
        messages.append(f"{_heading(each, place, len(texts))}\n{link}")
    return messages


def read_part(fragment: str) -> Part | None:
    """None for a link that is whole."""
    if not (head := _HEAD.match(fragment)):
        return None
    letters, place, parts = letters_at(fragment, head.end()), int(head[2]), int(head[3])
    if not (letters and 1 <= place <= parts <= MAX_PARTS):
        raise Refused(INCOMPLETE)
    return Part(f"{letters[:CHECK_LENGTH]}.{parts}", head[1], place, parts, letters[CHECK_LENGTH:])


def joined_parts(last: Part, letters: Mapping[str, str]) -> str:
    """The whole link's fragment. `letters` has those of every part, by its place."""
    return last.version + checked("".join(letters[str(n + 1)] for n in range(last.parts)))
