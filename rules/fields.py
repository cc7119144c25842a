"""The types of field that rolls and sheets are declared with. Each reads typed text."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic, Literal, TypedDict, TypeVar, Unpack

from .errors import RollError, quoted

MAX_NUMBER = 999
MAX_NAME = 60
MAX_TEXT = 200
MINUS_SIGNS = str.maketrans("−–—‐‑﹣－＋", "-------+")
_WHOLE_NUMBER = re.compile(r"([+-]?)\s*(\d{1,9})")

T = TypeVar("T")
Values = Mapping[str, Any]


class Traits(TypedDict, total=False):
    """How forms and calls treat a field."""

    rare: bool  # folded away until asked for
    once: bool  # cleared after each roll
    counts_rolls: bool  # moves on with each roll, so it can be started again
    giver: Literal["roller", "gm", "both"]  # who sets it when the GM calls for the roll
    when: tuple[str, str]  # applies only while that other field has that value
    hint: str


class Field(ABC, Generic[T]):
    """One named input. It reads what people type, and writes its plainest form."""

    accepts: str
    absent: T

    def __init__(self, name: str, label: str, **traits: Unpack[Traits]) -> None:
        self.name = name
        self.label = label
        self.rare = traits.get("rare", False)
        self.once = traits.get("once", False)
        self.counts_rolls = traits.get("counts_rolls", False)
        self.giver = traits.get("giver", "roller")
        self.when = traits.get("when")
        self.hint = traits.get("hint", "")

    @abstractmethod
    def parse(self, text: str) -> T:
        """The value of stripped, non-empty text."""

    def write(self, value: T) -> str:
        """The plainest text that parses to this value."""
        return str(value)

    def tidy(self, text: str) -> str:
        return self.write(self.parse(text.strip())) if text.strip() else ""

    def combine(self, gms: str, rollers: str) -> str:
        """The text that counts when both the GM and the roller gave one."""
        return gms or rollers

    def of(self, values: Values) -> T:
        value: T = values.get(self.name, self.absent)
        return value

    def refuse(self, text: str) -> RollError:
        return RollError(f"{quoted(text)} is not {self.accepts}.", self.name, self.label)


def whole_number(text: str) -> int | None:
    match = _WHOLE_NUMBER.fullmatch(text.translate(MINUS_SIGNS).strip())
    return int(match[1] + match[2]) if match else None


class Number(Field[int]):
    def __init__(
        self,
        name: str,
        label: str,
        low: int = -MAX_NUMBER,
        high: int = MAX_NUMBER,
        **traits: Unpack[Traits],
    ) -> None:
        super().__init__(name, label, **traits)
        self.low = low
        self.high = high
        self.absent = max(low, 0)
        self.accepts = f"a whole number from {low} to {high}"

    def parse(self, text: str) -> int:
        number = whole_number(text)
        if number is None or not self.low <= number <= self.high:
            raise self.refuse(text)
        return number


class Choice(Field[str]):
    """One of a few words. `none` labels the choice of leaving it out."""

    absent = ""

    def __init__(
        self,
        name: str,
        label: str,
        options: Mapping[str, str],
        none: str = "",
        **traits: Unpack[Traits],
    ) -> None:
        super().__init__(name, label, **traits)
        self.options = options
        self.none = none
        self.first = next(iter(options))
        self.accepts = "one of " + ", ".join(options)

    @property
    def is_required(self) -> bool:
        """Whether it is one of the GM's main choices, which starts on its first option."""
        return self.giver == "gm" and not self.rare

    def parse(self, text: str) -> str:
        if text.lower() not in self.options:
            raise self.refuse(text)
        return text.lower()


class Pair(Choice):
    """Two switches, of which either or `both` may be on."""

    def __init__(
        self, name: str, label: str, options: Mapping[str, str], **traits: Unpack[Traits]
    ) -> None:
        super().__init__(name, label, options, **traits)
        self.accepts += ", both"

    def parse(self, text: str) -> str:
        switches = self.switched_on(text)
        if not switches or not switches <= self.options.keys():
            raise self.refuse(text)
        return self.join(switches)

    def switched_on(self, text: str) -> set[str]:
        words = set(text.lower().replace(",", " ").split())
        return set(self.options) if words == {"both"} else words

    def join(self, switches: set[str]) -> str:
        return "both" if switches == self.options.keys() else ",".join(sorted(switches))

    def combine(self, gms: str, rollers: str) -> str:
        return self.join(self.switched_on(gms) | self.switched_on(rollers))


class DieSize(Choice):
    def __init__(
        self, name: str, label: str, sizes: Sequence[int], none: str, **traits: Unpack[Traits]
    ) -> None:
        super().__init__(name, label, {str(size): f"d{size}" for size in sizes}, none, **traits)

    def parse(self, text: str) -> str:
        size = text.lower().removeprefix("1d").removeprefix("d").strip()
        if size not in self.options:
            raise self.refuse(text)
        return size

    def sides(self, values: Values) -> int:
        return int(self.of(values) or 0)


class Text(Field[str]):
    absent = ""

    def __init__(
        self,
        name: str,
        label: str,
        limit: int = MAX_NAME,
        suggestions: Sequence[str] = (),
        **traits: Unpack[Traits],
    ) -> None:
        super().__init__(name, label, **traits)
        self.limit = limit
        self.suggestions = suggestions
        self.accepts = f"text of at most {limit} characters"

    def parse(self, text: str) -> str:
        if len(text) > self.limit:
            raise self.refuse(text)
        return text
