"""Tells a built site which relay to use. It needs no rebuild, so an installed copy can do it."""

import base64
import hashlib
import html
import re
from collections.abc import Mapping

from .errors import CommandError

_ADDRESS = re.compile(
    r"(?P<origin>(?P<scheme>https?)://(?P<host>[a-z0-9]([a-z0-9.-]*[a-z0-9])?)(:[0-9]{1,5})?)"
    r"(?P<path>(/[\w~-][\w.~-]*)*)/?",
    re.ASCII | re.IGNORECASE,
)


def relay_address(text: str) -> str:
    """Strict, because it goes into the page's security policy."""
    found = _ADDRESS.fullmatch(text.strip())
    if not found:
        raise CommandError(
            f"--relay takes the address of an ntfy server, such as https://ntfy.sh, not {text!r}."
        )
    return found["origin"].lower() + found["path"]


def integrity(content: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()


def with_relay(files: Mapping[str, bytes], relay: str, address: str = "") -> dict[str, bytes]:
    """`relay` is an address, or a path on the site's own origin. `address` is for shared links."""
    old = files["index.html"]
    settings = {"relay": relay, "address": address}
    tags = "".join(
        f'<meta name="dicecall-{name}" content="{html.escape(value)}">\n'
        for name, value in settings.items()
        if value
    )
    allowed = f" {relay}/" if "://" in relay else ""
    page = old.decode().replace("connect-src 'self'", f"connect-src 'self'{allowed}", 1)
    new = page.replace("<title>", f"{tags}<title>", 1).encode()
    # The offline copy knows the page by its hash, and keeps each build in a cache of its own.
    worker = files["service-worker.js"].decode().replace(integrity(old), integrity(new), 1)
    build = hashlib.sha256(worker.encode()).hexdigest()[:12]
    worker = re.sub(r'const BUILD = "\w+"', f'const BUILD = "{build}"', worker, count=1)
    return {**files, "index.html": new, "service-worker.js": worker.encode()}
