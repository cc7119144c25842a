"""The relays, and the crypto library. Nothing here runs until a table is started or joined."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from pyodide.ffi import JsException
from pyscript import document, window
from pyscript.ffi import create_proxy, to_js

from ui.state.formats.untrusted import Refused

if TYPE_CHECKING:
    from ui.state.table.keys import Crypto

_POST_MS = 10_000


def _setting(name: str) -> str:
    meta = document.querySelector(f'meta[name="dicecall-{name}"]')
    return str(meta.content) if meta else ""


@cache
def relays() -> list[str]:
    """The addresses of those that the site was built with."""
    named = _setting("relays").split()
    return [str(window.URL.new(each, document.baseURI).href).removesuffix("/") for each in named]


def network_address() -> str:
    return _setting("address")


def listen(
    relay: str, topic: str, since: str, listener: Callable[..., object]
) -> Callable[[], object]:
    source = window.EventSource.new(f"{relay}/{topic}/sse?since={quote(since, safe='')}")

    def on_event(event: Any) -> None:
        if event.type == "error":
            source.close()  # the browser would try again from the same place
        if event.type != "message":
            listener(str(event.type))
            return
        with suppress(ValueError, RecursionError):
            match json.loads(event.data):
                case {"id": str(message_id), "message": str(text)} if len(message_id) <= 64:
                    listener("message", message_id, text)

    proxy, events = create_proxy(on_event), ("open", "message", "keepalive", "error")
    for name in events:
        source.addEventListener(name, proxy)

    def hang_up() -> None:
        source.close()
        for name in events:
            source.removeEventListener(name, proxy)
        proxy.destroy()

    return hang_up


async def post(relay: str, topic: str, text: str) -> tuple[int, int, int]:
    options = {"method": "POST", "body": text, "credentials": "omit"}
    options["signal"] = window.AbortSignal.timeout(_POST_MS)
    try:
        response = await window.fetch(f"{relay}/{topic}?firebase=no", to_js(options))
        body = await response.text()
    except JsException:
        return 0, 0, 0
    seconds = str(response.headers.get("Retry-After"))
    wait = 1000 * int(seconds) if re.fullmatch("[0-9]{1,9}", seconds) else 0
    with suppress(ValueError, RecursionError):
        match json.loads(body):
            case {"code": int(code)}:
                return response.status, code, wait
    return response.status, 0, wait


class _Noble:
    def __init__(self, library: Any) -> None:
        self._library = library

    def _call(self, name: str, *arguments: bytes) -> Any:
        # Hex is many times cheaper to hand over than a buffer, at these sizes.
        return self._library.call(name, *(each.hex() for each in arguments))

    def _bytes(self, name: str, *arguments: bytes) -> bytes:
        return bytes.fromhex(self._call(name, *arguments) or "")

    def signing_key(self, secret: bytes) -> bytes:
        return self._bytes("signingKey", secret)

    def sign(self, secret: bytes, message: bytes) -> bytes:
        return self._bytes("sign", secret, message)

    def verify(self, public: bytes, message: bytes, signature: bytes) -> bool:
        return self._call("verify", public, message, signature) is True

    def exchange_key(self, secret: bytes) -> bytes:
        return self._bytes("exchangeKey", secret)

    def agree(self, secret: bytes, public: bytes) -> bytes | None:
        return self._bytes("agree", secret, public) or None

    def encrypt(self, key: bytes, nonce: bytes, plain: bytes) -> bytes:
        return self._bytes("encrypt", key, nonce, plain)

    def decrypt(self, key: bytes, nonce: bytes, sealed: bytes) -> bytes | None:
        return self._bytes("decrypt", key, nonce, sealed) or None


async def load_crypto() -> "Crypto":
    try:
        return _Noble(await window.dicecallCrypto())
    except JsException:
        raise Refused("Part of Dicecall could not be downloaded. Check your connection.") from None


class _WakeLock:
    """A browser drops it whenever the page is hidden, and plain http has none.

    Safari refuses it until a page has asked within a tap, so asking again must cost little.
    """

    def __init__(self) -> None:
        self._held: Any = None
        self._wanted = self._asking = False
        self._on_refusal: Callable[[], object] = lambda: None

    def want(self, wanted: bool, on_refusal: Callable[[], object] = lambda: None) -> None:
        """Only a refusal within a tap is reported, since any other may yet be overturned."""
        self._wanted = wanted
        tapped = getattr(getattr(window.navigator, "userActivation", None), "isActive", False)
        if self._held and not self._held.released:
            if not wanted:
                self._held.release()
                self._held = None
        elif wanted and not hasattr(window.navigator, "wakeLock"):
            on_refusal()
        elif wanted and not self._asking:
            self._asking, self._on_refusal = True, on_refusal if tapped else lambda: None
            window.navigator.wakeLock.request("screen").then(self._granted, self._refused)

    def _granted(self, lock: Any) -> None:
        self._held, self._asking = lock, False
        if not self._wanted:
            self.want(False)

    def _refused(self, error: object) -> None:
        self._asking = False
        self._on_refusal()


keep_awake = _WakeLock().want
