"""The fight as a whole: its menu, setting the round by hand, and its end."""

from functools import partial

from rules.fields import Number, whole_number
from rules.fighting import Side
from rules.wording import sentence
from ui.app import App
from ui.controls.buttons import Folds, button, choices, link
from ui.controls.fields import Filling, field_control
from ui.controls.nodes import Child, h
from ui.controls.text import card, hint, name, page, row, tag
from ui.screens.fight.base import FightDialog
from ui.screens.fight.encounter import delete
from ui.screens.fight.joining import JoinDialog
from ui.screens.fight.story import StoryDialog, story_view
from ui.state.fights.harm import refill_all
from ui.state.fights.reading import Battle, Participant, fight_under_way
from ui.state.fights.rounds import end_fight, go_to_phase, undo_step
from ui.state.fights.story import latest_steps, step_to_undo, title_of
from ui.state.fights.wording import share_text
from ui.state.formats.fight_checks import MAX_ROUNDS
from ui.state.open_table import seated_table
from ui.state.sheets.reading import vital_text, worth_showing
from ui.state.storage.collections import FIGHTS

_ROUND = Number("round", "Round", 1, MAX_ROUNDS)
_TALLY = Number("tally", "To share out", 0)


def undo_last(app: App, fight_id: str) -> None:
    if step := step_to_undo(app.store, fight_id):
        app.do(undo_step(fight_id, step["id"]))
        kept = " The dice stay in the log." * bool(step["rolls"])
        app.notify(f"Undone: {sentence(step['label'])}{kept}")


class EndDialog(FightDialog):
    title = "End the fight"

    def __init__(self, app: App, fight_id: str) -> None:
        super().__init__(app, fight_id)
        self._text = str(self.battle.tally())

    def _type(self, text: str) -> None:
        self._text = text

    def _submit(self) -> None:
        app = self.app
        self.finish(end_fight(self.id, _TALLY.parse(self._text.strip() or "0")))
        if table := seated_table(app.preferences, app.store, self.battle.game.id):
            from ui.state.table.hosting import tell_table

            app.do(tell_table(table["id"], latest_steps(app.store, self.id, 1)[0]["lines"][-1]))

    def battle_view(self, battle: Battle) -> Child:
        total, at = whole_number(self._text) or 0, Filling("tally", self._text, self._type, "")
        unsettled = len(battle.hits()) + len(battle.asks())
        return [
            battle.rules.experience_vital
            and [
                hint("This starts as what the party spent during the fight."),
                h(".fields", field_control(_TALLY, at), on_enter=self._submit),
                h("p", share_text(max(total, 0), len(battle.survivors()))),
            ],
            bool(unsettled) and hint("Damage and rolls that still wait will be dropped."),
            button("End the fight", self._submit, "primary"),
        ]


class FightMenu(FightDialog):
    def __init__(self, app: App, fight_id: str) -> None:
        super().__init__(app, fight_id)
        fight, self._folds = self.battle.fight, Folds()
        self.title, self._round = title_of(fight), str(fight["round"])

    def _type(self, text: str) -> None:
        self._round = text

    def _go(self, first: Side, place: str) -> None:
        self.finish(
            go_to_phase(self.id, _ROUND.parse(self._round.strip() or "0"), int(place), first)
        )

    def _by_hand(self, battle: Battle) -> Child:
        fight = battle.fight
        phases = {str(place): phase.title for place, phase in enumerate(battle.phases)}
        swap = partial(self._go, fight["first"].other, "0")
        return [
            h(".fields", field_control(_ROUND, Filling("round", self._round, self._type, ""))),
            choices("Go to", phases, [str(fight["phase"])], partial(self._go, fight["first"])),
            row(button(f"{fight['first'].other.label} first from now on", swap, "quiet")),
        ]

    def battle_view(self, battle: Battle) -> Child:
        app, encounter = self.app, battle.fight["encounter"]
        after = f"fight/{encounter if app.store.get(FIGHTS, encounter) else 'all'}"
        return [
            h(
                ".tiles",
                button("Add combatants", lambda: app.open(JoinDialog(app, self.id)), "tile"),
                button("The story so far", lambda: app.open(StoryDialog(app, self.id)), "tile"),
                button("End the fight", lambda: app.open(EndDialog(app, self.id)), "tile"),
                link("All encounters", "fight/all", app.go, "button.tile"),
            ),
            battle.phase and self._folds.view("Set the round", partial(self._by_hand, battle)),
            h(
                ".row.apart",
                hint("Characters keep their wounds."),
                button("Reset", partial(delete, app, battle, after, "Reset"), "quiet.danger"),
            ),
        ]


def _survivor(app: App, who: Participant) -> Child:
    numbers = ", ".join(f"{v.label} {vital_text(v)}" for v in worth_showing(who.vitals))
    what = h("span.what", name(who.name), h("small", name(numbers)))
    opens = who.stored and link(what, f"sheet/{who.stored['id']}", app.go, "item")
    return h("li", opens or h(".item", what))


def _party(app: App, battle: Battle) -> Child:
    survivors, fight_id = battle.survivors(), battle.fight["id"]
    rests = {k: v for each in survivors for k, v in each.vitals.items() if v.refill and v.most}
    buttons = [
        button(v.refill, partial(app.do, refill_all(fight_id, [s.id for s in survivors], key)))
        for key, v in rests.items()
    ]
    return bool(survivors) and card(
        "The party",
        h("ul.items", [_survivor(app, each) for each in survivors]),
        bool(buttons) and row(buttons),
        hint("Enter any other recovery on each sheet."),
    )


def aftermath(app: App, battle: Battle) -> Child:
    fight = battle.fight
    step = step_to_undo(app.store, fight["id"])
    latest = step and not fight_under_way(app.store, fight["game"])
    return page(
        title_of(fight),
        h(
            ".row",
            tag("Over"),
            fight["summary"] and h("b", fight["summary"]),
        ),
        latest and _party(app, battle),
        card("The story", story_view(app, battle)),
        h(
            ".row.apart",
            h("span", latest and button("Undo", partial(undo_last, app, fight["id"]), "quiet")),
            button("Delete", partial(delete, app, battle), "quiet.danger"),
        ),
        tools=link("All encounters", "fight/all", app.go, "button.quiet"),
    )
