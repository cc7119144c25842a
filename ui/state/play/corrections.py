"""Changing a roll after it was made. The change reaches whatever followed from the roll."""

from rules.catalog import KINDS, game_of
from ui.state.calls.answers import ask_again, take_answer
from ui.state.commands import Retarget, Rule, TakeAnswer
from ui.state.fights.answers import answer
from ui.state.fights.attacks import count_attack
from ui.state.fights.editor import FightEditor
from ui.state.fights.reading import roller_of
from ui.state.fights.revising import revise_answer
from ui.state.fights.story import began_by_surprise
from ui.state.formats.checks import risks_death
from ui.state.formats.fight_records import Stage
from ui.state.formats.records import Aside, LogEntry, RollRecord
from ui.state.formats.request_records import Purpose, Request
from ui.state.formats.untrusted import Refused, require
from ui.state.log.actions import recharge, revise
from ui.state.log.costs import cost_id
from ui.state.log.verdicts import succeeded
from ui.state.play.midfight import recount, retell
from ui.state.requests import group_of, request_answered_by, request_that_set_aside
from ui.state.rolling.judging import with_targets
from ui.state.rolling.prepared import with_settings
from ui.state.rolling.throwing import NewRoll
from ui.state.sheets.dying import check_no_death_roll_rests_on
from ui.state.storage.actions import Change
from ui.state.storage.collections import CALLS, FIGHTS, LOG, SHEETS


def _corrected(change: Change, entry: LogEntry, command: Rule | Retarget) -> RollRecord:
    roll, kind = entry["roll"], KINDS[entry["roll"]["kind"]]
    if isinstance(command, Rule):
        return {**roll, "rulings": command.rulings}
    # The readings on someone else's roll that nobody here asked for are theirs, not the GM's.
    is_foreign = bool(entry["origin"]["via"]) and not request_answered_by(change, entry)
    fields = with_settings(kind, command.fields, change.records.settings(game_of(kind)))
    return with_targets(roll, fields, command.target_ids, new_readings=is_foreign)


def _is_in_a_fight(change: Change, request: Request) -> bool:
    return bool(change.find(FIGHTS, group_of(request["id"])))


def _is_of_a_settled_fight(change: Change, entry: LogEntry) -> bool:
    """One that no longer keeps what followed from its rolls. A death is the roll's own cost."""
    was_in_a_fight = change.find(FIGHTS, group_of(entry["roll"]["request"]))
    return bool(was_in_a_fight and not entry["aside"] and not risks_death(entry["roll"]))


def correct(change: Change, command: Rule | Retarget) -> None:
    entry = change.get(LOG, command.entry)
    roll, request = _corrected(change, entry, command), request_answered_by(change, entry)
    if request and _is_in_a_fight(change, request):
        with FightEditor(change, group_of(request["id"])) as fight:
            revise_answer(fight, request, roll)
    else:
        revised = revise(change, entry["id"], roll)
        if succeeded(revised) != succeeded(entry) and _is_of_a_settled_fight(change, entry):
            raise Refused("Another fight has begun since, so its damage stays. Change the sheet.")
        retell(change, entry["id"])


def _check_it_can_go(change: Change, entry_id: str) -> None:
    entry = change.get(LOG, entry_id)
    if sheet := change.find(SHEETS, entry["origin"]["sheet"]):
        check_no_death_roll_rests_on(sheet, cost_id(entry))


def refund(change: Change, entry_id: str) -> None:
    _check_it_can_go(change, entry_id)
    recharge(change, change.get(LOG, entry_id), {})
    recount(change, entry_id)


def remove_answer(change: Change, entry_id: str) -> None:
    """For a call's. In a fight that is for Undo to do."""
    request = request_answered_by(change, change.get(LOG, entry_id))
    if request and not _is_in_a_fight(change, request):
        _check_it_can_go(change, entry_id)
        ask_again(change, request, Aside.UNDONE)
        recount(change, entry_id)


def take_other_answer(change: Change, command: TakeAnswer) -> None:
    """The answer that stood, if one did, then costs nothing and has done nothing."""
    entry = change.get(LOG, command.entry)
    if not (request := request_that_set_aside(change, entry)):
        raise Refused("Nothing is waiting for that roll now.")
    new, group = NewRoll(roll=entry["roll"], origin=entry["origin"]), group_of(request["id"])
    if call := change.find(CALLS, group):
        take_answer(change, call, request, new)
        recount(change, request["answer"])
        recount(change, entry["id"])
        return
    with FightEditor(change, group) as fight:
        require(fight.record["stage"] != Stage.ENDED, "That fight is over.")
        if request["purpose"] == Purpose.ATTACK:
            count_attack(fight, request["id"], entry, command.as_well)
        else:
            is_moot = request["purpose"] == Purpose.INITIATIVE and began_by_surprise(fight)
            require(not is_moot, "One side was surprised, so no roll says who acts first.")
            answer(fight, request["id"], new)
            fight.label = f"Took {fight.name(roller_of(request))}’s other roll"


def delete_roll(change: Change, entry_id: str) -> None:
    """Its cost is returned, and a call asks for it again. What it did in a fight stays done."""
    remove_answer(change, entry_id)
    refund(change, entry_id)
    change.remove(LOG, entry_id)
