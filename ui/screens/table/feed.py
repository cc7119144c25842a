"""The feed: everyone's rolls, and the GM's calls and words. Each row is built once."""

from ui.app import App
from ui.controls.nodes import Child, Node, h
from ui.controls.text import hint, name, tag
from ui.screens.details.result import consequences, outcomes, terms
from ui.state.formats.records import LogEntry
from ui.state.formats.shared import SharedRoll
from ui.state.formats.view_records import ItemKind
from ui.state.log.wording import source_text
from ui.state.table.feed import FeedRow, as_entry


class Feed:
    def __init__(self, app: App) -> None:
        self._app = app
        self._entries: dict[str, tuple[list[SharedRoll], LogEntry]] = {}
        self._nodes: dict[str, tuple[FeedRow, Node]] = {}

    def entry(self, row: FeedRow) -> LogEntry:
        key, rolls = row.item["key"], row.item["rolls"]
        if key not in self._entries or self._entries[key][0] != rolls:
            self._entries[key] = (rolls, as_entry(self._app.store, row))
        return self._entries[key][1]

    def _roll(self, row: FeedRow) -> Node:
        entry, item = self.entry(row), row.item
        head = h(
            "p.line",
            h("b", name(entry["roll"]["player"]["name"])),
            " ",
            name(entry["what"]),
            " ",
            bool(item["number"]) and h("small", f"#{item['number']}"),
            tag(source_text(entry)),
            not row.delivered and tag("Not delivered"),
        )
        return h(
            "li.told",
            head,
            h("p", outcomes(entry, hooked=False), " ", terms(entry, hooked=False)),
            [h("p.follows", name(line)) for line in item["lines"]] or consequences(entry),
            row.gap and h("p.caution", name(row.gap)),
            data_feed_entry=item["key"],
            data_feed_total=entry["shown"]["total"],
            key=item["key"],
        )

    def _build(self, row: FeedRow) -> Node:
        key, kind = row.item["key"], row.item["kind"]
        if row.item["rolls"]:
            return self._roll(row)
        if kind == ItemKind.PASS:
            line = h("p.line", h("b", name(row.who)), " passes on a call")
            return h("li.told", line, data_feed_entry=key, key=key)
        lead = "The GM calls" if kind == ItemKind.CALL else "The GM"
        return h(
            "li.told.spoken",
            h("p.line", h("b", lead), not row.delivered and tag("Not delivered")),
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
        nodes = [node for _, node in self._nodes.values()]
        return h("ul.feed", nodes, aria_label="Feed") if nodes else hint("Rolls will land here.")
