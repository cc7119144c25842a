"""A roll's final outcomes, rulings included, and what follows from them.

The tray, the log, the board, the spreadsheet and shared text all start from here.
"""

from typing import NamedTuple

from rules.catalog import KINDS
from rules.consequences import Consequence, Sort, When
from rules.wording import number
from ui.state.formats.records import FIRST_TARGET, Effect, LogEntry, Ruling, TargetOutcome


class Verdict(NamedTuple):
    """How a roll ended against one target or, with no `line`, by itself."""

    target_id: str
    line: TargetOutcome | None
    rolled: str  # the outcome that the dice gave, if they gave one
    ruling: Ruling | None
    success: bool | None
    tone: str

    @property
    def outcome(self) -> str:
        return self.ruling["outcome"] if self.ruling else self.rolled

    @property
    def target(self) -> str:
        """Such as "9" or "Ogre (9)"."""
        if self.line is None:
            return ""
        value = number(self.line["target"])
        return f"{self.line['name']} ({value})" if self.line["name"] else value

    def brings(self, effect: Effect) -> bool:
        return self.success is not None and Consequence(**effect).follows(
            self.outcome, self.success
        )


class FollowUp(NamedTuple):
    """Something that follows from a roll as it now stands."""

    text: str
    sort: Sort
    amount: str = ""
    target_id: str = ""  # if it is about one target only


def verdicts(entry: LogEntry) -> list[Verdict]:
    shown, roll = entry["shown"], entry["roll"]
    settled = shown["success"] if shown["settled"] else None
    found = [
        Verdict(line["target_id"], line, line["outcome"], None, line["success"], line["tone"])
        for line in shown["lines"]
    ] or [Verdict(FIRST_TARGET, None, shown["settled"], None, settled, shown["tone"])]
    tones = {outcome.name: outcome.tone for outcome in KINDS[roll["kind"]].outcomes}
    for place, verdict in enumerate(found):
        if ruling := roll["rulings"].get(verdict.target_id):
            tone = tones.get(ruling["outcome"], "good" if ruling["success"] else "bad")
            found[place] = verdict._replace(ruling=ruling, success=ruling["success"], tone=tone)
    return found


def following(entry: LogEntry) -> list[FollowUp]:
    ends = verdicts(entry)
    found = [
        FollowUp(effect["text"], effect["sort"], effect["amount"], end.target_id)
        for end in ends
        for effect in (end.line["effects"] if end.line else ())
        if end.brings(effect)
    ]
    for effect in entry["shown"]["effects"]:
        if effect["when"] == When.ALWAYS or any(end.brings(effect) for end in ends):
            found.append(FollowUp(effect["text"], effect["sort"], effect["amount"]))
        elif effect["pending"] and all(end.success is None for end in ends):
            found.append(FollowUp(effect["pending"], effect["sort"], effect["amount"]))
    return found


def succeeded(entry: LogEntry) -> bool | None:
    """Against every target. None while it has no outcome."""
    ends = {verdict.success for verdict in verdicts(entry)}
    return None if None in ends else ends == {True}


def is_unjudged(entry: LogEntry) -> bool:
    """Whether it counts, and waits for a target or an outcome."""
    has_outcomes = KINDS[entry["roll"]["kind"]].outcomes
    return bool(has_outcomes) and succeeded(entry) is None and not entry["aside"]
