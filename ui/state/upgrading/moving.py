"""The records while they are being upgraded together."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from rules.errors import RollError
from ui.state.formats.from_format_2 import Json
from ui.state.formats.untrusted import Refused, read_json, write_json
from ui.state.storage.collections import Collection
from ui.state.storage.database import Place, Stored
from ui.state.storage.records import Records

MISSHAPEN = (Refused, RollError, LookupError, TypeError, AttributeError, ValueError)


class Moving:
    """Reads stored records as plain JSON of a given version, and collects their new texts."""

    def __init__(self, records: Records) -> None:
        self.records = records
        self.texts: Stored = {}  # None for one that goes
        self.failed: list[Place] = []

    def _text(self, name: str, key: str) -> str | None:
        place = Place(name, key)
        return self.texts.get(place, self.records.text(place))

    def keys(self, name: str, prefix: str = "") -> list[str]:
        added = (key for collection, key in self.texts if collection == name)
        every = {*self.records.texts(name), *added}
        return sorted(key for key in every if key.startswith(prefix) and self._text(name, key))

    def keys_at(self, name: str, version: int, prefix: str = "") -> list[str]:
        """Of those that are stored in exactly this version."""
        start = f'{{"format":{version},'
        return [k for k in self.keys(name, prefix) if (self._text(name, k) or "").startswith(start)]

    def stored(self, name: str, key: str) -> Any:
        """With its `format` and its `record`, as they are."""
        return read_json(self._text(name, key) or "")

    def read(self, collection: Collection[Any], key: str, version: int | None = None) -> Any:
        """In that version or, with none, in today's. None if there is no such record."""
        if not self._text(collection.name, key):
            return None
        stored = self.stored(collection.name, key)
        return collection.versions.upgrade(stored["record"], stored["format"], version)

    def write(self, collection: Collection[Any], record: Json, version: int | None = None) -> None:
        """Refuses one that today's Dicecall could not read."""
        text = write_json({"format": version or collection.versions.current, "record": record})
        collection.decode(record["id"], text)
        self.texts[Place(collection.name, record["id"])] = text

    def remove(self, name: str, key: str) -> None:
        self.texts[Place(name, key)] = None

    @contextmanager
    def whole(self, name: str, key: str) -> Iterator[None]:
        """If anything inside fails, none of it is kept, and that record is reported."""
        before = self.texts.copy()
        try:
            yield
        except MISSHAPEN:
            self.texts = before
            self.failed.append(Place(name, key))
