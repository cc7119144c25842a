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
from ui.controls.text import caution, hint, name, tag
from ui.screens.sharing.share import share, show_qr, with_link
from ui.screens.sheets.damage import vital_bar
from ui.state.formats.links import table_link
from ui.state.formats.table_records import JoinRequest, Seat, Table
from ui.state.open_table import hosted_table
from ui.state.sheets.reading import vitals, worth_showing
from ui.state.storage.collections import SHEETS
from ui.state.table.keys import new_secret
from ui.state.table.seats import let_in, remove_player, seat_of, turn_away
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
        only_here and caution("Only this computer can open it. For phones, serve it with --lan."),
    ]


def join_request_view(app: App, table: Table, identity: str, request: JoinRequest) -> Child:
    def admit(seat: str = "") -> None:
        app.do(let_in(table["id"], identity, seat, new_secret()))

    who, seats = request["name"] or "someone", table["members"]["seats"]
    own = seat_of(table, identity)  # after a restore from a backup
    old = own or next((key for key, seat in seats.items() if same_name(seat["name"], who)), "")
    others = {key: f"As {seat['name']}" for key, seat in seats.items()}
    return h(
        ".knock",
        h(
            "p.what",
            h("b", name(who), " asks to join"),
            old and not own and h("small", "That seat is taken."),
        ),
        button(
            ["Let in ", name(who), old and " to their old seat"], partial(admit, old), "primary"
        ),
        old and not own and button("New seat", admit),
        bool(others)
        and not old
        and menu(
            f"seat-{identity[:8]}", {"": "Old seat…", **others}, "", admit, aria_label="Old seat"
        ),
        button("Turn away", partial(app.do, turn_away(table["id"], identity)), "quiet"),
        key=identity,
    )


def _seat(app: App, key: str, seat: Seat) -> Child:
    sheet = app.store.get(SHEETS, seat["sheet"])
    shown = worth_showing(vitals(sheet)) if sheet else []
    bars = [h(".vital-bar", vital_bar(v), data_rises=v.rises) for v in shown]
    content = h(
        "span.standing",
        h("b", name(seat["name"])),
        seat["unconfirmed"] and tag("Not back yet"),
        h("span.bars", bars),
    )
    opens = sheet and link(content, f"sheet/{seat['sheet']}", app.go, "item")
    return h("li", opens or h(".item", content), key=key)


def party_view(app: App, table: Table) -> Child:
    seats = [_seat(app, key, seat) for key, seat in table["members"]["seats"].items()]
    return bool(seats) and h("ul.items.card.party", seats, aria_label="The party")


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
            bool(seats) and [h("ul.items", seats), hint("Someone removed can read nothing new.")],
        ]
