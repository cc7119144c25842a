"""A dialog that is a list of things to do."""

from collections.abc import Callable, Iterable
from functools import partial

from ui.app import App, Dialog
from ui.controls.buttons import button
from ui.controls.nodes import Callback, Child, h
from ui.controls.text import name


class Menu(Dialog):
    """Things to do, each with its label. Choosing one closes it. `above` draws anything else."""

    def __init__(
        self,
        app: App,
        title: str,
        options: Iterable[tuple[str, Callback]],
        above: Callable[[], Child] = lambda: None,
    ) -> None:
        super().__init__(app)
        self.title, self._options, self._above = title, list(options), above

    def _choose(self, do: Callback) -> object:
        self.close()
        return do()

    def view(self) -> Child:
        items = (
            button(name(label), partial(self._choose, do), "item") for label, do in self._options
        )
        return [self._above(), h("ul.items.menu", [h("li", each) for each in items])]
