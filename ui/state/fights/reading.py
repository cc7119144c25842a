"""A fight as it stands: who is in it, whose turn it is, and what waits for the GM."""

from collections.abc import Callable, Mapping
from functools import cached_property, partial
from typing import TypeVar

from rules.catalog import GAMES
from rules.fighting import DEAD, OUT, Fighter, FightRules, GameCondition, Move, Phase, Side, ToHit
from rules.sheets import Sheet, Texts, Vital
from ui.state.formats.fight_records import Ask, Combatant, Fight, Hit, Loose, Prompt, Stage
from ui.state.formats.records import Player, SheetRecord
from ui.state.formats.untrusted import Refused
from ui.state.games import fight_rules, sheet_rules
from ui.state.sheets.reading import name_of
from ui.state.storage.collections import FIGHTS, SHEETS
from ui.state.storage.records import Records

P = TypeVar("P", bound=Prompt)
DAMAGE_TAKEN = "damage_taken"  # stands in for Health where no number is known
# Kept beside a combatant's wounds: numbers that its sheet lacks, which the GM gives once.
GUARD, THREAT = "given_guard", "given_threat"


def markers_of(rules: FightRules) -> dict[str, GameCondition]:
    return {each.key: each for each in (*rules.conditions, OUT, DEAD)}


class Participant:
    """A combatant together with its sheet."""

    def __init__(self, game_id: str, key: str, data: Combatant, stored: SheetRecord | None) -> None:
        self.id, self.data, self.side, self.stored = key, data, data["side"], stored
        self._game, self._rules = game_id, fight_rules(game_id)
        self.name = data["name"] or (name_of(stored) if stored else "Someone")
        self.has_own_wounds = not stored or stored["creature"]
        values = stored["values"] if stored else {}
        if self.has_own_wounds:
            values = values | data["wounds"]
        creature = stored["creature"] if stored else self.side == Side.FOES
        self.sheet = Sheet(values, self.name, creature, stored["partial"] if stored else True)
        self.fighter = Fighter(self.sheet, data["marks"])

    @property
    def player(self) -> Player:
        own = self.stored and not self.has_own_wounds
        return {"id": self.data["sheet"] if own else self.id, "name": self.name}

    @property
    def record(self) -> SheetRecord | None:
        """Its sheet, with its own name and wounds."""
        return self.stored and {**self.stored, "name": self.name, "values": dict(self.sheet.values)}

    @cached_property
    def vitals(self) -> dict[str, Vital]:
        known = {v.key: v for v in sheet_rules(self._game).vitals(self.sheet)}
        taken = int(self.data["wounds"].get(DAMAGE_TAKEN) or 0)
        if taken or all(v.rises or v.now is None for v in known.values()):
            known[DAMAGE_TAKEN] = Vital(DAMAGE_TAKEN, "Damage taken", taken, rises=True)
        return known

    def harm(self, amount: int, part: str = "", direct: bool = False) -> dict[str, int]:
        """What a blow adds to each vital. A `RollError` asks for the body part."""
        pools = [v for v in self.vitals.values() if not v.rises and v.now is not None]
        if not pools:
            return {DAMAGE_TAKEN: amount}
        if not part and not any(v.part for v in pools):
            part = DAMAGE_TAKEN
        added: dict[str, int] = {}
        for key, lost in sheet_rules(self._game).harm(self.sheet, amount, part, direct).items():
            known = any(v.key == key for v in pools)
            added |= {key: -lost} if known else {DAMAGE_TAKEN: lost}
        return added

    @cached_property
    def dead(self) -> bool:
        return DEAD.key in self.data["marks"] or self._rules.has_died(self.fighter)

    @cached_property
    def fallen(self) -> bool:
        return OUT.key in self.data["marks"] or self.dead

    @property
    def status(self) -> str:
        return "" if self.fallen else sheet_rules(self._game).status(self.sheet)

    @cached_property
    def moves(self) -> list[Move]:
        given = self.data["wounds"].get(THREAT, "")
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
    def barred(self) -> Texts:
        """Fields that its markers forbid, each as a call would give it: empty."""
        on = (each for each in self._rules.conditions if each.key in self.data["marks"])
        return {field: "" for marker in on for field in marker.bars}

    @property
    def disagreement(self) -> dict[str, int]:
        """Where its player's own sheet, by their last link, differs from this one."""
        told = self.data["told"]
        return {k: told[k] for k, v in self.vitals.items() if k in told and told[k] != v.now}


class Battle:
    """Reads a fight by its game's rules."""

    def __init__(self, records: Records, fight: Fight) -> None:
        self.records, self.fight = records, fight
        self.game, self.rules = GAMES[fight["game"]], fight_rules(fight["game"])
        self.settings = records.settings(self.game)
        self._find_sheet: Callable[[str], SheetRecord | None] = partial(records.get, SHEETS)
        self._known: dict[str, Participant] = {}

    @classmethod
    def of(cls, records: Records, fight_id: str) -> "Battle":
        if fight := records.get(FIGHTS, fight_id):
            return cls(records, fight)
        raise Refused("That fight has been deleted.")

    def find(self, key: str) -> Participant | None:
        if key not in self._known and (data := self.fight["combatants"].get(key)):
            self._known[key] = Participant(self.game.id, key, data, self._find_sheet(data["sheet"]))
        return self._known.get(key)

    def get(self, key: str) -> Participant:
        if found := self.find(key):
            return found
        raise Refused("That combatant has left the fight.")

    def name(self, key: str) -> str:
        return found.name if (found := self.find(key)) else ""

    def everyone(self, side: Side | None = None) -> list[Participant]:
        combatants = self.fight["combatants"]
        keys = sorted(combatants, key=lambda key: (combatants[key]["order"], key))
        return [self.get(key) for key in keys if side in (None, combatants[key]["side"])]

    def standing(self, side: Side | None = None) -> list[Participant]:
        return [each for each in self.everyone(side) if not each.fallen]

    def is_standing(self, key: str) -> bool:
        return bool((found := self.find(key)) and not found.fallen)

    def to_hit(self, victim: Participant) -> list[ToHit]:
        first, *others = self.rules.to_hit(victim.fighter, self.settings)
        if first.target is None and (given := victim.data["wounds"].get(GUARD)):
            first = first._replace(target=int(given))
        return [first, *others]

    def lacks_guard(self, key: str) -> bool:
        return self.to_hit(self.get(key))[0].target is None

    @property
    def phases(self) -> list[Phase]:
        return list(self.rules.phases(self.fight["first"]))

    @property
    def phase(self) -> Phase | None:
        phases, running = self.phases, self.fight["stage"] == Stage.RUNNING
        return phases[min(self.fight["phase"], len(phases) - 1)] if running else None

    @staticmethod
    def acts_in(phase: Phase | None, who: Participant) -> bool:
        if not phase or phase.side != who.side:
            return False
        return phase.speed in ("", who.speed) and not who.fallen

    def upcoming(self) -> tuple[int, int]:
        """The next round and phase in which anything happens."""
        phases, standing = self.phases, self.standing()
        busy = [
            place
            for place, phase in enumerate(phases)
            if not phase.side or any(self.acts_in(phase, each) for each in standing)
        ] or [0]
        later = [place for place in busy if place > self.fight["phase"]]
        return (self.fight["round"], later[0]) if later else (self.fight["round"] + 1, busy[0])

    def _open(self, prompts: Mapping[str, P]) -> dict[str, P]:
        ordered = sorted(prompts.items(), key=lambda pair: (pair[1]["order"], pair[0]))
        return {key: prompt for key, prompt in ordered if self.is_standing(prompt["victim"])}

    def asks(self) -> dict[str, Ask]:
        """Grouped by victim. The fallen owe no rolls, and healing ends a peril."""
        owed = [pair for pair in self._open(self.fight["asks"]).items() if self._is_due(pair[1])]
        return dict(sorted(owed, key=lambda pair: self.get(pair[1]["victim"]).data["order"]))

    def is_opening(self, ask: Ask) -> bool:
        return self.rules.initiative is not None and ask["kind"] == self.rules.initiative.id

    def _is_due(self, ask: Ask) -> bool:
        if self.is_opening(ask):
            return self.fight["stage"] == Stage.OPENING
        return bool(ask["attacker"] or self.rules.death_roll(self.get(ask["victim"]).fighter))

    def hits(self) -> dict[str, Hit]:
        return self._open(self.fight["hits"])

    def openings(self) -> dict[str, Prompt]:
        return {
            key: opening
            for key, opening in self._open(self.fight["openings"]).items()
            if (who := self.find(opening["attacker"])) and who.moves
            if self.rules.may_react(who.fighter)
        }

    def loose(self) -> dict[str, Loose]:
        ordered = sorted(self.fight["loose"].items(), key=lambda pair: pair[1]["order"])
        return {key: each for key, each in ordered if self.find(each["attacker"])}

    def tally(self) -> int:
        """How far the party's tallied vital has risen since each of them joined."""
        vitals = (
            (each, each.vitals.get(self.rules.experience_vital))
            for each in self.everyone(Side.PARTY)
        )
        return sum(max((v.now or 0) - each.data["began"], 0) for each, v in vitals if v)

    def survivors(self) -> list[Participant]:
        return [
            each for each in self.everyone(Side.PARTY) if not (each.dead or each.sheet.creature)
        ]


def fights_of(records: Records, game_id: str, *stages: Stage) -> list[Fight]:
    """The latest first."""
    own = (f for f in records.all(FIGHTS) if f["game"] == game_id and f["stage"] in stages)
    return sorted(own, key=lambda fight: (fight["time"], fight["id"]), reverse=True)


def fight_under_way(records: Records, game_id: str) -> Fight | None:
    return next(iter(fights_of(records, game_id, Stage.OPENING, Stage.RUNNING)), None)
