"""A sheet that came by link or file. Nothing is saved until its receiver says so."""

from functools import partial

from rules.catalog import GAMES
from rules.game import Game
from ui.app import App, Screen
from ui.controls.buttons import button, link
from ui.controls.nodes import Child, h
from ui.controls.text import card, hint, name, page, row
from ui.screens.throwing.rolls import protect_data
from ui.state.formats.records import SheetRecord
from ui.state.sheets.actions import copy_sheet, keep_sheet
from ui.state.sheets.reading import name_of
from ui.state.sheets.receiving import differences, earlier_version
from ui.state.undo import undo_of


class ReceivedSheetScreen(Screen):
    title = "A shared sheet"
    destination = "sheets"

    def __init__(self, app: App, sheet: SheetRecord) -> None:
        super().__init__(app)
        self._sheet = sheet

    @property
    def game(self) -> Game:
        return GAMES[self._sheet["game"]]

    def _open_saved(self, sheet_id: str) -> None:
        protect_data(self.app)
        self.app.go(f"sheet/{sheet_id}", new_entry=False)

    def _keep(self, over: str) -> None:
        change = self.app.do(keep_sheet(self._sheet, over))
        self._open_saved(next((place.key for place in change.after), over))
        text = f"{'Updated' if over else 'Saved'} {name_of(self._sheet)}."
        self.app.offer_undo(text, undo_of(change.journal))

    def _keep_a_copy(self) -> None:
        self._open_saved(self.app.do(copy_sheet(self._sheet)).id)

    def view(self) -> Child:
        sheet, old = self._sheet, earlier_version(self.app.store, self._sheet)
        changes = differences(old or {**sheet, "values": {}}, sheet)
        listing = h(
            "ul.plain",
            [h("li", name(text.replace("none → ", "") if not old else text)) for text in changes],
        )
        copy = button("Save a copy", self._keep_a_copy)
        if not old:
            noun = "creature" if sheet["creature"] else "character"
            save = button("Save this sheet", partial(self._keep, ""), "primary")
            body: Child = [hint(f"A {self.game.title} {noun}."), row(save), listing]
        elif changes:
            update = button("Update the sheet", partial(self._keep, old["id"]), "primary")
            body = [
                hint("You have ", name(name_of(old)), " already. This changes:"),
                listing,
                row(update, copy),
            ]
        else:
            onward = link("Open it", f"sheet/{old['id']}", self.app.go, "button.primary")
            body = [hint("You have this sheet already, and nothing differs."), row(onward, copy)]
        return page(name_of(sheet), card(None, body))
