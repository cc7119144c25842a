"""A table's messages as links: the same as a relay carries, signed, for a chat to carry instead."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from ui.state.channel.composing import brought_sheets, from_a_player
from ui.state.channel.envelopes import (
    Opener,
    OtherVersion,
    seal,
    with_sender,
    without_sender,
)
from ui.state.channel.gms_link import GmsLink
from ui.state.channel.own_sheets import changed_sheets, has_unconfirmed_sheets, report_sheets
from ui.state.channel.receiving import confirm_if_all_returned, is_latest, receive
from ui.state.formats.ids import derived_id
from ui.state.formats.links import SealedLink, TableLink, news_link, reply_link, table_link
from ui.state.formats.parts import length
from ui.state.formats.table_records import Piece, Table
from ui.state.formats.untrusted import Refused, write_json
from ui.state.formats.view_records import View
from ui.state.open_table import is_gms, is_seated
from ui.state.projection.posts import players_post
from ui.state.projection.sheets import project_sheet
from ui.state.projection.table import project_table
from ui.state.sheets.receiving import digest_of
from ui.state.storage.actions import Intent
from ui.state.storage.collections import TABLES
from ui.state.storage.records import Records
from ui.state.storage.store import Store
from ui.state.table.copies import has_more_to_send, number_changes, sending_mark
from ui.state.table.editor import TableEditor, table_action
from ui.state.table.keys import Crypto, Keys
from ui.state.table.pending import NO_RECEIPT, as_seen, pending_of, wanted_of_players

_UNCUT = 1000  # Signal on Android cuts a longer message, until Read more is tapped
AsMessages = Callable[[str, str], list[str]]  # of a post and its link's fragment


class NewLink(NamedTuple):
    post: str  # the words that go above it
    fragment: str
    sent: Intent  # to be done once it has left the page


def _digest(records: Records, table: Table) -> str:
    """Of all that this device's next link would tell."""
    members = table["members"]
    if not is_gms(table):
        return derived_id(members["status"], members["term"])
    unconfirmed = [seat["unconfirmed"] for seat in members["seats"].values()]
    marks = [number for number in sending_mark(table).values() if number]
    return derived_id(
        write_json([as_seen(project_table(records, table)), marks, unconfirmed, members["refused"]])
    )


def is_left_out(table: Table) -> bool:
    """Whether the GM's latest link had less than all that waits for this player."""
    receipt = table["view"]["receipts"].get(table["members"]["seat"], NO_RECEIPT)
    return bool(receipt["words_left_out"] or receipt["changes_left_out"])


def lacks_something(records: Records, table: Table) -> bool:
    """Whether this player has yet to open their catch-up link."""
    receipt = table["view"]["receipts"].get(table["members"]["seat"], NO_RECEIPT)
    sheets = brought_sheets(records, table).items()
    is_stale = any(digest_of(sheet) != receipt["sheets"].get(key) for key, sheet in sheets)
    lacks_words = table["channel"]["read"] < receipt["words_left_out"]
    return lacks_words or (receipt["changes_left_out"] and is_stale)


def has_news(records: Records, table: Table) -> bool:
    """Whether a link from this device would tell anything that its last one did not."""
    channel, members = table["channel"], table["members"]
    if is_gms(table):
        return _digest(records, table) != channel["link_digest"] or has_more_to_send(
            table, sending_mark(table)
        )
    unsent = any(each["n"] > channel["relayed"] for each in pending_of(table, members["seat"]))
    if not is_seated(table):
        return unsent or _digest(records, table) != channel["link_digest"]
    is_lost = has_unconfirmed_sheets(records, table) and not channel["link_digest"]
    has_caught_up = is_left_out(table) and not channel["link_digest"]
    return unsent or is_lost or has_caught_up or bool(changed_sheets(records, table))


def awaited(table: Table, view: View) -> list[str]:
    """The names of those who owe a roll, or whose turn it is and who have not replied."""
    owing = {step["id"] for call in view["calls"] for step in call["steps"]}
    seats, stamp = table["members"]["seats"], table["channel"]["link_stamp"]
    wanted = {
        key for key, what in wanted_of_players(view) if what in owing or seats[key]["seen"] < stamp
    }
    return [seat["name"] for key, seat in seats.items() if key in wanted]


@table_action
def take_stamp(table: TableEditor) -> None:
    table.next_number()


@table_action
def note_link_sent(
    table: TableEditor, stamp: int, upto: int, digest: str, pieces: dict[str, Piece]
) -> None:
    table.channel.update(
        {"link_stamp": stamp, "relayed": upto, "link_digest": digest, "pieces": pieces}
    )


def _cost(messages: list[str]) -> tuple[int, bool]:
    return len(messages), length(messages[0]) > _UNCUT


def _gms_fragment(keys: Keys, table: Table, link: GmsLink, as_messages: AsMessages) -> str:
    """The fullest version that takes no more messages than the shortest does."""
    post, stamp, costs = link.post(), table["channel"]["counter"], dict[str, tuple[int, bool]]()
    for version in link.versions():
        packet = without_sender(seal(keys, table, stamp, version.outgoing, by_link=True))
        with suppress(Refused):  # it is too long for any number of messages
            fragment = (
                table_link(table["invitation"], packet)
                if link.invites
                else news_link(table["id"], packet)
            )
            count, may_be_cut = _cost(as_messages(post, fragment))
            costs[fragment] = count, may_be_cut or not version.is_complete
            if costs[fragment] == (1, False):
                break
    if not costs:
        raise Refused("That is too much for a link. Wait for the players’ replies, then send it.")
    return min(costs, key=costs.__getitem__)


def _players_link(records: Records, keys: Keys, table: Table) -> tuple[str, int]:
    outgoing = from_a_player(records, table, asking=False, privately=True)
    (payload,) = outgoing.payloads.values()
    if is_seated(table):
        payload["rosters"] = []  # a GM who was restored gets it with their request to come back
    for request in payload["join_requests"]:
        own = brought_sheets(records, table).items()
        request["sheets"] = [project_sheet(sheet) | {"id": key} for key, sheet in own]
    write = partial(seal, keys, table, table["channel"]["counter"], outgoing, by_link=True)
    try:
        return reply_link(table["id"], write()), outgoing.latest_told
    except Refused:  # the sheet is too large for a link, but the rolls must still go
        for report in payload["reports"]:
            report["sheets"] = []
        for request in payload["join_requests"]:
            request["sheets"] = []
        return reply_link(table["id"], write()), outgoing.latest_told


def _keys_at(crypto: Crypto, table: Table) -> Keys:
    return Keys(crypto, table["members"]["seed"], table["invitation"]["gm"])


def _stored(records: Records, table_id: str) -> Table:
    if not (table := records.get(TABLES, table_id)):
        raise Refused("That table has been forgotten.")
    return table


def write_link(
    store: Store, crypto: Crypto, table_id: str, as_messages: AsMessages, only_for: str = ""
) -> NewLink:
    """All that this device has to tell. With `only_for`, it is the GM's catch-up for that seat."""
    table = _stored(store, table_id)
    if is_gms(table):
        store.do(number_changes(table_id))
    elif is_seated(table):
        store.do(report_sheets(table_id))
    store.do(take_stamp(table_id))
    keys = _keys_at(crypto, table := _stored(store, table_id))
    if is_gms(table):
        link = GmsLink(store, table, only_for)
        post, fragment = link.post(), _gms_fragment(keys, table, link, as_messages)
        told = [each["step"] for each in project_table(store, table)["feed"]]
        upto, pieces = max([table["channel"]["relayed"], *told]), link.pieces
    else:
        fragment, upto = _players_link(store, keys, table)
        post, pieces = players_post(store, table), {}
    sent = note_link_sent(
        table_id, table["channel"]["counter"], upto, _digest(store, table), pieces
    )
    return NewLink(post, fragment, take_stamp(table_id) if only_for else sent)


def take_link(store: Store, crypto: Crypto, table: Table, link: TableLink | SealedLink) -> str:
    """Returns its sender's identity, or nothing if it is no later than one that was taken."""
    keys, gm = _keys_at(crypto, table), table["invitation"]["gm"]
    is_from_the_gm = isinstance(link, TableLink) or link.from_the_gm
    packet = with_sender(link.packet, gm) if is_from_the_gm else link.packet
    try:
        arrival = Opener(keys).open_link(table, packet)
    except OtherVersion:
        raise Refused(
            "This link is from another version of Dicecall. Both of you should update."
        ) from None
    if not arrival and is_gms(table) and is_from_the_gm:
        return ""  # this device's own
    if not arrival:
        raise Refused("This link has been changed since it was made, so it was left out.")
    is_news, read = is_latest(table, arrival), table["channel"]["read"]
    store.do(receive(table["id"], keys.identity, "", [("", arrival)]))
    confirm_if_all_returned(store, _stored(store, table["id"]))
    has_caught_up = _stored(store, table["id"])["channel"]["read"] > read
    return arrival["sender"] if is_news or has_caught_up else ""
