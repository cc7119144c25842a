"""What a GM prepares besides sheets: encounters and calls. Each starts from the GM's screen too."""

from functools import partial

from rules.fighting import Side
from rules.game import Game
from rules.wording import counted
from ui.app import App
from ui.controls.buttons import Folds, button, labelled_button, link
from ui.controls.finder import Finder
from ui.controls.nodes import Child, h
from ui.controls.text import card, hint, name, row, tag
from ui.screens.calls.board import call_item
from ui.screens.calls.composer import Composer
from ui.screens.fight.joining import StartDialog, start_example
from ui.state.calls.composing import callable_kinds
from ui.state.calls.players import calls_of
from ui.state.fights.encounters import create_encounter
from ui.state.fights.reading import fight_under_way, fights_of
from ui.state.fights.story import title_of
from ui.state.formats.fight_records import Fight, Stage
from ui.state.storage.records import Listing

_MOST_LISTED = 20


class Preparing:
    def __init__(self, app: App) -> None:
        self._app, self._folds = app, Folds()
        self._past = Finder("Find a fight", _MOST_LISTED)
        self._prepared = Finder("Find an encounter", _MOST_LISTED)

    def _create(self, game: Game) -> None:
        """One that was begun and left blank is taken up again."""
        app, prepared = self._app, fights_of(self._app.store, game.id, Stage.PREPARED)
        blank = next((f["id"] for f in prepared if not (f["name"] or f["combatants"])), "")
        app.go(f"fight/{blank or app.do(create_encounter(game.id)).id}")

    def _item(self, fight: Fight, detail: str, tool: Child = None) -> Child:
        what = h("span.what", name(title_of(fight)), h("small", detail))
        opens = link(
            [what, fight["example"] and tag("Example")],
            f"fight/{fight['id']}",
            self._app.go,
            "item",
        )
        return h("li.with-tool", opens, tool, key=fight["id"])

    def _encounter(self, game: Game, fight: Fight, can_start: bool) -> Child:
        foes = sum(each["side"] == Side.FOES for each in fight["combatants"].values())
        begin = button(
            "Start",
            lambda: self._app.open(StartDialog(self._app, game, fight["id"])),
            aria_label=f"Start {title_of(fight)}",
        )
        return self._item(fight, counted(foes, "enemy", "enemies"), can_start and begin)

    def _past_fights(self, fights: Listing[Fight]) -> Child:
        written, (finder, found) = (
            self._app.device.clock.written,
            self._past.narrow(fights, title_of),
        )
        items = [
            self._item(e, f"{counted(e['round'], 'round')} · {written(e['time'])}") for e in found
        ]
        return [finder, h("ul.items", items)]

    def _encounters(self, game: Game) -> Child:
        store = self._app.store
        running, past = fight_under_way(store, game.id), fights_of(store, game.id, Stage.ENDED)
        finder, found = self._prepared.narrow(fights_of(store, game.id, Stage.PREPARED), title_of)
        items = [self._item(running, f"In round {running['round']}")] if running else []
        items += [self._encounter(game, each, not running) for each in found]
        return card(
            "Encounters",
            finder,
            h("ul.items", items)
            if items
            else hint("Prepare the enemies now. The party joins when you start."),
            row(
                labelled_button("plus", "New encounter", partial(self._create, game)),
                not running
                and button(
                    "Try an example fight", partial(start_example, self._app, game.id), "quiet"
                ),
            ),
            bool(past) and self._folds.view("Past fights", partial(self._past_fights, past)),
        )

    def _calls(self, game: Game) -> Child:
        app = self._app
        items = [
            call_item(app, each)
            for each in reversed(list(calls_of(app.store, game.id, sent=False)))
        ]
        return bool(callable_kinds(game)) and card(
            "Prepared calls",
            h("ul.items", items) if items else hint("A call that you save for later waits here."),
            row(labelled_button("plus", "New call", lambda: app.open(Composer(app, game)))),
        )

    def view(self, game: Game) -> Child:
        return [self._encounters(game), self._calls(game)]
