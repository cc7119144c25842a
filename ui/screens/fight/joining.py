"""Starting a fight with the party, and bringing in anyone else."""

from functools import partial

from rules.fields import MAX_NAME, Number
from rules.fighting import Side
from ui.app import App
from ui.controls.buttons import button, choices, link, switch
from ui.controls.fields import Filling, field_control
from ui.controls.inputs import text_field
from ui.controls.nodes import Child, h
from ui.controls.text import hint, row
from ui.screens.fight.base import FightDialog, toggled
from ui.state.fights.encounters import add_combatants, add_new_foes, start_fight, usual_party
from ui.state.fights.reading import FightReader
from ui.state.fights.story import title_of
from ui.state.formats.fight_records import MAX_COMBATANTS
from ui.state.sheets.columns import short_columns, with_implied
from ui.state.sheets.reading import name_of, sheets_of

_COUNT = Number("count", "How many", 1, MAX_COMBATANTS)


def start(app: App, encounter_id: str, party: list[str]) -> None:
    app.go(f"fight/{app.do(start_fight(encounter_id, party)).id}")


class StartDialog(FightDialog):
    def __init__(self, app: App, fight_id: str) -> None:
        super().__init__(app, fight_id)
        self.title = title_of(self.fight.record)
        self._party = usual_party(app.store, self.fight.game.id)

    def _toggle(self, sheet_id: str) -> None:
        self._party = toggled(self._party, sheet_id)

    def fight_view(self, fight: FightReader) -> Child:
        sheets = sheets_of(self.app.store, fight.game.id, creature=False)
        names = {each["id"]: name_of(each) for each in sheets}
        party = [key for key in names if key in self._party]
        return [
            choices("The party", names, party, self._toggle)
            if names
            else hint("There are no characters on this device. You can add players by name."),
            button("Start the fight", partial(start, self.app, self.id, party), "primary"),
        ]


class JoinDialog(FightDialog):
    title = "Add combatants"

    def __init__(self, app: App, fight_id: str, side: Side = Side.FOES) -> None:
        super().__init__(app, fight_id)
        self._side, self._sheet, self._name, self._count = side, "", "", ""
        self._numbers, self._hidden = dict[str, str](), False

    def _choose_side(self, side: str) -> None:
        self._side = Side(side)

    def _choose_sheet(self, creatures: list[str], sheet_id: str) -> None:
        self._sheet, self._name = sheet_id, ""
        self._side = Side.FOES if sheet_id in creatures else Side.PARTY

    def _type_name(self, text: str) -> None:
        self._sheet, self._name = "", text

    def _type_count(self, text: str) -> None:
        self._count = text

    def _add(self) -> None:
        count = _COUNT.parse(self._count.strip() or "1")
        columns = short_columns(self.fight.game.id, on_the_line=True)
        values = {
            c.key: c.value(text) for c in columns if (text := self._numbers.get(c.key, "").strip())
        }
        hidden = self._hidden and self._side == Side.FOES
        if values and not self._sheet:
            self.finish(
                add_new_foes(
                    self.id, self._side, self._name, count, with_implied(columns, values), hidden
                )
            )
        else:
            self.finish(add_combatants(self.id, self._side, self._sheet, self._name, count, hidden))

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
        sheets = [s for s in sheets_of(self.app.store, fight.game.id) if s["id"] not in present]
        sheets.sort(key=lambda sheet: not sheet["creature"])
        creatures = [each["id"] for each in sheets if each["creature"]]
        names = {each["id"]: name_of(each) for each in sheets}
        several = not self._sheet or self._sheet in creatures
        at = Filling("count", self._count if several else "", self._type_count, "")
        return [
            bool(names)
            and choices(
                "From a sheet", names, [self._sheet], partial(self._choose_sheet, creatures)
            ),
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
            and not creatures
            and row(link("Make a creature’s sheet", "sheets", self.app.go, "button.quiet")),
        ]
