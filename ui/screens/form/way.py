"""How rolls are entered on this device: one choice, which every dialog remembers."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from functools import partial

from ui.app import App
from ui.controls.buttons import button
from ui.controls.inputs import menu
from ui.controls.nodes import Child
from ui.screens.form.real_dice import RealDice
from ui.state.rolling.prepared import PreparedRoll
from ui.state.rolling.throwing import ready_to_throw
from ui.state.storage.preferences import Preference


class Way(StrEnum):
    PAGE = "page"
    REAL = "real"
    SAID = "said"


_WAY = Preference("way-of-rolling", Way, Way.PAGE)
_LABELS: dict[str, str] = {
    Way.PAGE: "This page’s dice",
    Way.REAL: "Real dice",
    Way.SAID: "Said aloud",
}


def way_of(app: App, is_a_creature: bool = False) -> Way:
    """Nobody says a creature's result aloud, so the page rolls for it then."""
    way = app.preferences.get(_WAY)
    return Way.PAGE if is_a_creature and way == Way.SAID else way


def way_menu(app: App, element_id: str = "way") -> Child:
    def choose(way: str) -> None:
        app.preferences.set(_WAY, Way(way))

    return menu(element_id, _LABELS, way_of(app), choose, aria_label="How rolls are entered")


def _whose(prepared: PreparedRoll) -> str:
    """A foe that is only a name has no sheet."""
    return prepared.sheet.name or (prepared.asked.step["roller"]["name"] if prepared.asked else "")


def with_dice(
    app: App, rolls: Sequence[PreparedRoll], roll: Callable[[Sequence[int] | None], object]
) -> None:
    """Runs `roll` with the faces of real dice or, where the page is to throw them, with None."""
    if way_of(app) != Way.REAL or not rolls:
        roll(None)
        return
    several = len(rolls) > 1
    dice = [
        (_whose(each) if several else "", slot)
        for each in rolls
        for slot in ready_to_throw(each).slots
    ]
    app.open(RealDice(app, dice, roll))


def spoken_results(who: str, say: Callable[[bool], object]) -> Child:
    """One tap for a result that a player said aloud."""
    return [
        button(label, partial(say, success), aria_label=f"{who}: {label}")
        for label, success in (("Success", True), ("Failure", False))
    ]
