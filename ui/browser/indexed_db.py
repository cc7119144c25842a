"""The store's database, in IndexedDB."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from pyodide.ffi import JsException
from pyscript import window
from pyscript.ffi import create_proxy, to_js

from ..state.database import Change, StorageError
from ..state.untrusted import Refused
from .events import listen

NAME = "dicecall"
VERSION = 1
_OPEN_TIMEOUT = 5


def _storage_error(cause: str) -> StorageError:
    if "QuotaExceededError" in cause:
        return StorageError("This device’s storage is full.")
    if "VersionError" in cause:
        return StorageError("A newer Dicecall has used this device’s storage. Update this page.")
    return StorageError("This browser refused access to its storage.")


class _Operation:
    """A request or transaction, with proxies that live only until it ends."""

    def __init__(self, target: Any, succeeded: str, failed: str) -> None:
        self.done: asyncio.Future[None] = asyncio.get_event_loop().create_future()
        self.cause = ""
        self._proxies: list[Any] = []
        self.on(target, succeeded, lambda: self._end(None))
        self.on(
            target, failed, lambda: self._end(target.error.name if target.error else self.cause)
        )

    def on(self, target: Any, event: str, action: Callable[[], None]) -> None:
        self._proxies.append(create_proxy(lambda _: action()))
        setattr(target, f"on{event}", self._proxies[-1])

    def _end(self, error: str | None) -> None:
        for proxy in self._proxies:
            proxy.destroy()
        self._proxies.clear()
        if self.done.cancelled():
            return
        if error is None:
            self.done.set_result(None)
        else:
            self.done.set_exception(_storage_error(error))


async def _fail(error: JsException) -> None:
    raise _storage_error(str(error))


class IndexedDatabase:
    def __init__(self, connection: Any) -> None:
        self._connection = connection
        # Letting go allows a newer build, in another tab, to upgrade the database.
        listen(connection, "versionchange", lambda event: connection.close())

    @classmethod
    async def open(cls, tables: Sequence[str]) -> "IndexedDatabase":
        def create_tables() -> None:
            for table in tables:
                request.result.createObjectStore(table)

        try:
            request = window.indexedDB.open(NAME, VERSION)
            opening = _Operation(request, "success", "error")
            opening.on(request, "upgradeneeded", create_tables)
            await asyncio.wait_for(opening.done, _OPEN_TIMEOUT)
        except (JsException, AttributeError, TimeoutError):
            raise _storage_error("") from None
        return cls(request.result)

    async def read(self, table: str, after: str = "", limit: int = 0) -> list[tuple[str, str]]:
        try:
            transaction = self._connection.transaction(table)
            rows, later = transaction.objectStore(table), window.IDBKeyRange.lowerBound(after, True)
            keys, texts = rows.getAllKeys(later, limit or None), rows.getAll(later, limit or None)
        except JsException as error:
            raise _storage_error(str(error)) from None
        await _Operation(transaction, "complete", "abort").done
        return [
            (str(key), text if isinstance(text, str) else str(window.JSON.stringify(value)))
            for key, text, value in zip(
                keys.result.to_py(), texts.result.to_py(), texts.result, strict=True
            )
        ]

    def write(self, changes: Sequence[Change]) -> Awaitable[None]:
        names = sorted({change.table for change in changes})
        try:
            transaction = self._connection.transaction(to_js(names), "readwrite")
        except JsException as error:
            return _fail(error)
        writing = _Operation(transaction, "complete", "abort")
        tables = {name: transaction.objectStore(name) for name in names}

        def guarded(action: Callable[[], None]) -> None:
            try:
                action()
            except (JsException, Refused) as error:
                writing.cause = str(error)
                with suppress(JsException):
                    transaction.abort()

        def merge(rows: Any, key: str, request: Any, change: Callable[[str | None], str]) -> None:
            rows.put(change(None if request.result is None else str(request.result)), key)

        def start() -> None:
            for table, key, text in changes:
                if callable(text):
                    # This runs inside the event: the transaction would not outlive an await.
                    request = tables[table].get(key)
                    step = partial(merge, tables[table], key, request, text)
                    writing.on(request, "success", partial(guarded, step))
                elif text is None:
                    tables[table].delete(key)
                else:
                    tables[table].put(text, key)

        guarded(start)
        return writing.done


async def ask_to_persist() -> bool:
    """Whether the browser promises not to erase this site's data by itself."""
    try:
        return bool(await window.navigator.storage.persist())
    except (JsException, AttributeError):
        return False
