"""Finds Dicecall's links in a stretch of chat or e-mail, whatever that has done to them."""

import re
from urllib.parse import unquote

from rules.catalog import KINDS
from ui.state.formats.fragments import checked, letters_at
from ui.state.formats.parts import PART_MARK
from ui.state.formats.plain_links import INVISIBLE
from ui.state.formats.untrusted import Refused

MAX_PASTE = 200_000
MAX_PASTED_LINKS = 100
_DEEPEST_WRAPPING = 5  # of mail filters, one inside another
_LONGEST_HEAD = 40  # a version and a part's mark, with any line break in them
_LINE_BREAK = re.compile(r"=?\r?\n[>\s]*")
_HEAD = re.compile(rf"v[0-9]{{1,6}}\.(?:{PART_MARK})?")


def _unwrapped(word: re.Match[str]) -> str:
    """A mail filter puts a link inside its own, percent-encoded, and may be wrapped in turn."""
    text = word[0]
    for _ in range(_DEEPEST_WRAPPING):
        if "#" not in text and re.search(rf"%(25){{0,{_DEEPEST_WRAPPING}}}23", text):
            text = " ".join(unquote(part) for part in text.split("&"))
    return text


def _shared_link_at(text: str, start: int) -> str:
    """Mended, if it was wrapped. One that is cut short is given as far as its first break."""
    near = _LINE_BREAK.sub("", text[start : start + _LONGEST_HEAD])
    if not (head := _HEAD.match(near)):
        return ""
    for _ in range(head[0].count(".")):
        start = text.index(".", start) + 1
    letters = letters_at(text, start)
    return head[0] + checked(letters) if letters else re.split(r"[^\w.]", near)[0]


def find_links(text: str) -> list[str]:
    """The fragment of each, once."""
    if len(text) > MAX_PASTE:
        raise Refused(f"Paste at most {MAX_PASTE:,} characters at a time.")
    text = re.sub(r"\S+", _unwrapped, re.sub(INVISIBLE, "", text).strip())
    kinds = "|".join(map(re.escape, KINDS))
    plain = rf"(?i:{kinds})(?:\?[^\s<>]*|(?![\w.]))"
    starts = list(re.finditer(rf"(?:#|^(?=\S+$))(?:({plain})|(?=[\s>=]{{0,9}}v[\s>=0-9]))", text))
    if len(starts) > MAX_PASTED_LINKS:
        raise Refused(f"Paste at most {MAX_PASTED_LINKS} links at a time.")
    found = (each[1] or _shared_link_at(text, each.end()) for each in starts)
    return list(dict.fromkeys(filter(None, found)))
