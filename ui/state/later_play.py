"""Whether a backup or this device has the later play at a table that the GM hosts on both."""

from typing import Any

from ui.state.formats.fight_records import Stage
from ui.state.formats.table_records import Table
from ui.state.open_table import is_gms
from ui.state.storage.collections import CALLS, FIGHTS, HISTORY, LOG, REQUESTS, Collection


def has_moved_on(theirs: Table, own: Table) -> bool:
    """Whether another device has taken this table over since, and run it.

    A term is the time of a restore, and the counter is that of the table's latest message.
    """
    term = theirs["members"]["term"]
    return is_gms(own) and own["members"]["term"] < term < theirs["channel"]["counter"]


def is_of_play(collection: Collection[Any], record: Any) -> bool:
    """Or else it is a sheet, a setting, or something that is only prepared."""
    if collection is CALLS:
        return bool(record["sent"])
    if collection is FIGHTS:
        return bool(record["stage"] != Stage.PREPARED)
    return collection in (REQUESTS, HISTORY, LOG)
