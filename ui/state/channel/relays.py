"""How one device stands with one relay: its stream, and when it may next listen or post.

Times are in milliseconds.
"""

from enum import Enum, auto

NEVER = 10**15
DAILY_CAP = 42908  # ntfy's code for it
_BACKLOG_MS = 500  # a relay sends what it holds as soon as a stream opens
_SILENCE_MS = 100_000  # a relay says that it is there every 45 s
_CONNECT_MS = 10_000
_SLUGGISH_MS = 3000  # to connect, before another relay is preferred
_STEADY_MS = 10_000  # a stream that ends sooner has failed, though it opened
_RETRY_MS = (500, 1000, 2000, 5000, 10_000, 30_000)
_LEFT_ALONE_MS = (500, 2000, 10_000, 60_000, 120_000, 300_000)  # while another one serves
# ntfy.sh bans an address for about ten refusals a minute, and a whole table may share one.
_SLOWED_MS = (5500, 11_000, 22_000, 44_000, 60_000)
_CALM_MS = 60_000  # this long after a wait, a refusal counts as a first one
_CAPPED_MS = 600_000
_LONGEST_WAIT_MS = 24 * 3_600_000


class Trouble(Enum):
    NONE = auto()
    UNREACHABLE = auto()
    SLOWED = auto()
    CAPPED = auto()


def _wait(waits: tuple[int, ...], failures: int) -> int:
    return waits[min(failures, len(waits) - 1)]


class Relay:
    def __init__(self, address: str) -> None:
        self.address, self.trouble = address, Trouble.NONE
        self.connected = self.rereading = self._connecting = self._was_refused = False
        self.post_at, self.settle_at, self.stream_failures, self.post_failures = 0, NEVER, 0, 0
        self.landmark = ""  # hearing this message again shows that none since has been missed
        self._listen_at, self._failed_at, self._sluggish_at = 0, NEVER, NEVER
        self._steady_at = self._refusals = self._calm_at = 0

    def is_cut_off(self, now: int) -> bool:
        return not self.connected and (self.stream_failures > 0 or now >= self._sluggish_at)

    def is_ailing(self, now: int) -> bool:
        return now < self.post_at or self.is_cut_off(now)

    @property
    def has_failed(self) -> bool:
        """For longer than a blip."""
        is_down = not self.connected and self.stream_failures > 1
        return is_down or self.trouble is Trouble.CAPPED or self.post_failures > 1

    @property
    def is_ready(self) -> bool:
        return self.connected and self.settle_at == NEVER

    def listen_at(self, is_needed: bool) -> int:
        failures = max(self.stream_failures - 1, 0)
        wait = _wait(_RETRY_MS if is_needed else _LEFT_ALONE_MS, failures)
        if self._was_refused:
            wait = max(wait, _SLOWED_MS[0])
        return min(self._listen_at, self._failed_at + wait)

    def turning_points(self) -> list[int]:
        """The times at which it may come to be of use, or cease to be."""
        return [self.post_at, self.settle_at, self._sluggish_at if self._connecting else NEVER]

    def _drop_stream(self, now: int) -> None:
        if self.connected and now >= self._steady_at:
            self.stream_failures = 0
        self.connected = self.rereading = self._connecting = False
        self.settle_at = NEVER

    def connect(self, now: int) -> None:
        self.stream_failures += self._connecting  # the last attempt had no answer
        self._drop_stream(now)
        self._connecting, self._was_refused = True, False
        self._listen_at, self._failed_at, self._sluggish_at = (
            NEVER,
            now + _CONNECT_MS,
            now + _SLUGGISH_MS,
        )

    def stream_opened(self, now: int) -> None:
        self.connected, self.rereading, self._connecting = True, False, False
        self.settle_at = now + _BACKLOG_MS
        self._listen_at, self._failed_at, self._steady_at = (
            now + _SILENCE_MS,
            NEVER,
            now + _STEADY_MS,
        )
        if self.trouble is Trouble.UNREACHABLE:
            self.trouble, self.post_at = Trouble.NONE, now

    def stream_lives(self, now: int) -> None:
        self._listen_at = now + _SILENCE_MS

    def stream_failed(self, now: int) -> None:
        # A page is not told why a stream would not open. Asking spends the allowance for posts.
        self._was_refused = self._connecting
        self._drop_stream(now)
        self._listen_at, self._failed_at = NEVER, now
        self.stream_failures += 1

    def reopen(self, now: int) -> None:
        self._listen_at = now

    def try_again(self, now: int) -> None:
        self._listen_at, self.stream_failures, self._connecting = now, 0, False
        self._sluggish_at = NEVER
        if self.trouble is not Trouble.SLOWED:  # asking again too soon can get an address banned
            self.post_at = min(self.post_at, now)

    def posted(self, status: int, code: int, now: int, wait: int = 0) -> None:
        """`status` is 0 if no answer came. A refusal has ntfy's `code`, and perhaps a `wait`."""
        if status == 200:
            self.trouble = Trouble.NONE
        elif status == 429 and code == DAILY_CAP:
            self.trouble, self.post_at = Trouble.CAPPED, now + _CAPPED_MS
        elif status == 429:  # a message that gets through between refusals does not end the rush
            self._refusals = self._refusals + 1 if now < self._calm_at else 0
            self.trouble, self.post_at = Trouble.SLOWED, now + _wait(_SLOWED_MS, self._refusals)
            self._calm_at = self.post_at + _CALM_MS
        else:
            self.trouble = Trouble.UNREACHABLE
            self.post_at = now + _wait(_RETRY_MS, self.post_failures)
            self.post_failures += 1
        self.post_at = (
            max(self.post_at, now + min(wait, _LONGEST_WAIT_MS)) if wait else self.post_at
        )
