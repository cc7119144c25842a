"""Turns a feed's rows into beats. Each row is worked out once."""

from collections.abc import Sequence
from typing import NamedTuple

from ui.app import App
from ui.state.storage.collections import LOG
from ui.state.table.feed import FeedRow, told_in
from ui.state.table.scene import Told, is_for_the_stage


class ReadRow(NamedTuple):
    row: FeedRow
    told: list[Told]


class FeedReader:
    """Keeps the beats of each row for as long as the row stays the same."""

    def __init__(self, app: App, is_the_gms: bool = False) -> None:
        self._app, self._is_the_gms = app, is_the_gms
        self._kept: dict[str, tuple[object, ReadRow]] = {}

    def read(self, rows: Sequence[FeedRow]) -> list[ReadRow]:
        store, before, self._kept = self._app.store, self._kept, {}
        for row in rows:
            key = row.item["key"]
            basis = row, store.each(LOG, (beat["roll"] for beat in row.item["beats"]))
            if key in before and before[key][0] == basis:
                self._kept[key] = before[key]
            else:
                self._kept[key] = basis, ReadRow(row, told_in(store, row, self._is_the_gms))
        return [reading for _, reading in self._kept.values()]


def for_the_stage(readings: Sequence[ReadRow]) -> list[Told]:
    """Those that are for the stage, the earliest first."""
    return [t for each in reversed(readings) if is_for_the_stage(each.row.item) for t in each.told]
