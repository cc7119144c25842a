"""A sheet's vitals as bars, with damage, healing and rest."""

from functools import partial

from rules.fighting import Fighter
from rules.sheets import DEAD, Vital
from ui.app import App
from ui.controls.buttons import button, icon_button
from ui.controls.nodes import Callback, Child, h
from ui.controls.text import row
from ui.screens.sheets.damage import DamageDialog, vital_bar
from ui.screens.throwing.rolls import roll_dice
from ui.state.commands import ChangeVitals
from ui.state.formats.records import SheetRecord
from ui.state.games import fight_rules, sheet_rules
from ui.state.rolling.draft import Draft
from ui.state.rolling.prepared import PreparedRoll
from ui.state.sheets.reading import as_sheet, limit_warning, name_of, status_of, vitals
from ui.state.sheets.vitals import How
from ui.state.storage.collections import SHEETS
from ui.state.undo import undo_of


def change_vitals(app: App, sheet: SheetRecord, how: How, key: str = "", amount: int = 0) -> None:
    """Harms, heals or rests a sheet, says what changed, and offers to undo it."""
    before, change = vitals(sheet), app.submit(ChangeVitals(sheet["id"], how, key, amount))
    after = vitals(app.store.get(SHEETS, sheet["id"]) or sheet)
    moved = [
        f"{v.label} {before[k].now} → {v.now}" for k, v in after.items() if v.now != before[k].now
    ]
    if moved:
        app.offer_undo(f"{name_of(sheet)}: {', '.join(moved)}.", undo_of(change.journal))
    elif due := how in (How.HARM, How.DIRECT_HARM) and _death_roll(app, sheet):
        app.notify(f"More damage calls for {due[0]}.", *due[1:])
    else:
        app.notify("Nothing changed.")


def _death_roll(app: App, sheet: SheetRecord) -> tuple[str, str, Callback] | None:
    """The name of the roll that its state calls for, if any, and a button that leads to it."""
    from ui.state.play.vitals import fighting_as

    if sheet["values"].get(DEAD.name) or not (
        due := fight_rules(sheet["game"]).death_roll(Fighter(as_sheet(sheet)))
    ):
        return None
    if found := fighting_as(app.store, sheet):  # which has asked for it
        return due.kind.title, "Fight", partial(app.go, f"fight/{found[0]}")

    def roll() -> None:
        if not app.tumble.moving:
            now = app.store.get(SHEETS, sheet["id"])
            roll_dice(app, [PreparedRoll(app.store, Draft.blank(due.kind), now)])

    return due.kind.title, "Roll it", roll


def _open_pad(app: App, sheet: SheetRecord, healing: bool) -> None:
    def now() -> SheetRecord:
        return app.store.get(SHEETS, sheet["id"]) or sheet

    direct = "" if sheet["creature"] else sheet_rules(sheet["game"]).direct_harm
    app.open(
        DamageDialog(
            app,
            lambda: vitals(now()),
            lambda *asked: change_vitals(app, now(), *asked),
            healing,
            direct,
        )
    )


def _main(app: App, sheet: SheetRecord, vital: Vital) -> Child:
    def step(icon: str, verb: str, amount: int) -> Child:
        command = ChangeVitals(sheet["id"], How.ADD, vital.key, amount)
        label, unknown = f"{verb} {vital.label}", vital.now is None
        return icon_button(
            icon, label, partial(app.submit, command), data_repeatable=True, aria_disabled=unknown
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
    status = status_of(sheet["game"], as_sheet(sheet))
    every = [v for v in vitals(sheet).values() if status or not _is_an_idle_count(v)]
    warning = " ".join(filter(None, (status, *map(limit_warning, every))))
    parts = [h(".vital-bar", vital_bar(v), data_spent=v.now == 0) for v in every if v.part]
    refills = [
        button(v.refill, partial(change_vitals, app, sheet, How.REFILL, v.key), "quiet")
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
