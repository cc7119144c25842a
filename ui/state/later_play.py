"""Whether a backup or this device has the later play at a table that the GM hosts on both."""

from collections.abc import Iterable, Mapping
from typing import Any

from ui.state.fights.reading import is_another_groups, latest_fight
from ui.state.formats.fight_records import Stage
from ui.state.formats.table_records import Table
from ui.state.history import latest_steps
from ui.state.open_table import is_gms
from ui.state.requests import group_of
from ui.state.storage.collections import CALLS, FIGHTS, HISTORY, LOG, REQUESTS, Collection
from ui.state.storage.records import Records


def _last_step_at(records: Records, group: str) -> int:
    return max((step["time"] for step in latest_steps(records, group, 1)), default=0)


def has_moved_on(records: Records, theirs: Table, own: Table, steps_at: Mapping[str, int]) -> bool:
    """Whether another device has taken this table over, and this one has not played later.

    A term is the time of a restore, and the counter that of the table's latest opening or message.
    `steps_at` has the time of the backup's last step of each table and fight.
    """
    term, counter = theirs["members"]["term"], theirs["channel"]["counter"]
    if not (is_gms(own) and own["members"]["term"] < term < counter):
        return False
    fight = latest_fight(records, own["invitation"]["game"])
    groups = [own["id"]]
    if fight and not is_another_groups(records, own, fight["id"]):
        groups.append(fight["id"])
    here = max(_last_step_at(records, each) for each in groups)
    return here < term or here <= max(steps_at.get(each, 0) for each in groups)


def sheets_at(tables: Iterable[Table]) -> set[str]:
    """The ids of the characters that have a seat at any of them."""
    seats = (seat for table in tables for seat in table["members"]["seats"].values())
    return {each["sheet"] for seat in seats for each in seat["characters"].values()}


def stays_here(records: Records, group: str, staying: list[Table], moved: list[Table]) -> bool:
    """Whether a call or a fight is of a table that stays, and not of one that comes back."""
    if fight := records.get(FIGHTS, group):
        fighting = {each["sheet"] for each in fight["combatants"].values()}
        return bool(fighting & sheets_at(staying) and not fighting & sheets_at(moved))
    return any(group in table["calls"] for table in staying)


def group_it_is_of(collection: Collection[Any], record: Any) -> str:
    """The id of the call or fight that a record of play belongs to."""
    return group_of(record["roll"]["request"] if collection is LOG else record["id"])


def is_of_play(collection: Collection[Any], record: Any) -> bool:
    """Or else it is a sheet, a setting, or something that is only prepared."""
    if collection is CALLS:
        return bool(record["sent"])
    if collection is FIGHTS:
        return bool(record["stage"] != Stage.PREPARED)
    return collection in (REQUESTS, HISTORY, LOG)
