"""The GM's side of an open table: the invitation, who asks to join, and the party."""

from collections.abc import Awaitable
from functools import partial

from rules.wording import listed, same_name
from ui.app import App
from ui.controls.buttons import button, labelled_button, link
from ui.controls.emblems import emblem
from ui.controls.inputs import menu
from ui.controls.nodes import Child, h
from ui.controls.text import card, hint, name, row, tag
from ui.controls.vitals import vital_bar
from ui.screens.calls.grid import progress_view
from ui.screens.calls.sending import close_button, send_results
from ui.screens.sharing.share import only_here_caution, share, show_qr, with_link
from ui.screens.sheets.versions import differences_view
from ui.state.calls.board import Board
from ui.state.calls.wording import request_text
from ui.state.formats.links import table_link
from ui.state.formats.records import SheetRecord
from ui.state.formats.shared import sheet_from
from ui.state.formats.table_records import JoinRequest, Table
from ui.state.sheets.looks import sheet_look
from ui.state.sheets.reading import as_sheet, name_of, status_of, vitals, worth_showing
from ui.state.sheets.wording import condition_text
from ui.state.storage.collections import CALLS
from ui.state.table.audience import SeatedCharacter, in_play, seated_characters
from ui.state.table.characters import Keep, choose_version, free_characters
from ui.state.table.keys import new_secret
from ui.state.table.nights import is_under_way, settle_shelved
from ui.state.table.seats import let_in, likely_role, seat_of, turn_away
from ui.state.table.tables import title_of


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
    own = seat_of(table, identity)  # after a restore from a backup
    usual = own or likely_role(app.store, table, request)
    others = {key: f"{seat['name']} (has a seat)" for key, seat in seats.items()}
    others |= {sheet["id"]: name_of(sheet) for sheet in free_characters(app.store, table)}
    others.pop(usual, None)
    brought = [each for each in request["characters"].values() if not same_name(each, who)]
    about = [f"Brings {listed(brought)}." if brought else ""]
    if usual in seats and not own:
        about.append(f"{seats[usual]['name']}’s other device would lose that seat.")
    is_new_enough = not usual or own or usual in request["characters"]
    return h(
        ".knock",
        h(
            "p.what",
            h("b", name(who), " asks to join"),
            any(about) and h("small", name(" ".join(about).strip())),
        ),
        button(
            h("span", "Let in ", name(who), usual in seats and " to their old seat"),
            partial(admit, usual),
            "primary",
        ),
        not is_new_enough and button("New seat", admit),
        bool(others)
        and not own
        and menu(
            f"seat-{identity[:8]}", {"": "Let in as…", **others}, "", admit, aria_label="Let in as"
        ),
        button("Turn away", partial(app.do, turn_away(table["id"], identity)), "quiet"),
        key=identity,
    )


def version_choices(app: App, table: Table) -> list[Child]:
    """For each character of which the GM and a player have different versions."""

    def choice(who: SeatedCharacter) -> Child:
        def keep(label: str, which: Keep, style: str = "") -> Child:
            choose = choose_version(table["id"], who.seat, who.key, which)
            return button(label, partial(app.do, choose), style)

        player = table["members"]["seats"][who.seat]["name"]
        return h(
            ".stack.versions",
            h("p", h("b", name(player), " brings another version of ", name(who.player["name"]))),
            hint("Taking theirs would change this. You can get the other one back from the sheet."),
            differences_view(who.sheet, sheet_from(who.played["offered"][0])),
            row(
                keep("Keep mine", Keep.OURS),
                keep("Take theirs", Keep.THEIRS),
                keep("They are two characters", Keep.BOTH, "quiet"),
            ),
            key=who.key,
        )

    return [choice(each) for each in seated_characters(app.store, table) if each.played["offered"]]


def standing_view(app: App, sheet: SheetRecord, player: str = "", remark: str = "") -> Child:
    """A character's name, vitals and conditions, which lead to their sheet."""
    shown = worth_showing(vitals(sheet))
    bars = [h(".vital-bar", vital_bar(v), data_rises=v.rises) for v in shown]
    marks = [remark, status_of(sheet["game"], as_sheet(sheet))]
    marks += map(condition_text, sheet["conditions"].values())
    has_own_name = player and not same_name(player, name_of(sheet))
    content = h(
        "span.standing",
        h(
            "span.who",
            emblem(sheet_look(sheet), "small"),
            h("b", name(name_of(sheet))),
            has_own_name and [" ", h("small", name(player))],
        ),
        any(marks) and h("span.marks", map(tag, marks)),
        h("span.bars", bars),
    )
    return h("li", link(content, f"sheet/{sheet['id']}", app.go, "item"), key=sheet["id"])


def party_view(app: App, table: Table) -> Child:
    def standing(who: SeatedCharacter) -> Child:
        seat = table["members"]["seats"][who.seat]
        remark = "Run by you" if who.sheet["run_by_gm"] else ""
        return standing_view(
            app,
            who.sheet | {"name": who.player["name"]},
            seat["name"],
            "Not back yet" if seat["unconfirmed"] else remark,
        )

    seats = list(map(standing, in_play(app.store, table)))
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
        if call["id"] == table["calls"][-1] or is_under_way(app.store, board, table)
    ]
