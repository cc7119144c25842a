"""Writing rolls to the log. What a roll does in play is ui/state/play/submit.py's business."""

from collections.abc import Mapping

from rules.sheets import DEAD
from ui.state.formats.ids import log_id
from ui.state.formats.records import Aside, LogEntry, RollRecord, Via, no_origin
from ui.state.log.costs import charged, costs_of, death_cost, paid_elsewhere
from ui.state.rolling.judging import entry_of, name_of_roll, shown_of, with_damage
from ui.state.rolling.throwing import NewRoll
from ui.state.storage.actions import Change, action
from ui.state.storage.collections import LOG, SHEETS
from ui.state.storage.records import Records


def find_logged(records: Records | Change, roll: RollRecord) -> LogEntry | None:
    """This very roll, if it is among those in memory."""
    keys = (key for key in records.keys(LOG) if key.endswith(roll["id"]))
    same_id = (entry for key in keys for entry in records.all(LOG, key))
    return next((each for each in same_id if each["roll"]["faces"] == roll["faces"]), None)


def new_entry(change: Change, new: NewRoll) -> LogEntry:
    """With the id that makes it the newest. It is not added yet."""
    key = log_id(change.time, next(iter(change.keys(LOG)), ""), new["roll"]["id"])
    return entry_of(change.records, new["roll"], new["origin"], key, change.time)


def rejudge(change: Change, entry_id: str, roll: RollRecord) -> LogEntry:
    """Gives an entry other targets or rulings. Its dice stay as they fell."""
    entry = change.get(LOG, entry_id)
    same_targets = {**roll, "rulings": {}} == {**entry["roll"], "rulings": {}}
    shown = (
        entry["shown"] if same_targets else shown_of(change.records, roll, entry["origin"]["sheet"])
    )
    what = name_of_roll(roll) if entry["what"] == name_of_roll(entry["roll"]) else entry["what"]
    change.edit(LOG, entry_id, lambda e: e.update({"roll": roll, "shown": shown, "what": what}))
    return change.get(LOG, entry_id)


def log_roll(change: Change, new: NewRoll) -> LogEntry:
    """Adds a roll to the log, and charges its sheet what the roller's own device did or would."""
    entry = new_entry(change, new)
    if entry["origin"]["via"]:
        entry["origin"] = paid_elsewhere(change, entry)
    else:
        entry["origin"] = charged(change, entry, costs_of(entry))
        if entry["origin"]["paid"]:
            revision = change.get(SHEETS, entry["origin"]["sheet"])["edited"]
            entry["roll"] = entry["roll"] | {"revision": revision}
    change.add(LOG, entry)
    return entry


def recharge(change: Change, entry: LogEntry, costs: Mapping[str, int]) -> None:
    """Has the roll's sheet bear exactly these costs for it."""
    origin = charged(change, entry, costs)
    change.edit(LOG, entry["id"], lambda stored: stored.update({"origin": origin}))


def revise(change: Change, entry_id: str, roll: RollRecord) -> LogEntry:
    """Rejudges a roll, and any death that follows from it. A cost that was returned stays so."""
    entry = rejudge(change, entry_id, roll)
    paid = {key: n for key, n in entry["origin"]["paid"].items() if key != DEAD.name}
    recharge(change, entry, {} if entry["aside"] else paid | death_cost(entry))
    return change.get(LOG, entry_id)


def let_stand(change: Change, entry_id: str, roll: RollRecord, sheet_id: str) -> LogEntry:
    """Makes a logged roll count, as it is judged in `roll`, at the cost of this sheet."""
    entry = change.get(LOG, entry_id)
    origin = entry["origin"]
    if origin["sheet"] != sheet_id:
        origin = charged(change, entry, {}) | {"sheet": sheet_id}
    change.edit(LOG, entry_id, lambda e: e.update({"origin": origin, "aside": Aside.NO}))
    entry = rejudge(change, entry_id, roll)
    recharge(change, entry, costs_of(entry))
    return change.get(LOG, entry_id)


def set_aside(change: Change, entry_id: str, why: Aside) -> None:
    """A roll that does not count costs nothing, and kills nobody."""
    if entry := change.find(LOG, entry_id):
        recharge(change, entry, {})
        change.edit(LOG, entry_id, lambda stored: stored.update({"aside": why}))


def logged(change: Change) -> list[str]:
    """The ids of the entries that a change wrote."""
    return [key for collection, key in change.after if collection == LOG.name]


@action
def keep_rolls(change: Change, rolls: list[RollRecord]) -> None:
    """Logs other people's rolls from their links. They count for nothing else."""
    for roll in rolls:
        if not find_logged(change, roll):
            change.add(LOG, new_entry(change, {"roll": roll, "origin": no_origin(Via.LINK)}))


@action
def note_roll(change: Change, entry_id: str, note: str) -> None:
    change.edit(LOG, entry_id, lambda entry: entry.update({"note": note}))


@action
def set_damage(change: Change, entry_id: str, text: str) -> None:
    """For an attack that had no sheet to say what it deals."""
    rejudge(change, entry_id, with_damage(change.get(LOG, entry_id)["roll"], text.strip()))
