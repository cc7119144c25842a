"""The one undo. It takes back any change, and leaves alone whatever has changed since."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import partial
from itertools import groupby

from ui.state.formats.history_records import Edit, Undo
from ui.state.formats.untrusted import Refused
from ui.state.sheets.vitals import adjust_vitals, difference
from ui.state.storage.actions import Change, Counted, Written, action
from ui.state.storage.collections import COLLECTIONS, HISTORY, LOG, SHEETS
from ui.state.storage.database import Place
from ui.state.storage.edits import backwards, differences, without_edits

_ADDED = "[true]"


def _edits(written: Written, counted: Iterable[str]) -> list[Edit]:
    place, before, after = written
    if before is None:
        return [{"path": [*place], "before": "", "after": _ADDED}]
    if after is None:
        return [
            {"path": [*place], "before": COLLECTIONS[place.collection].encode(before), "after": ""}
        ]
    # A vital is put back by its inverse, and a sheet's revision only ever rises.
    apart = (
        [["edited"], *(["values", key] for key in counted)]
        if place.collection == SHEETS.name
        else []
    )
    return [each for each in differences(before, after, place) if each["path"][2:] not in apart]


def undo_of(journal: Iterable[Written | Counted], keep_added: str = "") -> Undo:
    """Works out how to undo all or part of a change.

    Records that it added to the collection `keep_added` will stay.
    """
    records: dict[Place, Written] = {}
    vitals: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for item in journal:
        if isinstance(item, Counted):
            vitals[item.sheet].update(item.amounts)
        else:
            records[item.place] = records.get(item.place, item)._replace(after=item.after)
    changed = (
        each
        for each in records.values()
        if each.before or (each.after and each.place.collection != keep_added)
    )
    return {
        "edits": [
            edit for each in changed for edit in _edits(each, vitals.get(each.place.key, ()))
        ],
        "vitals": {sheet: dict(amounts) for sheet, amounts in vitals.items()},
    }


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
    for sheet_id, amounts in done["vitals"].items():
        adjust_vitals(change, sheet_id, difference({}, amounts))


@action
def undo(change: Change, done: Undo) -> None:
    """The Undo that a toast offers. It refuses where it could only seem to work."""
    edited = (edit["path"] for edit in done["edits"] if edit["path"][2:])
    sheets = {*done["vitals"], *(key for name, key, *_ in edited if name == SHEETS.name)}
    if not all(change.find(SHEETS, key) for key in sheets):
        raise Refused("Its sheet has been deleted. Undo that first.")
    steps = (
        edit["path"][1]
        for edit in done["edits"]
        if edit["path"][0] == HISTORY.name and edit["after"]
    )
    if not all(change.find(HISTORY, key) for key in steps):
        raise Refused("That has been undone in the fight already.")
    take_back(change, done)
