"""Putting conditions on a combatant, taking them off, and what they do as turns pass."""

from collections.abc import Iterable

from rules.fighting import OUT, Lasts
from rules.sheets import DEAD
from rules.wording import listed
from ui.state.commands import TakeStance
from ui.state.fights.editor import FightEditor, fight_action
from ui.state.fights.participants import DEAD_LABEL, Participant, conditions_of
from ui.state.fights.waiting import add_waiting_deed
from ui.state.formats.change_records import (
    CharacterChange,
    Condition,
    How,
    new_change,
    new_condition,
    new_deed,
    vital_step,
)
from ui.state.formats.events import Marked
from ui.state.sheets.ledger import ending, giving


def _note(fight: FightEditor, key: str, label: str, on: bool) -> None:
    fight.note(Marked(kind="gained" if on else "cleared", who=key, condition=label))


def _set_condition(fight: FightEditor, key: str, name: str, number: int | None) -> None:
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


set_condition = fight_action(_set_condition)


@fight_action
def mark_out(fight: FightEditor, keys: list[str]) -> None:
    for key in keys:
        _set_condition(fight, key, OUT.key, 0)
    fight.label = f"{listed(list(map(fight.name, keys)))}: {OUT.label}"


@fight_action
def set_dead(fight: FightEditor, key: str, dead: bool) -> None:
    cause = "The GM marked them as dead" if dead else "The GM marked them as alive"
    made = new_change(fight.new_id(), cause, [vital_step(How.SET, DEAD.name, int(dead))])
    if fight.affect(key, made)["dealt"]:
        _note(fight, key, DEAD_LABEL, dead)


def put_condition(
    fight: FightEditor, key: str, condition: Condition, condition_id: str, cause: str
) -> None:
    """One of the GM's own, in place of any of the same name."""
    who, phases_left = fight.get(key), fight.phases[max(fight.record["phase"], 0) :]
    turn_is_to_end = any(fight.acts_in(phase, who) for phase in phases_left)
    given = condition | {"fresh": who.data["acted"] and turn_is_to_end, "number": ""}
    fight.affect(key, giving(who.conditions, condition_id, cause, given))


def _change_where_borne(
    fight: FightEditor, key: str, condition_id: str, made: CharacterChange
) -> None:
    """A character's combatant holds their conditions too, for as long as their sheet is deleted."""
    if condition_id in fight.get(key).data["conditions"]:
        fight.put_on_combatant(key, made)
    if condition_id in fight.get(key).conditions and not fight.get(key).has_own_vitals:
        fight.affect(key, made)


def end_condition(fight: FightEditor, key: str, condition_id: str) -> None:
    if ended := fight.get(key).conditions.get(condition_id):
        made = ending(fight.new_id(), f"{ended['name']} ended", condition_id, ended)
        _change_where_borne(fight, key, condition_id, made)
        fight.note(Marked(kind="expired", who=key, condition=ended["name"]))


erase_condition = fight_action(end_condition)


def _update(fight: FightEditor, key: str, condition_id: str, condition: Condition) -> None:
    made = new_change(fight.new_id())
    made.update({"updated": {condition_id: condition}, "secret": condition["secret"]})
    _change_where_borne(fight, key, condition_id, made)


def clear_passing(fight: FightEditor, *spans: Lasts) -> None:
    """Takes off those of the game's conditions that last only this long."""
    passing = {each.key for each in fight.rules.conditions if each.lasts in spans}
    for key, data in fight.record["combatants"].items():
        for name in passing & data["conditions"].keys():
            del fight.editing(key)["conditions"][name]


def _offer_its_damage(fight: FightEditor, key: str, condition: Condition) -> None:
    deed = new_deed(condition["damage"]) | {"direct": condition["direct"]}
    request = add_waiting_deed(fight, "", key, deed)
    request["follows"]["move"], request["secret"] = condition["name"], condition["secret"]


def count_down(fight: FightEditor, bearers: Iterable[Participant]) -> None:
    """A turn has passed for each of these."""
    for who in bearers:
        if not who.conditions or who.data["counted_in"] == fight.record["round"]:
            continue  # changing from a Fast turn to a Slow one gives no second turn
        fight.editing(who.id)["counted_in"] = fight.record["round"]
        for key, condition in who.conditions.items():
            if condition["fresh"]:
                _update(fight, who.id, key, condition | {"fresh": False})
                continue
            if condition["damage"]:
                _offer_its_damage(fight, who.id, condition)
            if condition["turns"] == 1:
                end_condition(fight, who.id, key)
            elif condition["turns"]:
                _update(fight, who.id, key, condition | {"turns": condition["turns"] - 1})


def ready_for_the_next_fight(fight: FightEditor) -> None:
    """Characters keep their conditions, and their next turn counts whenever it comes."""
    for who in (each for each in fight.everyone() if not each.has_own_vitals):
        for key, condition in who.conditions.items():
            if condition["fresh"]:
                _update(fight, who.id, key, condition | {"fresh": False})


def take_stance(fight: FightEditor, who: Participant, command: TakeStance) -> None:
    """The rules do not say that it takes their turn, so it does not."""
    if any(each.verb and each.key == command.stance for each in fight.rules.conditions):
        _set_condition(fight, who.id, command.stance, command.number if command.on else None)
