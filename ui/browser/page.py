"""The document, its address, and what the device prefers."""

from collections.abc import Callable
from typing import Any

from pyscript import document, window
from pyscript.ffi import create_proxy, to_js

from ui.browser.events import listen
from ui.browser.history import entry_memory as entry_memory
from ui.browser.history import fragment as fragment
from ui.browser.history import show_fragment as show_fragment
from ui.browser.network import network_address

_EDITING = "input, textarea, select"


def _is_loopback() -> bool:
    host = str(window.location.hostname)
    return host in ("localhost", "[::1]", "0.0.0.0") or host.startswith("127.")


def address_of(text: str) -> str:
    """The full address of a fragment, on the network where `serve --lan` gives one."""
    on_network = _is_loopback() and network_address()
    return f"{on_network or window.location.origin + window.location.pathname}#{text}"


def opens_only_here() -> bool:
    return _is_loopback() and not network_address()


def on_return(handler: Callable[[], object]) -> None:
    """The page has come back into view."""
    listen(document, "visibilitychange", lambda event: document.hidden or handler())


def on_launch(handler: Callable[[str], object]) -> None:
    """An installed app is handed a link's fragment in its running window."""

    def launched(launch: Any) -> None:
        handler(str(launch.targetURL or "").partition("#")[2])

    if queue := getattr(window, "launchQueue", None):
        queue.setConsumer(create_proxy(launched))


def on_online(handler: Callable[[], object]) -> None:
    """The device has a network again, or another one."""
    listen(window, "online", lambda event: handler())
    if connection := getattr(window.navigator, "connection", None):
        listen(connection, "typechange", lambda event: handler())


def follow_the_keyboard() -> None:
    """Tells the stylesheet which part of the page is in sight, unless that is due to zooming."""
    seen, style = window.visualViewport, document.documentElement.style

    def measure(event: object) -> None:
        is_covered = abs(seen.scale - 1) < 0.01 and seen.height < window.innerHeight - 1
        style.setProperty("--seen-top", f"{seen.offsetTop}px" if is_covered else "")
        style.setProperty("--seen-height", f"{seen.height}px" if is_covered else "")
        if is_covered and (field := document.activeElement.closest("dialog .field")):
            field.scrollIntoView(to_js({"block": "nearest"}))

    listen(seen, "resize", measure)
    listen(seen, "scroll", measure)


def on_key(letter: str, handler: Callable[[], object]) -> None:
    """A bare letter, pressed outside any text field or dialog."""

    def pressed(event: Any) -> None:
        if getattr(event, "key", "").lower() == letter and not event.repeat:
            held = event.ctrlKey or event.metaKey or event.altKey
            if not held and not event.target.closest(f"{_EDITING}, dialog"):
                handler()

    listen(document.body, "keydown", pressed)


def on_paste(handler: Callable[[str], object]) -> None:
    """Text pasted outside any text field."""

    def pasted(event: Any) -> None:
        if not document.activeElement.closest(_EDITING):
            handler(event.clipboardData.getData("text"))

    listen(document, "paste", pasted)


def dress(title: str, look: str, live: str) -> None:
    document.title = f"{title} · Dicecall"
    document.documentElement.dataset.look = look
    if live:
        document.body.dataset.live = live
    else:
        document.body.removeAttribute("data-live")


def python_started() -> None:
    document.body.dataset.python = "started"


def become_ready() -> None:
    document.getElementById("splash").remove()
    document.body.dataset.state = "ready"


def fail_to_start() -> None:
    window.dicecallFailed("start")


def focus(selector: str) -> None:
    if element := document.querySelector(selector):
        element.focus()


def prefers_stillness() -> bool:
    return bool(window.matchMedia("(prefers-reduced-motion: reduce)").matches or document.hidden)


def fade_dialog() -> bool:
    """Makes way for dice. False if no dialog is open."""
    if dialog := document.querySelector("dialog"):
        dialog.dataset.tumbling = "soon"
    return bool(dialog)


def restore_dialog() -> None:
    if dialog := document.querySelector("dialog"):
        dialog.removeAttribute("data-tumbling")


def report(text: str) -> None:
    window.console.error(text)
