"""Turns a result into a row of the log, and a row into words."""

from collections.abc import Mapping
from itertools import groupby
from typing import NamedTuple

from rules.fields import Choice
from rules.kind import Roll
from rules.result import Result
from rules.wording import number, sentence

from .checks import SOURCES
from .games import phrase
from .records import Answer, Entry, Line, Ruling, Shown, newest_first_id


def shown_of(roll: Roll, result: Result) -> Shown:
    tones = {outcome.name: outcome.tone for outcome in roll.outcomes}
    dice = [*result.dice]
    dice[1:1] = roll.fixed if dice else ()
    return {
        "dice": [{"sides": die.sides, "face": die.face, "role": die.role} for die in dice],
        "total": result.total,
        "lines": [
            {
                "target": each.target,
                "name": each.name,
                "success": each.success,
                "outcome": each.outcome,
                "tone": tones[each.outcome],
                "why": each.why,
                "note": each.note,
            }
            for each in result.results
        ],
        "settled": result.settled or "",
        "tone": tones.get(result.settled or "", ""),
        "why": result.why,
        "notes": list(result.notes),
    }


def new_entry(
    roll: Roll,
    result: Result,
    time: int,
    source: str = "app",
    who: str = "",
    picks: Mapping[str, str] | None = None,
) -> Entry:
    picks = dict(picks or {})
    return {
        "id": newest_first_id(time),
        "call": "",
        "step": 0,
        "who": who,
        "kind": roll.id,
        "fields": roll.texts,
        "picks": picks,
        "faces": [die.face for die in result.dice],
        "source": source,
        "secret": False,
        "effect": "",
        "time": time,
        "sheet": "",
        "what": phrase(type(roll), {key: [name] for key, name in picks.items()}, roll.name),
        "shown": shown_of(roll, result),
        "note": "",
        "rulings": {},
    }


def entry_of_answer(roll: Roll, result: Result, answer: Answer, time: int) -> Entry:
    """Someone else's roll. Words from their sheet are marked as theirs."""
    entry = new_entry(roll, result, time, answer["source"], answer["who"], answer["picks"])
    entry["effect"] = answer["effect"]
    if answer["effect"] and any(verdict.success is not False for verdict in verdicts(entry)):
        entry["shown"]["notes"].append(f"From their sheet: {answer['effect']}")
    return entry


def heading(entry: Entry) -> str:
    return f"{entry['who']}: {entry['what']}" if entry["who"] else entry["what"]


def target_name(line: Line) -> str:
    return line["name"] or number(line["target"])


class Verdict(NamedTuple):
    """A line of a result, or the bare total, with any ruling on it."""

    key: str
    line: Line | None
    rolled: str
    ruling: Ruling | None
    rolled_success: bool | None

    @property
    def success(self) -> bool | None:
        return self.ruling["success"] if self.ruling else self.rolled_success

    def __str__(self) -> str:
        against = f" against {target_name(self.line)}" if self.line else ""
        if not self.ruling:
            return self.rolled + against
        reason = f": {self.ruling['reason']}" if self.ruling["reason"] else ""
        rolled = f"; rolled {self.rolled}" if self.rolled else ""
        return f"{self.ruling['outcome']}{against} (GM’s ruling{reason}{rolled})"


def verdicts(entry: Entry) -> list[Verdict]:
    shown, rulings = entry["shown"], entry["rulings"]
    settled = shown["tone"] in ("good", "great", "best") if shown["settled"] else None
    return [
        Verdict(str(index), line, line["outcome"], rulings.get(str(index)), line["success"])
        for index, line in enumerate(shown["lines"])
    ] or [Verdict("0", None, shown["settled"], rulings.get("0"), settled)]


def faces_text(entry: Entry) -> str:
    """Such as "d12: 9 (higher), d6: 2 5 5"."""
    runs = groupby(entry["shown"]["dice"], lambda die: (die["sides"], die["role"]))
    return ", ".join(
        ("" if role == "unskilled" else f"d{sides}: ")
        + " ".join(str(die["face"]) for die in dice)
        + (f" ({role})" if role else "")
        for (sides, role), dice in runs
    )


def chat_text(entry: Entry) -> str:
    """One line that reads well in chat, and aloud."""
    shown = entry["shown"]
    outcomes = "; ".join(filter(None, map(str, verdicts(entry))))
    source = SOURCES[entry["source"]]
    parts = [
        heading(entry) + (f" ({source})" if source else ""),
        outcomes,
        shown["why"],
        *dict.fromkeys(line["note"] for line in shown["lines"]),
        *shown["notes"],
        entry["note"],
    ]
    return " ".join(sentence(part) for part in parts if part)


def outcome_text(entry: Entry, secret: bool) -> str:
    """The GM's word on a roll. With `secret` it holds no target's number."""
    outcomes = "; ".join(
        str(each._replace(line=None) if secret and not (each.line and each.line["name"]) else each)
        for each in verdicts(entry)
    )
    summary = f"{heading(entry)}, total {number(entry['shown']['total'])}: {outcomes}"
    notes = [each.line["note"] for each in verdicts(entry) if each.line and not each.ruling]
    return " ".join([sentence(summary.removesuffix(": ")), *dict.fromkeys(filter(None, notes))])


def numbers_text(roll: Roll) -> str:
    """What the roller brought, defaults included: "Skill die: Unskilled, Attribute: 0"."""
    texts = roll.texts
    words = {
        field.label: field.options.get(text) or text or (not field.once and field.none)
        if isinstance(field, Choice)
        else text or ("" if field.rare else str(field.absent))
        for field in roll.fields
        for text in [texts.get(field.name, "")]
        if field.giver != "gm"
    }
    return ", ".join(f"{label}: {word}" for label, word in words.items() if word)
