"""Imports a backup that has been checked."""

from collections.abc import Container
from functools import partial

from ui.state.formats.files import File
from ui.state.formats.history_records import Undo
from ui.state.formats.ids import random_id
from ui.state.formats.records import EarlierVersion
from ui.state.formats.untrusted import Refused
from ui.state.importing.preview import Conflict, table_or_fight_of
from ui.state.importing.reading import Item, batches
from ui.state.storage.actions import Written
from ui.state.storage.collections import (
    EARLIER_VERSIONS,
    LOG,
    SHEETS,
    TABLES,
)
from ui.state.storage.database import Place, Write
from ui.state.storage.preferences import Preferences
from ui.state.storage.progress import Progress
from ui.state.storage.store import Store
from ui.state.storage.switches import UNFINISHED
from ui.state.table.keys import new_secret
from ui.state.table.seats import as_restored
from ui.state.undo import undo_of


class ChangedMeanwhile(Refused):
    """What the user agreed to replace is no longer what is stored."""


def _unless_stored(text: str, stored: str | None) -> str:
    return stored or text


def _text_after(conflict: Conflict) -> str | None:
    return None if conflict.is_only_here else conflict.theirs.text


def _if_unchanged(conflict: Conflict, stored: str | None) -> str | None:
    if stored not in (conflict.here, None):
        raise ChangedMeanwhile("Something that it would replace has changed in another tab.")
    return _text_after(conflict)


def _versions_replaced(replaced: list[Written], file_name: str, now: int) -> dict[Place, Write]:
    writes: dict[Place, Write] = {}
    for place, before, _ in replaced:
        if place.collection == SHEETS.name:
            key, cause = f"{place.key}.{random_id()}", f"Before {file_name} was imported"
            version = EarlierVersion(id=key, time=now, cause=cause, sheet=before)
            writes[Place(EARLIER_VERSIONS.name, key)] = EARLIER_VERSIONS.encode(version)
    return writes


async def import_file(
    store: Store,
    preferences: Preferences,
    file: File,
    replace: list[Conflict],
    progress: Progress,
    left_out: Container[str] = (),
) -> Undo:
    """New rolls go in by batches, and all else in one last transaction.

    Returns how to put back what was replaced.
    """
    last: dict[Place, Write] = {}
    replaced = [
        Written(
            each.theirs.place, each.own(store), None if each.is_only_here else each.theirs.record
        )
        for each in replace
        if each.own(store) or not each.here
    ]
    preferences.set(UNFINISHED, file.name)
    try:
        async for batch in batches(file, progress):
            if batch[0].collection is TABLES:
                batch = [
                    Item(TABLES, as_restored(item.record, new_secret(), store.clock()))
                    for item in batch
                ]
            new = (item for item in batch if table_or_fight_of(item.place) not in left_out)
            writes = {item.place: partial(_unless_stored, item.text) for item in new}
            if batch[0].collection is LOG:
                await store.write_in_bulk(writes)
            else:
                last.update(writes)
        last.update({each.theirs.place: partial(_if_unchanged, each) for each in replace})
        last.update(_versions_replaced(replaced, file.name, store.clock()))
        await store.write_in_bulk(last)
        preferences.set(UNFINISHED, "")
    finally:
        await store.load()
    store.recalled |= {each.theirs.place.key for each in replace}  # for the offer to undo
    store.hold({each.theirs.place: _text_after(each) for each in replace})
    return undo_of(replaced)
