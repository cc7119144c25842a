"""Any dice, from notation such as `2d6+3`."""

from ..game import Game
from .rolls import AnyDice

GAME = Game(id="dice", title="Any dice", kinds=(AnyDice,), order=99)
