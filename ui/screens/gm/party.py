"""The party outside a fight. A tap on a character opens their numbers and actions in place."""

from collections.abc import Callable, Sequence
from functools import partial

from rules.game import Game
from rules.overview import joined
from rules.sheets import DAMAGE_TAKEN
from rules.wording import same_name
from ui.app import App, Dialog
from ui.controls.buttons import button, chip, group, labelled_button, link
from ui.controls.emblems import emblem
from ui.controls.nodes import Child, h
from ui.controls.text import hint, name, row, short_name, tag
from ui.controls.vitals import vital_bars
from ui.screens.form.deed import CONDITION, DAMAGE, HEAL
from ui.screens.sheets.damage import SheetsDamage, submit_and_tell
from ui.screens.sheets.facts import away_switch, entry_text, known
from ui.screens.table.hosting import offer_switch
from ui.screens.throwing.rolls import protect_data
from ui.state.commands import ChangeVitals
from ui.state.fights.encounters import usual_party
from ui.state.formats.change_records import How
from ui.state.formats.records import SheetRecord
from ui.state.formats.table_records import Table
from ui.state.open_table import is_a_players_own, seats_playing
from ui.state.sheets.actions import create_sheet
from ui.state.sheets.changes import clear_condition
from ui.state.sheets.looks import sheet_look
from ui.state.sheets.reading import (
    about_text,
    as_sheet,
    is_dead,
    known_vitals,
    limit_warning,
    name_at_table,
    overview_of,
    status_of,
    vitals,
    worth_showing,
)
from ui.state.sheets.wording import condition_text
from ui.state.storage.collections import SHEETS
from ui.state.table.audience import in_play


def party_of(app: App, game: Game, table: Table | None) -> list[SheetRecord]:
    """The living characters that are in play, and any dead one that a seat still holds."""
    seated = [each.sheet["id"] for each in in_play(app.store, table)] if table else []
    return app.store.each(SHEETS, dict.fromkeys([*seated, *usual_party(app.store, game.id)]))


class PartyRows:
    def __init__(self, app: App, game: Game) -> None:
        self._app, self._game, self._chosen = app, game, ""

    def _choose(self, key: str) -> None:
        self._chosen = "" if key == self._chosen else key

    def _open(self, dialog: Callable[[], Dialog]) -> None:
        self._chosen = ""
        self._app.open(dialog())

    def _rests(self, sheets: Sequence[SheetRecord]) -> Child:
        living = [each for each in sheets if not is_dead(each)]
        rests = {v.key: v for each in living for v in vitals(each).values() if v.refill and v.most}

        def rest(key: str) -> None:
            ids = [e["id"] for e in living if key in vitals(e) and vitals(e)[key].most]
            submit_and_tell(self._app, ChangeVitals(ids, How.REFILL, key), ids)

        # Someone whose sheet has no Health only counts their damage.
        hurt = [each["id"] for each in living if known_vitals(each).get(DAMAGE_TAKEN.name)]
        clear = partial(
            submit_and_tell, self._app, ChangeVitals(hurt, How.SET, DAMAGE_TAKEN.name, 0), hurt
        )
        return [
            [button(vital.refill, partial(rest, key)) for key, vital in rests.items()],
            bool(hurt) and button(f"Clear {DAMAGE_TAKEN.label}", clear),
        ]

    def _panel(self, sheet: SheetRecord, table: Table | None) -> Child:
        app, key = self._app, sheet["id"]
        defenses = map(entry_text, known(overview_of(app.store, sheet).defenses.entries))
        changes = [
            button(label, partial(self._open, partial(SheetsDamage, app, [sheet], sort)))
            for label, sort in (("Damage", DAMAGE), ("Heal", HEAL), ("Condition", CONDITION))
        ]
        conditions = [
            chip(
                name(condition_text(each)),
                True,
                partial(app.do, clear_condition(key, own), f"Cleared {each['name']}."),
            )
            for own, each in sheet["conditions"].items()
        ]
        is_free = table and not is_a_players_own(app.store, key)
        return h(
            "li.chosen.stack",
            hint(name(joined(about_text(app.store, sheet), *defenses))),
            h(".row.even", changes),
            bool(conditions) and group("Tap a condition to clear it", conditions),
            away_switch(app, sheet),
            table and is_free and offer_switch(app, table, sheet),
            row(
                link("Its sheet", f"sheet/{key}", app.go, "button.quiet"),
                button("Close", partial(self._choose, key), "quiet"),
            ),
            key=f"{key}.chosen",
        )

    def _row(self, sheet: SheetRecord, table: Table | None) -> list[Child]:
        app, every, is_open = self._app, vitals(sheet), sheet["id"] == self._chosen
        called = name_at_table(app.store, sheet)
        seats = [
            t["members"]["seats"][seat] for t, seat, _ in seats_playing(app.store, sheet["id"])
        ]
        player = next((each["name"] for each in seats if not same_name(each["name"], called)), "")
        marks = [status_of(sheet["game"], as_sheet(sheet))]
        marks += [f"{v.label}: {limit_warning(v)}" for v in every.values() if limit_warning(v)]
        marks += map(condition_text, sheet["conditions"].values())
        marks.append("Away: you run them" if sheet["run_by_gm"] else "")
        marks.append("Not back yet" if any(each["unconfirmed"] for each in seats) else "")
        content = [
            h(
                "span.who",
                emblem(sheet_look(sheet), "small"),
                h("b", short_name(called)),
                " ",
                h("small", name(player)),
            ),
            vital_bars(every.values() if is_open else worth_showing(every)),
        ]
        item = h(
            "li.combatant.resting",
            button(content, partial(self._choose, sheet["id"]), "standing", aria_expanded=is_open),
            h("p.marks", map(tag, marks)),
            key=sheet["id"],
        )
        return [item, self._panel(sheet, table)] if is_open else [item]

    def _make(self) -> None:
        app = self._app
        sheet_id = app.do(create_sheet(self._game.id, False)).id
        protect_data(app)
        app.go(f"sheet/{sheet_id}/edit")

    def view(self, table: Table | None) -> Child:
        app, sheets = self._app, party_of(self._app, self._game, table)
        if not self._game.sheets:
            return None
        damage = partial(self._open, partial(SheetsDamage, app, sheets, DAMAGE))
        return h(
            "section.side-of-fight.stack",
            h(
                ".row.apart",
                h("h2", "The party"),
                labelled_button("plus", "Add a character", self._make, "quiet"),
            ),
            h("ul.combatants", [node for each in sheets for node in self._row(each, table)])
            if sheets
            else hint("Players who join appear here. You can also make their characters yourself."),
            bool(sheets)
            and h(
                ".row.even.off-script",
                button("Damage, heal, condition", damage),
                self._rests(sheets),
            ),
        )
