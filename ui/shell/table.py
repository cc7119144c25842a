"""How an open table shows on every screen. It is loaded only once there is one."""

from ui.app import App
from ui.controls.buttons import link
from ui.controls.nodes import Child, h
from ui.live import Connection, connection_of, relays_for
from ui.screens.table.asks import asked_view
from ui.screens.table.delivery import is_troubled, pill_text, send_button, uses_links
from ui.screens.table.hosting import urgent_arrivals
from ui.shell.news import News
from ui.state.formats.table_records import Table
from ui.state.open_table import is_gms, is_seated
from ui.state.storage.collections import TABLES
from ui.state.table.nights import has_old_calls, shelve_calls


def mind(app: App, table: Table | None) -> None:
    connection = connection_of(app)
    wanted = table and (table["id"], relays_for(app, table))
    if connection and wanted != (connection.table_id, connection.relays):
        connection.close()
        app.connection = connection = None
    if table and not connection:
        app.connection = connection = Connection(app, table, News(app, table).tell)
    if table and has_old_calls(table, app.device.clock.now()):
        app.do(shelve_calls(table["id"]))
        table = app.store.get(TABLES, table["id"])
    if table and connection:
        connection.after_event(table)


def pill(app: App, table: Table) -> Child:
    connection = connection_of(app)
    if table["members"]["replaced_by"]:
        return link(h("span", "Moved"), "table", app.go, "status.live", data_troubled=True)
    has_company = not is_gms(table) or table["members"]["seats"]
    is_elsewhere = app.screen.destination != "table"
    if connection and has_company and is_elsewhere and uses_links(connection, table):
        return send_button(app, connection, table, "status.send")
    return (
        connection is not None
        and bool(connection.relays)
        and link(
            h("span", pill_text(app, connection, table)),
            "table",
            app.go,
            "status.live",
            data_troubled=is_troubled(connection),
        )
    )


def banner(app: App, table: Table) -> Child:
    """What the table wants of this device. It floats, so nothing moves for it."""
    content: Child = None
    if not (app.dialog or app.screen.destination == "table"):
        if is_gms(table):
            content = urgent_arrivals(app, table)[:1]
        elif is_seated(table) and not app.tumble.moving:
            content = asked_view(app, table)
    return h(".banner", content, role="region", aria_label="From the table", aria_live="polite")
