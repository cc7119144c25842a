"""The GM does something to any combatants, or asks them for any roll."""

from collections.abc import Awaitable, Mapping

from rules.fighting import Side
from rules.sheets import Sheet
from rules.wording import listed
from ui.app import App
from ui.controls.buttons import button
from ui.controls.nodes import Child
from ui.controls.several import Several
from ui.screens.calls.sending import usual_way_to_send
from ui.screens.calls.step import StepForm
from ui.screens.fight.base import FightDialog, act
from ui.screens.form.damage import DamageDialog
from ui.screens.form.deed import CONDITION, DAMAGE, HEAL, NO_EFFECT, DeedForm
from ui.state.calls.actions import save_call
from ui.state.calls.composing import CallDraft, StepDraft
from ui.state.commands import Act, AskForRoll
from ui.state.fights.reading import FightReader
from ui.state.formats.change_records import Deed
from ui.state.formats.ids import random_id
from ui.state.formats.records import LogEntry, Player
from ui.state.formats.untrusted import Refused
from ui.state.sheets.wording import deed_text


def _sides(fight: FightReader) -> dict[str, dict[str, str]]:
    return {side.label: {each.id: each.name for each in fight.standing(side)} for side in Side}


class FightDamage(DamageDialog):
    """With no `targets`, or with an `actor` whose action it is, they are chosen in it."""

    def __init__(
        self, app: App, fight_id: str, *targets: str, sort: str = DAMAGE, actor: str = ""
    ) -> None:
        fight = FightReader.of(app.store, fight_id)
        form = DeedForm(app, fight.game.id, DAMAGE, HEAL, CONDITION)
        super().__init__(app, fight.game.id, form, *targets)
        self._fight_id, self._actor, self._ability, form.sort = fight_id, actor, "", sort
        self._is_open = bool(actor or not targets)
        if actor:
            self.title = f"{fight.name(actor)}’s action"
        elif targets:
            self.title = listed(list(map(fight.name, targets)))

    def as_effect_of(self, ability: LogEntry) -> None:
        self._ability, self.form.sort = ability["id"], CONDITION
        self.form.texts["name"] = ability["roll"]["label"]

    def candidates(self) -> Mapping[str, Mapping[str, str]]:
        return _sides(FightReader.of(self.app.store, self._fight_id)) if self._is_open else {}

    def sheet_of(self, target: str) -> Sheet | None:
        return FightReader.of(self.app.store, self._fight_id).get(target).sheet

    def submit(self, deed: Deed, parts: Mapping[str, str]) -> None:
        command = Act(self._fight_id, self.targets.chosen, deed, self._actor, parts=parts)
        act(self.app, command._replace(ability=self._ability))


class AskDialog(FightDialog):
    title = "Ask for a roll"

    def __init__(self, app: App, fight_id: str) -> None:
        super().__init__(app, fight_id)
        game, self._rollers = self.fight.game, Several()
        self._step, self._form = CallDraft.blank(game).steps[0], StepForm(app, "ask")
        self._deed = DeedForm(app, game.id, NO_EFFECT, DAMAGE, CONDITION, follows_a_roll=True)

    def _keep(self, step: StepDraft) -> None:
        self._step = step

    def _as_a_call(self, players: list[Player]) -> Awaitable[None] | None:
        """A fight tells everyone each outcome at once, where a call waits for Show results."""
        app = self.app
        call = CallDraft((self._step,), players=tuple(players)).build(app.store, random_id())
        app.do(save_call(call))
        self.close()
        return usual_way_to_send(app, self.fight.game)(app, call)

    def _submit(self) -> Awaitable[None] | None:
        self._form.fields.attempted = True
        step, problems = self._step.check(self.app.store)
        if not step:
            raise Refused(next(iter(problems.values())))
        deed, rollers = self._deed.finish(), list(map(self.fight.get, self._rollers.chosen))
        is_secret = step["secret"] and not deed_text(deed)
        called = [each for each in rollers if is_secret and each.is_character]
        if (others := [each.id for each in rollers if each not in called]) or not called:
            self.finish(AskForRoll(self.id, others, step, deed))
        return self._as_a_call([each.player for each in called]) if called else None

    def fight_view(self, fight: FightReader) -> Child:
        return [
            self._rollers.view(_sides(fight)),
            self._form.view(self._step, self._keep, is_cramped=True),
            self._deed.view(self._submit),
            button("Ask", self._submit, "primary.stuck"),
        ]
