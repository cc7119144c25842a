"""Reads JSON that anyone may have written."""

import json
import re
from typing import Any

MAX_DEPTH = 12
TOO_DEEP = f"It is nested more than {MAX_DEPTH} levels deep."
CUT_OFF = "It is cut off before its end."
FOREIGN = "It is not from Dicecall."
_CONTAINERS = (dict, list)


class Refused(Exception):
    """Something that Dicecall will not do or take, with a message for the user."""


def _refuse_deep_nesting(text: str) -> None:
    """Before parsing, because running out of stack is fatal in a browser."""
    outside_strings = re.sub(r'"(?:[^"\\]++|\\.)*+"?|[^\[\]{}"]++', "", text)
    brackets = outside_strings.translate(str.maketrans("[]{}", "()()"))
    for _ in range(MAX_DEPTH):
        brackets = brackets.replace("()", "")
    if "()" in brackets or brackets.count("(") > MAX_DEPTH:
        raise Refused(TOO_DEEP)


def read_json(text: str) -> object:
    if not text.strip():
        raise Refused("It is empty.")
    if not text.lstrip().startswith(("{", "[")):
        raise Refused(FOREIGN)
    if text.count("[") + text.count("{") > 100:  # any fewer cannot exhaust the stack
        _refuse_deep_nesting(text)
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        rest = text[error.pos :].strip()
        if error.msg.startswith("Unterminated") or (len(rest) < 8 and not rest.endswith("}")):
            raise Refused(CUT_OFF) from None
        raise Refused(f"It is damaged: line {error.lineno} is not valid JSON.") from None
    except ValueError:
        raise Refused("It is damaged: a number is far too long.") from None


def write_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def copy_json(value: Any) -> Any:
    """Of a dict or a list."""
    copy = value.copy()
    for key, member in value.items() if type(value) is dict else enumerate(value):
        if type(member) in _CONTAINERS:
            copy[key] = copy_json(member) if member else member.copy()
    return copy
