"""Starting a fight with the party, and bringing in anyone else."""

from functools import partial

from rules.fields import MAX_NAME, Number
from rules.fighting import Side
from rules.game import Game
from ui.app import App, Dialog
from ui.controls.buttons import button, choices, switch
from ui.controls.fields import Filling, field_control
from ui.controls.finder import Finder
from ui.controls.inputs import text_field
from ui.controls.nodes import Child, h
from ui.controls.text import hint, row
from ui.screens.fight.base import FightDialog, toggled
from ui.screens.fight.habits import HABITS, habit_switches
from ui.screens.going import to_the_table
from ui.screens.sheets.parts import whole_creature
from ui.screens.throwing.rolls import protect_data
from ui.state.fights.encounters import (
    add_combatants,
    add_new_foes,
    create_example_encounter,
    keep_as_creature,
    start_fight,
    usual_party,
)
from ui.state.fights.reading import FightReader, fight_under_way, fights_of
from ui.state.fights.story import title_of
from ui.state.formats.fight_records import MAX_COMBATANTS, Stage
from ui.state.sheets.columns import short_columns, with_implied
from ui.state.sheets.reading import name_of, sheet_names, sheets_of, vitals
from ui.state.storage.collections import FIGHTS, SHEETS

_COUNT = Number("count", "How many", 1, MAX_COMBATANTS)


def start(app: App, encounter_id: str, party: list[str]) -> None:
    app.do(start_fight(encounter_id, party, app.preferences.get(HABITS)))
    protect_data(app)
    to_the_table(app)


def start_example(app: App, game_id: str) -> None:
    made = (f["id"] for f in fights_of(app.store, game_id, Stage.PREPARED) if f["example"])
    example = next(made, "") or app.do(create_example_encounter(game_id)).id
    start(app, example, usual_party(app.store, game_id))


class StartDialog(Dialog):
    """With no `encounter_id`, the encounter is chosen in it."""

    title = "Start a fight"

    def __init__(self, app: App, game: Game, encounter_id: str = "") -> None:
        super().__init__(app)
        self._game, self._is_settled = game, bool(encounter_id)
        self._encounter, self._finder = encounter_id or game.id, Finder("Find an encounter", 12)
        usual = app.store.each(SHEETS, usual_party(app.store, game.id))
        self._party = [each["id"] for each in usual if not each["run_by_gm"]]
        for record in app.store.each(FIGHTS, [encounter_id]):
            self.title = title_of(record)

    def _toggle(self, sheet_id: str) -> None:
        self._party = toggled(self._party, sheet_id)

    def _choose(self, encounter_id: str) -> None:
        self._encounter = encounter_id

    def _start(self, party: list[str]) -> None:
        start(self.app, self._encounter, party)
        fight = fight_under_way(self.app.store, self._game.id)
        if fight and self._encounter == self._game.id:
            self.app.open(JoinDialog(self.app, fight["id"]))

    def _encounters(self) -> Child:
        prepared = fights_of(self.app.store, self._game.id, Stage.PREPARED)
        finder, found = self._finder.narrow(prepared, title_of)
        names = {each["id"]: title_of(each) for each in found} | {
            self._game.id: "Enemies that I add now"
        }
        example = not prepared and button(
            "Try an example", partial(start_example, self.app, self._game.id), "quiet"
        )
        return [finder, choices("Against", names, [self._encounter], self._choose, example)]

    def view(self) -> Child:
        sheets = sheets_of(self.app.store, self._game.id, creature=False)
        names = {each["id"]: name_of(each) for each in sheets}
        party = [key for key in names if key in self._party]
        return [
            not self._is_settled and self._encounters(),
            choices("The party", names, party, self._toggle)
            if names
            else hint("There are no characters on this device. You can add players by name."),
            habit_switches(self.app, self._game, None),
            button("Start the fight", partial(self._start, party), "primary.stuck"),
        ]


class JoinDialog(FightDialog):
    title = "Add combatants"

    def __init__(self, app: App, fight_id: str, side: Side = Side.FOES) -> None:
        super().__init__(app, fight_id)
        self._side, self._sheet, self._name, self._count = side, "", "", ""
        self._numbers, self._hidden = dict[str, str](), False
        self._finder = Finder("Find a sheet", 12)

    def _choose_side(self, side: str) -> None:
        self._side = Side(side)

    def _choose_sheet(self, creatures: list[str], sheet_id: str) -> None:
        self._sheet, self._name = sheet_id, ""
        self._side = Side.FOES if sheet_id in creatures else Side.PARTY

    def _type_name(self, text: str) -> None:
        self._sheet, self._name = "", text

    def _type_count(self, text: str) -> None:
        self._count = text

    def _values(self) -> dict[str, str]:
        columns = short_columns(self.fight.game.id, on_the_line=True)
        typed = ((each, self._numbers.get(each.key, "").strip()) for each in columns)
        return with_implied(columns, {each.key: each.value(text) for each, text in typed if text})

    def _add(self, as_new: bool = False) -> None:
        count, values = _COUNT.parse(self._count.strip() or "1"), self._values()
        hidden = self._hidden and self._side == Side.FOES
        if as_new or (values and not self._sheet):
            self.finish(add_new_foes(self.id, self._side, self._name, count, values, hidden))
        else:
            self.finish(add_combatants(self.id, self._side, self._sheet, self._name, count, hidden))

    def _add_with_a_sheet(self) -> None:
        """It is kept for other fights, and its sheet opens here."""
        app, before = self.app, set(self.fight.record["sheets"])
        self._add(as_new=True)
        for key in self.fight.record["sheets"].keys() - before:
            app.do(keep_as_creature(self.id, key))
            for sheet in app.store.each(SHEETS, [key]):
                app.open(whole_creature(app, sheet, name_of(sheet)))

    def _toggle_hidden(self) -> None:
        self._hidden = not self._hidden

    def _line(self, fight: FightReader) -> Child:
        """Its few numbers, none of which is needed yet."""
        return [
            text_field(
                f"line-{place}",
                each.label,
                self._numbers.get(each.key, ""),
                partial(self._numbers.__setitem__, each.key),
                wide=False,
                inputmode="numeric" if isinstance(each.field, Number) else None,
            )
            for place, each in enumerate(short_columns(fight.game.id, on_the_line=True))
        ]

    def fight_view(self, fight: FightReader) -> Child:
        present = {each.data["sheet"] for each in fight.everyone() if not each.has_own_vitals}
        store = self.app.store
        creatures = sheet_names(store, fight.game.id, creature=True)
        every = {**creatures, **sheet_names(store, fight.game.id, creature=False)}
        finder, found = self._finder.narrow(
            [k for k in every if k not in present], every.__getitem__
        )
        chosen = store.each(SHEETS, [self._sheet])
        names = {key: every[key] for key in (*found, self._sheet) if key in every}
        is_hurt = any(
            each["creature"] and v.now != v.most for each in chosen for v in vitals(each).values()
        )
        several = not self._sheet or self._sheet in creatures
        at = Filling("count", self._count if several else "", self._type_count, "")
        return [
            finder,
            bool(names)
            and choices(
                "From a sheet", names, [self._sheet], partial(self._choose_sheet, list(creatures))
            ),
            is_hurt and hint("Its sheet is wounded, but each that you add starts unhurt."),
            h(
                ".fields",
                text_field(
                    "joiner",
                    "Or just a name" if names else "Name",
                    self._name,
                    self._type_name,
                    wide=False,
                    maxlength=MAX_NAME,
                ),
                field_control(_COUNT, at, placeholder="1", disabled=not several),
                not self._sheet and self._line(fight),
                on_enter=self._add,
            ),
            choices(
                "Side",
                {s: s.label for s in (Side.FOES, Side.PARTY)},
                [self._side],
                self._choose_side,
            ),
            self._side == Side.FOES
            and switch("Hidden from the players", self._hidden, self._toggle_hidden),
            button("Add", self._add, "primary.stuck"),
            fight.game.sheets is not None
            and not self._sheet
            and row(button("Add, and write its sheet…", self._add_with_a_sheet, "quiet")),
        ]
