"""Spares work that every drawing would otherwise repeat."""

from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class Memo(Generic[T]):
    """Keeps one result for as long as what it was worked out from stays equal."""

    def __init__(self) -> None:
        self._latest: tuple[object, T] | None = None

    def of(self, basis: object, work: Callable[[], T]) -> T:
        if self._latest is None or self._latest[0] != basis:
            self._latest = (basis, work())
        return self._latest[1]
