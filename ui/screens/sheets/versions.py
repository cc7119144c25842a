"""How two versions of a sheet differ, and the earlier versions that can be had back."""

from functools import partial

from ui.app import App, Dialog
from ui.controls.buttons import button
from ui.controls.nodes import Child, h
from ui.controls.text import hint, name, row
from ui.state.formats.records import EarlierVersion, SheetRecord
from ui.state.play.versions import restore_version
from ui.state.sheets.actions import copy_sheet
from ui.state.sheets.receiving import differences
from ui.state.sheets.versions import earlier_versions
from ui.state.storage.collections import SHEETS


def differences_view(old: SheetRecord, new: SheetRecord) -> Child:
    return h("ul.plain.differences", [h("li", name(text)) for text in differences(old, new)])


class EarlierVersions(Dialog):
    title = "Earlier versions"

    def __init__(self, app: App, sheet_id: str) -> None:
        super().__init__(app)
        self._sheet_id = sheet_id

    def _restore(self, version: EarlierVersion) -> None:
        self.app.do(restore_version(version["id"]))
        self.app.close_dialog()
        self.app.notify("That version is back. The one that it replaced is kept too.")

    def _copy(self, version: EarlierVersion) -> None:
        self.app.go(f"sheet/{self.app.do(copy_sheet(version['sheet'])).id}")
        self.app.notify("This is the copy.")

    def _version(self, sheet: SheetRecord, version: EarlierVersion) -> Child:
        choice = [
            hint("Bringing it back changes:"),
            differences_view(sheet, version["sheet"]),
            row(
                button("Bring it back", partial(self._restore, version)),
                button("Save a copy", partial(self._copy, version), "quiet"),
            ),
        ]
        return h(
            ".stack.ruled-off",
            h("h3", name(version["cause"])),
            hint(self.app.device.clock.written(version["time"])),
            choice if differences(sheet, version["sheet"]) else hint("The sheet is like this now."),
            key=version["id"],
        )

    def view(self) -> Child:
        store = self.app.store
        if not (sheet := store.get(SHEETS, self._sheet_id)):
            return hint("That sheet is not on this device.")
        return [self._version(sheet, each) for each in earlier_versions(store, self._sheet_id)]
