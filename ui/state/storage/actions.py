"""What an action is: a named change to the records, with plain arguments."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any, Concatenate, NamedTuple, ParamSpec

from rules.errors import RollError
from ui.state.formats.change_records import ChangeResult, CharacterChange
from ui.state.formats.history_records import Edit
from ui.state.formats.untrusted import Refused, copy_json
from ui.state.storage.collections import Collection, R
from ui.state.storage.database import Place, Stored, Write, in_turn
from ui.state.storage.edits import with_edits
from ui.state.storage.records import Records

P = ParamSpec("P")


class Intent(NamedTuple):
    """An action with its arguments, ready for `Store.do`."""

    name: str
    arguments: tuple[Any, ...]


class Action(NamedTuple):
    name: str
    arguments: tuple[Any, ...]
    id: str
    time: int


class Written(NamedTuple):
    """A record before and after one write. None where there is no record."""

    place: Place
    before: Any
    after: Any


class Amended(NamedTuple):
    """A recorded change to a character: what stood under its id before, and what it came to."""

    sheet: str
    before: CharacterChange
    result: ChangeResult


class Change:
    """What one action does to the records. None of it counts unless the action runs to its end."""

    def __init__(self, records: Records, action: Action) -> None:
        self.records, self.id, self.time = records, action.id, action.time
        self.after: Stored = {}
        self.writes: dict[Place, Write] = {}
        self.accepted: dict[str, Any] = {}  # by their text, which then need not be read again
        self.journal: list[Written | Amended] = []  # what an undo is worked out from
        self.results: list[Any] = []  # for whoever asked for the action

    def find(self, collection: Collection[R], key: str) -> R | None:
        place = Place(collection.name, key)
        if place not in self.after:
            return self.records.get(collection, key)
        text = self.after[place]
        return self.accepted.get(text) or collection.decode(key, text) if text else None

    def keys(self, collection: Collection[R], prefix: str = "") -> list[str]:
        """In order, with those that this change has added."""
        added = [k for name, k in self.after if name == collection.name and k.startswith(prefix)]
        stored = self.records.keys(collection, prefix)
        return sorted({*stored, *added}) if added else stored

    def each(self, collection: Collection[R], keys: Iterable[str]) -> list[R]:
        return [record for key in keys if (record := self.find(collection, key))]

    def all(self, collection: Collection[R], prefix: str = "") -> list[R]:
        found = (self.find(collection, key) for key in self.keys(collection, prefix))
        return [record for record in found if record]

    def glances(self, collection: Collection[R]) -> Mapping[str, tuple[str, ...]]:
        own = {key: text for (name, key), text in self.after.items() if name == collection.name}
        changed = {k: self.records.glance(collection, k, t) if t else () for k, t in own.items()}
        return {**self.records.glances(collection), **changed}

    def get(self, collection: Collection[R], key: str) -> R:
        record = self.find(collection, key)
        if record is None:
            raise Refused(f"That {collection.noun} has been deleted.")
        return record

    def copy(self, collection: Collection[R], key: str) -> R:
        """One that may be changed freely, since nothing else holds it."""
        record: R = copy_json(self.get(collection, key))
        return record

    def add(self, collection: Collection[R], record: R) -> None:
        """Does nothing if a record has that id."""
        place = Place(collection.name, record["id"])
        if self.after.get(place, self.records.text(place)) is None:
            text = self._encode(collection, record)
            self._write(place, text, lambda stored: stored or text)
            self.journal.append(Written(place, None, self.accepted[text]))

    def edit(self, collection: Collection[R], key: str, edit: Callable[[R], object]) -> None:
        def edited(record: R) -> R:
            edit(record := copy_json(record))
            return record

        self.replace(collection, key, edited)

    def apply(self, collection: Collection[R], key: str, edits: list[Edit]) -> None:
        self.replace(collection, key, partial(with_edits, edits))

    def rely_on(self, collection: Collection[R], key: str) -> None:
        """Changes nothing, but has it reported if another tab turns out to have deleted it."""
        self.get(collection, key)
        place = Place(collection.name, key)
        self._write(place, self.after.get(place) or self.records.text(place), lambda same: same)

    def remove(self, collection: Collection[R], key: str) -> None:
        if record := self.find(collection, key):
            self._write(place := Place(collection.name, key), None, None)
            self.journal.append(Written(place, record, None))

    def rewrite(self, place: Place, text: str | None) -> None:
        """Swaps a stored text for its upgrade, unless another tab has done so first."""
        old = self.records.text(place)
        self._write(place, text, lambda stored: text if stored == old else stored)

    @contextmanager
    def unless_refused(self, *also: type[Exception]) -> Iterator[None]:
        """A refusal inside takes back only what was done inside."""
        kept = dict(self.after), dict(self.writes), list(self.journal), list(self.results)
        refusals: tuple[type[Exception], ...] = (Refused, RollError, *also)
        try:
            yield
        except refusals:
            self.after, self.writes, self.journal, self.results = kept

    @contextmanager
    def without_undo(self) -> Iterator[None]:
        """What is done inside stays true, even if the rest of the action is undone."""
        start = len(self.journal)
        yield
        del self.journal[start:]

    def replace(self, collection: Collection[R], key: str, changed: Callable[[R], R]) -> None:
        """`changed` is run again on the stored copy, so that another tab's edits survive."""

        def merge(stored: str | None) -> str | None:
            if stored == base:
                return text
            try:
                return stored and collection.encode(
                    collection.accept(changed(collection.decode(key, stored)))
                )
            except Refused:
                return stored

        place = Place(collection.name, key)
        base = self.after.get(place) or self.records.text(place) or ""
        earlier = self.get(collection, key)
        text = self._encode(collection, changed(earlier), earlier)
        if text != base:
            self._write(place, text, merge)
            self.journal.append(Written(place, earlier, self.accepted[text]))

    def _encode(self, collection: Collection[R], record: R, earlier: R | None = None) -> str:
        checked = collection.accept(record, earlier)
        self.accepted[text := collection.encode(checked)] = checked
        return text

    def _write(self, place: Place, text: str | None, write: Write) -> None:
        self.after[place] = text
        self.writes[place] = in_turn(self.writes[place], write) if place in self.writes else write


ACTIONS: dict[str, Callable[..., None]] = {}


def action(change: Callable[Concatenate[Change, P], None]) -> Callable[P, Intent]:
    """Marks a function as an action.

    Calling the result only describes the change. `Store.do` makes it.
    """
    ACTIONS[change.__name__] = change

    def intend(*arguments: P.args, **by_name: P.kwargs) -> Intent:
        if by_name:
            raise TypeError("An action takes its arguments by position.")
        return Intent(change.__name__, arguments)

    return intend
