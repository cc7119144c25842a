"""A result in words: the outcome, the total and why."""

from collections.abc import Sequence

from rules.wording import number

from ..browser.nodes import Child, Node, h
from ..state.checks import SOURCES
from ..state.entries import heading
from ..state.records import Entry, Line, Shown
from .controls import name


def _total(shown: Shown, style: str) -> Node:
    return h(f"span.{style}", number(shown["total"]), data_total=shown["total"])


def _outcome(line: Line, style: str) -> Node:
    outcome = line["outcome"]
    return h(f"strong.{style}", outcome, data_outcome=outcome, data_tone=line["tone"])


def _notes(texts: Sequence[str]) -> Child:
    return [h("p.note", name(text)) for text in texts if text]


def _one(entry: Entry, sole: bool) -> Node:
    shown, lines = entry["shown"], entry["shown"]["lines"]
    if len(lines) == 1:
        headline = [_outcome(lines[0], "outcome"), _total(shown, "total")]
    elif shown["settled"] and not lines:
        settled = h("strong.outcome", shown["settled"], data_tone=shown["tone"])
        headline = [settled, _total(shown, "total")]
    else:
        headline = [_total(shown, "total" if lines else "outcome.bare")]
    rows = len(lines) > 1 and [
        h(
            "li",
            h("span.against", name(line["name"] or f"Against {number(line['target'])}")),
            _outcome(line, "outcome"),
            h("p.why", line["why"]),
            _notes([line["note"]]),
        )
        for line in lines
    ]
    source, only = SOURCES[entry["source"]], lines[0] if len(lines) == 1 else None
    return h(
        ".verdict" if sole else ".verdict.one-of-several",
        h(
            "p.what",
            name(heading(entry)),
            only and only["name"] and [" against ", name(only["name"])],
            source and f" · {source}",
        ),
        h("p.headline", headline),
        h("p.why", shown["why"]),
        rows and h("ul.lines", rows),
        _notes([only["note"] if only else "", *shown["notes"]]),
        key=entry["id"],
    )


def verdicts_view(entries: Sequence[Entry]) -> Child:
    return [_one(entry, len(entries) == 1) for entry in entries]
