"""How an open table shows on every screen. It is loaded only once there is one."""

from functools import partial

from ui.app import App
from ui.controls.buttons import link
from ui.controls.nodes import Child, h
from ui.live import Connection, connection_of
from ui.screens.table.delivery import is_troubled, pill_text
from ui.screens.table.hosting import knock_view
from ui.screens.table.playing import call_banner, own_sheet
from ui.screens.table.screen import TableScreen
from ui.state.formats.table_records import GM, Standing, Table
from ui.state.games import sheet_rules
from ui.state.sheets.reading import as_sheet, vital_text, vitals, worth_showing
from ui.state.table.events import Words, read_event
from ui.state.table.ledger import feed, feed_key


def _cue(table: Table) -> str:
    """What the fight wants of this player now."""
    for fight in table["view"]["fights"]:
        if not (own := fight["party"].get(table["seat"])):
            continue
        if fight["declaring"]:
            return f"Round {fight['round']}: choose your turn."
        if own["due"]:
            return "It is your turn in the fight."
        if own["reactions"]:
            return f"You may react: {next(iter(own['reactions'].values()))}."
    return ""


def _tell_news(app: App, before: Table, table: Table) -> None:
    """What a player should hear of wherever they are."""
    if table["seat"] == GM:
        return
    elsewhere = not isinstance(app.screen, TableScreen)
    offer = ("Table", partial(app.go, "table")) if elsewhere else ()
    new = (each for each in feed(table) if feed_key(each) not in before["feed"])
    words = [
        e for each in new if isinstance(e := read_event(each["event"]), Words) and not e.is_call
    ]
    if table["standing"] != before["standing"] and elsewhere:
        seated = table["standing"] == Standing.SEATED
        app.notify("The GM has let you in." if seated else "You have no seat at the table.", *offer)
    elif table["applied"] != before["applied"] and (sheet := own_sheet(app, table)):
        numbers = [f"{v.label} {vital_text(v)}" for v in worth_showing(vitals(sheet))]
        status = sheet_rules(sheet["game"]).status(as_sheet(sheet))
        app.notify(
            f"The GM has changed your sheet. {', '.join(filter(None, (*numbers, status)))}", *offer
        )
    elif elsewhere:
        said = words[0].text[:200] if words and before["view_stamp"] else ""
        cue = _cue(table) if _cue(table) != _cue(before) else ""
        if news := f"{said} {cue}".strip():
            app.notify(news, *offer)


def mind(app: App, table: Table | None) -> None:
    connection = connection_of(app)
    if connection and not (table and table["id"] == connection.table_id):
        connection.close()
        app.connection = connection = None
    if table and not connection:
        app.connection = connection = Connection(app, table, partial(_tell_news, app))
    if table and connection:
        connection.after_event(table)


def pill(app: App, table: Table) -> Child:
    connection = connection_of(app)
    return connection is not None and link(
        h("span", pill_text(connection, table)),
        "table",
        app.go,
        "status.live",
        data_troubled=is_troubled(connection),
    )


def banner(app: App, table: Table) -> Child:
    """It floats, so nothing moves for it and the focus stays where it was."""
    content: Child = None
    if table["seat"] != GM and table["standing"] == Standing.SEATED:
        content = not (app.dialog or app.tumble.moving) and call_banner(app, table)
    elif table["knocks"] and not (app.dialog or isinstance(app.screen, TableScreen)):
        content = knock_view(app, table, *next(iter(table["knocks"].items())))
    return h(".banner", content, role="region", aria_label="From the table", aria_live="polite")
