"""Writes a backup a piece at a time, with one record on each line."""

from collections.abc import AsyncIterator
from typing import Any

from ui.state.formats.records import SheetRecord
from ui.state.formats.untrusted import write_json
from ui.state.formats.versions import Versions
from ui.state.storage.collections import COLLECTIONS, RETIRED, SHEETS, Collection
from ui.state.storage.progress import Progress
from ui.state.storage.store import Store

UNREAD = "damaged"  # the list of records that could not be read, each as its stored text


def _own_format(record: Any) -> object:
    return {"format": 1, **record} if isinstance(record, dict) else record


# A migration here is given each record of the file.
# From 2 on, a version changes only which lists there are, and what is upgraded together.
VERSIONS = Versions(_own_format, lambda record: record, lambda record: record)
_HEAD = f'{{\n"app": "dicecall",\n"format": {VERSIONS.current}'


def _line(collection: Collection[Any], record: Any) -> str:
    return write_json({"format": collection.versions.current, **record})


def _unread(name: str, key: str, text: str) -> str:
    return write_json({"table": name, "key": key, "text": text})


def sheet_file(record: SheetRecord) -> str:
    lists = dict.fromkeys(COLLECTIONS, "") | {SHEETS.name: _line(SHEETS, record)}
    return _HEAD + "".join(f',\n"{name}": [{line}]' for name, line in lists.items()) + "\n}\n"


async def backup_text(store: Store, progress: Progress) -> AsyncIterator[str]:
    progress.begin(sum([await store.database.count(name) for name in COLLECTIONS]))
    unread = []
    yield _HEAD
    for name, collection in COLLECTIONS.items():
        yield f',\n"{name}": ['
        separator = "\n"
        async for key, text in store.scan(name):
            if record := store.decode(collection, key, text):
                yield separator + _line(collection, record)
                separator = ",\n"
            else:
                unread.append(_unread(name, key, text))
            await progress.advance(1)
        yield "\n]"
    for name in RETIRED:  # whatever is still there could not be upgraded
        unread += [_unread(name, key, text) for key, text in store.texts(name).items()]
    yield f',\n"{UNREAD}": [\n' + ",\n".join(unread) + "\n]\n}\n"
