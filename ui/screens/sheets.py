"""The list of characters and creatures."""

from functools import partial

from rules.catalog import game_of
from rules.game import Game
from rules.sheets import Sheet

from ..app import App, Screen
from ..browser.nodes import Child, h
from ..state.games import games_with_sheets, sheet_rules
from ..state.records import SheetRecord
from ..state.sheets import counter_text, counters, name_of, new_sheet, sheets_of
from ..state.tables import SHEETS
from ..widgets.controls import button, card, hint, link, name, row, title
from ..widgets.sheet_actions import keep, roll_as
from ..widgets.tabs import game_tabs
from ..widgets.transfer import import_button


class SheetsScreen(Screen):
    title = "Sheets"
    section = "sheets"

    def __init__(self, app: App, game: Game) -> None:
        super().__init__(app)
        self.game, self.look = game, game.look

    def address(self) -> str:
        return f"sheets/{self.game.id}"

    def _turn_to(self, game: Game) -> None:
        self.app.drafts.turn_to(game)
        self.app.go(f"sheets/{game.id}")

    def _create(self, sheet: Sheet) -> None:
        record = new_sheet(self.game.id, sheet)
        keep(self.app, record)
        self.app.go(f"sheet/{record['id']}")

    def _try_example(self) -> None:
        record = new_sheet(self.game.id, sheet_rules(self.game.id).example())
        keep(self.app, record)
        roll_as(self.app, record, self.game.kinds[0])
        self.app.notify("The example’s numbers are made up, and are not from the game.")

    def _list(self, records: list[SheetRecord]) -> Child:
        def item(record: SheetRecord) -> Child:
            known = [each for each in counters(record) if each.name in record["values"]]
            summary = " · ".join(f"{each.label} {counter_text(record, each)}" for each in known)
            label: Child = [h("strong", name(name_of(record))), " ", h("small", summary)]
            return h(
                "li",
                link(label, f"sheet/{record['id']}", self.app.go, "item"),
                button(
                    "Use", partial(roll_as, self.app, record), aria_label=f"Use {name_of(record)}"
                ),
                key=record["id"],
            )

        return records and h("ul.items", [item(record) for record in records])

    def view(self) -> Child:
        app, game = self.app, self.game
        characters = sheets_of(app.store, game.id, creature=False)
        creatures = sheets_of(app.store, game.id, creature=True)
        return h(
            ".page",
            title(self.title),
            game_tabs(games_with_sheets(), game, self._turn_to),
            card(
                "Characters",
                self._list(characters)
                or hint("A sheet keeps your numbers, so a roll is just a skill and a tap."),
                row(
                    button("New character", partial(self._create, Sheet({})), "primary"),
                    button("Try an example", self._try_example),
                ),
            ),
            card(
                "Creatures",
                self._list(creatures)
                or hint("For the GM: keep creatures here, and tick them as the targets of a roll."),
                row(button("New creature", partial(self._create, Sheet({}, creature=True)))),
            ),
            row(import_button(app)),
        )


def open_screen(app: App, game_id: str, fields: object) -> Screen:
    games = {game.id: game for game in games_with_sheets()}
    last = games.get(game_of(app.drafts.last_kind()).id) or next(iter(games.values()))
    if app.store.has_any(SHEETS):
        app.protect_data()
    return SheetsScreen(app, games.get(game_id, last))
