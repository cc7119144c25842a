"""The feed: everyone's rolls, and the GM's calls and words. Each item is built once."""

from ui.app import App
from ui.controls.nodes import Child, Node, h
from ui.controls.text import hint, name, tag
from ui.screens.details.result import consequences, outcomes, terms
from ui.state.formats.records import LogEntry, Source
from ui.state.log.wording import SOURCES
from ui.state.table.events import Passed, RollEvent
from ui.state.table.feed import Told, as_entry


class Feed:
    def __init__(self, app: App) -> None:
        self._app = app
        self._entries: dict[str, LogEntry] = {}
        self._nodes: dict[str, tuple[Told, Node]] = {}

    def entry(self, each: Told, event: RollEvent) -> LogEntry:
        if each.key not in self._entries:
            self._entries[each.key] = as_entry(self._app.store, each, event)
        return self._entries[each.key]

    def _roll(self, each: Told, event: RollEvent) -> Node:
        entry, source = self.entry(each, event), event.roll["source"]
        head = h(
            "p.line",
            h("b", name(entry["roll"]["player"]["name"])),
            " ",
            name(entry["what"]),
            " ",
            bool(event.number) and h("small", f"#{event.number}"),
            source in (Source.REAL, Source.SAID) and tag(SOURCES[source]),
            not each.delivered and tag("Not delivered"),
        )
        return h(
            "li.told",
            head,
            h("p", outcomes(entry, hooked=False), " ", terms(entry, hooked=False)),
            h("p.follows", name(each.verdict)) if each.verdict else consequences(entry),
            each.gap and h("p.caution", name(each.gap)),
            data_feed_entry=each.key,
            data_feed_total=entry["shown"]["total"],
            key=each.key,
        )

    def _build(self, each: Told) -> Node:
        if isinstance(each.event, RollEvent):
            return self._roll(each, each.event)
        if isinstance(each.event, Passed):
            line = h("p.line", h("b", name(each.who)), " passes on a call")
            return h("li.told", line, data_feed_entry=each.key, key=each.key)
        lead = "The GM calls" if each.event.is_call else "The GM"
        return h(
            "li.told.spoken",
            h("p.line", h("b", lead), not each.delivered and tag("Not delivered")),
            h("p.notes", name(each.event.text)),
            data_feed_entry=each.key,
            key=each.key,
        )

    def view(self, items: list[Told]) -> Child:
        built = {each.key: self._nodes.get(each.key) for each in items}
        self._nodes = {
            each.key: old
            if (old := built[each.key]) and old[0] == each
            else (each, self._build(each))
            for each in items
        }
        self._entries = {key: it for key, it in self._entries.items() if key in built}
        nodes = [node for _, node in self._nodes.values()]
        return h("ul.feed", nodes, aria_label="Feed") if nodes else hint("Rolls will land here.")
