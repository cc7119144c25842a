"""Registers the service worker, and says when a new build is waiting."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from pyodide.ffi import JsException
from pyscript import document, window
from pyscript.ffi import create_proxy, to_js

from .events import listen

_SCRIPT = "service-worker.js"


def _script_url() -> Any:
    trusted_types = getattr(window, "trustedTypes", None)
    if not trusted_types:
        return _SCRIPT
    rules = to_js({"createScriptURL": create_proxy(lambda *_: _SCRIPT)})
    return trusted_types.createPolicy("dicecall-worker", rules).createScriptURL("")


async def keep_offline(on_update: Callable[[Callable[[], None]], None]) -> None:
    """`on_update` is given the action that switches to the new build."""
    try:
        workers = window.navigator.serviceWorker
        registration = await workers.register(_script_url())
    except (JsException, AttributeError):
        return  # plain http, or site data is blocked
    if not registration:
        return

    def update() -> None:
        if registration.waiting:
            listen(workers, "controllerchange", lambda event: window.location.reload())
            registration.waiting.postMessage("take over")
        else:  # another tab has switched already
            window.location.reload()

    def look(event: Any = None) -> None:
        if registration.waiting and workers.controller:
            on_update(update)

    def watch(event: Any = None) -> None:
        if registration.installing:
            listen(registration.installing, "statechange", look)

    async def check(event: Any) -> None:
        # An installed app can stay open for days without a navigation.
        if not document.hidden and window.navigator.onLine:
            with suppress(JsException):
                await registration.update()

    listen(registration, "updatefound", watch)
    listen(document, "visibilitychange", check)
    watch()
    look()
    if workers.controller:
        workers.controller.postMessage("started")
