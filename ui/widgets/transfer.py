"""Backing up to a file, and importing one."""

from functools import partial
from typing import Any, Literal

from rules.wording import counted

from ..app import App
from ..browser import files
from ..browser.clock import today
from ..browser.nodes import Child, Node, h
from ..state import backup
from ..state.database import StorageError
from ..state.sheets import name_of
from ..state.tables import SHEETS
from ..state.untrusted import Refused
from .controls import button, hint, name, row

_MOST_NAMED = 8


async def back_up(app: App) -> None:
    content = await backup.export_all(app.store)
    files.save(f"dicecall-backup-{today()}.json", content, "application/json")
    app.notify("The backup is in your downloads.")


def _describe(part: backup.Part) -> Node:
    def phrase(records: list[Any], words: str) -> Child:
        names = part.table is SHEETS and ", ".join(map(name_of, records[:_MOST_NAMED]))
        more = "…" if len(records) > _MOST_NAMED else ""
        count = counted(len(records), part.table.noun)
        return records and h("li", f"{count} {words}", names and [": ", name(names + more)])

    return h(
        "ul.plain",
        phrase(part.new, "to add"),
        phrase(part.different, "that this device has in another form"),
        phrase(part.same, "already here"),
    )


async def _import(app: App, file: Any) -> None:
    app.notify("Reading the file…")
    try:
        plan = await backup.plan_import(app.store, await files.read(file, backup.check_size))
    except Refused as error:
        raise Refused(f"That file was not imported, and nothing changed. {error}") from None

    async def apply(known_ones: Literal["keep", "replace", "copy"]) -> None:
        app.close_dialog()
        changes = plan.changes(known_ones)
        try:
            await app.store.write_together(changes)
        except StorageError as error:
            raise Refused(f"{error} Nothing was imported.") from None
        app.notify(f"Imported {counted(len(changes), 'record')}.")
        app.protect_data()

    def view() -> Child:
        new, known = any(p.new for p in plan.parts), any(p.different or p.same for p in plan.parts)
        keep = "Add the new, keep mine" if plan.conflicts else "Import"
        return [
            [_describe(part) for part in plan.parts] or h("p", "The file holds nothing."),
            plan.damaged > 0
            and hint(f"It also keeps {counted(plan.damaged, 'damaged record')}, not imported."),
            hint("Nothing else on this device changes."),
            row(
                new and button(keep, partial(apply, "keep"), "primary"),
                known and plan.only_sheets and button("Import as a copy", partial(apply, "copy")),
                plan.conflicts > 0
                and button(
                    f"Replace {plan.conflicts} of mine", partial(apply, "replace"), "danger"
                ),
                button("Cancel", app.close_dialog),
            ),
        ]

    app.open_dialog("Import this file?", view)


def import_button(app: App) -> Node:
    chooser = h(
        "input",
        type="file",
        accept=".json,application/json",
        on_change=partial(_import, app),
    )
    return h("label.button.file", "Import a file", chooser)
