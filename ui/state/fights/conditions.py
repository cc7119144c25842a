"""Putting conditions on a combatant and taking them off. The page calls them markers."""

from rules.fighting import Lasts
from rules.sheets import DEAD
from ui.state.fights.editor import FightEditor, fight_action
from ui.state.fights.participants import conditions_of
from ui.state.formats.fight_records import new_condition
from ui.state.formats.history_records import Happened, new_event
from ui.state.formats.untrusted import Refused


def _note(fight: FightEditor, key: str, label: str, on: bool) -> None:
    fight.note(new_event(Happened.GAINED if on else Happened.CLEARED, "", key, what=label))


@fight_action
def set_condition(fight: FightEditor, key: str, name: str, number: int | None) -> None:
    """For one of the game's. None clears it, and 0 sets it with no number."""
    condition, own = conditions_of(fight.rules)[name], fight.editing(key)["conditions"]
    if (name in own) == (number is None):
        _note(fight, key, condition.label, number is not None)
    if number is None:
        own.pop(name, None)
    else:
        own.pop(condition.excludes, None)
        own[name] = new_condition(number=str(number or ""))
    fight.label = f"{fight.name(key)}: {condition.label}"


@fight_action
def set_dead(fight: FightEditor, key: str, dead: bool) -> None:
    if fight.add_to_vitals(key, {DEAD.name: 1 if dead else -1}):
        _note(fight, key, "Dead", dead)


@fight_action
def write_condition(fight: FightEditor, key: str, name: str, rounds: int) -> None:
    if not name.strip():
        raise Refused("Type the marker’s text.")
    _note(fight, key, name.strip(), True)
    fight.editing(key)["conditions"][fight.new_id()] = new_condition(name.strip(), rounds=rounds)


def end_condition(fight: FightEditor, key: str, condition_id: str) -> None:
    if ended := fight.editing(key)["conditions"].pop(condition_id, None):
        fight.note(new_event(Happened.EXPIRED, "", key, what=ended["name"]))


erase_condition = fight_action(end_condition)


def clear_passing(fight: FightEditor, *spans: Lasts) -> None:
    """Takes off those of the game's conditions that last only this long."""
    ending = {each.key for each in fight.rules.conditions if each.lasts in spans}
    for key, data in fight.record["combatants"].items():
        for name in ending & data["conditions"].keys():
            del fight.editing(key)["conditions"][name]


def count_down(fight: FightEditor) -> None:
    """A round has passed for each condition that lasts a number of them."""
    for who in fight.everyone():
        for key, condition in list(who.data["conditions"].items()):
            if condition["rounds"] == 1:
                end_condition(fight, who.id, key)
            condition["rounds"] = max(condition["rounds"] - 1, 0)
