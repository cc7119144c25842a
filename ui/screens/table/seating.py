"""The GM's dialog for the table itself: its name, its link, and who plays whom."""

from functools import partial

from rules.fields import MAX_NAME
from ui.app import App, Dialog
from ui.controls.buttons import button
from ui.controls.edits import Edits
from ui.controls.inputs import menu, text_field
from ui.controls.nodes import Child, h
from ui.controls.text import hint, name, tag
from ui.screens.table.delivery import live_switch
from ui.state.formats.table_records import Table
from ui.state.open_table import hosted_table
from ui.state.sheets.reading import name_of
from ui.state.table.audience import SeatedCharacter, seated_characters
from ui.state.table.characters import free_characters, give_character
from ui.state.table.keys import new_secret
from ui.state.table.seats import remove_player
from ui.state.table.tables import rename_table


class Seating(Dialog):
    title = "Table and seats"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._edits, self._removing = Edits(), ""

    def _remove(self, table_id: str, key: str) -> None:
        """It cannot be undone, so it takes a second tap."""
        if self._removing == key:
            self.app.do(remove_player(table_id, key, new_secret()))
        self._removing = key

    def _character(self, table: Table, who: SeatedCharacter) -> Child:
        called = who.player["name"]
        take_back = partial(self.app.do, give_character(table["id"], "", who.sheet["id"]))
        return h(
            "li.with-tool",
            h(".item", name(called), tag("" if who.played["playing"] else "Put aside")),
            button("Take back", take_back, "quiet", aria_label=f"Take back {called}"),
            key=who.key,
        )

    def _seat(self, table: Table, key: str) -> Child:
        app, player = self.app, table["members"]["seats"][key]["name"]
        own = seated_characters(app.store, table, key)
        free = {each["id"]: name_of(each) for each in free_characters(app.store, table)}
        remove = button(
            "Really remove" if self._removing == key else "Remove",
            partial(self._remove, table["id"], key),
            "quiet.danger",
            aria_label=None if self._removing == key else f"Remove {player}",
        )
        return h(
            ".stack.ruled-off",
            h(".row.apart", h("h3", name(player)), remove),
            h("ul.items", [self._character(table, each) for each in own]),
            bool(free)
            and menu(
                f"give-{key}",
                {"": "Give them a character…", **free},
                "",
                lambda sheet_id: sheet_id and app.do(give_character(table["id"], key, sheet_id)),
                aria_label=f"Give {player} a character",
            ),
            key=key,
        )

    def view(self) -> Child:
        app = self.app
        if not (table := hosted_table(app.preferences, app.store)):
            return hint("The table is closed.")
        stored = table["invitation"]["name"]
        named = self._edits.bind("name", stored, lambda t: app.do(rename_table(table["id"], t)))
        seats = [self._seat(table, key) for key in table["members"]["seats"]]
        return [
            text_field(
                "table-name", "Name", named.text, named.change, named.problem, maxlength=MAX_NAME
            ),
            live_switch(app, table),
            bool(seats) and [seats, hint("Someone removed can read nothing new on a relay.")],
        ]
