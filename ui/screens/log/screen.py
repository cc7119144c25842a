"""Every roll made or kept here, newest first."""

from functools import partial

from ui.app import App, Screen
from ui.controls.buttons import button, labelled_button, link
from ui.controls.inputs import text_box
from ui.controls.meters import progress_line
from ui.controls.nodes import Child, h
from ui.controls.text import hint, name, page, row, tag
from ui.screens.details.result import consequences, outcomes, terms
from ui.screens.sharing.files import offer_file
from ui.screens.tray.view import open_details
from ui.state.formats.records import LogEntry
from ui.state.log.search import PAGE, find_page
from ui.state.log.wording import heading, source_text
from ui.state.storage.collections import FIGHTS, LOG
from ui.state.storage.progress import Cancelled, Progress

_PAUSE_SECONDS = 0.1


class LogScreen(Screen):
    title = "Log"
    destination = "log"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._search, self._count = "", PAGE
        self._found: list[str] | None = None  # None while it would be stale
        self._newest: str | None = None
        self._searching: Progress | None = None
        self._exporting: Progress | None = None

    def after_event(self) -> None:
        if self._newest != (newest := self.app.store.newest_log_id()):
            self._newest = newest
            self.app.spawn(self._find(self._restart()))

    def leave(self) -> None:
        for progress in filter(None, (self._searching, self._exporting)):
            progress.cancel()

    def _restart(self) -> Progress:
        if self._searching:
            self._searching.cancel()
        self._searching = Progress(self.app.run)
        return self._searching

    async def _find(self, progress: Progress) -> None:
        def show(found: list[str]) -> None:
            if progress is self._searching:
                self._found = found

        try:
            await progress.advance()
            show(await find_page(self.app.store, progress, self._count + 1, self._search, show))
        except Cancelled:
            pass
        finally:
            if progress is self._searching:
                self._searching = None

    def _type(self, text: str) -> None:
        self._search, self._count, self._found = text, PAGE, None
        self.app.after(_PAUSE_SECONDS, partial(self._find, self._restart()))

    async def _show_more(self) -> None:
        self._count += PAGE
        await self._find(self._restart())

    async def _export(self) -> None:
        from ui.state.log.spreadsheet import csv_text

        app, self._exporting = self.app, Progress(self.app.run)
        try:
            rows = csv_text(app.store, self._exporting, self._search)
            name = f"dicecall-log-{app.device.clock.today()}.csv"
            offer_file(app, await app.device.files.make(name, "text/csv", rows))
        finally:
            self._exporting = None

    def _row(self, entry: LogEntry) -> Child:
        when = self.app.device.clock.written(entry["time"])
        content: Child = [
            h(
                "span.line",
                h("b", name(heading(entry))),
                tag(source_text(entry)),
                h("small", when),
            ),
            h("span.line", outcomes(entry), terms(entry)),
            consequences(entry),
            entry["note"] and h("q", name(entry["note"])),
        ]
        item = button(
            content,
            partial(open_details, self.app, entry["id"]),
            "item.logged",
            aria_haspopup="dialog",
        )
        return h("li", item, data_log_entry=entry["id"], key=entry["id"])

    def view(self) -> Child:
        found, searched = self._found or [], bool(self._search.strip())
        entries = self.app.store.each(LOG, found[: self._count])
        export = "Export these as CSV" if searched else "Export CSV"
        nothing = "No roll matches that." if searched else "Your rolls will be listed here."
        return page(
            self.title,
            text_box(
                "search",
                self._search,
                self._type,
                type="search",
                placeholder="Search",
                aria_label="Search",
            ),
            bool(self.app.store.keys(FIGHTS))
            and row(link("Past fights", "fight/all", self.app.go, "button.quiet")),
            self._exporting is not None and progress_line("Exporting", self._exporting),
            bool(entries) and h("ul.items.card", map(self._row, entries)),
            progress_line(f"Searching: {self._searching.done:,} read", self._searching)
            if self._searching and searched
            else not entries and self._found is not None and hint(nothing),
            len(found) > self._count and row(button("Show more", self._show_more)),
            tools=labelled_button(
                "share",
                export,
                self._export,
                "quiet",
                aria_disabled=bool(self._exporting) or not entries,
            ),
        )
