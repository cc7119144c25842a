"""Dialogs that choose from the sheets: who rolls, and whom against."""

from collections.abc import Callable
from functools import partial

from rules.catalog import game_of
from rules.wording import number

from ..app import App
from ..browser.nodes import Child
from ..state.drafts import Draft
from ..state.form import Form, Tick, offered_targets
from ..state.records import SheetRecord
from ..state.sheets import as_sheet, name_of, sheets_of
from .controls import button, chip, group, hint, link, name


def target_chips(app: App, form: Form) -> Child:
    field, chips = form.kind.target_field, []
    sheets = sheets_of(app.store, game_of(form.kind).id)
    for record in sorted(sheets, key=lambda sheet: not sheet["creature"]):
        offered = offered_targets(app.store, form.kind, as_sheet(record), form.texts)
        for target in offered:
            tick: Tick = {"sheet": record["id"], "name": target.name}
            toggle = partial(form.toggle_tick, tick)
            chips.append(chip(name(target.name), tick in form.ticks, toggle, number(target.value)))
    if chips:
        return group("Targets", chips)
    return [
        hint(f"No creature has a {field.label if field else 'target'} for this roll yet."),
        link("Open Sheets", "sheets", app.go, "button"),
    ]


def choose_targets(app: App, form: Form) -> None:
    form.choose_required()
    done = partial(button, "Done", app.close_dialog, "primary")
    app.open_dialog("Tick targets", lambda: [target_chips(app, form), done()])


def choose_rollers(app: App, draft: Draft, choose: Callable[[list[str]], object]) -> None:
    several = draft.kind.several_rollers and not draft.asked

    def only(ids: list[str]) -> None:
        choose(ids)
        app.close_dialog()

    def sheet_chip(record: SheetRecord, peers: list[SheetRecord]) -> Child:
        key = record["id"]
        ticked = [peer["id"] for peer in peers if (peer["id"] in draft.rollers) != (peer is record)]
        action = partial(choose, ticked) if several and record["creature"] else partial(only, [key])
        return chip(name(name_of(record)), key in draft.rollers, action)

    def view() -> Child:
        game = game_of(draft.kind).id
        characters = sheets_of(app.store, game, creature=False)
        creatures = [] if draft.asked else sheets_of(app.store, game, creature=True)
        no_sheet = chip("No sheet", not draft.rollers, partial(only, []))
        return [
            group("Characters", no_sheet, [sheet_chip(each, characters) for each in characters]),
            creatures and group("Creatures", [sheet_chip(each, creatures) for each in creatures]),
            creatures and several and hint("Tick several creatures, and each makes its own roll."),
            creatures and several and button("Done", app.close_dialog, "primary"),
        ]

    app.open_dialog("Who rolls?", view)
