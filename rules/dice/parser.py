"""Reads dice notation, and refuses at once whatever is past a limit."""

import re
from functools import lru_cache

from ..errors import RollError, quoted
from ..fields import MINUS_SIGNS
from . import mistakes
from .expression import Dice, Expression, Factor, Group, Operand, Term
from .labels import label_end, problem_in_label
from .spans import Span, span_of

MAX_LENGTH = 200
MAX_DICE = 100
MAX_SIDES = 1000
MAX_CONSTANT = 1_000_000
MAX_TOTAL = 1_000_000_000
MAX_NESTING = 10

# Patterns stay as text, so that a page that rolls no notation never compiles them.
COMMAND = r"/r(?:oll)?(?:\s+|$|(?=[\d(]|d[\d%]))"
_DICE = r"(\d*)d(\d+|%)(?:([kd][hl])(\d*))?"
_PLAIN_SIGNS = MINUS_SIGNS | str.maketrans("×÷", "*/")


def with_plain_signs(text: str) -> str:
    return text.translate(_PLAIN_SIGNS)


def parse(text: str) -> Expression:
    if len(text) > MAX_LENGTH:
        raise RollError(f"That is past the limit of {MAX_LENGTH} characters.", "notation")
    return _expression_in(text.strip())


@lru_cache(maxsize=32)  # a roll's text is read several times on its way to the log
def _expression_in(text: str) -> Expression:
    parser = _Parser(text)
    lead = re.match(r"\d{1,3}", text)  # or else "2 T6" would be taken for an instruction
    if lead and (problem := mistakes.in_number_with_words(int(lead[0]), text[lead.end() :], True)):
        raise parser.error(problem, lead.end())
    expression = parser.expression()
    for number, start in parser.labelled_numbers:
        if problem := mistakes.in_number_with_words(number, text[start:], bool(expression.dice)):
            raise parser.error(problem, start)
    return expression


def parse_any_label(text: str) -> Expression:
    """As format 2 read it, which took any words after a number for a label."""
    return _Parser(text.strip()).expression()


class _Parser:
    def __init__(self, text: str) -> None:
        self.typed = text
        self.text = with_plain_signs(text)  # of the same length, so places agree
        self.at = 0
        self.depth = 0
        self.rolled: list[Dice] = []
        self.terms_have_labels = False
        self.roll_label = ""
        self.labelled_numbers: list[tuple[int, int]] = []  # each with where its bare label starts

    @property
    def rest(self) -> str:
        return self.text[self.at :]

    def take(self, pattern: str) -> re.Match[str] | None:
        match = re.compile(pattern, re.IGNORECASE).match(self.text, self.at)
        if match:
            self.at = match.end()
        return match

    def words(self, start: int, end: int) -> str:
        return " ".join(self.typed[start:end].split())

    def error(self, problem: str, at: int) -> RollError:
        rest = self.typed[at:].lstrip()
        place = len(self.typed) - len(rest) + 1
        where = f"At character {place}: {quoted(rest)}" if rest else "At the end"
        return RollError(f"{problem} ({where}.)", "notation")

    def expression(self) -> Expression:
        self.take(COMMAND)
        terms = self.sum()
        if self.take(r"\s*#\s*"):
            if not self.rolled and re.match(f"(?i){_DICE}", self.rest):
                raise self.error(mistakes.REPEATING, 0)
            if not self.rest[:1].isalpha():
                raise self.error("A label after # starts with a letter.", self.at)
            self.roll_label = self.words(self.at, len(self.text))
        elif self.rest:
            raise self.stray(terms)
        return Expression(terms, self.roll_label, self.words(0, len(self.text)))

    def stray(self, terms: tuple[Term, ...]) -> RollError:
        problem = mistakes.after_factor(self.rest.lstrip(), terms[-1].factors[-1], self.rolled)
        return self.error(problem, self.at)

    def sum(self) -> tuple[Term, ...]:
        terms: list[Term] = []
        span = Span(0, 0)
        while (signs := self.take(r"\s*[+-]\s*[+-]?")) or not terms:
            start = self.at
            terms.append(Term((-1) ** signs[0].count("-") if signs else 1, self.product()))
            span = self.within_limit(span.plus(terms[-1]), start)
        return tuple(terms)

    def product(self) -> tuple[Factor, ...]:
        factors = [self.factor()]
        span = span_of(factors[0].operand)
        while operator := self.take(r"\s*([*/])"):
            start = self.at
            factors.append(self.factor(divides=operator[1] == "/"))
            low, high = span_of(factors[-1].operand)
            if factors[-1].divides and low <= 0 <= high:
                reach = "is zero" if low == high else f"runs from {low} to {high}"
                raise self.error(f"A divisor must stay clear of zero, and this {reach}.", start)
            span = self.within_limit(span.after(factors[-1]), start)
        return tuple(factors)

    def factor(self, divides: bool = False) -> Factor:
        operand, start = self.operand(), self.at
        label = self.label()
        if isinstance(operand, int) and self.text[start : self.at].strip()[:1] not in ("", "["):
            self.labelled_numbers.append((operand, start))
        return Factor(operand, label, divides)

    def within_limit(self, span: Span, start: int) -> Span:
        if max(map(abs, span)) > MAX_TOTAL:
            raise self.error(f"That could pass the limit of {MAX_TOTAL:,} for a total.", start)
        return span

    def operand(self) -> Operand:
        self.take(r"\s*")
        start = self.at
        if self.take(r"\("):
            return self.group(start)
        if dice := self.take(_DICE):
            return self.dice(dice)
        if problem := mistakes.in_dice(self.rest):
            raise self.error(problem, start)
        number = self.take(r"\d+")
        if number is None:
            after_minus = self.text[:start].rstrip().endswith("-")
            raise self.error(mistakes.for_operand(self.rest, self.rolled, after_minus), start)
        if int(number[0]) > MAX_CONSTANT:
            raise self.error(f"The limit for a number is {MAX_CONSTANT:,}.", start)
        return int(number[0])

    def group(self, start: int) -> Group:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise self.error(f"That is past the limit of {MAX_NESTING} nested brackets.", start)
        terms = self.sum()
        if not self.rest:
            raise self.error("This bracket is never closed.", start)
        if not self.take(r"\s*\)"):
            raise self.stray(terms)
        self.depth -= 1
        return Group(terms)

    def dice(self, match: re.Match[str]) -> Dice:
        size, sides, selector, selected = match.groups()
        selection = (selector.lower(), int(selected or 1)) if selector else ("", 0)
        dice = Dice(int(size or 1), 100 if sides == "%" else int(sides), *selection)
        self.rolled.append(dice)
        if not 1 <= dice.sides <= MAX_SIDES:
            problem = f"A die has from 1 side to the limit of {MAX_SIDES:,}."
        elif dice.size < 1:
            problem = "Roll at least one die."
        elif not 1 <= dice.kept <= dice.size:
            problem = f"That must keep from 1 to {dice.size} of the dice."
        elif sum(each.size for each in self.rolled) > MAX_DICE:
            problem = f"That is past the limit of {MAX_DICE} dice."
        else:
            return dice
        raise self.error(problem, match.start())

    def label(self) -> str:
        """The label of the operand just read. Last words that no term needs name the roll."""
        bracketed = self.bracketed_label()
        start = self.at
        bare = self.bare_label()
        if bare and not self.rest and (bracketed or not self.terms_have_labels):
            self.roll_label, bare = bare, ""
        if (bare and bracketed) or "[" in bare or "]" in bare:
            raise self.error(mistakes.ONE_LABEL, start)
        self.terms_have_labels |= bool(bracketed or bare)
        return bracketed or bare

    def bracketed_label(self) -> str:
        start = self.at
        if not self.take(r"\s*\["):
            return ""
        inside = self.take(r"([^\[\]]*)\]")
        if inside is None or not inside[1].strip():
            raise self.error("Put a label between one [ and one ], as in 2d6[fire].", start)
        return self.words(*inside.span(1))

    def bare_label(self) -> str:
        words = self.rest.lstrip()
        if words == self.rest or not words.removeprefix("(")[:1].isalpha():
            return ""
        start = len(self.text) - len(words)
        self.at, clear_end = label_end(self.text, start, in_group=self.depth > 0)
        if problem := problem_in_label(self.text[start : self.at], self.rolled, clear_end):
            raise self.error(problem, start)
        return self.words(start, self.at)
