"""How an open table shows on every screen. It is loaded only once there is one."""

from functools import partial

from rules.catalog import GAMES
from ui.app import App
from ui.controls.buttons import link
from ui.controls.nodes import Child, h
from ui.live import Connection, connection_of, relays_for
from ui.screens.table.asks import asked_view
from ui.screens.table.delivery import is_troubled, pill_text, send_button, uses_links
from ui.screens.table.hosting import join_request_view
from ui.screens.table.playing import own_sheet
from ui.screens.table.screen import TableScreen
from ui.screens.tray.view import open_details
from ui.state.formats.history_records import Happened
from ui.state.formats.table_records import GM, JoinStatus, Table
from ui.state.formats.view_records import ItemKind
from ui.state.history import latest_steps
from ui.state.log.wording import heading, total_text
from ui.state.rolling.drafts import choose_roller
from ui.state.sheets.reading import (
    as_sheet,
    growth_text,
    name_of,
    status_of,
    vital_text,
    vitals,
    worth_showing,
)
from ui.state.storage.collections import LOG, TABLES
from ui.state.table.nights import has_old_calls, shelve_calls

_STATUS_TEXTS = {
    JoinStatus.SEATED: "The GM has let you in.",
    JoinStatus.ASKING: "The GM has to let you in again.",
    JoinStatus.TURNED_AWAY: "You have no seat at the table.",
}


def _cue(table: Table) -> str:
    """What the fight wants of this player now."""
    for fight in table["view"]["fights"]:
        if not (own := fight["party"].get(table["members"]["seat"])):
            continue
        if fight["declaring"]:
            return f"Round {fight['round']}: choose your turn."
        if own["due"]:
            return "It is your turn in the fight."
        if own["reactions"]:
            return f"You may react: {next(iter(own['reactions'].values()))}."
    return ""


def _tell_the_gm(app: App, before: Table, table: Table) -> None:
    """A roll that a player starts, or a proposal, reaches the GM on any screen."""
    old, seats = before["members"]["seats"], table["members"]["seats"]
    if isinstance(app.screen, TableScreen) or all(
        seat == old.get(key, seat) for key, seat in seats.items()
    ):
        return
    for event in (e for step in latest_steps(app.store, table["id"], 3) for e in step["events"]):
        seat, entry = old.get(event["actor"]), app.store.get(LOG, event["roll"])
        if event["kind"] == Happened.EDITED:
            if seat and int(event["detail"].removeprefix("sheet")) > before["channel"]["counter"]:
                changes = "; ".join(event["outcome"].splitlines())[:200]
                app.notify(f"{seat['name']} changed their sheet. {changes}")
        elif not seat or int(event["detail"]) <= seat["heard"]:
            continue
        elif event["kind"] == Happened.PROPOSED:
            app.notify(
                f"{seat['name']} proposes {event['what']}.", "Table", partial(app.go, "table")
            )
        elif entry and not entry["roll"]["request"] and app.screen.destination != "fight":
            answer = partial(open_details, app, entry["id"])
            app.notify(f"{heading(entry)}, total {total_text(entry)}.", "Answer", answer)


def _tell_news(app: App, before: Table, table: Table) -> None:
    """What a player should hear of wherever they are."""
    if table["members"]["seat"] == GM:
        _tell_the_gm(app, before, table)
        return
    if table["members"]["sheet"] != before["members"]["sheet"]:
        choose_roller(
            app.preferences, GAMES[table["invitation"]["game"]], table["members"]["sheet"]
        )
    elsewhere = not isinstance(app.screen, TableScreen)
    offer = ("Table", partial(app.go, "table")) if elsewhere else ()
    known = {item["key"] for item in before["view"]["feed"]}
    new = (item for item in table["view"]["feed"] if item["key"] not in known)
    words = [" ".join(item["lines"]) for item in new if item["kind"] == ItemKind.WORD]
    status = table["members"]["status"]
    if status != before["members"]["status"] and elsewhere:
        app.notify(_STATUS_TEXTS[status], *offer)
    elif table["channel"]["applied"] != before["channel"]["applied"] and (
        sheet := own_sheet(app, table)
    ):
        numbers = [f"{v.label} {vital_text(v)}" for v in worth_showing(vitals(sheet))]
        numbers.append(growth_text(sheet))
        state = status_of(sheet["game"], as_sheet(sheet))
        is_given = status != before["members"]["status"]
        news = f"You play {name_of(sheet)}." if is_given else "The GM has changed your sheet."
        app.notify(f"{news} {', '.join(filter(None, (*numbers, state)))}", *offer)
    elif elsewhere:
        said = words[-1][:200] if words and before["view"]["stamp"] else ""
        cue = _cue(table) if _cue(table) != _cue(before) else ""
        if news := f"{said} {cue}".strip():
            app.notify(news, *offer)


def mind(app: App, table: Table | None) -> None:
    connection = connection_of(app)
    wanted = table and (table["id"], relays_for(app, table))
    if connection and wanted != (connection.table_id, connection.relays):
        connection.close()
        app.connection = connection = None
    if table and not connection:
        app.connection = connection = Connection(app, table, partial(_tell_news, app))
    if table and has_old_calls(table, app.device.clock.now()):
        app.do(shelve_calls(table["id"]))
        table = app.store.get(TABLES, table["id"])
    if table and connection:
        connection.after_event(table)


def pill(app: App, table: Table) -> Child:
    connection = connection_of(app)
    if table["members"]["replaced_by"]:
        return link(h("span", "Moved"), "table", app.go, "status.live", data_troubled=True)
    if connection and uses_links(connection, table) and not isinstance(app.screen, TableScreen):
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
    if table["members"]["seat"] != GM and table["members"]["status"] == JoinStatus.SEATED:
        is_hidden = app.dialog or app.tumble.moving or isinstance(app.screen, TableScreen)
        content = not is_hidden and asked_view(app, table)
    elif table["members"]["join_requests"] and not (
        app.dialog or isinstance(app.screen, TableScreen)
    ):
        content = join_request_view(
            app, table, *next(iter(table["members"]["join_requests"].items()))
        )
    return h(".banner", content, role="region", aria_label="From the table", aria_live="polite")
