"""The GM does something to any combatants, or asks them for any roll."""

from rules.fighting import Side
from ui.app import App
from ui.controls.buttons import button
from ui.controls.nodes import Child
from ui.controls.several import Several
from ui.screens.calls.step import StepForm
from ui.screens.fight.base import FightDialog
from ui.screens.form.deed import CONDITION, HARM, HEAL, NOTHING, DeedForm
from ui.state.calls.composing import CallDraft, StepDraft
from ui.state.commands import Act, AskForRoll
from ui.state.fights.reading import FightReader
from ui.state.formats.untrusted import Refused


def _sides(fight: FightReader) -> dict[str, dict[str, str]]:
    return {side.label: {each.id: each.name for each in fight.standing(side)} for side in Side}


class ActDialog(FightDialog):
    title = "Harm, heal or condition"

    def __init__(
        self, app: App, fight_id: str, *targets: str, condition: str | None = None
    ) -> None:
        super().__init__(app, fight_id)
        self._targets = Several(*targets)
        self._deed = DeedForm(app, self.fight.game.id, HARM, HEAL, CONDITION)
        if condition is not None:
            self._deed.sort, self._deed.texts["name"] = CONDITION, condition

    def _submit(self) -> None:
        self.finish(Act(self.id, self._targets.chosen, self._deed.finish()))

    def fight_view(self, fight: FightReader) -> Child:
        return [
            self._targets.view(_sides(fight)),
            self._deed.view(self._submit),
            button("Apply", self._submit, "primary.stuck"),
        ]


class AskDialog(FightDialog):
    title = "Ask for a roll"

    def __init__(self, app: App, fight_id: str) -> None:
        super().__init__(app, fight_id)
        game, self._rollers = self.fight.game, Several()
        self._step, self._form = CallDraft.blank(game).steps[0], StepForm(app, "ask")
        self._deed = DeedForm(app, game.id, NOTHING, HARM, CONDITION, label="For whoever fails")

    def _keep(self, step: StepDraft) -> None:
        self._step = step

    def _submit(self) -> None:
        self._form.fields.attempted = True
        step, problems = self._step.check(self.app.store)
        if not step:
            raise Refused(next(iter(problems.values())))
        self.finish(AskForRoll(self.id, self._rollers.chosen, step, self._deed.finish()))

    def fight_view(self, fight: FightReader) -> Child:
        return [
            self._rollers.view(_sides(fight)),
            self._form.view(self._step, self._keep),
            self._deed.view(self._submit),
            button("Ask", self._submit, "primary.stuck"),
        ]
