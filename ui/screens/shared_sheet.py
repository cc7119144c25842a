"""A sheet that came by link. Nothing is saved until asked."""

from functools import partial

from rules.catalog import GAMES
from rules.fields import Choice
from rules.sheets import Row, Section

from ..app import App, Screen
from ..browser.nodes import Child, h
from ..state.games import sheet_rules
from ..state.records import SharedSheet, SheetRecord
from ..state.sheets import as_sheet, copy_of, name_of, same_name, sheets_of
from ..state.tables import SHEETS
from ..widgets.controls import button, card, hint, name, row, title
from ..widgets.sheet_actions import keep


class SharedSheetScreen(Screen):
    section = "sheets"

    def __init__(self, app: App, shared: SharedSheet) -> None:
        super().__init__(app)
        self.shared, self.game = shared, GAMES[shared["game"]]
        self.title, self.look = name_of(shared), self.game.look

    def _save(self, rename: bool) -> None:
        record = copy_of(self.shared, rename)
        keep(self.app, record)
        self.app.go(f"sheet/{record['id']}")
        self.app.notify("Saved on this device.")

    def _replace(self, old: SheetRecord) -> None:
        record: SheetRecord = {**self.shared, "id": old["id"]}
        self.app.store.put(SHEETS, record)
        self.app.go(f"sheet/{old['id']}")
        self.app.notify(f"Replaced {name_of(old)}.", partial(self.app.store.put, SHEETS, old))

    def _section(self, section: Section) -> Child:
        def facts(values: Row) -> Child:
            pairs = [
                h(
                    "div",
                    h("dt", f.label),
                    h("dd", name(f.options[text] if isinstance(f, Choice) else text)),
                )
                for f in section.fields
                if (text := values.text(f.name))
            ]
            return pairs and h("dl.facts", pairs)

        sheet = as_sheet(self.shared)
        rows = sheet.rows(section.group) if section.group else [Row("", sheet.values)]
        lists = list(filter(None, map(facts, rows)))
        return lists and card(section.title, lists)

    def view(self) -> Child:
        creature = self.shared["creature"]
        peers = sheets_of(self.app.store, self.game.id, creature)
        old = next((peer for peer in peers if same_name(name_of(peer), self.title)), None)
        return h(
            ".page",
            title(self.title),
            hint(f"A {self.game.title} sheet that was sent to you. It is not saved yet."),
            row(
                button(
                    "Save a copy" if old else "Save this sheet",
                    partial(self._save, bool(old)),
                    "primary",
                ),
                old and button("Replace mine of that name", partial(self._replace, old)),
            ),
            [self._section(section) for section in sheet_rules(self.game.id).sections(creature)],
        )
