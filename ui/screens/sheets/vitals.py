"""How a character stands: their vitals and conditions, and the latest changes to them."""

from functools import partial
from typing import Any

from rules.sheets import DAMAGE_TAKEN, Vital
from rules.wording import signed
from ui.app import App
from ui.controls.buttons import button, group, icon_button
from ui.controls.icons import icon
from ui.controls.nodes import Callback, Child, h
from ui.controls.text import hint, name, row
from ui.controls.vitals import vital_bar
from ui.screens.form.deed import CONDITION, DAMAGE, HEAL
from ui.screens.sheets.damage import SheetsDamage, submit_and_tell
from ui.screens.sheets.rollables import explain
from ui.state.commands import ChangeVitals
from ui.state.formats.change_records import AppliedChange, How
from ui.state.formats.records import SheetRecord
from ui.state.sheets.changes import clear_condition
from ui.state.sheets.gear import thing_text
from ui.state.sheets.ledger import in_order
from ui.state.sheets.reading import (
    as_sheet,
    limit_warning,
    status_of,
    tracked_vitals,
    vitals,
)
from ui.state.sheets.vitals import parts_to_choose
from ui.state.sheets.wording import condition_text

_LIMBS_AND_ALL = 6


def _bar(app: App, vital: Vital, **options: Any) -> Child:
    """A tap says how its maximum was worked out."""
    if not vital.how:
        return h(".vital-bar", vital_bar(vital), **options)
    return button(
        vital_bar(vital), partial(explain, app, vital.label, vital.how), "vital-bar", **options
    )


def _figure(app: App, parts: list[Vital]) -> Child:
    """The usual six body parts stand as a figure. Any others are a list."""
    style = ".parts.figure" if len(parts) == _LIMBS_AND_ALL else ".parts"
    return h(style, [_bar(app, v, data_spent=v.now == 0, data_hurt=v.now != v.most) for v in parts])


def _main(app: App, sheet: SheetRecord, vital: Vital) -> Child:
    def step(sign: str, verb: str, amount: int) -> Child:
        command = ChangeVitals([sheet["id"]], How.ADD, vital.key, amount)
        label, unknown = f"{verb} {vital.label}", vital.now is None
        return icon_button(
            sign, label, partial(app.submit, command), data_repeatable=True, aria_disabled=unknown
        )

    return h(
        ".vital",
        _bar(app, vital),
        step("minus", "Decrease", -1),
        step("plus", "Increase", 1),
        data_rises=vital.rises,
        data_over=bool(limit_warning(vital)),
        key=vital.key,
    )


def _is_an_idle_count(vital: Vital) -> bool:
    is_rarely_needed = vital.refill or vital.key == DAMAGE_TAKEN.name
    return bool(vital.rises and is_rarely_needed and not vital.now)


def _refill(app: App, sheet_id: str, key: str) -> None:
    submit_and_tell(app, ChangeVitals([sheet_id], How.REFILL, key), [sheet_id])


def _conditions(app: App, sheet: SheetRecord) -> Child:
    chips = [
        button(
            [name(condition_text(each)), each["secret"] and h("small", " Secret"), icon("close")],
            partial(app.do, clear_condition(sheet["id"], key), f"Cleared {each['name']}."),
            "chip.condition",
            aria_label=f"Clear {condition_text(each)}",
            key=key,
        )
        for key, each in sheet["conditions"].items()
    ]
    return bool(chips) and h(".chips", chips, role="group", aria_label="Conditions")


def _change_text(sheet: SheetRecord, applied: AppliedChange) -> str:
    """Such as "Health −3, Poisoned"."""
    known, result = tracked_vitals(sheet["game"], as_sheet(sheet)), applied["result"]
    found = [
        f"{known[k].label} {signed(n)}" for k, n in result["dealt"].items() if k in known and n
    ]
    found += map(thing_text, applied["change"]["things"])
    found += [each["name"] for each in applied["change"]["gained"].values()]
    lost = (result["replaced"].get(key) for key in applied["change"]["lost"])
    found += [f"no longer {each['name']}" for each in lost if each and each["name"] not in found]
    return ", ".join(found)


def changes_view(sheet: SheetRecord) -> Child:
    """What has lately happened to them, and why. The latest is first."""
    items = [
        h("li", h("b", name(text)), " ", h("small", name(each["change"]["cause"])))
        for each in reversed(in_order(sheet["changes"]))
        if (text := _change_text(sheet, each))
    ]
    return h("ul.plain.changes", items) if items else hint("Nothing has changed yet.")


def _earlier_damage(app: App, sheet: SheetRecord, every: list[Vital]) -> Child:
    """It can be dealt once every pool that it might come off is known."""
    pools = [each for each in every if not each.rises]
    amount = as_sheet(sheet).number(DAMAGE_TAKEN.name)
    if not (amount and pools) or any(each.now is None for each in pools):
        return None
    label, ids = f"Deal the {amount} damage from before", [sheet["id"]]

    def deal(key: str) -> Callback:
        return partial(submit_and_tell, app, ChangeVitals(ids, How.EARLIER_HARM, key, amount), ids)

    if parts := parts_to_choose(sheet["game"], as_sheet(sheet), How.HARM, amount):
        return group(f"{label} to", [button(name(e.label), deal(e.key), "chip") for e in parts])
    return row(button(label, deal(DAMAGE_TAKEN.name)))


def vitals_view(app: App, sheet: SheetRecord, defenses: Child) -> Child:
    def open_dialog(sort: str) -> None:
        app.open(SheetsDamage(app, [sheet], sort))

    status = status_of(sheet["game"], as_sheet(sheet))
    every = [v for v in vitals(sheet).values() if status or not _is_an_idle_count(v)]
    warning = " ".join(filter(None, (status, *map(limit_warning, every))))
    parts = [each for each in every if each.part]
    refills = [
        button(v.refill, partial(_refill, app, sheet["id"], v.key), "quiet")
        for v in every
        if v.refill and (v.now if v.rises else v.now != v.most)
    ]
    return h(
        "section.vitals",
        [_main(app, sheet, vital) for vital in every if not vital.part],
        bool(parts) and _figure(app, parts),
        _earlier_damage(app, sheet, every),
        h("p.plight", warning, role="status"),
        _conditions(app, sheet),
        defenses,
        row(
            button("Damage", partial(open_dialog, DAMAGE)),
            button("Heal", partial(open_dialog, HEAL)),
            not sheet["creature"] and button("Condition", partial(open_dialog, CONDITION)),
            refills,
        ),
        aria_label="Vitals",
    )
