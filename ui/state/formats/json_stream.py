"""Reads a JSON object whose members are long lists, one item at a time."""

import codecs
import json
import re
from collections.abc import AsyncIterator
from typing import NamedTuple

from ui.state.formats.untrusted import JSON_STRING, Refused, end_of_container

MAX_ITEM = 4_000_000  # characters
_OTHER_START = "It is not from Dicecall, or other text has been put before its opening “{”."
_CUT_OFF = "It is cut off before its end."
_SCALAR = re.compile(rf'{JSON_STRING}|(?!")[^\s,\]}}"]*+(?=[\s,\]}}"])', re.DOTALL)
_SPACE = re.compile(r"\s*+")


class Member(NamedTuple):
    """A list comes once with the value `[]`, and then once for each item, numbered from 1."""

    name: str
    value: object
    number: int = 0


async def _decoded(chunks: AsyncIterator[bytes]) -> AsyncIterator[str]:
    decoder = codecs.getincrementaldecoder("utf-8-sig")()
    try:
        async for chunk in chunks:
            yield decoder.decode(chunk)
    except UnicodeError:
        raise Refused("It is not text in UTF-8. Save it as UTF-8, and try again.") from None


class _Reader:
    """A window on the text, which holds little more than the item being read."""

    def __init__(self, chunks: AsyncIterator[bytes]) -> None:
        self._texts = _decoded(chunks)
        self._window, self._at, self._lines_passed = "", 0, 0

    async def _read_more(self) -> bool:
        if len(self._window) - self._at > MAX_ITEM:
            raise Refused(f"One of its items is past the limit of {MAX_ITEM:,} characters.")
        text = await anext(self._texts, None)
        self._lines_passed += self._window.count("\n", 0, self._at)
        self._window, self._at = self._window[self._at :] + (text or ""), 0
        return text is not None

    def damage(self, offset: int = 0) -> Refused:
        line = self._lines_passed + self._window.count("\n", 0, self._at + offset) + 1
        return Refused(f"It is damaged: line {line} is not valid JSON.")

    async def peek(self) -> str:
        """The next character that is not space, or nothing at the end."""
        while True:
            if space := _SPACE.match(self._window, self._at):
                self._at = space.end()
            if self._at < len(self._window) or not await self._read_more():
                return self._window[self._at : self._at + 1]

    async def take(self, expected: str) -> str:
        mark = await self.peek()
        if not mark:
            raise Refused(_CUT_OFF)
        if mark not in expected:
            raise self.damage()
        self._at += 1
        return mark

    def _end_of_value(self) -> int | None:
        if self._window.startswith(("[", "{"), self._at):
            return end_of_container(self._window, self._at)
        scalar = _SCALAR.match(self._window, self._at)
        return scalar.end() if scalar else None

    async def value(self) -> object:
        await self.peek()
        while (end := self._end_of_value()) is None:
            if not await self._read_more():
                raise Refused(_CUT_OFF)
        try:
            value = json.loads(self._window[self._at : end])
        except json.JSONDecodeError as error:
            raise self.damage(error.pos) from None
        except ValueError:
            raise Refused("It is damaged: a number is far too long.") from None
        self._at = end
        return value

    async def more(self, closing: str, first: bool) -> bool:
        """Passes a comma, or the bracket that ends a list or an object."""
        if first and await self.peek() != closing:
            return True
        return await self.take(closing if first else "," + closing) == ","


async def members(chunks: AsyncIterator[bytes]) -> AsyncIterator[Member]:
    reader = _Reader(chunks)
    if (first := await reader.peek()) != "{":
        raise Refused(_OTHER_START if first else "It is empty.")
    await reader.take("{")
    names: set[str] = set()
    while await reader.more("}", first=not names):
        name = await reader.value()
        if not isinstance(name, str) or name in names:
            raise reader.damage()
        names.add(name)
        await reader.take(":")
        if await reader.peek() != "[":
            yield Member(name, await reader.value())
            continue
        await reader.take("[")
        yield Member(name, [])
        number = 0
        while await reader.more("]", first=not number):
            number += 1
            yield Member(name, await reader.value(), number)
    if await reader.peek():
        raise reader.damage()
