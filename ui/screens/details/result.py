"""A result at a glance: the outcome, the sum as labelled terms, then what follows."""

import re

from rules.catalog import KINDS
from rules.wording import number, sentence
from ui.controls.nodes import Child, Node, h
from ui.controls.text import name, tag
from ui.state.formats.records import LogEntry
from ui.state.log.verdicts import Verdict, verdicts
from ui.state.log.wording import following_texts, total_text

_DICE = re.compile(r"([0-9]*)d[0-9%]")


def outcome(verdict: Verdict, hooked: bool = True) -> Child:
    return verdict.outcome and h(
        "b.outcome",
        name(verdict.outcome),
        data_tone=verdict.tone,
        data_outcome=verdict.outcome if hooked else None,
    )


def outcomes(entry: LogEntry, hooked: bool = True) -> Child:
    """One alone, or each beside its target."""
    ends = verdicts(entry)
    if len(ends) == 1:
        return [outcome(ends[0], hooked), ends[0].ruling and tag("Ruled")]
    return [
        h(
            "span.against",
            outcome(end, hooked),
            " vs ",
            name(end.target),
            end.ruling and tag("Ruled"),
        )
        for end in ends
    ]


def _term(value: str, label: str, **options: object) -> Node:
    """Dice are worded as "2 on the d8", since "2 d8" would be read as two of them."""
    if dice := _DICE.match(label):
        label = f"on {label}" if dice[1] else f"on the {label}"
    style = "span.term" if dice else "span.term.addend"
    return h(style, h("b", value, **options), label and " ", label and name(label))


def terms(entry: LogEntry, hooked: bool = True) -> Node:
    shown, parts = entry["shown"], list[Child]()
    if not total_text(entry):
        return h("span.terms", h("i", shown["why"]))
    for place, term in enumerate(shown["terms"]):
        value = term["value"]
        sign = place > 0 and h("i", " −\xa0" if value < 0 else " +\xa0")
        parts.append([sign, _term(number(abs(value) if place else value), term["label"])])
    total = _term(number(shown["total"]), "", data_total=shown["total"] if hooked else None)
    against: Child = None
    if len(shown["lines"]) == 1:
        (line,) = shown["lines"]
        field = KINDS[entry["roll"]["kind"]].target_field
        gap = f", {field.label} " if field and line["name"] else " "
        label: Child = field is not None and [name(line["name"] or field.label), gap]
        target = h("span.term", label, h("b", number(line["target"])))
        against = [h("i", " against " if field else ", needing "), target]
    return h("span.terms", parts, h("i", " =\xa0" if parts else "Total "), total, against)


def consequences(entry: LogEntry) -> Child:
    texts = following_texts(entry)
    return bool(texts) and h(
        "span.follows", name(" ".join([*map(sentence, texts[:-1]), texts[-1]]))
    )
