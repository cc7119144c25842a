"""Reads JSON that anyone may have written, and checks it against a declared shape."""

import json
import re
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, get_args, get_origin, is_typeddict

from rules.errors import quoted

MAX_DEPTH = 12
MAX_STRING = 6000
MAX_WHOLE_NUMBER = 10**13

T = TypeVar("T")


class Refused(Exception):
    """Something that Dicecall will not do or take, with a message for the user."""


class Misshapen(Refused):
    def __init__(self, problem: str, place: str = "") -> None:
        super().__init__(f"It is damaged: {place.strip('.') or 'its content'} {problem}.")
        self.problem, self.place = problem, place


def _refuse_deep_nesting(text: str) -> None:
    """Before parsing, because running out of stack is fatal in a browser."""
    outside_strings = re.sub(r'"(?:[^"\\]++|\\.)*+"?|[^\[\]{}"]++', "", text)
    brackets = outside_strings.translate(str.maketrans("[]{}", "()()"))
    for _ in range(MAX_DEPTH):
        brackets = brackets.replace("()", "")
    if "()" in brackets or brackets.count("(") > MAX_DEPTH:
        raise Refused(f"It is nested more than {MAX_DEPTH} levels deep.")


def read_json(content: bytes | str) -> object:
    try:
        text = (
            content if isinstance(content, str) else content.decode(json.detect_encoding(content))
        )
    except UnicodeDecodeError as error:
        cut = error.end == len(error.object)
        raise Refused("It is cut off." if cut else "It is not text in UTF-8 or UTF-16.") from None
    if not text.strip():
        raise Refused("It is empty.")
    if not text.lstrip().startswith(("{", "[")):
        raise Refused("It is not from Dicecall.")
    if text.count("[") + text.count("{") > 100:  # any fewer cannot exhaust the stack
        _refuse_deep_nesting(text)
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        rest = text[error.pos :].strip()
        if error.msg.startswith("Unterminated") or (len(rest) < 8 and not rest.endswith("}")):
            raise Refused("It is cut off before its end.") from None
        raise Refused(f"It is damaged: line {error.lineno} is not valid JSON.") from None
    except ValueError:
        raise Refused("It is damaged: a number is far too long.") from None


def write_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _scalar_reader(shape: type) -> Callable[[Any], Any]:
    expected = {str: "text", int: "a whole number", bool: "true or false"}[shape]

    size: Callable[[Any], int] = len if shape is str else abs
    limit = MAX_STRING if shape is str else MAX_WHOLE_NUMBER

    def read(value: Any) -> Any:
        if type(value) is not shape:
            raise Misshapen(f"should be {expected}")
        if size(value) > limit:
            raise Misshapen("is past the size limit")
        return value

    return read


@cache
def _reader(shape: Any, packed: bool) -> Callable[[Any], Any]:
    container, is_record = get_origin(shape), is_typeddict(shape)
    if not container and not is_record:
        return _scalar_reader(shape)
    members = {k: _reader(s, packed) for k, s in shape.__annotations__.items()} if is_record else {}
    item = None if is_record else _reader(get_args(shape)[-1], packed)

    def read(value: Any) -> Any:
        if is_record and packed and type(value) is list and len(value) == len(members):
            value = dict(zip(members, value, strict=True))
        if type(value) is not (container or dict):
            raise Misshapen("has the wrong form")
        if is_record and value.keys() != members.keys():
            odd = min(value.keys() ^ members.keys())
            raise Misshapen(f"{'lacks' if odd in members else 'has an unknown'} {quoted(odd)}")
        checked = {}
        for key, member in enumerate(value) if container is list else value.items():
            try:
                checked[key] = (item or members[key])(member)
            except Misshapen as error:
                raise Misshapen(error.problem, f".{str(key)[:24]}{error.place}") from None
        return list(checked.values()) if container is list else checked

    return read


def conform(value: object, shape: type[T], packed: bool = False) -> T:
    """A checked copy. The shape is built of TypedDict, list, dict, str, int and bool."""
    checked: T = _reader(shape, packed)(value)  # type: ignore[arg-type]
    return checked


def pack(value: Any, shape: Any) -> object:
    """Only the shape's own members, as lists in their declared order, to keep links short."""
    if is_typeddict(shape):
        return [pack(value[key], member) for key, member in shape.__annotations__.items()]
    if get_origin(shape) is list:
        return [pack(item, get_args(shape)[0]) for item in value]
    return value
