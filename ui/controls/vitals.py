"""A vital, such as Health, as a bar."""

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
