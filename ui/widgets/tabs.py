"""The two rows of tabs that choose a game and one of its rolls."""

from collections.abc import Callable, Sequence
from functools import partial

from rules.game import Game
from rules.kind import Kind

from ..browser.nodes import Child, h
from .controls import button


def game_tabs(games: Sequence[Game], current: Game, choose: Callable[[Game], object]) -> Child:
    tabs = [button(g.title, partial(choose, g), aria_pressed=g.id == current.id) for g in games]
    return h(".tabs.games", tabs, role="group", aria_label="Game")


def kind_tabs(kinds: Sequence[Kind], current: Kind, choose: Callable[[Kind], object]) -> Child:
    tabs = [button(kind.tab, partial(choose, kind), aria_pressed=kind is current) for kind in kinds]
    return len(tabs) > 1 and h(".tabs.kinds", tabs, role="group", aria_label="Kind of roll")
