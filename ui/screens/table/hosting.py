"""The GM's side of an open table: the invitation, who asks to join, and who plays whom."""

from collections.abc import Awaitable
from functools import partial

from rules.wording import listed, same_name
from ui.app import App
from ui.controls.buttons import button, chip, group, labelled_button, switch
from ui.controls.inputs import menu
from ui.controls.nodes import Child, h
from ui.controls.text import card, hint, name, row
from ui.screens.sharing.share import only_here_caution, share, show_qr
from ui.screens.sheets.versions import differences_view
from ui.state.calls.wording import request_text
from ui.state.channel.from_players import let_in
from ui.state.formats.links import table_link
from ui.state.formats.records import SheetRecord
from ui.state.formats.shared import sheet_from
from ui.state.formats.table_records import JoinRequest, Table
from ui.state.sheets.reading import is_dead, name_of
from ui.state.storage.collections import CALLS
from ui.state.table.audience import SeatedCharacter, in_play, seated_characters
from ui.state.table.characters import Keep, choose_version, free_characters, set_on_offer
from ui.state.table.keys import new_secret
from ui.state.table.nights import settle_shelved
from ui.state.table.seats import likely_role, seat_of, settle_claim, turn_away
from ui.state.table.stand_ins import is_blank
from ui.state.table.tables import title_of


def _invite(app: App, table: Table) -> Awaitable[None] | None:
    invitation = table["invitation"]
    return share(app, f"Join “{title_of(invitation)}”.", table_link(invitation))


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


def offer_switch(app: App, table: Table, sheet: SheetRecord) -> Child:
    is_offered = sheet["id"] in table["on_offer"]
    toggle = partial(app.do, set_on_offer(table["id"], sheet["id"], not is_offered))
    return switch("Any player may take this character", is_offered, toggle)


def _claim_view(app: App, table: Table, key: str) -> Child:
    seats = table["members"]["seats"]
    old = seats[seats[key]["claims"]]
    played = listed(
        [each.player["name"] for each in seated_characters(app.store, table, seats[key]["claims"])]
    )

    def settle(is_granted: bool) -> None:
        app.do(settle_claim(table["id"], key, is_granted, new_secret()))

    return h(
        ".knock",
        h(
            "p.what",
            h("b", name(f"{seats[key]['name']} says that they already play {played}")),
            h("small", name(f"{old['name']}’s other device would lose that seat.")),
        ),
        button("Give them that seat", partial(settle, True), "primary"),
        button("No", partial(settle, False), "quiet"),
        key=key,
    )


def _offer_view(app: App, table: Table) -> Child:
    """While a newcomer has no character, the GM may offer those that nobody plays."""
    cast = in_play(app.store, table)
    choosing = [each.player["name"] for each in cast if is_blank(each.sheet)]
    free = free_characters(app.store, table) if choosing and not table["calls"] else []
    chips = [
        chip(
            name(name_of(each)),
            each["id"] in table["on_offer"],
            partial(
                app.do, set_on_offer(table["id"], each["id"], each["id"] not in table["on_offer"])
            ),
        )
        for each in free
        if not is_dead(each)
    ]
    return bool(chips) and group(f"Characters for {listed(choosing)} to choose from", chips)


def urgent_arrivals(app: App, table: Table) -> list[Child]:
    """All that newcomers wait for the GM to decide."""
    seats, requests = table["members"]["seats"], table["members"]["join_requests"]
    return [
        *(join_request_view(app, table, *each) for each in requests.items()),
        *(_claim_view(app, table, key) for key, seat in seats.items() if seat["claims"] in seats),
        *version_choices(app, table),
    ]


def arrivals(app: App, table: Table) -> list[Child]:
    return [each for each in (*urgent_arrivals(app, table), _offer_view(app, table)) if each]
