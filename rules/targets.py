"""The numbers that a roll is judged against: `9,12`, or with names, `Guard:9,Ogre:12`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Unpack

from .errors import RollError
from .fields import MAX_NAME, MAX_NUMBER, Field, Traits, whole_number

MAX_TARGETS = 20
MAX_TARGET_NAME = 2 * MAX_NAME + 3  # room for "Creature (name of its number)"
_UNESCAPED_RUN = re.compile(r"(?:\\.|[^,])+", re.DOTALL)


class Target(NamedTuple):
    value: int
    name: str = ""


def split_targets(text: str) -> list[tuple[str, str]]:
    """Each target's name and number, unchecked, so that a form can show bad input too."""
    parts = (item.rpartition(":") for item in _UNESCAPED_RUN.findall(text) if item.strip())
    return [(re.sub(r"\\(.)", r"\1", name).strip(), number.strip()) for name, _, number in parts]


def join_targets(targets: Iterable[tuple[str, str]]) -> str:
    return ",".join(
        name.replace("\\", "\\\\").replace(",", "\\,") + ":" + number if name else number
        for name, number in targets
    )


class Targets(Field[tuple[Target, ...]]):
    """The field for a roll's targets. `parts` are fields that can add up to one in its place."""

    absent = ()

    def __init__(
        self,
        name: str,
        label: str,
        most: int = MAX_TARGETS,
        presets: Mapping[str, int] | None = None,
        parts: Sequence[str] = (),
        **traits: Unpack[Traits],
    ) -> None:
        traits["giver"] = "gm"
        super().__init__(name, label, **traits)
        self.most = most
        self.presets = presets or {}
        self.parts = parts
        self.accepts = f"a whole number from {-MAX_NUMBER} to {MAX_NUMBER}"
        self.accepts += "".join(f" or {word}" for word in self.presets)
        if most > 1:
            self.accepts += f" (up to {most} of them, with commas between)"

    def parse(self, text: str) -> tuple[Target, ...]:
        items = split_targets(text)
        if len(items) > self.most:
            raise RollError(f"{len(items)} targets are past the limit of {self.most}.", self.name)
        if not items:
            raise self.refuse(text)
        return tuple(self._target(name, number) for name, number in items)

    def value(self, number: str) -> int | None:
        return self.presets.get(number.strip().lower(), whole_number(number))

    def _target(self, name: str, number: str) -> Target:
        value = self.value(number)
        if value is None or abs(value) > MAX_NUMBER:
            raise self.refuse(number)
        if len(name) > MAX_TARGET_NAME:
            raise RollError(f"A name is past the limit of {MAX_TARGET_NAME} characters.", self.name)
        return Target(value, name)

    def write(self, value: tuple[Target, ...]) -> str:
        return join_targets((target.name, str(target.value)) for target in value)
