"""A second window on the GM's device, with only what every player may see."""

from functools import partial

from rules.catalog import GAMES
from rules.game import Game
from ui.app import App, Screen
from ui.controls.buttons import labelled_button
from ui.controls.nodes import Child, h
from ui.controls.text import name, title
from ui.screens.sharing.share import qr_view
from ui.screens.stage.reading import FeedReader, for_the_stage
from ui.screens.stage.staging import Staging
from ui.screens.stage.tokens import ally_tokens, cast_view, foe_tokens, turn_text
from ui.screens.stage.view import StageView
from ui.state.fights.reading import fight_under_way
from ui.state.formats.links import table_link
from ui.state.formats.table_records import Table
from ui.state.formats.view_records import View
from ui.state.memo import Memo
from ui.state.open_table import hosted_table
from ui.state.projection.feed import rolls_in_the_fight, rolls_shown_at
from ui.state.projection.table import project_for_all
from ui.state.table.feed import bare_rows


class TelevisionScreen(Screen):
    """It reads the records that the GM's own window writes, so it needs no seat or network."""

    title = "Television"
    is_for_all_to_see = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._staging, self._reader = Staging(app, is_silent=True), FeedReader(app)
        self._shown, self._code, self._shows_the_code = Memo[View](), Memo[Child](), False

    @property
    def _table(self) -> Table | None:
        return hosted_table(self.app.preferences, self.app.store)

    @property
    def game(self) -> Game:
        fighting = (each for each in GAMES.values() if fight_under_way(self.app.store, each.id))
        table = self._table
        return GAMES[table["invitation"]["game"]] if table else next(fighting, super().game)

    @property
    def _view(self) -> View:
        store = self.app.store
        return self._shown.of(
            store.revision, lambda: project_for_all(store, self._table, self.game.id)
        )

    def rolls(self) -> list[str]:
        store, table = self.app.store, self._table
        return (
            rolls_shown_at(store, table["id"]) if table else rolls_in_the_fight(store, self.game.id)
        )

    def after_event(self) -> None:
        if not self.app.is_fetching:
            self._staging.follow(for_the_stage(self._reader.read(bare_rows(self._view["feed"]))))

    async def _toggle_code(self) -> None:
        await self.app.device.files.load_library("segno")
        self._shows_the_code = not self._shows_the_code

    def _invitation(self, table: Table) -> Child:
        address = self.app.device.page.address_of(table_link(table["invitation"]))
        return h(
            ".tv-code", self._code.of(address, partial(qr_view, address)), h("p", "Scan to join")
        )

    def _party(self, view: View) -> Child:
        """Outside a fight, players are not told each other's vitals."""
        if not view["fights"]:
            moment = self._staging.scene.moment  # an ending has them on the stage
            return not (moment and moment.is_an_ending) and cast_view(
                view, self.app.device.clock.now()
            )
        fight = view["fights"][0]
        return ally_tokens(
            fight["allies"], [e["id"] for e in fight["party"].values() if e["acted"]]
        )

    def view(self) -> Child:
        table, view = self._table, self._view
        heading = next((f"Round {each['round']}" for each in view["fights"]), view["name"])
        label = "Hide the invitation" if self._shows_the_code else "Show the invitation"
        empty = h("p.idle", "Everyone’s dice land here.")
        return h(
            ".tv",
            h(
                ".tv-head",
                title(heading or self.game.title),
                h("p", name(turn_text(view))),
                table and labelled_button("qr", label, self._toggle_code, "quiet"),
            ),
            h(".tv-side", self._party(view)),
            self._invitation(table)
            if table and self._shows_the_code
            else StageView(self.app, self._staging, self.game).view(empty=empty),
            h(".tv-side", [foe_tokens(each["foes"]) for each in view["fights"]]),
        )
