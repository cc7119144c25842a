"""What a player's device makes of the GM's message, and of the other players'."""

from functools import reduce

from rules.catalog import KINDS
from ui.state.channel.composing import IDENTITY_START
from ui.state.channel.messages import Arrival, CharacterNews, Message
from ui.state.channel.own_sheets import (
    compare_with_copies,
    drop_those_taken_back,
    take_news,
    take_up_again,
)
from ui.state.commands import Rolls
from ui.state.formats.records import LogEntry
from ui.state.formats.shared import roll_from
from ui.state.formats.table_records import NEWCOMER, JoinStatus, Table
from ui.state.formats.view_records import (
    MAX_FEED,
    MAX_WORDS,
    UNJUDGED,
    FeedItem,
    ItemKind,
    Receipt,
    SeatView,
    View,
    joined,
)
from ui.state.games import without_numbers
from ui.state.log.actions import find_logged, rejudge
from ui.state.log.costs import costs_of
from ui.state.open_table import is_seated
from ui.state.rolling.judging import shown_of
from ui.state.storage.actions import Change
from ui.state.storage.collections import LOG
from ui.state.table.editor import TableEditor
from ui.state.table.feed import open_outcome, open_targets
from ui.state.table.first_call import take_first_call
from ui.state.table.pending import NO_RECEIPT, pending_of, players_view, read_command

_MOST_PRIVATE_WORDS = 300
_HIGHEST_ORDER = 10**9  # so that counting on from another's cannot pass the size limit


def _mirror_outcome(change: Change, entry: LogEntry, told: str) -> None:
    """For a roll whose target this device does not know."""
    shown = entry["shown"]
    if told == UNJUDGED:
        shown = shown_of(change.records, entry["roll"], entry["origin"]["sheet"])
    for outcome in (each for each in KINDS[entry["roll"]["kind"]].outcomes if each.name == told):
        shown = shown | {"settled": outcome.name, "success": outcome.success, "tone": outcome.tone}
    change.edit(LOG, entry["id"], lambda stored: stored.update({"shown": shown}))


def _mirror(change: Change, item: FeedItem) -> None:
    roll = roll_from(item["rolls"][0])
    if not (entry := find_logged(change, roll)):
        return
    if not roll["secret"] or entry["shown"]["lines"]:
        judged = entry["roll"] | {"fields": roll["fields"], "rulings": roll["rulings"]}
        entry = rejudge(change, entry["id"], judged | {"target_ids": roll["target_ids"]})
    if roll["secret"]:
        _mirror_outcome(change, entry, item["outcome"])
    if item["aside"] != entry["aside"]:
        # The GM's changes return its cost, or charge it again.
        origin = entry["origin"] | {"paid": {} if item["aside"] else costs_of(entry)}
        change.edit(
            LOG, entry["id"], lambda e: e.update({"aside": item["aside"], "origin": origin})
        )


def _mirror_judgements(table: TableEditor, before: View, view: View) -> None:
    """What the GM makes of one of this player's rolls reaches their log."""
    known = {item["key"]: item for item in before["feed"]}
    for item in view["feed"]:
        is_own_roll = item["seat"] == table.members["seat"] and item["rolls"]
        if is_own_roll and known.get(item["key"]) != item:
            _mirror(table.change, item)


def _take_receipt(table: TableEditor, view: View) -> None:
    """The GM may have more from this seat than this device remembers giving."""
    channel, seat = table.channel, table.members["seat"]
    receipt = view["receipts"].get(seat, NO_RECEIPT)
    table.skip_to(max(receipt["stamp"], receipt["command"]))
    own = (each for each in pending_of(table.record, seat) if not each["private"])
    commands = (read_command(each["command"]) for each in own)
    rolls = receipt["rolls"] + sum(isinstance(each, Rolls) for each in commands)
    channel["rolls"] = max(channel["rolls"], rolls)


def _keep_words(table: TableEditor, items: list[FeedItem]) -> None:
    """They outlast the feed, so that they can be found again."""
    kept = {item["key"]: item for item in (*table.record["kept_words"], *items)}.values()
    in_order = sorted(kept, key=lambda item: (item["hour"], item["step"]))
    public = [each for each in in_order if not each["only_for"]][-MAX_WORDS:]
    private = [each for each in in_order if each["only_for"]][-_MOST_PRIVATE_WORDS:]
    table.record["kept_words"] = [*public, *private]


def _take_words(table: TableEditor, view: View, seat: str) -> None:
    said = (e for e in view["feed"] if e["kind"] in (ItemKind.SAID, ItemKind.REPLY))
    _keep_words(table, [*view["words"], *said])
    if table.channel["read"] >= view["receipts"].get(seat, NO_RECEIPT)["words_left_out"]:
        table.channel["read"] = max(table.channel["read"], view["words_upto"])


def _take_view(table: TableEditor, view: View, seat: str) -> None:
    before, channel = players_view(table.record), table.channel
    early = pending_of(table.record, NEWCOMER)
    if seat != table.members["seat"]:
        channel.update({"pending": {}, "rolls": 0})
    identities = {key: each["identity"][:IDENTITY_START] for key, each in view["seats"].items()}
    channel["pending"] = {
        key: each
        for key, each in channel["pending"].items()
        if each["seat"] in before["seats"]
        and before["seats"][each["seat"]]["identity"][:IDENTITY_START]
        == identities.get(each["seat"])
        if each["n"] > view["receipts"].get(each["seat"], NO_RECEIPT)["command"]
    }
    for each in (e for e in early if e["n"] > view["receipts"].get(seat, NO_RECEIPT)["command"]):
        channel["pending"][f"{seat}.{each['n']}"] = each | {"seat": seat}
    table.record.update({"view": view | {"words": []}, "called_at": table.change.time})
    table.record["invitation"]["name"] = view["name"] or table.record["invitation"]["name"]
    table.members.update({"seat": seat, "status": JoinStatus.SEATED})
    _take_words(table, view, seat)
    _take_receipt(table, view)
    _mirror_judgements(table, before, view)


def begin_term(table: TableEditor, arrival: Arrival) -> None:
    """The GM's side was restored from a backup, so it must let this player in again."""
    members = table.members
    members.update({"term": arrival["term"], "term_proof": arrival["term_proof"]})
    table.channel["stamps"].pop(arrival["sender"], None)
    table.channel["read"] = 0  # the backup's steps may be numbered lower
    _keep_words(table, [e for e in table.record["view"]["feed"] if e["kind"] == ItemKind.WORD])
    for brought in members["characters"].values():
        brought["reported"] = ""  # the backup's copy may lack changes sent since
    if members["status"] == JoinStatus.SEATED:
        members["status"] = JoinStatus.ASKING


def _with_whole_identity(seat: SeatView, known: SeatView) -> SeatView:
    is_the_same = seat["identity"] and known["identity"].startswith(seat["identity"])
    return seat | {"identity": known["identity"]} if is_the_same else seat


def _with_its_roll(item: FeedItem, known: FeedItem | None) -> FeedItem:
    """A link may only sum up a roll that this device has whole, such as its own."""
    if item["rolls"] or not (known and known["rolls"] and item["beats"]):
        return item
    verdict, roll = item["beats"][0] | {"after": ""}, known["rolls"][0] | {"rulings": {}}
    is_judged_otherwise = item["outcome"] and open_outcome(roll) != item["outcome"]
    if is_judged_otherwise or open_targets(roll) != verdict["detail"]:
        # The GM has named or corrected its target, so the numbers that it was rolled with go.
        roll = roll | {"fields": without_numbers(roll["kind"], roll["fields"]), "secret": True}
    return item | {"kind": ItemKind.ROLL, "rolls": [roll], "beats": [verdict]}


def _with_what_is_known(view: View, table: Table, seat: str) -> View:
    """A link has only the start of each identity, and any view may have only part of the feed."""
    known, shown = table["view"], {item["key"]: item for item in players_view(table)["feed"]}
    seats = {
        key: _with_whole_identity(each, known["seats"].get(key, each))
        for key, each in view["seats"].items()
    }
    first, keys = view["feed_cut_at"], {item["key"] for item in view["feed"]}
    earlier = [each for each in known["feed"] if each["step"] < first and each["key"] not in keys]
    # This device's own rolls stay, should the view confirm them and have no room for them.
    confirmed = view["receipts"].get(seat, NO_RECEIPT)["command"]
    own = (f"{seat}.{each['n']}" for each in pending_of(table, seat) if each["n"] <= confirmed)
    left_out = (shown[key] for key in own if key in shown and key not in keys)
    earlier += [each | {"step": max(first - 1, 1)} for each in left_out if each["rolls"] and first]
    later = (_with_its_roll(item, shown.get(item["key"])) for item in view["feed"])
    feed = sorted([*earlier, *later], key=lambda item: item["step"])
    return view | {"seats": seats, "feed": feed[-MAX_FEED:]}


def _whole_views(table: TableEditor, arrival: Arrival) -> list[View]:
    """One or none, with this device's private part, and the seats if a link has left them out."""
    own = [part for payload in arrival["payloads"] for part in payload["views"]]
    views = [reduce(joined, own, v) for message in arrival["messages"] for v in message["views"]]
    known = table.record["view"]["seats"]
    return [
        view | {"seats": view["seats"] or {k: known[k] for k in view["receipts"] if k in known}}
        for view in views
    ]


def _seat_in(view: View, identity: str) -> str:
    starts = ((key, each["identity"]) for key, each in view["seats"].items())
    return next((key for key, start in starts if start and identity.startswith(start)), "")


def _news_for(seat: str, arrival: Arrival) -> list[CharacterNews]:
    shared = (each for message in arrival["messages"] for each in message["wounds"].get(seat, ()))
    return [*shared, *(each for payload in arrival["payloads"] for each in payload["news"])]


def _take_characters(table: TableEditor, arrival: Arrival, receipt: Receipt) -> None:
    news = _news_for(table.members["seat"], arrival)
    if drop_those_taken_back(table):
        take_up_again(table, news)
    for each in news:
        take_news(table, each)
    drop_those_taken_back(table)
    compare_with_copies(table, receipt, news)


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
            return
        if payload["key"] and arrival["messages"]:
            members.update({"key": payload["key"], "key_version": arrival["key_version"]})
    for view in _whole_views(table, arrival):
        seat = _seat_in(view, identity)
        if seat and (members["key"] or by_link):
            _take_view(table, _with_what_is_known(view, table.record, seat), seat)
            _take_characters(table, arrival, view["receipts"].get(seat, NO_RECEIPT))
        elif by_link and members["status"] == JoinStatus.SEATED:
            _turn_away(table)
        elif members["status"] == JoinStatus.ASKING and not view["receipts"]:
            _take_words(table, view, NEWCOMER)
            take_first_call(table, view)


def hear_gm_late(table: TableEditor, arrival: Arrival, identity: str) -> None:
    """For a link that is opened after a later one. It may hold what that one left out."""
    for view in _whole_views(table, arrival):
        if is_seated(table.record) and _seat_in(view, identity) == table.members["seat"]:
            _take_words(table, view, table.members["seat"])
            for news in _news_for(table.members["seat"], arrival):
                if news["key"] in table.members["characters"]:
                    take_news(table, news)


def overhear(table: TableEditor, seat: str, message: Message) -> None:
    """Another player's commands show at once, whether or not the GM is there."""
    confirmed = table.record["view"]["receipts"].get(seat, NO_RECEIPT)["command"]
    others = {key: each for key, each in table.channel["pending"].items() if each["seat"] != seat}
    table.channel["pending"] = others | {
        f"{seat}.{each['n']}": each | {"seat": seat, "order": min(each["order"], _HIGHEST_ORDER)}
        for each in message["pending"]
        if each["n"] > confirmed
    }
