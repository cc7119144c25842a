"""Says plainly how the connection stands, and what has not been delivered."""

from rules.wording import counted
from ui.app import App
from ui.controls.buttons import button, link
from ui.controls.nodes import Child, h
from ui.controls.text import caution, row
from ui.live import Connection
from ui.state.formats.table_records import GM, Table
from ui.state.storage.collections import SHEETS
from ui.state.table.composing import fits_a_letter
from ui.state.table.feed import undelivered
from ui.state.table.session import Trouble

_TROUBLES = {
    Trouble.UNREACHABLE: "The relay is not answering.",
    Trouble.SLOWED: "The relay asks this network to slow down.",
    Trouble.CAPPED: "The relay takes no more messages from this network today. Play on by links.",
    Trouble.OUTDATED: "The GM has a newer Dicecall. Reload this page, then tap Update.",
}


def is_troubled(connection: Connection) -> bool:
    return not connection.connected or connection.trouble is not Trouble.NONE


def pill_text(connection: Connection, table: Table) -> str:
    if not is_troubled(connection):
        return "Live"
    waiting = undelivered(table)
    return f"{waiting} unsent" if waiting else "Delayed" if connection.connected else "Connecting"


def delivery_view(app: App, connection: Connection, table: Table) -> Child:
    sheet = app.store.get(SHEETS, table["sheet"])
    if sheet and len(sheet["values"]) > 100 and not fits_a_letter(sheet):
        return caution(
            "Your sheet is too large to send, so the GM does not see it. Rolls still go."
        )
    waiting = undelivered(table)
    if not is_troubled(connection) or not (waiting or connection.trouble is not Trouble.NONE):
        return None
    links = ("Call by link", "calls") if table["seat"] == GM else ("Share from the log", "log")
    return caution(
        h("p", _TROUBLES.get(connection.trouble, "There is no connection to the relay.")),
        bool(waiting)
        and h("p", f"Not delivered yet: {counted(waiting, 'item')}. Nothing is lost."),
        row(button("Try now", connection.wake, "quiet"), link(*links, app.go, "button.quiet")),
    )
