"""A fight while one action changes it. Whatever is done to it becomes one step, to undo whole."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from functools import partial, wraps
from typing import Concatenate, ParamSpec

from ui.state.fights.reading import DAMAGE_TAKEN, Battle, Participant
from ui.state.fights.story import step_id, step_ids
from ui.state.formats.fight_records import FIRST_GIVEN, Combatant, FightStep, Prompt
from ui.state.formats.ids import derived_id
from ui.state.sheets.actions import adjust_vitals, value_after, write_values
from ui.state.storage.actions import Change, Intent, action
from ui.state.storage.collections import FIGHT_STEPS, FIGHTS, SHEETS
from ui.state.storage.edits import differences

P = ParamSpec("P")
_RECENT = 100


class Scene(Battle):
    def __init__(self, change: Change, fight_id: str, salt: str = "") -> None:
        """`salt` keeps apart the ids of several scenes in one action."""
        self._unique, self._original = derived_id(change.id, salt), change.get(FIGHTS, fight_id)
        super().__init__(change.records, change.copy(FIGHTS, fight_id))
        self.change, self._find_sheet = change, partial(change.find, SHEETS)
        self.label = ""
        self.rolls: dict[str, str] = {}
        self._lines: list[str] = []
        self._moved: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._first_given: defaultdict[str, dict[str, int]] = defaultdict(dict)
        self._ids = self._counts = 0

    def say(self, line: str) -> None:
        self._lines.append(line)

    def new_id(self) -> str:
        self._ids += 1
        return derived_id(self._unique, self._ids)[:7]

    def new_order(self) -> int:
        self.fight["prompts_made"] += 1
        return self.fight["prompts_made"]

    def new_prompt(self, attacker: str, victim: str, what: str) -> Prompt:
        return {"order": self.new_order(), "attacker": attacker, "victim": victim, "what": what}

    def editing(self, key: str) -> Combatant:
        """What was worked out about the combatant is forgotten."""
        data = self.get(key).data
        del self._known[key]
        return data

    def remove(self, key: str) -> None:
        self.editing(key)
        del self.fight["combatants"][key]

    def add_to_vitals(self, key: str, amounts: Mapping[str, int]) -> None:
        who = self.get(key)
        own = {k: n for k, n in amounts.items() if who.has_own_wounds or k == DAMAGE_TAKEN}
        wounds = self.editing(key)["wounds"]
        for vital, amount in own.items():
            if vital in who.vitals:
                wounds[vital] = value_after(who.vitals[vital], amount)
            elif vital == DAMAGE_TAKEN:
                wounds[vital] = str(amount)
        if on_sheet := {k: n for k, n in amounts.items() if k not in own and k in who.vitals}:
            self._counts += 1
            adjust_vitals(self.change, who.data["sheet"], on_sheet, f"{self._unique}{self._counts}")
            self._note_moves(who)

    def set_vital(self, key: str, vital: str, value: int) -> None:
        who = self.get(key)
        text = "" if value == who.vitals[vital].most and not who.vitals[vital].rises else str(value)
        wounds = self.editing(key)["wounds"]
        if who.has_own_wounds or vital == DAMAGE_TAKEN:
            wounds[vital] = text
        else:
            write_values(self.change, who.data["sheet"], {vital: text})
            self._note_moves(who)

    def _note_moves(self, was: Participant) -> None:
        for key, vital in self.get(was.id).vitals.items():
            before, sheet = was.vitals.get(key, vital).now, was.data["sheet"]
            if key == DAMAGE_TAKEN or vital.now is None:
                continue
            if before is None:
                self._first_given[sheet][key] = FIRST_GIVEN
            else:
                self._moved[sheet][key] += vital.now - before

    def commit(self) -> None:
        edits, fight_id = list(differences(self._original, self.fight)), self.fight["id"]
        amounts = {s: {k: n for k, n in own.items() if n} for s, own in self._moved.items()}
        for sheet, given in self._first_given.items():
            amounts[sheet] = amounts.get(sheet, {}) | given
        if not (edits or self._lines or self.rolls or any(amounts.values())):
            return
        self.change.apply(FIGHTS, fight_id, edits)
        just_made = (key for name, key in self.change.after if name == FIGHT_STEPS.name)
        earlier = [*step_ids(self.records, fight_id), *(k for k in just_made if fight_id in k)]
        made: FightStep = {
            "id": step_id(fight_id, max(earlier, default=""), self.change.id),
            "round": self.fight["round"],
            "label": self.label or next(iter(self._lines), "A change"),
            "lines": self._lines,
            "edits": edits,
            "moved": {sheet: own for sheet, own in amounts.items() if own},
            "rolls": self.rolls,
        }
        self.change.add(FIGHT_STEPS, made)


def step(play: Callable[Concatenate[Scene, P], None]) -> Callable[Concatenate[str, P], Intent]:
    """Makes an action of something done in a scene. Its first argument is the fight's id."""

    @wraps(play)
    def staged(change: Change, fight_id: str, /, *arguments: P.args, **named: P.kwargs) -> None:
        if not any(
            key.endswith(change.id) for key in step_ids(change.records, fight_id)[-_RECENT:]
        ):
            scene = Scene(change, fight_id)
            play(scene, *arguments, **named)
            scene.commit()

    return action(staged)
