"""One device's dealings with the relay, with no network in it.

Its owner reports what happens, asks it what to do, and does that. Times are in milliseconds.
"""

from collections import Counter
from enum import Enum, auto
from typing import NamedTuple

from ui.state.channel.envelopes import Opener, OtherVersion, Outgoing, wrap
from ui.state.channel.messages import Arrival
from ui.state.channel.receiving import is_latest, note_relayed, receive, seat_with
from ui.state.channel.roles import NEVER, role_at
from ui.state.formats.table_records import Table
from ui.state.open_table import is_gms
from ui.state.storage.store import Store
from ui.state.table.keys import Crypto, Keys

MESSAGES_A_MINUTE = 600  # from one seat; enough for a long backlog
STRANGERS_A_MINUTE = 30
_BACKLOG_MS = 500  # a relay sends what it holds as soon as a stream opens
_ECHO_MS = 8000
_SILENCE_MS = 100_000  # a relay says that it is there every 45 s
_CONNECT_MS = 10_000
_RETRY_MS = (500, 1000, 2000, 5000, 10_000, 30_000)
_STEADY_MS = 10_000  # a stream that ends sooner has failed, though it opened
# ntfy.sh bans an address for about ten refusals a minute, and a whole table may share one.
_SLOWED_MS = (5500, 11_000, 22_000, 44_000, 60_000)
_CALM_MS = 60_000  # this long after a wait, a refusal counts as a first one
# While answers are awaited, the relay is read again this long after the last message, which costs
# none of a daily allowance, in case it failed to pass one on.
_REREAD_MS = (8000, 25_000, 60_000)
_CAPPED_MS = 600_000
_NEVER_HEARD = "none"  # no message has this id
DAILY_CAP = 42908  # ntfy's code for it


class Trouble(Enum):
    NONE = auto()
    UNREACHABLE = auto()
    SLOWED = auto()
    CAPPED = auto()


class Parcel(NamedTuple):
    """A message on its way. Its lists empty as the relay takes each piece and passes it on."""

    outgoing: Outgoing
    stamp: int
    key_version: int
    unposted: list[str]
    unheard: set[str]


class Listen(NamedTuple):
    """Drop any stream, and open a new one."""

    since: str


class Post(NamedTuple):
    text: str


def _wait(waits: tuple[int, ...], failures: int) -> int:
    return waits[min(failures, len(waits) - 1)]


class Session:
    """Decides when to listen and when to post, and backs off from a relay that refuses."""

    def __init__(self, store: Store, crypto: Crypto, table: Table) -> None:
        self._store, self._role = store, role_at(store, table)
        self._keys = Keys(crypto, table["members"]["seed"], table["invitation"]["gm"])
        self._opener = Opener(self._keys)
        self.connected, self.trouble = False, Trouble.NONE
        self._listen_at, self._post_at, self._settle_at, self._echo_by = 0, 0, NEVER, NEVER
        self._stream_failures = self._post_failures = self._stamp = self._minute = 0
        self._refusals = self._calm_at = self._steady_at = 0
        self._landmark = ""  # hearing this message again shows that none since has been missed
        self._posting = self.rereading = False
        self._own_ids: list[str] = []  # the relay's, of this device's last two messages
        self._reread_at: list[int] = []
        self.other_versions: dict[str, bool] = {}  # whether each such sender's is the newer
        self._parcels: list[Parcel] = []
        self._counts: Counter[str] = Counter()

    @property
    def table(self) -> Table:
        return self._role.table

    def stream_opened(self, now: int) -> None:
        self.rereading = False
        self.connected, self._settle_at = True, now + _BACKLOG_MS
        self._listen_at, self._steady_at = now + _SILENCE_MS, now + _STEADY_MS
        if self.trouble is Trouble.UNREACHABLE:
            self.trouble, self._post_at = Trouble.NONE, now

    def stream_lives(self, now: int) -> None:
        self._listen_at = now + _SILENCE_MS

    def stream_failed(self, now: int) -> None:
        self._drop_stream(now)
        self.rereading = False
        self._listen_at = now + _wait(_RETRY_MS, self._stream_failures)
        self._stream_failures += 1

    def _drop_stream(self, now: int) -> None:
        if self.connected and now >= self._steady_at:
            self._stream_failures = 0
        self.connected = self._role.caught_up = False

    def try_again(self, now: int) -> None:
        """The device is back online or awake, when its stream may have died without an error."""
        self._listen_at = self._post_at = now

    def _admits(self, identity: str) -> bool:
        seat = seat_with(self.table, identity)
        if not seat and not is_gms(self.table):
            return False
        return self._counts[seat] < (MESSAGES_A_MINUTE if seat else STRANGERS_A_MINUTE)

    def _take_in(self, arrivals: list[tuple[str, Arrival]], now: int) -> None:
        before = self.table
        self._store.do(receive(before["id"], self._keys.identity, arrivals))
        for _, arrival in arrivals:
            if is_latest(before, arrival):
                self._role.heard(before, arrival, now)
        arrivals.clear()

    def _is_echo(self, message_id: str, text: str, now: int) -> bool:
        parcel = next((each for each in self._parcels if text in each.unheard), None)
        if parcel:
            parcel.unheard.remove(text)
            self._role.caught_up = True
        while self._parcels and not self._parcels[0].unheard:
            done = self._parcels.pop(0)
            message = done.outgoing.message
            steps = (item["step"] for view in message["views"] for item in view["feed"])
            upto = max([*steps, *(each["n"] for each in message["pending"])], default=0)
            self._own_ids = [*self._own_ids[-1:], message_id]
            self._reread_at = [now + wait for wait in _REREAD_MS]
            self._store.do(note_relayed(self.table["id"], upto, message_id, done.stamp))
        return parcel is not None

    def hear(self, messages: list[tuple[str, str]], now: int) -> None:
        """Each message is the relay's id and its text. Many at once cost little more than one."""
        if self._minute != now // 60_000:
            self._minute, self._counts = now // 60_000, Counter()
        self.stream_lives(now)
        arrivals: list[tuple[str, Arrival]] = []
        for message_id, text in messages:
            if message_id == self._landmark:
                self._landmark = ""
            if arrivals and any(text in each.unheard for each in self._parcels):
                self._take_in(arrivals, now)  # so that the cursor never passes them
            if self._is_echo(message_id, text, now):
                continue
            try:
                arrival = self._opener.open(self.table, text, self._admits)
            except OtherVersion as other:
                arrival = None
                if seat_with(self.table, other.sender) or not other.is_newer:
                    self.other_versions[other.sender] = other.is_newer
            if arrival:
                self.other_versions.pop(arrival["sender"], None)
                # Counted once it is signed, and new, so that nobody can spend another's share.
                self._counts[seat_with(self.table, arrival["sender"])] += is_latest(
                    self.table, arrival
                )
                arrivals.append((message_id, arrival))
                if arrival["sender"] == self.table["invitation"]["gm"]:
                    self._take_in(arrivals, now)  # the next may need its key, or its seats
        if arrivals:
            self._take_in(arrivals, now)

    def posted(self, text: str, status: int, code: int, now: int) -> None:
        """`status` is 0 if no answer came, and `code` is ntfy's own reason for a refusal."""
        self._posting = False
        if status == 200:
            for parcel in (each for each in self._parcels if text in each.unposted):
                parcel.unposted.remove(text)
            self._echo_by = now + _ECHO_MS
            self.trouble = Trouble.NONE
        elif status == 429 and code == DAILY_CAP:
            self.trouble, self._post_at = Trouble.CAPPED, now + _CAPPED_MS
        elif status == 429:
            self._slow_down(now)
        else:
            self._back_off(now)

    def _slow_down(self, now: int) -> None:
        """A message that gets through between refusals does not end the rush."""
        self._refusals = self._refusals + 1 if now < self._calm_at else 0
        self.trouble, self._post_at = Trouble.SLOWED, now + _wait(_SLOWED_MS, self._refusals)
        self._calm_at = self._post_at + _CALM_MS

    def _back_off(self, now: int) -> None:
        wait = _wait(_RETRY_MS, self._post_failures)
        self.trouble, self._post_at = Trouble.UNREACHABLE, now + wait
        self._post_failures += 1

    def _give_up_on_parcels(self, now: int) -> None:
        for parcel in self._parcels:
            self._role.lost(parcel.outgoing, now)
        self._parcels = []

    def _listen(self, now: int) -> Listen:
        cursor = self.table["channel"]["cursor"]
        self._drop_stream(now)
        self._listen_at, self.rereading = now + _CONNECT_MS, False
        if any(each.unposted for each in self._parcels):
            self._give_up_on_parcels(now)  # their key may be out of date by the time it connects
        self._landmark = cursor[-1] if cursor else _NEVER_HEARD
        return Listen(cursor[0] if len(cursor) > 1 else "all")

    def _reread(self, now: int) -> Listen:
        self._listen(now)
        self.rereading, self._landmark = True, ""
        return Listen(self._own_ids[0])

    def _settle(self, now: int) -> None:
        """A new stream's backlog is in, or has had its time."""
        if self._landmark:
            self._give_up_on_parcels(now)
            self._role.lost_track(now)
        self._settle_at, self._landmark, self._echo_by = NEVER, "", now + _ECHO_MS

    def _unposted(self) -> str:
        return next((text for parcel in self._parcels for text in parcel.unposted), "")

    def next_move(self, now: int) -> Listen | Post | int:
        """What to do now or, if nothing, when to ask again."""
        if now >= self._listen_at:
            return self._listen(now)
        if not self.connected or self._posting:
            return self._listen_at
        if self._settle_at != NEVER:
            if now < self._settle_at and self._landmark:
                return self._settle_at
            self._settle(now)
        if any(
            each.unposted and each.key_version != self.table["members"]["key_version"]
            for each in self._parcels
        ):
            self._give_up_on_parcels(now)
        unheard = bool(self._parcels) and not self._unposted()
        if not self._parcels:
            self._post_failures = 0
        elif unheard and now >= self._echo_by:
            self._give_up_on_parcels(now)
            self._back_off(now)
            return self._listen(now)
        due = max(now if self._unposted() else self._role.due_at(now), self._post_at)
        if now < due:
            rereads = self._reread_at if self._role.awaits_answers and not unheard else []
            if rereads and now >= rereads[0]:
                self._reread_at = [each for each in rereads if each > now]
                return self._reread(now)
            return min(due, self._listen_at, self._echo_by if unheard else NEVER, *rereads)
        if not self._unposted():
            self._role.prepare()
            self._pack(now)
        self._posting = True
        return Post(self._unposted())

    def _pack(self, now: int) -> None:
        table = self.table
        self._stamp = max(self._stamp + 1, table["channel"]["counter"] + 1, now)
        outgoing = self._role.write(now, self._stamp)
        pieces = wrap(self._keys, table, self._stamp, outgoing)
        self._parcels.append(
            Parcel(outgoing, self._stamp, table["members"]["key_version"], pieces, set(pieces))
        )
