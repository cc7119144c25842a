"""The fight as a whole: its menu, setting the round by hand, and ending it."""

from functools import partial

from rules.fields import Number, whole_number
from rules.fighting import Side
from rules.wording import counted, sentence
from ui.app import App
from ui.controls.buttons import Folds, button, chip, choices, group
from ui.controls.fields import Filling, field_control
from ui.controls.nodes import Child, h
from ui.controls.text import hint, name, row
from ui.screens.fight.base import FightDialog
from ui.screens.fight.habits import habit_switches
from ui.screens.fight.joining import JoinDialog
from ui.screens.history import fight_history
from ui.state.fights.encounters import delete_fight
from ui.state.fights.reading import FightReader
from ui.state.fights.rounds import end_fight, go_to_phase
from ui.state.fights.story import experience, rolls_of, title_of
from ui.state.fights.undoing import undo_step, undoable_steps, undone_together
from ui.state.fights.wording import share_text
from ui.state.formats.fight_records import MAX_ROUNDS
from ui.state.formats.history_records import HistoryStep
from ui.state.formats.untrusted import Refused

_ROUND = Number("round", "Round", 1, MAX_ROUNDS)
_TALLY = Number("tally", "Experience to share out", 0)


def _undo(app: App, fight_id: str, step_id: str) -> None:
    steps = undone_together(undoable_steps(app.store, fight_id), step_id)
    app.do(undo_step(fight_id, step_id))
    app.close_dialog()
    if not steps:
        raise Refused("That has been undone already.")
    kept = " The dice stay in the log." if any(map(rolls_of, steps)) else ""
    app.notify(f"Undone: {' '.join(sentence(each['label']) for each in steps)}{kept}")


class UndoDialog(FightDialog):
    """A player has acted since the GM last did, so the GM says which is meant."""

    title = "Undo which?"

    def _choice(self, steps: list[HistoryStep], step: HistoryStep) -> Child:
        later = len(undone_together(steps, step["id"])) - 1
        about = "A player’s" if step["by_player"] else "Your last step"
        if later:
            about += f", and with it {counted(later, 'later one')} of the players’"
        words = h("span.what", name(step["label"]), h("small", about))
        return h(
            "li",
            button(words, partial(_undo, self.app, self.id, step["id"]), "item"),
            key=step["id"],
        )

    def fight_view(self, fight: FightReader) -> Child:
        # The earliest is first, so that a roll which arrives now moves none of them.
        steps = undoable_steps(self.app.store, self.id)
        return h("ul.items", [self._choice(steps, each) for each in reversed(steps)])


def undo_last(app: App, fight_id: str) -> None:
    steps = undoable_steps(app.store, fight_id)
    if steps and steps[0]["by_player"]:
        app.open(UndoDialog(app, fight_id))
    elif steps:
        _undo(app, fight_id, steps[0]["id"])


def undo_text(step: HistoryStep | None) -> str:
    """What Undo would do, to be read before it is tapped."""
    if not step:
        return "Undo"
    return "Undo: your last step, or a player’s" if step["by_player"] else f"Undo: {step['label']}"


class EndDialog(FightDialog):
    title = "End the fight"

    def __init__(self, app: App, fight_id: str) -> None:
        super().__init__(app, fight_id)
        fight = self.fight
        self._text = str(experience(fight))
        fit = {each.side for each in fight.standing() if not each.status}
        self._victory = fit == {Side.PARTY}

    def _choose(self, victory: bool) -> None:
        self._victory = victory

    def _type(self, text: str) -> None:
        self._text = text

    def _submit(self) -> None:
        self.finish(end_fight(self.id, _TALLY.parse(self._text.strip() or "0"), self._victory))

    def fight_view(self, fight: FightReader) -> Child:
        total, at = whole_number(self._text) or 0, Filling("tally", self._text, self._type, "")
        unsettled = len(fight.hits()) + len(fight.owed())
        endings = [
            chip(label, victory == self._victory, partial(self._choose, victory))
            for label, victory in (("A victory", True), ("Not a victory", False))
        ]
        return [
            group("For the party, this was", endings),
            fight.rules.experience_vital
            and [
                hint("The survivors share experience equal to what the party staked on its rolls."),
                h(".fields", field_control(_TALLY, at), on_enter=self._submit),
                h("p", share_text(max(total, 0), len(fight.survivors()))),
            ],
            bool(unsettled) and hint("Damage and rolls that still wait will be dropped."),
            button("End the fight", self._submit, "primary"),
        ]


class FightMenu(FightDialog):
    def __init__(self, app: App, fight_id: str) -> None:
        super().__init__(app, fight_id)
        record, self._folds = self.fight.record, Folds()
        self.title, self._round = title_of(record), str(record["round"])

    def _type(self, text: str) -> None:
        self._round = text

    def _go(self, first: Side, place: str) -> None:
        self.finish(
            go_to_phase(self.id, _ROUND.parse(self._round.strip() or "0"), int(place), first)
        )

    def _reset(self, fight: FightReader) -> None:
        self.close()
        self.app.do(delete_fight(self.id), f"Reset {title_of(fight.record)}.")

    def _by_hand(self, fight: FightReader) -> Child:
        record = fight.record
        phases = {str(place): phase.title for place, phase in enumerate(fight.phases)}
        swap = partial(self._go, record["first"].other, "0")
        return [
            h(".fields", field_control(_ROUND, Filling("round", self._round, self._type, ""))),
            choices("Go to", phases, [str(record["phase"])], partial(self._go, record["first"])),
            row(button(f"{record['first'].other.label} first from now on", swap, "quiet")),
        ]

    def fight_view(self, fight: FightReader) -> Child:
        app = self.app
        return [
            h(
                ".tiles",
                button("Add combatants", lambda: app.open(JoinDialog(app, self.id)), "tile"),
                button("The story so far", lambda: app.open(fight_history(app, fight)), "tile"),
                button("End the fight", lambda: app.open(EndDialog(app, self.id)), "tile"),
            ),
            habit_switches(app, fight.game, fight.record),
            fight.phase and self._folds.view("Set the round", partial(self._by_hand, fight)),
            h(
                ".row.apart",
                hint("Characters keep their wounds."),
                button("Reset", partial(self._reset, fight), "quiet.danger"),
            ),
        ]
