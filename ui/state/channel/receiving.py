"""Takes in what a relay or a link has brought. Only the latest message from each sender counts."""

import hmac

from ui.state.channel.from_players import hear_player, let_in
from ui.state.channel.from_the_gm import begin_term, hear_gm, hear_gm_late, overhear
from ui.state.channel.messages import Arrival
from ui.state.formats.table_records import GM, Channel, Table
from ui.state.open_table import is_gms, is_seated
from ui.state.storage.actions import Change, action
from ui.state.storage.store import Store
from ui.state.table.editor import TableEditor, table_action
from ui.state.table.keys import new_secret, term_proof
from ui.state.table.seats import have_all_returned, seat_of

_MOST_STRANGERS = 100


def seat_with(table: Table, identity: str) -> str:
    if identity == table["invitation"]["gm"]:
        return GM
    if is_gms(table):
        return seat_of(table, identity)
    seats = table["view"]["seats"] if is_seated(table) else {}
    return next((key for key, seat in seats.items() if seat["identity"] == identity), "")


def is_latest(table: Table, arrival: Arrival) -> bool:
    if (
        arrival["sender"] == table["invitation"]["gm"]
        and arrival["term"] != table["members"]["term"]
    ):
        return arrival["term"] > table["members"]["term"]
    return arrival["stamp"] > table["channel"]["stamps"].get(arrival["sender"], 0)


def _move_cursor(channel: Channel, relay: str, message_id: str) -> None:
    cursor = channel["cursors"].get(relay, [])
    if relay and message_id not in cursor:
        channel["cursors"][relay] = [*cursor, message_id][-2:]


def _is_of_this_term(table: TableEditor, arrival: Arrival) -> bool:
    """Nothing counts from a device that no longer runs the table, nor on one."""
    members, term, from_the_gm = (
        table.members,
        arrival["term"],
        arrival["sender"] == table.record["invitation"]["gm"],
    )
    if not is_gms(table.record):
        if from_the_gm and term > members["term"]:
            begin_term(table, arrival)
        return not from_the_gm or term == members["term"]
    if term > members["term"] and hmac.compare_digest(
        arrival["term_proof"], term_proof(members["seed"], term)
    ):
        members["replaced_by"] = max(members["replaced_by"], term)
    return not (from_the_gm or members["replaced_by"])


def _note_stamp(table: TableEditor, arrival: Arrival) -> None:
    stamps = table.channel["stamps"]
    stamps[arrival["sender"]] = arrival["stamp"]
    for stranger in [each for each in stamps if not seat_with(table.record, each)][
        :-_MOST_STRANGERS
    ]:
        del stamps[stranger]


@action
def receive(
    change: Change, table_id: str, identity: str, relay: str, arrivals: list[tuple[str, Arrival]]
) -> None:
    """`identity` is this device's. Each arrival has its id on the `relay`, which a link lacks."""
    for message_id, arrival in arrivals:
        with TableEditor(change, table_id) as table:
            channel, sender = table.channel, arrival["sender"]
            seat, is_gm = seat_with(table.record, sender), is_gms(table.record)
            is_current = _is_of_this_term(table, arrival)
            is_news = is_current and is_latest(table.record, arrival)
            if is_current and not (is_news or relay) and seat == GM:
                hear_gm_late(table, arrival, identity)
            if is_news or relay != channel["relay"]:
                _move_cursor(channel, relay, message_id)
            if not is_news:
                continue
            channel["relay"] = relay or channel["relay"]
            others = [each for each in channel["by_link"] if each != sender][-_MOST_STRANGERS:]
            channel["by_link"] = others if relay else [*others, sender]
            if arrival["messages"] or arrival["payloads"]:
                _note_stamp(table, arrival)
            if seat == GM:
                hear_gm(table, arrival, identity)
            elif seat and not is_gm:
                for message in arrival["messages"]:
                    overhear(table, seat, message)
        if is_gm:
            hear_player(change, table_id, arrival)


def confirm_if_all_returned(store: Store, table: Table) -> None:
    for seat in table["members"]["seats"].values() if have_all_returned(table) else ():
        store.do(let_in(table["id"], seat["identity"], "", new_secret()))


@table_action
def note_relayed(table: TableEditor, upto: int, relay: str, message_id: str, stamp: int) -> None:
    """A relay has passed on this device's message, with its commands or steps up to there."""
    table.channel.update({"relayed": upto, "relay": relay})
    table.skip_to(stamp)
    _move_cursor(table.channel, relay, message_id)
