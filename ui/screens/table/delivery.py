"""Says plainly how the connection stands, and what has not been delivered."""

from rules.wording import counted
from ui.app import App
from ui.controls.buttons import button, link
from ui.controls.nodes import Child, h
from ui.controls.text import caution, name, row
from ui.live import Connection
from ui.state.channel.composing import fits_a_message
from ui.state.channel.session import Trouble
from ui.state.formats.table_records import Table
from ui.state.open_table import is_gms
from ui.state.play.projection import view_at
from ui.state.storage.collections import SHEETS
from ui.state.table.feed import undelivered
from ui.state.table.seats import seat_of

_TROUBLES = {
    Trouble.UNREACHABLE: "The relay is not answering.",
    Trouble.SLOWED: "The relay asks this network to slow down.",
    Trouble.CAPPED: "This network has used up the relay’s daily allowance. Play on by links.",
}


def is_troubled(connection: Connection) -> bool:
    return not connection.connected or connection.trouble is not Trouble.NONE


def _unsent(app: App, table: Table) -> int:
    return len(undelivered(table, view_at(app.store, table)))


def _version_text(connection: Connection, table: Table) -> str:
    """Devices on different versions of the protocol cannot hear each other."""
    for identity, is_newer in connection.other_versions.items():
        seat = table["members"]["seats"].get(seat_of(table, identity))
        who = seat["name"] if seat else "Someone who wants to join" if is_gms(table) else "The GM"
        if is_newer:
            return f"{who} has a newer Dicecall. Reload this page, then tap Update."
        return f"{who} has an older Dicecall. Ask them to reload their page, then tap Update."
    return ""


def pill_text(app: App, connection: Connection, table: Table) -> str:
    if not is_troubled(connection):
        return "Live"
    waiting = _unsent(app, table)
    return f"{waiting} unsent" if waiting else "Delayed" if connection.connected else "Connecting"


def delivery_view(app: App, connection: Connection, table: Table) -> Child:
    sheet = app.store.get(SHEETS, table["members"]["sheet"])
    if sheet and len(sheet["values"]) > 100 and not fits_a_message(sheet):
        return caution(
            "Your sheet is too large to send, so the GM does not see it. Rolls still go."
        )
    if text := _version_text(connection, table):
        return caution(name(text))
    waiting = _unsent(app, table) if is_troubled(connection) else 0
    if not (waiting or connection.trouble is not Trouble.NONE):
        return None
    links = ("Call by link", "calls") if is_gms(table) else ("Share from the log", "log")
    return caution(
        h("p", _TROUBLES.get(connection.trouble, "There is no connection to the relay.")),
        bool(waiting)
        and h("p", f"Not delivered yet: {counted(waiting, 'item')}. Nothing is lost."),
        row(button("Try now", connection.wake, "quiet"), link(*links, app.go, "button.quiet")),
    )
