"""A sheet that came by link or file. Nothing is saved until its receiver says so."""

from functools import partial

from rules.catalog import GAMES
from rules.game import Game
from ui.app import App, Screen
from ui.controls.buttons import button, link
from ui.controls.nodes import Child, h
from ui.controls.text import card, caution, hint, name, page, row
from ui.screens.throwing.rolls import protect_data
from ui.state.formats.records import SheetRecord
from ui.state.open_table import is_a_players_own
from ui.state.play.versions import as_it_would_be_kept, is_older, keep_sheet
from ui.state.sheets.actions import copy_sheet
from ui.state.sheets.reading import name_of
from ui.state.sheets.receiving import differences, version_here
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
        self._open_saved(over or self._sheet["id"])
        text = f"{'Updated' if over else 'Saved'} {name_of(self._sheet)}."
        self.app.offer_undo(text, undo_of(change.journal))

    def _keep_a_copy(self) -> None:
        self._open_saved(self.app.do(copy_sheet(self._sheet)).id)

    def _choice(self, old: SheetRecord, listing: Child, copy: Child) -> Child:
        store, who = self.app.store, name(name_of(old))
        update = partial(self._keep, old["id"])
        if not is_older(store, self._sheet, old):
            lead = hint("You have ", who, " already. This changes:")
            return [lead, listing, row(button("Update the sheet", update, "primary"), copy)]
        keep = link("Keep mine", f"sheet/{old['id']}", self.app.go, "button.primary")
        # Its player's own sheet is the truth, and no link changes that.
        may_go_back = not is_a_players_own(store, old["id"])
        return [
            caution("This is older than the ", who, " that you have."),
            listing,
            row(keep, may_go_back and button("Go back to this one", update), copy),
        ]

    def view(self) -> Child:
        sheet, old = self._sheet, version_here(self.app.store, self._sheet)
        sheet = as_it_would_be_kept(self.app.store, sheet, old["id"]) if old else sheet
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
            body = self._choice(old, listing, copy)
        else:
            onward = link("Open it", f"sheet/{old['id']}", self.app.go, "button.primary")
            body = [hint("You have this sheet already, and nothing differs."), row(onward, copy)]
        return page(name_of(sheet), card(None, body))
