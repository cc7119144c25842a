"""Every change to the log."""

from rules.catalog import KINDS, game_of
from ui.state.formats.ids import log_id
from ui.state.formats.records import LogEntry, Ruling
from ui.state.rolling.judging import entry_of, shown_of, with_targets
from ui.state.rolling.prepared import with_settings
from ui.state.rolling.throwing import NewRoll
from ui.state.sheets.actions import adjust_vitals
from ui.state.sheets.reading import vitals
from ui.state.storage.actions import Change, action
from ui.state.storage.collections import LOG, SHEETS


def _charge(change: Change, sheet_id: str, costs: dict[str, int]) -> dict[str, int]:
    """What it came to, which a vital's upper limit can cut short."""
    before = change.find(SHEETS, sheet_id)
    if not before or not costs:
        return {}
    adjust_vitals(change, sheet_id, costs)
    was, now = vitals(before), vitals(change.get(SHEETS, sheet_id))
    return {key: (now[key].now or 0) - (was[key].now or 0) for key in costs if key in now}


def write_to_log(change: Change, throws: list[NewRoll]) -> None:
    """Logs each roll that is not there yet, and charges its sheet."""
    newest = min([*logged(change), change.records.newest_log_id()], key=lambda key: key or "~")
    for each in throws:
        roll, origin = each["roll"], each["origin"].copy()
        just_logged = (key for key in logged(change) if key.endswith(roll["id"]))
        keys = (*change.records.log_ids_of(roll["id"]), *just_logged)
        same_id = (change.find(LOG, key) for key in keys)
        if all(entry["roll"]["faces"] != roll["faces"] for entry in same_id if entry):
            origin["costs"] = _charge(change, origin["sheet"], origin["costs"])
            newest = log_id(change.time, newest, roll["id"])
            change.add(LOG, entry_of(change.records, roll, origin, newest, change.time))


@action
def log_throws(change: Change, throws: list[NewRoll]) -> None:
    write_to_log(change, throws)


def log_as_judged(change: Change, thrown: NewRoll) -> None:
    """For a roll that may be in the log already, against other targets or none."""
    roll = thrown["roll"]

    def judge(entry: LogEntry) -> None:
        if entry["roll"]["faces"] == roll["faces"]:
            entry["roll"].update({"fields": roll["fields"], "aims": roll["aims"]})
            entry["roll"]["rulings"] = roll["rulings"]
            entry["shown"] = shown_of(change.records, entry["roll"], entry["origin"]["sheet"])

    for key in change.records.log_ids_of(roll["id"]):
        if change.find(LOG, key):
            change.edit(LOG, key, judge)
    write_to_log(change, [thrown])


def logged(change: Change) -> list[str]:
    """The ids that `log_throws` gave."""
    return [key for collection, key in change.after if collection == LOG.name]


@action
def refund(change: Change, entry_id: str) -> None:
    origin = change.get(LOG, entry_id)["origin"]
    _charge(change, origin["sheet"], {key: -amount for key, amount in origin["costs"].items()})
    change.edit(LOG, entry_id, lambda entry: entry["origin"].update({"costs": {}}))


@action
def judge_roll(change: Change, entry_id: str, fields: dict[str, str], aims: list[str]) -> None:
    """Names or corrects its targets. The dice stay as they fell."""
    kind = KINDS[change.get(LOG, entry_id)["roll"]["kind"]]
    fields = with_settings(kind, fields, change.records.settings(game_of(kind)))

    def judge(entry: LogEntry) -> None:
        entry["roll"] = with_targets(entry["roll"], fields, aims)
        entry["shown"] = shown_of(change.records, entry["roll"], entry["origin"]["sheet"])

    change.edit(LOG, entry_id, judge)


@action
def rule_on_roll(change: Change, entry_id: str, rulings: dict[str, Ruling]) -> None:
    change.edit(LOG, entry_id, lambda entry: entry["roll"].update({"rulings": rulings}))


@action
def note_roll(change: Change, entry_id: str, note: str) -> None:
    change.edit(LOG, entry_id, lambda entry: entry.update({"note": note}))


@action
def delete_roll(change: Change, entry_id: str) -> None:
    change.remove(LOG, entry_id)
