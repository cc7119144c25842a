"""Changing a roll after it was made. The change reaches whatever followed from the roll."""

from rules.catalog import KINDS, game_of
from ui.state.calls.actions import ask_again
from ui.state.commands import Retarget, Rule
from ui.state.fights.answers import revise_answer
from ui.state.fights.editor import FightEditor
from ui.state.formats.records import RollRecord
from ui.state.formats.request_records import Purpose
from ui.state.log.actions import recharge, revise
from ui.state.play.midfight import retell, tell_the_fight
from ui.state.requests import group_of, request_answered_by
from ui.state.rolling.judging import with_targets
from ui.state.rolling.prepared import with_settings
from ui.state.storage.actions import Change
from ui.state.storage.collections import LOG


def _corrected(change: Change, roll: RollRecord, command: Rule | Retarget) -> RollRecord:
    if isinstance(command, Rule):
        return {**roll, "rulings": command.rulings}
    kind = KINDS[roll["kind"]]
    fields = with_settings(kind, command.fields, change.records.settings(game_of(kind)))
    return with_targets(roll, fields, command.target_ids)


def correct(change: Change, command: Rule | Retarget) -> None:
    entry = change.get(LOG, command.entry)
    roll, request = _corrected(change, entry["roll"], command), request_answered_by(change, entry)
    if request and request["purpose"] != Purpose.CALL:
        with FightEditor(change, group_of(request["id"])) as fight:
            revise_answer(fight, request, roll)
    else:
        revise(change, entry["id"], roll)
        retell(change, entry["id"])


def refund(change: Change, entry_id: str) -> None:
    recharge(change, entry := change.get(LOG, entry_id), {})
    tell_the_fight(change, entry_id, dict.fromkeys(entry["roll"]["costs"], 0))


def delete_roll(change: Change, entry_id: str) -> None:
    """Its cost is returned, and a call asks for it again. In a fight that is for Undo to do."""
    entry = change.get(LOG, entry_id)
    request = request_answered_by(change, entry)
    if not request or request["purpose"] == Purpose.CALL:
        refund(change, entry_id)
    if request and request["purpose"] == Purpose.CALL:
        ask_again(change, request["id"])
    change.remove(LOG, entry_id)
