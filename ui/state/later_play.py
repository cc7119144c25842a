"""Whether a backup or this device has the later play at a table that the GM hosts on both."""

from typing import Any

from ui.state.fights.reading import is_another_groups, latest_fight
from ui.state.formats.fight_records import Stage
from ui.state.formats.table_records import Table
from ui.state.open_table import is_gms
from ui.state.requests import group_of
from ui.state.storage.collections import CALLS, FIGHTS, HISTORY, LOG, REQUESTS, Collection
from ui.state.storage.records import Records


def has_moved_on(theirs: Table, own: Table, last_step_at: int) -> bool:
    """Whether another device has taken this table over since, and run it.

    A term is the time of a restore, and the counter is that of the table's latest message. Play
    that was never sent shows only in the time of the backup's last step.
    """
    term = theirs["members"]["term"]
    was_run = theirs["channel"]["counter"] > term or (theirs["open_on"] and last_step_at > term)
    return is_gms(own) and own["members"]["term"] < term and bool(was_run)


def groups_at(records: Records, table: Table) -> set[str]:
    """The ids of its open calls, and of its game's latest fight if that is this table's."""
    fight = latest_fight(records, table["invitation"]["game"])
    is_its_own = fight and not is_another_groups(records, table, fight["id"])
    return {*table["calls"], fight["id"]} if fight and is_its_own else set(table["calls"])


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
