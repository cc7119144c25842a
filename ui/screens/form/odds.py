"""Odds as they stand beside a form."""

from collections.abc import Mapping
from fractions import Fraction

from rules.chances import TargetOdds
from rules.kind import Roll
from rules.wording import number, whole_percent
from ui.controls.nodes import Child, Node, h
from ui.controls.text import name
from ui.state.rolling.prepared import chance_of


def bar(roll: Roll, odds: TargetOdds, style: str = "") -> Node:
    segments = [
        h("i", data_tone=outcome.tone, style=f"flex-grow:{1000 * float(chance):.0f}")
        for outcome in roll.outcomes
        if (chance := odds.outcomes[outcome.name])
    ]
    return h(f"span.bar{style}", segments, aria_hidden=True)


def legend(roll: Roll, shown: Mapping[str, str]) -> Node:
    items = [
        h("li", f"{outcome.name} {shown[outcome.name]}".strip(), data_tone=outcome.tone)
        for outcome in roll.outcomes
        if outcome.name in shown
    ]
    return h("ul.legend", items)


def _chance(chance: Fraction, hooked: bool = True) -> Node:
    return h("strong", whole_percent(chance), data_chance=chance if hooked else None)


def odds_line(roll: Roll | None, secret: bool = False) -> Child:
    """The chance of success in one line, however many targets there are."""
    if roll is None or not roll.outcomes:
        return h("span", "Odds")
    if (chance := chance_of(roll)) is None:
        label = roll.target_field.label if roll.target_field else "target"
        span = f"Totals {number(roll.spread.lowest)} to {number(roll.spread.highest)}."
        return h(
            "span", span, f" The {label} is secret." if secret else f" Set a {label} for odds."
        )
    if len(roll.targets) > 1:
        return h("span", _chance(chance, hooked=False), " against every target")
    (target,) = roll.targets
    aim = " to succeed" if roll.target_field else f" to succeed (needs {number(target.value)})"
    return [h("span", _chance(chance), aim), bar(roll, roll.spread.against(target))]


def odds_by_target(roll: Roll | None) -> Child:
    if roll is None or not roll.outcomes or not roll.targets:
        return None
    several, rows = len(roll.targets) > 1, []
    for odds in map(roll.spread.against, roll.targets):
        chances = {key: whole_percent(chance) for key, chance in odds.outcomes.items() if chance}
        against = h("p", _chance(odds.success), " against ", name(odds.name or number(odds.target)))
        why = odds.why and h("p.hint", odds.why)
        rows.append(
            h(".chance", several and [against, bar(roll, odds)], legend(roll, chances), why)
        )
    return h(".odds", rows, role="group", aria_label="Odds")
