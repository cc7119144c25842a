"""A table's messages as links: the same as a relay carries, signed, for a chat to carry instead."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from ui.state.channel.composing import IDENTITY_START, brought_sheets, from_a_player, from_the_gm
from ui.state.channel.envelopes import (
    Opener,
    OtherVersion,
    Outgoing,
    seal,
    with_sender,
    without_sender,
)
from ui.state.channel.own_sheets import changed_sheets, has_unconfirmed_sheets, report_sheets
from ui.state.channel.receiving import confirm_if_all_returned, is_latest, receive
from ui.state.formats.ids import derived_id
from ui.state.formats.links import ReplyLink, TableLink, reply_link, table_link
from ui.state.formats.table_records import Table
from ui.state.formats.untrusted import Refused, write_json
from ui.state.formats.view_records import FeedItem, ItemKind, View
from ui.state.open_table import is_gms, is_seated
from ui.state.projection.sheets import project_sheet
from ui.state.projection.table import project_table
from ui.state.storage.actions import Intent
from ui.state.storage.collections import TABLES
from ui.state.storage.records import Records
from ui.state.storage.store import Store
from ui.state.table.copies import has_more_to_send, number_changes, sending_mark
from ui.state.table.editor import TableEditor, table_action
from ui.state.table.feed import bare_rows, told_in
from ui.state.table.keys import Crypto, Keys
from ui.state.table.pending import as_seen, pending_of, wanted_of_players

MAX_CHAT_MESSAGE = 2000
_ALWAYS_TOLD = 4  # items of the feed, even if the link is then too long for one message


class NewLink(NamedTuple):
    fragment: str
    sent: Intent  # to be done once it has left the page


def _digest(records: Records, table: Table) -> str:
    """Of all that this device's next link would tell."""
    members = table["members"]
    if not is_gms(table):
        return derived_id(members["status"], members["term"])
    unconfirmed = [seat["unconfirmed"] for seat in members["seats"].values()]
    marks = [number for number in sending_mark(table).values() if number]
    return derived_id(write_json([as_seen(project_table(records, table)), marks, unconfirmed]))


def has_news(records: Records, table: Table) -> bool:
    """Whether a link from this device would tell anything that its last one did not."""
    channel, members = table["channel"], table["members"]
    if is_gms(table) or not is_seated(table):
        has_changes = has_more_to_send(table, sending_mark(table))
        return has_changes or _digest(records, table) != channel["link_digest"]
    unsent = (each["n"] > channel["relayed"] for each in pending_of(table, members["seat"]))
    is_lost = has_unconfirmed_sheets(records, table) and not channel["link_digest"]
    return any(unsent) or is_lost or bool(changed_sheets(records, table))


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
def note_link_sent(table: TableEditor, stamp: int, upto: int, digest: str) -> None:
    table.channel.update({"link_stamp": stamp, "relayed": upto, "link_digest": digest})


def _summarised(records: Records, item: FeedItem) -> FeedItem:
    """A roll as its beat alone, which is much shorter."""
    if not (item["rolls"] and item["beats"]):
        return item
    (told,) = told_in(records, bare_rows([item])[0], is_the_gms=False)
    return item | {"kind": ItemKind.BEATS, "rolls": [], "number": 0, "beats": [told.beat]}


def _feeds(records: Records, feed: list[FeedItem]) -> Iterator[list[FeedItem]]:
    """Ever shorter versions. Sums go before results do, and the earliest before the latest."""
    yield feed
    short = [_summarised(records, item) for item in feed]
    shared = [item for item in short if not item["only_for"]]
    for start in range(0, max(len(shared) - _ALWAYS_TOLD, 0) + 2, 2):
        kept = shared[min(start, max(len(shared) - _ALWAYS_TOLD, 0)) :]
        yield [item for item in short if item["only_for"] or item in kept]


def _gms_message(records: Records, table: Table, view: View) -> Outgoing:
    """It holds no key, and of each identity only enough for its owner to know it."""
    outgoing = from_the_gm(records, table, view, False, (), with_keys=False)
    shown, seats = outgoing.message["views"][0], table["members"]["seats"]
    shown["seats"] = {
        key: seat
        | {"identity": "" if seats[key]["unconfirmed"] else seat["identity"][:IDENTITY_START]}
        for key, seat in view["seats"].items()
    }
    return outgoing


def _gms_link(records: Records, keys: Keys, table: Table, room: int) -> tuple[str, int]:
    view = project_table(records, table) | {"stamp": table["channel"]["counter"]}
    for feed in _feeds(records, view["feed"]):
        first = min((item["step"] for item in feed if not item["only_for"]), default=0)
        cut_at = first if len(feed) < len(view["feed"]) else 0
        outgoing = _gms_message(records, table, view | {"feed": feed, "feed_cut_at": cut_at})
        packet = seal(keys, table, view["stamp"], outgoing, by_link=True)
        if len(fragment := table_link(table["invitation"], without_sender(packet))) <= room:
            break
    return fragment, outgoing.latest_told


def _players_link(records: Records, keys: Keys, table: Table) -> tuple[str, int]:
    outgoing = from_a_player(records, table, asking=False, privately=True)
    (payload,) = outgoing.payloads.values()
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


def write_link(store: Store, crypto: Crypto, table_id: str, room: int) -> NewLink:
    """All that this device has to tell. The GM's is cut to `room` characters if it can be."""
    table = _stored(store, table_id)
    if is_gms(table):
        store.do(number_changes(table_id))
    elif is_seated(table):
        store.do(report_sheets(table_id))
    store.do(take_stamp(table_id))
    keys = _keys_at(crypto, table := _stored(store, table_id))
    fragment, upto = (
        _gms_link(store, keys, table, room) if is_gms(table) else _players_link(store, keys, table)
    )
    sent = note_link_sent(table_id, table["channel"]["counter"], upto, _digest(store, table))
    return NewLink(fragment, sent)


def take_link(store: Store, crypto: Crypto, table: Table, link: TableLink | ReplyLink) -> str:
    """Returns its sender's identity, or nothing if it is no later than one that was taken."""
    keys, gm = _keys_at(crypto, table), table["invitation"]["gm"]
    packet = with_sender(link.packet, gm) if isinstance(link, TableLink) else link.packet
    try:
        arrival = Opener(keys).open_link(table, packet)
    except OtherVersion:
        raise Refused(
            "This link is from another version of Dicecall. Both of you should update."
        ) from None
    if not arrival and is_gms(table) and isinstance(link, TableLink):
        return ""  # this device's own
    if not arrival:
        raise Refused("This link has been changed since it was made, so it was left out.")
    is_news = is_latest(table, arrival)
    store.do(receive(table["id"], keys.identity, "", [("", arrival)]))
    confirm_if_all_returned(store, _stored(store, table["id"]))
    return arrival["sender"] * is_news
