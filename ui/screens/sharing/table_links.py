"""Starting a table, sending its link, and taking in those that come back."""

from collections.abc import Awaitable, Iterable
from functools import partial

from rules.game import Game
from ui.app import App
from ui.live import connection_of
from ui.screens.sharing.share import as_messages, share
from ui.screens.throwing.rolls import protect_data
from ui.state.channel.by_link import write_link
from ui.state.channel.pasted import table_of, take_links
from ui.state.formats.links import SealedLink, TableLink
from ui.state.formats.table_records import Invitation, Table
from ui.state.formats.untrusted import Refused
from ui.state.open_table import device_id, hosted_table
from ui.state.storage.switches import ROLE
from ui.state.table.keys import Crypto, identity_of, new_secret
from ui.state.table.tables import open_here, start_table


def on_their_way(app: App) -> str:
    """How a sentence ends that says what has become of the GM's news."""
    is_live = app.connection and app.connection.relays
    return "are on their way" if is_live else "will go with your next link. Tap Send when ready"


def _send(app: App, crypto: Crypto, table: Table, only_for: str) -> Awaitable[None] | None:
    link = write_link(app.store, crypto, table["id"], partial(as_messages, app), only_for)
    return share(app, link.post, link.fragment, partial(app.do, link.sent))


def send_by_link(app: App, table: Table, only_for: str = "") -> Awaitable[None] | None:
    """Within the tap if it can be, since a browser shares or copies nothing after one."""

    async def once_loaded() -> None:
        crypto = await app.device.network.load_crypto()
        if sending := await app.store.once_read(partial(_send, app, crypto, table, only_for)):
            await sending

    connection = connection_of(app)
    return (
        _send(app, connection.crypto, table, only_for)
        if connection and connection.crypto
        else once_loaded()
    )


async def open_table_links(app: App, links: Iterable[TableLink | SealedLink]) -> list[str]:
    """Takes those that are for the same table as the last, opens it, and returns what to say."""
    own = [(table, link) for link in links if (table := table_of(app.store, link))]
    if not own:
        raise Refused("That link is for a table that this browser does not know.")
    crypto, last = await app.device.network.load_crypto(), own[-1][0]
    if last["open_on"] != device_id(app.preferences):
        app.do(open_here(last["id"], device_id(app.preferences)))
    app.sync_table()  # so that the news is told as it is at a live table
    same = [link for table, link in own if table["id"] == last["id"]]
    return await take_links(app.store, crypto, table_of(app.store, same[0]) or last, same)


async def start_hosting(app: App, game: Game, name: str = "") -> None:
    """Starts a table with this device as its GM. It contacts no relay until the GM says so."""
    crypto, seed = await app.device.network.load_crypto(), new_secret()
    hosted = hosted_table(app.preferences, app.store)
    if hosted and hosted["invitation"]["game"] == game.id:
        return  # by an earlier tap, while the library was loading
    gm = identity_of(crypto, seed)
    invitation = Invitation(gm=gm, name=name or f"{game.title} table", game=game.id, live=False)
    app.do(start_table(invitation, seed, new_secret(), device_id(app.preferences)))
    app.preferences.set(ROLE, "gm")
    app.close_dialog()
    protect_data(app)
