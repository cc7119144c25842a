"""The log of every roll."""

from collections.abc import Callable
from functools import partial

from rules.catalog import GAMES, find_kind
from rules.fields import MAX_TEXT
from rules.sheets import SideRoll

from ..app import App, Screen
from ..browser import clock, files
from ..browser.nodes import Child, h
from ..state.drafts import Draft
from ..state.entries import chat_text, heading
from ..state.games import sheet_rules
from ..state.log import PAGE, first, matching, to_csv
from ..state.plan import address_of, adopt
from ..state.records import Entry, Ruling, SheetRecord
from ..state.sheets import as_sheet
from ..state.tables import LOG, SHEETS
from ..widgets.controls import button, choices, hint, link, row, text_field, title
from ..widgets.record import RulingDialog, record_view, set_ruling
from ..widgets.share import copy, send_rolls
from ..widgets.sheet_actions import roll_as
from .roll import RollScreen


class LogScreen(Screen):
    title = "Log"
    section = "log"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._entries: list[Entry] | None = None
        self._search = self._game = self._opened = ""
        self._count, self._loads = PAGE, 0
        self._reload()

    def data_changed(self, table: str) -> None:
        if table == LOG.name:
            self._reload()

    def _reload(self, pause: float = 0) -> None:
        load = self._loads = self._loads + 1

        async def read() -> None:
            if load == self._loads:
                found = await first(
                    self._count + 1, matching(self.app.store, self._search, self._game)
                )
                self._entries = found if load == self._loads else self._entries
                if found:
                    self.app.protect_data()

        if pause:
            self.app.after(pause, read)
        else:
            self.app.spawn(read())

    def _filter(self, search: str, game: str) -> None:
        typing = search != self._search
        self._search, self._game, self._count = search, game, PAGE
        self._reload(0.2 if typing else 0)

    def _more(self) -> None:
        self._count += 2 * PAGE
        self._reload()

    def _edit(self, entry: Entry, change: Callable[[Entry], object]) -> None:
        entry.update(self.app.store.edit(LOG, entry, change))

    def _rule(self, entry: Entry) -> None:
        def save(key: str, ruling: Ruling | None) -> None:
            self._edit(entry, lambda stored: set_ruling(stored["rulings"], key, ruling))

        outcomes = find_kind(entry["kind"]).check(entry["fields"].items()).outcomes
        RulingDialog(self.app, entry, outcomes, save)

    def _roll_again(self, entry: Entry) -> None:
        app, kind = self.app, find_kind(entry["kind"])
        record = app.store.get(SHEETS, entry["sheet"])
        if record and kind not in GAMES[record["game"]].kinds:
            self._roll_aside_again(entry, record)
            return
        draft = Draft(kind, entry["fields"].items())
        draft.clear_one_roll_fields()
        if record:
            adopt(draft, app.store, record, entry["picks"])
        app.drafts.use(draft)
        app.go(address_of(draft, app.store))
        app.screen.shortcut()

    def _roll_aside_again(self, entry: Entry, record: SheetRecord) -> None:
        """Damage, or an ability, which must be paid for again."""
        label = entry["what"].rpartition(" (")[0]
        offered = sheet_rules(record["game"]).side_rolls(as_sheet(record))
        plain = SideRoll(label, entry["fields"].get("notation", ""))
        roll_as(self.app, record)
        if isinstance(screen := self.app.screen, RollScreen):
            screen.roller.roll_aside(next((s for s in offered if s.label == label), plain), record)

    def _delete(self, entry: Entry) -> None:
        def restore() -> None:
            self.app.store.put(LOG, entry)
            self.app.screen.data_changed(LOG.name)

        self.app.store.remove(LOG, entry["id"])
        self._reload()
        self.app.notify("Deleted the roll.", restore)

    async def _export(self) -> None:
        content = await to_csv(matching(self.app.store, self._search, self._game))
        files.save(f"dicecall-log-{clock.today()}.csv", content, "text/csv")

    def _tools(self, entry: Entry) -> Child:
        def note(text: str) -> None:
            self._edit(entry, lambda stored: stored.update({"note": text}))

        rolled = entry["source"] != "said"
        return [
            text_field("note", "Note", entry["note"], note, maxlength=MAX_TEXT),
            row(
                rolled and button("Roll again", partial(self._roll_again, entry)),
                button("Copy text", lambda: copy(self.app, chat_text(entry))),
                rolled and button("Share", partial(send_rolls, self.app, [entry])),
                button("Overrule", partial(self._rule, entry)),
                button("Delete", partial(self._delete, entry), "danger"),
            ),
        ]

    def _row(self, entry: Entry) -> Child:
        is_open = entry["id"] == self._opened
        toggle = partial(setattr, self, "_opened", "" if is_open else entry["id"])
        label = f"Actions for {heading(entry)}"
        return h(
            "li.card.record",
            record_view(entry),
            button("⋯", toggle, "square.more", aria_expanded=is_open, aria_label=label),
            is_open and self._tools(entry),
            data_log_entry=True,
            key=entry["id"],
        )

    def view(self) -> Child:
        entries, filtered = self._entries, bool(self._search or self._game)
        if not entries and not filtered:
            empty = entries is not None and [
                hint("No rolls yet. Every roll you make is kept here, on this device."),
                row(link("Go to the dice", "", self.app.go, "button.primary")),
            ]
            return h(".page", h(".page-head", title(self.title)), empty)
        games = {"": "All", **{game.id: game.title for game in GAMES.values()}}
        search = partial(self._filter, game=self._game)
        return h(
            ".page",
            h(".page-head", title(self.title), button("Export CSV", self._export)),
            text_field(
                "search", "Search", self._search, search, placeholder="Name, roll or outcome"
            ),
            choices("Game", games, [self._game], partial(self._filter, self._search)),
            h("ul.stack", [self._row(entry) for entry in entries[: self._count]])
            if entries
            else hint("No roll matches."),
            len(entries or ()) > self._count and button("Show older", self._more),
        )


def open_screen(app: App, argument: str, fields: object) -> Screen:
    return LogScreen(app)
