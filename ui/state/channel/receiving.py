"""Takes in what the relay has delivered. Only the latest message from each sender counts."""

from ui.state.channel.from_players import hear_player
from ui.state.channel.from_the_gm import answer_roll_call, hear_gm, overhear
from ui.state.channel.messages import Arrival
from ui.state.formats.table_records import GM, Channel, Table
from ui.state.open_table import is_gms, is_seated
from ui.state.storage.actions import Change, action
from ui.state.table.editor import TableEditor, table_action
from ui.state.table.seats import seat_of

_MOST_STRANGERS = 100


def seat_with(table: Table, identity: str) -> str:
    if identity == table["invitation"]["gm"]:
        return GM
    if is_gms(table):
        return seat_of(table, identity)
    seats = table["view"]["seats"] if is_seated(table) else {}
    return next((key for key, seat in seats.items() if seat["identity"] == identity), "")


def is_latest(table: Table, arrival: Arrival) -> bool:
    return arrival["stamp"] > table["channel"]["stamps"].get(arrival["sender"], 0)


def _move_cursor(channel: Channel, message_id: str) -> None:
    if message_id not in channel["cursor"]:
        channel["cursor"] = [*channel["cursor"], message_id][-2:]


def _note_stamp(table: TableEditor, arrival: Arrival) -> None:
    stamps = table.channel["stamps"]
    stamps[arrival["sender"]] = arrival["stamp"]
    for stranger in [each for each in stamps if not seat_with(table.record, each)][
        :-_MOST_STRANGERS
    ]:
        del stamps[stranger]


@action
def receive(
    change: Change, table_id: str, identity: str, arrivals: list[tuple[str, Arrival]]
) -> None:
    """`identity` is this device's. Each arrival comes with the relay's id for its message."""
    for message_id, arrival in arrivals:
        with TableEditor(change, table_id) as table:
            seat, is_gm = seat_with(table.record, arrival["sender"]), is_gms(table.record)
            if seat == GM:
                answer_roll_call(table, arrival)
            if not is_latest(table.record, arrival):
                continue
            _move_cursor(table.channel, message_id)
            if arrival["messages"] or arrival["payloads"]:
                _note_stamp(table, arrival)
            if seat == GM:
                hear_gm(table, arrival, identity)
            elif seat and not is_gm:
                for message in arrival["messages"]:
                    overhear(table, seat, message)
        if is_gm:
            hear_player(change, table_id, arrival)


@table_action
def note_relayed(table: TableEditor, upto: int, message_id: str, stamp: int) -> None:
    """The relay has passed on this device's message, with its commands or steps up to there."""
    table.channel["relayed"] = upto
    table.skip_to(stamp)
    _move_cursor(table.channel, message_id)
