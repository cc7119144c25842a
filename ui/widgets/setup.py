"""The form of a roll that is about to be made: who, with what, and the odds."""

from collections.abc import Callable, Sequence
from copy import copy
from functools import partial
from typing import Any

from rules.catalog import game_of
from rules.fields import Field
from rules.sheets import Pick
from rules.wording import listed, percent, signed

from ..app import App
from ..browser.nodes import Child, h
from ..state.plan import Plan, chance_of
from ..state.sheets import counter_text, counters, limit_warning
from ..state.tables import SHEETS
from .controls import alert, button, hint, link, name
from .form import form_fields
from .icons import icon
from .odds import odds_view, worth


def who_row(app: App, plans: Sequence[Plan], choose: Callable[[list[str]], object]) -> Child:
    plan = plans[0]
    if not game_of(plan.kind).sheets or not app.store.has_any(SHEETS):
        return None

    def open_roster() -> None:
        from .roster import choose_rollers

        choose_rollers(app, plan.draft, choose)

    names = listed([each.sheet.name for each in plans]) or "No sheet"
    who = button(
        [icon("sheets"), name(names), icon("fold")], open_roster, "who", title="Who rolls?"
    )
    record = plan.record
    if not record or len(plans) > 1:
        return h(".row.tight", who)
    kept = [
        c for c in counters(record) if c.name in record["values"] or c.limit in record["values"]
    ]
    summary = "\n".join(f"{counter.label} {counter_text(record, counter)}" for counter in kept)
    warning = " ".join(filter(None, (limit_warning(record, counter) for counter in kept)))
    return [
        h(
            ".row.tight.who-row",
            who,
            link(summary or "Sheet", f"sheet/{record['id']}", app.go, "quiet"),
        ),
        warning and h("p.warning", name(warning)),
    ]


def _pick(app: App, plan: Plan, pick: Pick) -> Child:
    from .picks import pick_control

    draft, allowed, chosen = plan.draft, plan.allowed(pick), plan.chosen.get(pick.key, "")
    if len(allowed) == 1 and not draft.proposing:
        return None
    options = [*dict.fromkeys(filter(None, [*plan.options(pick), chosen]))]
    hints = dict(pick.options)
    if chosen and chosen not in hints and pick.others is not None and not plan.sheet.partial:
        hints[chosen] = "not on sheet"
    for option in allowed if plan.record else ():
        other = plan.trying(pick.key, option)
        if (chance := chance_of(other.roll)) is not None and not other.to_remember():
            hints[option] = f"{hints.get(option, '')} · {percent(chance)}".strip(" ·")
    choose = partial(draft.picks.__setitem__, pick.key)
    return pick_control(app, pick, options, [chosen], choose, hints, not allowed or draft.proposing)


def _named(field: Field[Any], plan: Plan) -> Field[Any]:
    """A number that stands for a chosen name is labelled with it: "Your Perception"."""
    if field.name not in plan.chosen:
        return field
    named = copy(field)
    named.label = f"Your {plan.chosen[field.name]}"
    return named


def setup_view(app: App, plans: Sequence[Plan]) -> Child:
    plan, draft = plans[0], plans[0].draft
    fields = [
        _named(field, plan)
        for field in plan.kind.fields
        if not all(field.name in each.filled.fields for each in plans)
        and not (draft.asked and field.giver == "gm")
    ]
    defaults = {each.name: each.first for each in game_of(plan.kind).settings}
    problems = {key: text for each in plans for key, text in each.problems.items()}
    secret = bool(draft.asked and draft.asked[1]["secret"])
    odds: Child = [
        [len(plans) > 1 and h("p.label", name(each.sheet.name)), odds_view(each.roll, secret)]
        for each in plans
    ]
    return [
        draft.problem
        and [
            alert(draft.problem),
            button("Leave that out", partial(setattr, draft, "problem", "")),
        ],
        [_pick(app, plan, pick) for pick in plan.picks],
        form_fields(
            app,
            draft,
            fields,
            problems,
            "roll",
            partial(worth, plan),
            defaults | dict(plan.settings),
            odds,
        ),
        len(plans) == 1
        and plan.filled.bonus not in (None, 0)
        and hint(f"The sheet adds {signed(plan.filled.bonus or 0)} to any bonus typed here."),
    ]
