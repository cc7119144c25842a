"""Conveniences of this device, such as the roll last used. None of it is in a backup."""

from collections.abc import Callable
from typing import Any, Generic, Protocol, TypeVar

from ui.state.formats.shapes import conform
from ui.state.formats.untrusted import Refused, read_json, write_json
from ui.state.formats.versions import Migration, Versions

T = TypeVar("T")


class Preference(Generic[T]):
    """Declares a preference. Its version is in its key, so an older tab never meets a new shape."""

    def __init__(self, name: str, shape: type[T], default: T, *migrations: Migration) -> None:
        self.name, self.shape, self.default = name, shape, default
        self.versions = Versions(*migrations)

    def key(self, version: int) -> str:
        return f"dicecall.{version}.{self.name}"


class KeyValues(Protocol):
    def read(self, key: str) -> str: ...

    def write(self, key: str, text: str) -> None: ...


class Preferences:
    """Reads and writes preferences. Each is read once, so two tabs keep their own set-ups."""

    def __init__(self, storage: KeyValues) -> None:
        self._storage = storage
        self._values: dict[str, Any] = {}

    def get(self, preference: Preference[T]) -> T:
        if preference.name not in self._values:
            self._values[preference.name] = self._read(preference)
        value: T = self._values[preference.name]
        return value

    def afresh(self, preference: Preference[T]) -> T:
        """For one that tabs share. Where storage is blocked, this tab's own stands."""
        if self._storage.read(preference.key(preference.versions.current)):
            self._values.pop(preference.name, None)
        return self.get(preference)

    def set(self, preference: Preference[T], value: T) -> None:
        if value != self.get(preference):
            self._values[preference.name] = value
            self._storage.write(preference.key(preference.versions.current), write_json(value))

    def update(self, preference: Preference[T], change: Callable[[T], T]) -> None:
        self.set(preference, change(self.get(preference)))

    def _read(self, preference: Preference[T]) -> T:
        for version in range(preference.versions.current, 0, -1):
            if text := self._storage.read(preference.key(version)):
                try:
                    match read_json(f"[{text}]"):
                        case [data]:
                            upgraded = preference.versions.upgrade(data, version)
                            return conform(upgraded, preference.shape)
                except Refused:
                    break
        return preference.default
