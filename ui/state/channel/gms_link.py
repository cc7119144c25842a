"""What goes into the GM's link: only what its readers may lack, and as little as will do."""

from collections.abc import Iterator
from typing import NamedTuple

from ui.state.channel.composing import IDENTITY_START, from_the_gm
from ui.state.channel.envelopes import Outgoing
from ui.state.fights.reading import FightReader, roller_of
from ui.state.formats.ids import derived_id
from ui.state.formats.table_records import GM, Piece, Table
from ui.state.formats.untrusted import write_json
from ui.state.formats.view_records import HOUR_MS, FeedItem, ItemKind, SeatView, View
from ui.state.log.beats import is_a_roll
from ui.state.log.verdicts import verdicts
from ui.state.projection.fight_feed import NOT_APPLIED
from ui.state.projection.posts import gms_post
from ui.state.projection.rolls import project_call
from ui.state.projection.table import project_table
from ui.state.projection.words import with_words
from ui.state.storage.collections import CALLS
from ui.state.storage.records import Records
from ui.state.table.audience import seated_characters, told_of
from ui.state.table.feed import bare_rows, open_outcome, open_targets, told_in
from ui.state.table.reading import seats_behind

_SEATS = "seats"  # the key of that piece
_ALWAYS_TOLD = 2  # of the feed's items, even if the link then takes another message
_DROPPED_AT_A_TIME = 4
_REFUSALS_MS = 7 * 24 * HOUR_MS  # for which links tell someone that they have no seat


def _seats_told(table: Table, view: View) -> dict[str, SeatView]:
    """Of each identity, only enough for its owner to know it."""
    seats = table["members"]["seats"]
    starts = {
        k: "" if e["unconfirmed"] else e["identity"][:IDENTITY_START] for k, e in seats.items()
    }
    return {key: seat | {"identity": starts[key], "hour": 0} for key, seat in view["seats"].items()}


def _pieces(table: Table, view: View) -> dict[str, Piece]:
    """An item that has left the feed keeps its place, so that readers learn that it has."""
    before, first = table["channel"]["pieces"], min((e["step"] for e in view["feed"]), default=0)
    contents: dict[str, list[object]] = {k: [] for k in before if k != _SEATS and int(k) >= first}
    for item in view["feed"]:
        # A view drops the dice of earlier rounds, which is no news.
        beats = [(each["who"], each["whom"], each["headline"]) for each in item["beats"]]
        contents.setdefault(str(item["step"]), []).append([item | {"beats": []}, beats])
    contents[_SEATS] = [view["name"], view["seats"]]
    digests = {key: derived_id(write_json(each)) for key, each in contents.items()}
    return {
        key: before[key]
        if key in before and before[key]["digest"] == digest
        else Piece(digest=digest, since=view["stamp"])
        for key, digest in digests.items()
    }


def _lasting(item: FeedItem) -> FeedItem:
    """Without saying that a hit waits, since no later link would take that back."""
    beats = [e | {"after": e["after"].removesuffix(NOT_APPLIED).strip()} for e in item["beats"]]
    return item | {"beats": beats}


def _summarised(records: Records, item: FeedItem) -> FeedItem:
    """A roll as its beat alone, which is shorter."""
    if not item["rolls"] or item["aside"] or item["proposed"] or item["rolls"][0]["rulings"]:
        return item
    (told,) = told_in(records, bare_rows([item])[0], is_the_gms=False)
    if told.entry and verdicts(told.entry)[1:]:  # a summary has room for one outcome
        return item
    outcome = item["outcome"] or open_outcome(item["rolls"][0])
    beat = told.beat | {"detail": open_targets(item["rolls"][0])}
    return item | {"kind": ItemKind.BEATS, "rolls": [], "beats": [beat], "outcome": outcome}


def _outlasts_rolls(item: FeedItem) -> bool:
    """Results, and moments such as a death or a fight's end."""
    return item["kind"] == ItemKind.WORD or any(
        each["moment"] and not is_a_roll(each) for each in item["beats"]
    )


def _lacks_a_seat(records: Records, table: Table, view: View) -> bool:
    """Whether the fight waits for a roll from a player who has not joined."""
    fights = (FightReader.of(records, each["id"]) for each in view["fights"])
    owing = (fight.get(roller_of(each)) for fight in fights for each in fight.owed().values())
    seated = {each.sheet["id"] for each in seated_characters(records, table)}
    return any(not who.is_the_gms and who.player["id"] not in seated for who in owing)


class Version(NamedTuple):
    outgoing: Outgoing
    is_complete: bool  # it leaves out nothing that a reader may lack


class GmsLink:
    """The next link: for the whole table or, as a catch-up, for the seat `only_for`."""

    def __init__(self, records: Records, table: Table, only_for: str = "") -> None:
        self._records, self._table, self._only_for = records, table, only_for
        seats, whole = table["members"]["seats"], project_table(records, table)
        self._view = whole | {
            "stamp": table["channel"]["counter"],
            "seats": _seats_told(table, whole),
            "feed": [_lasting(each) for each in whole["feed"] if each["only_for"] != [GM]],
        }
        self._behind = [key for key in seats_behind(records, table) if key != only_for]
        self._readers = [only_for] if only_for else [k for k in seats if k not in self._behind]
        self.pieces = _pieces(table, self._view)
        self._seen = min((seats[key]["seen"] for key in self._readers), default=0)
        self.invites = not seats or (not only_for and _lacks_a_seat(records, table, whole))
        if not seats:
            calls = records.each(CALLS, table["calls"])
            public = (project_call(each) for each in calls if not told_of(records, table, each))
            self._view["calls"] = [each for each in public if each["steps"]]

    def _news(self) -> list[FeedItem]:
        """Since the last link or, if there is nothing, what that one had."""
        sinces = {
            item["key"]: self.pieces[str(item["step"])]["since"] for item in self._view["feed"]
        }
        latest = max(piece["since"] for piece in self.pieces.values())
        return [item for item in self._view["feed"] if sinces[item["key"]] == latest]

    def post(self) -> str:
        if self._only_for:
            name = self._table["members"]["seats"][self._only_for]["name"]
            return f"For {name}: what you have missed. Open it, then send your link back."
        return gms_post(self._records, self._table, self._view, self._news(), self.invites)

    def _outgoing(self, feed: list[FeedItem], cut_at: int) -> Outgoing:
        table, seats = self._table, self._table["members"]["seats"]
        view = self._view | {"feed": feed, "feed_cut_at": cut_at}
        view = with_words(self._records, table, view, self._readers, bool(self._only_for))
        for key in seats:  # a player's numbers follow their clock, so `command` is enough
            view["receipts"][key] |= {"stamp": 0}
        for key in self._behind:
            has_changes = any(each["changes"] for each in seats[key]["characters"].values())
            view["receipts"][key] |= {"changes_left_out": has_changes}
        refused = table["members"]["refused"].items()
        lately = [who for who, time in refused if view["stamp"] - time < _REFUSALS_MS]
        outgoing = from_the_gm(self._records, table, view, False, lately, with_keys=False)
        if all(seat["seen"] >= self.pieces[_SEATS]["since"] for seat in seats.values()):
            outgoing.message["views"][0].update({"seats": {}, "name": ""})
        return outgoing

    def versions(self) -> Iterator[Version]:
        """Ever shorter ones. Sums go before rolls do, and the earliest before the latest."""
        feed, pieces = self._view["feed"], self.pieces.items()
        unseen = (int(key) for key, e in pieces if key != _SEATS and e["since"] > self._seen)
        cut_at = min(unseen, default=max((each["step"] for each in feed), default=0) + 1)
        feed = [e for e in feed if e["step"] >= cut_at and e["kind"] != ItemKind.SAID]
        yield Version(self._outgoing(feed, cut_at), True)
        short = [_summarised(self._records, each) for each in feed]
        yield Version(self._outgoing(short, cut_at), True)
        last = len(short) - _ALWAYS_TOLD
        for start in (
            [*range(_DROPPED_AT_A_TIME, last, _DROPPED_AT_A_TIME), last] if last > 0 else ()
        ):
            kept = [*filter(_outlasts_rolls, short[:start]), *short[start:]]
            yield Version(self._outgoing(kept, short[start]["step"]), False)


def needing_a_catch_up(records: Records, table: Table) -> list[str]:
    """The seats for which the whole table's link leaves something out."""
    behind = seats_behind(records, table)
    present = [key for key in table["members"]["seats"] if key not in behind]
    view = with_words(records, table, project_table(records, table) | {"feed": []}, present, False)
    return [key for key, e in view["receipts"].items() if key in behind or e["words_left_out"]]
