"""The GM's one history, split into nights, and what the players saw of each."""

import heapq
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from ui.state.fights.reading import FightReader, PlayersReader, fights_of, is_another_groups
from ui.state.formats.beats import Moment
from ui.state.formats.fight_records import Stage
from ui.state.formats.history_records import HistoryStep, number_of
from ui.state.formats.table_records import Table
from ui.state.formats.view_records import HOUR_MS, FeedItem
from ui.state.history import step_ids
from ui.state.projection.feed import Feed, rolls_told_in
from ui.state.projection.fight_feed import FightFeed
from ui.state.projection.table import project_table
from ui.state.requests import group_of
from ui.state.storage.collections import FIGHTS, HISTORY, LOG
from ui.state.storage.records import Listing, Records
from ui.state.table.feed import FeedRow, bare_rows, feed_rows, item_lines

_PAUSE_MS = 8 * HOUR_MS  # with nothing happening, after which a new night begins


def _steps_at(records: Records, table_id: str) -> Iterator[str]:
    yield from reversed(step_ids(records, table_id))
    records.require(table_id)  # for there may be earlier ones than are in memory


def _latest_first(records: Records, game_id: str, table: Table | None) -> Iterator[str]:
    """The ids of the steps of the table, and of its game's fights."""
    fights = fights_of(records, game_id, Stage.INITIATIVE, Stage.RUNNING, Stage.ENDED)
    own = (key for key in fights.keys if not is_another_groups(records, table, key))
    fought = (key for fight in own for key in reversed(step_ids(records, fight)))
    at_table = _steps_at(records, table["id"]) if table else ()
    return heapq.merge(at_table, fought, key=number_of, reverse=True)


def was_ended(step: HistoryStep) -> bool:
    return any(event["kind"] == "night ended" for event in step["events"])


def nights_of(
    records: Records, game_id: str, table: Table | None, most_steps: int | None = None
) -> Iterator[Listing[HistoryStep]]:
    """The latest night first, each with its steps in the order that they happened."""
    night, later = list[str](), 0
    for key in islice(_latest_first(records, game_id, table), most_steps):
        if not (glance := records.glance(HISTORY, key, records.texts(HISTORY.name)[key])):
            continue
        time, first_event = int(glance[0]), glance[1]
        if night and (first_event == "night ended" or later - time > _PAUSE_MS):
            yield Listing(partial(records.get, HISTORY), night[::-1])
            night = []
        night.append(key)
        later = time
    if night:
        yield Listing(partial(records.get, HISTORY), night[::-1])


def is_over(night: Sequence[HistoryStep], now: int) -> bool:
    return was_ended(night[-1]) or now - night[-1]["time"] > _PAUSE_MS


def _items(
    records: Records, table: Table | None, steps: Sequence[HistoryStep], reader: type[FightReader]
) -> list[FeedItem]:
    by_group: dict[str, list[HistoryStep]] = {}
    for step in steps:
        by_group.setdefault(group_of(step["id"]), []).append(step)
    fights = [
        FightFeed(reader(records, record), by_group[record["id"]])
        for record in records.each(FIGHTS, by_group)
    ]
    if table:
        return Feed(records, table, by_group.get(table["id"], []), fights).items()
    return sorted(
        (item for each in fights for item in each.items_for_the_room()), key=lambda e: e["step"]
    )


def gms_rows(records: Records, table: Table | None, steps: Sequence[HistoryStep]) -> list[FeedRow]:
    """With every secret, the latest first."""
    items = _items(records, table, steps, FightReader)
    if not table:
        return bare_rows(items)
    entries = records.each(LOG, rolls_told_in(steps))
    return feed_rows(table, project_table(records, table), entries, items)


def recap_text(records: Records, table: Table | None, steps: Sequence[HistoryStep]) -> str:
    """What every player saw, for the group's chat."""
    public = (each for each in _items(records, table, steps, PlayersReader) if not each["only_for"])
    lines, last_round = [], 0
    for item in public:
        begins = any(beat["moment"] == Moment.BEGINS for beat in item["beats"])
        if begins or item["round"] not in (0, last_round):
            lines.append(f"\nRound {item['round']}")
        last_round = item["round"] or last_round
        lines += item_lines(records, item)
    return "\n".join(lines).strip()
