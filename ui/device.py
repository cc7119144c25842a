"""What the screens need from a device. `ui.browser` provides it, and tests provide their own."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

if TYPE_CHECKING:
    from ui.state.table.keys import Crypto


class Page(Protocol):
    def fragment(self) -> str: ...

    def entry_memory(self) -> str: ...

    def show_fragment(self, text: str, memory: str = "", new_entry: bool = False) -> None: ...

    def address_of(self, text: str) -> str: ...

    def opens_only_here(self) -> bool: ...

    def focus(self, selector: str) -> None: ...

    def prefers_stillness(self) -> bool: ...

    def report(self, text: str) -> None: ...


class Clock(Protocol):
    def now(self) -> int: ...

    def written(self, time: int) -> str: ...

    def day(self, time: int) -> str: ...

    def today(self) -> str: ...

    def later(self, seconds: float, command: Callable[[], object]) -> None: ...


class Sharing(Protocol):
    def copy(self, text: str) -> Awaitable[bool]: ...

    def share(self, text: str) -> Awaitable[bool]: ...

    def has_share_sheet(self) -> bool: ...

    def is_handheld(self) -> bool: ...


class MadeFile(Protocol):
    """A file that is ready to hand over. The browser holds it, outside Python's memory."""

    name: str
    size: int

    def download(self) -> None: ...

    def can_share(self) -> bool: ...

    def share(self) -> Awaitable[bool]: ...

    async def text(self) -> str: ...


class Files(Protocol):
    async def make(self, name: str, media_type: str, pieces: AsyncIterator[str]) -> MadeFile: ...

    async def ask_to_persist(self) -> bool: ...

    async def load_library(self, name: str) -> None: ...


class Effects(Protocol):
    def rattle(self) -> None: ...

    def can_vibrate(self) -> bool: ...

    def vibrate(self, pattern: Sequence[int]) -> None: ...
    def chime(self, notes: Sequence[int]) -> None: ...


class Network(Protocol):
    def relays(self) -> list[str]: ...

    def listen(
        self, relay: str, topic: str, since: str, listener: Callable[..., object]
    ) -> Callable[[], object]:
        """The listener gets the event's name and, for a message, its id and text."""

    async def post(self, relay: str, topic: str, text: str) -> tuple[int, int, int]:
        """The status or 0, and for a refusal the relay's code and its wait in milliseconds."""

    async def load_crypto(self) -> "Crypto": ...

    def keep_awake(self, wanted: bool, on_refusal: Callable[[], object] = ...) -> None: ...


class Device(NamedTuple):
    """Everything that the page can ask of the browser."""

    page: Page
    clock: Clock
    sharing: Sharing
    files: Files
    effects: Effects
    network: Network
