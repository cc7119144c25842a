"""Putting conditions on a combatant, and taking them off."""

from rules.fighting import Lasts, Phase
from rules.sheets import DEAD
from rules.wording import same_name
from ui.state.fights.editor import FightEditor, fight_action
from ui.state.fights.participants import conditions_of
from ui.state.formats.fight_records import Condition, new_condition
from ui.state.formats.history_records import Happened, new_event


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


def put_condition(fight: FightEditor, key: str, condition: Condition, condition_id: str) -> None:
    """One of the GM's own, in place of any of the same name."""
    who, record = fight.get(key), fight.record
    is_to_end = any(fight.acts_in(phase, who) for phase in fight.phases[max(record["phase"], 0) :])
    own, allowed = (
        fight.editing(key)["conditions"],
        {f.name: f for f in fight.rules.condition_fields},
    )
    for other in [k for k, each in own.items() if same_name(each["name"], condition["name"])]:
        del own[other]
    fields = {k: allowed[k].tidy(text) for k, text in condition["fields"].items() if k in allowed}
    own[condition_id] = condition | {
        "fresh": who.data["acted"] and is_to_end,
        "fields": fields,
        "number": "",
    }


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


def count_down(fight: FightEditor, ended: Phase) -> None:
    """A turn has passed for those who act in this phase."""
    for who in (each for each in fight.everyone() if fight.acts_in(ended, each)):
        for key, condition in list(who.data["conditions"].items()):
            if condition["fresh"]:
                condition["fresh"] = False
            elif condition["turns"] == 1:
                end_condition(fight, who.id, key)
            else:
                condition["turns"] = max(condition["turns"] - 1, 0)
