"""“How this works”: a roll's rules, its outcomes and where to read more."""

from collections.abc import Sequence

from rules.catalog import game_of
from rules.kind import Kind, Reading, Roll
from rules.result import Outcome
from ui.controls.nodes import Child, Node, h
from ui.controls.text import hint, tag
from ui.state.formats.records import LogEntry
from ui.state.log.verdicts import verdicts


def _outcome_row(outcome: Outcome, rolled: bool) -> Node:
    head = h(
        "th", outcome.name, " ", rolled and tag("Your roll"), scope="row", data_tone=outcome.tone
    )
    return h("tr", head, h("td", outcome.when), aria_current=rolled or None)


def guide_view(kind: Kind, roll: Roll | None, entries: Sequence[LogEntry]) -> Child:
    game, outcomes = game_of(kind), (roll or kind({})).outcomes if kind.outcomes or roll else ()
    rolled = {v.outcome for e in entries if e["roll"]["kind"] == kind.id for v in verdicts(e)}
    rows = [_outcome_row(outcome, outcome.name in rolled) for outcome in reversed(outcomes)]
    head = h("thead", h("tr", h("th", "Outcome", scope="col"), h("th", "When", scope="col")))
    readings = [line for line in kind.guide if isinstance(line, Reading)]
    return [
        [h("p", line) for line in kind.guide if line not in readings],
        rows and h("table", head, h("tbody", rows)),
        [h("p", tag("Our reading"), " ", str(line)) for line in readings],
        game.url and hint("A reading is our choice where the game leaves a point open."),
        game.url and game_link(f"Read the rules: {game.credit}", game.url),
    ]


def game_link(credit: str, url: str) -> Node:
    return h("a", credit, href=url, target="_blank", rel="noopener")
