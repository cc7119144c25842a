"""Checks parsed JSON against a declared shape."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from functools import cache
from types import UnionType
from typing import Any, Literal, TypeVar, get_args, get_origin, is_typeddict

from rules.errors import quoted
from ui.state.formats.untrusted import Refused, copy_json

MAX_STRING = 6000
MAX_WHOLE_NUMBER = 10**13

T = TypeVar("T")
Reader = Callable[[Any, Any], Any]  # of a value, and its earlier version or None


class Misshapen(Refused):
    def __init__(self, problem: str, place: str = "") -> None:
        super().__init__(f"It is damaged: {place.strip('.') or 'its content'} {problem}.")
        self.problem, self.place = problem, place

    def under(self, key: object) -> "Misshapen":
        return Misshapen(self.problem, f".{str(key)[:24]}{self.place}")


def _scalar(shape: type) -> Reader:
    expected = {str: "text", int: "a whole number", bool: "true or false"}[shape]
    size: Callable[[Any], int] = len if shape is str else abs
    limit = MAX_STRING if shape is str else MAX_WHOLE_NUMBER

    def read(value: Any, earlier: Any) -> Any:
        if type(value) is not shape:
            raise Misshapen(f"should be {expected}")
        if size(value) > limit:
            raise Misshapen("is past the size limit")
        return value

    return read


def _word(shape: type[StrEnum]) -> Reader:
    members = {member.value: member for member in shape}

    def read(value: Any, earlier: Any) -> StrEnum:
        if not isinstance(value, str) or value not in members:
            raise Misshapen("is not one of the known words")
        return members[value]

    return read


def _container(container: type, item: Reader) -> Reader:
    def read(value: Any, earlier: Any) -> Any:
        if type(value) is not (dict if container is dict else list):
            raise Misshapen("has the wrong form")
        if not value:
            return container()
        if value is earlier:
            return value
        checked, known = {}, earlier if type(earlier) is dict else {}
        for key, member in value.items() if type(value) is dict else enumerate(value):
            try:
                checked[key] = item(member, known.get(key))
            except Misshapen as error:
                raise error.under(key) from None
        return checked if container is dict else container(checked.values())

    return read


def _record(members: dict[str, Reader], as_list: bool) -> Reader:
    def read(value: Any, earlier: Any) -> Any:
        if earlier and value is earlier:
            return value
        if as_list and type(value) is list and len(value) == len(members):
            value = dict(zip(members, value, strict=True))
        if type(value) is not dict:
            raise Misshapen("has the wrong form")
        if value.keys() != members.keys():
            odd = min(value.keys() ^ members.keys())
            raise Misshapen(f"{'lacks' if odd in members else 'has an unknown'} {quoted(odd)}")
        checked = {}
        for key, read_member in members.items():
            try:
                checked[key] = read_member(value[key], earlier and earlier[key])
            except Misshapen as error:
                raise error.under(key) from None
        return checked

    return read


def _one_of(shapes: tuple[Any, ...]) -> Reader:
    """For records that are told apart by their `kind`, which each declares as a `Literal`."""
    readers = {
        kind: _reader(shape, False)
        for shape in shapes
        for kind in get_args(shape.__annotations__["kind"])
    }

    def read(value: Any, earlier: Any) -> Any:
        kind = value.get("kind") if type(value) is dict else None
        if not isinstance(kind, str) or kind not in readers:
            raise Misshapen("is not of a known kind")
        return readers[kind](value, None)

    return read


@cache
def _reader(shape: Any, packed: bool) -> Reader:
    if get_origin(shape) is UnionType:
        return _one_of(get_args(shape))
    if get_origin(shape) is Literal:
        return _scalar(str)  # `_one_of` has checked it
    if container := get_origin(shape):
        return _container(
            container, _reader(get_args(shape)[1 if container is dict else 0], packed)
        )
    if issubclass(shape, StrEnum):
        return _word(shape)
    if not is_typeddict(shape) and not issubclass(shape, tuple):
        return _scalar(shape)
    members = {key: _reader(member, packed) for key, member in shape.__annotations__.items()}
    if is_typeddict(shape):
        return _record(members, packed)
    read = _record(members, as_list=True)

    def read_tuple(value: Any, earlier: Any) -> Any:
        """Members that have a default may be missing from its end, as in an earlier release's."""
        if type(value) is list and (missing := shape._fields[len(value) :]):
            defaults = [shape._field_defaults.get(name) for name in missing]
            value = [*value, *copy_json(defaults)]
        return shape(**read(value, None))

    return read_tuple


def conform(value: object, shape: type[T], packed: bool = False, earlier: T | None = None) -> T:
    """A checked copy. Shapes are TypedDicts, NamedTuples, containers, StrEnums and scalars.

    Parts that it shares with `earlier`, a checked version, are neither copied nor checked again.
    """
    checked: T = _reader(shape, packed)(value, earlier)  # type: ignore[arg-type]
    return checked


@cache
def _packer(shape: Any) -> Callable[[Any], object]:
    if is_typeddict(shape):
        members = [(key, _packer(member)) for key, member in shape.__annotations__.items()]
        return lambda value: [write(value[key]) for key, write in members]
    if get_origin(shape) is list:
        item = _packer(get_args(shape)[0])
        return lambda value: list(map(item, value))
    if get_origin(shape) is dict:
        item = _packer(get_args(shape)[1])
        return lambda value: {key: item(each) for key, each in value.items()}
    return lambda value: value


def pack(value: Any, shape: Any) -> object:
    """Only the shape's own members, as lists in their declared order, to keep links short."""
    return _packer(shape)(value)


def only(shape: type[T], record: Mapping[str, object]) -> T:
    """The record, less any member that the shape lacks."""
    return shape(**{key: record[key] for key in shape.__annotations__})
