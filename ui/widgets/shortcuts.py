"""A sheet's one-tap rolls: its pins, and the dice that its abilities cost."""

from functools import partial

from rules.catalog import KINDS

from ..browser.nodes import Child
from ..state.games import rules_for
from ..state.plan import Plan, address_of
from ..state.records import Pin, SheetRecord
from ..state.tables import SHEETS
from .controls import button, chip, group, name
from .roller import Roller


def _pin_of(plan: Plan) -> Pin:
    own = {f.name for f in plan.kind.fields if not f.once and (f.giver == "roller" or not f.rare)}
    own -= {plan.kind.target_field.name} if plan.kind.target_field else set()
    fields = {key: text for key, text in plan.draft.typed().items() if key in own}
    return {"label": plan.what, "kind": plan.kind.id, "picks": plan.chosen, "fields": fields}


def pin_button(roller: Roller, plan: Plan, record: SheetRecord) -> Child:
    pin = _pin_of(plan)
    pinned = pin in record["pins"]

    def change(sheet: SheetRecord) -> None:
        others = [other for other in sheet["pins"] if other["label"] != pin["label"]]
        sheet["pins"] = others if pinned else [*others, pin]

    action = partial(roller.app.store.edit, SHEETS, record, change)
    return bool(plan.roll) and button("Unpin" if pinned else "Pin", action, "quiet")


def shortcuts_view(roller: Roller, plan: Plan, record: SheetRecord) -> Child:
    app, current = roller.app, _pin_of(plan)

    def use(pin: Pin) -> None:
        draft = app.drafts.of(KINDS[pin["kind"]])
        draft.set_rollers([record["id"]])
        passing = {field.name for field in draft.kind.fields if field.once or field.giver == "gm"}
        draft.texts = {key: text for key, text in draft.texts.items() if key in passing}
        draft.texts |= pin["fields"]
        draft.picks = dict(pin["picks"])
        if draft is not roller.draft:
            app.go(address_of(draft, app.store))

    pins = [chip(name(pin["label"]), pin == current, partial(use, pin)) for pin in record["pins"]]
    return pins and group("Pinned", pins)


def abilities_view(roller: Roller, plan: Plan, record: SheetRecord) -> Child:
    buttons = [
        button([name(side.label), f" ({side.notation})"], partial(roller.roll_aside, side, record))
        for side in rules_for(plan.kind).side_rolls(plan.sheet)
    ]
    return buttons and group("Pay for an ability", buttons)
