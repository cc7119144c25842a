"""Who acts first, moving from phase to phase, the end, and taking a step back."""

from rules.fighting import Lasts, Side
from ui.state.fights.harm import demand_peril
from ui.state.fights.scene import Scene, step
from ui.state.fights.story import step_to_undo
from ui.state.fights.wording import share_text
from ui.state.formats.fight_records import FIRST_GIVEN, Ask, Stage
from ui.state.formats.untrusted import Refused
from ui.state.log.actions import write_to_log
from ui.state.rolling.throwing import NewRoll
from ui.state.sheets.actions import adjust_vitals, write_values
from ui.state.storage.actions import Change, action
from ui.state.storage.collections import FIGHT_STEPS, FIGHTS, SHEETS
from ui.state.storage.edits import backwards


def open_with(scene: Scene, first: Side) -> None:
    scene.fight.update({"stage": Stage.RUNNING, "first": first, "phase": -1})
    scene.fight["phase"] = scene.upcoming()[1]
    for key in [key for key, ask in scene.fight["asks"].items() if scene.is_opening(ask)]:
        del scene.fight["asks"][key]
    scene.say(f"{first.label} act first.")


@step
def choose_first(scene: Scene, first: Side, by_surprise: bool) -> None:
    first = Side(first)
    if scene.fight["stage"] != Stage.OPENING:
        return
    if by_surprise and (marker := scene.rules.surprise):
        scene.say(f"The {first.other.label.lower()} are surprised.")
        for each in scene.everyone(first.other):
            scene.editing(each.id)["marks"][marker.key] = ""
    open_with(scene, first)


@step
def ask_for_opening(scene: Scene, leader: str, total: int, throws: list[NewRoll]) -> None:
    """`total` is the enemy leader's, and `throws` has their roll if it was made here."""
    kind = scene.rules.initiative
    if not (kind and kind.target_field):
        raise Refused("This game has no roll for who acts first.")
    write_to_log(scene.change, throws)
    scene.rolls |= {each["roll"]["id"]: "" for each in throws}
    asks = scene.fight["asks"]
    for key in [key for key, ask in asks.items() if scene.is_opening(ask)]:
        del asks[key]
    ask: Ask = {
        **scene.new_prompt("", scene.get(leader).id, kind.title),
        "kind": kind.id,
        "fields": {kind.target_field.name: str(total)},
        "allowed": {},
        "damage": "",
    }
    asks[scene.new_id()] = ask
    scene.say(f"The enemy leader’s total is {total}.")


def _expire(scene: Scene, new_round: bool) -> None:
    ending = (Lasts.PHASE, Lasts.ROUND) if new_round else (Lasts.PHASE,)
    gone = {marker.key for marker in scene.rules.conditions if marker.lasts in ending}
    for key, data in scene.fight["combatants"].items():
        data["marks"] = {mark: n for mark, n in data["marks"].items() if mark not in gone}
        if not new_round:
            continue
        data["acted"] = False
        for note_id, note in list(data["notes"].items()):
            if note["rounds"] == 1:
                scene.say(f"{scene.name(key)}: {note['text']} ends.")
                del data["notes"][note_id]
            note["rounds"] = max(note["rounds"] - 1, 0)


@step
def next_phase(scene: Scene, number: int, place: int) -> None:
    """It leads on from that round and phase only, so that two tabs cannot skip one."""
    fight, ending = scene.fight, scene.phase
    if not ending or (fight["round"], fight["phase"]) != (number, place):
        return
    for each in scene.standing(ending.side) if ending.side else ():
        demand_peril(scene, each.id)
    fight["round"], fight["phase"] = scene.upcoming()
    fight["openings"] = {}
    _expire(scene, fight["round"] != number)
    scene.label = f"On to round {fight['round']}, {scene.phases[fight['phase']].title}"


@step
def go_to_phase(scene: Scene, number: int, place: int, first: Side) -> None:
    """By hand, so nothing is prompted and nothing expires."""
    scene.fight.update({"round": max(number, 1), "phase": place, "first": Side(first)})
    scene.label = f"Set the fight to round {number}, {scene.phases[place].title}"


@step
def end_fight(scene: Scene, tally: int) -> None:
    summary = share_text(tally, len(scene.survivors())) if scene.rules.experience_vital else ""
    scene.fight.update({"stage": Stage.ENDED, "summary": summary})
    scene.fight.update({"asks": {}, "hits": {}, "openings": {}, "loose": {}})
    scene.say(f"The fight ends. {summary}".strip())


@action
def undo_step(change: Change, fight_id: str, step_id: str) -> None:
    """Only the latest can be undone. Its rolls stay in the log."""
    last = step_to_undo(change.records, fight_id)
    if not last or last["id"] != step_id:
        return
    change.apply(FIGHTS, fight_id, backwards(last["edits"]))
    for sheet_id, amounts in last["moved"].items():
        if change.find(SHEETS, sheet_id):
            adjust_vitals(change, sheet_id, {key: -n for key, n in amounts.items()}, past_full=True)
            write_values(
                change, sheet_id, {k: None for k, n in amounts.items() if n == FIRST_GIVEN}
            )
    change.remove(FIGHT_STEPS, step_id)
