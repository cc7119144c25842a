"""How this device is in touch with its table, and what it has not delivered."""

from functools import partial

from rules.wording import counted, listed
from ui.app import App
from ui.controls.buttons import button, labelled_button, switch
from ui.controls.nodes import Child, h
from ui.controls.text import caution, hint, name, row
from ui.live import Connection
from ui.screens.sharing.pasting import ask_for_paste
from ui.screens.sharing.table_links import send_by_link
from ui.screens.table.relay_notice import relay_notice
from ui.state.channel.by_link import awaited, has_news, lacks_something
from ui.state.channel.composing import brought_sheets, fits_a_message
from ui.state.channel.gms_link import needing_a_catch_up
from ui.state.channel.relays import Trouble
from ui.state.formats.table_records import Table
from ui.state.open_table import is_gms, is_seated
from ui.state.projection.table import view_at
from ui.state.table.feed import undelivered
from ui.state.table.pending import wanted_of_players
from ui.state.table.playing import owed_by
from ui.state.table.seats import seat_of
from ui.state.table.tables import set_live

_TROUBLES = {
    Trouble.UNREACHABLE: "No relay is answering.",
    Trouble.SLOWED: "The relays ask this network to slow down.",
    Trouble.CAPPED: "This network has used up the relays’ daily allowance.",
}


def is_troubled(connection: Connection) -> bool:
    return not connection.connected or connection.trouble is not Trouble.NONE


def uses_links(connection: Connection, table: Table) -> bool:
    """Whether this device has anyone whom it can reach only by link."""
    seats = table["members"]["seats"].values()
    others = [seat["identity"] for seat in seats] if is_gms(table) else [table["invitation"]["gm"]]
    has_one_on_links = any(each in table["channel"]["by_link"] for each in others)
    return not connection.relays or has_one_on_links or connection.is_cut_off


def has_to_send(app: App, connection: Connection, table: Table) -> bool:
    """Whether there is something that the others have not been sent by link."""
    return connection.news.of(app.store.revision, partial(has_news, app.store, table))


def send_button(app: App, connection: Connection, table: Table, style: str = "") -> Child:
    is_due = has_to_send(app, connection, table)
    is_next = is_due and (is_gms(table) or not owed_by(table))
    styles = ".".join(filter(None, (style, "primary" * is_next)))
    return labelled_button(
        "share", "Send", partial(send_by_link, app, table), styles, data_due=is_due
    )


def live_switch(app: App, table: Table) -> Child:
    live = table["invitation"]["live"]
    return bool(app.device.network.relays()) and [
        switch("Play live", live, partial(app.do, set_live(table["id"], not live))),
        relay_notice(app),
    ]


def _what_next(app: App, table: Table, is_due: bool) -> str:
    if not is_seated(table):
        if owed_by(table):
            return "Roll, then send. It counts once the GM lets you in."
        return "Send the GM your link." if is_due else "Now open the next link that the GM sends."
    view = view_at(app.store, table)
    if not is_gms(table):
        is_wanted = any(seat == table["members"]["seat"] for seat, _ in wanted_of_players(view))
        if is_wanted:
            return "When you have done your part, send it to the GM."
        return "Now send it to the GM." if is_due else "The GM’s next link will bring what follows."
    if table["members"]["join_requests"]:
        return "Let them in, then send the new link."
    if not table["members"]["seats"] and table["channel"]["link_stamp"]:
        return "Send tells them what is new." if is_due else "Paste the replies when they come."
    if not table["members"]["seats"]:
        return "Send the invitation. If you ask for a roll instead, the two go together."
    names = awaited(table, view)
    news = "Send tells the players what is new." if is_due else "You have sent the latest."
    return f"Awaited: {listed(names)}. {news * is_due}".strip() if names else news


def _catch_ups(app: App, table: Table) -> Child:
    if not is_gms(table):
        words = "You have missed more than this link holds. Ask the GM for your catch-up link."
        return lacks_something(app.store, table) and caution(words)
    seats = table["members"]["seats"]
    return [
        button(
            ["Send ", name(seats[key]["name"]), " a catch-up"],
            partial(send_by_link, app, table, key),
            "quiet",
        )
        for key in needing_a_catch_up(app.store, table)
    ]


def _links_view(app: App, connection: Connection, table: Table) -> Child:
    is_due = has_to_send(app, connection, table)
    paste = labelled_button("paste", "Paste the chat", partial(ask_for_paste, app))
    return [
        _catch_ups(app, table),
        hint(name(_what_next(app, table, is_due))),
        h(".row.even.by-link", send_button(app, connection, table), paste),
    ]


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
        return "GM away" if table["view"]["gm_is_away"] else "Live"
    waiting = _unsent(app, table)
    return f"{waiting} unsent" if waiting else "Delayed" if connection.connected else "Connecting"


def delivery_view(app: App, connection: Connection, table: Table) -> Child:
    large = (s for s in brought_sheets(app.store, table).values() if len(s["values"]) > 100)
    if not all(map(fits_a_message, large)):
        return caution(
            "Your sheet is too large to send, so the GM does not see it. Rolls still go."
        )
    if text := _version_text(connection, table):
        return caution(name(text))
    waiting = _unsent(app, table) if connection.relays and is_troubled(connection) else 0
    trouble = _TROUBLES.get(connection.trouble, "No relay is in reach.")
    return [
        table["view"]["gm_is_away"] and hint("The GM is away. What you do waits for them."),
        bool(waiting or connection.is_cut_off)
        and caution(
            h("p", trouble, connection.is_cut_off and " The table goes on by link meanwhile."),
            bool(waiting)
            and h("p", f"Not delivered yet: {counted(waiting, 'item')}. Nothing is lost."),
            row(button("Try now", connection.wake, "quiet")),
        ),
        uses_links(connection, table) and _links_view(app, connection, table),
    ]
