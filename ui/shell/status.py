"""What needs the user's attention. It has one place in the header, and moves nothing."""

from functools import partial

from ui.app import App, Dialog
from ui.controls.buttons import button, link
from ui.controls.nodes import Callback, Child, h
from ui.controls.text import row
from ui.state.storage.switches import TOLD_OF_ERASURE, UNFINISHED


class Notice(Dialog):
    def __init__(self, app: App, title: str, text: str, *remedies: Child) -> None:
        super().__init__(app)
        self.title, self._text, self._remedies = title, text, remedies

    def view(self) -> Child:
        settings = link("Go to backups", "settings", self.app.go, "button.primary")
        return [h("p", self._text), row(settings, self._remedies)]


async def _update(app: App) -> None:
    await app.store.queue.settled()
    if app.update and not app.store.queue.failure:
        app.update()


def _close_after(app: App, command: Callback) -> None:
    command()
    app.close_dialog()


def status(app: App) -> Child:
    store, preferences = app.store, app.preferences

    def notice(title: str, text: str, *remedies: Child, style: str = "status") -> Child:
        return button(
            title, lambda: app.open(Notice(app, title, text, *remedies)), style, key=title
        )

    if store.queue.failure:
        retry = button("Try again", partial(_close_after, app, store.queue.retry))
        text = f"{store.queue.failure} Your latest changes last only while this page is open."
        return notice("Not saved", f"{text} A backup will hold them.", retry, style="status.urgent")
    if not store.database.lasting:
        text = "This browser blocks storage, so rolls and sheets last only while this page is open."
        return notice("Not saving", text, style="status.urgent")
    if not store.loaded:
        return h("span.status", "Opening data…")
    if app.update:
        return button("Update", partial(_update, app), "status", aria_label="Update Dicecall")
    if preferences.get(UNFINISHED):
        forget = partial(_close_after, app, partial(preferences.set, UNFINISHED, ""))
        text = "Your earlier data is whole. Import the file again."
        return notice("Import unfinished", text, button("Leave it as it is", forget))
    if store.newer or store.damaged:
        return notice("Unread data", "Some records could not be read. They are left as they are.")
    # At a table, the end of a night offers a backup instead.
    is_at_a_table = app.connection or app.screen.destination == "table"
    if app.may_be_erased and not (is_at_a_table or preferences.get(TOLD_OF_ERASURE)):
        understood = partial(_close_after, app, partial(preferences.set, TOLD_OF_ERASURE, True))
        text = "This browser may erase a site’s data when it goes unused. A backup keeps it safe."
        return notice("No backup", text, button("Don’t remind me", understood))
    return None
