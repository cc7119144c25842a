"""A ruling or a corrected target, on a roll that has already had its effect in a fight."""

from rules.catalog import KINDS
from ui.state.fights.answers import charge_own_vitals, follow
from ui.state.fights.editor import FightEditor
from ui.state.fights.harm import deal_damage, has_an_unmarked_effect, ready_amount
from ui.state.fights.reading import roller_of
from ui.state.fights.rounds import retell_ending
from ui.state.fights.story import was_fatal
from ui.state.formats.checks import risks_death, throw_of
from ui.state.formats.fight_records import Stage
from ui.state.formats.records import RollRecord
from ui.state.formats.request_records import Hit, Request
from ui.state.formats.untrusted import Refused
from ui.state.log.actions import revise
from ui.state.log.verdicts import verdicts
from ui.state.storage.collections import LOG


def _keep_target(fight: FightEditor, request: Request, roll: RollRecord) -> None:
    """A corrected one holds for any other answer that is taken instead."""
    field = KINDS[roll["kind"]].target_field
    if not field or field.name not in roll["fields"]:
        return
    target = roll["fields"][field.name]
    if target != request["fields"].get(field.name):
        edited = fight.editing_request(request["id"])
        edited["fields"][field.name], edited["target_ids"] = target, roll["target_ids"]


def revise_answer(fight: FightEditor, request: Request, roll: RollRecord) -> None:
    """Rejudges an answer. Applied damage stands for as long as the attack still hits."""
    before = verdicts(fight.change.get(LOG, request["answer"]))[0]
    if before.line and not throw_of(roll).roll.targets:
        return  # its target is only emptied on the way to another
    if before.line:
        _keep_target(fight, request, roll)
    fight.corrects_the_past = True
    target = fight.find(request["follows"]["target"])
    was_dead, is_over = bool(target and target.dead), fight.record["stage"] == Stage.ENDED
    had_felled = is_over and was_fatal(fight, request)
    entry = revise(fight.change, request["answer"], roll)
    charge_own_vitals(fight, roller_of(request), entry)
    now, hit = verdicts(entry)[0], request["follows"]["hit"]
    differs = now.success != before.success if hit == Hit.SETTLED else now.outcome != before.outcome
    fight.can_be_undone = differs and now.success is not None and hit != Hit.NEEDS_TARGET
    if fight.can_be_undone:
        if target and target.is_character and target.data["gone"] and not risks_death(roll):
            raise Refused(f"{target.name} has left the fight. Change their sheet instead.")
        fight.label = f"{fight.name(roller_of(request))}’s roll is {now.outcome}"
        follow(fight, fight.editing_request(request["id"]), entry)
        if is_over:
            _deal_after_the_end(fight, fight.editing_request(request["id"]))
            if target and now.success != before.success:
                is_dead = fight.get(target.id).dead
                is_saved = had_felled or (was_dead and not is_dead)
                retell_ending(fight, target.id, is_saved, is_killed=is_dead and not was_dead)


def _deal_after_the_end(fight: FightEditor, request: Request) -> None:
    """Nothing waits in a fight that is over, so a hit is applied at once or not at all."""
    follows = request["follows"]
    if follows["hit"] != Hit.WAITING or not fight.is_standing(follows["target"]):
        return
    if (amount := ready_amount(fight, request)) is None or has_an_unmarked_effect(request):
        raise Refused("That would be a hit, and its fight is over. Deal the damage on the sheet.")
    deal_damage(fight, request["id"], amount)
