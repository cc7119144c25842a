"""localStorage, which holds only conveniences and so may fail quietly."""

from contextlib import suppress

from pyodide.ffi import JsException
from pyscript import window


def read(key: str) -> str:
    with suppress(JsException, AttributeError):
        return str(window.localStorage.getItem(key) or "")
    return ""


def write(key: str, text: str) -> None:
    with suppress(JsException, AttributeError):
        window.localStorage.setItem(key, text)
