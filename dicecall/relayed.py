"""Tells a built site which relays to use. It needs no rebuild, so an installed copy can do it."""

import base64
import hashlib
import html
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from .errors import CommandError

MAX_RELAYS = 3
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


def relay_addresses(texts: Iterable[str]) -> list[str]:
    """One text may hold several, with spaces or commas between, as a repository variable does."""
    words = (word for text in texts for word in re.split(r"[\s,]+", text) if word)
    addresses = list(dict.fromkeys(map(relay_address, words)))
    if len(addresses) > MAX_RELAYS:
        raise CommandError(f"--relay can be given at most {MAX_RELAYS} times.")
    return addresses


def default_relays() -> list[str]:
    lines = Path(__file__).with_name("relays.txt").read_text("utf-8").splitlines()
    return relay_addresses(line for line in lines if not line.startswith("#"))


def integrity(content: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()


def with_relays(
    files: Mapping[str, bytes], relays: Sequence[str], address: str = ""
) -> dict[str, bytes]:
    """A relay is an address, or a path on the site's own origin. `address` is for shared links."""
    old = files["index.html"]
    settings = {"relays": " ".join(relays), "address": address}
    tags = "".join(
        f'<meta name="dicecall-{name}" content="{html.escape(value)}">\n'
        for name, value in settings.items()
        if value
    )
    allowed = "".join(f" {relay}/" for relay in relays if "://" in relay)
    page = old.decode().replace("connect-src 'self'", f"connect-src 'self'{allowed}", 1)
    new = page.replace("<title>", f"{tags}<title>", 1).encode()
    # The offline copy knows the page by its hash, and keeps each build in a cache of its own.
    worker = files["service-worker.js"].decode().replace(integrity(old), integrity(new), 1)
    build = hashlib.sha256(worker.encode()).hexdigest()[:12]
    worker = re.sub(r'const BUILD = "\w+"', f'const BUILD = "{build}"', worker, count=1)
    return {**files, "index.html": new, "service-worker.js": worker.encode()}
