"""Finds where a label without square brackets ends, and what in it was meant to be rolled."""

import re
from collections.abc import Sequence

from .expression import Dice
from .instructions import advice_on

_DICE = r"(?i)(?<!\w)\d*d[\d%]"
_BRACKET_OR_OPERATOR = r"(?i)[()]|[-+*/](?=[-+*/\s(]*(?:\.?\d|d[\d%]))"
_ENDS_TERM = r"\s*(?:$|[-+*/)])"
_ESCAPE = "If it is only a label, put it in square brackets."


def label_end(text: str, start: int, in_group: bool) -> tuple[int, bool]:
    """Where the sum goes on, and whether it clearly does. It may not in `cover 3/4` or `AK-47`."""
    depth = 0
    for mark in re.compile(_BRACKET_OR_OPERATOR).finditer(text, start):
        at = mark.start()
        label, rest = text[start:at], text[at:]
        if mark[0] == "(":
            depth += 1
        elif mark[0] == ")":
            if in_group and not depth:
                return at, True
            depth = max(depth - 1, 0)
        elif label[-1].isalnum() and re.match(r"(?i)-\d+(?!\d|d[\d%])", rest):
            if not depth and re.match(rf"-\d+{_ENDS_TERM}", rest):
                return at, False
        else:
            last = label.rstrip()[-1]
            means_or_per = mark[0] == "/" and not re.match(rf"/\s*\d+{_ENDS_TERM}", rest)
            return at, (last.isalpha() or last == ")") and not depth and not means_or_per
    return len(text), True


def problem_in_label(label: str, rolled: Sequence[Dice], clear_end: bool) -> str:
    """Why these words cannot be a label. Empty if they can."""
    # `d8` would otherwise pass for the code that drops eight dice.
    advice = "" if re.match(_DICE, label.lstrip("(")) else advice_on(label, rolled)
    if not advice and re.search(_DICE, label):
        advice = "These dice would not be rolled. Join dice with +, and drop them with dl."
    if advice:
        return f"{advice} {_ESCAPE}"
    if not clear_end:
        return (
            "It is not clear where this label ends. Put it in square brackets, as in 2d6[fire]-1."
        )
    return ""
