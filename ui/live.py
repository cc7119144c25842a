"""Keeps the open table's session going, in one tab of this device at a time."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from ui.app import App
from ui.state.channel.relays import Relay, Trouble
from ui.state.channel.session import Listen, Post, Session
from ui.state.formats.ids import random_id
from ui.state.formats.table_records import Table
from ui.state.formats.untrusted import Refused
from ui.state.memo import Memo
from ui.state.open_table import is_gms
from ui.state.projection.feed import rolls_shown_at
from ui.state.storage.preferences import Preference
from ui.state.storage.records import NotRead
from ui.state.table.keys import Crypto
from ui.streams import listen_thoroughly

_RENEW_SECONDS = 2
_LAPSE_MS = 5000


class Lease(NamedTuple):
    """The tab that speaks for this device. Others only read and write its records."""

    tab: str = ""
    time: int = 0
    connected: bool = False


_LEASE = Preference("table-tab", Lease, Lease())
_TOLD_OF_SLEEP = Preference("told-of-sleep", bool, False)
_SLEEP_TEXT = (
    "This browser will not keep the screen on, and the table waits while it sleeps."
    " Turn off Auto-Lock or the screen timeout for tonight."
)


def relays_for(app: App, table: Table) -> list[str]:
    """None for a table that this device plays by link, or no longer runs."""
    is_live = table["invitation"]["live"] and not table["members"]["replaced_by"]
    return app.device.network.relays() if is_live else []


class Connection:
    """Joins the open table's `Session` to the network and the timers. By link there is none."""

    def __init__(self, app: App, table: Table, watch: Callable[[Table, Table], None]) -> None:
        """`watch` gets the table before and after each event."""
        self._app, self.table_id, self._tab = app, table["id"], random_id()
        self.relays = relays_for(app, table)
        self.crypto: Crypto | None = None
        self.news = Memo[bool]()  # whether a link would tell the others anything
        self._session: Session | None = None
        self._hang_ups: dict[Relay, Callable[[], object]] = {}
        self._messages: dict[Relay, list[tuple[str, str]]] = {}
        self._closed = self._loading = False
        self._wake_at = 0
        self._table, self._lease = table, Lease()
        self._watch, self._rolls = watch, Memo[list[str]]()
        if self.relays:
            self.take_over()
            self._renew()

    @property
    def connected(self) -> bool:
        if self._session:
            return self._session.connected
        return not self._leads and self._lease.connected

    @property
    def trouble(self) -> Trouble:
        return self._session.trouble if self._session else Trouble.NONE

    @property
    def is_cut_off(self) -> bool:
        """Every relay has been tried, and none serves."""
        return bool(self._session and self._session.is_cut_off)

    @property
    def other_versions(self) -> Mapping[str, bool]:
        return self._session.other_versions if self._session else {}

    def rolls(self) -> list[str]:
        store = self._app.store
        return self._rolls.of(store.revision, partial(rolls_shown_at, store, self.table_id))

    @property
    def _leads(self) -> bool:
        return self._lease.tab in ("", self._tab)

    def _now(self) -> int:
        return self._app.device.clock.now()

    def _catch_up_in(self, seconds: float) -> None:
        self._app.device.clock.later(seconds, self._app.catch_up)  # which ends in `after_event`

    def _claim(self) -> None:
        self._lease = Lease(self._tab, self._now(), self.connected)
        self._app.preferences.set(_LEASE, self._lease)

    def take_over(self) -> None:
        """Has this tab talk to the relay, since the one in use is the least likely to sleep."""
        if not self.relays:
            return
        if self._app.preferences.afresh(_LEASE).tab != self._tab:
            self._claim()
        self._app.device.network.keep_awake(is_gms(self._table), self._warn_of_sleep)

    def _warn_of_sleep(self) -> None:
        def warn() -> None:
            if not self._app.preferences.get(_TOLD_OF_SLEEP):
                self._app.preferences.set(_TOLD_OF_SLEEP, True)
                self._app.notify(_SLEEP_TEXT, "Got it", lambda: None)

        if not self._app.preferences.get(_TOLD_OF_SLEEP):
            self._app.after(0, warn)

    def wake(self) -> None:
        self.take_over()
        if self._session:
            self._session.try_again(self._now())

    def _renew(self) -> None:
        if self._closed:
            return
        was, self._lease = (self._leads, self.connected), self._app.preferences.afresh(_LEASE)
        if self._leads or abs(self._now() - self._lease.time) > _LAPSE_MS:
            self._claim()
        if was != (self._leads, self.connected) or (self._leads and not self._session):
            self._catch_up_in(0)
        self._app.device.clock.later(_RENEW_SECONDS, self._renew)

    def _stand_down(self) -> None:
        for hang_up in self._hang_ups.values():
            hang_up()
        self._session, self._messages, self._hang_ups = None, {}, {}

    def close(self) -> None:
        self._closed = True
        if session := self._session:
            for post in session.farewell(self._now()):
                self._app.spawn(self._post(session, post))
        self._stand_down()
        self._app.device.network.keep_awake(False)

    async def _load(self) -> None:
        try:
            self.crypto = self.crypto or await self._app.device.network.load_crypto()
            await self._app.store.load()  # another tab may have had the table until now
            await self._app.store.fetch_rolls(await self._app.store.once_read(self.rolls))
        except Refused:
            self._app.device.clock.later(_LAPSE_MS / 1000, self._allow_loading)
            return
        self._loading = not self.relays  # by link, that was all
        if self.relays and not self._closed and self._leads:
            self._session = Session(self._app.store, self.crypto, self._table, self.relays)

    def _allow_loading(self) -> None:
        self._loading = False

    def _on_event(
        self, session: Session, relay: Relay, event: str, message_id: str = "", text: str = ""
    ) -> None:
        if session is not self._session:
            return
        if event == "message":
            if not self._messages:
                self._catch_up_in(0)  # by then a whole backlog may have come
            self._messages.setdefault(relay, []).append((message_id, text))
        elif event == "keepalive":
            relay.stream_lives(self._now())
        else:
            report = relay.stream_opened if event == "open" else relay.stream_failed
            self._app.run(partial(report, self._now()))

    async def _post(self, session: Session, post: Post) -> None:
        await self._app.store.queue.settled()  # what is sent must not be forgotten here
        network = self._app.device.network
        status, code, wait = await network.post(post.relay.address, self.table_id, post.text)
        session.posted(post, status, code, self._now(), wait)

    def _drive(self, session: Session) -> None:
        heard, self._messages = self._messages, {}
        try:
            for relay, messages in heard.items():
                session.hear(relay, messages, self._now())
        except NotRead:
            self._messages = heard  # to be heard again, which does no harm
            raise
        move = session.next_move(self._now(), self._app.keystrokes.until)
        if isinstance(move, Listen):
            relay, network = move.relay, self._app.device.network
            self._hang_ups.pop(relay, lambda: None)()
            listener = partial(self._on_event, session, relay)
            # A stream that is only read again has been open all along, and has missed nothing so.
            self._hang_ups[relay] = (
                network.listen(relay.address, self.table_id, move.since, listener)
                if relay.rereading
                else listen_thoroughly(
                    self._app.device, relay.address, self.table_id, move.since, listener
                )
            )
        elif isinstance(move, Post):
            self._app.spawn(self._post(session, move))
        if not isinstance(move, int):
            self._drive(session)
        elif not self._now() < self._wake_at <= move:
            self._wake_at, seconds = move, max(move - self._now(), 0) / 1000 + 0.005
            self._app.device.clock.later(seconds, partial(self._on_time, move))

    def _on_time(self, due: int) -> None:
        """A timer can be early by the clock, and another must then be set."""
        if self._wake_at == due:
            self._wake_at = 0
        self._app.catch_up()

    def after_event(self, table: Table) -> None:
        """Runs after every event."""
        self._lease = self._app.preferences.afresh(_LEASE)
        before, self._table = self._table, table
        if self.relays and not self._leads:
            self._stand_down()
        elif self._session:
            self._drive(self._session)
            self._table = self._session.table
        elif not self._loading:
            self._loading = True
            self._app.spawn(self._load())
        self._watch(before, self._table)


def connection_of(app: App) -> Connection | None:
    return app.connection if isinstance(app.connection, Connection) else None
