"""The one undo. It takes back any change, and leaves alone whatever has changed since."""

from collections.abc import Iterable
from functools import partial
from itertools import groupby

from ui.state.formats.fight_records import Stage
from ui.state.formats.history_records import Edit, Undo, UndoneChange
from ui.state.formats.untrusted import Refused, write_json
from ui.state.sheets.changes import change_character
from ui.state.sheets.dying import check_no_death_roll_rests_on
from ui.state.storage.actions import Amended, Change, Written, action
from ui.state.storage.collections import COLLECTIONS, FIGHTS, HISTORY, LOG, REQUESTS, SHEETS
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


def _check_restored(change: Change, name: str, key: str) -> None:
    """Refuses to bring back a roll or a fight that what has happened since has no place for."""
    if name == LOG.name and not (entry := change.get(LOG, key))["aside"]:
        group = entry["roll"]["request"].partition(".")[0]
        fight = change.find(FIGHTS, group)
        answers = (each["answer"] for each in change.all(REQUESTS, f"{group}."))
        if fight and fight["stage"] != Stage.ENDED and key not in answers:
            raise Refused("That has been undone in the fight already.")
    if name == FIGHTS.name:
        running = (Stage.INITIATIVE, Stage.RUNNING)
        games = [e[0] for e in change.glances(FIGHTS).values() if e and e[2] in running]
        if games.count(change.get(FIGHTS, key)["game"]) > 1:
            raise Refused("Another fight is under way. End that first.")


def _check_answers_are_as_left(change: Change, done: Undo) -> None:
    """Or else an answer would count again, and cost again, beside the one that stands now."""
    for edit in done["edits"]:
        name, key, *member = edit["path"]
        request = (
            change.find(REQUESTS, key) if (name, member) == (REQUESTS.name, ["answer"]) else None
        )
        if request and write_json([request["answer"]]) != edit["after"]:
            raise Refused("That roll has been answered again since. Remove that answer first.")


@action
def undo(change: Change, done: Undo) -> None:
    """The Undo that a toast offers. It refuses where it could only seem to work."""
    edited = (edit["path"] for edit in done["edits"] if edit["path"][2:])
    sheets = [key for name, key, *_ in edited if name == SHEETS.name]
    sheets += [each["sheet"] for each in done["changes"]]
    if not all(change.find(SHEETS, key) for key in sheets):
        raise Refused("Its sheet has been deleted. Undo that first.")
    for each in done["changes"]:
        check_no_death_roll_rests_on(change.get(SHEETS, each["sheet"]), each["change"]["id"])
    steps = (
        edit["path"][1]
        for edit in done["edits"]
        if edit["path"][0] == HISTORY.name and edit["after"]
    )
    if not all(change.find(HISTORY, key) for key in steps):
        raise Refused("That has been undone in the fight already.")
    _check_answers_are_as_left(change, done)
    take_back(change, done)
    for edit in done["edits"]:
        if not (edit["path"][2:] or edit["after"]):
            _check_restored(change, *edit["path"])
