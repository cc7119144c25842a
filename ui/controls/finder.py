"""A box that narrows a long list by name."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from rules.wording import folded
from ui.controls.inputs import text_field
from ui.controls.nodes import Child
from ui.controls.text import hint

T = TypeVar("T")


class Finder:
    """A list of no more than `most` is shown whole, with no box."""

    def __init__(self, label: str, most: int) -> None:
        self._label, self._most, self._text = label, most, ""

    def _type(self, text: str) -> None:
        self._text = text

    def narrow(self, things: Sequence[T], name_of: Callable[[T], str]) -> tuple[Child, Sequence[T]]:
        """The box, and the things to show under it."""
        if len(things) <= self._most:
            return None, things
        found = [each for each in things if folded(self._text) in folded(name_of(each))]
        told = f"The first {self._most} of {len(found)}." if found else "None has that name."
        box = text_field("finder", self._label, self._text, self._type)
        return [box, not 0 < len(found) <= self._most and hint(told)], found[: self._most]
