"""The characters of one game and, for its GM, all else that is prepared."""

from collections.abc import Awaitable, Callable
from functools import partial

from rules.catalog import GAMES
from rules.game import Game
from ui.app import App, Screen
from ui.controls.buttons import button, group, labelled_button, link
from ui.controls.emblems import emblem
from ui.controls.finder import Finder
from ui.controls.icons import icon
from ui.controls.nodes import Child, h
from ui.controls.text import card, hint, name, page, row, tag
from ui.screens.throwing.rolls import protect_data
from ui.state.formats.files import File
from ui.state.formats.records import SheetRecord
from ui.state.games import games_with_sheets
from ui.state.rolling.drafts import offer_roller, turn_to_game, usual_roller
from ui.state.sheets.actions import create_example, create_sheet
from ui.state.sheets.looks import sheet_look
from ui.state.sheets.reading import (
    is_dead,
    name_of,
    sheet_listing,
    sheet_names,
    sheets_of,
    vital_text,
    vitals,
)
from ui.state.storage.switches import is_gm

GameView = Callable[[Game], Child]


class SheetsScreen(Screen):
    title = "Sheets"
    destination = "sheets"

    def __init__(self, app: App, game_id: str, preparing: Callable[[], GameView]) -> None:
        """`preparing` loads the part that only a GM has."""
        super().__init__(app)
        self._finder = Finder("Find a creature", 20)
        self._load_preparing = preparing
        self._preparing: GameView | None = None
        if game_id.lower() in GAMES:
            turn_to_game(app.preferences, GAMES[game_id.lower()])

    def address(self) -> str:
        return f"sheets/{self.game.id}"

    def _create(self, creature: bool) -> None:
        app = self.app
        sheet_id = app.do(create_sheet(self.game.id, creature)).id
        if not creature:
            offer_roller(app.preferences, app.store, self.game, sheet_id)
        protect_data(app)
        app.go(f"sheet/{sheet_id}/edit")

    def _try_example(self) -> None:
        app, sheets = self.app, sheets_of(self.app.store, self.game.id, creature=False)
        known = next((sheet["id"] for sheet in sheets if sheet["example"]), "")
        sheet_id = known or app.do(create_example(self.game.id)).id
        offer_roller(app.preferences, app.store, self.game, sheet_id)
        app.go(f"sheet/{sheet_id}")

    def _item(self, sheet: SheetRecord) -> Child:
        known = [v for v in vitals(sheet).values() if v.now is not None and not (v.part or v.rises)]
        roller = usual_roller(self.app.preferences, self.app.store, self.game)
        about = h(
            "span.what",
            h(
                "span",
                name(name_of(sheet)),
                " ",
                tag("Dead" if is_dead(sheet) else "You roll as them" if sheet == roller else ""),
            ),
            h("small", " · ".join(f"{vital.label} {vital_text(vital)}" for vital in known)),
        )
        item = link(
            [emblem(sheet_look(sheet)), about, icon("next")],
            f"sheet/{sheet['id']}",
            self.app.go,
            "item",
        )
        return h("li", item, key=sheet["id"], data_sheet=sheet["id"])

    def _list(self, creature: bool) -> Child:
        sheets = sheet_listing(self.app.store, self.game.id, creature)
        noun, empty = (
            ("creature", "A creature’s numbers become targets that you can tick.")
            if creature
            else ("character", "A sheet holds your numbers, so that you need not type them.")
        )
        style = "" if creature or sheets else "primary"
        finder, found = self._finder.narrow(sheets, name_of) if creature else (None, list(sheets))
        return card(
            f"{noun.title()}s",
            finder,
            h("ul.items", map(self._item, found)) if sheets else hint(empty),
            row(
                labelled_button("plus", f"New {noun}", partial(self._create, creature), style),
                not creature and not sheets and button("Try an example", self._try_example),
            ),
            creature and self._spreadsheet(),
        )

    def _chooser(self) -> Child:
        def read(file: File) -> Awaitable[None]:
            from ui.screens.sheets.spreadsheet import open_spreadsheet

            return open_spreadsheet(self.app, self.game.id, file)

        return h(
            "input.unseen",
            type="file",
            accept=".csv,.tsv,.txt,text/csv,text/plain",
            on_change=read,
            aria_label="Import a spreadsheet",
        )

    def _spreadsheet(self) -> Child:
        from ui.screens.sheets.spreadsheet import SpreadsheetDialog, export_creatures

        app, game_id = self.app, self.game.id
        return group(
            "With a spreadsheet",
            h("label.button", "Import", self._chooser()),
            button("Paste cells", lambda: app.open(SpreadsheetDialog(app, game_id))),
            button(
                "Export" if sheet_names(app.store, game_id, True) else "Template",
                partial(export_creatures, app, game_id),
            ),
            style="row.even",
        )

    def _offer(self, game: Game) -> Child:
        return link(game.title, f"sheets/{game.id}", self.app.go, "button")

    def after_event(self) -> None:
        if is_gm(self.app.preferences, self.app.store) and not self._preparing:
            self._preparing = self._load_preparing()

    def view(self) -> Child:
        app, games = self.app, games_with_sheets()
        if self.game in games:
            creatures = is_gm(app.preferences, app.store) or sheet_names(
                app.store, self.game.id, True
            )
            sheets = [self._list(False), bool(creatures) and self._list(True)]
        else:
            sheets = [
                card(None, hint("Which game are the sheets for?"), row(map(self._offer, games)))
            ]
        if not (self._preparing and is_gm(app.preferences, app.store)):
            return page(self.title, sheets)
        columns = h(".columns", h(".stack", self._preparing(self.game)), h(".stack", sheets))
        return page("Prepare", columns, style="broad")
