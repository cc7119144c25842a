"""Sending a table's link, and taking in those that come back."""

from collections.abc import Awaitable, Iterable
from functools import partial

from rules.wording import listed
from ui.app import App
from ui.live import connection_of
from ui.screens.sharing.share import share, with_link
from ui.state.channel.by_link import MAX_CHAT_MESSAGE, write_link
from ui.state.channel.pasted import table_of, take_links
from ui.state.formats.links import ReplyLink, TableLink
from ui.state.formats.table_records import Table
from ui.state.formats.untrusted import Refused
from ui.state.open_table import device_id, is_gms, is_seated
from ui.state.projection.table import project_table, shared_part
from ui.state.table.keys import Crypto
from ui.state.table.pending import wanted_of_players
from ui.state.table.tables import open_here, title_of


def _heading(app: App, table: Table) -> str:
    """What the chat shows beside the link."""
    members, title = table["members"], title_of(table["invitation"])
    if not is_gms(table):
        return f"{members['name']} {'replies to the GM' if is_seated(table) else 'asks to join'}."
    view = shared_part(project_table(app.store, table))
    wanted = {seat for seat, _ in wanted_of_players(view)}
    names = [seat["name"] for key, seat in members["seats"].items() if key in wanted]
    return f"{title}: over to {listed(names)}." if names else f"{title}."


def _send(app: App, crypto: Crypto, table: Table) -> Awaitable[None] | None:
    heading = _heading(app, table)
    link = write_link(
        app.store, crypto, table["id"], MAX_CHAT_MESSAGE - len(with_link(app, heading, ""))
    )
    return share(app, with_link(app, heading, link.fragment), partial(app.do, link.sent))


def send_by_link(app: App, table: Table) -> Awaitable[None] | None:
    """Within the tap if it can be, since a browser shares or copies nothing after one."""

    async def once_loaded() -> None:
        if sending := _send(app, await app.device.network.load_crypto(), table):
            await sending

    connection = connection_of(app)
    return (
        _send(app, connection.crypto, table) if connection and connection.crypto else once_loaded()
    )


async def open_table_links(app: App, links: Iterable[TableLink | ReplyLink]) -> list[str]:
    """Takes those that are for the same table as the last, opens it, and returns what to say."""
    own = [(table, link) for link in links if (table := table_of(app.store, link))]
    if not own:
        raise Refused("That is a player’s link, which only the GM of its table can open.")
    crypto, last = await app.device.network.load_crypto(), own[-1][0]
    if last["open_on"] != device_id(app.preferences):
        app.do(open_here(last["id"], device_id(app.preferences)))
    app.sync_table()  # so that the news is told as it is at a live table
    same = [link for table, link in own if table["id"] == last["id"]]
    return await take_links(app.store, crypto, table_of(app.store, same[0]) or last, same)
