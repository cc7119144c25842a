"""Works out what importing a backup would add and replace. It changes nothing."""

from collections import Counter
from collections.abc import AsyncIterator
from functools import partial
from typing import Any, Literal, NamedTuple

from ui.state.fights.reading import fight_under_way
from ui.state.formats.fight_records import Stage
from ui.state.formats.files import File
from ui.state.formats.records import SheetRecord
from ui.state.formats.table_records import Table
from ui.state.formats.untrusted import Refused
from ui.state.importing.later_play import (
    PlayInBackup,
    group_it_is_of,
    has_moved_on,
    is_of_play,
    is_played_on_at,
    parted_at,
    sheets_at,
    tables_of,
)
from ui.state.importing.reading import Item, batches
from ui.state.open_table import is_a_players_own, is_gms
from ui.state.requests import group_of
from ui.state.sheets.ledger import with_later_ones_void
from ui.state.sheets.reading import name_of
from ui.state.storage.collections import (
    COLLECTIONS,
    FIGHTS,
    GROUPED,
    SHEETS,
    TABLES,
)
from ui.state.storage.database import Place, starting_with
from ui.state.storage.progress import Progress
from ui.state.storage.store import Store
from ui.state.table.keys import new_secret
from ui.state.table.seats import as_restored

MAX_REPLACEMENTS = 5000


class Conflict(NamedTuple):
    """A record that this device has in another version.

    A fight's steps and requests go together, so one that only one side has is a conflict too.
    """

    theirs: Item
    here: str  # empty if this device lacks it
    is_only_here: bool = False  # `theirs` is then this device's, which replacing deletes

    def own(self, store: Store) -> Any:
        collection, record = self.theirs
        return store.decode(collection, record["id"], self.here) if self.here else None


class ImportPreview:
    """What importing a file would do."""

    def __init__(self) -> None:
        self._new: Counter[tuple[str, str]] = Counter()  # by collection, and any table or fight
        self.same = self.different = self.unread = 0
        self.conflicts: list[Conflict] = []
        self.played: list[str] = []  # characters that stay as their seated players have them
        self.played_since = 0  # records of play, which stay because their table has gone on
        self.later_play: list[Conflict] = []  # of a table that has gone on, on another device
        self.play = PlayInBackup()
        self.left_out: set[str] = set()  # tables and fights, to which the file adds nothing unasked
        self.first: Item | None = None

    @property
    def new(self) -> Counter[str]:
        """By collection, how many records it adds."""
        added = Counter[str]()
        for (name, group), count in self._new.items():
            if group not in self.left_out:
                added[name] += count
        return added

    def adds(self, place: Place) -> None:
        self._new[place.collection, table_or_fight_of(place)] += 1

    def differs(self, conflict: Conflict) -> None:
        self.different += 1
        if self.different <= MAX_REPLACEMENTS:
            self.conflicts.append(conflict)

    @property
    def lone_sheet(self) -> SheetRecord | None:
        alone = self.new.total() + self.same + self.different + len(self.played) == 1
        return (
            self.first.record if alone and self.first and self.first.collection is SHEETS else None
        )


def table_or_fight_of(place: Place) -> str:
    """The id that a fight's or a table's steps and requests share with it. Empty for any other."""
    return group_of(place.key) if place.collection in (FIGHTS.name, *GROUPED) else ""


async def _parts_only_here(
    store: Store, in_the_file: dict[str, set[str]]
) -> AsyncIterator[Conflict]:
    """Of the fights that both have."""
    for fight_id in sorted(in_the_file[FIGHTS.name] & store.texts(FIGHTS.name).keys()):
        for name in GROUPED:
            rows = await store.database.read_ranges(name, [starting_with(f"{fight_id}.")])
            for key, text in (row for row in rows if row[0] not in in_the_file[name]):
                if record := store.decode(COLLECTIONS[name], key, text):
                    yield Conflict(Item(COLLECTIONS[name], record), text, is_only_here=True)


def _conflict(store: Store, theirs: Item, here: str) -> Conflict:
    own = store.decode(SHEETS, theirs.place.key, here) if theirs.collection is SHEETS else None
    if own:
        changes = with_later_ones_void(theirs.record["changes"], own["changes"])
        theirs = Item(SHEETS, theirs.record | {"changes": changes})
    return Conflict(theirs, here)


def _leave_out_lost_play(
    store: Store, found: ImportPreview, lost: Table, moved: list[Table]
) -> None:
    """What its players did on the other device, while their table went further on this one."""
    players = sheets_at([lost]) - sheets_at(moved)
    fights = [
        key
        for key, fight in found.play.fights.items()
        if fight.sheets & players and key not in found.left_out
        if fight.is_under_way or fight.began > parted_at(store, lost)
    ]
    found.left_out.update([lost["id"], *fights])
    found.played_since += len(fights)


def _choose_tables(store: Store, found: ImportPreview, differing: list[Conflict]) -> list[Table]:
    """Returns those of the backup's that take the place of this device's."""
    moved, lost = [], []
    for (_, theirs), here, _ in differing:
        own = store.get(TABLES, theirs["id"])
        if own and has_moved_on(store, theirs, own, found.play):
            restored = as_restored(theirs, new_secret(), store.clock())
            found.later_play.append(Conflict(Item(TABLES, restored), here))
            moved.append(theirs)
        else:
            found.same += 1  # this device knows best who has a seat now
            if own and is_gms(own) and own["members"]["term"] != theirs["members"]["term"]:
                lost.append(theirs)
    for each in lost:
        _leave_out_lost_play(store, found, each, moved)
    return moved


def _goes_with(
    store: Store, conflict: Conflict, moved: list[Table], staying: list[Table]
) -> Literal["the backup", "this device", "neither"]:
    """Whose table a record belongs to. With neither, the user chooses."""
    collection, theirs = conflict.theirs
    if not (moved or staying):
        return "neither"
    own = conflict.own(store) or theirs
    if collection is SHEETS and any(is_played_on_at(store, each, theirs, own) for each in moved):
        return "the backup"
    if not (is_of_play(collection, own) or is_of_play(collection, theirs)):
        return "neither"
    group = group_it_is_of(collection, theirs)
    tables = tables_of(store, group, moved + staying)
    if any(each in moved for each in tables):
        return "the backup"
    return "this device" if (tables if group else staying) else "neither"


def _end_abandoned_fights(
    store: Store, found: ImportPreview, moved: list[Table], staying: list[Table]
) -> None:
    """One that was begun only here would be under way again, at a table that went on without it."""
    for table in moved:
        fight = fight_under_way(store, table["invitation"]["game"])
        if not fight or fight["id"] in found.play.fights:
            continue
        if tables_of(store, fight["id"], moved + staying) == [table]:
            here = store.text(Place(FIGHTS.name, fight["id"])) or ""
            found.later_play.append(Conflict(Item(FIGHTS, fight | {"stage": Stage.ENDED}), here))


def _settle_tables(store: Store, found: ImportPreview, held: list[Conflict]) -> None:
    """A table, its play and its players' sheets go together, from whichever has gone further.

    `held` are the tables, and the seated players' sheets, that differ.
    """
    moved = _choose_tables(store, found, [e for e in held if e.theirs.collection is TABLES])
    hosted = (each for each in store.all(TABLES) if is_gms(each) and each["members"]["seats"])
    staying = [each for each in hosted if all(each["id"] != other["id"] for other in moved)]
    unseated_there = sheets_at(store.each(TABLES, (e["id"] for e in moved))) - sheets_at(staying)
    coming = sheets_at(moved) | unseated_there
    for each in (each for each in held if each.theirs.collection is SHEETS):
        if each.theirs.record["id"] in coming:
            found.later_play.append(each)
        else:
            found.played.append(name_of(each.theirs.record))
    conflicts, found.conflicts = found.conflicts, []
    for each in conflicts:
        match _goes_with(store, each, moved, staying):
            case "the backup":
                found.later_play.append(each)
            case "this device":
                found.played_since += 1
            case "neither":
                found.conflicts.append(each)
    found.different -= len(conflicts) - len(found.conflicts)
    _end_abandoned_fights(store, found, moved, staying)


async def preview_import(store: Store, file: File, progress: Progress) -> ImportPreview:
    """Checks the whole file and changes nothing."""
    found, held = ImportPreview(), list[Conflict]()
    seen: dict[str, set[str]] = {name: set() for name in COLLECTIONS}

    def count_unread() -> None:
        found.unread += 1

    await store.queue.settled()
    fights_here = set(store.keys(FIGHTS))
    found.left_out |= fights_here
    async for batch in batches(file, progress, count_unread):
        collection, found.first = batch[0].collection, found.first or batch[0]
        stored = await store.database.get(collection.name, [item.place.key for item in batch])
        for item, here in zip(batch, stored, strict=True):
            key = item.place.key
            if key in seen[collection.name]:
                raise Refused(f"It is damaged: the same {collection.noun} is in it twice.")
            seen[collection.name].add(key)
            found.play.note(collection, item.record)
            if here is None and table_or_fight_of(item.place) in fights_here:
                found.differs(Conflict(item, ""))
            elif here is None:
                found.adds(item.place)
            elif here == item.text or store.decode(collection, key, here) == item.record:
                found.same += 1
            elif item.place in store.newer:
                found.same += 1  # a later Dicecall's record is never replaced
            elif collection is TABLES or (collection is SHEETS and is_a_players_own(store, key)):
                held.append(Conflict(item, here))
            else:
                found.differs(_conflict(store, item, here))
            await progress.advance()
    async for conflict in _parts_only_here(store, seen):
        found.differs(conflict)
    await store.once_read(partial(_settle_tables, store, found, held))
    return found
