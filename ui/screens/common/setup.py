"""What a roller picks and types for one roll, whether it is their own or called for."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from rules.catalog import game_of
from rules.feeding import Option, Pick
from rules.fields import Choice, DieSize, Field, Pair
from rules.wording import signed, whole_percent
from ui.app import App
from ui.controls.buttons import button, chip, group
from ui.controls.inputs import labelled, menu, text_field
from ui.controls.nodes import Child, Command, Node, h
from ui.controls.text import caution, hint, name
from ui.screens.common.forms import Filled, FormView
from ui.state.games import field_words
from ui.state.rolling.draft import Draft
from ui.state.rolling.form import check_each
from ui.state.rolling.plan import UNNAMED, Plan, chance_of

Keep = Callable[[Draft], object]
_MOST_CHIPS = 8


def _gain(plan: Plan, field: Field[Any], option: str) -> str:
    """What an option adds to the chance of succeeding against every target."""
    gms = plan.asked.step["fields"].get(field.name, "") if plan.asked else ""
    without, with_it = (
        chance_of(check_each(plan.kind, plan.fields | {field.name: field.combine(gms, text)})[0])
        for text in ("", option)
    )
    if without is None or with_it is None:
        return ""
    change: Fraction = with_it - without
    return f"{'−' if change < 0 else '+'}{whole_percent(abs(change))} to succeed"


def _bonuses(plan: Plan, field: Field[Any]) -> dict[str, str]:
    if not (plan.roll and field.once and isinstance(field, Choice)):
        return {}
    return {key: plan.roll.tell_option(field.name, key).partition("\n")[0] for key in field.options}


def _worth(plan: Plan, field: Field[Any]) -> Child:
    """Of the option that is chosen. Its line is always there, so that nothing moves."""
    if not (field.once and isinstance(field, DieSize)):
        return None
    words = []
    if plan.roll and (option := plan.typed.get(field.name)):
        words = [
            _gain(plan, field, option),
            *plan.roll.tell_option(field.name, option).split("\n")[1:],
        ]
    return h("p.hint.worth", " · ".join(filter(None, words)))


def _from_sheet(plan: Plan) -> Child:
    filled, labels = plan.filled, {field.name: field.label for field in plan.kind.fields}
    words = field_words(plan.kind, filled.fields)
    given = [f"{label} {words[label]}" for key in filled.fields if (label := labels[key]) in words]
    given += [f"{labels[key]} {signed(amount)}" for key, amount in filled.adds.items() if amount]
    return bool(given) and hint("From the sheet: ", name(", ".join(given)))


def _name_box_id(pick: Pick) -> str:
    return f"pick-{pick.key}"


def focus_name_box(app: App, pick: Pick) -> None:
    """On a small phone it opens out of sight."""
    app.focus_once_drawn(f"#{_name_box_id(pick)}")


class SetupView:
    def __init__(self, app: App, keep: Keep) -> None:
        self._app, self._keep = app, keep
        self.form = FormView(app, "roll")
        self._naming: set[str] = set()

    def _pick(self, plan: Plan, pick: Pick) -> Node:
        def choose(option: Option) -> None:
            self._keep(plan.draft.with_pick(plan.hand_key, pick.key, option))

        def tap(option: Option) -> None:
            self._naming.discard(pick.key)
            choose(option)

        def name_another() -> None:
            self._naming.add(pick.key)
            if not naming:
                choose(UNNAMED)
            focus_name_box(self._app, pick)

        options, chosen = plan.options(pick), plan.chosen.get(pick.key)
        naming = plan.takes_any_name(pick) and (pick.key in self._naming or chosen not in options)
        other = plan.takes_any_name(pick)
        if len(options) > _MOST_CHIPS:
            named = {str(n): f"{o.name} {o.hint}".strip() for n, o in enumerate(options)}
            now = str(options.index(chosen)) if chosen in options and not naming else ""
            control = labelled(
                f"choose-{pick.key}",
                pick.label,
                menu(
                    f"choose-{pick.key}",
                    named | ({"": "Other…"} if other else {}),
                    now,
                    lambda key: tap(options[int(key)]) if key else name_another(),
                ),
            )
        else:
            chips = [
                chip(
                    name(o.name),
                    o == chosen and not naming,
                    partial(tap, o),
                    o.hint,
                    key=(o.row, o.name),
                )
                for o in options
            ]
            another = other and chip("Other…", naming, name_another)
            control = group(
                pick.label, chips, another, style="chips" if pick.leads else "chips.even"
            )
        listed = [option.name for option in options]
        example = next((each for each in pick.others or () if each not in listed), "")
        box = naming and text_field(
            _name_box_id(pick),
            f"{pick.label} name",
            chosen.name if chosen and chosen not in options else "",
            lambda text: choose(Option(text.strip())),
            suggestions=pick.others or (),
            maxlength=60,
            placeholder=example and f"Such as {example}",
        )
        is_settled = plan.asked is not None and len(options) == 1 and not other
        return h(".entry", bool(options) and not is_settled and control, box, key=pick.key)

    def _link_reading(self, plan: Plan) -> Child:
        words = field_words(plan.kind, plan.draft.link.reading)
        labels = [s.label for s in game_of(plan.kind).settings if s.name in plan.draft.link.reading]
        return bool(labels) and caution(
            h("p", "For this link’s roll: ", ", ".join(f"{k}: {words.get(k, '')}" for k in labels)),
            button("Use my reading", partial(self._keep, plan.draft.without_reading()), "quiet"),
        )

    def view(self, plans: Sequence[Plan], on_target_enter: Command | None = None) -> Child:
        plan, draft = plans[0], plans[0].draft
        hidden = {s.name for s in game_of(plan.kind).settings} | plan.filled.fields.keys()
        fields = [
            field
            for field in plan.kind.fields
            if field.name not in hidden and not (plan.asked and _is_the_gms(plan, field))
        ]

        def set_text(field: str, text: str) -> None:
            self._keep(draft.with_texts(plan.hand_key, {field: text}))

        def below(field: Field[Any]) -> Child:
            again = partial(set_text, field.name, "")
            return (
                button("Start again", again, "quiet") if field.counts_rolls else _worth(plan, field)
            )

        filled = Filled(
            plan.form,
            {key: problem for each in plans for key, problem in each.problems.items()},
            lambda form: self._keep(draft.with_form(form)),
            set_text,
            partial(_bonuses, plan),
            below,
            on_target_enter,
        )
        picks = [self._pick(plan, pick) for pick in plan.picks]
        return [
            any(pick.children for pick in picks) and h(".fields", picks),
            self.form.view(filled, fields, plan.form.texts | draft.hand(plan.hand_key).texts),
            len(plans) == 1 and _from_sheet(plan),
            plan.filled.doubt and caution(plan.filled.doubt),
            self._link_reading(plan),
        ]


def _is_the_gms(plan: Plan, field: Field[Any]) -> bool:
    """A roller can add to a pair of switches that the call gave, but to no other field."""
    given = plan.asked is not None and field.name in plan.asked.step["fields"]
    return field.giver == "gm" or (given and not isinstance(field, Pair))
