"""What several screens do with a sheet."""

from rules.catalog import GAMES
from rules.kind import Kind

from ..app import App
from ..state.plan import address_of
from ..state.records import SheetRecord
from ..state.tables import SHEETS


def keep(app: App, record: SheetRecord) -> None:
    """Save a new sheet. A first character becomes the one that rolls."""
    app.store.put(SHEETS, record)
    game = GAMES[record["game"]]
    if not record["creature"] and not any(
        app.store.get(SHEETS, key) for key in app.drafts.usual_rollers(game)
    ):
        app.drafts.set_rollers(game, [record["id"]])
    app.protect_data()


def roll_as(app: App, record: SheetRecord, kind: Kind | None = None) -> None:
    game = GAMES[record["game"]]
    app.drafts.set_rollers(game, [record["id"]])
    app.go(address_of(app.drafts.of(kind or app.drafts.last_kind(game)), app.store))
