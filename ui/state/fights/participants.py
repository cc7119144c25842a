"""A combatant as the rules see it: its sheet, with its own numbers and conditions on top."""

from functools import cached_property

from rules.fighting import LEAVING, Fighter, FightRules, GameCondition, Move
from rules.looks import Look, look_of
from rules.sheets import DEAD, Sheet, Texts, Vital
from ui.state.formats.change_records import Bearer, Condition
from ui.state.formats.fight_records import Combatant
from ui.state.formats.records import Player, SheetRecord
from ui.state.games import fight_rules, sheet_rules
from ui.state.sheets.reading import name_of, vitals_of

UNSEEN = "Someone"
DEAD_LABEL = "Dead"
# Kept among a combatant's values: numbers that its sheet lacks, which the GM gives once.
TO_HIT, TO_RESIST = "given_guard", "given_threat"
_OUT_OF = "_out_of"  # follows a vital's key, for the maximum that it had when it was last changed


def conditions_of(rules: FightRules) -> dict[str, GameCondition]:
    return {each.key: each for each in (*rules.conditions, *LEAVING)}


def _as_wounded(game_id: str, sheet: Sheet) -> dict[str, str]:
    """Each pool with the same damage as it had, should its maximum have changed since.

    One that was emptied stays so, since nobody knows by how much.
    """
    values = {}
    for key, vital in vitals_of(game_id, sheet).items():
        if vital.most is not None and not vital.rises:
            values[key + _OUT_OF] = str(vital.most)
            if sheet.number(key) and (was_most := sheet.typed(key + _OUT_OF)) is not None:
                values[key] = str(max(sheet.number(key) + vital.most - was_most, 0))
    return values


class Participant:
    """A combatant together with its sheet, which may be a copy of one that was deleted."""

    def __init__(
        self, game_id: str, key: str, data: Combatant, stored: SheetRecord | None, deleted: bool
    ) -> None:
        self.id, self.data, self.side, self.stored = key, data, data["side"], stored
        self._game, self._rules = game_id, fight_rules(game_id)
        self.name = data["name"] or (name_of(stored) if stored else "Someone")
        self.is_character = bool(stored and not stored["creature"])
        self.has_own_vitals = deleted or not self.is_character  # or else they are on its sheet
        values = stored["values"] if stored else {}
        if self.has_own_vitals:
            values = values | data["values"]
        creature = stored["creature"] if stored else data["creature"]
        self.sheet = Sheet(values, self.name, creature, stored["partial"] if stored else True)
        self.wounds = _as_wounded(game_id, self.sheet) if self.has_own_vitals else {}
        self.sheet = self.sheet._replace(values=values | self.wounds)
        self.fighter = Fighter(self.sheet, {k: c["number"] for k, c in data["conditions"].items()})

    @property
    def bearer(self) -> Bearer:
        """The record in which its vitals change."""
        return self.stored if self.stored and not self.has_own_vitals else self.data

    @property
    def player(self) -> Player:
        return {"id": self.data["sheet"] if self.is_character else self.id, "name": self.seen_as}

    @property
    def seen_as(self) -> str:
        """The name that the players may know it by. Its rolls bear no other."""
        return UNSEEN if self.data["hidden"] else self.data["alias"] or self.name

    @cached_property
    def look(self) -> Look:
        """Its sheet's, whatever it has been renamed to."""
        return look_of(self.sheet._replace(name=name_of(self.stored) if self.stored else self.name))

    @property
    def is_disguised(self) -> bool:
        return self.data["hidden"] or bool(self.data["alias"])

    @property
    def has_open_numbers(self) -> bool:
        """Whether players may know its bonuses: it is no creature, and wears no disguise."""
        return not (self.sheet.creature or self.is_disguised)

    @property
    def is_screened(self) -> bool:
        """Whether its dice are kept from the players."""
        return self.data["hidden"] or self.data["screened"]

    @property
    def is_the_gms(self) -> bool:
        """Whether the GM rolls for it."""
        return self.sheet.creature or self.is_run_for_its_player

    @property
    def record(self) -> SheetRecord | None:
        """Its sheet, with its own name and numbers."""
        return self.stored and {
            **self.stored,
            "name": self.seen_as,
            "values": dict(self.sheet.values),
        }

    @cached_property
    def vitals(self) -> dict[str, Vital]:
        return vitals_of(self._game, self.sheet)

    @property
    def conditions(self) -> dict[str, Condition]:
        """The game's, which last no longer than the fight, and those that it was given."""
        on_its_sheet = self.stored["conditions"] if self.stored and not self.has_own_vitals else {}
        return self.data["conditions"] | on_its_sheet

    @property
    def is_run_for_its_player(self) -> bool:
        return bool(self.stored and self.stored["run_by_gm"])

    @cached_property
    def dead(self) -> bool:
        return bool(self.sheet.text(DEAD.name)) or self._rules.has_died(self.fighter)

    @cached_property
    def fallen(self) -> bool:
        has_left = any(each.key in self.data["conditions"] for each in LEAVING)
        return self.data["gone"] or has_left or self.dead

    @property
    def status(self) -> str:
        return "" if self.fallen else sheet_rules(self._game).status(self.sheet)

    @cached_property
    def moves(self) -> list[Move]:
        given = self.data["values"].get(TO_RESIST, "")
        own = () if self.fallen else self._rules.moves(self.fighter)
        return [m._replace(target=m.target or given) if m.resisted else m for m in own]

    def move(self, key: str | None = None) -> Move | None:
        """That one or the one that it used last, and failing those its first."""
        wanted = self.data["move"] if key is None else key
        return next((each for each in self.moves if each.key == wanted), [*self.moves, None][0])

    @property
    def speed(self) -> str:
        speeds = self._rules.speeds
        return self.data["speed"] if self.data["speed"] in speeds else next(iter(speeds), "")

    @property
    def forbidden(self) -> Texts:
        """Fields that its conditions forbid, each as a call would give it: empty."""
        on = (each for each in self._rules.conditions if each.key in self.data["conditions"])
        return {field: "" for condition in on for field in condition.forbids}
