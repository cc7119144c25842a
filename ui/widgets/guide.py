"""“How this works”: a roll's rules, its outcomes and where to read more."""

from collections.abc import Container

from rules.catalog import game_of
from rules.kind import Kind, Reading, Roll
from rules.result import Outcome

from ..browser.nodes import Child, Node, h
from .controls import hint


def _outcome_row(outcome: Outcome, rolled: bool) -> Node:
    mark = rolled and h("span.badge", "Your roll")
    cells = (
        h("th", outcome.name, " ", mark, scope="row", data_tone=outcome.tone),
        h("td", outcome.when),
    )
    return h("tr", cells, aria_current=rolled or None)


def guide_view(kind: Kind, roll: Roll | None, rolled: Container[str]) -> Child:
    game, outcomes = game_of(kind), (roll or kind({})).outcomes if kind.outcomes or roll else ()
    rows = [_outcome_row(outcome, outcome.name in rolled) for outcome in reversed(outcomes)]
    head = h("thead", h("tr", h("th", "Outcome", scope="col"), h("th", "When", scope="col")))
    return [
        [h("p", line) for line in kind.guide if not isinstance(line, Reading)],
        rows and h("table", head, h("tbody", rows)),
        [
            h("p", h("span.badge", "Our reading"), " ", str(line))
            for line in kind.guide
            if isinstance(line, Reading)
        ],
        game.url and hint("A reading is our choice where the game leaves a point open."),
        game.url and game_link(f"Read the rules: {game.credit}", game.url),
    ]


def game_link(credit: str, url: str) -> Node:
    return h("a.button", credit, href=url, target="_blank", rel="noopener")
