"""The page's address and the browser's history, in which Back closes a dialog.

Opening a dialog adds a *spare* entry on top of the current one. Going back from it closes the
dialog or, if that is closed already, goes back once more. So closing a dialog never has to move
through the history, which could cross with the next navigation.
"""

from collections.abc import Callable
from contextlib import suppress

from pyodide.ffi import JsException
from pyscript import window

from ui.browser.events import listen

_SPARE, _UNDER = "spare", "under"


def fragment() -> str:
    return str(window.location.hash).removeprefix("#")


def _entry() -> tuple[str, str]:
    """This entry's memory, and whether it is a spare or lies under one."""
    state = window.history.state
    memory, _, role = (state if isinstance(state, str) else "").partition("\n")
    return memory, role


class _Latest:
    """The entry that was current before the browser moved."""

    text = memory = role = ""


def _write(text: str, memory: str, role: str, new_entry: bool = False) -> None:
    with suppress(JsException):  # Safari limits how often it may change
        change = window.history.pushState if new_entry else window.history.replaceState
        change(f"{memory}\n{role}", "", f"#{text}")
    _remember()


def _remember() -> None:
    _Latest.text, (_Latest.memory, _Latest.role) = fragment(), _entry()


def entry_memory() -> str:
    """What was kept with this entry of the history. A link from outside has nothing."""
    return _entry()[0]


def show_fragment(text: str, memory: str = "", new_entry: bool = False) -> None:
    """Changes the address without raising an event."""
    moved, (known, role) = text != fragment(), _entry()
    if moved or memory != known:
        _write(text, memory, "" if new_entry and moved else role, new_entry and moved)


def add_spare_entry() -> None:
    memory, role = _entry()
    if role != _SPARE:
        _write(fragment(), memory, _UNDER)
        _write(fragment(), memory, _SPARE, new_entry=True)


def on_navigation(follow: Callable[[], object], close_dialog: Callable[[], bool]) -> None:
    """`close_dialog` returns whether one was open."""
    handled = False

    def moved(event: object) -> None:
        nonlocal handled
        from_a_spare = _Latest.role == _SPARE and _entry()[1] == _UNDER
        handled = from_a_spare and fragment() != _Latest.text
        if from_a_spare:
            _write(_Latest.text, _Latest.memory, "")
            if not close_dialog():
                window.history.back()
        _remember()

    def changed(event: object) -> None:
        nonlocal handled
        if not handled:
            follow()
        handled = False

    _remember()
    listen(window, "popstate", moved)
    listen(window, "hashchange", changed)
