"""Preparing an encounter, starting a fight from it, and who is in either."""

from typing import NamedTuple

from rules.catalog import GAMES
from rules.fighting import Side
from rules.sheets import Sheet
from rules.wording import same_name
from ui.state.fights.editor import FightEditor, fight_action
from ui.state.fights.naming import close_the_gaps, make_known, not_yet_heard_of, numbered
from ui.state.fights.reading import fight_under_way, fights_of
from ui.state.formats.events import ChangedSides, Presence, Turning
from ui.state.formats.fight_records import MAX_COMBATANTS, Combatant, Fight, Stage
from ui.state.formats.history_records import nothing_to_undo
from ui.state.formats.ids import derived_id
from ui.state.formats.records import Notes, SheetRecord, no_notes
from ui.state.formats.untrusted import Refused, require
from ui.state.games import fight_rules, sheet_rules
from ui.state.history import rewrite_step, step_ids
from ui.state.open_table import is_gms, is_of_another_group, is_put_aside
from ui.state.sheets.actions import add_sheet, new_sheet
from ui.state.sheets.reading import is_dead, name_at_table, name_of, sheets_of, vitals
from ui.state.storage.actions import Change, action
from ui.state.storage.collections import FIGHTS, HISTORY, REQUESTS, SHEETS, TABLES
from ui.state.storage.records import Records


class Habits(NamedTuple):
    """How a GM likes to run fights. Each fight keeps its own, as members of these names."""

    shows_state: bool = False
    applies_hits: bool = False
    foes_drop_out: bool = False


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
        "sheets": {},
        "former_names": [],
        "waiting": {},
        "requests_made": 0,
        "summary": "",
        "shows_state": False,
        "applies_hits": False,
        "foes_drop_out": False,
        "notes": no_notes(),
    }


def _unhurt(sheet: SheetRecord | None) -> dict[str, str]:
    """The values that put a creature at its full Health, whatever its own sheet has suffered."""
    own = vitals(sheet) if sheet and sheet["creature"] else {}
    return {key: "" for key, vital in own.items() if vital.most is not None}


def enlist(
    fight: FightEditor,
    side: Side,
    sheet_id: str,
    name: str = "",
    count: int = 1,
    hidden: bool = False,
) -> list[str]:
    """Returns the ids of those who joined. A character is in a fight only once."""
    combatants = fight.record["combatants"]
    sheet = fight.change.find(SHEETS, sheet_id) or fight.record["sheets"].get(sheet_id)
    if not sheet and not name.strip():
        raise Refused("Choose a sheet, or type a name.")
    if sheet and not sheet["creature"]:
        if any(each.data["sheet"] == sheet_id for each in fight.everyone()):
            return []
        has_a_namesake = any(same_name(each.name, name_of(sheet)) for each in fight.everyone())
        names = numbered(fight, name_of(sheet), 1) if has_a_namesake else [""]
        if (at_table := name_at_table(fight.change, sheet)) != name_of(sheet):
            names = [at_table]
    elif len(fight.everyone()) + count > MAX_COMBATANTS:
        raise Refused(f"The limit is {MAX_COMBATANTS} combatants in a fight.")
    else:
        names = numbered(fight, name_of(sheet) if sheet else name.strip(), count)
    joined = [fight.new_id() for _ in names]
    for key, each in zip(joined, names, strict=True):
        combatants[key] = Combatant(
            order=max((other["order"] for other in combatants.values()), default=0) + 1,
            name=each,
            side=side,
            sheet=sheet_id,
            values=_unhurt(sheet),
            conditions={},
            changes={},
            acted=False,
            attack="",
            speed="",
            move="",
            target="",
            holds_back=False,
            gone=False,
            hidden=hidden and not (sheet and not sheet["creature"]),
            guises=[],
            counted_in=0,
            lapsed=[],
            screened=False,
            leader=False,
            alias="",
            known=False,
            creature=side == Side.FOES,
        )
    make_known(fight, joined)
    return joined


@action
def create_encounter(change: Change, game_id: str) -> None:
    change.add(FIGHTS, _blank(change, game_id))


@action
def create_example_encounter(change: Change, game_id: str) -> None:
    """With the example character too, unless there is a party already."""
    example: Fight = {**_blank(change, game_id), "name": "Ambush at the ford", "example": True}
    change.add(FIGHTS, example)
    rules, foes = sheet_rules(game_id), fight_rules(game_id).example_foes()
    if foes and not sheets_of(change.records, game_id, creature=False):
        add_sheet(change, derived_id(change.id), game_id, rules.example(), example=True)
    with FightEditor(change, change.id) as fight:
        for sheet, count in foes:
            add_sheet(change, key := derived_id(game_id, sheet.name), game_id, sheet, example=True)
            enlist(fight, Side.FOES, key, count=count)
        if not foes:
            enlist(fight, Side.PARTY, "", "Hero")
            enlist(fight, Side.FOES, "", "Bandit", 3)


@action
def rename_fight(change: Change, fight_id: str, name: str) -> None:
    change.edit(FIGHTS, fight_id, lambda fight: fight.update({"name": name.strip()}))


@action
def set_fight_notes(change: Change, fight_id: str, notes: Notes) -> None:
    change.edit(FIGHTS, fight_id, lambda fight: fight.update({"notes": notes}))


@action
def delete_fight(change: Change, fight_id: str) -> None:
    for key in step_ids(change, fight_id):
        change.remove(HISTORY, key)
    for key in change.keys(REQUESTS, f"{fight_id}."):
        change.remove(REQUESTS, key)
    change.remove(FIGHTS, fight_id)


def _settle_history(change: Change, fight_id: str) -> None:
    """Keeps only what happened, since nothing in a past fight will be undone."""
    for step in change.all(HISTORY, f"{fight_id}."):
        if step["events"]:
            rewrite_step(change, step, step | {"label": "", "undo": nothing_to_undo()})
        else:
            change.remove(HISTORY, step["id"])
    for key in change.keys(REQUESTS, f"{fight_id}."):
        change.remove(REQUESTS, key)


def _take_up(fight: FightEditor, habits: Habits) -> None:
    fight.record["shows_state"] = habits.shows_state
    fight.record["applies_hits"] = habits.applies_hits
    fight.record["foes_drop_out"] = habits.foes_drop_out


@action
def start_fight(
    change: Change, encounter_id: str, party: list[str], habits: Habits | None = None
) -> None:
    """The fight is a copy, so the encounter can be used again. `party` has sheets' ids.

    With a game's id in place of an encounter's, it starts with no enemies.
    """
    encounter = (
        _blank(change, encounter_id) if encounter_id in GAMES else change.get(FIGHTS, encounter_id)
    )
    game_id = encounter["game"]
    if fight_under_way(change.records, game_id):
        raise Refused("A fight is under way. End it first.")
    for last in fights_of(change.records, game_id, Stage.ENDED).first(1):
        _settle_history(change, last["id"])
    copy: Fight = {**encounter, "id": change.id, "encounter": encounter_id, "time": change.time}
    copy.update({"stage": Stage.INITIATIVE, "round": 1})
    change.add(FIGHTS, copy)
    with FightEditor(change, change.id) as fight:
        fight.can_be_undone = False
        fight.note(Turning(kind="began"))
        if habits:
            _take_up(fight, habits)
        for who in (each for each in fight.everyone() if each.sheet.creature):
            # Its sheet may have been given its Health since it joined the encounter.
            fight.editing(who.id)["values"] = _unhurt(who.stored) | who.data["values"]
        make_known(fight, [each.id for each in fight.everyone()])
        for sheet_id in party:
            enlist(fight, Side.PARTY, sheet_id)


@fight_action
def add_combatants(
    fight: FightEditor, side: Side, sheet_id: str, name: str, count: int, hidden: bool = False
) -> None:
    """A name alone stands for the creature of that name, if the fight or this device has one."""
    if not sheet_id:
        creatures = sheets_of(fight.records, fight.game.id, creature=True)
        known = [*reversed(fight.record["sheets"].values()), *creatures]
        alike = (s for s in known if s["creature"] and same_name(name_of(s), name))
        sheet_id = next((each["id"] for each in alike), "")
    if joined := enlist(fight, side, sheet_id, name, count, hidden):
        fight.note(Presence(kind="joined", who=joined))


@fight_action
def add_new_foes(
    fight: FightEditor, side: Side, name: str, count: int, values: dict[str, str], hidden: bool
) -> None:
    """Their sheet belongs to this fight alone, until it is kept."""
    require(name.strip(), "Choose a sheet, or type a name.")
    key = derived_id(fight.new_id())
    sheet = Sheet(values, name.strip(), creature=True)
    fight.record["sheets"][key] = new_sheet(key, fight.game.id, sheet, fight.change.time)
    fight.note(Presence(kind="joined", who=enlist(fight, side, key, "", count, hidden)))


@action
def keep_as_creature(change: Change, fight_id: str, sheet_id: str) -> None:
    change.add(SHEETS, change.get(FIGHTS, fight_id)["sheets"][sheet_id])


@fight_action
def change_sides(fight: FightEditor, key: str) -> None:
    side = fight.get(key).side.other
    fight.editing(key).update({"side": side, "target": ""})
    for other in fight.record["combatants"].values():
        other["target"] = "" if other["target"] == key else other["target"]
    fight.note(ChangedSides(kind="changed sides", who=key, side=side))


@fight_action
def set_habits(fight: FightEditor, habits: Habits) -> None:
    fight.can_be_undone = False
    _take_up(fight, habits)


@fight_action
def set_screened(fight: FightEditor, keys: list[str], screened: bool) -> None:
    """Dice that were rolled before stay as seen or unseen as they were."""
    fight.can_be_undone = False
    for key in keys:
        fight.editing(key)["screened"] = screened


@fight_action
def set_leader(fight: FightEditor, key: str, leader: bool) -> None:
    fight.can_be_undone = False
    fight.editing(key)["leader"] = leader


@fight_action
def remove_combatant(fight: FightEditor, key: str) -> None:
    """A fight keeps its record, for the story."""
    fight.note(Presence(kind="left", who=[fight.get(key).id]))
    if key in (unheard_of := not_yet_heard_of(fight)):
        fight.editing(key)["hidden"] = True  # so that players never hear of it
        close_the_gaps(fight, unheard_of)
    fight.editing(key)["gone"] = True
    if fight.record["stage"] == Stage.PREPARED:
        del fight.record["combatants"][key]


def usual_party(records: Records, game_id: str) -> list[str]:
    """Every living character that is in play, less the examples where there are others."""
    living = [each for each in sheets_of(records, game_id, creature=False) if not is_dead(each)]
    living = [each for each in living if not is_put_aside(records, each["id"])]
    for table in (each for each in records.all(TABLES) if each["open_on"] and is_gms(each)):
        if table["invitation"]["game"] == game_id:
            living = [e for e in living if not is_of_another_group(records, table, e["id"])]
    return [sheet["id"] for sheet in [s for s in living if not s["example"]] or living]
