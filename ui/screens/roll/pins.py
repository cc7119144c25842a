"""Rolls that a sheet keeps at hand."""

from collections.abc import Sequence
from functools import partial

from rules.catalog import KINDS
from ui.app import App
from ui.controls.buttons import button, icon_button
from ui.controls.icons import icon
from ui.controls.nodes import Child, h
from ui.controls.text import name
from ui.screens.common.throws import cast
from ui.state.formats.records import Pin, SheetRecord
from ui.state.formats.untrusted import Refused
from ui.state.rolling.draft import Draft
from ui.state.rolling.drafts import draft_of, keep_draft
from ui.state.rolling.plan import Plan
from ui.state.rolling.repeating import pin_of, pinned_plan, same_pin
from ui.state.sheets.actions import add_pin, remove_pin


def pin_label(app: App, sheet: SheetRecord, pin: Pin) -> str:
    """It follows a row that has been renamed."""
    try:
        return pinned_plan(app.store, Draft.blank(KINDS[pin["kind"]]), sheet, pin).what
    except Refused:
        return pin["label"]


def pin_button(app: App, plans: Sequence[Plan]) -> Child:
    plan, sheet = plans[0], plans[0].record
    if not sheet or not plan.fed or len(plans) > 1:
        return None
    pin = pin_of(plan) if plan.roll and not plan.unnamed else None
    pinned = next((key for key, each in sheet["pins"].items() if pin and same_pin(each, pin)), "")

    def toggle() -> None:
        app.do(remove_pin(sheet["id"], pinned) if pinned else add_pin(sheet["id"], pin_of(plan)))

    return icon_button("pin", "Pin this roll", toggle, aria_pressed=bool(pinned))


def _roll_pinned(app: App, sheet: SheetRecord, pin: Pin) -> None:
    if not app.tumble.moving:
        kind = KINDS[pin["kind"]]
        draft = draft_of(app.preferences, kind)
        plan = pinned_plan(app.store, draft, sheet, pin)
        cast(app, [plan], then=partial(keep_draft, app.preferences, draft.after_rolling()))


def pins_view(app: App, sheet: SheetRecord | None) -> Child:
    """Each rolls against the target that its kind of roll is set to."""
    if not sheet or not sheet["pins"]:
        return None
    buttons = [
        button(
            [icon("pin"), name(pin_label(app, sheet, pin))],
            partial(_roll_pinned, app, sheet, pin),
            key=key,
        )
        for key, pin in sheet["pins"].items()
    ]
    return h(".row.pins", buttons, role="group", aria_label="Pinned rolls")
