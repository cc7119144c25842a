"""What a game's folder hands to the rest of Dicecall, as `GAME`."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple

from .fields import Choice
from .kind import Kind

if TYPE_CHECKING:
    from .binding import SheetRules
    from .fighting import FightRules


class Game(NamedTuple):
    """A game: its kinds of roll, its look and its credit."""

    id: str
    title: str
    kinds: tuple[Kind, ...]
    order: int = 50  # its place among the games
    look: str = "slate"  # a palette in static/css/tokens.css
    credit: str = ""
    url: str = ""
    settings: tuple[Choice, ...] = ()  # readings that a table may choose; the first is the default
    sheets: Callable[[], "SheetRules"] | None = None  # a function, so that it loads on first use
    glossary: Mapping[str, str] = MappingProxyType({})  # what a field means, by its name
    fights: Callable[[], "FightRules"] | None = None
    tagline: str = ""  # under its title on the first page
