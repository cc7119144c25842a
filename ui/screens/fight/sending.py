"""Asks players for what they owe in a fight, through a table. It starts one if there is none."""

from collections.abc import Awaitable

from rules.game import Game
from ui.app import App
from ui.screens.sharing.table_links import send_by_link, start_hosting
from ui.state.open_table import device_id, hosted_table, is_gms
from ui.state.storage.collections import TABLES
from ui.state.table.tables import open_here


async def _start_and_send(app: App, game: Game) -> None:
    await start_hosting(app, game)
    if table := hosted_table(app.preferences, app.store):
        app.sync_table()
        if sending := send_by_link(app, table):
            await sending


def send_to_players(app: App, game: Game) -> Awaitable[None] | None:
    """The table's link is an invitation too, for anyone who has no seat yet."""
    own = (t for t in app.store.all(TABLES) if is_gms(t) and t["invitation"]["game"] == game.id)
    tables = [each for each in own if not each["members"]["replaced_by"]]
    if not tables:
        return _start_and_send(app, game)
    latest = max(tables, key=lambda table: (bool(table["open_on"]), table["time"]))
    app.do(open_here(latest["id"], device_id(app.preferences)))
    app.sync_table()
    return send_by_link(app, latest)
