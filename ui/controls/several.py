"""Choosing among many people, one or several at once."""

from collections.abc import Container, Mapping
from functools import partial

from rules.binding import NOTHING
from ui.controls.buttons import Setter, chip, group
from ui.controls.nodes import Child
from ui.controls.text import short_name


def name_chips(
    names: Mapping[str, str],
    chosen: Container[str],
    choose: Setter,
    hints: Mapping[str, str] = NOTHING,
) -> list[Child]:
    """In a run such as Goblin 1 and Goblin 2, each after the first shows only its number."""
    chips, last = list[Child](), ("", "")
    for key, text in names.items():
        stem, _, number = text.rpartition(" ")
        hint, is_numbered = hints.get(key, ""), stem and number.isdigit()
        if is_numbered and (stem, hint) == last:
            chips.append(
                chip(number, key in chosen, partial(choose, key), aria_label=text, key=key)
            )
        else:
            chips.append(chip(short_name(text), key in chosen, partial(choose, key), hint, key=key))
        last = (stem if is_numbered else "", hint)
    return chips


class Several:
    """The ids that are ticked. Each side has a chip that ticks or clears all of it."""

    def __init__(self, *chosen: str) -> None:
        self.chosen = list(chosen)

    def _toggle(self, keys: list[str]) -> None:
        others = [key for key in self.chosen if key not in keys]
        self.chosen = others if set(keys) <= set(self.chosen) else [*others, *keys]

    def view(self, sides: Mapping[str, Mapping[str, str]]) -> Child:
        """`sides` has, by label, the name for each id."""

        def everyone(keys: list[str]) -> Child:
            return chip("All", set(keys) <= set(self.chosen), partial(self._toggle, keys))

        return [
            group(
                label,
                len(names) > 1 and everyone(list(names)),
                name_chips(names, self.chosen, lambda key: self._toggle([key])),
            )
            for label, names in sides.items()
            if names
        ]
