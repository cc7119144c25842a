"""The GM's side of an open table: the invitation, who asks to join, and the party."""

from collections.abc import Awaitable
from functools import partial

from rules.fields import MAX_NAME
from rules.wording import same_name
from ui.app import App, Dialog
from ui.controls.buttons import button, labelled_button, link
from ui.controls.edits import Edits
from ui.controls.inputs import menu, text_field
from ui.controls.nodes import Child, h
from ui.controls.text import card, hint, name, row, tag
from ui.screens.calls.grid import progress_view
from ui.screens.calls.sending import close_button, send_results
from ui.screens.sharing.share import only_here_caution, share, show_qr, with_link
from ui.screens.sheets.damage import vital_bar
from ui.screens.table.delivery import live_switch
from ui.state.calls.board import Board
from ui.state.calls.wording import request_text
from ui.state.formats.links import table_link
from ui.state.formats.table_records import JoinRequest, Table
from ui.state.open_table import hosted_table
from ui.state.sheets.reading import as_sheet, name_of, status_of, vitals, worth_showing
from ui.state.storage.collections import CALLS, SHEETS
from ui.state.table.keys import new_secret
from ui.state.table.nights import is_under_way, settle_shelved
from ui.state.table.seats import free_characters, let_in, remove_player, seat_of, turn_away
from ui.state.table.tables import rename_table, title_of


def _invite(app: App, table: Table) -> Awaitable[None] | None:
    invitation = table["invitation"]
    return share(app, with_link(app, f"Join “{title_of(invitation)}”.", table_link(invitation)))


def invitation_view(app: App, table: Table) -> Child:
    fragment, page = table_link(table["invitation"]), app.device.page
    address, only_here = page.address_of(fragment), page.opens_only_here()
    return [
        h("input", value=address, readonly=True, data_invite=address, aria_label="Invitation"),
        h(
            ".row.even",
            labelled_button("share", "Invite", partial(_invite, app, table)),
            labelled_button("qr", "QR code", partial(show_qr, app, fragment)),
        ),
        only_here and only_here_caution(),
    ]


def join_request_view(app: App, table: Table, identity: str, request: JoinRequest) -> Child:
    """The first button gives them whatever seat or character has their name."""

    def admit(role: str = "") -> None:
        app.do(let_in(table["id"], identity, role, new_secret()))

    who, seats = request["name"] or "someone", table["members"]["seats"]
    free = {sheet["id"]: name_of(sheet) for sheet in free_characters(app.store, table)}
    roles = {key: seat["name"] for key, seat in seats.items()} | free
    own = seat_of(table, identity)  # after a restore from a backup
    namesake = next((key for key, each in roles.items() if same_name(each, who)), "")
    usual = own or (request["sheet"] if request["sheet"] in free else namesake)
    others = {
        key: f"{each} (has a seat)" if key in seats else each
        for key, each in roles.items()
        if key != usual
    }
    is_taken = usual in seats and not own
    return h(
        ".knock",
        h(
            "p.what",
            h("b", name(who), " asks to join"),
            is_taken and h("small", "That seat is taken."),
        ),
        button(
            h("span", "Let in ", name(who), usual in seats and " to their old seat"),
            partial(admit, usual),
            "primary",
        ),
        usual and not own and usual != request["sheet"] and button("New seat", admit),
        bool(others)
        and not own
        and menu(
            f"seat-{identity[:8]}", {"": "Let in as…", **others}, "", admit, aria_label="Let in as"
        ),
        button("Turn away", partial(app.do, turn_away(table["id"], identity)), "quiet"),
        key=identity,
    )


def standing_view(app: App, sheet_id: str, who: str, remark: str = "") -> Child:
    """A character's name and vitals, which lead to their sheet."""
    sheet = app.store.get(SHEETS, sheet_id)
    shown = worth_showing(vitals(sheet)) if sheet else []
    bars = [h(".vital-bar", vital_bar(v), data_rises=v.rises) for v in shown]
    content = h(
        "span.standing",
        h("b", name(who)),
        tag(remark or (status_of(sheet["game"], as_sheet(sheet)) if sheet else "")),
        h("span.bars", bars),
    )
    opens = sheet and link(content, f"sheet/{sheet_id}", app.go, "item")
    return h("li", opens or h(".item", content), key=sheet_id)


def party_view(app: App, table: Table) -> Child:
    seats = [
        standing_view(app, seat["sheet"], seat["name"], "Not back yet" * seat["unconfirmed"])
        for seat in table["members"]["seats"].values()
    ]
    more = h("li", link("The party at a glance", "sheets/party", app.go, "item.onward"))
    return bool(seats) and h("ul.items.card.party", seats, more, aria_label="The party")


def shelved_view(app: App, table: Table) -> Child:
    calls = app.store.each(CALLS, table["shelved"])
    return bool(calls) and card(
        "Still open from last time",
        h("ul.plain", [h("li", name(each["stake"] or request_text(each))) for each in calls]),
        hint("The players are not asked unless you keep them."),
        row(
            button("Close them", partial(app.do, settle_shelved(table["id"], False)), "primary"),
            button("Keep them", partial(app.do, settle_shelved(table["id"], True))),
        ),
    )


def calls_view(app: App, table: Table) -> Child:
    """The latest call, and any earlier one that is not finished with."""
    calls = (call for call in app.store.each(CALLS, table["calls"][::-1]) if not call["closed"])
    boards = [Board(app.store, call) for call in calls]
    return [
        card(
            call["stake"] and name(call["stake"]),
            progress_view(app, board),
            h(
                ".row.tight",
                any(board.steps)
                and button("Show results", partial(send_results, app, board), "quiet"),
                close_button(app, call),
                link("Its board", f"board/{call['id']}", app.go, "button.quiet"),
            ),
            key=call["id"],
        )
        for board in boards
        for call in [board.call]
        if call["id"] == table["calls"][-1] or is_under_way(board, table)
    ]


class Seating(Dialog):
    title = "Table and seats"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._edits, self._removing = Edits(), ""

    def _remove(self, table_id: str, key: str) -> None:
        """It cannot be undone, so it takes a second tap."""
        if self._removing == key:
            self.app.do(remove_player(table_id, key, new_secret()))
        self._removing = key

    def view(self) -> Child:
        app = self.app
        if not (table := hosted_table(app.preferences, app.store)):
            return hint("The table is closed.")
        stored = table["invitation"]["name"]
        named = self._edits.bind("name", stored, lambda t: app.do(rename_table(table["id"], t)))
        seats = [
            h(
                "li.with-tool",
                h(".item", name(seat["name"])),
                button(
                    "Really remove" if self._removing == key else "Remove",
                    partial(self._remove, table["id"], key),
                    "quiet.danger",
                    aria_label=None if self._removing == key else f"Remove {seat['name']}",
                ),
                key=key,
            )
            for key, seat in table["members"]["seats"].items()
        ]
        return [
            text_field(
                "table-name", "Name", named.text, named.change, named.problem, maxlength=MAX_NAME
            ),
            invitation_view(app, table),
            live_switch(app, table),
            bool(seats)
            and [h("ul.items", seats), hint("Someone removed can read nothing new on a relay.")],
        ]
