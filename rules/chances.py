"""Exact odds, as data and as a table."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from .frozen import FreezesDicts
from .wording import number, percent


@dataclass(frozen=True)
class TargetOdds(FreezesDicts):
    """The chance of each outcome against one target. `why` explains a 0% or 100%."""

    target: int
    name: str
    success: Fraction
    outcomes: Mapping[str, Fraction]
    why: str


@dataclass(frozen=True)
class Odds(FreezesDicts):
    """The odds against each target, and the chance of each total."""

    kind: str
    results: tuple[TargetOdds, ...]
    totals: Mapping[int, Fraction]

    def to_json(self) -> dict[str, object]:
        """The same data as plain lists and dictionaries, with fractions as text."""
        return {
            "results": [
                {
                    "target": each.target,
                    "success": str(each.success),
                    "outcomes": {name: str(chance) for name, chance in each.outcomes.items()},
                    "name": each.name,
                    "why": each.why,
                }
                for each in self.results
            ],
            "kind": self.kind,
            "totals": {str(total): str(chance) for total, chance in self.totals.items()},
        }

    def __str__(self) -> str:
        rows = odds_table(self)
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join(map(str.rjust, row, widths)) for row in rows]
        reasons = dict.fromkeys(each.why for each in self.results if each.why)
        return "\n".join([*lines, *reasons])


def odds_table(odds: Odds, most_totals: int = 0) -> list[list[str]]:
    """A heading row, then a row for each target or, where rolls have none, each total."""
    if not odds.results:
        rows, remaining = [["Total", "Exactly", "At least"]], Fraction(1)
        every = -(-len(odds.totals) // most_totals) if most_totals else 1
        for index, (total, chance) in enumerate(odds.totals.items()):
            if index % every == 0:
                rows.append([number(total), percent(chance), percent(remaining)])
            remaining -= chance
        return rows
    names = [n for n in odds.results[0].outcomes if any(r.outcomes[n] for r in odds.results)]
    return [["Target", "Succeeds", *names]] + [
        [
            f"{each.name} {number(each.target)}".strip(),
            percent(each.success),
            *(percent(each.outcomes[name]) for name in names),
        ]
        for each in odds.results
    ]
