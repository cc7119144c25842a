"""A file that the user has chosen."""

from collections.abc import AsyncIterator
from typing import Protocol


class File(Protocol):
    name: str
    size: int

    def chunks(self) -> AsyncIterator[bytes]: ...
