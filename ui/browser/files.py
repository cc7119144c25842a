"""Making a file, reading a chosen one, and fetching a bundled library."""

import sys
from collections.abc import AsyncIterator, Awaitable
from typing import Any

from pyodide.ffi import JsException
from pyscript import document, window
from pyscript.ffi import to_js

from ui.browser.clock import later
from ui.browser.sharing import succeeds
from ui.state.formats.untrusted import Refused

_PART_LETTERS = 200_000
_CHUNK_BYTES = 128_000


class BlobFile:
    def __init__(self, name: str, media_type: str, parts: list[Any]) -> None:
        self._file = window.File.new(to_js(parts), name, to_js({"type": media_type}))
        self.name, self.size = name, int(self._file.size)

    def download(self) -> None:
        link = document.createElement("a")
        link.href, link.download = window.URL.createObjectURL(self._file), self.name
        link.click()
        later(60, lambda: window.URL.revokeObjectURL(link.href))

    def _as_shared(self) -> Any:
        # Chromium shares only a few types of file, and JSON is not among them.
        text = to_js({"type": "text/plain"})
        return to_js({"files": [window.File.new(to_js([self._file]), f"{self.name}.txt", text)]})

    def can_share(self) -> bool:
        can_share = getattr(window.navigator, "canShare", None)
        return bool(can_share and can_share(self._as_shared()))

    def share(self) -> Awaitable[bool]:
        return succeeds(window.navigator.share(self._as_shared()))

    async def text(self) -> str:
        return str(await self._file.text())


async def make(name: str, media_type: str, pieces: AsyncIterator[str]) -> BlobFile:
    """Each part is handed to the browser as it fills, so the whole is never in memory."""
    parts, waiting, letters = [], [], 0
    async for piece in pieces:
        waiting.append(piece)
        letters += len(piece)
        if letters > _PART_LETTERS:
            parts.append(window.Blob.new(to_js(["".join(waiting).encode()])))
            waiting, letters = [], 0
    return BlobFile(name, media_type, [*parts, "".join(waiting).encode()])


class ChosenFile:
    def __init__(self, file: Any) -> None:
        self._file, self.name, self.size = file, str(file.name), int(file.size)

    async def chunks(self) -> AsyncIterator[bytes]:
        for start in range(0, self.size, _CHUNK_BYTES):
            try:
                content = await self._file.slice(start, start + _CHUNK_BYTES).arrayBuffer()
            except JsException:
                raise Refused("The browser could not read it.") from None
            yield content.to_bytes()


async def ask_to_persist() -> bool:
    """Whether the browser promises not to erase this site's data by itself."""
    try:
        return bool(await window.navigator.storage.persist())
    except (JsException, AttributeError):
        return False


async def load_library(name: str) -> None:
    path = f"/lib/{name}.zip"
    if path in sys.path:
        return
    try:
        content = (await window.dicecallLibrary(name)).to_bytes()
    except JsException:
        raise Refused("Part of Dicecall could not be downloaded. Check your connection.") from None
    if path not in sys.path:
        with open(path, "wb") as library:
            library.write(content)
        sys.path.append(path)
