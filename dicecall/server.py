"""Serves the site from memory, compressed and cached as GitHub Pages would, with a relay."""

import errno
import gzip
import mimetypes
import socket
import zlib
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit
from weakref import WeakSet

from . import relay
from .errors import CommandError
from .relayed import with_relays
from .site import site_files

# Python's own table, since a system's may not know modules or WebAssembly.
_TYPES = mimetypes.MimeTypes()
_TYPES.add_type("font/woff2", ".woff2")
_ALREADY_COMPRESSED = (".pack", ".png", ".woff2")


@lru_cache(maxsize=256)
def gzipped(content: bytes) -> bytes:
    return gzip.compress(content, 6)


@lru_cache(maxsize=256)
def _tag(content: bytes) -> str:
    return f'"{zlib.crc32(content):x}-{len(content):x}"'


class SiteServer(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, address: tuple[str, int], files: Mapping[str, bytes]) -> None:
        self.files = files
        self.relay: relay.Relay | None = None
        self._connections: WeakSet[socket.socket] = WeakSet()
        super().__init__(address, SiteHandler)

    def get_request(self) -> tuple[socket.socket, object]:
        connection, address = super().get_request()
        self._connections.add(connection)
        return connection, address

    def server_close(self) -> None:
        if self.relay:
            self.relay.close()
        for connection in self._connections:  # or those kept alive would go on being served
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
        super().server_close()


class SiteHandler(BaseHTTPRequestHandler):
    server: SiteServer
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with suppress(ConnectionError):  # browsers drop connections freely
            super().handle()

    def do_HEAD(self) -> None:
        self.send_head()

    def do_GET(self) -> None:
        if not relay.stream(self, self.server.relay):
            self.wfile.write(self.send_head())

    def do_POST(self) -> None:
        relay.take_post(self, self.server.relay)

    def send_head(self) -> bytes:
        path = unquote(urlsplit(self.path).path)
        name = (path + "index.html" if path.endswith("/") else path).removeprefix("/")
        content = self.server.files.get(name)
        if content is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return b""
        tag = _tag(content)
        if self.headers.get("If-None-Match") == tag:
            self.send_response(HTTPStatus.NOT_MODIFIED)
            self.end_headers()
            return b""
        self.send_response(HTTPStatus.OK)
        self.send_header("ETag", tag)
        self.send_header("Content-Type", _TYPES.guess_type(name)[0] or "application/octet-stream")
        self.send_header("Cache-Control", "no-cache" if name == "index.html" else "max-age=600")
        accepted = self.headers.get("Accept-Encoding", "")
        if "gzip" in accepted and not name.endswith(_ALREADY_COMPRESSED):
            content = gzipped(content)
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        return content

    def log_message(self, format: str, *args: object) -> None:
        """Stays quiet, so that the address remains the last thing printed."""


def _network_address() -> str:
    # Connecting a datagram socket only picks a route. It sends nothing.
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe, suppress(OSError):
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return socket.gethostname()


def _is_listening(port: int) -> bool:
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=0.2):
        return True
    return False


def _bind(port: int, lan: bool) -> SiteServer:
    if not 0 <= port <= 65535:
        raise CommandError("--port takes a number from 0 to 65535.")
    try:
        # Windows lets a second server bind a busy port, and so does macOS if only one has --lan.
        if port and _is_listening(port):
            raise OSError(errno.EADDRINUSE, "in use")
        return SiteServer(("0.0.0.0" if lan else "127.0.0.1", port), {})
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else f"failed ({error.strerror})"
        raise CommandError(f"Port {port} {cause}. Choose another with --port.") from None


def serve(port: int, lan: bool, relays: list[str] | None = None) -> None:
    """With no list of `relays`, it is one itself."""
    with _bind(port, lan) as server, suppress(KeyboardInterrupt):
        address = f"http://{_network_address()}:{server.server_port}/" if lan else ""
        server.files = with_relays(
            site_files(), [relay.PATH] if relays is None else relays, address
        )
        server.relay = relay.Relay() if relays is None else None
        print(f"Dicecall is at http://127.0.0.1:{server.server_port}/ (Ctrl+C stops it)")
        if lan:
            print(f"On this network: {address}")
        print(end="", flush=True)
        server.serve_forever()
