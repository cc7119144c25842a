"""The GM's last word on each outcome of a roll. Every tap is saved at once."""

from collections.abc import Callable
from functools import partial

from rules.catalog import KINDS
from rules.fields import MAX_TEXT
from ui.controls.buttons import chip, group
from ui.controls.inputs import text_field
from ui.controls.nodes import Child, h
from ui.state.formats.records import LogEntry, Ruling
from ui.state.log.verdicts import Verdict, verdicts

Rule = Callable[[dict[str, Ruling]], object]


def _ruling(entry: LogEntry, verdict: Verdict, rule: Rule, several: bool) -> Child:
    others = {aim: each for aim, each in entry["roll"]["rulings"].items() if aim != verdict.aim}
    ruling = verdict.ruling

    def decide(outcome: str, success: bool, reason: str) -> None:
        rule(others | {verdict.aim: {"outcome": outcome, "success": success, "reason": reason}})

    kind = KINDS[entry["roll"]["kind"]]
    outcomes = {each.name: each.success for each in kind.outcomes or ()}
    chips = [
        chip(
            outcome,
            ruling is not None and ruling["outcome"] == outcome,
            partial(decide, outcome, success, ruling["reason"] if ruling else ""),
        )
        for outcome, success in (outcomes or {"Failure": False, "Success": True}).items()
    ]
    as_rolled = chip("As rolled", ruling is None, partial(rule, others))
    against = f" against {verdict.target}" if several else ""
    reason = text_field(
        f"reason-{verdict.aim}",
        f"Reason{against}",
        ruling["reason"] if ruling else "",
        partial(decide, verdict.outcome, bool(verdict.success)),
        maxlength=MAX_TEXT,
        disabled=ruling is None,
    )
    return h(".fields", group(f"Outcome{against}", as_rolled, chips), reason, key=verdict.aim)


def rulings_view(entry: LogEntry, rule: Rule) -> Child:
    ends = verdicts(entry)
    return [_ruling(entry, verdict, rule, len(ends) > 1) for verdict in ends]
