"""Whether a backup or this device has the later play at a table that the GM hosts on both."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from rules.catalog import KINDS, game_of
from ui.state.fights.reading import fights_of, is_another_groups
from ui.state.formats.fight_records import Fight, Stage
from ui.state.formats.history_records import HistoryStep
from ui.state.formats.records import SheetRecord
from ui.state.formats.table_records import Table
from ui.state.history import latest_steps
from ui.state.open_table import is_gms, is_of_another_group
from ui.state.requests import group_of
from ui.state.sheets.ledger import in_order
from ui.state.sheets.reading import as_sheet, tracked_vitals
from ui.state.storage.collections import CALLS, FIGHTS, HISTORY, LOG, REQUESTS, TABLES, Collection
from ui.state.storage.records import Records
from ui.state.table.copies import is_playable


class FightOutline(NamedTuple):
    """Enough of a fight to tell when, and at which table, it was played."""

    game: str
    sheets: set[str]
    began: int
    is_under_way: bool

    @staticmethod
    def of(fight: Fight) -> "FightOutline":
        sheets = {each["sheet"] for each in fight["combatants"].values()}
        is_under_way = fight["stage"] in (Stage.INITIATIVE, Stage.RUNNING)
        return FightOutline(fight["game"], sheets, fight["time"], is_under_way)

    def tables_among(self, tables: list[Table]) -> list[Table]:
        """Those where one of them has a seat or, with none, those of its game."""
        return [e for e in tables if self.sheets & sheets_at([e])] or _of_game(self.game, tables)


class PlayInBackup:
    """When each of a backup's tables and fights was last played."""

    def __init__(self) -> None:
        self.fights: dict[str, FightOutline] = {}
        self._last_steps: dict[str, int] = {}

    def note(self, collection: Collection[Any], record: Any) -> None:
        if collection is FIGHTS and record["stage"] != Stage.PREPARED:
            self.fights[record["id"]] = FightOutline.of(record)
        elif collection is HISTORY and self._was_at_a_table(record):
            group = group_of(record["id"])
            self._last_steps[group] = max(self._last_steps.get(group, 0), record["time"])

    def _was_at_a_table(self, step: HistoryStep) -> bool:
        return not (step["only_for"] and group_of(step["id"]) in self.fights)

    def last_at(self, table: Table, others: list[Table]) -> int:
        tables = [table, *others]
        own = (key for key, fight in self.fights.items() if table in fight.tables_among(tables))
        return max(self._last_steps.get(group, 0) for group in (table["id"], *own))


def _of_game(game_id: str, tables: list[Table]) -> list[Table]:
    return [each for each in tables if each["invitation"]["game"] == game_id]


def _last_played_here(records: Records, table: Table) -> int:
    """At the table, or in the latest fight that it saw."""
    times = [each["time"] for each in latest_steps(records, table["id"], 1)]
    begun = (Stage.INITIATIVE, Stage.RUNNING, Stage.ENDED)
    for fight in fights_of(records, table["invitation"]["game"], *begun):
        seen = [e["time"] for e in records.all(HISTORY, f"{fight['id']}.") if not e["only_for"]]
        if seen and not is_another_groups(records, table, fight["id"]):
            return max(times + seen)
    return max(times, default=0)


def has_moved_on(records: Records, theirs: Table, own: Table, play: PlayInBackup) -> bool:
    """Whether the backup's table has gone further than this device's.

    A term is the time of a restore, and the counter that of the table's latest opening or message.
    """
    restored_here, restored_there = own["members"]["term"], theirs["members"]["term"]
    opened_here, opened_there = own["channel"]["counter"], theirs["channel"]["counter"]
    if not is_gms(own) or restored_here == restored_there:
        return False  # it is this device's own backup
    others = [each for each in records.all(TABLES) if each["id"] != own["id"]]
    played_here, played_there = _last_played_here(records, own), play.last_at(theirs, others)
    if played_here > max(restored_here, restored_there):
        return played_here <= played_there
    if restored_here < restored_there:
        return restored_there < opened_there  # the other device has taken it over
    is_a_spare = opened_here < restored_here
    return played_here < played_there or (is_a_spare and opened_here < opened_there)


def sheets_at(tables: Iterable[Table]) -> set[str]:
    """The ids of the characters that have a seat at any of them."""
    seats = (seat for table in tables for seat in table["members"]["seats"].values())
    return {each["sheet"] for seat in seats for each in seat["characters"].values()}


def parted_at(records: Records, theirs: Table) -> int:
    """When this table was last restored, here or on the backup's device."""
    return max(each["members"]["term"] for each in (theirs, *records.each(TABLES, [theirs["id"]])))


def _as_edited(sheet: SheetRecord) -> object:
    """All of it but what play changes."""
    in_play = tracked_vitals(sheet["game"], as_sheet(sheet))
    values = {key: text for key, text in sheet["values"].items() if text and key not in in_play}
    return sheet["name"], sheet["pins"], values


def is_played_on_at(records: Records, table: Table, theirs: SheetRecord, own: SheetRecord) -> bool:
    """Whether a character with no seat differs only by what befell it at the backup's table."""
    is_its_own = is_playable(table, own) and not is_of_another_group(records, table, own["id"])
    had_there = [each["change"] for each in theirs["changes"].values()]
    has_had_it_all = all(each["change"] in had_there for each in in_order(own["changes"])[-1:])
    is_later = own["edited"] < theirs["edited"] and has_had_it_all
    return is_its_own and is_later and _as_edited(own) == _as_edited(theirs)


def tables_of(records: Records, group: str, tables: list[Table]) -> list[Table]:
    """Those that a call or a fight is played at or, if none shows it, those of its game."""
    if fight := records.get(FIGHTS, group):
        return FightOutline.of(fight).tables_among(tables)
    if call := records.get(CALLS, group):
        game_id = game_of(KINDS[call["steps"][0]["kind"]]).id
        return [each for each in tables if group in each["calls"]] or _of_game(game_id, tables)
    return [each for each in tables if each["id"] == group]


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
