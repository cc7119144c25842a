"""Changing one large record in many small steps within an action."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, Generic, ParamSpec, Self, TypeVar

from ui.state.storage.actions import Change, Intent, action
from ui.state.storage.collections import Collection, R
from ui.state.storage.edits import differences

P = ParamSpec("P")


class RecordEditor(Generic[R]):
    """A copy to change freely. Leaving its `with` block saves only the members that differ."""

    collection: Collection[R]

    def __init__(self, change: Change, key: str) -> None:
        self.change, self.id = change, key
        self.record: R = change.copy(self.collection, key)
        self._original = change.get(self.collection, key)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *details: object) -> None:
        if error is None:
            self.save()

    def save(self) -> None:
        if edits := list(differences(self._original, self.record)):
            self.change.apply(self.collection, self.id, edits)


E = TypeVar("E", bound=RecordEditor[Any])


def editing_action(
    editor: type[E], edit: Callable[Concatenate[E, P], None]
) -> Callable[Concatenate[str, P], Intent]:
    """An action that gives `edit` an editor. Its own first argument is the record's id."""

    @wraps(edit)
    def run(change: Change, key: str, /, *arguments: P.args, **named: P.kwargs) -> None:
        with editor(change, key) as opened:
            edit(opened, *arguments, **named)

    return action(run)
