"""The field that holds dice notation, and the questions that sheets ask about their text."""

import re
from functools import lru_cache

from ..errors import RollError
from ..fields import Field
from .expression import Dice, Expression, Factor, Term, write_sum
from .mistakes import FOREIGN_DIE
from .parser import COMMAND, parse, with_plain_signs

_STARTS_AS_DICE = rf"(?i)(?:{COMMAND})?[-+*/(\d\s]*(?:d[\d%]|(?<=\d)df?\b|(?<=\d)\s?{FOREIGN_DIE})"


@lru_cache(maxsize=64)  # a sheet asks this of each of its texts, at every drawing
def try_parse(text: str) -> Expression | None:
    try:
        return parse(text)
    except RollError:
        return None


def is_notation(text: str) -> bool:
    """Whether the text has dice to roll."""
    expression = try_parse(text)
    return bool(expression and expression.dice)


def problem_in_dice(text: str) -> str:
    """Why text that starts as dice cannot be rolled. Empty if it can, or if it is just words."""
    if re.match(_STARTS_AS_DICE, with_plain_signs(text.strip())):
        try:
            parse(text)
        except RollError as error:
            return error.problem
    return ""


def _pad_amount(term: Term, sides: int) -> int | None:
    """How many such dice, or with no sides what number, the term is. None if it is other."""
    operand = term.plain
    if isinstance(operand, Dice) and operand.sides == sides:
        return operand.size if term.sign > 0 and not operand.selector else None
    return term.sign * operand if isinstance(operand, int) and not sides else None


class Notation(Field[Expression]):
    accepts = "dice and numbers with + - * / and brackets, such as 2d6+3 or 4d6dl1, and labels"
    absent = Expression(())

    def parse(self, text: str) -> Expression:
        return parse(text)

    def write(self, value: Expression) -> str:
        # Without a # the label may be misread, and each implied 1 counts towards the limit.
        spellings = (value.heading, f"{write_sum(value.terms)} # {value.label}", value.typed)
        return next((text for text in spellings if try_parse(text) == value), value.heading)

    def add(self, text: str, sides: int, amount: int = 1) -> str:
        """The notation with more dice of a size or, with no sides, a changed number."""
        expression = parse(text) if text.strip() else self.absent
        amounts = [_pad_amount(term, sides) for term in expression.terms]
        size = amount + sum(filter(None, amounts))
        place = next((at for at, each in enumerate(amounts) if each is not None), len(amounts))
        terms = [term for term, each in zip(expression.terms, amounts, strict=True) if each is None]
        if size:
            operand = Dice(abs(size), sides) if sides else abs(size)
            terms.insert(place, Term(1 if size > 0 else -1, (Factor(operand),)))
        terms.sort(key=lambda term: isinstance(term.plain, int))
        return self.write(Expression(tuple(terms), expression.label)) if terms else ""
