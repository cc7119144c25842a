"""Preparing an encounter, starting a fight from it, and who is in either."""

import re

from rules.fields import MAX_NAME
from rules.fighting import Side
from rules.wording import counted, folded, listed
from ui.state.fights.reading import Battle, fight_under_way, fights_of
from ui.state.fights.scene import Scene, step
from ui.state.fights.story import step_id, step_ids, story
from ui.state.formats.fight_checks import MAX_COMBATANTS
from ui.state.formats.fight_records import Combatant, Fight, FightStep, Stage
from ui.state.formats.ids import derived_id
from ui.state.formats.untrusted import Refused
from ui.state.games import fight_rules, sheet_rules
from ui.state.sheets.actions import add_sheet
from ui.state.sheets.reading import name_of, sheets_of, vitals
from ui.state.storage.actions import Change, action
from ui.state.storage.collections import FIGHT_STEPS, FIGHTS, SHEETS
from ui.state.storage.records import Records


def _blank(change: Change, game_id: str) -> Fight:
    return {
        "id": change.id,
        "game": game_id,
        "name": "",
        "example": False,
        "encounter": "",
        "time": change.time,
        "stage": Stage.PREPARED,
        "round": 0,
        "phase": 0,
        "first": Side.PARTY,
        "combatants": {},
        "asks": {},
        "hits": {},
        "openings": {},
        "loose": {},
        "prompts_made": 0,
        "summary": "",
    }


def _numbered(scene: Scene, stem: str, count: int) -> list[str]:
    """They go on from the highest number so far, so that none is used twice."""
    stem = stem[: MAX_NAME - len(" 100")].strip()
    pattern = re.escape(folded(stem)) + r"(?: ([0-9]{1,3}))?"
    alike = (re.fullmatch(pattern, folded(each.name)) for each in scene.everyone())
    last = max((int(found[1] or 1) for found in alike if found), default=0)
    return [stem] if (last, count) == (0, 1) else [f"{stem} {last + n + 1}" for n in range(count)]


def enlist(scene: Scene, side: Side, sheet_id: str, name: str = "", count: int = 1) -> list[str]:
    """Returns their names. A character is in a fight only once."""
    combatants, sheet = scene.fight["combatants"], scene.change.find(SHEETS, sheet_id)
    if not sheet and not name.strip():
        raise Refused("Choose a sheet, or type a name.")
    if sheet and not sheet["creature"]:
        names = [""] * all(each["sheet"] != sheet_id for each in combatants.values())
    elif len(combatants) + count > MAX_COMBATANTS:
        raise Refused(f"The limit is {MAX_COMBATANTS} combatants in a fight.")
    else:
        names = _numbered(scene, name_of(sheet) if sheet else name.strip(), count)
    own = vitals(sheet) if sheet else {}
    unhurt = {k: "" for k, v in own.items() if sheet and sheet["creature"] and v.most is not None}
    experience_vital, joined = own.get(scene.rules.experience_vital), []
    for each in names:
        combatant: Combatant = {
            "order": max((other["order"] for other in combatants.values()), default=0) + 1,
            "name": each,
            "side": side,
            "sheet": sheet_id,
            "wounds": dict(unhurt),
            "began": (experience_vital.now or 0) if experience_vital else 0,
            "told": {},
            "acted": False,
            "speed": "",
            "marks": {},
            "notes": {},
            "move": "",
            "victim": "",
            "holds_back": False,
        }
        combatants[key := scene.new_id()] = combatant
        joined.append(scene.name(key))
    return joined


def _cast(scene: Scene) -> None:
    """Who a fight begins with is no step of it, so it is not there to undo."""
    combatants = scene.fight["combatants"]
    scene.change.edit(FIGHTS, scene.fight["id"], lambda f: f.update({"combatants": combatants}))


@action
def create_encounter(change: Change, game_id: str) -> None:
    change.add(FIGHTS, _blank(change, game_id))


@action
def create_example_encounter(change: Change, game_id: str) -> None:
    """With the example character too, unless there is a party already."""
    if change.find(FIGHTS, change.id):
        return
    example: Fight = {**_blank(change, game_id), "name": "Example ambush", "example": True}
    change.add(FIGHTS, example)
    rules, foes = sheet_rules(game_id), fight_rules(game_id).example_foes()
    if foes and not sheets_of(change.records, game_id, creature=False):
        add_sheet(change, derived_id(change.id), game_id, rules.example(), example=True)
    scene = Scene(change, change.id)
    for sheet, count in foes:
        add_sheet(change, key := derived_id(game_id, sheet.name), game_id, sheet, example=True)
        enlist(scene, Side.FOES, key, count=count)
    if not foes:
        enlist(scene, Side.PARTY, "", "Hero")
        enlist(scene, Side.FOES, "", "Bandit", 3)
    _cast(scene)


@action
def rename_fight(change: Change, fight_id: str, name: str) -> None:
    change.edit(FIGHTS, fight_id, lambda fight: fight.update({"name": name.strip()}))


@action
def delete_fight(change: Change, fight_id: str) -> None:
    for key in step_ids(change.records, fight_id):
        change.remove(FIGHT_STEPS, key)
    change.remove(FIGHTS, fight_id)


def _fold_story(change: Change, fight_id: str) -> None:
    """Keeps one record for each round, so that past fights cost little at start."""
    rounds, key = story(change.records, fight_id), ""
    for old in step_ids(change.records, fight_id):
        change.remove(FIGHT_STEPS, old)
    for number, lines in rounds:
        folded_round: FightStep = {
            "id": (key := step_id(fight_id, key, "story")),
            "round": number,
            "label": "",
            "lines": lines,
            "edits": [],
            "moved": {},
            "rolls": {},
        }
        change.add(FIGHT_STEPS, folded_round)


@action
def start_fight(change: Change, encounter_id: str, party: list[str]) -> None:
    """The fight is a copy, so the encounter can be used again. `party` has sheets' ids."""
    if change.find(FIGHTS, change.id):
        return
    encounter = change.get(FIGHTS, encounter_id)
    game_id = encounter["game"]
    if fight_under_way(change.records, game_id):
        raise Refused("A fight is under way. End it first.")
    for last in fights_of(change.records, game_id, Stage.ENDED)[:1]:
        if not all(key.endswith(".story") for key in step_ids(change.records, last["id"])):
            _fold_story(change, last["id"])
    copy: Fight = {**encounter, "id": change.id, "encounter": encounter_id, "time": change.time}
    copy.update({"stage": Stage.OPENING, "round": 1})
    change.add(FIGHTS, copy)
    scene = Scene(change, change.id)
    for sheet_id in party:
        enlist(scene, Side.PARTY, sheet_id)
    _cast(scene)


@step
def add_combatants(scene: Scene, side: Side, sheet_id: str, name: str, count: int) -> None:
    if names := enlist(scene, side, sheet_id, name, count):
        who = listed(names) if len(names) < 5 else counted(len(names), "combatant")
        scene.say(f"{who} {'joins' if len(names) == 1 else 'join'} the fight.")


@step
def remove_combatant(scene: Scene, key: str) -> None:
    scene.say(f"{scene.get(key).name} leaves the fight.")
    scene.remove(key)


@step
def rename_combatant(scene: Scene, key: str, name: str) -> None:
    if name.strip() not in ("", was := scene.get(key).name):
        scene.label = f"Renamed {was}"
        scene.editing(key)["name"] = name.strip()


def usual_party(records: Records, game_id: str) -> list[str]:
    """Every character but those who died in the last fight, and examples where there are others."""
    last = [Battle(records, fight) for fight in fights_of(records, game_id, Stage.ENDED)[:1]]
    dead = {each.data["sheet"] for battle in last for each in battle.everyone() if each.dead}
    living = [s for s in sheets_of(records, game_id, creature=False) if s["id"] not in dead]
    return [sheet["id"] for sheet in [s for s in living if not s["example"]] or living]
