"""What a roller picks and types for one roll, whether it is their own or called for."""

from collections.abc import Callable, Container, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from rules.binding import Option, Pick
from rules.catalog import game_of
from rules.fields import Choice, DieSize, Field, Number, Pair
from rules.kind import Roll
from rules.wording import signed, whole_percent
from ui.app import App
from ui.controls.buttons import button, chip, group
from ui.controls.inputs import labelled, menu, text_field
from ui.controls.nodes import Callback, Child, Node, h
from ui.controls.text import caution, hint, name
from ui.screens.form.fields import FormState, FormView
from ui.state.games import field_words
from ui.state.rolling.conditions import includes_text
from ui.state.rolling.draft import Draft
from ui.state.rolling.form import check_each
from ui.state.rolling.prepared import UNNAMED, PreparedRoll, chance_of
from ui.state.rolling.throwing import ready_to_throw

Keep = Callable[[Draft], object]
_MOST_CHIPS = 8
_OTHER = "other"


def _gain(prepared: PreparedRoll, field: Field[Any], option: str) -> str:
    """What an option adds to the chance of succeeding against every target."""
    gms = prepared.asked.step["fields"].get(field.name, "") if prepared.asked else ""
    without, with_it = (
        chance_of(
            check_each(prepared.kind, prepared.fields | {field.name: field.combine(gms, text)})[0]
        )
        for text in ("", option)
    )
    if without is None or with_it is None:
        return ""
    change: Fraction = with_it - without
    return f"{'−' if change < 0 else '+'}{whole_percent(abs(change))} to succeed"


def _bonuses(prepared: PreparedRoll, field: Field[Any]) -> dict[str, str]:
    if not (prepared.roll and field.once and isinstance(field, Choice)):
        return {}
    return {
        key: prepared.roll.tell_option(field.name, key).partition("\n")[0] for key in field.options
    }


def _worth(prepared: PreparedRoll, field: Field[Any]) -> Child:
    """Of the option that is chosen. Its line is always there, so that nothing moves."""
    if not (field.once and isinstance(field, DieSize)):
        return None
    words = []
    if prepared.roll and (option := prepared.typed.get(field.name)):
        words = [
            _gain(prepared, field, option),
            *prepared.roll.tell_option(field.name, option).split("\n")[1:],
        ]
    return h("p.hint.worth", " · ".join(filter(None, words)))


def _from_sheet(prepared: PreparedRoll) -> Child:
    filled, labels = prepared.filled, {field.name: field.label for field in prepared.kind.fields}
    words = field_words(prepared.kind, filled.fields)
    given = [f"{label} {words[label]}" for key in filled.fields if (label := labels[key]) in words]
    given += [f"{labels[key]} {signed(amount)}" for key, amount in filled.adds.items() if amount]
    return bool(given) and hint("From the sheet: ", name(", ".join(given)))


def _name_box_id(pick: Pick) -> str:
    return f"pick-{pick.key}"


def focus_name_box(app: App, pick: Pick) -> None:
    """Brings the box for a new name into view, since on a small phone it opens out of sight."""
    app.focus_once_drawn(f"#{_name_box_id(pick)}")


class SetupView:
    def __init__(self, app: App, keep: Keep, settled: Container[str] = ()) -> None:
        self._app, self._keep, self._settled = app, keep, settled
        self.form = FormView(app, "roll")
        self._naming: set[str] = set()

    def ready(self, prepared: PreparedRoll) -> Roll:
        """For a tap on Roll. Whatever is still to be given is marked, and brought into view."""
        self.form.attempted = True
        if prepared.blanks:
            self._app.focus_once_drawn("[data-blank] :is(input, .chip)")
        return ready_to_throw(prepared)

    def _pick(self, prepared: PreparedRoll, pick: Pick) -> Node:
        def choose(option: Option) -> None:
            draft = prepared.draft.with_pick(prepared.roller_key, pick.key, option)
            if has_a_box and chosen not in (None, option):
                draft = draft.with_texts(prepared.roller_key, {pick.key: ""})  # it was the other's
            self._keep(draft)

        def tap(option: Option) -> None:
            self._naming.discard(pick.key)
            choose(option)

        def name_another() -> None:
            self._naming.add(pick.key)
            if not naming:
                choose(UNNAMED)
            focus_name_box(self._app, pick)

        options, chosen = prepared.options(pick), prepared.chosen.get(pick.key)
        has_a_box = pick.key not in prepared.filled.fields and any(
            field.name == pick.key and isinstance(field, Number) for field in prepared.kind.fields
        )
        is_unchosen = pick.key not in prepared.draft.inputs_of(prepared.roller_key).picks
        naming = prepared.takes_any_name(pick) and (
            pick.key in self._naming or not (chosen in options or is_unchosen)
        )
        other = prepared.takes_any_name(pick)
        if len(options) > _MOST_CHIPS:
            named = {str(n): f"{o.name} {o.hint}".strip() for n, o in enumerate(options)}
            now = _OTHER if naming else str(options.index(chosen)) if chosen in options else ""
            control = labelled(
                f"choose-{pick.key}",
                pick.label,
                menu(
                    f"choose-{pick.key}",
                    ({} if now else {"": "Choose…"})
                    | named
                    | ({_OTHER: "Other…"} if other else {}),
                    now,
                    lambda key: name_another() if key == _OTHER else tap(options[int(key or 0)]),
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
            label = f"Which {pick.label.lower()}?" if has_a_box else pick.label
            control = group(label, chips, another, style="chips" if pick.leads else "chips.even")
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
        is_settled = prepared.asked is not None and len(options) == 1 and not other
        return h(".entry", bool(options) and not is_settled and control, box, key=pick.key)

    def _link_reading(self, prepared: PreparedRoll) -> Child:
        words = field_words(prepared.kind, prepared.draft.link.reading)
        labels = [
            s.label
            for s in game_of(prepared.kind).settings
            if s.name in prepared.draft.link.reading
        ]
        return bool(labels) and caution(
            h("p", "For this link’s roll: ", ", ".join(f"{k}: {words.get(k, '')}" for k in labels)),
            button(
                "Use my reading", partial(self._keep, prepared.draft.without_reading()), "quiet"
            ),
        )

    def view(
        self, prepared_rolls: Sequence[PreparedRoll], on_target_enter: Callback | None = None
    ) -> Child:
        prepared, draft = prepared_rolls[0], prepared_rolls[0].draft
        hidden = {s.name for s in game_of(prepared.kind).settings} | prepared.filled.fields.keys()
        fields = [
            field
            for field in prepared.kind.fields
            if field.name not in hidden and not (prepared.asked and _is_the_gms(prepared, field))
        ]

        def set_text(field: str, text: str) -> None:
            self._keep(draft.with_texts(prepared.roller_key, {field: text}))

        def below(field: Field[Any]) -> Child:
            again = partial(set_text, field.name, "")
            return (
                button("Start again", again, "quiet")
                if field.counts_rolls
                else _worth(prepared, field)
            )

        filled = FormState(
            prepared.form,
            {key: problem for each in prepared_rolls for key, problem in each.problems.items()},
            lambda form: self._keep(draft.with_form(form)),
            set_text,
            partial(_bonuses, prepared),
            below,
            on_target_enter,
            () if prepared.draft.group else {field.name for field in prepared.blanks},
        )
        picks = [
            self._pick(prepared, pick) for pick in prepared.picks if pick.key not in self._settled
        ]
        return [
            any(pick.children for pick in picks) and h(".fields", picks),
            self.form.view(
                filled, fields, prepared.form.texts | draft.inputs_of(prepared.roller_key).texts
            ),
            len(prepared_rolls) == 1 and _from_sheet(prepared),
            bool(prepared.conditions) and hint(name(includes_text(prepared.conditions))),
            prepared.filled.warning and caution(prepared.filled.warning),
            self._link_reading(prepared),
        ]


def _is_the_gms(prepared: PreparedRoll, field: Field[Any]) -> bool:
    """A roller can add to a pair of switches that the call gave, but to no other field."""
    given = prepared.asked is not None and field.name in prepared.asked.step["fields"]
    return field.giver == "gm" or (given and not isinstance(field, Pair))
