"""The feed: all that has happened, the latest first. Each row is built once."""

from collections.abc import Sequence
from functools import partial

from ui.app import App
from ui.controls.buttons import button
from ui.controls.emblems import emblem
from ui.controls.icons import icon
from ui.controls.nodes import Child, Node, h
from ui.controls.text import hint, name, tag
from ui.screens.stage.reading import ReadRow
from ui.screens.stage.view import headline, look_in, sum_view
from ui.screens.tray.view import open_details
from ui.state.formats.records import Aside
from ui.state.formats.view_records import HOUR_MS, FeedItem, ItemKind, is_private_word
from ui.state.log.beats import beat_about, beat_text, is_a_roll
from ui.state.log.verdicts import is_unjudged
from ui.state.log.wording import SOURCES, heading
from ui.state.storage.collections import LOG
from ui.state.table.feed import FeedRow, is_old
from ui.state.table.scene import Told


def _tags(row: FeedRow) -> Child:
    return [
        row.item["proposed"] and tag("Proposed"),
        row.item["aside"]
        and tag("Declined" if row.item["aside"] == Aside.DECLINED else "Not counted"),
        row.only_for and not is_private_word(row.item) and tag(f"Only {row.only_for}"),
        not row.delivered and tag("Not sent yet"),
    ]


def private_line(row: FeedRow, *tools: Child) -> Node:
    """Marked as private by its frame, and in words."""
    if row.item["kind"] == ItemKind.REPLY:
        label = (
            "Your answer, only to the GM"
            if row.only_for == "you"
            else f"{row.who} answers, only to you"
        )
    else:
        label = "From the GM, only to you" if row.only_for == "you" else f"Only to {row.only_for}"
    return h(
        ".private-line",
        h("p.line", h("b.caps", name(label)), _tags(row)),
        h("p.notes", name("\n".join(row.item["lines"]))),
        *tools,
    )


class FeedView:
    """The latest comes first, but where a whole night is read `in_order`."""

    def __init__(self, app: App, in_order: bool = False) -> None:
        self._app, self._in_order = app, in_order
        self._nodes: dict[str, tuple[ReadRow, list[Node]]] = {}

    def _opener(self, told: Told) -> Child:
        """Only the GM's log has the roll."""
        entry = told.entry and self._app.store.get(LOG, told.entry["id"])
        if not entry:
            return None
        is_bare = is_unjudged(entry) and bool(told.item["rolls"])
        return button(
            "Answer" if is_bare else icon("next"),
            partial(open_details, self._app, entry["id"]),
            "opens" if is_bare else "opens.square",
            aria_label=f"{'Answer' if is_bare else 'Open'} {heading(entry)}",
        )

    def _roll(self, row: FeedRow, told: Told) -> Node:
        beat, entry, item = told.beat, told.entry, row.item
        after = [beat["after"], *(item["lines"] if item["rolls"] else ())]
        return h(
            "li.told",
            emblem(look_in(beat["who"]), "small"),
            h(
                "p.line",
                name(beat_about(beat)),
                " ",
                bool(item["number"]) and h("small", f"#{item['number']}"),
                entry and tag(SOURCES[entry["roll"]["source"]]),
                _tags(row),
            ),
            entry and entry["roll"]["how"] and h("q", name(entry["roll"]["how"])),
            headline(told, hooked=False),
            sum_view(told, hooked=False),
            [h("p.follows", name(line)) for line in after if line],
            self._opener(told),
            row.gap and h("p.caution", name(row.gap)),
            data_feed_entry=told.key,
            data_feed_total=entry["shown"]["total"] if entry else None,
            key=told.key,
        )

    def _beat(self, row: FeedRow, told: Told) -> Node:
        if is_a_roll(told.beat):
            return self._roll(row, told)
        line = h("p.line", h("b", name(beat_text(told.beat))), _tags(row))
        after = (
            told.beat["after"] and told.is_an_ending and h("p.follows", name(told.beat["after"]))
        )
        picture = emblem(look_in(told.beat["who"]), "small")
        return h("li.told", picture, line, after, data_feed_entry=told.key, key=told.key)

    def _words(self, row: FeedRow) -> Node:
        key, kind, lines = row.item["key"], row.item["kind"], row.item["lines"]
        if is_private_word(row.item):
            return h("li", private_line(row), data_feed_entry=key, key=key)
        if kind in (ItemKind.PASS, ItemKind.PROPOSAL, ItemKind.EDIT):
            deed = "; ".join(lines) or "passes on a call"
            deed = f"changed their sheet. {deed}" if kind == ItemKind.EDIT else deed
            line = h("p.line", h("span", h("b", name(row.who)), " ", name(deed)), _tags(row))
            return h("li.told", line, data_feed_entry=key, key=key)
        if kind == ItemKind.BEATS:
            return h(
                "li.told", [h("p.line", name(each)) for each in lines], data_feed_entry=key, key=key
            )
        lead = "The GM calls" if kind == ItemKind.CALL else "The GM"
        return h(
            "li.told.spoken",
            h("p.line", h("b.caps", lead), _tags(row)),
            h("p.notes", name("\n".join(lines))),
            data_feed_entry=key,
            key=key,
        )

    def _build(self, reading: ReadRow) -> list[Node]:
        row, item = reading.row, reading.row.item
        if item["rolls"]:
            return [self._roll(row, reading.told[0])]
        beats = [self._beat(row, each) for each in reading.told if each.beat["headline"]]
        nodes = [self._words(row), *beats] if item["lines"] or not beats else beats
        return nodes if self._in_order else nodes[::-1]

    def _heading(self, item: FeedItem) -> str:
        clock = self._app.device.clock
        if is_old(item, clock.now()) and not self._in_order:
            return clock.day(item["hour"] * HOUR_MS)
        return f"Round {item['round']}" if item["round"] else ""

    def view(self, readings: Sequence[ReadRow], empty: str = "Rolls will land here.") -> Child:
        built, self._nodes = self._nodes, {}
        nodes, last = list[Child](), ""
        for each in readings:
            key = each.row.item["key"]
            is_built = key in built and built[key][0] is each
            self._nodes[key] = built[key] if is_built else (each, self._build(each))
            if (title := self._heading(each.row.item)) not in ("", last):
                nodes.append(h("li.caps", title, key=f"before {key}"))
                last = title
            nodes += self._nodes[key][1]
        return h("ul.feed", nodes, aria_label="Feed") if nodes else hint(empty)
