"""Fetches a bundled library the first time that it is needed."""

import sys
from pathlib import Path

from pyodide.ffi import JsException
from pyscript import window

from ..state.untrusted import Refused


async def load(name: str) -> None:
    path = f"/lib/{name}.zip"
    if path in sys.path:
        return
    try:
        content = (await window.dicecallLibrary(name)).to_bytes()
    except JsException:
        raise Refused("Part of Dicecall could not be downloaded. Check your connection.") from None
    if path not in sys.path:
        Path(path).write_bytes(content)
        sys.path.append(path)
