"""A box that narrows a long list by name."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import TypeVar

from rules.wording import folded, unaccented
from ui.controls.inputs import text_field
from ui.controls.nodes import Child
from ui.controls.text import hint
from ui.state.storage.records import Listing

T = TypeVar("T")


class Finder:
    """A list of no more than `most` is shown whole, with no box."""

    def __init__(self, label: str, most: int) -> None:
        self._label, self._most, self._text = label, most, ""

    def _type(self, text: str) -> None:
        self._text = text

    def narrow(
        self, things: Sequence[T] | Listing[T], name_of: Callable[[T], str]
    ) -> tuple[Child, list[T]]:
        """The box, and the things to show under it. Until something is typed, no other is read."""
        if len(things) <= self._most:
            return None, list(things)
        if wanted := unaccented(folded(self._text)):
            things = [each for each in things if wanted in unaccented(folded(name_of(each)))]
        count = len(things)
        told = f"The first {self._most} of {count}." if count else "None has that name."
        box = text_field("finder", self._label, self._text, self._type)
        return [box, not 0 < count <= self._most and hint(told)], list(islice(things, self._most))
