"""Works notation out for given faces, and shows the working."""

from collections.abc import Sequence
from typing import NamedTuple

from ..wording import listed, number
from .expression import Dice, Group, Operand, Term

_MOST_SPELLED_OUT = 20


class _Piece(NamedTuple):
    """A value, and the signed texts that add up to it."""

    value: int
    addends: list[tuple[int, str]]

    def __str__(self) -> str:
        (first_sign, first), *rest = self.addends
        later = "".join(f" {'−' if sign < 0 else '+'} {text}" for sign, text in rest)
        return f"{'−' if first_sign < 0 else ''}{first}{later}"


class Working:
    """Notation worked out for some faces: a value for each term, and a role for each die."""

    def __init__(self, terms: Sequence[Term], faces: Sequence[int]) -> None:
        self._faces = faces
        self._is_heap = len(faces) > _MOST_SPELLED_OUT
        self._is_one_heap = self._is_heap and not terms[1:] and isinstance(terms[0].plain, Dice)
        self._first_label = terms[0].factors[0].label
        self._divisions = 0
        self.roles: list[str] = []
        self._pieces = [self._term(term, 1) for term in terms]
        self.values = [piece.value for piece in self._pieces]

    def __str__(self) -> str:
        whole = _added(self._pieces)
        text, total = str(whole), number(whole.value)
        if text == f"{total} {self._first_label}".rstrip():
            text = f"Rolled {text}"
        elif not self._is_one_heap:
            text = f"{text} = {total}"
        remarks = []
        dropped = [str(f) for f, r in zip(self._faces, self.roles, strict=True) if r == "dropped"]
        if dropped and not self._is_heap:
            remarks.append(f"{', '.join(dropped)} dropped")
        if self._divisions:
            remarks.append(f"{'each' if self._divisions > 1 else 'the'} division rounded down")
        return f"{text}, with {listed(remarks)}" if remarks else text

    def _term(self, term: Term, outer_sign: int) -> _Piece:
        sign = outer_sign * term.sign
        if isinstance(term.plain, Dice):
            value, addends = self._dice(term.plain, sign)
            return _Piece(term.sign * value, [(term.sign, text) for _, text in addends])
        value, text = 1, ""
        for factor in term.factors:
            piece = self._operand(factor.operand, sign)
            value = factor.apply(value, piece.value)
            self._divisions += factor.divides
            shown = str(piece) if str(piece).isdecimal() else f"({piece})"
            operator = " ÷ " if factor.divides else " × " if text else ""
            text += f"{operator}{shown} {factor.label}".rstrip()
        return _Piece(term.sign * value, [(term.sign, text)])

    def _operand(self, operand: Operand, sign: int) -> _Piece:
        if isinstance(operand, Group):
            return _added([self._term(term, sign) for term in operand.terms])
        if isinstance(operand, Dice):
            return self._dice(operand, sign)
        return _Piece(operand, [(1, str(operand))])

    def _dice(self, dice: Dice, sign: int) -> _Piece:
        faces = self._faces[len(self.roles) :][: dice.size]
        ranked = sorted(range(dice.size), key=faces.__getitem__, reverse=dice.keeps_highest)
        places = sorted(ranked[: dice.kept])
        role = "minus" if sign < 0 else ""
        self.roles += [role if place in places else "dropped" for place in range(dice.size)]
        kept = [faces[place] for place in places]
        texts = [f"{sum(kept)} on {dice}"] if self._is_heap else map(str, kept)
        return _Piece(sum(kept), [(1, text) for text in texts])


def _added(pieces: Sequence[_Piece]) -> _Piece:
    addends = [addend for piece in pieces for addend in piece.addends]
    return _Piece(sum(piece.value for piece in pieces), addends)
