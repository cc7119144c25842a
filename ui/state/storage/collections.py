"""The collections of stored records, and how a record becomes text and back."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

from rules.errors import RollError
from ui.state.formats import (
    checks,
    from_format_1,
    from_format_2,
    from_format_3,
    from_play_1,
    from_play_2,
)
from ui.state.formats.fight_records import Fight, check_fight
from ui.state.formats.history_records import HistoryStep, check_history_step
from ui.state.formats.records import Call, EarlierVersion, LogEntry, Setting, SheetRecord
from ui.state.formats.request_records import Request, check_request
from ui.state.formats.shapes import conform
from ui.state.formats.table_records import Table, check_table
from ui.state.formats.untrusted import JSON_STRING, Refused, read_json, write_json
from ui.state.formats.versions import Migration, Versions

R = TypeVar("R", bound=Mapping[str, Any])


class Collection(Generic[R]):
    """One sort of record: its shape, its checks and the migrations that lead to that shape."""

    def __init__(
        self,
        name: str,
        noun: str,
        shape: type[R],
        check: Callable[[R], None],
        *migrations: Migration,
        glance: str = "",
    ) -> None:
        """`glance` finds in a record's text the few members that a list of them is sorted by."""
        self.glance = glance
        self.versions = Versions(*migrations)
        self.name, self.noun = name, noun
        self._shape, self._check = shape, check

    def accept(self, data: object, earlier: R | None = None) -> R:
        """A checked copy, which may share unchanged parts with its `earlier` version."""
        record = conform(data, self._shape, earlier=earlier)
        checks.check_id(record["id"])
        try:
            self._check(record)
        except RollError as error:
            raise Refused(error.labelled) from None
        return record

    def read(self, data: object, version: object) -> R:
        return self.accept(self.versions.upgrade(data, version))

    def encode(self, record: R) -> str:
        return write_json({"format": self.versions.current, "record": record})

    def decode(self, key: str, text: str) -> R:
        stored = read_json(text)
        if not isinstance(stored, dict):
            raise Refused("It is damaged.")
        record = self.read(stored.get("record"), stored.get("format"))
        if record["id"] != key:
            raise Refused("It is damaged.")
        return record


SHEETS = Collection(
    "sheets",
    "sheet",
    SheetRecord,
    checks.check_sheet,
    from_format_1.sheet,
    from_format_2.sheet,
    from_format_3.sheet,
    glance=rf'"game":"(\w+)","name":({JSON_STRING}),"creature":(true|false)',
)
EARLIER_VERSIONS = Collection(
    "versions", "earlier version", EarlierVersion, lambda kept: checks.check_sheet(kept["sheet"])
)
CALLS = Collection(
    "calls",
    "call",
    Call,
    checks.check_call,
    from_format_1.call,
    from_format_2.call,
    glance=r'"kind":"([\w.]+)".*"sent":(true|false),"time":-?\d+,"order":(-?\d+)',
)
REQUESTS = Collection("requests", "request", Request, check_request, from_play_2.request)
SETTINGS = Collection("settings", "setting", Setting, checks.check_setting)
FIGHTS = Collection(
    "fights",
    "fight",
    Fight,
    check_fight,
    from_play_1.fight,
    from_play_2.fight,
    glance=r'"game":"(\w+)".*?"time":(-?\d+),"stage":"(\w+)"',
)
HISTORY = Collection(
    "history",
    "history step",
    HistoryStep,
    check_history_step,
    from_play_2.history_step,
    glance=r'"time":(-?\d+),"round".*?"events":\[(?:\{"kind":"([a-z ]+)")?',
)
TABLES = Collection(
    "tables", "live table", Table, check_table, from_play_1.table, from_play_2.table
)
LOG = Collection(
    "log",
    "roll",
    LogEntry,
    checks.check_entry,
    from_format_1.entry,
    from_format_2.entry,
    from_format_3.entry,
)

COLLECTIONS: dict[str, Collection[Any]] = {
    each.name: each
    for each in (SHEETS, EARLIER_VERSIONS, CALLS, REQUESTS, SETTINGS, FIGHTS, HISTORY, TABLES, LOG)
}
# Earlier releases kept these. Their records are moved into the others as soon as they are read.
RETIRED = ("answers", "fight_steps")
UPGRADED_TOGETHER = (REQUESTS, FIGHTS, HISTORY, TABLES)  # by ui/state/upgrading
STORED = (*COLLECTIONS, *RETIRED)
# Each key starts with the id of a call, a fight or a table. An old one's are read when needed.
GROUPED = (REQUESTS.name, HISTORY.name)
RESIDENT = [name for name in STORED if name not in (LOG.name, *GROUPED)]
