"""Whether a backup or this device has the later play at a table that the GM hosts on both."""

from collections.abc import Iterable
from typing import Any

from ui.state.fights.reading import latest_fight
from ui.state.formats.fight_records import Stage
from ui.state.formats.history_records import number_of
from ui.state.formats.table_records import Table
from ui.state.history import step_ids
from ui.state.open_table import is_gms
from ui.state.storage.collections import CALLS, FIGHTS, HISTORY, LOG, REQUESTS, TABLES, Collection
from ui.state.storage.records import Records


def tables_in_play(records: Records) -> list[Table]:
    return [each for each in records.all(TABLES) if is_gms(each) and each["members"]["seats"]]


def tables_behind(
    records: Records, theirs: Iterable[Table], their_steps: Iterable[str]
) -> set[str]:
    """The ids of those that have gone on in the backup, as when the GM has used another device."""
    terms, behind = {each["id"]: each["members"]["term"] for each in theirs}, set()
    their_last = max(map(number_of, their_steps), default=0)
    for table in (each for each in tables_in_play(records) if each["id"] in terms):
        fight = latest_fight(records, table["invitation"]["game"])
        groups = [table["id"], fight["id"]] if fight else [table["id"]]
        own = (key for group in groups for key in step_ids(records, group)[-1:])
        last = max(map(number_of, own), default=0)
        if (their_last, terms[table["id"]]) > (last, table["members"]["term"]):
            behind.add(table["id"])
    return behind


def is_of_play(collection: Collection[Any], record: Any) -> bool:
    """Or else it is a sheet, a setting, or something that is only prepared."""
    if collection is CALLS:
        return bool(record["sent"])
    if collection is FIGHTS:
        return bool(record["stage"] != Stage.PREPARED)
    return collection in (REQUESTS, HISTORY, LOG)
