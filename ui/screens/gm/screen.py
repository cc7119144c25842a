"""The GM's screen: the party and its foes, the stage, what waits, and tonight's history."""

from collections.abc import Callable
from functools import partial

from rules.game import Game
from ui.app import App, Dialog, Header, PendingRoll, Screen
from ui.controls.buttons import button, icon_button, labelled_button
from ui.controls.inputs import labelled
from ui.controls.nodes import Callback, Child, Node, h
from ui.controls.text import card, hint, name, title
from ui.live import connection_of, relays_for
from ui.screens.calls.board import EarlierCalls, call_card
from ui.screens.calls.composer import Composer
from ui.screens.calls.notes import private_note
from ui.screens.fight.acting import AskDialog
from ui.screens.fight.aftermath import aftermath
from ui.screens.fight.joining import StartDialog
from ui.screens.fight.rows import Rows
from ui.screens.form.way import way_menu, way_of
from ui.screens.gm.ending import finish_night, unfinished_night
from ui.screens.gm.fighting import fight_bar, fight_buttons, prompts_view
from ui.screens.gm.party import PartyRows, party_of
from ui.screens.gm.starting import InviteDialog, Inviting, Starting, is_invited
from ui.screens.gm.tonight import Tonight
from ui.screens.history import Nights
from ui.screens.menu import Menu
from ui.screens.settings.game_menu import GameMenu
from ui.screens.sharing.saying import SayDialog
from ui.screens.sheets.giving import GiveDialog
from ui.screens.stage.feed import FeedView
from ui.screens.stage.reading import FeedReader
from ui.screens.stage.staging import Staging
from ui.screens.stage.view import StageView, first_frame
from ui.screens.table.delivery import delivery_view
from ui.screens.table.hosting import arrivals, shelved_view
from ui.screens.table.lobby import moved_view, remembered_tables
from ui.screens.table.own_seat import leave
from ui.screens.table.seating import Seating
from ui.screens.tray.view import open_details
from ui.state.calls.board import Board, answer_ids
from ui.state.calls.composing import callable_kinds
from ui.state.formats.table_records import Table
from ui.state.formats.view_records import HOUR_MS
from ui.state.log.verdicts import is_unjudged
from ui.state.log.wording import heading, total_text
from ui.state.memo import Memo
from ui.state.open_table import is_gms, open_table
from ui.state.rolling.drafts import turn_to_game
from ui.state.storage.collections import CALLS
from ui.state.storage.switches import ROLE
from ui.state.table.nights import is_under_way
from ui.state.table.tables import title_of

_STEPS_WHILE_INVITING = 5  # after these, the invitation is only in the menu


class GmScreen(Screen):
    """`call_id` is a call that is shown first, whatever its age."""

    title = "Table"
    destination = "table"

    def __init__(self, app: App, game: Game, call_id: str = "") -> None:
        super().__init__(app)
        self._game, self._call_id = game, call_id
        turn_to_game(app.preferences, game)
        if not app.preferences.get(ROLE):
            app.preferences.set(ROLE, "gm")
        self._staging, self._reader, self._feed = (
            Staging(app),
            FeedReader(app, is_the_gms=True),
            FeedView(app),
        )
        self._party, self._starting, self._inviting = (
            PartyRows(app, game),
            Starting(app, game),
            Inviting(app),
        )
        self._rows: dict[str, Rows] = {}  # for the fight under way
        self._tonights, self._prompts = Memo[Tonight](), Memo[Child]()
        self._known = self._tonight.under_way | {call_id}

    @property
    def game(self) -> Game:
        return self._game

    @property
    def _table(self) -> Table | None:
        table = open_table(self.app.preferences, self.app.store)
        is_this_games = table and is_gms(table) and table["invitation"]["game"] == self._game.id
        return table if is_this_games else None

    @property
    def _tonight(self) -> Tonight:
        basis = self.app.store.revision, self.app.device.clock.now() // HOUR_MS
        return self._tonights.of(
            basis, lambda: Tonight(self.app, self._game, self._table, self._reader)
        )

    def address(self) -> str:
        return f"board/{self._call_id}" if self._call_id else f"table/{self._game.id}"

    def turn_to(self, game: Game) -> None:
        self.app.go(f"table/{game.id}")

    def rolls(self) -> list[str]:
        store = self.app.store
        return [
            *self._tonight.rolls(store),
            *(answer_ids(store, self._call_id) if self._call_id else ()),
        ]

    def after_event(self) -> None:
        app, tonight = self.app, self._tonight
        if begun := tonight.under_way - self._known:
            self._call_id, self._known = "", self._known | begun
        if tonight.fight and tonight.fight.id not in self._rows:
            self._rows = {tonight.fight.id: Rows(app, tonight.fight.id)}
        if not app.is_fetching:  # or old rolls would be thrown as new, once they had been read
            self._staging.follow(tonight.told)

    def first_frame(self, launch: PendingRoll) -> Node:
        return first_frame(self._game, launch)

    def _menu(self) -> Dialog:
        app, table, game = self.app, self._table, self._game
        dialogs: dict[str, Callable[[], Dialog]] = {}
        if table:
            dialogs[InviteDialog.title] = partial(InviteDialog, app, self._inviting)
            dialogs[Seating.title] = partial(Seating, app)
        dialogs[Nights.title] = partial(Nights, app, game, table)
        dialogs[EarlierCalls.title] = partial(EarlierCalls, app, game)
        dialogs["Change game"] = partial(GameMenu, app)
        options: list[tuple[str, Callback]] = [
            (label, partial(self._open, make)) for label, make in dialogs.items()
        ]
        options.append(
            ("End the night", partial(finish_night, app, table, self._tonight.whole_night))
        )
        options.append(("Settings", partial(app.go, "settings")))
        if table:
            options.append(("Leave the table", partial(leave, app)))
        return Menu(
            app,
            "Your game",
            options,
            lambda: [
                labelled("usual-way", "How rolls are entered", way_menu(app, "usual-way")),
                _television(),
            ],
        )

    def _open(self, make: Callable[[], Dialog]) -> None:
        self.app.open(make())

    def header(self) -> Header:
        table, invite = (
            self._table,
            partial(self._open, partial(InviteDialog, self.app, self._inviting)),
        )
        return Header(
            title(title_of(table["invitation"]) if table else self._game.title),
            [
                h(
                    ".wide-only",
                    table and button("Invite", invite, aria_label=InviteDialog.title),
                    _television(),
                ),
                icon_button(
                    "more", "Your game", partial(self._open, self._menu), aria_haspopup="dialog"
                ),
            ],
        )

    def _calls(self) -> Child:
        store, tonight = self.app.store, self._tonight
        boards = [each for each in tonight.boards if each[0].call["id"] != self._call_id]
        if call := store.get(CALLS, self._call_id):
            board = Board(store, call)
            boards.insert(0, (board, not is_under_way(store, board, self._table)))
        gone = (
            self._call_id
            and not call
            and hint("That call has been deleted, or was made in another browser.")
        )
        return [gone, [call_card(self.app, *each) for each in boards]]

    def _opening(self, table: Table | None) -> Child:
        """What a GM needs before play has begun."""
        tonight = self._tonight
        if not table and tonight.fight:
            return remembered_tables(self.app)  # as after a backup that was made in mid-fight
        if not table:
            return self._starting.view(is_urgent=not tonight.boards)
        is_new = not table["members"]["seats"] or bool(relays_for(self.app, table))
        is_early = not (
            tonight.is_over or tonight.fight or tonight.latest_steps[_STEPS_WHILE_INVITING:]
        )
        is_wanted = is_invited(self.app, table) or not tonight.latest_steps
        return (
            is_new
            and is_early
            and is_wanted
            and card(InviteDialog.title, self._inviting.view(table))
        )

    def _people(self, table: Table | None) -> Child:
        app, tonight = self.app, self._tonight
        fight, opening = tonight.fight, self._opening(table)
        is_call_first = bool(self._call_id) or not fight
        is_first = not (
            tonight.boards
            or self._call_id
            or tonight.ended_fight
            or (table and table["members"]["seats"])
        )
        return [
            table and [card(None, each) for each in arrivals(app, table)],
            table and shelved_view(app, table),
            tonight.is_over and not fight and unfinished_night(app, table, tonight.whole_night),
            is_first and opening,
            is_call_first and self._calls(),
            aftermath(app, tonight.ended_fight) if tonight.ended_fight else None,
            [private_note(fight.record["notes"]), self._rows[fight.id].view(fight)]
            if fight and fight.id in self._rows
            else self._party.view(table),
            not is_call_first and self._calls(),
            not is_first and opening,
        ]

    def _waiting(self, table: Table | None) -> Child:
        app, fight, connection = self.app, self._tonight.fight, connection_of(self.app)
        basis = app.store.revision, way_of(app)
        prompts = (
            self._prompts.of(basis, partial(prompts_view, app, fight))
            if fight
            else self._unjudged()
        )
        is_in_touch = table and connection and is_invited(app, table)
        delivery = (
            delivery_view(app, connection, table) if table and connection and is_in_touch else None
        )
        return h(
            ".now.scroller",
            not app.tumble.moving and prompts,
            delivery,
            tabindex=0,
            role="group",
            aria_label="Waiting for you",
        )

    def _unjudged(self) -> Child:
        """The roll on the stage, if a player made it unasked."""
        lead = self._staging.scene.lead
        entry = lead.entry if lead else None
        if not (entry and is_unjudged(entry)):
            return None
        answer = button("Answer", partial(open_details, self.app, entry["id"]), "primary")
        return h(
            ".waiting",
            h("p.what", h("b", name(f"{heading(entry)}, total {total_text(entry)}"))),
            answer,
        )

    def _dock(self, table: Table | None) -> Child:
        app, fight, game = self.app, self._tonight.fight, self._game
        party, may_call = party_of(app, game, table), bool(callable_kinds(game))
        ask = partial(
            self._open, partial(AskDialog, app, fight.id) if fight else partial(Composer, app, game)
        )
        say = labelled_button(
            "calls",
            "Say",
            partial(self._open, partial(SayDialog, app)),
            "side",
            aria_label=SayDialog.title,
        )
        give = labelled_button(
            "gift",
            "Give",
            partial(self._open, partial(GiveDialog, app, party)),
            "side",
            aria_disabled=not party,
        )
        if fight:
            return h(
                ".dock",
                may_call and labelled_button("roll", "Ask for a roll", ask, "side"),
                say,
                give,
                fight_buttons(app, fight),
            )
        start = labelled_button(
            "fight", StartDialog.title, partial(self._open, partial(StartDialog, app, game)), "side"
        )
        is_setting_up = not (party or self._tonight.latest_steps or self._tonight.calls)
        style = "main" if is_setting_up else "primary.main"
        return h(".dock", say, give, start, may_call and button("Ask for a roll", ask, style))

    def view(self) -> Child:
        app, table, tonight = self.app, self._table, self._tonight
        if table and table["members"]["replaced_by"]:
            return moved_view(app, table)
        nights = partial(self._open, partial(Nights, app, self._game, table))
        history = [
            h(".row.apart", h("h2.caps", "Tonight"), button("Earlier nights", nights, "quiet")),
            self._feed.view(tonight.history, "Whatever happens will be listed here."),
        ]
        return h(
            ".gm",
            fight_bar(app, tonight.fight) if tonight.fight else None,
            StageView(app, self._staging, self._game).view(),
            h(
                ".around.scroller",
                h(".stack.beside", self._people(table)),
                h(".feed-part", history, tabindex=0, role="group", aria_label="History"),
            ),
            self._waiting(table),
            self._dock(table),
            data_fighting=bool(tonight.fight),
        )


def _television() -> Child:
    return h("a.button", "Show on a TV", href="#tv", target="_blank", rel="noopener")
