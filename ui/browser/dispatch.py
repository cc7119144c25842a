"""Passes the document's events to the handlers of nodes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import Any

from ui.app import App
from ui.browser.dom import Renderer
from ui.browser.events import listen
from ui.browser.files import ChosenFile
from ui.controls.nodes import Callback, Node
from ui.controls.taps import Tap, TapGuard


@contextmanager
def _scroll_held(control: Any) -> Iterator[None]:
    """Were what lies below a control to shrink, its scroller would slip back and move it."""
    scroller = control.closest(".scroller")
    content = scroller and scroller.firstElementChild
    if content:
        below = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight
        content.style.minHeight = f"{content.offsetHeight - below}px" if scroller.scrollTop else ""
    yield
    if content and not control.isConnected:
        content.style.minHeight = ""


class Dispatcher:
    """Finds the handler for each event. It listens on the root, so elements need no proxies."""

    def __init__(self, renderer: Renderer, app: App) -> None:
        self._renderer, self._app, self._run, self._guard = renderer, app, app.handle, TapGuard()
        listeners = {
            "click": self._click,
            "mousedown": self._press,
            "keydown": self._key,
            "input": self._value,
            "change": self._value,
            "close": self._plain,
            "focusin": self._plain,
            "focusout": self._leave,
        }
        for name, listener in listeners.items():
            listen(renderer.element, name, partial(self._hear, listener), True)

    def _hear(self, listener: Callable[[Any], None], event: Any) -> None:
        if not self._renderer.busy:  # removing a focused input raises events too
            listener(event)

    def _node(self, element: Any, handler: str, bubbles: bool = False) -> Node | None:
        while element := element.closest("[data-on]"):
            node = self._renderer.node_of(element)
            if node and handler in node.handlers:
                return node
            if not bubbles:
                break
            element = element.parentElement
        return None

    def _command(self, command: Callback) -> None:
        """What the user asks for outright may change even the field that has the focus."""
        self._run(command)
        self._renderer.restore_value()

    def _click(self, event: Any) -> None:
        node = self._node(event.target, "click")
        if not node:
            self._tap_on_field(event)
            return
        if node.tag == "a":
            event.preventDefault()
        point = (event.clientX, event.clientY)
        tap = Tap(event.timeStamp, point, node.number, "data-repeatable" in node.attributes)
        by_keyboard = not event.detail
        if node.attributes.get("aria-disabled") != "true" and (
            by_keyboard or self._guard.admits(tap)
        ):
            with _scroll_held(node.element) if tap.repeatable else nullcontext():
                self._command(node.handlers["click"])

    def _press(self, event: Any) -> None:
        """Safari leaves the focus in a field when a button is tapped."""
        if event.target.closest("button, a"):
            self._app.keystrokes.finish()
        self._tap_on_field(event)

    def _tap_on_field(self, event: Any) -> None:
        """A stray second tap must not bring up a keyboard, a menu or a choice of file."""
        if event.detail and event.target.closest("input, select, textarea, label"):
            tap = Tap(event.timeStamp, (event.clientX, event.clientY), "a field", repeatable=True)
            if not self._guard.admits(tap):
                event.preventDefault()

    def _key(self, event: Any) -> None:
        if getattr(event, "key", "") != "Enter" or event.isComposing:
            return
        if event.repeat:
            if event.target.tagName != "TEXTAREA":
                event.preventDefault()
        elif event.target.tagName == "INPUT" and (node := self._node(event.target, "enter", True)):
            event.preventDefault()
            self._command(node.handlers["enter"])

    def _value(self, event: Any) -> None:
        element = event.target
        if not (node := self._node(element, event.type)):
            return
        handler = node.handlers[event.type]
        if element.type != "file":
            run = self._app.keystrokes.handle if event.type == "input" else self._run
            run(partial(handler, element.value))
            if node.tag == "select":
                self._renderer.restore_value(element)
        elif element.files.length:
            self._run(partial(handler, ChosenFile(element.files.item(0))))
            element.value = ""  # so that choosing the same file again is a change

    def _leave(self, event: Any) -> None:
        self._renderer.restore_value(event.target)
        self._app.keystrokes.finish()

    def _plain(self, event: Any) -> None:
        if node := self._node(event.target, event.type):
            self._run(node.handlers[event.type])
