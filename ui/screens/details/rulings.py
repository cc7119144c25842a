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
    others = {
        target_id: each
        for target_id, each in entry["roll"]["rulings"].items()
        if target_id != verdict.target_id
    }
    ruling = verdict.ruling

    def decide(outcome: str, success: bool, reason: str) -> None:
        rule(
            others | {verdict.target_id: {"outcome": outcome, "success": success, "reason": reason}}
        )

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
        f"reason-{verdict.target_id}",
        f"Reason{against}",
        ruling["reason"] if ruling else "",
        partial(decide, verdict.outcome, bool(verdict.success)),
        maxlength=MAX_TEXT,
        disabled=ruling is None,
    )
    return h(".fields", group(f"Outcome{against}", as_rolled, chips), reason, key=verdict.target_id)


def rulings_view(entry: LogEntry, rule: Rule) -> Child:
    ends = verdicts(entry)
    return [_ruling(entry, verdict, rule, len(ends) > 1) for verdict in ends]
