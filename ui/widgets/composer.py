"""The form in which the GM makes a call."""

from functools import partial

from rules.fields import MAX_TEXT
from rules.game import Game
from rules.kind import Kind
from rules.wording import percent

from ..app import App
from ..browser.nodes import Child, h
from ..state.calls import distinct, request_with_tally, step_name
from ..state.checks import MAX_STEPS
from ..state.composing import (
    CallDraft,
    StepDraft,
    callable_games,
    callable_kinds,
    forecasts,
    gm_fields,
    tally_chances,
)
from ..state.records import Call
from ..state.sheets import name_of, sheets_of
from ..state.untrusted import Refused
from .controls import (
    Setter,
    button,
    chip,
    choices,
    group,
    hint,
    icon_button,
    name,
    switch,
    text_field,
)
from .form import form_fields
from .picks import ask_for_name, pick_control
from .tabs import game_tabs, kind_tabs

_MOST_NAMES = 12


class Composer:
    def __init__(self, app: App, draft: CallDraft) -> None:
        self.app, self.draft = app, draft

    def _choose_game(self, game: Game) -> None:
        if game is not self.draft.game:
            self.app.drafts.turn_to(game)
            self.draft = CallDraft(StepDraft(callable_kinds(game)[0]), self.draft.stake)

    def _choose_kind(self, index: int, kind: Kind) -> None:
        old = self.draft.steps[index]
        if kind is not old.kind:
            self.draft.steps[index] = StepDraft(kind)
            self.draft.steps[index].roller = old.roller

    def _people(self, label: str, nobody: str, chosen: list[str], choose: Setter) -> Child:
        draft = self.draft
        sheets = sheets_of(self.app.store, draft.game.id, creature=False)
        known = distinct(
            [*map(name_of, sheets), *self.app.preferences.get("players", list[str], [])]
        )
        named = [*draft.players, *(step.roller for step in draft.steps)]
        names = sorted(distinct([*named, *known[:_MOST_NAMES]]), key=str.casefold)
        other = partial(ask_for_name, self.app, "Player", known[_MOST_NAMES:], choose)
        options = {"": nobody, **{each: each for each in names}}
        return choices(label, options, chosen or [""], choose, button("Name…", other, "chip"))

    def _toggle_player(self, player: str) -> None:
        others = [other for other in self.draft.players if other != player]
        self.draft.players = (
            (others if player in self.draft.players else [*others, player]) if player else []
        )

    def _step(self, index: int, step: StepDraft) -> Child:
        steps, target = self.draft.steps, step.kind.target_field
        picks = [
            pick_control(
                self.app,
                pick._replace(label=f"{pick.label}s allowed") if pick.several else pick,
                [*dict.fromkeys([*pick.options, *step.allowed[pick.key]])],
                step.allowed[pick.key],
                partial(step.toggle, pick),
                {},
            )
            for pick in step.picks
        ]
        problems = step.check(self.app.store)[1]
        remove = icon_button("close", f"Remove roll {index + 1}", partial(steps.remove, step))
        roller = [step.roller] if step.roller else []
        return h(
            ".step",
            len(steps) > 1 and h(".page-head", h("h3", f"Roll {index + 1}"), remove),
            kind_tabs(
                callable_kinds(self.draft.game), step.kind, partial(self._choose_kind, index)
            ),
            picks,
            form_fields(self.app, step, gm_fields(step.kind), problems, f"step-{index}"),
            step.kind.may_be_secret
            and target is not None
            and switch(
                f"Keep the {target.label} secret",
                step.secret,
                partial(setattr, step, "secret", not step.secret),
            ),
            (len(steps) > 1 or step.roller)
            and self._people(
                "This roll is for", "Everyone called", roller, partial(setattr, step, "roller")
            ),
            role="group",
            aria_label=f"Roll {index + 1}",
        )

    def _tally(self) -> Child:
        draft, count = self.draft, len(self.draft.steps)
        labels = ["None", *(f"At least {needed}" for needed in range(1, count)), "All"]
        chips = [
            chip(label, needed == min(draft.tally, count), partial(setattr, draft, "tally", needed))
            for needed, label in enumerate(labels)
        ]
        return count > 1 and group("Tally of successes", chips)

    def _forecast(self, call: Call) -> Child:
        rows = forecasts(call, self.app.store)
        lines = [
            h(
                "li",
                h("strong", name(each.name)),
                [
                    f" · {step_name(step)} {percent(chance)}"
                    if call["steps"][1:]
                    else f" {percent(chance)}"
                    for step, chance in zip(call["steps"], each.chances, strict=True)
                    if chance is not None
                ],
            )
            for each in rows
        ]
        lines += [
            h(
                "li",
                h("strong", name(f"{lead}’s tally" if lead else "Tally")),
                f" {percent(chance)}",
            )
            for lead, chance in tally_chances(call, rows).items()
        ]
        if not lines:
            return hint("With a target set, odds show here for each character on this device.")
        return h("ul.plain", lines, aria_label="Chances of success")

    def preview(self) -> Child:
        try:
            call = self.draft.build(self.app.store)
        except Refused as error:
            return hint(str(error))
        return h(".preview", h("p.request", name(request_with_tally(call))), self._forecast(call))

    def view(self) -> Child:
        draft = self.draft
        add = partial(draft.steps.append, StepDraft(callable_kinds(draft.game)[0]))
        stake = partial(setattr, draft, "stake")
        return [
            game_tabs(callable_games(), draft.game, self._choose_game),
            [self._step(index, step) for index, step in enumerate(draft.steps)],
            len(draft.steps) < MAX_STEPS
            and h(".row.tight", button("Combine with another roll", add, "quiet")),
            self._tally(),
            not all(step.roller for step in draft.steps)
            and self._people("Who rolls", "Anyone", draft.players, self._toggle_player),
            text_field(
                "stake",
                "What is at stake (optional)",
                draft.stake,
                stake,
                placeholder="The bridge sways…",
                maxlength=MAX_TEXT,
            ),
        ]
