"""Creatures from a spreadsheet, with a preview first, and back to one."""

from functools import partial

from rules.wording import counted, listed
from ui.app import App, Dialog
from ui.controls.buttons import Folds, button
from ui.controls.inputs import labelled, menu, text_area
from ui.controls.nodes import Child, h
from ui.controls.text import alert, caution, hint, name
from ui.screens.sharing.files import offer_file, one_piece
from ui.screens.throwing.rolls import protect_data
from ui.state.formats.files import File
from ui.state.formats.untrusted import Refused
from ui.state.memo import Memo
from ui.state.sheets.columns import unclear_columns
from ui.state.sheets.headings import columns_on_offer, problem_in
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

_COLUMNS = "Say what each column is"
_MOST_LISTED = 12
_LONGEST_EXAMPLE = 30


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


def _first_few(names: list[str]) -> str:
    if len(names) <= _MOST_LISTED:
        return listed(names)
    return listed([*names[: _MOST_LISTED - 1], f"{len(names) - _MOST_LISTED + 1} more"])


class SpreadsheetDialog(Dialog):
    """With no `text` from a file, it has a box to paste cells into."""

    title = "From a spreadsheet"

    def __init__(self, app: App, game_id: str, text: str | None = None) -> None:
        super().__init__(app)
        self._game, self._text, self._is_pasted = game_id, text or "", text is None
        self._preview, self._folds = Memo[Preview](), Folds()
        self._said: dict[int, str] = {}  # what the GM says that columns are, by place

    def _type(self, text: str) -> None:
        self._text, self._said = text, {}

    def _say(self, place: int, key: str) -> None:
        self._said = self._said | {place: key}
        self._folds.opened.add(_COLUMNS)

    def _read(self) -> Preview:
        try:
            return preview_creatures(self.app.store, self._game, self._text, self._said)
        except Refused as error:
            return Preview([], [], [], [], [str(error)])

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

    def _column_menus(self, preview: Preview, even_if_empty: bool = False) -> Child:
        offered = {key: each.label for key, each in columns_on_offer(self._game).items()}
        menus, unclear = [], unclear_columns(self._game, [each for each in preview.columns if each])
        for place, (heading, example, column) in enumerate(
            zip(preview.header, preview.examples, preview.columns, strict=True)
        ):
            options = {"": "Leave it out", **offered}
            options |= {column.key: column.label} if column else {}
            key, chosen = f"column-{place}", column.key if column else ""
            if column in unclear:  # or the GM could not pick the one that seems to be chosen
                options, chosen = {"?": "Which is it?", **options}, "?"
            control = menu(key, options, chosen, partial(self._say, place))
            label = heading[:_LONGEST_EXAMPLE] or f"Column {place + 1}"
            sample = hint(name(example[:_LONGEST_EXAMPLE]))
            if example or (column and even_if_empty):
                menus.append(h(".entry", labelled(key, label, [control, sample])))
        return h(".fields", menus)

    def _columns_view(self, preview: Preview) -> Child:
        """The choices are in sight for as long as no row can be read without them."""
        if problem_in(self._game, preview.header, preview.columns):
            return self._column_menus(preview, even_if_empty=True)  # which may be the one at fault
        every = zip(preview.header, preview.examples, preview.columns, strict=True)
        unused = [
            head or "one with no heading" for head, cell, known in every if cell and not known
        ]
        return [
            bool(unused) and caution(name(f"Columns that are left out: {_first_few(unused)}.")),
            self._folds.view(_COLUMNS, partial(self._column_menus, preview)),
        ]

    def _preview_view(self) -> Child:
        preview = self._preview.of((self._text, self._said, self.app.store.revision), self._read)
        creatures, queries = preview.creatures, preview.queries
        new = [each for each in creatures if not each.sheet]
        changed = [each for each in creatures if each.sheet and each.values]
        same = len(creatures) - len(new) - len(changed)
        return [
            bool(queries)
            and [
                alert("These rows are left out." if creatures else "Nothing can be imported yet."),
                _some(queries),
            ],
            bool(new)
            and [
                h("h3", f"It adds {counted(len(new), 'creature')}"),
                h("p", name(_first_few([each.name for each in new]))),
            ],
            bool(changed)
            and [
                h("h3", f"It updates {counted(len(changed), 'creature')}"),
                _some(list(map(self._update_text, changed))),
            ],
            bool(same) and h("p", f"Already the same here: {counted(same, 'creature')}."),
            not (creatures or queries) and h("p", "It has no rows below its header."),
            bool(preview.header) and self._columns_view(preview),
            bool(new or changed)
            and button(
                "Import the rest" if queries else "Import",
                lambda: self._import([*new, *changed]),
                "primary.stuck",
            ),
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
