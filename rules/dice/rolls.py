"""The roll of free notation."""

from collections.abc import Iterator, Sequence

from ..chances import Odds
from ..errors import RollError
from ..faces import Slot
from ..fields import Values
from ..kind import Roll
from ..result import Die, Score
from ..wording import number
from .notation import MAX_DICE, MAX_SIDES, Notation, Term

_MOST_SPELLED_OUT = 20
NOTATION = Notation("notation", "Dice")


class AnyDice(Roll):
    id = "dice"
    title = tab = "Dice"
    fields = (NOTATION,)
    odds_library = "icepool"
    guide = (
        "Tap dice, or type a sum such as 2d6+3 or d%. Words after it are a label.",
        "kh and kl keep the highest or lowest dice; dh and dl drop them. 4d6dl1 drops one of four,"
        " and 2d20kh keeps the better of two.",
        f"A roll takes up to {MAX_DICE} dice of up to {MAX_SIDES:,} sides.",
    )

    def __init__(self, values: Values) -> None:
        super().__init__(values)
        expression = NOTATION.of(values)
        self.terms, self.name = expression.terms, str(expression)
        if not self.terms:
            raise RollError("Give some dice, such as 2d6+3.", NOTATION.name)
        self.slots = tuple(Slot(t.sides) for t in self.terms if t.sides for _ in range(t.size))

    def _by_term(self, faces: Sequence[int]) -> Iterator[tuple[Term, list[tuple[int, bool]]]]:
        """Each term with its values, and whether each is kept."""
        remaining = iter(faces)
        for term in self.terms:
            if not term.sides:
                yield term, [(term.size, True)]
                continue
            own = [next(remaining) for _ in range(term.size)]
            ranked = sorted(range(term.size), key=own.__getitem__, reverse=term.keeps_highest)
            kept = set(ranked[: term.kept])
            yield term, [(face, index in kept) for index, face in enumerate(own)]

    def _kept(self, faces: Sequence[int]) -> list[int]:
        return [t.sign * value for t, own in self._by_term(faces) for value, kept in own if kept]

    def score(self, faces: Sequence[int]) -> Score:
        return sum(self._kept(faces)), 0

    def roles(self, faces: Sequence[int]) -> Sequence[str]:
        return [
            "dropped" if not kept else "minus" if term.sign < 0 else ""
            for term, own in self._by_term(faces)
            if term.sides
            for _, kept in own
        ]

    def tell_sum(self, score: Score, dice: Sequence[Die]) -> str:
        faces = [die.face for die in dice]
        if len(dice) > _MOST_SPELLED_OUT:
            subtotals = [
                f"{number(term.sign * sum(v for v, kept in own if kept))}"
                + (f" on {term}" if term.sides else "")
                for term, own in self._by_term(faces)
            ]
            total = f" = {number(score[0])}" if subtotals[1:] else ""
            return " + ".join(subtotals).replace("+ −", "− ") + total
        first, *rest = self._kept(faces)
        terms = "".join(f" {'−' if value < 0 else '+'} {abs(value)}" for value in rest)
        text = f"{number(first)}{terms} = {number(score[0])}" if rest else f"Rolled {number(first)}"
        dropped = ", ".join(str(die.face) for die in dice if die.role == "dropped")
        return f"{text}, with {dropped} dropped" if dropped else text

    def odds(self) -> Odds:
        from .distribution import totals

        return Odds(self.id, (), totals(self.terms))
