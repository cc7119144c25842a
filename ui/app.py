"""The running page: the current screen, what floats above it, and the loop from event to render."""

import asyncio
import traceback
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from rules.errors import RollError

from .browser import page
from .browser.dom import Renderer
from .browser.events import later
from .browser.indexed_db import ask_to_persist
from .browser.nodes import Action, Child
from .state.drafts import Drafts
from .state.preferences import Preferences
from .state.store import Store
from .state.untrusted import Refused
from .widgets.frame import frame

_TOAST_SECONDS = 5
_UNEXPECTED = "Something went wrong there. What you have saved is safe; please try again."


class Screen:
    title = ""
    section = "roll"  # its tab in the navigation
    look = ""  # empty keeps the last one

    def __init__(self, app: "App") -> None:
        self.app = app

    def view(self) -> Child:
        raise NotImplementedError

    def address(self) -> str:
        """The fragment that would bring this screen back, if it differs from the one opened."""
        return ""

    def memory(self) -> str:
        """What Back or a reload needs besides the address."""
        return ""

    def shortcut(self) -> None:
        """The R key."""

    def data_changed(self, table: str) -> None:
        """Stored records have changed, perhaps in another tab."""


class Dialog(NamedTuple):
    title: str
    view: Callable[[], Child]


class Toast(NamedTuple):
    text: str
    error: bool = False
    undo: Action | None = None


class App:
    def __init__(
        self,
        store: Store,
        preferences: Preferences,
        route: Callable[["App", str], Screen],
        storage_blocked: str,
    ) -> None:
        self.store, self.preferences, self.drafts = store, preferences, Drafts(preferences)
        self.storage_blocked = storage_blocked
        self.screen = Screen(self)
        self.dialog: Dialog | None = None
        self.toast: Toast | None = None
        self.undoable: Toast | None = None
        self.announcement = (0, "")
        self.update: Action | None = None
        self.may_be_erased = False
        self.dismissed: set[str] = set()
        self._asked_to_persist = False
        self._route = route
        self._known_fragment = ""
        self._renderer = Renderer("app", self.run)
        self._tasks: set[asyncio.Task[None]] = set()
        self._dressed = ("", "mist")
        self._after_render: list[Action] = []
        self._rendering = False
        store.on_change = lambda table: self.run(lambda: self.screen.data_changed(table), False)

    def run(self, action: Action, by_user: bool = True) -> None:
        """Every event comes through here, so no failure reaches the user as a traceback."""
        if self._rendering:  # such as the change event of an input that is being removed
            return
        if by_user and self.toast and self.toast.error:
            self.toast = None
        try:
            outcome = action()
            if isinstance(outcome, Awaitable):
                self.spawn(outcome)
        except Exception as error:
            self._complain(error)
        self.render()

    def spawn(self, work: Awaitable[object]) -> None:
        async def finish() -> None:
            try:
                await work
            except Exception as error:
                self._complain(error)
            self.render()

        task = asyncio.ensure_future(finish())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def after(self, seconds: float, action: Action) -> asyncio.TimerHandle:
        return later(seconds, lambda: self.run(action, by_user=False))

    def _complain(self, error: Exception) -> None:
        expected = isinstance(error, Refused | RollError)
        if not expected:
            page.report("".join(traceback.format_exception(error)))
        self.toast = Toast(str(error) if expected else _UNEXPECTED, error=True)

    def render(self) -> None:
        self._rendering = True
        try:
            try:
                content = self.screen.view(), self.dialog.view() if self.dialog else None
            except Exception as error:
                self._complain(error)
                content, self.dialog = (None, None), None
            self._renderer.render(frame(self, *content))
        finally:
            self._rendering = False
        dress = (self.screen.title, self.screen.look or self._dressed[1])
        if dress != self._dressed:
            self._dressed = dress
            page.dress(*dress)
        while self._after_render:
            self._after_render.pop(0)()
        # The browser changes the address a moment before it says so.
        link_is_opening = page.fragment() != self._known_fragment
        if not link_is_opening and (address := self.screen.address()):
            page.show_fragment(address, self.screen.memory())
            self._known_fragment = page.fragment()

    def once_drawn(self, action: Action) -> None:
        self._after_render.append(action)

    def follow_address(self) -> None:
        self._open(page.fragment())

    def go(self, fragment: str) -> None:
        page.show_fragment(fragment, new_entry=True)
        self._open(fragment)

    def _open(self, fragment: str) -> None:
        self._known_fragment = page.fragment()
        if self.screen.title:  # but for the first screen, where the browser sees to both
            self.once_drawn(page.scroll_to_top)
            self.once_drawn(lambda: page.focus_if_lost("h1"))
        self.dialog = None
        self.toast = None
        self.may_be_erased = self.may_be_erased and not self.option("told-of-erasure")
        self.screen = self._route(self, fragment)

    def open_dialog(self, title: str, view: Callable[[], Child]) -> None:
        self.dialog, self.toast = Dialog(title, view), None

    def close_dialog(self) -> None:
        self.dialog = None

    def notify(self, text: str, undo: Action | None = None) -> None:
        """One that can be undone stays until it is dismissed, or another such replaces it."""
        toast = Toast(text, undo=undo)
        self.announce(text)
        if undo:
            self.toast, self.undoable = None, toast
        else:
            self.toast = toast
            self.after(_TOAST_SECONDS, lambda: self.dismiss(toast))

    def dismiss(self, toast: Toast) -> None:
        if self.toast is toast:
            self.toast = None
        if self.undoable is toast:
            self.undoable = None

    def announce(self, text: str) -> None:
        self.announcement = (self.announcement[0] + 1, text)

    def option(self, name: str, default: bool = False) -> bool:
        return self.preferences.get(name, bool, default)

    def press_shortcut(self) -> None:
        if self.option("shortcut", True):
            self.screen.shortcut()

    def offer_update(self, update: Action) -> None:
        self.update = update
        self.render()

    async def apply_update(self) -> None:
        await self.store.outbox.settled()
        if self.update and not self.store.outbox.failure:
            self.update()

    def protect_data(self) -> None:
        """Asked once there is something worth keeping, since some browsers prompt for it."""

        async def ask() -> None:
            if not await ask_to_persist() and not self.option("told-of-erasure"):
                self.may_be_erased = True

        if not self._asked_to_persist and not self.storage_blocked:
            self._asked_to_persist = True
            self.spawn(ask())
