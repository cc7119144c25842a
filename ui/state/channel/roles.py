"""When the GM's device, or a player's, has something to send. Nothing here outlasts a reload."""

from ui.state.channel.composing import from_a_player, from_the_gm, next_commands
from ui.state.channel.envelopes import Outgoing
from ui.state.channel.messages import Arrival
from ui.state.channel.own_sheets import changed_sheets, has_unconfirmed_sheets, report_sheets
from ui.state.channel.receiving import confirm_if_all_returned
from ui.state.channel.relays import NEVER
from ui.state.formats.table_records import MAX_SEATS, JoinStatus, Pending, Table
from ui.state.formats.view_records import FeedItem, View, blank_view
from ui.state.open_table import is_gms, is_seated
from ui.state.projection.table import project_table
from ui.state.projection.words import with_words
from ui.state.storage.collections import TABLES
from ui.state.storage.store import Store
from ui.state.table.copies import has_more_to_send, number_changes, sending_mark
from ui.state.table.keys import new_secret
from ui.state.table.pending import NO_RECEIPT, as_seen, pending_of, wanted_of_players, with_commands
from ui.state.table.seats import change_key, seat_of

_REORDER_MS = 1500  # a view that others have may still arrive in this time
_ASK_AGAIN_MS = (5_000, 20_000)
_GATHER_MS = 250
_TYPING_MS = 2000
_CROSSING_MS = 3000  # a message may have been written before its sender could hear of a later one
_NAG_MS = 60_000
_REMIND_MS = 6000
_ALWAYS_REPEATED = 24  # items of the feed
_CONFIRM_EVERY = 20  # commands, which their senders repeat until then


def _without_old_news(view: View, earlier: list[FeedItem]) -> View:
    """Leaves out the earliest of the feed if it is as it was, so that one message will do."""
    feed = view["feed"]
    if len(feed) <= _ALWAYS_REPEATED:
        return view
    old, cut_at = feed[:-_ALWAYS_REPEATED], feed[-_ALWAYS_REPEATED]["step"]
    if old != [each for each in earlier if old[0]["step"] <= each["step"] < cut_at]:
        return view
    return view | {"feed": feed[-_ALWAYS_REPEATED:], "feed_cut_at": cut_at}


class Role:
    """Tells a session when to send, and what."""

    def __init__(self, store: Store, table: Table) -> None:
        self.store, self._table = store, table
        self._changed_at, self._reviewed, self._sent_at = NEVER, -1, 0
        self.caught_up = False  # its own message has come back, behind all that it had missed
        self.awaits_answers = False

    @property
    def table(self) -> Table:
        self._table = self.store.get(TABLES, self._table["id"]) or self._table
        return self._table

    def lost_track(self, now: int) -> None:
        """Messages may have passed that the relay no longer has."""
        raise NotImplementedError

    def heard(self, before: Table, arrival: Arrival, now: int) -> None:
        """For a message later than any other from its sender, once it has been taken in."""
        raise NotImplementedError

    def _has_changed(self) -> bool:
        raise NotImplementedError

    def _review(self, now: int, patience: int) -> int:
        """When a change to the records should be sent."""
        if self._reviewed != self.store.revision:
            self._reviewed = self.store.revision
            self._changed_at = (
                min(self._changed_at, now + patience) if self._has_changed() else NEVER
            )
        return self._changed_at

    def due_at(self, now: int) -> int:
        """When the next message should go."""
        raise NotImplementedError

    def prepare(self) -> None:
        """Stores whatever must be numbered before the next message is stamped."""
        raise NotImplementedError

    def write(self, now: int, stamp: int) -> Outgoing:
        raise NotImplementedError

    def lost(self, outgoing: Outgoing, now: int) -> None:
        """The relay did not pass it on."""
        raise NotImplementedError


class Host(Role):
    """Sends a view only when it differs from what the players will have worked out themselves."""

    def __init__(self, store: Store, table: Table) -> None:
        super().__init__(store, table)
        self._sent, self._mark = blank_view(), dict[str, int]()
        self._overheard: dict[tuple[str, int], Pending] = {}  # by the players too, since that view
        self._known = self._identities()
        self._refused: set[str] = set()
        self._answer_at, self._asking = NEVER, False
        self._unheard_from: set[str] = set()  # seats that may have missed what is wanted of them

    def _identities(self) -> set[str]:
        members = self.table["members"]
        return {
            *members["join_requests"],
            *(seat["identity"] for seat in members["seats"].values()),
        }

    def _answer(self, now: int) -> None:
        self._answer_at = min(self._answer_at, now + _GATHER_MS)

    def lost_track(self, now: int) -> None:
        self._asking = True
        self._answer(now)

    def heard(self, before: Table, arrival: Arrival, now: int) -> None:
        table, sender = self.table, arrival["sender"]
        if table["members"]["replaced_by"]:
            return
        confirm_if_all_returned(self.store, table)
        if not (key := seat_of(table, sender)):
            if sender not in self._identities() and len(self._refused) < MAX_SEATS:
                self._refused.add(sender)
                self._answer(now)
            return
        seat = table["members"]["seats"][key]
        if seat["unconfirmed"] and sender in table["members"]["join_requests"]:
            return
        if arrival["key_version"] > table["members"]["key_version"] and not seat["unconfirmed"]:
            self.store.do(change_key(table["id"], new_secret()))  # this device has lost its latest
        others_heard = arrival["key_version"] == self.table["members"]["key_version"]
        confirmed = self._sent["receipts"].get(key, NO_RECEIPT)["command"]
        for message in arrival["messages"] if others_heard else ():
            self._overheard |= {
                (key, p["n"]): p | {"seat": key} for p in message["pending"] if p["n"] > confirmed
            }
            if message["seen"] >= self._sent["stamp"]:
                self._unheard_from.discard(key)
            elif now - self._sent_at > _CROSSING_MS:
                self._answer(now)
        is_heavy = arrival["pieces"] > 1 or len(self._overheard) >= _CONFIRM_EVERY
        is_out_of_step = any(
            each["handed"] or (each["unsettled"] and not each["offered"])
            for each in seat["characters"].values()
        )
        if is_heavy or is_out_of_step or not others_heard:
            self._answer(now)

    def _has_changed(self) -> bool:
        if has_more_to_send(self.table, self._mark):
            return True
        expected = with_commands(self._sent, self._overheard.values())
        self.awaits_answers = bool(wanted_of_players(expected))
        return as_seen(project_table(self.store, self.table)) != as_seen(expected)

    def due_at(self, now: int) -> int:
        members, known = self.table["members"], self._identities()
        self._refused = (self._refused | self._known) - known
        self._known = known
        if members["replaced_by"] or not (members["seats"] or self._refused):
            return NEVER  # nobody would read it
        if self._refused or members["key_version"] > self._sent["stamp"]:
            self._answer(now)
        remind_at = self._sent_at + _REMIND_MS if self._unheard_from else NEVER
        return min(self._review(now, _GATHER_MS), self._answer_at, remind_at)

    def prepare(self) -> None:
        self.store.do(number_changes(self.table["id"]))

    def write(self, now: int, stamp: int) -> Outgoing:
        earlier, before = self._sent["feed"], wanted_of_players(self._sent)
        self._sent, self._sent_at = project_table(self.store, self.table) | {"stamp": stamp}, now
        # Whatever is newly wanted of someone goes out twice, in case the relay drops it once.
        wanted = wanted_of_players(self._sent)
        self._unheard_from = {seat for seat, _ in wanted - before}
        self.awaits_answers = bool(wanted)
        is_an_answer = self._answer_at != NEVER  # to someone who may have missed any amount
        view = self._sent if is_an_answer else _without_old_news(self._sent, earlier)
        seats = self.table["members"]["seats"]
        asking = [key for key in seats if is_an_answer and now - seats[key]["heard_at"] < _NAG_MS]
        view = with_words(self.store, self.table, view, asking, from_the_start=True)
        outgoing = from_the_gm(self.store, self.table, view, self._asking, self._refused)
        self._overheard, self._refused, self._asking = {}, set(), False
        self._mark = sending_mark(self.table)
        self._answer_at = self._changed_at = NEVER
        return outgoing

    def lost(self, outgoing: Outgoing, now: int) -> None:
        self._refused |= {to for to, payload in outgoing.payloads.items() if payload["turned_away"]}
        self._asking |= outgoing.message["asking"]
        self._answer(now)


class Guest(Role):
    """Sends each new command at once, with all those that no view has confirmed."""

    def __init__(self, store: Store, table: Table) -> None:
        super().__init__(store, table)
        # The latest command that a relay has had. One that went in a link may never be pasted.
        channel = table["channel"]
        self._sent = 0 if channel["link_stamp"] > channel["relayed"] else channel["relayed"]
        self._last_sent = 0  # or an earlier one, if there were more than a message takes
        # While its key may be an old one, which a removed player has, only the GM is written to.
        self._unsure = False
        self._ask_at, self._resend_at, self._asks, self._nag_after = NEVER, NEVER, 0, 0
        self._standing: object = None
        if has_unconfirmed_sheets(store, table):  # whose message may have been lost with the page
            self._resend_at = 0

    def _ask(self, when: int) -> None:
        self._ask_at, self._asks = min(self._ask_at, when), 0

    def lost_track(self, now: int) -> None:
        self._unsure = True
        self._ask(now)

    def _own_pending(self) -> list[Pending]:
        return pending_of(self.table, self.table["members"]["seat"])

    def _gm_lacks_something(self) -> bool:
        return bool(self._own_pending()) or has_unconfirmed_sheets(self.store, self.table)

    def heard(self, before: Table, arrival: Arrival, now: int) -> None:
        table, members = self.table, self.table["members"]
        if arrival["key_version"] > members["key_version"] and now >= self._nag_after:
            self._nag_after = now + (_CROSSING_MS if is_seated(table) else _NAG_MS)
            self.lost_track(now)
        for message in arrival["messages"] if is_seated(table) else ():
            if arrival["sender"] == table["invitation"]["gm"]:
                self._unsure, self._ask_at = False, NEVER
                rekeyed = members["key_version"] != before["members"]["key_version"]
                has_all_it_was_sent = all(
                    each["n"] > self._last_sent for each in self._own_pending()[:1]
                )
                overdue = message["asking"] or rekeyed or now - self._sent_at > _CROSSING_MS
                if self._gm_lacks_something() and (
                    overdue or (has_all_it_was_sent and self._own_pending())
                ):
                    self._resend_at = now
                if any(news["sheets"] for each in arrival["payloads"] for news in each["news"]):
                    self._resend_at = now  # or the GM would send that sheet with every view
            elif message["seen"] > table["view"]["stamp"] and self._ask_at == NEVER:
                self._ask(now + _REORDER_MS)

    def _has_changed(self) -> bool:
        return bool(changed_sheets(self.store, self.table))

    def due_at(self, now: int) -> int:
        table = self.table
        status = table["members"]["status"]
        if (standing := (status, table["members"]["term"])) != self._standing:
            self._standing = standing
            if status == JoinStatus.ASKING:
                self._nag_after = now + _NAG_MS
                self.lost_track(now)
        if not is_seated(table):
            return self._ask_at if status == JoinStatus.ASKING else NEVER
        if any(each["n"] > self._sent for each in next_commands(table)):
            return now
        has_reported_all = all(each["reported"] for each in table["members"]["characters"].values())
        patience = _TYPING_MS if has_reported_all else 0
        return min(self._review(now, patience), self._ask_at, self._resend_at)

    def prepare(self) -> None:
        if is_seated(self.table) and self._has_changed():
            self.store.do(report_sheets(self.table["id"]))

    def write(self, now: int, stamp: int) -> Outgoing:
        if asking := self._ask_at <= now:
            # It asks twice more at most, so that an idle table falls silent. Asking to join is
            # for a person to answer, which asking again would not hasten.
            again = _ASK_AGAIN_MS[self._asks : self._asks + 1] if is_seated(self.table) else ()
            self._ask_at, self._asks = now + again[0] if again else NEVER, self._asks + 1
        outgoing = from_a_player(self.store, self.table, asking, self._unsure or not self.caught_up)
        self._sent = max([self._sent, *(each["n"] for each in self._own_pending())])
        self._last_sent = max((each["n"] for each in outgoing.message["pending"]), default=0)
        self._sent_at, self._resend_at, self._changed_at = now, NEVER, NEVER
        return outgoing

    def lost(self, outgoing: Outgoing, now: int) -> None:
        self._resend_at = now
        if outgoing.message["asking"]:
            self._ask_at = now


def role_at(store: Store, table: Table) -> Role:
    return (Host if is_gms(table) else Guest)(store, table)
