"""A sheet's vitals as bars, with damage, healing and rest."""

from functools import partial

from rules.fighting import Fighter
from rules.sheets import Vital
from ui.app import App
from ui.controls.buttons import button, icon_button
from ui.controls.nodes import Child, Command, h
from ui.controls.text import row
from ui.screens.sheets.damage import DamageDialog, vital_bar
from ui.screens.throwing.rolls import roll_dice
from ui.state.formats.records import SheetRecord
from ui.state.games import fight_rules, sheet_rules
from ui.state.rolling.draft import Draft
from ui.state.rolling.prepared import PreparedRoll
from ui.state.sheets.actions import add_to_vitals, refill, take_damage
from ui.state.sheets.reading import as_sheet, limit_warning, name_of, vitals
from ui.state.storage.actions import Intent
from ui.state.storage.collections import SHEETS


def change_vitals(app: App, sheet: SheetRecord, intent: Intent) -> None:
    """Says what it changed, and offers to undo it."""
    before, change = vitals(sheet), app.do(intent)
    after = vitals(app.store.get(SHEETS, sheet["id"]) or sheet)
    moved = [
        f"{v.label} {before[k].now} → {v.now}" for k, v in after.items() if v.now != before[k].now
    ]
    if moved:
        app.offer_undo(f"{name_of(sheet)}: {', '.join(moved)}.", change.before, change.after)
    else:
        app.notify("Nothing changed.")


def _perils_roll(app: App, sheet_id: str) -> tuple[str, Command] | None:
    """The roll that its plight calls for, if any."""
    sheet = app.store.get(SHEETS, sheet_id)
    death_roll = sheet and fight_rules(sheet["game"]).death_roll(Fighter(as_sheet(sheet)))
    if not death_roll:
        return None

    def roll() -> None:
        if not app.tumble.moving:
            roll_dice(
                app,
                [
                    PreparedRoll(
                        app.store, Draft.blank(death_roll.kind), app.store.get(SHEETS, sheet_id)
                    )
                ],
            )

    return death_roll.kind.title, roll


def _open_pad(app: App, sheet: SheetRecord, healing: bool) -> None:
    def now() -> SheetRecord:
        return app.store.get(SHEETS, sheet["id"]) or sheet

    def apply(amount: int, key: str, direct: bool) -> None:
        if healing:
            change_vitals(app, now(), add_to_vitals(sheet["id"], {key: amount}))
        elif due := _perils_roll(app, sheet["id"]):
            app.notify(f"More damage calls for {due[0]}.", "Roll it", due[1])
        else:
            change_vitals(app, now(), take_damage(sheet["id"], amount, key, direct))

    direct = "" if sheet["creature"] else sheet_rules(sheet["game"]).direct_harm
    app.open(DamageDialog(app, lambda: vitals(now()), apply, healing, direct))


def _main(app: App, sheet: SheetRecord, vital: Vital) -> Child:
    def step(icon: str, verb: str, amount: int) -> Child:
        intent = add_to_vitals(sheet["id"], {vital.key: amount})
        label, unknown = f"{verb} {vital.label}", vital.now is None
        return icon_button(
            icon, label, partial(app.do, intent), data_repeatable=True, aria_disabled=unknown
        )

    return h(
        ".vital",
        h(".vital-bar", vital_bar(vital)),
        step("minus", "Decrease", -1),
        step("plus", "Increase", 1),
        data_rises=vital.rises,
        data_over=bool(limit_warning(vital)),
        key=vital.key,
    )


def _is_an_idle_count(vital: Vital) -> bool:
    return bool(vital.rises and vital.refill and not vital.now)


def vitals_view(app: App, sheet: SheetRecord) -> Child:
    status = sheet_rules(sheet["game"]).status(as_sheet(sheet))
    every = [v for v in vitals(sheet).values() if status or not _is_an_idle_count(v)]
    warning = " ".join(filter(None, (status, *map(limit_warning, every))))
    parts = [h(".vital-bar", vital_bar(v), data_spent=v.now == 0) for v in every if v.part]
    refills = [
        button(v.refill, partial(change_vitals, app, sheet, refill(sheet["id"], v.key)), "quiet")
        for v in every
        if v.refill
    ]
    return bool(every) and h(
        "section.card.vitals",
        [_main(app, sheet, vital) for vital in every if not vital.part],
        bool(parts) and h(".parts", parts),
        row(
            button("Damage", partial(_open_pad, app, sheet, False)),
            button("Heal", partial(_open_pad, app, sheet, True)),
            refills,
        ),
        h("p.plight", warning, role="status"),
        aria_label="Vitals",
    )
