"""Someone else's rolls, from their link."""

from functools import partial

from rules.catalog import KINDS, game_of
from rules.game import Game
from ui.app import App, Screen
from ui.controls.buttons import button, labelled_button, link
from ui.controls.nodes import Child
from ui.controls.text import card, hint, name, title
from ui.screens.details.dialog import account
from ui.screens.sharing import for_the_fight
from ui.screens.throwing.animation import tumble
from ui.screens.tray.layout import tray_layout
from ui.screens.tray.view import open_details, tray_view
from ui.state.fights.reading import fight_under_way
from ui.state.formats.records import LogEntry, RollRecord, Via, no_origin
from ui.state.log.actions import find_logged, keep_rolls
from ui.state.log.search import recall_rolls
from ui.state.log.wording import heading
from ui.state.play.reusing import uses_in_the_fight
from ui.state.rolling.judging import entry_of


class ReplayScreen(Screen):
    title = "A shared roll"

    def __init__(self, app: App, rolls: list[RollRecord]) -> None:
        super().__init__(app)
        self._rolls = rolls
        self._as_sent = [
            entry_of(app.store, roll, no_origin(Via.LINK), roll["id"], 0) for roll in rolls
        ]
        tumble(app, self._as_sent)

    @property
    def game(self) -> Game:
        return game_of(KINDS[self._rolls[0]["kind"]])

    def _kept(self) -> list[LogEntry]:
        return list(filter(None, (find_logged(self.app.store, roll) for roll in self._rolls)))

    async def _keep(self, and_open: bool) -> None:
        store = self.app.store
        await recall_rolls(store, self._rolls)
        self.app.do(keep_rolls(self._rolls))
        if and_open:
            open_details(self.app, self._kept()[0]["id"])

    async def _use_in_the_fight(self) -> None:
        await self._keep(and_open=False)
        for_the_fight.use_in_the_fight(self.app, self._rolls)

    def view(self) -> Child:
        app, kept = self.app, self._kept()
        all_kept = len(kept) == len(self._rolls)
        entries = kept if all_kept else self._as_sent
        panel = [
            title(self.title),
            not app.tumble.moving
            and [card(name(heading(entry)), account(entry)) for entry in entries],
            any(roll["request"] for roll in self._rolls)
            and not fight_under_way(app.store, self.game.id)
            and hint("It answers a call that was not made in this browser. Paste it where it was."),
            hint("A link shows what its sender says they rolled."),
        ]
        dock = [
            labelled_button(
                "log",
                "In the log" if all_kept else "Keep in log",
                partial(self._keep, False),
                "side",
                aria_disabled=all_kept,
            ),
            button(for_the_fight.LABEL, self._use_in_the_fight, "primary.main")
            if uses_in_the_fight(app.store, entries)
            else button("Judge it", partial(self._keep, True), "primary.main"),
            link("Roll my own", self._rolls[0]["kind"], app.go, "button.side"),
        ]
        return tray_layout(tray_view(app, entries, opens=all_kept), panel, dock)
