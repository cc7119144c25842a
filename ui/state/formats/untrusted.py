"""Reads JSON that anyone may have written."""

import json
import re
import zlib
from collections.abc import Sized
from typing import Any

MAX_DEPTH = 20
FOREIGN = "It is not from Dicecall."
JSON_STRING = r'"(?:[^"\\]++|\\.)*+"'
RAW_DEFLATE = -15
_CONTAINERS = (dict, list)


class Refused(Exception):
    """Something that Dicecall will not do or take, with a message for the user."""


def require(holds: object, problem: str) -> None:
    if not holds:
        raise Refused(problem)


def at_most(limit: int, items: Sized, what: str) -> None:
    if len(items) > limit:
        raise Refused(f"The limit is {limit:,} {what}.")


def _container(depth: int) -> str:
    """A pattern for a list or an object of at most that depth, which may be cut short."""
    inner = f"|{_container(depth - 1)}" if depth > 1 else ""
    end = r"([\]}])" if depth == MAX_DEPTH else r"[\]}]"
    return rf'[\[{{](?:[^\[\]{{}}"]++|{JSON_STRING}|".*+{inner})*+(?:{end}|\Z)'


_SHALLOW = re.compile(rf"\s*+{_container(MAX_DEPTH)}", re.DOTALL)


def end_of_container(text: str, start: int = 0) -> int | None:
    """Where the list or object at `start` ends, or None if the text stops first.

    It refuses deep nesting before any parser sees it: a browser cannot survive a stack overflow.
    """
    if not (found := _SHALLOW.match(text, start)):
        raise Refused(f"It is nested more than {MAX_DEPTH} levels deep.")
    return found.end() if found[1] else None


def read_json(text: str) -> object:
    if not text.lstrip().startswith(("{", "[")):
        raise Refused(FOREIGN)
    if text.count("[") + text.count("{") > 100:  # any fewer cannot exhaust the stack
        end_of_container(text)
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise Refused(f"It is damaged: line {error.lineno} is not valid JSON.") from None
    except ValueError:
        raise Refused("It is damaged: a number is far too long.") from None


def inflate(packed: bytes, limit: int, dictionary: bytes = b"") -> bytes:
    """Raw DEFLATE, unpacked no further than `limit` bytes."""
    inflater = zlib.decompressobj(RAW_DEFLATE, dictionary)
    try:
        content = inflater.decompress(packed, limit + 1)
    except zlib.error:
        content = b""
    if len(content) > limit:
        raise Refused(f"It holds more than the limit of {limit:,} bytes.")
    if not inflater.eof:
        raise Refused("It is incomplete.")
    return content


def write_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def copy_json(value: Any) -> Any:
    """A deep copy of a dict or a list, several times quicker than `copy.deepcopy`."""
    copy = value.copy()
    for key, member in value.items() if type(value) is dict else enumerate(value):
        if type(member) in _CONTAINERS:
            copy[key] = copy_json(member) if member else member.copy()
    return copy
