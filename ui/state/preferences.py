"""Conveniences of this device, such as the roll last used. None of it is in a backup."""

from collections.abc import Callable
from typing import TypeVar

from .untrusted import Refused, conform, read_json, write_json

T = TypeVar("T")
PREFIX = "dicecall.1."


class Preferences:
    def __init__(self, read: Callable[[str], str], write: Callable[[str, str], None]) -> None:
        self._read, self._write = read, write
        self._texts: dict[str, str] = {}

    def get(self, name: str, shape: type[T], default: T) -> T:
        if name not in self._texts:
            self._texts[name] = self._read(PREFIX + name)
        try:
            return conform(read_json(f"[{self._texts[name]}]"), list[shape])[0]  # type: ignore[valid-type]
        except (Refused, IndexError):
            return default

    def set(self, name: str, value: object) -> None:
        text = write_json(value)
        if self._texts.get(name) != text:
            self._texts[name] = text
            self._write(PREFIX + name, text)
