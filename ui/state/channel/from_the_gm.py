"""What a player's device makes of the GM's message, and of the other players'."""

from functools import reduce

from ui.state.channel.composing import IDENTITY_START
from ui.state.channel.messages import Arrival, Message, PrivatePayload
from ui.state.commands import Rolls
from ui.state.formats.ids import derived_id
from ui.state.formats.records import SheetRecord
from ui.state.formats.shapes import pack
from ui.state.formats.shared import SharedSheet, roll_from, sheet_from
from ui.state.formats.table_records import JoinStatus
from ui.state.formats.untrusted import write_json
from ui.state.formats.view_records import MAX_FEED, View, joined
from ui.state.log.actions import find_logged, rejudge
from ui.state.sheets.reading import known_vitals
from ui.state.sheets.vitals import adjust_vitals, difference
from ui.state.storage.collections import SHEETS
from ui.state.table.editor import TableEditor, table_action
from ui.state.table.pending import NO_RECEIPT, pending_of, players_view, read_command

_HIGHEST_ORDER = 10**9  # so that counting on from another's cannot pass the size limit


def fingerprint(sheet: SheetRecord | None) -> str:
    return derived_id(write_json(pack({**sheet, "edited": 0}, SharedSheet))) if sheet else ""


def _own_fingerprint(table: TableEditor) -> str:
    return fingerprint(table.change.find(SHEETS, table.members["sheet"]))


@table_action
def report_sheet(table: TableEditor) -> None:
    """The sheet then goes with each message, until a view shows that the GM has it."""
    table.channel.update(
        {"fingerprint": _own_fingerprint(table), "report": table.channel["report"] + 1}
    )


def _take_back_sheet(table: TableEditor, own: SheetRecord, copy: SheetRecord, given: bool) -> None:
    """A device that has fallen behind takes the copy's vitals, and a new one takes all of it.

    A character that the GM gives never takes the place of one that the player made.
    """
    change, is_made = table.change, own["values"] and not own["partial"]
    if given and is_made:
        change.add(SHEETS, copy | {"id": change.id})
        table.members["sheet"] = change.id
    elif is_made:
        theirs = known_vitals(copy)
        ours = {key: n for key, n in known_vitals(own).items() if key in theirs}
        adjust_vitals(change, own["id"], difference(theirs, ours))
    else:
        values = own["values"] | copy["values"] if copy["partial"] else copy["values"]
        whole = copy | {"id": own["id"], "values": values}
        change.edit(SHEETS, own["id"], lambda stored: stored.update(whole))


def _take_deltas(table: TableEditor, payload: PrivatePayload) -> None:
    """The GM has done the same to their copy, so a delta alone is no news to send back."""
    channel, own = table.channel, table.change.find(SHEETS, table.members["sheet"])
    if payload["applied"] > channel["applied"]:
        channel.update({"applied": payload["applied"], "fingerprint": ""})
        if own and payload["sheets"]:
            _take_back_sheet(table, own, sheet_from(payload["sheets"][0]), payload["gives_sheet"])
    in_step = _own_fingerprint(table) == channel["fingerprint"]
    for delta in payload["deltas"]:
        if delta["n"] > channel["applied"]:
            channel["applied"] = delta["n"]
            adjust_vitals(table.change, table.members["sheet"], delta["amounts"], delta["n"])
    if in_step:
        channel["fingerprint"] = _own_fingerprint(table)


def _mirror_judgements(table: TableEditor, before: View, view: View) -> None:
    """A target or a ruling that the GM gives one of this player's rolls reaches their log."""
    seat = table.members["seat"]
    known = {item["key"]: item["rolls"] for item in before["feed"]}
    for item in (each for each in view["feed"] if each["seat"] == seat):
        for roll in map(
            roll_from, item["rolls"] if known.get(item["key"]) != item["rolls"] else ()
        ):
            if not roll["secret"] and (entry := find_logged(table.change, roll)):
                judged = entry["roll"] | {"fields": roll["fields"], "rulings": roll["rulings"]}
                rejudge(table.change, entry["id"], judged | {"target_ids": roll["target_ids"]})


def _take_receipt(table: TableEditor, view: View) -> None:
    """The GM may have more from this seat than this device remembers giving."""
    channel, seat = table.channel, table.members["seat"]
    receipt = view["receipts"].get(seat, NO_RECEIPT)
    table.skip_to(max(receipt["stamp"], receipt["command"]))
    own = (each for each in pending_of(table.record, seat) if not each["private"])
    commands = (read_command(each["command"]) for each in own)
    rolls = receipt["rolls"] + sum(isinstance(each, Rolls) for each in commands)
    channel.update(
        {"rolls": max(channel["rolls"], rolls), "report": max(channel["report"], receipt["report"])}
    )


def _take_view(table: TableEditor, view: View, seat: str) -> None:
    before, channel = players_view(table.record), table.channel
    if seat != table.members["seat"]:
        channel.update({"pending": {}, "rolls": 0, "fingerprint": ""})
    identities = {key: each["identity"][:IDENTITY_START] for key, each in view["seats"].items()}
    channel["pending"] = {
        key: each
        for key, each in channel["pending"].items()
        if each["seat"] in before["seats"]
        and before["seats"][each["seat"]]["identity"][:IDENTITY_START]
        == identities.get(each["seat"])
        if each["n"] > view["receipts"].get(each["seat"], NO_RECEIPT)["command"]
    }
    table.record.update({"view": view, "called_at": table.change.time})
    table.members.update({"seat": seat, "status": JoinStatus.SEATED})
    _take_receipt(table, view)
    _mirror_judgements(table, before, view)


def begin_term(table: TableEditor, arrival: Arrival) -> None:
    """The GM's side was restored from a backup, so it must let this player in again."""
    members = table.members
    members.update({"term": arrival["term"], "term_proof": arrival["term_proof"]})
    table.channel["stamps"].pop(arrival["sender"], None)
    table.channel["fingerprint"] = ""  # the backup's copy may lack deltas sent since
    if members["status"] == JoinStatus.SEATED:
        members["status"] = JoinStatus.ASKING


def _with_what_is_known(view: View, known: View) -> View:
    """A link has only the start of each identity, and only the latest of the feed."""
    seats = {
        key: old if seat["identity"] and old["identity"].startswith(seat["identity"]) else seat
        for key, seat in view["seats"].items()
        for old in [known["seats"].get(key, seat) | {"player": seat["player"]}]
    }
    first = min((item["step"] for item in view["feed"] if not item["only_for"]), default=0)
    keys = {item["key"] for item in view["feed"]}
    earlier = [each for each in known["feed"] if each["step"] < first and each["key"] not in keys]
    feed = sorted([*earlier, *view["feed"]], key=lambda item: item["step"])
    return view | {"seats": seats, "feed": feed[-MAX_FEED:]}


def _turn_away(table: TableEditor) -> None:
    table.members.update({"status": JoinStatus.TURNED_AWAY, "key": "", "key_version": 0})
    table.channel["pending"] = {}


def hear_gm(table: TableEditor, arrival: Arrival, identity: str) -> None:
    """`identity` is this device's."""
    members, by_link = table.members, not arrival["pieces"]
    if by_link:  # whatever it does not confirm has not arrived, and must go again
        table.channel.update({"relayed": 0, "link_digest": ""})
    for payload in arrival["payloads"]:
        if payload["turned_away"]:
            _turn_away(table)
        elif payload["key"] and arrival["messages"]:
            members.update({"key": payload["key"], "key_version": arrival["key_version"]})
    for view in (view for message in arrival["messages"] for view in message["views"]):
        seats = ((key, each["identity"]) for key, each in view["seats"].items())
        seat = next((key for key, start in seats if start and identity.startswith(start)), "")
        if seat and (members["key"] or by_link):
            own = (part for payload in arrival["payloads"] for part in payload["views"])
            whole = reduce(joined, own, view)
            _take_view(
                table, _with_what_is_known(whole, table.record["view"]) if by_link else whole, seat
            )
            for payload in arrival["payloads"]:
                _take_deltas(table, payload)
        elif by_link and members["status"] == JoinStatus.SEATED:
            _turn_away(table)


def overhear(table: TableEditor, seat: str, message: Message) -> None:
    """Another player's commands show at once, whether or not the GM is there."""
    confirmed = table.record["view"]["receipts"].get(seat, NO_RECEIPT)["command"]
    others = {key: each for key, each in table.channel["pending"].items() if each["seat"] != seat}
    table.channel["pending"] = others | {
        f"{seat}.{each['n']}": each | {"seat": seat, "order": min(each["order"], _HIGHEST_ORDER)}
        for each in message["pending"]
        if each["n"] > confirmed
    }
