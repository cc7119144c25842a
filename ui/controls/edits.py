"""Fields that save as they are typed in."""

from functools import partial
from typing import NamedTuple

from rules.errors import RollError
from ui.controls.buttons import Setter
from ui.controls.nodes import Callback
from ui.state.formats.untrusted import Refused


class Bound(NamedTuple):
    text: str
    change: Setter
    problem: str
    begin: Callback  # for the field's `on_focusin`


class Edits:
    """On the way to a refused 12 lies an accepted 1, so a refusal puts back what was there."""

    def __init__(self) -> None:
        self._before: dict[str, str] = {}
        self._refused: dict[str, tuple[str, str]] = {}

    def bind(self, key: str, stored: str, save: Setter) -> Bound:
        text, problem = self._refused.get(key, (stored, ""))
        change = partial(self._change, key, stored, save)
        return Bound(text, change, problem, partial(self._begin, key, stored))

    def _begin(self, key: str, stored: str) -> None:
        self._before = {key: stored}

    def _change(self, key: str, stored: str, save: Setter, text: str) -> None:
        try:
            save(text)
            self._refused.pop(key, None)
        except (Refused, RollError) as error:
            before = self._before.get(key, stored)
            save(before)
            problem = error.problem if isinstance(error, RollError) else str(error)
            kept = f"It is still {before}." if 0 < len(before) <= 20 else "It is not saved."
            self._refused[key] = (text, f"{problem} {kept}")
