"""The encounters that are prepared, and the fights that are over."""

from functools import partial

from rules.fighting import Side
from rules.wording import counted
from ui.app import App, Screen
from ui.controls.buttons import Folds, button, link
from ui.controls.nodes import Child, h
from ui.controls.text import card, name, page, row, tag
from ui.screens.fight.joining import StartDialog, start
from ui.state.fights.encounters import create_encounter, create_example_encounter, usual_party
from ui.state.fights.reading import fight_under_way, fights_of
from ui.state.fights.story import title_of
from ui.state.formats.fight_records import Fight, Stage


class FightsScreen(Screen):
    title = "Fights"
    destination = "fight"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._folds = Folds()

    def _create(self) -> None:
        """One that was begun and left blank is taken up again."""
        prepared = fights_of(self.app.store, self.game.id, Stage.PREPARED)
        blank = next((f["id"] for f in prepared if not (f["name"] or f["combatants"])), "")
        self.app.go(f"fight/{blank or self.app.do(create_encounter(self.game.id)).id}")

    def _try_example(self) -> None:
        app, game_id = self.app, self.game.id
        made = (f["id"] for f in fights_of(app.store, game_id, Stage.PREPARED) if f["example"])
        example = next(made, "") or app.do(create_example_encounter(game_id)).id
        start(app, example, usual_party(app.store, game_id))

    def _item(self, fight: Fight, detail: str, tool: Child = None) -> Child:
        what = h("span.what", name(title_of(fight)), h("small", detail))
        content = [what, fight["example"] and tag("Made up")]
        opens = link(content, f"fight/{fight['id']}", self.app.go, "item")
        return h("li.with-tool", opens, tool, key=fight["id"])

    def _encounter(self, fight: Fight, can_start: bool) -> Child:
        foes = sum(each["side"] == Side.FOES for each in fight["combatants"].values())
        begin = button(
            "Start",
            lambda: self.app.open(StartDialog(self.app, fight["id"])),
            aria_label=f"Start {title_of(fight)}",
        )
        return self._item(fight, counted(foes, "enemy", "enemies"), can_start and begin)

    def _past(self, fights: list[Fight]) -> Child:
        written = self.app.device.clock.written
        items = [
            self._item(each, f"{counted(each['round'], 'round')} · {written(each['time'])}")
            for each in fights
        ]
        return h("ul.items.card", items)

    def view(self) -> Child:
        store, game_id = self.app.store, self.game.id
        running, past = fight_under_way(store, game_id), fights_of(store, game_id, Stage.ENDED)
        prepared = [
            self._encounter(f, not running) for f in fights_of(store, game_id, Stage.PREPARED)
        ]
        return page(
            self.title,
            running and h("ul.items.card", self._item(running, f"In round {running['round']}")),
            h("ul.items.card", prepared)
            if prepared
            else card(
                "Run a fight with no paper",
                h(
                    "p",
                    "Prepare the enemies now, and start with the party when it comes to attacks.",
                ),
            ),
            row(
                button("New encounter", self._create, "primary"),
                not running and button("Try an example", self._try_example),
            ),
            bool(past) and self._folds.view("Past fights", partial(self._past, past)),
        )
