"""Damage, healing, conditions, rest and gifts. They go by one set of rules everywhere."""

from typing import NamedTuple

from rules.damage import fixed_damage
from rules.kind import Kind
from rules.sheets import EXPERIENCE
from rules.wording import number
from ui.state.calls.answers import call_for_death_roll
from ui.state.commands import Act, ChangeVitals, Give
from ui.state.fights.deeds import check_ready, do_at_once
from ui.state.fights.editor import FightEditor
from ui.state.fights.participants import Participant
from ui.state.fights.reading import FightReader, fight_under_way
from ui.state.formats.change_records import Deed, How, additions, new_change, vital_step
from ui.state.formats.events import Gave
from ui.state.formats.ids import derived_id
from ui.state.formats.records import SheetRecord
from ui.state.formats.table_records import GM
from ui.state.formats.untrusted import Refused, require
from ui.state.open_table import is_gms, seats_playing
from ui.state.sheets.changes import change_character, change_id
from ui.state.sheets.gear import thing_text
from ui.state.sheets.ledger import giving
from ui.state.sheets.reading import as_sheet, death_roll_due, name_of, tracked_vitals, vitals
from ui.state.sheets.vitals import steps_of
from ui.state.sheets.wording import deed_text
from ui.state.storage.actions import Change
from ui.state.storage.collections import SHEETS, TABLES
from ui.state.storage.records import Records
from ui.state.table.audience import seated_characters
from ui.state.table.copies import is_playable
from ui.state.table.editor import TableEditor
from ui.state.table.hosting import put_call

_BY_HAND = "Entered by hand"


class DeathRollDue(NamedTuple):
    """More damage calls for this character's roll, and no fight or table has asked for it."""

    sheet: str


def fighting_as(records: Records, sheet: SheetRecord) -> tuple[str, Participant] | None:
    """A character's fight and combatant, while they are in one on this device."""
    record = None if sheet["creature"] else fight_under_way(records, sheet["game"])
    everyone = FightReader(records, record).everyone() if record else []
    return next(
        ((record["id"], who) for who in everyone if record and who.data["sheet"] == sheet["id"]),
        None,
    )


def _ask_for_death_roll(change: Change, sheet: SheetRecord, kind: Kind, blow: str) -> None:
    """Of their player, if one is at the open table."""
    for table, seat, key in seats_playing(change, sheet["id"]):
        is_playing = table["members"]["seats"][seat]["characters"][key]["playing"]
        if table["open_on"] and is_playing and not sheet["run_by_gm"]:
            with TableEditor(change, table["id"]) as editor:
                put_call(editor, call_for_death_roll(change, sheet, kind, blow))
            return
    change.results.append(DeathRollDue(sheet["id"]))


def _act_on_sheet(change: Change, sheet: SheetRecord, deed: Deed, part: str) -> None:
    if sheet["creature"] and not any(v.now is not None for v in vitals(sheet).values()):
        raise Refused(f"{name_of(sheet)} has no Health yet. Edit the sheet to give it some.")
    require(not (sheet["creature"] and deed["conditions"]), "Give it a condition in its fight.")
    steps, due = steps_of(sheet["game"], as_sheet(sheet), deed, part), death_roll_due(sheet)
    for condition in deed["conditions"]:
        key = change_id(change.id, sheet["id"], "condition")
        change_character(change, sheet["id"], giving(sheet["conditions"], key, _BY_HAND, condition))
    blow = derived_id(change.id, sheet["id"])
    change_character(change, sheet["id"], new_change(change_id(blow), _BY_HAND, steps))
    if due and fixed_damage(deed["harm"]):
        _ask_for_death_roll(change, sheet, due.kind, blow)


def _act_in(change: Change, command: Act) -> None:
    with FightEditor(change, command.fight) as fight:
        check_ready(fight.game.id, command.deed)
        do_at_once(fight, command)


def act(change: Change, command: Act) -> None:
    """A character who is in a fight is acted on there, so that it counts in it as any other."""
    require(command.targets, "Choose whom it is done to.")
    require(deed_text(command.deed), "Give an amount, or name a condition.")
    if command.fight:
        _act_in(change, command)
        return
    fight_id, parts = "", {}
    for sheet in (change.get(SHEETS, key) for key in dict.fromkeys(command.targets)):
        check_ready(sheet["game"], command.deed)
        part = command.parts.get(sheet["id"], "")
        if found := fighting_as(change.records, sheet):
            fight_id, parts[found[1].id] = found[0], part
        else:
            _act_on_sheet(change, sheet, command.deed, part)
    if fight_id:
        _act_in(change, Act(fight_id, list(parts), command.deed, parts=parts))


def change_vitals(change: Change, command: ChangeVitals) -> None:
    for sheet in (change.get(SHEETS, key) for key in command.sheets):
        vital = tracked_vitals(sheet["game"], as_sheet(sheet)).get(command.key)
        if not vital or (vital.now is None and command.how == How.ADD):
            raise Refused("That has no number yet. Edit the sheet to give it one.")
        cause = vital.refill if command.how == How.REFILL else _BY_HAND
        step = vital_step(command.how, command.key, command.amount)
        made = new_change(change_id(change.id, sheet["id"]), cause, [step])
        change_character(change, sheet["id"], made)
        if command.how == How.REFILL and not vital.rises and vital.now != vital.most:
            _tell_of_gifts(change, sheet, [f"Full {vital.label}"])


def _tell_of_gifts(change: Change, sheet: SheetRecord, gifts: list[str]) -> None:
    """Where players have seats, only the one who gets them is told."""
    for record in change.all(TABLES):
        if is_gms(record) and record["open_on"] and is_playable(record, sheet):
            seats = [
                e.seat for e in seated_characters(change, record) if e.sheet["id"] == sheet["id"]
            ]
            nobody_else = [GM] if record["members"]["seats"] else []
            with TableEditor(change, record["id"]) as table:
                table.note(
                    Gave(kind="gave", character=sheet["id"], gifts=gifts), seats or nobody_else
                )


def give(change: Change, command: Give) -> None:
    require(command.experience or command.things, "Name a thing, or give some experience.")
    steps, gifts = (
        additions({EXPERIENCE.name: command.experience}),
        list(map(thing_text, command.things)),
    )
    if command.experience:
        gifts.append(f"{number(command.experience)} experience")
    for key in command.sheets:
        made = new_change(change_id(change.id, key), "Given by the GM", steps)
        change_character(change, key, made | {"things": list(command.things)})
        if sheet := change.find(SHEETS, key):
            _tell_of_gifts(change, sheet, gifts)
