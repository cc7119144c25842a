"""Links that people can read and write, such as `#foglands.skill?die=8&dl=9,12`."""

import re
from collections.abc import Mapping
from urllib.parse import quote, unquote

from ui.state.formats.untrusted import Refused

MAX_LINK = 8000
INVISIBLE = "[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
# Each of these belongs to a link that holds what is beside it.
_CLOSING = {")": r"\(", '"': '"|%22', "!": "notation=[^&]*$"}
# What sites and mail programs add to a link that passes through them.
_TRACKING = r"(?i)utm_\w+|(?:fb|g|d|ms|tt|tw|y)cl(?:k?id)|[gw]braid|igsh(?:id)?|mc_[ce]id|si|_g[al]"


def is_shared_link(fragment: str) -> bool:
    """It starts with a version marker, or what is left of one. No plain link does."""
    return bool(re.match(r"v(\d|$)", fragment))


def write_plain(route: str, fields: Mapping[str, str]) -> str:
    pairs = (f"{name}={quote(text, safe='+,:', errors='replace')}" for name, text in fields.items())
    return f"{route}?{'&'.join(pairs)}" if fields else route


def _without_closing_marks(fragment: str) -> str:
    """Those that a sentence or a chat has put after it. A browser percent-encodes some."""
    tail = re.search(r"(?:%22|%E2%8[01]%[0-9A-F]{2}|%EF%BB%BF|[^\w%]){0,12}$", fragment)
    head, marks = (fragment[: tail.start()], unquote(tail[0])) if tail else (fragment, "")
    closing = ".,;:?'’”»>*~`]" + "".join(
        mark for mark, opening in _CLOSING.items() if not re.search(opening, head)
    )
    return head + re.sub(INVISIBLE, "", marks).rstrip(closing)


def read_plain(fragment: str) -> tuple[str, list[tuple[str, str]]]:
    """The route and its fields. A `+` is a plus, and a chat's closing punctuation is dropped."""
    if len(fragment) > MAX_LINK:
        raise Refused(f"This link is longer than the limit of {MAX_LINK:,} characters.")
    route, _, query = _without_closing_marks(fragment).partition("?")
    pairs = (pair.partition("=") for pair in query.split("&") if pair)
    fields = []
    for name, equals, text in pairs:
        if re.fullmatch(_TRACKING, name):
            continue
        if not equals:
            raise Refused("This link is incomplete: its last field has no value. Ask for it again.")
        fields.append((unquote(name), unquote(text)))
    return unquote(route).strip(), fields
