"""Dice notation as data: a sum of terms, each a product of dice, numbers and bracketed sums."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple


class Dice(NamedTuple):
    size: int
    sides: int
    selector: str = ""  # kh, kl, dh or dl
    selected: int = 0

    @property
    def kept(self) -> int:
        return self.selected if self.selector.startswith("k") else self.size - self.selected

    @property
    def keeps_highest(self) -> bool:
        return self.selector in ("kh", "dl")

    def __str__(self) -> str:
        selection = f"{self.selector}{self.selected}" if self.selector else ""
        return f"{self.size}d{self.sides}{selection}"


class Group(NamedTuple):
    """A sum in brackets."""

    terms: "tuple[Term, ...]"

    def __str__(self) -> str:
        return f"({write_sum(self.terms)})"


Operand = int | Dice | Group


class Factor(NamedTuple):
    operand: Operand
    label: str = ""
    divides: bool = False

    def apply(self, so_far: int, value: int) -> int:
        return so_far // value if self.divides else so_far * value

    def __str__(self) -> str:
        return f"{self.operand}[{self.label}]" if self.label else str(self.operand)


class Term(NamedTuple):
    """The factors are worked out from left to right, and the sign applies last."""

    sign: int
    factors: tuple[Factor, ...]

    @property
    def plain(self) -> Operand | None:
        """Its operand, if it has just one and no label."""
        return None if self.factors[1:] or self.factors[0].label else self.factors[0].operand

    @property
    def unsigned(self) -> str:
        return "".join(f"{'/' if each.divides else '*'}{each}" for each in self.factors)[1:]


@dataclass(frozen=True)
class Expression:
    """A whole piece of notation: a sum of terms, with a `label` for the roll."""

    terms: tuple[Term, ...]
    label: str = ""
    typed: str = field(default="", compare=False)

    @property
    def dice(self) -> list[Dice]:
        return [f.operand for f in factors_in(self.terms) if isinstance(f.operand, Dice)]

    @property
    def heading(self) -> str:
        return f"{write_sum(self.terms)} {self.label}".strip()


def write_sum(terms: Sequence[Term]) -> str:
    return "".join(f"{'-' if t.sign < 0 else '+'}{t.unsigned}" for t in terms).removeprefix("+")


def factors_in(terms: Sequence[Term]) -> Iterator[Factor]:
    """Every die and number in it, from left to right, those within brackets too."""
    for term in terms:
        for factor in term.factors:
            yield factor
            if isinstance(factor.operand, Group):
                yield from factors_in(factor.operand.terms)
