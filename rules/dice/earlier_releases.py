"""Keeps the meaning of notation that earlier releases stored, and that is read otherwise today."""

import re

from ..errors import RollError
from ..fields import MINUS_SIGNS
from .expression import Expression
from .notation import Notation, try_parse
from .parser import MAX_LENGTH, parse_any_label

# Format 1's grammar: a plain sum, then any label. It must not follow changes to the parser.
_TERM = r"(?:\d*d(?:\d+|%)(?:[kd][hl]\d*)?|\d+)"
_SUM_BEFORE_LABEL = rf"(?i)(?:[+-]\s*){{0,2}}{_TERM}(?:\s*(?:[+-]\s*){{1,2}}{_TERM})*+(?=\s)"
_REFUSED_IN_LABEL = (
    r"(?i)(?<!\w)\d*d[\d%]|\+\s*\d|(?<!\w)-\s*\d|-\s*\d+$|[*/×]\s*\d"
    r"|^(?:[kd][hl]?|ro?|rr|adv|dis)\d*(?!\w)|^x\s*\d"
)


def as_it_was_read(text: str) -> str:
    """Rewrites format 1 so that today's parser gives the same dice, total and heading."""
    typed = text.replace("\ufeff", "").strip()
    if len(typed) > MAX_LENGTH:
        return text
    found = re.match(_SUM_BEFORE_LABEL, typed.translate(MINUS_SIGNS))
    if found is None:
        return text
    terms, label = typed[: found.end()], typed[found.end() :].lstrip()
    if not label[0].isalpha() or re.search(_REFUSED_IN_LABEL, label.translate(MINUS_SIGNS)):
        return text
    unlabelled, label = try_parse(terms), " ".join(label.split())
    if unlabelled is None or try_parse(typed) == Expression(unlabelled.terms, label):
        return text
    # A # takes any label as it is, square brackets included, and fits where the space was.
    spaced = f"{terms} # {label}"
    return spaced if len(spaced) <= MAX_LENGTH else f"{terms}#{label}"


def with_labels_marked(text: str) -> str:
    """Rewrites format 2, in which words after a number were always a label."""
    if len(text) > MAX_LENGTH or try_parse(text):
        return text
    try:
        return Notation("", "").write(parse_any_label(text))
    except RollError:
        return text
