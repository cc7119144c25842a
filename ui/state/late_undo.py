"""The Undo that a toast and Settings offer. Play may have gone on since, so it can be refused."""

from typing import NamedTuple

from ui.state.formats.checks import risks_death
from ui.state.formats.fight_records import Fight, Stage
from ui.state.formats.history_records import Edit, Undo
from ui.state.formats.records import LogEntry, SheetRecord
from ui.state.formats.request_records import Request
from ui.state.formats.untrusted import Refused, require
from ui.state.sheets.dying import check_no_death_roll_rests_on
from ui.state.sheets.reading import death_roll_due, is_dead, name_of
from ui.state.sheets.receiving import differences
from ui.state.storage.actions import Change, action
from ui.state.storage.collections import FIGHTS, HISTORY, LOG, REQUESTS, SHEETS, TABLES
from ui.state.storage.records import Records
from ui.state.undo import take_back

_UNDONE_IN_THE_FIGHT = "That has been undone in the fight already."
_SHEET_IS_GONE = "Its sheet has been deleted. Undo that first."


class AsLeft(NamedTuple):
    """What an action left behind, which must still be so when it is undone."""

    requests: list[Request]  # that it changed or added
    new_sheets: list[SheetRecord]
    answers: list[str]  # the ids in the log of those that stood for a request which it deleted


def _edits_to(done: Undo, collection: str) -> list[Edit]:
    return [edit for edit in done["edits"] if edit["path"][0] == collection]


def _is_whole(edit: Edit) -> bool:
    """Whether it added or deleted a record, rather than changed a member."""
    return len(edit["path"]) == 2


def keys_in(done: Undo, collection: str) -> list[str]:
    return list(dict.fromkeys(edit["path"][1] for edit in _edits_to(done, collection)))


def _added(done: Undo, collection: str) -> list[str]:
    return [e["path"][1] for e in _edits_to(done, collection) if _is_whole(e) and e["after"]]


def _deleted(done: Undo, collection: str) -> dict[str, str]:
    """By key, the text that each record had."""
    whole = filter(_is_whole, _edits_to(done, collection))
    return {edit["path"][1]: edit["before"] for edit in whole if not edit["after"]}


def as_left(records: Records, done: Undo) -> AsLeft:
    """For an action that has just been done."""
    deleted = (REQUESTS.decode(*each) for each in _deleted(done, REQUESTS.name).items())
    answers = records.each(LOG, (each["answer"] for each in deleted))
    held = (key for key in keys_in(done, REQUESTS.name) if key in records.texts(REQUESTS.name))
    return AsLeft(
        records.each(REQUESTS, held),
        records.each(SHEETS, _added(done, SHEETS.name)),
        [each["id"] for each in answers],
    )


def _sheets_needed(fight: Fight) -> set[str]:
    """Those of its combatants of which it has no copy of its own."""
    present = (each for each in fight["combatants"].values() if not each["gone"])
    return {each["sheet"] for each in present} - {"", *fight["sheets"]}


def _check_as_left(change: Change, left: AsLeft) -> None:
    for request in left.requests:
        now = change.find(REQUESTS, request["id"]) or request
        # Or else two answers might stand, or one that was judged by another target.
        require(now == request, "That roll has been answered or changed since.")
    for key in left.answers:
        require(change.find(LOG, key), "One of its rolls has been deleted. Undo that first.")
    fights = change.all(FIGHTS) if left.new_sheets else []
    fighting = {key for fight in fights for key in _sheets_needed(fight)}
    for sheet in left.new_sheets:
        today = change.find(SHEETS, sheet["id"])
        is_used = today and (sheet["id"] in fighting or differences(sheet, today))
        require(not is_used, f"{name_of(sheet)} has been used since. Delete its sheet instead.")


def _check_it_applies(change: Change, done: Undo) -> None:
    edited = [edit["path"][1] for edit in _edits_to(done, SHEETS.name) if not _is_whole(edit)]
    for key in (*edited, *(each["sheet"] for each in done["changes"])):
        require(change.find(SHEETS, key), _SHEET_IS_GONE)
    for each in done["changes"]:
        check_no_death_roll_rests_on(change.get(SHEETS, each["sheet"]), each["change"]["id"])
    for edit in _edits_to(done, HISTORY.name):
        require(not edit["after"] or change.find(HISTORY, edit["path"][1]), _UNDONE_IN_THE_FIGHT)


def _check_costs_are_of_rolls_that_stand(change: Change, done: Undo) -> None:
    for key in (e["path"][1] for e in _edits_to(done, LOG.name) if "paid" in e["path"][2:]):
        entry = change.find(LOG, key)
        is_idle = not entry or (entry["aside"] and entry["origin"]["paid"])
        require(not is_idle, "That roll has since been deleted or set aside.")


def _check_restored_roll(change: Change, entry: LogEntry) -> None:
    group = entry["roll"]["request"].partition(".")[0]
    fight = change.find(FIGHTS, group)
    if fight and fight["stage"] != Stage.ENDED:
        answers = (each["answer"] for each in change.all(REQUESTS, f"{group}."))
        require(entry["id"] in answers, _UNDONE_IN_THE_FIGHT)
    told = (item for table in change.all(TABLES) for item in table["view"]["feed"])
    set_aside = {roll["id"] for item in told if item["aside"] for roll in item["rolls"]}
    require(entry["roll"]["id"] not in set_aside, "The GM has set that roll aside since.")


def _check_it_kills_only_the_dying(change: Change, entry: LogEntry) -> None:
    key = entry["origin"]["sheet"]
    was, now = change.records.get(SHEETS, key), change.find(SHEETS, key)
    if was and now and is_dead(now) and not (is_dead(was) or death_roll_due(was)):
        raise Refused(f"{name_of(now)} no longer has to roll for their life.")


def _check_restored_fight(change: Change, fight: Fight) -> None:
    running = (Stage.INITIATIVE, Stage.RUNNING)
    games = [e[0] for e in change.glances(FIGHTS).values() if e and e[2] in running]
    require(games.count(fight["game"]) <= 1, "Another fight is under way. End that first.")
    for key in _sheets_needed(fight) if fight["stage"] != Stage.ENDED else ():
        require(change.find(SHEETS, key), "One of its sheets has been deleted. Undo that first.")


@action
def undo(change: Change, done: Undo, left: AsLeft) -> None:
    """It refuses where it could only seem to work."""
    _check_as_left(change, left)
    _check_it_applies(change, done)
    take_back(change, done)
    _check_costs_are_of_rolls_that_stand(change, done)
    restored = _deleted(done, LOG.name)
    for key in keys_in(done, LOG.name):
        if (entry := change.find(LOG, key)) and not entry["aside"]:
            if key in restored:
                _check_restored_roll(change, entry)
            if risks_death(entry["roll"]):
                _check_it_kills_only_the_dying(change, entry)
    for key in _deleted(done, FIGHTS.name):
        _check_restored_fight(change, change.get(FIGHTS, key))
