"""A roll in words."""

from itertools import groupby

from rules.catalog import KINDS
from rules.result import DieUse
from rules.spoken import WORD
from rules.wording import number, sentence
from ui.state.formats.records import Aside, LogEntry, Source, Via
from ui.state.games import field_words
from ui.state.log.verdicts import Verdict, following, verdicts

SOURCES = {Source.APP: "", Source.REAL: "real dice", Source.SAID: "said aloud"}
CARRIERS = {Via.HERE: "", Via.LINK: "shared by link", Via.TABLE: "at the table"}
ASIDE_TEXTS = {
    Aside.NO: "",
    Aside.SECOND: "It does not count, since another roll stands.",
    Aside.LATE: "It does not count, since it came too late.",
    Aside.UNDONE: "It does not count, since the GM took it back.",
    Aside.DECLINED: "It does not count, since the GM declined it.",
}


def source_text(entry: LogEntry) -> str:
    """How its dice were rolled or, if that was in Dicecall, how it got here."""
    return SOURCES[entry["roll"]["source"]] or CARRIERS[entry["origin"]["via"]]


def total_text(entry: LogEntry) -> str:
    """Empty for a result that was given in a word."""
    return "" if WORD in entry["roll"]["said"] else number(entry["shown"]["total"])


def heading(entry: LogEntry) -> str:
    who = entry["roll"]["player"]["name"]
    return f"{who}: {entry['what']}" if who else entry["what"]


def ruling_text(verdict: Verdict) -> str:
    if not verdict.ruling:
        return ""
    reason = f": {verdict.ruling['reason']}" if verdict.ruling["reason"] else ""
    return f"GM’s ruling{reason}" + (f"; rolled {verdict.rolled}" if verdict.rolled else "")


def verdict_text(verdict: Verdict, secret: bool = False) -> str:
    target = verdict.line["name"] if secret and verdict.line else verdict.target
    text = f"{verdict.outcome} against {target}" if target else verdict.outcome
    return f"{text} ({ruling_text(verdict)})" if verdict.ruling else text


def outcomes_text(entry: LogEntry, secret: bool = False) -> str:
    return "; ".join(filter(None, (verdict_text(each, secret) for each in verdicts(entry))))


def following_texts(entry: LogEntry) -> list[str]:
    if entry["aside"]:
        return [ASIDE_TEXTS[entry["aside"]]]
    return list(dict.fromkeys(each.text for each in following(entry)))


def faces_text(entry: LogEntry) -> str:
    """Such as "d12: 9 (higher), d6: 2 5 5"."""
    runs = groupby(entry["shown"]["dice"], lambda die: (die["sides"], die["role"], die["use"]))
    return ", ".join(
        ("" if use == DieUse.FIXED else f"d{sides}: ")
        + " ".join(str(die["face"]) for die in dice)
        + (f" ({role})" if role else "")
        for (sides, role, use), dice in runs
    )


def chat_text(entry: LogEntry) -> str:
    """One line that reads well in chat, and aloud."""
    source = source_text(entry)
    parts = [
        heading(entry) + (f" ({source})" if source else ""),
        outcomes_text(entry),
        entry["shown"]["why"],
        *following_texts(entry),
        entry["note"],
    ]
    return " ".join(sentence(part) for part in parts if part)


def outcome_text(entry: LogEntry, secret: bool) -> str:
    """The GM's word on a roll. With `secret` it holds no target's number."""
    total = ", total ".join(filter(None, (heading(entry), total_text(entry))))
    summary = ": ".join(filter(None, [total, outcomes_text(entry, secret)]))
    return " ".join(map(sentence, [summary, *following_texts(entry)]))


def numbers_text(entry: LogEntry) -> str:
    """What went into it: "Skill die: Unskilled, Attribute: 0"."""
    roll = entry["roll"]
    kind = KINDS[roll["kind"]]
    words = {} if roll["said"] else field_words(kind, roll["fields"])
    target = kind.target_field.label if kind.target_field else ""
    return ", ".join(f"{label}: {word}" for label, word in words.items() if label != target)
