"""Choosing several people at once."""

from collections.abc import Mapping
from functools import partial

from ui.controls.buttons import chip, group
from ui.controls.nodes import Child
from ui.controls.text import short_name


class Several:
    """The ids that are ticked. Each side has a chip that ticks or clears all of it."""

    def __init__(self, *chosen: str) -> None:
        self.chosen = list(chosen)

    def _toggle(self, keys: list[str]) -> None:
        others = [key for key in self.chosen if key not in keys]
        self.chosen = others if set(keys) <= set(self.chosen) else [*others, *keys]

    def view(self, sides: Mapping[str, Mapping[str, str]]) -> Child:
        """`sides` has, by label, the name for each id."""

        def option(label: Child, keys: list[str]) -> Child:
            return chip(label, set(keys) <= set(self.chosen), partial(self._toggle, keys))

        return [
            group(
                label,
                len(names) > 1 and option("All", list(names)),
                [option(short_name(text), [key]) for key, text in names.items()],
            )
            for label, names in sides.items()
            if names
        ]
