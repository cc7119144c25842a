"""When the GM's device, or a player's, has something to say. It keeps nothing that must last."""

from ui.state.formats.table_records import GM, MAX_SEATS, Item, Standing, Table, View
from ui.state.storage.collections import SHEETS, TABLES
from ui.state.storage.store import Store
from ui.state.table.composing import from_a_player, from_the_gm
from ui.state.table.envelopes import Outgoing
from ui.state.table.hosting import change_key, publish, seat_of, unsettled
from ui.state.table.keys import new_secret
from ui.state.table.ledger import is_behind, outbox
from ui.state.table.letters import MAX_ITEMS, Arrival
from ui.state.table.playing import fingerprint, report_sheet
from ui.state.table.view import view_of

NEVER = 10**15
_REORDER_MS = 1500  # a gap may close by itself in this time
_ASK_AGAIN_MS = (5_000, 20_000)
_GATHER_MS = 250
_TYPING_MS = 2000
_CROSSING_MS = 3000  # a letter may have been written before it could hear of a later one
_NAG_MS = 60_000
_ACKNOWLEDGE_EVERY = 20


class Role:
    def __init__(self, store: Store, table: Table) -> None:
        self.store, self._table = store, table
        self.sent = self.table["relayed"]  # the latest own item that the relay was given
        self._ask_at = self._changed_at = NEVER
        self._asks = self._sent_at = 0
        self._reviewed = -1
        self.caught_up = False  # its own message has come back, behind all that it had missed

    @property
    def table(self) -> Table:
        self._table = self.store.get(TABLES, self._table["id"]) or self._table
        return self._table

    def ask(self, when: int) -> None:
        self._ask_at = min(self._ask_at, when)

    def lost_track(self, now: int) -> None:
        """Messages may have passed that the relay no longer has."""
        self._asks = 0
        self.ask(now)

    def heard(self, before: Table, arrival: Arrival, now: int) -> None:
        """For a letter later than any other from its sender, once it has been taken in."""
        raise NotImplementedError

    def mind_the_gaps(self, now: int) -> None:
        if is_behind(self.table) and self._ask_at == NEVER:
            self._asks = 0
            self.ask(now + _REORDER_MS)

    def _has_changed(self) -> bool:
        raise NotImplementedError

    def _must_ask(self) -> bool:
        return is_behind(self.table)

    def review(self, now: int, patience: int) -> None:
        if self._reviewed != self.store.revision:
            self._reviewed = self.store.revision
            self._changed_at = (
                min(self._changed_at, now + patience) if self._has_changed() else NEVER
            )

    def due_at(self, now: int) -> int:
        """When the next letter should go."""
        if self._ask_at != NEVER and not self._must_ask():
            self._ask_at = NEVER
        return now if outbox(self.table, self.sent) else min(self._ask_at, self._changed_at)

    def prepare(self) -> None:
        """Queues whatever should ride on the letter that is about to go."""
        raise NotImplementedError

    def _take_items(self, now: int) -> list[Item]:
        items = outbox(self.table, self.sent)[:MAX_ITEMS]
        if items:
            self.sent, self._sent_at = items[-1]["n"], now
        return items

    def _take_ask(self, now: int) -> bool:
        """It is repeated twice at most, so that an idle table falls silent."""
        if self._ask_at > now:
            return False
        again = _ASK_AGAIN_MS[self._asks : self._asks + 1]
        self._ask_at, self._asks = now + again[0] if again else NEVER, self._asks + 1
        return True

    def write(self, now: int) -> Outgoing:
        raise NotImplementedError

    def lost(self, outgoing: Outgoing, now: int) -> None:
        """The relay did not pass it on."""
        self.sent = min([self.sent, *(item["n"] - 1 for item in outgoing.letter["items"])])


class Host(Role):
    def __init__(self, store: Store, table: Table) -> None:
        super().__init__(store, table)
        self._answering: set[str] = set()
        self._knocking = set(self.table["knocks"])
        self._seated = {seat["identity"] for seat in self.table["seats"].values()}
        self._answer_at, self._unacknowledged = NEVER, 0
        self._snapshot = self._unsure = False

    def _answer(self, now: int, *identities: str, snapshot: bool = True) -> None:
        self._answering.update(identities[: MAX_SEATS - len(self._answering - self._seated)])
        self._snapshot |= snapshot
        self._answer_at = min(self._answer_at, now + _GATHER_MS)

    def lost_track(self, now: int) -> None:
        if self.table["seats"]:
            self._unsure = self._snapshot = True
            super().lost_track(now)

    def _must_ask(self) -> bool:
        return self._unsure or super()._must_ask()

    def heard(self, before: Table, arrival: Arrival, now: int) -> None:
        table, sender = self.table, arrival["sender"]
        if not seat_of(table, sender):
            if sender not in table["knocks"]:
                self._answer(now, sender, snapshot=False)
            return
        if arrival["key_version"] > table["key_version"]:  # this device is from an older backup
            self.store.do(change_key(table["id"], new_secret(), arrival["key_version"]))
        if arrival["key_version"] != self.table["key_version"]:
            self._answer(now, sender)
        self._unacknowledged += sum(len(letter["items"]) > 0 for letter in arrival["letters"])
        if self._unacknowledged >= _ACKNOWLEDGE_EVERY:
            self._answer(now, snapshot=False)

    def _view(self) -> View:
        return view_of(self.store, self.table)

    def _has_changed(self) -> bool:
        seats = self.table["seats"].values()
        owes = any(unsettled(seat, self.store.get(SHEETS, seat["sheet"])) for seat in seats)
        return owes or self._view() != self.table["view"]

    def due_at(self, now: int) -> int:
        table = self.table
        seated, knocking = {s["identity"] for s in table["seats"].values()}, set(table["knocks"])
        decided = (self._knocking - knocking) | (self._seated ^ seated)
        changed_seats, self._knocking, self._seated = self._seated != seated, knocking, seated
        if decided:
            self._answer(now - _GATHER_MS, *decided, snapshot=changed_seats)
        if not (seated or self._answering):
            return NEVER  # nobody could read it
        self.review(now, _GATHER_MS)
        return min(super().due_at(now), self._answer_at)

    def prepare(self) -> None:
        if self._changed_at != NEVER:
            self.store.do(publish(self.table["id"], self._view()))

    def write(self, now: int) -> Outgoing:
        items, asking = self._take_items(now), self._take_ask(now)
        outgoing = from_the_gm(
            self.store, self.table, items, asking, self._answering, self._snapshot
        )
        self._answering, self._answer_at, self._unacknowledged = set(), NEVER, 0
        self._snapshot, self._unsure = False, self._unsure and not asking
        return outgoing

    def lost(self, outgoing: Outgoing, now: int) -> None:
        super().lost(outgoing, now)
        self._answer(
            now, *outgoing.asides, snapshot=bool(outgoing.letter["feeds"] or outgoing.asides)
        )
        if outgoing.letter["asking"]:
            self.lost_track(now)


class Guest(Role):
    def __init__(self, store: Store, table: Table) -> None:
        super().__init__(store, table)
        # While its key may be an old one, which a removed player has, only the GM is written to.
        self._unsure = False
        self._standing: Standing | None = None
        self._nag_after = 0

    def lost_track(self, now: int) -> None:
        self._unsure = True
        super().lost_track(now)

    def _must_ask(self) -> bool:
        return self._unsure or super()._must_ask()

    def heard(self, before: Table, arrival: Arrival, now: int) -> None:
        table = self.table
        if arrival["key_version"] > table["key_version"] and now >= self._nag_after:
            knocking = table["standing"] == Standing.KNOCKING
            self._nag_after = now + (_NAG_MS if knocking else _CROSSING_MS)
            self.lost_track(now)
        if arrival["sender"] != table["invitation"]["gm"] or table["standing"] != Standing.SEATED:
            return
        for letter in arrival["letters"]:
            self._unsure = False
            rekeyed = table["key_version"] != before["key_version"]
            if letter["asking"] or rekeyed or now - self._sent_at > _CROSSING_MS:
                self.sent = 0  # the outbox now has only what the GM lacks
            if letter["asking"] and letter["have"].get(table["seat"], 0) < table["last"]:
                self._changed_at = now if not table["outbox"] else self._changed_at

    def _has_changed(self) -> bool:
        table = self.table
        return fingerprint(self.store.get(SHEETS, table["sheet"])) != table["reported"]

    def due_at(self, now: int) -> int:
        standing = self.table["standing"]
        if standing != self._standing:
            self._standing = standing
            if standing == Standing.KNOCKING:
                self._nag_after = now + _NAG_MS
                self.lost_track(now)
        if standing == Standing.SEATED:
            self.review(now, _TYPING_MS if self.table["reported"] else 0)
            return super().due_at(now)
        return self._ask_at if standing == Standing.KNOCKING else NEVER

    def prepare(self) -> None:
        table = self.table
        wanted = self._changed_at != NEVER or table["acknowledged"] != table["applied"]
        if wanted and table["standing"] == Standing.SEATED:
            self._changed_at = NEVER
            self.store.do(report_sheet(table["id"]))

    def write(self, now: int) -> Outgoing:
        items, asking = self._take_items(now), self._take_ask(now)
        if self._standing == Standing.KNOCKING:
            self._ask_at = NEVER  # a person has to answer, which asking again would not hasten
        return from_a_player(
            self.store, self.table, items, asking, self._unsure or not self.caught_up
        )

    def lost(self, outgoing: Outgoing, now: int) -> None:
        super().lost(outgoing, now)
        if outgoing.letter["asking"]:
            self.ask(now)


def role_at(store: Store, table: Table) -> Role:
    return (Host if table["seat"] == GM else Guest)(store, table)
