"""The odds beside a form: a bar for each target, and what each one-roll option is worth."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from rules.chances import TargetOdds
from rules.fields import Choice, Field
from rules.kind import Roll
from rules.wording import number, percent

from ..browser.nodes import Child, Node, h
from ..state.form import check_each
from ..state.plan import Plan, chance_of
from .controls import hint, name


def bar(roll: Roll, odds: TargetOdds, axis: str = "") -> Node:
    segments = [
        h("i", data_tone=outcome.tone, style=f"flex-grow:{1000 * float(chance):.0f}")
        for outcome in roll.outcomes
        if (chance := odds.outcomes[outcome.name])
    ]
    return h(f"span.bar{axis}", segments, aria_hidden=True)


def outcomes_text(odds: TargetOdds) -> str:
    return " · ".join(f"{key} {percent(chance)}" for key, chance in odds.outcomes.items() if chance)


def legend(roll: Roll, shown: Mapping[str, str]) -> Node:
    items = [
        h("li", f"{outcome.name} {shown[outcome.name]}".strip(), data_tone=outcome.tone)
        for outcome in roll.outcomes
        if outcome.name in shown
    ]
    return h("ul.legend", items)


def _row(roll: Roll, odds: TargetOdds, sole: bool) -> Node:
    aim = "to succeed" if roll.target_field else f"to succeed (needs {number(odds.target)})"
    against: Child = aim if sole else ["against ", name(odds.name or number(odds.target))]
    chances = {key: percent(chance) for key, chance in odds.outcomes.items() if chance}
    return h(
        ".chance",
        h("p", h("strong", percent(odds.success), data_chance=odds.success), " ", against),
        bar(roll, odds),
        legend(roll, chances) if sole else h("p.parts", outcomes_text(odds)),
        odds.why and h("p.parts", odds.why),
    )


def odds_view(roll: Roll | None, secret: bool = False) -> Child:
    if roll is None or not roll.outcomes:
        return None
    if not roll.targets:
        label = roll.target_field.label if roll.target_field else "target"
        low, high = number(roll.spread.lowest), number(roll.spread.highest)
        why = (
            f"The {label} is secret, so there are no odds."
            if secret
            else "Set a target to see the odds."
        )
        return h(".odds", hint(f"Totals run from {low} to {high}. {why}"))
    rows = [_row(roll, roll.spread.against(t), len(roll.targets) == 1) for t in roll.targets]
    return h(".odds", rows, role="group", aria_label="Odds")


def _gain(change: Fraction) -> str:
    return f"{'−' if change < 0 else '+'}{percent(abs(change))}"


def worth(plan: Plan, field: Field[Any]) -> dict[str, str]:
    """What each option adds to the chance of succeeding against every target, and its price."""
    if not (plan.roll and field.once and isinstance(field, Choice)):
        return {}

    def chance(text: str) -> Fraction | None:
        gms = plan.draft.asked[1]["fields"].get(field.name, "") if plan.draft.asked else ""
        fields = {**plan.fields, field.name: field.combine(gms, text)}
        return chance_of(check_each(plan.kind, fields)[0])

    without, hints = chance(""), {}
    for option in field.options:
        gain = "" if without is None else _gain((chance(option) or Fraction(0)) - without)
        terms = plan.roll.tell_option(field.name, option)
        hints[option] = "\n".join(filter(None, (terms, gain)))
    return hints
