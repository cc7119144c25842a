"""A sheet in play: its vitals on top, and everything on it that rolls."""

from collections.abc import Awaitable
from functools import partial

from rules.overview import BLANK
from rules.sheets import GEAR, NOTES
from ui.app import App
from ui.controls.buttons import button, labelled_button, link
from ui.controls.emblems import emblem
from ui.controls.icons import icon
from ui.controls.nodes import Child, h
from ui.controls.text import hint, name, row, tag, title
from ui.screens.sharing.share import share, show_qr
from ui.screens.sheets.base import OneSheetScreen
from ui.screens.sheets.facts import away_switch
from ui.screens.sheets.giving import GiveDialog
from ui.screens.sheets.rollables import Rollables, edit_button, titled
from ui.screens.sheets.versions import EarlierVersions
from ui.screens.sheets.vitals import changes_view, vitals_view
from ui.screens.throwing.rolls import in_the_tray
from ui.screens.tray.layout import tray_layout
from ui.screens.tray.recent import recent
from ui.screens.tray.view import tray_view
from ui.state.formats.links import sheet_link
from ui.state.formats.records import SheetRecord
from ui.state.formats.shared import sheet_from
from ui.state.formats.untrusted import Refused
from ui.state.games import sheet_field
from ui.state.open_table import is_a_players_own
from ui.state.play.vitals import fighting_as
from ui.state.projection.sheets import project_sheet
from ui.state.rolling.drafts import choose_roller, usual_roller
from ui.state.sheets.actions import copy_sheet, delete_sheet
from ui.state.sheets.gear import gear_of, thing_text
from ui.state.sheets.looks import sheet_look
from ui.state.sheets.reading import about_text, as_sheet, name_of, overview_of
from ui.state.storage.collections import EARLIER_VERSIONS
from ui.state.storage.switches import is_gm

_SOME_ARE_BLANK = (
    "A ? is a number that is still blank. You’ll be asked for it when a roll needs it."
)


class SheetScreen(OneSheetScreen):
    shows_the_tray = True
    captions_dice = False

    def __init__(self, app: App, sheet_id: str) -> None:
        super().__init__(app, sheet_id)
        self._rollables = Rollables(app)

    def _send(self, sheet: SheetRecord) -> Awaitable[None] | None:
        return share(self.app, f"{name_of(sheet)}’s sheet", sheet_link(project_sheet(sheet)))

    async def _save_file(self, sheet: SheetRecord) -> None:
        from ui.screens.sharing.files import offer_file, one_piece
        from ui.state.storage.backup import sheet_file

        file_name = f"{name_of(sheet)}.dicecall.json"
        pieces = one_piece(sheet_file(sheet_from(project_sheet(sheet))))
        offer_file(
            self.app, await self.app.device.files.make(file_name, "application/json", pieces)
        )

    def _duplicate(self, sheet: SheetRecord) -> None:
        self.app.go(f"sheet/{self.app.do(copy_sheet(sheet)).id}")
        self.app.notify("This is the copy.")

    def _delete(self, sheet: SheetRecord) -> None:
        if is_a_players_own(self.app.store, self.id):
            raise Refused(f"{name_of(sheet)} is played at your table. Take them back there first.")
        if fighting_as(self.app.store, sheet):
            raise Refused(f"{name_of(sheet)} is in a fight. End it, or remove them from it, first.")
        self.app.go("sheets", new_entry=False)
        self.app.do(delete_sheet(self.id), f"Deleted {name_of(sheet)}.")

    def _tools(self, sheet: SheetRecord) -> Child:
        app = self.app
        rolls = usual_roller(app.preferences, app.store, self.game) == sheet
        choose = partial(choose_roller, app.preferences, self.game, self.id)
        return row(
            labelled_button("share", "Send sheet", partial(self._send, sheet)),
            labelled_button(
                "qr", "QR code", lambda: show_qr(app, sheet_link(project_sheet(sheet)))
            ),
            button("Save as file", partial(self._save_file, sheet)),
            button("Duplicate", partial(self._duplicate, sheet)),
            button("Is my roller" if rolls else "Make it my roller", choose, aria_disabled=rolls),
            button("Delete", partial(self._delete, sheet), "danger"),
        )

    def _player_away(self, sheet: SheetRecord) -> Child:
        return [
            hint("Its player edits this sheet. You can change its vitals and conditions."),
            away_switch(self.app, sheet),
        ]

    def _head(self, sheet: SheetRecord) -> Child:
        app, about = self.app, about_text(self.app.store, sheet)
        is_theirs = is_a_players_own(app.store, self.id)
        return h(
            ".sheet-head",
            link(icon("back"), "sheets", app.go, "button.square", aria_label="All sheets"),
            emblem(sheet_look(sheet), "large"),
            h(".who", title(name_of(sheet)), about and h("p", name(about))),
            not is_theirs and link("Edit", f"sheet/{self.id}/edit", app.go, "button.quiet"),
        )

    def _gear(self, sheet: SheetRecord) -> Child:
        app = self.app
        if not sheet_field(sheet["game"], sheet["creature"], f"{GEAR.group}.1.name"):
            return None
        things = [
            h("li", name(thing_text(each)), each["note"] and [" ", h("small", name(each["note"]))])
            for each in gear_of(as_sheet(sheet))
        ]
        give = is_gm(app.preferences, app.store) and button(
            "Give…", lambda: app.open(GiveDialog(app, [sheet])), "quiet"
        )
        listed = h("ul.gear", things) if things else hint("Things and money go here.")
        return titled(
            GEAR.title, listed, aside=[give, edit_button(app, sheet, GEAR.title, [GEAR.group])]
        )

    def _notes(self, sheet: SheetRecord) -> Child:
        notes, edit = (
            sheet["values"].get(NOTES.name),
            edit_button(self.app, sheet, NOTES.label, [NOTES.name]),
        )
        return notes and titled(NOTES.label, h("p.notes", name(notes)), aside=edit)

    def _housekeeping(self, sheet: SheetRecord) -> Child:
        app, has_versions = self.app, self.app.store.keys(EARLIER_VERSIONS, f"{self.id}.")
        versions = button(
            "Earlier versions", lambda: app.open(EarlierVersions(app, self.id)), "quiet"
        )
        return h(
            ".stack.housekeeping",
            is_a_players_own(app.store, self.id) and self._player_away(sheet),
            sheet["example"] and row(tag("A made-up example")),
            bool(sheet["changes"])
            and self.folds.view("Recent changes", partial(changes_view, sheet)),
            bool(has_versions) and row(versions),
            self.folds.view("Send, copy or delete", partial(self._tools, sheet)),
        )

    def sheet_view(self, sheet: SheetRecord) -> Child:
        app, overview = self.app, overview_of(self.app.store, sheet)
        defenses = overview.defenses
        has_blanks = not sheet["creature"] and any(
            each.value == BLANK for block in (defenses, *overview.blocks) for each in block.entries
        )
        figures = h(
            ".defenses",
            self._rollables.entries(sheet, defenses),
            edit_button(app, sheet, defenses.title, defenses.edits),
        )
        panel = h(
            ".whole-sheet",
            h(".sheet-top", self._head(sheet), vitals_view(app, sheet, figures)),
            h(
                ".blocks",
                self._rollables.view(sheet, overview.blocks),
                has_blanks and h(".housekeeping", hint(_SOME_ARE_BLANK)),
                self._gear(sheet),
                self._notes(sheet),
                self._housekeeping(sheet),
            ),
            data_creature=sheet["creature"],
        )
        entries = in_the_tray(app)
        felt = tray_view(app, entries, (), h("p", "Tap any number to roll it."))
        return tray_layout(felt, panel, side=recent(app), style="sheet-first")
