"""A player's side of a call: say who you are, roll each step, and send the results back."""

from collections.abc import Mapping, Sequence
from functools import partial

from rules.catalog import KINDS
from rules.game import Game
from rules.wording import sentence
from ui.app import App, Screen
from ui.controls.buttons import Folds, button, chip, labelled_button, link, switch
from ui.controls.nodes import Child, h
from ui.controls.text import hint, name, row, title
from ui.screens.calls.introduction import Introduction
from ui.screens.form.asked import PROPOSE, how_field
from ui.screens.form.glossary import terms_of
from ui.screens.form.guide import guide_view
from ui.screens.form.odds import odds_line
from ui.screens.form.real_dice import RealDice
from ui.screens.form.setup import SetupView
from ui.screens.sharing.share import share_rolls
from ui.screens.throwing.rolls import roll_dice
from ui.screens.tray.layout import share_result_button, tray_layout
from ui.screens.tray.view import tray_view, waiting_dice
from ui.state.calls.answering import (
    LAST_CALL,
    answer_paid_for,
    is_settled,
    own_answers,
    presumed_player,
    sheet_for,
    steps_for,
)
from ui.state.calls.players import game_of_call
from ui.state.calls.wording import request_with_tally, step_name, step_text, tally_text
from ui.state.commands import Refund
from ui.state.formats.change_records import Condition
from ui.state.formats.records import Call, LogEntry, Player
from ui.state.games import games_with_sheets
from ui.state.log.costs import without_cost
from ui.state.log.search import recall_answers
from ui.state.open_table import joined_table
from ui.state.rolling.draft import Draft, RollerInputs
from ui.state.rolling.drafts import turn_to_game
from ui.state.rolling.prepared import Asked, PreparedRoll
from ui.state.storage.collections import CALLS


class AnsweringScreen(Screen):
    title = "The GM calls for a roll"
    shows_the_tray = False  # its tray holds this call's answers alone
    has_a_roll_button = True

    def __init__(
        self, app: App, call: Call, conditions: Mapping[str, list[Condition]], fragment: str
    ) -> None:
        super().__init__(app)
        self._conditions = conditions
        self._call, self._folds, self._recalled = call, Folds(), False
        self._introduction = Introduction(app, call, self._become)
        self._become(presumed_player(app.preferences, app.store, call))
        if self.game in games_with_sheets() and not (self._prepare().record or self._answers()):
            self._become(None)  # a name from another game, with no sheet here to keep its numbers
        turn_to_game(app.preferences, self.game)
        app.preferences.set(LAST_CALL, fragment)
        app.spawn(self._recall())

    @property
    def game(self) -> Game:
        return game_of_call(self._call)

    async def _recall(self) -> None:
        presumed = self._player
        await recall_answers(self.app.store, self._call)
        self._recalled = True
        if self._player is presumed and self._answers():
            self._become(presumed_player(self.app.preferences, self.app.store, self._call))

    def _answers(self) -> dict[int, LogEntry]:
        return own_answers(self.app.store, self._call, self._player) if self._player else {}

    def _own_steps(self) -> list[int]:
        return steps_for(self._call, self._player) if self._player else []

    def _next_step(self) -> int | None:
        answers = self._answers()
        if self._player and is_settled(self._call, self._player, answers):
            return None
        return next((place for place in self._own_steps() if place not in answers), None)

    def _become(self, player: Player | None) -> None:
        self._player = player if player and steps_for(self._call, player) else None
        waiting = self._next_step()
        self._turn_to_step(max(self._answers(), default=0) if waiting is None else waiting)

    def _turn_to_step(self, place: int) -> None:
        self._place, self._again, self._proposing, self._how = place, False, False, ""
        self._draft = Draft.blank(KINDS[self._call["steps"][place]["kind"]])
        self._setup = SetupView(self.app, self._keep)

    def _keep(self, draft: Draft) -> None:
        self._draft = draft

    def _toggle_proposing(self) -> None:
        self._proposing, self._how = not self._proposing, ""

    def _say_how(self, text: str) -> None:
        self._how = text

    def _roll_again(self) -> None:
        self._again = True

    def _prepare(self) -> PreparedRoll:
        sheet = sheet_for(self.app.store, self._call, self._player) if self._player else None
        if sheet and (replaced := self._replaced()):
            sheet = without_cost(sheet, replaced)
        return PreparedRoll(self.app.store, self._draft, sheet, self._asked())

    def _replaced(self) -> LogEntry | None:
        """The answer that the next roll takes the place of, so that only one of them has a cost."""
        if not (self._again and self._player):
            return None
        return answer_paid_for(self.app.store, self._call, self._player, self._place)

    def _asked(self) -> Asked:
        step, settings = self._call["steps"][self._place], self._call["settings"]
        return Asked(step, settings, self._proposing, self._how, self._conditions.get(step["id"]))

    def _answer(self) -> LogEntry | None:
        return None if self._again else self._answers().get(self._place)

    def shortcut(self) -> None:
        if self._player and not self._answer():
            self._roll()

    def _roll(self, faces: Sequence[int] | None = None) -> None:
        prepared = self._prepare()
        self._setup.ready(prepared)
        store, preferences = self.app.store, self.app.preferences
        # The GM's device, this one or a table's, has the first answer already, and that stands.
        gm_has_it = store.get(CALLS, self._call["id"]) or joined_table(preferences, store)
        if (replaced := self._replaced()) and not gm_has_it:
            self.app.submit(Refund(replaced["id"]))
        roll_dice(
            self.app, [prepared], faces, player=self._player, then=partial(self._answered, prepared)
        )

    def _answered(self, prepared: PreparedRoll) -> None:
        # The sheet has learnt what was typed, which must not count a second time.
        picks = prepared.draft.inputs_of(prepared.roller_key).picks
        self._draft, self._again = (
            Draft.blank(prepared.kind).with_inputs(prepared.roller_key, RollerInputs({}, picks)),
            False,
        )

    def _real_dice(self) -> None:
        self.app.open(
            RealDice(
                self.app,
                [("", slot) for slot in self._setup.ready(self._prepare()).slots],
                self._roll,
            )
        )

    def _steps(self) -> Child:
        answers, own = self._answers(), self._own_steps()
        chips = [
            chip(
                name(step_name(self._call["steps"][place])),
                place == self._place,
                partial(self._turn_to_step, place),
                "rolled" if place in answers else "to roll",
            )
            for place in own
        ]
        return len(own) > 1 and h(".chips.steps", chips, role="group", aria_label="Your steps")

    def _own_side(self, player: Player, prepared: PreparedRoll, answer: LogEntry | None) -> Child:
        app, sheet, step = self.app, prepared.record, self._call["steps"][self._place]
        can_propose = any(step["allowed"].values())
        onward = (
            "There is another to roll."
            if self._next_step() is not None
            else "Send the result back to the GM."
        )
        return [
            h(
                ".row.apart",
                h("p", "You are ", h("b", name(player["name"]))),
                button("Not you?", partial(self._become, None), "quiet"),
            ),
            self._steps(),
            hint(f"Rolled. {onward}")
            if answer
            else [
                bool(prepared.to_remember())
                and hint("Give your numbers once, and this device remembers."),
                h(".stack", self._setup.view([prepared]), on_enter=self._roll),
                can_propose and switch(PROPOSE, self._proposing, self._toggle_proposing),
                self._proposing and how_field(self._how, self._say_how),
            ],
            sheet
            and row(
                button("Correct my numbers", partial(app.go, f"sheet/{sheet['id']}/edit"), "quiet")
            ),
            self._folds.view(
                "How this works",
                lambda: guide_view(prepared.kind, prepared.roll, [answer] if answer else []),
            ),
        ]

    def _dock(self, prepared: PreparedRoll, answer: LogEntry | None) -> Child:
        app, waiting = self.app, self._next_step()
        if not self._player:
            return button("Continue", self._introduction.submit, "primary.main.alone")
        answers = [entry for _, entry in sorted(self._answers().items())]
        line = h(".odds-line", odds_line(prepared.roll, self._call["steps"][self._place]["secret"]))
        if not answer:
            side = labelled_button("real", "Real dice", self._real_dice, "side")
            main = button("Roll", self._roll, "primary.main", aria_disabled=not self._recalled)
        else:
            side = labelled_button("again", "Roll again", self._roll_again, "side")
            onward = (
                partial(share_rolls, app, answers)
                if waiting is None
                else partial(self._turn_to_step, waiting)
            )
            label = "Send to the GM" if waiting is None else "Next roll"
            main = button(label, onward, "primary.main", aria_disabled=app.tumble.moving)
        return [line, side, main, share_result_button(app, answers)]

    def _heading(self) -> str:
        """Several steps in one sentence would push the player's own numbers off a phone."""
        call, steps = self._call, self._call["steps"]
        if len(steps) == 1:
            return request_with_tally(call)
        now = step_text(steps[self._place]) if self._player else f"A call for {len(steps)} rolls"
        return f"{sentence(now)} {tally_text(call)}".strip()

    def view(self) -> Child:
        app, call, prepared, answer = self.app, self._call, self._prepare(), self._answer()
        own_board = app.store.get(CALLS, call["id"]) and link(
            "All answers", f"board/{call['id']}", app.go, "button.quiet"
        )
        panel = [
            h(
                ".call",
                call["stake"] and h("p.stake", name(call["stake"])),
                title(self._heading()),
            ),
            terms_of(self._folds, call["steps"][self._place]),
            self._own_side(self._player, prepared, answer)
            if self._player
            else self._introduction.view(),
            len(call["steps"]) > 1
            and self._folds.view("The whole call", lambda: h("p", name(request_with_tally(call)))),
            own_board and row(own_board),
        ]
        invitation = h("p", f"Your GM calls for a roll in {self.game.title}.")
        felt = tray_view(app, [answer] if answer else [], waiting_dice(prepared.roll), invitation)
        return tray_layout(felt, panel, self._dock(prepared, answer))
