"""Backing up and importing, each with progress and a way to cancel."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

from rules.wording import counted, listed
from ui.app import App
from ui.controls.buttons import button, switch
from ui.controls.meters import progress_line
from ui.controls.nodes import Child, h
from ui.controls.text import alert, caution, hint, name, row
from ui.device import MadeFile
from ui.screens.sharing.files import made_file_view
from ui.screens.sheets.versions import differences_view
from ui.screens.throwing.rolls import protect_data
from ui.state.formats.files import File
from ui.state.formats.untrusted import Refused
from ui.state.importing.preview import Conflict, ImportPreview, preview_import
from ui.state.importing.writing import ChangedMeanwhile, import_file
from ui.state.storage.backup import backup_text
from ui.state.storage.collections import COLLECTIONS, SHEETS, TABLES
from ui.state.storage.progress import Cancelled, Progress
from ui.state.storage.switches import TOLD_OF_ERASURE, UNFINISHED

_MOST_NAMED = 8
_MOST_SHEETS_NAMED = 30


def _additions(found: ImportPreview) -> str:
    return listed([counted(n, COLLECTIONS[kept].noun) for kept, n in found.new.items() if n])


def _worth_naming(found: ImportPreview) -> list[Conflict]:
    """The sheets first, since each shows what differs."""
    sheets = [each for each in found.conflicts if each.theirs.collection is SHEETS]
    others = [each for each in found.conflicts if each.theirs.collection is not SHEETS]
    return [*sheets[:_MOST_SHEETS_NAMED], *others[:_MOST_NAMED]]


class Transfer:
    def __init__(self, app: App) -> None:
        self._app = app
        self._work: tuple[str, Progress] | None = None
        self._made: MadeFile | None = None
        self._surveyed: tuple[File, ImportPreview] | None = None
        self._replacing = False
        self._problem = self._report = ""

    def cancel(self) -> None:
        if self._work:
            self._work[1].cancel()

    @asynccontextmanager
    async def _working(self, label: str, failure: str) -> AsyncIterator[Progress]:
        if self._work:
            raise Refused(f"{self._work[0]} is still under way.")
        self._made = self._surveyed = None
        self._work, self._problem, self._report = (label, Progress(self._app.run)), "", ""
        self._app.run()
        try:
            yield self._work[1]
        except Cancelled:
            self._report = "Cancelled."
        except Refused as error:
            self._problem = f"{failure} {error}"
        finally:
            self._work = None

    async def _back_up(self) -> None:
        app = self._app
        async with self._working("Backing up", "No backup was made.") as progress:
            file_name = f"dicecall-backup-{app.device.clock.today()}.json"
            pieces = backup_text(app.store, progress)
            self._made = await app.device.files.make(file_name, "application/json", pieces)
            self._made.download()
            app.preferences.set(TOLD_OF_ERASURE, True)

    async def _check(self, file: File) -> None:
        from ui.screens.sheets.received import ReceivedSheetScreen

        async with self._working("Checking the file", f"{file.name} was not imported.") as progress:
            found = await preview_import(self._app.store, file, progress)
            if sheet := found.lone_sheet:
                self._app.show(ReceivedSheetScreen(self._app, sheet), "sheets")
            self._surveyed, self._replacing = (file, found), False

    async def _import(self, file: File, found: ImportPreview) -> None:
        app, changed = self._app, False
        replace = found.later_play + (found.conflicts if self._replacing else [])
        async with self._working("Importing", "The import stopped.") as progress:
            try:
                replaced = await import_file(
                    app.store, app.preferences, file, replace, progress, found.left_out
                )
            except ChangedMeanwhile:
                changed = True
            else:
                self._report = f"Imported {_additions(found) or 'nothing new'}."
                if replace:
                    app.offer_undo(
                        f"Replaced {counted(len(replace), 'record')} from {file.name}.",
                        replaced,
                    )
            finally:
                app.tell_other_tabs([])
        protect_data(app)
        if changed:
            await self._check(file)
            self._problem = "Something changed here meanwhile, so nothing was replaced. Look again."

    def _toggle_replacing(self) -> None:
        self._replacing = not self._replacing

    def _dismiss(self) -> None:
        self._surveyed = None

    def _conflict(self, conflict: Conflict) -> Child:
        collection, theirs = conflict.theirs
        here: Any = conflict.own(self._app.store) or {}
        label = (
            theirs.get("name")
            or theirs.get("stake")
            or theirs.get("what")
            or f"A {collection.noun}"
        )
        edited = (theirs.get("edited", 0), here.get("edited", 0))
        newer = (
            ""
            if edited[0] == edited[1]
            else ": newer in the file"
            if edited[0] > edited[1]
            else ": newer here"
        )
        is_a_sheet = collection is SHEETS and here
        return h("li", h("b", name(label)), newer, is_a_sheet and differences_view(here, theirs))

    def _preview(self, file: File, found: ImportPreview) -> Child:
        return h(
            ".stack.ruled-off",
            h("h3", name(file.name)),
            bool(found.later_play)
            and h("p", "Your table has gone on since, on another device. This brings it here."),
            bool(_additions(found) or not found.later_play)
            and h("p", f"It adds {_additions(found) or 'nothing'}."),
            bool(found.same) and hint(f"Already here: {counted(found.same, 'record')}."),
            bool(found.played_since)
            and hint(
                "Your table has played on since. Its calls, fights and rolls stay as they are."
            ),
            bool(found.played)
            and hint(name(f"Left as their players have them now: {listed(found.played)}.")),
            bool(found.unread)
            and hint(f"Unreadable, and left out: {counted(found.unread, 'record')}."),
            bool(found.conflicts)
            and [
                h("p", f"Different here: {counted(found.different, 'record')}."),
                h("ul.plain", map(self._conflict, _worth_naming(found))),
                switch(
                    f"Replace {len(found.conflicts)} with the file’s",
                    self._replacing,
                    self._toggle_replacing,
                ),
            ],
            row(
                button("Import", partial(self._import, file, found), "primary"),
                button("Cancel", self._dismiss),
            ),
        )

    def backing_up(self, style: str) -> Child:
        """That half of it alone."""
        return [
            button("Back up", self._back_up, style, aria_disabled=bool(self._work)),
            self._key_warning(),
            self._work and progress_line(*self._work),
            self._made is not None and made_file_view(self._app, self._made),
            alert(self._problem),
        ]

    def _key_warning(self) -> Child:
        text = "A backup holds your tables’ keys. Whoever has it can take your seat."
        return bool(self._app.store.keys(TABLES)) and caution(text)

    def view(self) -> Child:
        busy, unfinished = bool(self._work), self._app.preferences.get(UNFINISHED)
        chooser = h(
            "input.unseen",
            type="file",
            accept=".json,.txt,application/json,text/plain",
            on_change=self._check,
        )
        return [
            row(
                button("Back up", self._back_up, aria_disabled=busy),
                h("label.button", "Import a file", chooser),
            ),
            self._key_warning(),
            self._work and progress_line(*self._work),
            self._made is not None and made_file_view(self._app, self._made),
            alert(self._problem),
            self._surveyed and self._preview(*self._surveyed),
            self._report and h("p", self._report, role="status"),
            unfinished
            and not busy
            and caution(
                "Importing ",
                name(unfinished),
                " was cut short. Your earlier data is whole. Import it again to finish.",
            ),
        ]
