"""Rolls that a sheet keeps at hand."""

from collections.abc import Sequence
from functools import partial

from rules.catalog import KINDS
from ui.app import App
from ui.controls.buttons import button, icon_button
from ui.controls.icons import icon
from ui.controls.nodes import Child, h
from ui.controls.text import name
from ui.screens.throwing.rolls import roll_dice, teach_its_sheet
from ui.state.formats.records import Pin, SheetRecord
from ui.state.formats.untrusted import Refused
from ui.state.rolling.draft import Draft
from ui.state.rolling.drafts import draft_of, keep_draft
from ui.state.rolling.prepared import PreparedRoll
from ui.state.rolling.repeating import pin_of, prepare_pinned, same_pin
from ui.state.rolling.throwing import ready_to_throw
from ui.state.sheets.actions import add_pin, remove_pin
from ui.state.storage.collections import SHEETS


def pin_label(app: App, sheet: SheetRecord, pin: Pin) -> str:
    """A pin's name, which follows a row that has been renamed."""
    try:
        return prepare_pinned(app.store, Draft.blank(KINDS[pin["kind"]]), sheet, pin).what
    except Refused:
        return pin["label"]


def pin_button(app: App, prepared_rolls: Sequence[PreparedRoll]) -> Child:
    prepared, sheet = prepared_rolls[0], prepared_rolls[0].record
    if not sheet or not prepared.from_sheet or len(prepared_rolls) > 1:
        return None
    pin = pin_of(prepared) if prepared.roll and not prepared.unnamed else None
    pinned = next((key for key, each in sheet["pins"].items() if pin and same_pin(each, pin)), "")

    def toggle() -> None:
        if pinned:
            app.do(remove_pin(sheet["id"], pinned))
        else:
            ready_to_throw(prepared)
            teach_its_sheet(app, prepared)  # first, since the pin may name a row that this adds
            draft = prepared.draft.without_texts(prepared.roller_key, prepared.learnt)
            taught = PreparedRoll(app.store, draft, app.store.get(SHEETS, sheet["id"]))
            app.do(add_pin(sheet["id"], pin_of(taught)))

    return icon_button("pin", "Pin this roll", toggle, aria_pressed=bool(pinned))


def _roll_pinned(app: App, sheet: SheetRecord, pin: Pin) -> None:
    if not app.tumble.moving:
        kind = KINDS[pin["kind"]]
        draft = draft_of(app.preferences, kind)
        prepared = prepare_pinned(app.store, draft, sheet, pin)
        roll_dice(app, [prepared], then=partial(keep_draft, app.preferences, draft.after_rolling()))


def pins_view(app: App, sheet: SheetRecord | None) -> Child:
    """A button for each pin, which rolls against the target that its kind is set to."""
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
