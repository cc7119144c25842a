"""The one undo. It takes back any change, and leaves alone whatever has changed since."""

from collections.abc import Iterable
from functools import partial
from itertools import groupby

from ui.state.formats.history_records import Edit, Undo, UndoneChange
from ui.state.formats.untrusted import Refused
from ui.state.sheets.changes import change_character
from ui.state.storage.actions import Amended, Change, Written
from ui.state.storage.collections import COLLECTIONS, LOG, SHEETS
from ui.state.storage.database import Place
from ui.state.storage.edits import backwards, differences, without_edits

_ADDED = "[true]"
_ONLY_RISES = [SHEETS.name, "edited"]  # a collection, and a member of its records


def _edits(written: Written) -> list[Edit]:
    place, before, after = written
    if before is None:
        return [{"path": [*place], "before": "", "after": _ADDED}]
    if after is None:
        return [
            {"path": [*place], "before": COLLECTIONS[place.collection].encode(before), "after": ""}
        ]
    edits = differences(before, after, place)
    return [each for each in edits if each["path"][::2] != _ONLY_RISES]


def undo_of(journal: Iterable[Written | Amended], keep_added: str = "") -> Undo:
    """Works out how to undo all or part of an action.

    Records that it added to the collection `keep_added` will stay.
    """
    records: dict[Place, Written] = {}
    changes: dict[tuple[str, str], UndoneChange] = {}
    for item in journal:
        if isinstance(item, Amended):
            undone = UndoneChange(sheet=item.sheet, change=item.before, was=item.result)
            changes.setdefault((item.sheet, item.before["id"]), undone)["was"] = item.result
        else:
            records[item.place] = records.get(item.place, item)._replace(after=item.after)
    changed = (
        each
        for each in records.values()
        if each.before or (each.after and each.place.collection != keep_added)
    )
    edits = [edit for each in changed for edit in _edits(each)]
    return Undo(edits=edits, changes=list(changes.values()))


def take_back(change: Change, done: Undo) -> None:
    """Undoes a change. A record that is gone is passed over."""
    for (name, key), grouped in groupby(done["edits"], lambda edit: edit["path"][:2]):
        collection = COLLECTIONS.get(name)
        edits: list[Edit] = [{**edit, "path": edit["path"][2:]} for edit in grouped]
        if not collection:
            raise Refused("That cannot be undone.")
        if edits[0]["path"]:
            if not change.find(collection, key):
                continue
            if collection is LOG:  # a ruling goes with what followed, though its reason has changed
                change.apply(LOG, key, backwards(edits))
            else:
                change.replace(collection, key, partial(without_edits, edits))
        elif edits[0]["before"]:
            change.add(collection, collection.decode(key, edits[0]["before"]))
        else:
            change.remove(collection, key)
    for each in reversed(done["changes"]):
        change_character(change, each["sheet"], each["change"], each["was"])
