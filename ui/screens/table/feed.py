"""The feed: everyone's rolls, and the GM's calls and words. Each row is built once."""

from functools import partial

from rules.catalog import KINDS
from ui.app import App
from ui.controls.buttons import button
from ui.controls.emblems import emblem
from ui.controls.icons import icon
from ui.controls.nodes import Child, Node, h
from ui.controls.text import hint, name, tag
from ui.screens.details.result import consequences, outcomes, terms
from ui.screens.tray.view import open_details
from ui.state.formats.records import Aside, LogEntry
from ui.state.formats.shared import SharedRoll
from ui.state.formats.view_records import HOUR_MS, ItemKind
from ui.state.log.verdicts import succeeded
from ui.state.log.wording import SOURCES, heading
from ui.state.sheets.looks import roller_look
from ui.state.table.feed import FeedRow, as_entry, is_old


def _tags(row: FeedRow) -> Child:
    return [
        row.item["proposed"] and tag("Proposed"),
        row.item["aside"]
        and tag("Declined" if row.item["aside"] == Aside.DECLINED else "Not counted"),
        row.only_for and tag(f"Only {row.only_for}"),
        not row.delivered and tag("Not delivered"),
    ]


class Feed:
    def __init__(self, app: App) -> None:
        self._app = app
        self._entries: dict[str, tuple[list[SharedRoll], LogEntry]] = {}
        self._nodes: dict[str, tuple[FeedRow, Node]] = {}

    def entry(self, row: FeedRow) -> LogEntry:
        if row.entry:
            return row.entry
        key, rolls = row.item["key"], row.item["rolls"]
        if key not in self._entries or self._entries[key][0] != rolls:
            self._entries[key] = (rolls, as_entry(self._app.store, row))
        return self._entries[key][1]

    def _roll(self, row: FeedRow) -> Node:
        entry, item = self.entry(row), row.item
        head = h(
            "p.line",
            emblem(roller_look(self._app.store, entry["roll"]["player"]), "small"),
            h("b", name(entry["roll"]["player"]["name"])),
            " ",
            name(entry["what"]),
            " ",
            bool(item["number"]) and h("small", f"#{item['number']}"),
            tag(SOURCES[entry["roll"]["source"]]),
            _tags(row),
        )
        has_no_outcome = succeeded(entry) is None and KINDS[entry["roll"]["kind"]].outcomes
        is_bare = has_no_outcome and not entry["aside"]
        answer = row.entry and button(
            "Answer" if is_bare else icon("next"),
            partial(open_details, self._app, entry["id"]),
            "opens" if is_bare else "opens.square",
            aria_label=f"{'Answer' if is_bare else 'Open'} {heading(entry)}",
        )
        return h(
            "li.told",
            head,
            entry["roll"]["how"] and h("p.hint", name(f"“{entry['roll']['how']}”")),
            h("p", outcomes(entry, hooked=False), " ", terms(entry, hooked=False)),
            [h("p.follows", name(line)) for line in item["lines"]] or consequences(entry),
            answer,
            row.gap and h("p.caution", name(row.gap)),
            data_feed_entry=item["key"],
            data_feed_total=entry["shown"]["total"],
            key=item["key"],
        )

    def _build(self, row: FeedRow) -> Node:
        key, kind = row.item["key"], row.item["kind"]
        if row.item["rolls"]:
            return self._roll(row)
        if kind in (ItemKind.PASS, ItemKind.PROPOSAL, ItemKind.EDIT):
            deed = "; ".join(row.item["lines"]) or "passes on a call"
            deed = f"changed their sheet. {deed}" if kind == ItemKind.EDIT else deed
            line = h("p.line", h("span", h("b", name(row.who)), " ", name(deed)), _tags(row))
            return h("li.told", line, data_feed_entry=key, key=key)
        lead = "The GM calls" if kind == ItemKind.CALL else "The GM"
        return h(
            "li.told.spoken",
            h("p.line", h("b", lead), _tags(row)),
            h("p.notes", name("\n".join(row.item["lines"]))),
            data_feed_entry=key,
            key=key,
        )

    def view(self, rows: list[FeedRow]) -> Child:
        built = self._nodes
        self._nodes = {
            key: built[key] if key in built and built[key][0] == row else (row, self._build(row))
            for row in rows
            for key in [row.item["key"]]
        }
        self._entries = {key: each for key, each in self._entries.items() if key in self._nodes}
        nodes, clock, last_day = [], self._app.device.clock, ""
        for row, node in self._nodes.values():
            day = clock.day(row.item["hour"] * HOUR_MS) if is_old(row.item, clock.now()) else ""
            if day not in ("", last_day):
                nodes.append(h("li.day", day, key=f"day of {row.item['key']}"))
            nodes.append(node)
            last_day = day or last_day
        return h("ul.feed", nodes, aria_label="Feed") if nodes else hint("Rolls will land here.")
