"""Creatures from a spreadsheet, with a preview first, and back to one."""

from rules.wording import counted, listed
from ui.app import App, Dialog
from ui.controls.buttons import button
from ui.controls.inputs import text_area
from ui.controls.nodes import Child, h
from ui.controls.text import alert, caution, hint, name
from ui.screens.sharing.files import offer_file, one_piece
from ui.screens.throwing.rolls import protect_data
from ui.state.formats.files import File
from ui.state.formats.untrusted import Refused
from ui.state.memo import Memo
from ui.state.sheets.receiving import differences
from ui.state.sheets.spreadsheet import (
    Creature,
    Preview,
    creatures_text,
    import_creatures,
    preview_creatures,
    text_of,
)
from ui.state.storage.collections import SHEETS

_MOST_LISTED = 12


async def export_creatures(app: App, game_id: str) -> None:
    pieces = one_piece(creatures_text(app.store, game_id))
    offer_file(
        app,
        await app.device.files.make(f"{game_id}-creatures.csv", "text/csv;charset=utf-8", pieces),
    )


async def open_spreadsheet(app: App, game_id: str, file: File) -> None:
    app.open(SpreadsheetDialog(app, game_id, await text_of(file)))


def _some(lines: list[str]) -> Child:
    more = len(lines) - _MOST_LISTED
    return h(
        "ul.plain",
        [h("li", name(line)) for line in lines[:_MOST_LISTED]],
        more > 0 and h("li", f"and {more} more"),
    )


class SpreadsheetDialog(Dialog):
    """With no `text` from a file, it has a box to paste cells into."""

    title = "From a spreadsheet"

    def __init__(self, app: App, game_id: str, text: str | None = None) -> None:
        super().__init__(app)
        self._game, self._text, self._is_pasted = game_id, text or "", text is None
        self._preview = Memo[Preview]()

    def _type(self, text: str) -> None:
        self._text = text

    def _read(self) -> Preview:
        try:
            return preview_creatures(self.app.store, self._game, self._text)
        except Refused as error:
            return Preview([], [], [str(error)])

    def _update_text(self, creature: Creature) -> str:
        old = self.app.store.get(SHEETS, creature.sheet)
        changes = differences(old, old | {"values": old["values"] | creature.values}) if old else []
        return f"{creature.name}. {'; '.join(changes)}"[:300]

    def _import(self, creatures: list[Creature]) -> None:
        self.app.do(
            import_creatures(self._game, creatures),
            f"Imported {counted(len(creatures), 'creature')}.",
        )
        self.app.close_dialog()
        protect_data(self.app)

    def _preview_view(self) -> Child:
        creatures, unknown, problems = self._preview.of(
            (self._text, self.app.store.revision), self._read
        )
        if problems:
            return [alert("Nothing has been imported."), _some(problems)]
        new = [each for each in creatures if not each.sheet]
        changed = [each for each in creatures if each.sheet and each.values]
        same = len(creatures) - len(new) - len(changed)
        return [
            bool(new)
            and [
                h("h3", f"It adds {counted(len(new), 'creature')}"),
                h("p", name(listed([e.name for e in new])[:600])),
            ],
            bool(changed)
            and [
                h("h3", f"It updates {counted(len(changed), 'creature')}"),
                _some(list(map(self._update_text, changed))),
            ],
            bool(same) and h("p", f"Already the same here: {counted(same, 'creature')}."),
            not creatures and h("p", "It has no rows below its header."),
            bool(unknown) and caution(name(f"Not understood, and left out: {listed(unknown)}.")),
            bool(new or changed)
            and button("Import", lambda: self._import([*new, *changed]), "primary.stuck"),
        ]

    def view(self) -> Child:
        return [
            self._is_pasted
            and [
                h("label", "Cells, with their header row", for_="cells"),
                text_area("cells", self._text, self._type, autofocus=True, wrap="off"),
            ],
            self._preview_view()
            if self._text or not self._is_pasted
            else hint("One creature a row, under headings such as Name and Health."),
        ]
