"""Saving a file, and reading a chosen one."""

from collections.abc import Callable
from typing import Any

from pyodide.ffi import JsException
from pyscript import document, window
from pyscript.ffi import to_js

from ..state.untrusted import Refused
from .events import later


def save(name: str, content: bytes, media_type: str) -> None:
    blob = window.Blob.new(to_js([content]), to_js({"type": media_type}))
    link = document.createElement("a")
    link.href, link.download = window.URL.createObjectURL(blob), name
    link.click()
    later(60, lambda: window.URL.revokeObjectURL(link.href))


async def read(file: Any, check_size: Callable[[int], None]) -> bytes:
    check_size(file.size)
    try:
        return bytes((await file.arrayBuffer()).to_bytes())
    except JsException:
        raise Refused("The browser could not read it.") from None
