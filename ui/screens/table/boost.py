"""A die that a player stakes on their next roll, such as a FOG boost, chosen with one tap."""

from collections.abc import Container, Iterable
from functools import partial

from rules.fields import DieSize
from rules.kind import Kind
from ui.controls.buttons import chip
from ui.controls.nodes import Child, h


def boosts_of(kind: Kind, forbidden: Container[str]) -> list[DieSize]:
    return [
        field
        for field in kind.fields
        if isinstance(field, DieSize) and field.once and field.name not in forbidden
    ]


class Boost:
    """It holds for one roll only."""

    def __init__(self) -> None:
        self._chosen: dict[str, str] = {}

    def _toggle(self, field: str, die: str) -> None:
        self._chosen[field] = "" if self._chosen.get(field) == die else die

    def take(self, fields: Iterable[DieSize]) -> dict[str, str]:
        chosen, self._chosen = self._chosen, {}
        return {each.name: chosen[each.name] for each in fields if chosen.get(each.name)}

    def view(self, fields: Iterable[DieSize]) -> Child:
        return [
            h(
                ".boost",
                h("span.label", field.label, aria_hidden=True),
                [
                    chip(
                        label,
                        self._chosen.get(field.name) == die,
                        partial(self._toggle, field.name, die),
                    )
                    for die, label in field.options.items()
                ],
                role="group",
                aria_label=field.label,
            )
            for field in fields
        ]
