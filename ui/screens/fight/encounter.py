"""An encounter being prepared."""

from functools import partial

from rules.fields import MAX_NAME
from rules.game import Game
from ui.app import App, Screen
from ui.controls.buttons import Folds, button, icon_button, labelled_button, link
from ui.controls.edits import Edits
from ui.controls.inputs import text_field
from ui.controls.nodes import Child, h
from ui.controls.text import hint, name, page, row, tag
from ui.screens.calls.notes import notes_form
from ui.screens.fight.combatant import CombatantPanel
from ui.screens.fight.joining import JoinDialog, StartDialog
from ui.state.fights.encounters import delete_fight, remove_combatant, rename_fight, set_fight_notes
from ui.state.fights.participants import Participant
from ui.state.fights.reading import FightReader, fight_under_way
from ui.state.fights.story import title_of
from ui.state.fights.wording import disguise_text, to_hit_text
from ui.state.rolling.drafts import turn_to_game
from ui.state.sheets.reading import vital_text
from ui.state.storage.collections import FIGHTS


def _delete(app: App, fight: FightReader) -> None:
    app.go("fight/all", new_entry=False)
    app.do(delete_fight(fight.id), f"Deleted {title_of(fight.record)}.")


class EncounterScreen(Screen):
    title = "Encounter"
    destination = "sheets"

    def __init__(self, app: App, fight_id: str) -> None:
        super().__init__(app)
        self.id, self._game = fight_id, FightReader.of(app.store, fight_id).game
        turn_to_game(app.preferences, self._game)
        self._edits, self._folds = Edits(), Folds()

    @property
    def game(self) -> Game:
        return self._game

    def view(self) -> Child:
        if record := self.app.store.get(FIGHTS, self.id):
            return self._encounter(FightReader(self.app.store, record))
        back = link("All encounters", "fight/all", self.app.go, "button")
        return page("No such encounter", hint("It has been deleted."), row(back))

    def _member(self, fight: FightReader, who: Participant) -> Child:
        pools = [f"{v.label} {vital_text(v)}" for v in who.vitals.values() if v.most and not v.part]
        facts = filter(None, [who.side.label, to_hit_text(fight, who), *pools, disguise_text(who)])
        remove = partial(self.app.do, remove_combatant(self.id, who.id), f"Removed {who.name}.")
        return h(
            "li.with-tool",
            button(
                h("span.what", name(who.name), h("small", name(" · ".join(facts)))),
                lambda: self.app.open(CombatantPanel(self.app, self.id, who.id)),
                "item",
                aria_haspopup="dialog",
            ),
            icon_button("close", f"Remove {who.name}", remove),
            data_combatant=who.id,
            key=who.id,
        )

    def _encounter(self, fight: FightReader) -> Child:
        app, record = self.app, fight.record
        members = [self._member(fight, each) for each in fight.everyone()]
        named = self._edits.bind("name", record["name"], lambda t: app.do(rename_fight(self.id, t)))
        running = fight_under_way(app.store, fight.game.id)
        return page(
            self.title,
            text_field(
                "encounter-name",
                "Name",
                named.text,
                named.change,
                named.problem,
                maxlength=MAX_NAME,
            ),
            row(
                labelled_button(
                    "plus",
                    "Add combatants",
                    lambda: app.open(JoinDialog(app, self.id)),
                    "" if members else "primary",
                ),
                link("Back to the fight", f"fight/{running['id']}", app.go, "button")
                if running
                else button(
                    "Start",
                    lambda: app.open(StartDialog(app, fight.game, self.id)),
                    "primary" if members else "",
                ),
            ),
            h("ul.items.card", members)
            if members
            else hint("Add the enemies here. The party joins when you start."),
            self._folds.view(
                "A private note, and lines to send",
                lambda: notes_form(record["notes"], lambda n: app.do(set_fight_notes(self.id, n))),
            ),
            h(
                ".row.apart",
                h("span", record["example"] and tag("Example")),
                button("Delete", partial(_delete, app, fight), "quiet.danger"),
            ),
            tools=link("Done", "fight/all", app.go, "button"),
        )
