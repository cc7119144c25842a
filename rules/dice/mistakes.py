"""Names the real cause where notation cannot be read."""

import re
from collections.abc import Sequence

from .expression import Dice, Factor, Group
from .instructions import advice_on

# W20, T6, k10 or к6: a letter of another language, and the sides.
FOREIGN_DIE = r"[^\W\ddDxX]\s?(\d+)(?!\w)"
REPEATING = "A roll has one total. Write 3d6 to add three dice, or roll again for another total."
_WHOLE = "Numbers are whole. For one and a half times, write *3/2."
_PLAIN_DICE = "The number of dice and their sides are plain numbers, as in 2d6."
_ONE_SUM = "A roll is one sum. Join its terms with +, or write 2d20kh for the better of two."
ONE_LABEL = "A term takes one label, in one pair of square brackets."


def in_dice(rest: str) -> str:
    """What is wrong with text that starts like dice without being any; empty if it does not."""
    if fudge := re.match(r"(?i)(\d*)df(?![a-z])", rest):
        size = int(fudge[1] or 1)
        return f"There are no Fudge dice here. {size}d3-{2 * size} gives the same totals."
    if re.match(r"(?i)\d*d[(\[{]", rest):
        return _PLAIN_DICE
    if spaced := re.match(r"(?i)(\d*)\s*d\s*(\d+|%)", rest):
        return f"Write dice without spaces, as in {spaced[1]}d{spaced[2]}."
    if sideless := re.match(r"(?i)(\d+)d(?![a-z]{2})|d(?![a-z])", rest):
        return f"Give the number of sides after the d, as in {sideless[1] or ''}d6."
    return ""


def _foreign_dice(number: int, rest: str) -> str:
    found = re.match(rf"\s*{FOREIGN_DIE}", rest)
    return f"Write dice with a d and no spaces, as in {number}d{found[1]}." if found else ""


def in_number_with_words(number: int, words: str, has_dice: bool) -> str:
    """Why words after a number are no label: they are dice, or they leave nothing to roll."""
    no_dice = f"There are no dice here. Write them with a d, as in {max(number, 1)}d6."
    problem = _foreign_dice(number, words) or ("" if has_dice else no_dice)
    return problem and f"{problem} If it is only a label, put it in square brackets."


def for_operand(rest: str, rolled: Sequence[Dice], after_minus: bool) -> str:
    """Why the text is no dice, number or bracket."""
    if re.match(r"(?i)[/!][a-z]+\s", rest):
        return "The only commands are /r and /roll, at the very start."
    if re.match(r"(?i)(floor|round)\s*\(|/", rest):
        return "Division is a single / and always rounds down, as in (1d8+2)/2."
    if re.match(r"[-+]", rest):
        return "Put a signed number in brackets, as in 1d6*(-1)."
    if re.match(r"\.\d", rest):
        return _WHOLE
    if rest.startswith("{"):
        return _ONE_SUM
    words, *later = re.split(r"(?i)(\d*)d(\d+)", rest.lstrip("["), maxsplit=1)
    if later:
        rolled = [*rolled, Dice(int(later[0] or 1), int(later[1]))]
    return (
        advice_on(f"- {words}" if after_minus else words, rolled)
        or "Expected dice such as 2d6, or a number."
    )


def after_factor(rest: str, factor: Factor, rolled: Sequence[Dice]) -> str:
    """Why the text cannot follow that factor."""
    operand = factor.operand
    if isinstance(operand, Dice) and operand.selector and re.match(r"(?i)[kd][hl\d]", rest):
        return "Dice take only one of kh, kl, dh and dl."
    if not isinstance(operand, Dice) or factor.label:
        if re.match(r"(?i)[kd][hl](?![a-z])", rest):
            return "kh, kl, dh and dl go straight after dice, as in 2d20kh+3."
        if isinstance(operand, Group) and re.match(r"(?i)d[\d%]", rest):
            return _PLAIN_DICE
    if isinstance(operand, int) and re.match(r"(?i)[#x]?\s*\d*d[\d%]", rest):
        return REPEATING
    if isinstance(operand, int) and (foreign := _foreign_dice(operand, rest)):
        return foreign
    if re.match(r"[.,]\d+(?![\ddD])", rest):
        return _WHOLE
    if re.match(r"(?i)[,;|]\s*\d*d[\d%]", rest):
        return _ONE_SUM
    if re.match(r"(?i)x\s*\d", rest):
        return "Write * to multiply, as in 2d6*2. Exploding with x is not rolled here."
    symbols = {
        "(": "Write * to multiply by a bracket, as in 2*(1d6+1).",
        ")": "This bracket was never opened.",
        "[": ONE_LABEL,
    }
    return (
        symbols.get(rest[0])
        or advice_on(rest, rolled)
        or "Expected + - * or /, or a space and then a label."
    )
