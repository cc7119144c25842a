"""What a player's device makes of the GM's message, and of the other players'."""

from functools import reduce

from rules.catalog import KINDS
from ui.state.channel.composing import IDENTITY_START
from ui.state.channel.messages import Arrival, Message
from ui.state.channel.own_sheets import compare_with_copies, drop_those_taken_back, take_news
from ui.state.commands import Rolls
from ui.state.formats.shared import roll_from
from ui.state.formats.table_records import JoinStatus
from ui.state.formats.view_records import (
    MAX_FEED,
    UNJUDGED,
    FeedItem,
    ItemKind,
    Receipt,
    SeatView,
    View,
    is_private_word,
    joined,
)
from ui.state.log.actions import find_logged, rejudge
from ui.state.log.costs import costs_of
from ui.state.rolling.judging import shown_of
from ui.state.storage.actions import Change
from ui.state.storage.collections import LOG
from ui.state.table.editor import TableEditor
from ui.state.table.pending import NO_RECEIPT, pending_of, players_view, read_command

_MOST_WORDS_KEPT = 300
_HIGHEST_ORDER = 10**9  # so that counting on from another's cannot pass the size limit


def _mirror(change: Change, item: FeedItem) -> None:
    roll = roll_from(item["rolls"][0])
    if not (entry := find_logged(change, roll)):
        return
    if not roll["secret"]:
        judged = entry["roll"] | {"fields": roll["fields"], "rulings": roll["rulings"]}
        rejudge(change, entry["id"], judged | {"target_ids": roll["target_ids"]})
    elif item["outcome"] == UNJUDGED:
        shown = shown_of(change.records, entry["roll"], entry["origin"]["sheet"])
        change.edit(LOG, entry["id"], lambda stored: stored.update({"shown": shown}))
    elif outcome := next(
        (e for e in KINDS[roll["kind"]].outcomes if e.name == item["outcome"]), None
    ):
        shown = entry["shown"] | {
            "settled": outcome.name,
            "success": outcome.success,
            "tone": outcome.tone,
        }
        change.edit(LOG, entry["id"], lambda stored: stored.update({"shown": shown}))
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
    kept = {item["key"]: item for item in (*table.record["kept_words"], *items)}
    table.record["kept_words"] = list(kept.values())[-_MOST_WORDS_KEPT:]


def _take_view(table: TableEditor, view: View, seat: str) -> None:
    before, channel = players_view(table.record), table.channel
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
    table.record.update({"view": view, "called_at": table.change.time})
    table.record["invitation"]["name"] = view["name"] or table.record["invitation"]["name"]
    table.members.update({"seat": seat, "status": JoinStatus.SEATED})
    _keep_words(table, [item for item in view["feed"] if is_private_word(item)])
    _take_receipt(table, view)
    _mirror_judgements(table, before, view)


def begin_term(table: TableEditor, arrival: Arrival) -> None:
    """The GM's side was restored from a backup, so it must let this player in again."""
    members = table.members
    members.update({"term": arrival["term"], "term_proof": arrival["term_proof"]})
    table.channel["stamps"].pop(arrival["sender"], None)
    feed = table.record["view"]["feed"]
    _keep_words(table, [item for item in feed if item["kind"] in (ItemKind.WORD, ItemKind.SAID)])
    for brought in members["characters"].values():
        brought["reported"] = ""  # the backup's copy may lack changes sent since
    if members["status"] == JoinStatus.SEATED:
        members["status"] = JoinStatus.ASKING


def _with_whole_identity(seat: SeatView, known: SeatView) -> SeatView:
    is_the_same = seat["identity"] and known["identity"].startswith(seat["identity"])
    return seat | {"identity": known["identity"]} if is_the_same else seat


def _with_what_is_known(view: View, known: View) -> View:
    """A link has only the start of each identity, and any view may have only part of the feed."""
    seats = {
        key: _with_whole_identity(seat, known["seats"].get(key, seat))
        for key, seat in view["seats"].items()
    }
    first, keys = view["feed_cut_at"], {item["key"] for item in view["feed"]}
    earlier = [each for each in known["feed"] if each["step"] < first and each["key"] not in keys]
    feed = sorted([*earlier, *view["feed"]], key=lambda item: item["step"])
    return view | {"seats": seats, "feed": feed[-MAX_FEED:]}


def _take_characters(table: TableEditor, arrival: Arrival, receipt: Receipt) -> None:
    news = [each for payload in arrival["payloads"] for each in payload["news"]]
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
        elif payload["key"] and arrival["messages"]:
            members.update({"key": payload["key"], "key_version": arrival["key_version"]})
    for view in (view for message in arrival["messages"] for view in message["views"]):
        seats = ((key, each["identity"]) for key, each in view["seats"].items())
        seat = next((key for key, start in seats if start and identity.startswith(start)), "")
        if seat and (members["key"] or by_link):
            own = (part for payload in arrival["payloads"] for part in payload["views"])
            whole = reduce(joined, own, view)
            _take_view(table, _with_what_is_known(whole, table.record["view"]), seat)
            _take_characters(table, arrival, view["receipts"].get(seat, NO_RECEIPT))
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
