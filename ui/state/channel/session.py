"""One device's dealings with a table's relays, with no network in it.

Its owner reports what happens, asks it what to do, and does that. It listens on every relay, and
posts to the one that was last in use or, if that is ailing, to the next. Times are in milliseconds.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ui.state.channel.envelopes import Opener, OtherVersion, Outgoing, wrap
from ui.state.channel.messages import Arrival
from ui.state.channel.receiving import is_latest, note_relayed, receive, seat_with
from ui.state.channel.relays import NEVER, Relay, Trouble
from ui.state.channel.roles import role_at
from ui.state.formats.table_records import Table
from ui.state.open_table import is_gms
from ui.state.storage.store import Store
from ui.state.table.keys import Crypto, Keys

MESSAGES_A_MINUTE = 600  # from one seat; enough for a long backlog
STRANGERS_A_MINUTE = 30
_ECHO_MS = 8000
_PATIENCE_MS = 3500  # for an answer or an echo, while another relay stands ready
# While answers are awaited, the relay is read again this long after the last message, which costs
# none of a daily allowance, in case it failed to pass one on.
_REREAD_MS = (8000, 25_000, 60_000)
_NEVER_HEARD = "none"  # no message has this id


class Parcel(NamedTuple):
    """A message on its way. Its lists empty as a relay takes each piece and passes it on."""

    outgoing: Outgoing
    stamp: int
    key_version: int
    unposted: list[str]
    unheard: set[str]


class Listen(NamedTuple):
    """Drop any stream from this relay, and open a new one."""

    relay: Relay
    since: str


class Post(NamedTuple):
    relay: Relay
    text: str


class Session:
    """Decides when and where to listen and to post."""

    def __init__(
        self, store: Store, crypto: Crypto, table: Table, addresses: Sequence[str]
    ) -> None:
        self._store, self._role = store, role_at(store, table)
        self._keys = Keys(crypto, table["members"]["seed"], table["invitation"]["gm"])
        self._opener = Opener(self._keys)
        self.relays = [Relay(address) for address in addresses]
        last = (each for each in self.relays if each.address == table["channel"]["relay"])
        self._current = next(last, self.relays[0])
        self._posting: Post | None = None
        self._posted_at = self._stamp = self._minute = 0
        self._own_ids: list[str] = []  # the current relay's, of this device's last two messages
        self._reread_at: list[int] = []
        self.other_versions: dict[str, bool] = {}  # whether each such sender's is the newer
        self._parcels: list[Parcel] = []
        self._counts: Counter[str] = Counter()

    @property
    def table(self) -> Table:
        return self._role.table

    @property
    def connected(self) -> bool:
        return any(each.connected or each.rereading for each in self.relays)

    @property
    def trouble(self) -> Trouble:
        """None for as long as any relay serves."""
        troubles = [each.trouble for each in self.relays if each.connected or each.rereading]
        return Trouble.NONE if Trouble.NONE in troubles else [*troubles, self._current.trouble][0]

    @property
    def is_cut_off(self) -> bool:
        return all(each.has_failed for each in self.relays)

    def try_again(self, now: int) -> None:
        """The device is back online or awake, when its streams may have died without an error."""
        dead = [each for each in self.relays if self._spare(now, each) and each.is_ailing(now)]
        for relay in self.relays:
            if relay not in dead:
                relay.try_again(now)
            elif relay.connected:
                relay.reopen(now)

    def _admits(self, identity: str) -> bool:
        seat = seat_with(self.table, identity)
        if not seat and not is_gms(self.table):
            return False
        return self._counts[seat] < (MESSAGES_A_MINUTE if seat else STRANGERS_A_MINUTE)

    def _use(self, relay: Relay) -> None:
        if relay is not self._current:
            self._current, self._own_ids, self._reread_at = relay, [], []

    def _take_in(self, relay: Relay, arrivals: list[tuple[str, Arrival]], now: int) -> None:
        before = self.table
        self._store.do(receive(before["id"], self._keys.identity, relay.address, arrivals))
        for _, arrival in arrivals:
            if is_latest(before, arrival):
                self._role.heard(before, arrival, now)
                if not (self._parcels or relay.is_ailing(now)):
                    self._use(relay)  # its sender may be able to reach no other
        arrivals.clear()

    def _is_echo(self, relay: Relay, message_id: str, text: str, now: int) -> bool:
        parcel = next((each for each in self._parcels if text in each.unheard), None)
        if parcel:
            parcel.unheard.remove(text)
            self._role.caught_up = True
        while self._parcels and not self._parcels[0].unheard:
            done = self._parcels.pop(0)
            self._use(relay)
            self._own_ids = [*self._own_ids[-1:], message_id]
            self._reread_at, relay.post_failures = [now + wait for wait in _REREAD_MS], 0
            upto = done.outgoing.latest_told
            self._store.do(
                note_relayed(self.table["id"], upto, relay.address, message_id, done.stamp)
            )
        return parcel is not None

    def _open(self, text: str) -> Arrival | None:
        try:
            arrival = self._opener.open(self.table, text, self._admits)
        except OtherVersion as other:
            if seat_with(self.table, other.sender) or not other.is_newer:
                self.other_versions[other.sender] = other.is_newer
            return None
        if arrival:
            self.other_versions.pop(arrival["sender"], None)
            # Counted once it is signed, and new, so that nobody can spend another's share.
            self._counts[seat_with(self.table, arrival["sender"])] += is_latest(self.table, arrival)
        return arrival

    def hear(self, relay: Relay, messages: list[tuple[str, str]], now: int) -> None:
        """Each message is the relay's id and its text. Many at once cost little more than one."""
        if self._minute != now // 60_000:
            self._minute, self._counts = now // 60_000, Counter()
        relay.stream_lives(now)
        arrivals: list[tuple[str, Arrival]] = []
        for message_id, text in messages:
            if message_id == relay.landmark:
                relay.landmark = ""
            if arrivals and any(text in each.unheard for each in self._parcels):
                self._take_in(relay, arrivals, now)  # so that the cursor never passes them
            if not self._is_echo(relay, message_id, text, now) and (arrival := self._open(text)):
                arrivals.append((message_id, arrival))
                if arrival["sender"] == self.table["invitation"]["gm"]:
                    self._take_in(relay, arrivals, now)  # the next may need its key, or its seats
        if arrivals:
            self._take_in(relay, arrivals, now)

    def posted(self, post: Post, status: int, code: int, now: int, wait: int = 0) -> None:
        """The arguments are those of `Relay.posted`."""
        if post is not self._posting:
            return  # it was given up on
        self._posting, self._posted_at = None, now
        post.relay.posted(status, code, now, wait)
        for parcel in self._parcels:
            if status == 200 and post.text in parcel.unposted:
                parcel.unposted.remove(post.text)

    def _spare(self, now: int, besides: Relay) -> Relay | None:
        """The next relay after this one that could take its place."""
        place = self.relays.index(besides)
        others = [*self.relays[place + 1 :], *self.relays[:place]]
        return next((each for each in others if each.connected and not each.is_ailing(now)), None)

    def _give_up_on_parcels(self, now: int) -> None:
        for parcel in self._parcels:
            self._role.lost(parcel.outgoing, now)
        self._parcels = []

    def _listen(self, relay: Relay, now: int) -> Listen:
        cursor = self.table["channel"]["cursors"].get(relay.address, [])
        relay.connect(now)
        relay.landmark = ""
        if relay is self._current:
            self._role.caught_up, relay.landmark = False, cursor[-1] if cursor else _NEVER_HEARD
            if self._unposted():
                self._give_up_on_parcels(now)  # their key may be out of date once it connects
        return Listen(relay, cursor[0] if len(cursor) > 1 else "all")

    def _reread(self, now: int) -> Listen:
        self._reread_at = [each for each in self._reread_at if each > now]
        self._listen(self._current, now)
        self._current.rereading, self._current.landmark = True, ""
        return Listen(self._current, self._own_ids[0])

    def _settle(self, now: int) -> None:
        """Each new stream's backlog is in, or has had its time."""
        for relay in (each for each in self.relays if each.settle_at != NEVER):
            has_found_its_place = relay is self._current and not relay.landmark
            if now >= relay.settle_at or has_found_its_place:
                if relay.landmark and relay is self._current:
                    self._give_up_on_parcels(now)
                    self._role.lost_track(now)
                relay.settle_at, relay.landmark = NEVER, ""
                self._posted_at = now if relay is self._current else self._posted_at

    def _move_on_if_ailing(self, now: int) -> None:
        ailing = self._current
        if not (ailing.is_ailing(now) and (spare := self._spare(now, ailing))):
            return
        if ailing.is_cut_off(now):
            if ailing.stream_failures == 1 and not self._parcels and self._role.due_at(now) > now:
                return  # it may be back in a moment
            self._posting, self._role.caught_up = None, False
            self._give_up_on_parcels(now)
            self._role.lost_track(now)  # which has the others follow to the spare
        self._use(spare)

    def _unposted(self) -> str:
        return next((text for parcel in self._parcels for text in parcel.unposted), "")

    def _overdue_at(self, now: int) -> int:
        """When the current relay should have answered a post, or passed it on."""
        has_a_spare = self._spare(now, self._current)
        if self._posting:
            return self._posted_at + _PATIENCE_MS if has_a_spare else NEVER
        if self._parcels and not self._unposted() and self._current.is_ready:
            return self._posted_at + (_PATIENCE_MS if has_a_spare else _ECHO_MS)
        return NEVER

    def next_move(self, now: int, not_before: int = 0) -> Listen | Post | int:
        """What to do now or, if nothing, when to ask again. No new message starts `not_before`."""
        times = []
        for relay in self.relays:
            times.append(relay.listen_at(relay is self._current or not self._spare(now, relay)))
            if now >= times[-1]:
                return self._listen(relay, now)
        self._settle(now)
        key_version = self.table["members"]["key_version"]
        if not self._posting and any(
            each.unposted and each.key_version != key_version for each in self._parcels
        ):
            self._give_up_on_parcels(now)
        if now >= self._overdue_at(now):
            failed, self._posting = self._current, None
            failed.posted(0, 0, now)
            self._give_up_on_parcels(now)
            self._use(self._spare(now, failed) or failed)
            return self._listen(failed, now)
        self._move_on_if_ailing(now)
        times += [
            self._overdue_at(now),
            *(t for r in self.relays for t in r.turning_points() if t > now),
        ]
        # A key that was changed meanwhile may be in any relay's backlog.
        is_opening = any(not (r.is_ready or r.is_ailing(now)) for r in self.relays)
        if self._posting or is_opening or not self._current.is_ready:
            return min(times)
        ready = now if self._unposted() else max(self._role.due_at(now), not_before)
        due = max(ready, self._current.post_at)
        if now >= due:
            return self._post(now)
        rereads = self._reread_at if self._role.awaits_answers and not self._parcels else []
        return self._reread(now) if rereads and now >= rereads[0] else min(due, *times, *rereads)

    def farewell(self, now: int) -> list[Post]:
        """A GM who has closed the table says so, in one last message that nobody waits for."""
        table, relay = self.table, self._current
        if table["open_on"] or not (table["members"]["seats"] and relay.is_ready):
            return []
        self._parcels = []
        self._post(now)
        return [Post(relay, text) for text in self._parcels[0].unposted]

    def _post(self, now: int) -> Post:
        if not self._unposted():
            self._role.prepare()
            table = self.table
            self._stamp = max(self._stamp + 1, table["channel"]["counter"] + 1, now)
            outgoing = self._role.write(now, self._stamp)
            pieces = wrap(self._keys, table, self._stamp, outgoing)
            key_version = table["members"]["key_version"]
            self._parcels.append(Parcel(outgoing, self._stamp, key_version, pieces, set(pieces)))
        self._posting, self._posted_at = Post(self._current, self._unposted()), now
        return self._posting
