"""The running page, with no browser in it: the screen, what floats above it, and each event."""

import asyncio
import traceback
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple, Protocol

from rules.catalog import game_of
from rules.errors import RollError
from rules.game import Game
from ui.controls.dice import Face, tray
from ui.controls.nodes import Callback, Child, Node, h
from ui.device import Device
from ui.keystrokes import Keystrokes
from ui.notices import Notices, Toast, Undoable
from ui.state import commands
from ui.state.formats.history_records import Undo
from ui.state.formats.untrusted import Refused
from ui.state.late_undo import as_left, keys_in, undo
from ui.state.open_table import joined_table
from ui.state.rolling.drafts import TRAY, last_kind, turn_to_game
from ui.state.storage.actions import Change, Intent
from ui.state.storage.collections import COLLECTIONS, LOG
from ui.state.storage.database import Database, Place, StorageError
from ui.state.storage.preferences import Preferences
from ui.state.storage.records import NotRead
from ui.state.storage.store import Store
from ui.state.undo import undo_of
from ui.state.upgrading.loading import finish_loading

THROWN_PART = "thrown"  # the id of the element that a throw’s first frame replaces
_TOAST_SECONDS = 5
_OFFER_SECONDS = 15
_RETRY_SECONDS = 2
NOTHING_CHANGED = "Nothing changed."
_CHANGED_SINCE = "That has been changed since, so there was nothing to undo."
_UNEXPECTED = "Something went wrong there. What you have saved is safe; please try again."


class PendingRoll(NamedTuple):
    """A roll that is animating but not yet logged. `rest` logs it, ahead of any other event."""

    seed: int
    rolls: Sequence[Sequence[Face]]  # the dice of each
    look: str
    rest: Callback

    def tray(self, captions: bool) -> Node:
        """Its key is the seed, as is that of the full tray which takes over in mid-flight."""
        return tray(
            [die for dice in self.rolls for die in dice],
            self.look,
            seed=self.seed,
            tumbling=True,
            captions=captions,
            flat=True,
            key=self.seed,
            aria_hidden=True,
        )


class Header(NamedTuple):
    """A screen's own part of the page's header."""

    heading: Child
    tools: Child


class Screen:
    """What an address shows. It holds only what may be lost on leaving, such as an open fold."""

    title = ""
    destination = "roll"
    shows_the_tray = False
    has_a_roll_button = False
    captions_dice = True
    is_for_all_to_see = False  # it has no frame, says nothing of the GM's and contacts no relay

    def __init__(self, app: "App") -> None:
        self.app = app

    @property
    def game(self) -> Game:
        return game_of(last_kind(self.app.preferences))

    def view(self) -> Child:
        raise NotImplementedError

    def header(self) -> Header | None:
        """In place of the game's name, for a screen that needs the room."""
        return None

    def first_frame(self, launch: PendingRoll) -> Node:
        """The element where its dice land, known by its id, with nothing in it but those."""
        return h(".felt", launch.tray(self.captions_dice), id=THROWN_PART)

    def address(self) -> str:
        """The fragment that would bring this screen back, if it differs from the one opened."""
        return ""

    def memory(self) -> str:
        """What Back or a reload needs besides the address."""
        return ""

    def turn_to(self, game: Game) -> None:
        turn_to_game(self.app.preferences, game)
        self.app.go(self.destination if self.destination != "roll" else "")

    def shortcut(self) -> None:
        """The R key."""

    def rolls(self) -> Iterable[str]:
        """The ids in the log of those that it shows, which the app then keeps in memory."""
        return ()

    def after_event(self) -> None:
        """Runs after every event and before drawing, to start whatever the view will need."""

    def leave(self) -> None:
        """Stops any work that was for this screen alone."""


class Dialog:
    """Floats above a screen until it is closed."""

    title = ""

    def __init__(self, app: "App") -> None:
        self.app = app

    def view(self) -> Child:
        raise NotImplementedError

    def after_event(self) -> None:
        """Runs after every event and before drawing."""

    def close(self) -> None:
        """Unless another dialog has taken its place."""
        if self.app.dialog is self:
            self.app.close_dialog()


class Connection(Protocol):
    """To an open table. `ui.live` has it."""

    relays: list[str]  # none by link

    @property
    def connected(self) -> bool: ...

    def rolls(self) -> Iterable[str]: ...

    def take_over(self) -> None: ...

    def wake(self) -> None: ...


class Animation(NamedTuple):
    """The latest throw made on this page. Its seed picks the dice's paths, not their faces."""

    seed: int = 0
    moving: bool = False


class App:
    """Every event runs through here, and is followed by one drawing."""

    def __init__(
        self,
        device: Device,
        database: Database,
        preferences: Preferences,
        route: Callable[["App", str], Screen],
    ) -> None:
        self.device, self.preferences, self._route = device, preferences, route
        self.store = Store(database, device.clock.now, self, finish_loading)
        self.notices, self.tumble = Notices(), Animation()
        self.launch: PendingRoll | None = None
        self.screen = Screen(self)
        self.dialog: Dialog | None = None
        self.visits = 0  # of screens, so that each is drawn afresh
        self.update: Callback | None = None
        self.offline_copy = ""
        self.may_be_erased: bool | None = None  # None until the browser has been asked
        self.draw: Callable[[], None] = lambda: None
        self.draw_launch: Callable[[PendingRoll], bool] = lambda launch: False
        self.tell_other_tabs: Callable[[Iterable[Place]], None] = lambda places: None
        self.connection: Connection | None = None
        self.sync_table: Callable[[], None] = lambda: None
        self.keystrokes = Keystrokes(device.clock, self.store, self._handle)
        self._known_fragment = ""
        self._wanted_focus = ""
        self._sought: set[str] = set()  # rolls that are being fetched, or that the log lacks
        self._fetches = 0
        self._tasks: set[asyncio.Task[None]] = set()

    def run(self, command: Callback = lambda: None) -> None:
        """No failure reaches the user as a traceback."""
        try:
            self._run(command)
        except NotRead as missing:
            self.spawn(self._try_again(missing.group, lambda: None))

    async def _try_again(self, group: str, command: Callback) -> None:
        try:
            await self.store.read_more(group)
        except StorageError:
            await asyncio.sleep(_RETRY_SECONDS)
        self.run(command)

    def _did(self, command: Callback) -> bool:
        """False if it must wait for old records. An action that lacks them changes nothing."""
        try:
            if isinstance(outcome := command(), Awaitable):
                self.spawn(outcome)
        except NotRead as missing:
            self.spawn(self._try_again(missing.group, command))
            return False
        return True

    def _run(self, command: Callback) -> None:
        self._finish_launch()
        try:
            if not self._did(command):
                return
            if self.launch and self.draw_launch(self.launch):  # all else waits for the painting
                return
            self._finish_launch()
            self.sync_table()
            self._fetch_missing_rolls()
            self.screen.after_event()
            if self.dialog:
                self.dialog.after_event()
        except NotRead:
            raise
        except Exception as error:
            self.show_error(error)
        self.draw()
        self._publish()

    def catch_up(self) -> None:
        """Draws after work in the background, unless this device's own dice are about to land."""
        if not self.tumble.moving:
            self.run()

    def handle(self, command: Callback) -> None:
        """Something that the user did, which outdates the last complaint."""
        self.keystrokes.finish()
        self._handle(command)

    def _handle(self, command: Callback) -> None:
        if self.notices.toast and self.notices.toast.error:
            self.notices.toast = None
        if self.connection:
            self.connection.take_over()
        self.run(command)

    def spawn(self, work: Awaitable[object]) -> None:
        async def finish() -> None:
            try:
                await work
            except Exception as error:
                self.show_error(error)
            self.catch_up()

        task = asyncio.ensure_future(finish())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def settled(self) -> None:
        while self._tasks:
            await asyncio.wait(self._tasks)
        await self.store.queue.settled()

    def after(self, seconds: float, command: Callback) -> None:
        self.device.clock.later(seconds, lambda: self.run(command))

    def show_error(self, error: Exception) -> None:
        text = str(error) if isinstance(error, Refused) else _UNEXPECTED
        if isinstance(error, RollError):
            text = error.labelled
        elif not isinstance(error, Refused):
            self.device.page.report("".join(traceback.format_exception(error)))
        self.notices.show(Toast(text, error=True))

    def notify(self, text: str, offer: str = "", accept: Callback | None = None) -> None:
        toast = Toast(text, offer=offer, accept=accept)
        self.notices.show(toast)
        self.after(
            _OFFER_SECONDS if accept else _TOAST_SECONDS, lambda: self.notices.dismiss(toast)
        )

    def do(self, intent: Intent, undoable_as: str = "") -> Change:
        """`undoable_as` says what it does. That is shown only if it did anything."""
        change = self.store.do(intent)
        if undoable_as and change.after:
            self.offer_undo(undoable_as, undo_of(change.journal))
        elif undoable_as:
            self.notify(NOTHING_CHANGED)
        return change

    def submit(self, command: commands.Command, undoable_as: str = "") -> Change:
        """Does something in play. At a table that this device has joined, the GM is sent it."""
        from ui.state.play.submit import submit

        table = joined_table(self.preferences, self.store)
        sender = commands.Sender(table=table["id"] if table else "")
        return self.do(submit(sender, command), undoable_as)

    def offer_undo(self, text: str, done: Undo) -> None:
        left = as_left(self.store, done)
        undoable = Undoable(text, undo(done, left), [*keys_in(done, LOG.name), *left.answers])
        self.notices.keep(undoable)
        self.notify(text, "Undo", partial(self.undo, undoable))

    def undo(self, undoable: Undoable) -> None:
        was_undone = self.store.do(undoable.intent).after
        self.notices.forget(undoable)
        self.notify(f"Undone: {undoable.text}" if was_undone else _CHANGED_SINCE)

    def follow_address(self) -> None:
        self._open(self.device.page.fragment())

    def go(self, fragment: str, new_entry: bool = True, memory: str = "") -> None:
        self.device.page.show_fragment(fragment, memory, new_entry)
        self._open(fragment)

    def show(self, screen: Screen, fragment: str) -> None:
        """For a screen that no address can open. A reload leads to `fragment`."""
        self.go(fragment)
        self.screen = screen

    def replace_screen(self, screen: Screen) -> None:
        """At the same address."""
        self.screen, self.visits = screen, self.visits + 1

    def open(self, dialog: Dialog) -> None:
        self.dialog = dialog

    def close_dialog(self) -> None:
        self.dialog = None

    def focus_once_drawn(self, selector: str) -> None:
        self._wanted_focus = selector

    def records_changed(self) -> None:
        if self.visits:
            self._evict_old_rolls()
            self.run()

    def records_saved(self, places: Iterable[Place]) -> None:
        self.tell_other_tabs(places)
        self._evict_old_rolls()

    def edit_lost(self, place: Place) -> None:
        noun = COLLECTIONS[place.collection].noun
        self.show_error(Refused(f"That {noun} was deleted in another tab, so this was not saved."))

    def _finish_launch(self) -> None:
        launch, self.launch = self.launch, None
        try:
            if launch:
                self._did(launch.rest)
        except Exception as error:
            self.show_error(error)

    @property
    def is_fetching(self) -> bool:
        """Whether rolls that the screen shows are still being read from the log."""
        return self._fetches > 0

    def _rolls_on_show(self) -> set[str]:
        return {*self.screen.rolls(), *(self.connection.rolls() if self.connection else ())}

    def _fetch_missing_rolls(self) -> None:
        async def fetch() -> None:
            try:
                await self.store.fetch_rolls(missing)
            finally:
                self._fetches -= 1
            self._sought.difference_update(self.store.texts(LOG.name))

        if missing := self._rolls_on_show().difference(self.store.texts(LOG.name), self._sought):
            self._sought |= missing
            self._fetches += 1
            self.spawn(fetch())

    def _evict_old_rolls(self) -> None:
        def in_use() -> list[str]:
            undoable = (key for each in self.notices.undoable for key in each.rolls)
            return [*self.preferences.get(TRAY), *undoable, *self._rolls_on_show()]

        if not self.dialog:  # which may show any roll
            with suppress(NotRead):
                self.store.evict_old_rolls(in_use)

    def _open(self, fragment: str) -> None:
        self._known_fragment = self.device.page.fragment()
        self.screen.leave()
        self.store.recalled.clear()
        self._sought.clear()
        self.dialog = self.notices.toast = None
        self.screen = self._route(self, fragment)
        self.visits += 1

    def _publish(self) -> None:
        page = self.device.page
        if selector := self._wanted_focus:
            self._wanted_focus = ""
            page.focus(selector)
        # The browser changes the address a moment before it says so.
        link_is_opening = page.fragment() != self._known_fragment
        if not link_is_opening and (address := self.screen.address()):
            page.show_fragment(address, self.screen.memory())
            self._known_fragment = page.fragment()
