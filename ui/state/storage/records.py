"""Reading what is kept. Views get this much, and so cannot change anything."""

import re
from bisect import bisect_left, insort
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Any, Generic, TypeVar

from rules.game import Game
from ui.state.formats.history_records import number_of
from ui.state.formats.ids import setting_id
from ui.state.formats.table_records import GM, JoinStatus, Table
from ui.state.formats.untrusted import Refused
from ui.state.formats.versions import FromNewerVersion
from ui.state.memo import Memo
from ui.state.storage.collections import (
    GROUPED,
    LOG,
    RETIRED,
    SETTINGS,
    STORED,
    TABLES,
    UPGRADED_TOGETHER,
    Collection,
    R,
)
from ui.state.storage.database import Place, overlay

T = TypeVar("T")


class NotRead(Exception):
    """Something needs an old call's, fight's or table's records, which are not in memory yet.

    Whoever catches it has the store read them, and tries again.
    """

    def __init__(self, group: str) -> None:
        self.group = group


class Records:
    """The records in memory. Of the log, and of old calls and fights, it has only some."""

    def __init__(self, texts: Mapping[Place, str | None] | None = None) -> None:
        self._texts: dict[str, dict[str, str]] = {name: {} for name in STORED}
        self._decoded: dict[Place, tuple[str, Any]] = {}
        self._sorted: dict[str, list[str]] = {}
        self._derived: dict[str, dict[object, Memo[Any]]] = {name: {} for name in STORED}
        self._glances: dict[str, dict[str, tuple[str, ...]]] = {}
        self.unread: set[str] = set()  # old calls and fights, by id
        self.read_from: dict[str, int] = {}  # by table: its earliest step that is in memory
        self.revision = 0  # rises with every change
        self.damaged: set[Place] = set()
        self.newer: set[Place] = set()
        self._take(texts or {})

    def decode(self, collection: Collection[R], key: str, text: str) -> R | None:
        """None for one that cannot be read, which is reported and left as it is."""
        try:
            return collection.decode(key, text)
        except Refused as error:
            unread = self.newer if isinstance(error, FromNewerVersion) else self.damaged
            unread.add(Place(collection.name, key))
            return None

    def require(self, group: str, back_to: int = 0) -> None:
        """That a call's, fight's or table's records are in memory, back to the step so numbered."""
        if group in self.unread or back_to < self.read_from.get(group, 0):
            raise NotRead(group)

    def _held(self, place: Place) -> str | None:
        return self._texts[place.collection].get(place.key)

    def text(self, place: Place) -> str | None:
        text = self._held(place)
        if text is None and place.collection in GROUPED:
            group = place.key.partition(".")[0]
            self.require(group, number_of(place.key) if group in self.read_from else 0)
        return text

    def get(self, collection: Collection[R], key: str) -> R | None:
        place = Place(collection.name, key)
        text = self.text(place)
        if text is None:
            return None
        if place not in self._decoded or self._decoded[place][0] != text:
            self._decoded[place] = (text, self.decode(collection, key, text))
        record: R | None = self._decoded[place][1]
        return record

    find = get  # as a `Change` calls it, so that code which only reads can take either

    def keys(self, collection: Collection[R], prefix: str = "") -> list[str]:
        """Of a table's history, only those that are in memory."""
        if collection.name in GROUPED and (group := prefix.partition(".")[0]) in self.unread:
            raise NotRead(group)
        if (name := collection.name) not in self._sorted:
            self._sorted[name] = sorted(self._texts[name])
        keys = self._sorted[name]
        return keys[bisect_left(keys, prefix) : bisect_left(keys, prefix + "\U0010ffff")]

    def texts(self, name: str) -> Mapping[str, str]:
        """A collection's stored texts by key, none of which is decoded for this."""
        return self._texts[name]

    def each(self, collection: Collection[R], keys: Iterable[str]) -> list[R]:
        return [record for key in keys if (record := self.get(collection, key))]

    def all(self, collection: Collection[R], prefix: str = "") -> list[R]:
        return self.each(collection, self.keys(collection, prefix))

    def derived(self, collection: Collection[R], work: Callable[..., T], *arguments: object) -> T:
        """`work(self, *arguments)`, done again only when they or the collection change."""
        memo: Memo[T] = self._derived[collection.name].setdefault(work, Memo())
        return memo.of(arguments, partial(work, self, *arguments))

    def glance(self, collection: Collection[R], key: str, text: str) -> tuple[str, ...]:
        """Empty for a record that cannot be read."""
        found = re.search(collection.glance, text)
        if not found and (record := self.decode(collection, key, text)):  # of an earlier format
            found = re.search(collection.glance, collection.encode(record))
        return found.groups("") if found else ()

    def glances(self, collection: Collection[R]) -> Mapping[str, tuple[str, ...]]:
        """By key, what each record is listed by. That is far quicker than decoding them."""
        known, texts = self._glances.setdefault(collection.name, {}), self._texts[collection.name]
        for key in texts.keys() - known.keys() if len(known) < len(texts) else ():
            known[key] = self.glance(collection, key, texts[key])
        return known

    def newest_log_id(self) -> str:
        return min(self._texts[LOG.name], default="")

    def outdated(self) -> list[Place]:
        """The stored records that can only be upgraded along with others."""
        found = [Place(name, key) for name in RETIRED for key in self._texts[name]]
        for collection in UPGRADED_TOGETHER:
            earlier = tuple(f'{{"format":{n},' for n in range(1, collection.versions.current))
            texts = self._texts[collection.name].items()
            found += [Place(collection.name, k) for k, text in texts if text.startswith(earlier)]
        return found

    def _open_table(self) -> Table | None:
        texts = self._texts[TABLES.name].items()
        worth_decoding = (key for key, text in texts if '"open_on":""' not in text)
        return next((each for each in self.each(TABLES, worth_decoding) if each["open_on"]), None)

    def table_that_sets_readings(self, game: Game) -> Table | None:
        """The open table at which this device has a player's seat, if it plays that game."""
        table = self.derived(TABLES, Records._open_table)
        if table and table["invitation"]["game"] == game.id:
            members = table["members"]
            if members["status"] == JoinStatus.SEATED and members["seat"] != GM:
                return table
        return None

    def settings(self, game: Game) -> dict[str, str]:
        """The readings that differ from the defaults. A seated player has their GM's."""
        table, differing = self.table_that_sets_readings(game), {}
        for each in game.settings:
            if table:
                value = table["view"]["readings"].get(each.name)
            else:
                stored = self.get(SETTINGS, setting_id(game.id, each.name))
                value = stored["value"] if stored else None
            if value and value in each.options and value != each.first:
                differing[each.name] = value
        return differing

    def _put(self, place: Place, text: str | None) -> None:
        texts, keys = self._texts[place.collection], self._sorted.get(place.collection)
        if keys is not None and text is not None and place.key not in texts:
            insort(keys, place.key)
        elif keys is not None and text is None and place.key in texts:
            del keys[bisect_left(keys, place.key)]
        overlay(texts, {place.key: text})
        self._decoded.pop(place, None)
        self._glances.get(place.collection, {}).pop(place.key, None)
        self._derived[place.collection].clear()

    def _take(self, texts: Mapping[Place, str | None]) -> bool:
        """Whether anything changed."""
        changed = [place for place, text in texts.items() if text != self._held(place)]
        for place in changed:
            self._put(place, texts[place])
            self.damaged.discard(place)
            self.newer.discard(place)
        self.revision += bool(changed)
        return bool(changed)


class Listing(Generic[T]):
    """Some records in order. Each is decoded only if it is looked at."""

    def __init__(self, find: Callable[[str], T | None], keys: Sequence[str]) -> None:
        self._find, self.keys = find, keys

    def __len__(self) -> int:
        return len(self.keys)

    def __iter__(self) -> Iterator[T]:
        return filter(None, map(self._find, self.keys))

    def first(self, count: int) -> list[T]:
        return list(islice(self, count))
