"""The store's database, in IndexedDB."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import Any, TypeVar

from pyodide.ffi import JsException
from pyscript import window
from pyscript.ffi import create_proxy, to_js

from ui.browser.events import listen
from ui.state.formats.untrusted import Refused
from ui.state.storage.database import Place, Range, StorageError, Stored, Write

T = TypeVar("T")
NAME = "dicecall"
VERSION = 4  # rises with each new collection


class _Broken(StorageError):
    """A failure that a new connection may mend."""


def _storage_error(cause: str) -> StorageError:
    if "QuotaExceededError" in cause:
        return StorageError("This device’s storage is full.")
    return _Broken("This browser refused access to its storage.")


class _Operation:
    """A request or transaction, with proxies that live only until it ends."""

    def __init__(self, target: Any, succeeded: str, failed: str) -> None:
        self.done: asyncio.Future[None] = asyncio.get_event_loop().create_future()
        self.cause: Exception | None = None  # of an abort that Python asked for
        self._proxies: list[Any] = []
        self.on(target, succeeded, lambda: self._end(None))
        self.on(target, failed, lambda: self._end(target.error.name if target.error else ""))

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
        elif isinstance(self.cause, Refused):
            self.done.set_exception(self.cause)
        else:
            self.done.set_exception(_storage_error(error or str(self.cause)))


def _write(transaction: Any, writes: Mapping[Place, Write], stored: Stored) -> Awaitable[None]:
    writing = _Operation(transaction, "complete", "abort")
    rows = cache(transaction.objectStore)

    def guarded(step: Callable[[], None]) -> None:
        try:
            step()
        except (JsException, Refused) as error:
            writing.cause = error
            with suppress(JsException):
                transaction.abort()

    def put(place: Place, text: str | None) -> None:
        stored[place] = text
        if text is None:
            rows(place.collection).delete(place.key)
        else:
            rows(place.collection).put(text, place.key)

    def merge(place: Place, request: Any, write: Callable[[str | None], str | None]) -> None:
        put(place, write(_text(request.result)))

    def start() -> None:
        for place, write in writes.items():
            if callable(write):
                # This runs inside the event: the transaction would not outlive an await.
                request = rows(place.collection).get(place.key)
                writing.on(
                    request, "success", partial(guarded, partial(merge, place, request, write))
                )
            else:
                put(place, write)

    guarded(start)
    return writing.done


def _text(value: Any) -> str | None:
    return value if value is None or isinstance(value, str) else str(window.JSON.stringify(value))


class IndexedDatabase:
    """Connects on first use, and again whenever the browser has closed the connection.

    iOS does that to a page in the background, such as while its owner is in a chat app.
    """

    lasting = True

    def __init__(self, collections: Sequence[str]) -> None:
        self._collections = collections
        self._connection: Any = None
        self._turns = asyncio.Lock()  # keeps transactions in order while connecting

    async def connect(self) -> None:
        """It waits for as long as another tab holds the database."""

        def create_collections() -> None:
            for name in self._collections:
                if not request.result.objectStoreNames.contains(name):
                    request.result.createObjectStore(name)

        try:
            request = window.indexedDB.open(NAME, VERSION)
        except (JsException, AttributeError):
            raise _storage_error("") from None
        opening = _Operation(request, "success", "error")
        opening.on(request, "upgradeneeded", create_collections)
        await opening.done
        connection = self._connection = request.result
        # Letting go allows a newer build, in another tab, to upgrade the database.
        listen(connection, "versionchange", lambda event: connection.close())

    def _try_to_begin(self, names: Sequence[str], mode: str) -> Any:
        with suppress(JsException):
            return self._connection and self._connection.transaction(to_js(names), mode)
        return None

    async def _begin(self, names: Sequence[str], mode: str) -> Any:
        async with self._turns:
            if transaction := self._try_to_begin(names, mode):
                return transaction
            await self.connect()
            if transaction := self._try_to_begin(names, mode):
                return transaction
            raise _storage_error("")

    async def _transact(
        self, names: Sequence[str], mode: str, work: Callable[[Any], Awaitable[T]]
    ) -> T:
        """On iOS a dead connection may abort every transaction, so one that fails is made anew."""
        transaction = await self._begin(names, mode)
        try:
            return await work(transaction)
        except _Broken:
            transaction.db.close()
        return await work(await self._begin(names, mode))

    async def _ask(self, collection: str, ask: Callable[[Any], list[Any]]) -> list[Any]:
        async def work(transaction: Any) -> list[Any]:
            requests = ask(transaction.objectStore(collection))
            await _Operation(transaction, "complete", "abort").done
            return [request.result for request in requests]

        return await self._transact([collection], "readonly", work)

    async def _read(self, collection: str, ranges: list[Any], limit: int) -> list[tuple[str, str]]:
        def ask(rows: Any) -> list[Any]:
            ways = (rows.getAllKeys, rows.getAll)
            return [read(each, limit or None) for each in ranges for read in ways]

        found = [each.to_py(depth=1) for each in await self._ask(collection, ask)]
        return [
            (str(key), _text(text) or "")
            for keys, texts in zip(found[::2], found[1::2], strict=True)
            for key, text in zip(keys, texts, strict=True)
        ]

    async def read(self, collection: str, after: str = "", limit: int = 0) -> list[tuple[str, str]]:
        return await self._read(collection, [window.IDBKeyRange.lowerBound(after, True)], limit)

    async def read_ranges(self, collection: str, ranges: Sequence[Range]) -> list[tuple[str, str]]:
        return await self._read(collection, [window.IDBKeyRange.bound(*each) for each in ranges], 0)

    async def last_key(self, collection: str, among: Range) -> str:
        bound = window.IDBKeyRange.bound(*among)
        (cursor,) = await self._ask(collection, lambda rows: [rows.openKeyCursor(bound, "prev")])
        return str(cursor.key) if cursor else ""

    async def get(self, collection: str, keys: Sequence[str]) -> list[str | None]:
        results = await self._ask(collection, lambda rows: [rows.get(key) for key in keys])
        return [_text(value) for value in results]

    async def count(self, collection: str) -> int:
        (count,) = await self._ask(collection, lambda rows: [rows.count()])
        return int(count)

    async def write(self, writes: Mapping[Place, Write]) -> Stored:
        stored: Stored = {}
        if names := sorted({place.collection for place in writes}):
            await self._transact(names, "readwrite", partial(_write, writes=writes, stored=stored))
        return stored
