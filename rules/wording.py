"""Phrasing that every game shares."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from fractions import Fraction


def number(value: int) -> str:
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return number(value) if value < 0 else f"+{value}"


def sum_text(first: str, added: Iterable[int], total: int) -> str:
    """For example "9 on the d12 + 3 = 12". Zeroes are left out."""
    terms = "".join(f" {'−' if amount < 0 else '+'} {abs(amount)}" for amount in added if amount)
    return f"{first}{terms} = {number(total)}" if terms else first


def listed(words: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


_ACCENTS = re.compile("[\u0300-\u036f]")
_PLAIN_MARKS = str.maketrans(
    {"’": "'", "‘": "'", "ʼ": "'", "“": '"', "”": '"', "−": "-", "…": "..."}
)


def folded(text: str) -> str:
    """Text for comparing, without the differences of case, spacing and the shape of quotes."""
    return " ".join(text.casefold().translate(_PLAIN_MARKS).split())


def unaccented(text: str) -> str:
    """For text in lower case, so that a search for "zoe" finds "zoë"."""
    if text.isascii():
        return text
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", text))
    return bare.replace("ø", "o").replace("ł", "l").replace("đ", "d")  # a stroke is no accent


def same_name(one: str, other: str) -> bool:
    return one == other or folded(one) == folded(other)


def counted(count: int, one: str, several: str = "") -> str:
    return f"{count:,} {one if count == 1 else several or one + 's'}"


def sentence(text: str) -> str:
    return text if text.endswith((".", "…", "!", "?")) else text + "."


def percent(chance: Fraction) -> str:
    """Rounded, but never from possible to 0% or from uncertain to 100%."""
    top, bottom = chance.numerator, chance.denominator
    tenths = (2000 * top + bottom) // (2 * bottom)
    if tenths == 0 and top:
        return "<0.1%"
    if tenths == 1000 and top != bottom:
        return ">99.9%"
    return f"{tenths / 10:g}%"


def whole_percent(chance: Fraction) -> str:
    """Never 0% or 100% unless it is exact."""
    whole = (200 * chance.numerator + chance.denominator) // (2 * chance.denominator)
    if whole == 0 and chance:
        return "<1%"
    return ">99%" if whole == 100 and chance != 1 else f"{whole}%"
