"""What a game's folder hands to the rest of Dicecall, as `GAME`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from .fields import Choice
from .kind import Kind

if TYPE_CHECKING:
    from .sheets import SheetRules


class Game(NamedTuple):
    id: str
    title: str
    kinds: tuple[Kind, ...]
    order: int = 50  # its place among the tabs
    look: str = "slate"  # a palette in static/css/tokens.css
    credit: str = ""
    url: str = ""
    settings: tuple[Choice, ...] = ()  # readings that a table may choose; the first is the default
    sheets: Callable[[], "SheetRules"] | None = None  # a function, so that it loads on first use
