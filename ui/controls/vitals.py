"""A vital, such as Health, as a bar."""

from collections.abc import Iterable

from rules.sheets import Vital
from ui.controls.meters import meter
from ui.controls.nodes import Child, h
from ui.controls.text import name
from ui.state.sheets.reading import vital_text


def vital_bar(vital: Vital) -> Child:
    return [
        h("span.vital-text", name(vital.label), " ", h("b", vital_text(vital))),
        bool(vital.most) and meter(vital.now or 0, vital.most),
    ]


def vital_bars(vitals: Iterable[Vital]) -> Child:
    """Side by side, for a glance."""
    return h(
        "span.bars",
        [h(".vital-bar", vital_bar(v), data_rises=v.rises, data_low=_is_low(v)) for v in vitals],
    )


def _is_low(vital: Vital) -> bool:
    return not vital.rises and bool(vital.most) and 3 * (vital.now or 0) <= (vital.most or 0)
