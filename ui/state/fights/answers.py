"""What a roll does in a fight: its cost, and all that follows from its outcome.

Only the answer that stands does anything. `follow` can be run again after a ruling, a corrected
target or a change of answer, and first takes back what it did.
"""

from collections.abc import Mapping

from rules.binding import Option, RollContext
from rules.catalog import KINDS
from rules.consequences import Sort
from rules.fighting import Side
from rules.sheets import Texts
from rules.wording import sentence
from ui.state.fights.asking import asked_by
from ui.state.fights.dying import death_rolls_since, is_needless
from ui.state.fights.editor import FightEditor, fight_action
from ui.state.fights.harm import (
    blow_of,
    spare,
    take_back_hit,
)
from ui.state.fights.participants import Participant
from ui.state.fights.reading import roller_of
from ui.state.fights.rounds import put_first
from ui.state.fights.story import has_told
from ui.state.fights.wording import deed_in
from ui.state.formats.change_records import new_condition
from ui.state.formats.checks import throw_of
from ui.state.formats.events import Answered, Remark, Spent, Withdrawn
from ui.state.formats.records import FIRST_TARGET, Aside, LogEntry, RollRecord
from ui.state.formats.request_records import Hit, Purpose, Request, State
from ui.state.games import binding_for
from ui.state.log.actions import find_logged, let_stand, log_roll, rejudge, set_aside
from ui.state.log.beats import moment_of
from ui.state.log.costs import cost_change, costs_of
from ui.state.log.verdicts import following, succeeded, verdicts
from ui.state.requests import add_other, judged, make_the_answer, why_set_aside
from ui.state.rolling.throwing import NewRoll
from ui.state.sheets.wording import deed_text
from ui.state.storage.collections import LOG


def note_cost(fight: FightEditor, key: str, entry_id: str, costs: Mapping[str, int]) -> None:
    """Counts what a combatant spent on a roll towards the party's experience."""
    who, vital = fight.get(key), fight.rules.experience_vital
    if vital in costs and fight.is_of_the_party(who):
        fight.note(Spent(kind="spent", roll=entry_id, amount=costs[vital]))
    for each in who.vitals.values():
        now, cost = each.now or 0, costs.get(each.key, 0)
        if each.rises and each.most and now - cost < each.most <= now:
            reached = Remark(kind="reached a limit", who=key, what=each.label)
            if not has_told(fight, reached):  # as it has, if this roll is only counted again
                fight.note(reached)


def charge_own_vitals(fight: FightEditor, key: str, entry: LogEntry) -> None:
    """The log has charged a character's sheet. Anyone else's vitals are in the fight."""
    fight.forget(key)
    if (who := fight.find(key)) and who.has_own_vitals:
        fight.affect(key, cost_change(entry, {} if entry["aside"] else costs_of(entry)))


def _costs(who: Participant, roll: RollRecord) -> dict[str, int]:
    """By the rules, whatever the roll itself claims."""
    facts = throw_of(roll).conclude().facts
    picks = {key: Option(name) for key, name in roll["picks"].items()}
    context = RollContext(who.sheet, picks, roll["fields"], {})
    return dict(binding_for(KINDS[roll["kind"]]).costs(context, facts))


def _conditions_after(fight: FightEditor, who: Participant, roll: RollRecord) -> Texts:
    facts = throw_of(roll).conclude().facts
    return fight.rules.conditions_after(who.fighter, KINDS[roll["kind"]], facts)


def note_broken_bans(fight: FightEditor, who: Participant, roll: RollRecord) -> None:
    """A ban on a field that has a cost holds, too, for an ability whose dice are its cost."""
    fields = KINDS[roll["kind"]].fields
    used = [each.label for each in fields if each.name in who.forbidden.keys() & roll["fields"]]
    if who.forbidden and roll["label"] and roll["costs"]:
        used.append(roll["label"])
    for label in used:
        fight.note(Remark(kind="broke a ban", who=who.id, what=label))


def record_answer(fight: FightEditor, request: Request, new: NewRoll, roll: RollRecord) -> LogEntry:
    """Makes `new`, as it is judged in `roll`, the answer that stands, and charges its roller."""
    who = fight.get(roller_of(request))
    entry = find_logged(fight.change, roll) or log_roll(fight.change, new)
    roll = roll | {"costs": _costs(who, roll), "revision": entry["roll"]["revision"]}
    entry = let_stand(fight.change, entry["id"], roll, who.data["sheet"])
    make_the_answer(request, entry["id"])
    request["follows"]["screened"] |= who.is_screened
    charge_own_vitals(fight, who.id, entry)
    note_cost(fight, who.id, entry["id"], roll["costs"])
    for key, number in _conditions_after(fight, who, roll).items():
        fight.editing(who.id)["conditions"][key] = new_condition(number=number)
    note_broken_bans(fight, who, roll)
    return entry


def take_back_damage(fight: FightEditor, request: Request) -> None:
    """A hit's, with any death roll that it led to, and whatever came of that."""
    was_applied, who = take_back_hit(fight, request), fight.find(request["follows"]["target"])
    if not (was_applied and who and fight.rules.has_dying) or who.data["gone"]:
        return
    rolls = death_rolls_since(fight, request)
    needless = [each for each in rolls if is_needless(fight, who, each, request)]
    later = rolls[rolls.index(needless[0]) :] if needless else []
    # Each needs more than the last, so those that still count are judged again.
    is_dying = fight.rules.death_roll(who.fighter)
    again = {e["id"]: e["answer"] for e in later if is_dying and e["answer"] and e not in needless}
    for each in reversed([e for e in later if e in needless or e["id"] in again]):
        if each["answer"]:
            withdraw_answer(fight, fight.editing_request(each["id"]), Aside.UNDONE)
        else:
            fight.withdraw(each["id"])
    for key, entry_id in again.items():
        if entry := fight.change.find(LOG, entry_id):
            fight.editing_request(key)["fields"] = {}
            answer(fight, key, {"roll": entry["roll"], "origin": entry["origin"]})


def withdraw_answer(fight: FightEditor, request: Request, why: Aside = Aside.SECOND) -> None:
    """Takes back all that the answer which stands has cost and brought about."""
    key, entry = roller_of(request), fight.change.find(LOG, request["answer"])
    fight.corrects_the_past = True
    fight.forget_lapse(request["id"])
    take_back_damage(fight, request)
    request["follows"].update({"hit": Hit.NONE, "outcome": "", "reactions": []})
    add_other(request, request["answer"])
    request.update({"answer": "", "state": State.WITHDRAWN})
    fight.note(Withdrawn(kind="withdrawn", request=request["id"]))
    if not entry:
        return
    set_aside(fight.change, entry["id"], why)
    charge_own_vitals(fight, key, entry | {"aside": why})
    note_cost(fight, key, entry["id"], dict.fromkeys(entry["roll"]["costs"], 0))
    for name in _conditions_after(fight, fight.get(key), entry["roll"]):
        borne = fight.editing(key)["conditions"]
        count = int(borne.pop(name)["number"] or 0) if name in borne else 0
        if count > 1:  # its number counts such rolls
            borne[name] = new_condition(number=str(count - 1))


def as_judged(fight: FightEditor, request: Request, roll: RollRecord) -> RollRecord:
    """A ruling that was made on the roll holds for whoever it turns out to be against."""
    rulings = zip(request["target_ids"] or [FIRST_TARGET], roll["rulings"].values(), strict=False)
    asked = asked_by(fight, request)
    if request["answer"]:  # it is being aimed again, and keeps the readings that it was made under
        own = (each.name for each in fight.game.settings if each.name in roll["fields"])
        asked = asked._replace(settings={name: roll["fields"][name] for name in own})
    return judged(asked, {**roll, "rulings": dict(rulings)})


def answer(fight: FightEditor, request_id: str, new: NewRoll) -> LogEntry:
    """Makes this roll the request's answer, in place of any that stood."""
    request = fight.editing_request(request_id)
    if request["answer"]:
        withdraw_answer(fight, request)
    roll = as_judged(fight, request, new["roll"])
    if request["purpose"] == Purpose.DEATH:
        request["fields"] = roll["fields"]  # so that another answer would need the same
    entry = record_answer(fight, request, new, roll)
    follow(fight, request, entry)
    return entry


def dispute(fight: FightEditor, request_id: str, new: NewRoll) -> LogEntry:
    """For a second or late answer. It changes nothing, unless the GM takes it instead."""
    request = fight.editing_request(request_id)
    roll = as_judged(fight, request, new["roll"])
    entry = log_roll(fight.change, new)
    rejudge(fight.change, entry["id"], roll | {"revision": entry["roll"]["revision"]})
    set_aside(fight.change, entry["id"], why_set_aside(request))
    fight.forget(roller_of(request))
    add_other(request, entry["id"])
    request["disputed"] = True
    return entry


def _follow_attack(fight: FightEditor, request: Request, entry: LogEntry) -> None:
    follows, verdict, after = request["follows"], verdicts(entry)[0], following(entry)
    has_fumbled = any(each.sort == Sort.FUMBLE for each in after)
    outcome = f"{verdict.outcome}, fumbled" if has_fumbled else verdict.outcome
    if verdict.success:
        rolled = (each.amount for each in after if each.sort == Sort.DAMAGE)
        is_plain = not has_fumbled and verdict.tone == "good"  # "hits" says all of that
        follows.update({"hit": Hit.WAITING, "outcome": "" if is_plain else outcome})
        is_the_gms = follows["damage"] and (entry["roll"]["said"] or follows["blow"])
        if not is_the_gms:  # who typed it with the roll, or has applied it once already
            follows["damage"] = next(rolled, follows["damage"])
        if any(each.sort == Sort.DAMAGE for each in after):
            follows["damage_dice"] = entry["roll"]["damage_dice"]
        fight.note(blow_of("hit", request))
    else:
        fight.note(blow_of("missed", request) | {"outcome": outcome})
    if (target := fight.find(follows["target"])) and not follows["reacted"]:
        roll = entry["roll"]
        facts, hit = throw_of(roll).conclude().facts, bool(verdict.success)
        follows["reactions"] = list(
            fight.rules.reactions(target.fighter, roll["fields"], facts, hit)
        )


def _follow_other_roll(fight: FightEditor, request: Request, entry: LogEntry) -> None:
    follows, after, success = request["follows"], following(entry), succeeded(entry)
    purpose, texts = request["purpose"], (each.text for each in after)
    outcome = " ".join(map(sentence, (verdicts(entry)[0].outcome, *texts)))
    halves = any(each.sort == Sort.HALF for each in after) or bool(follows["half"] and success)
    follows["halved"] = halves and bool(follows["damage"])
    has_a_threat = purpose == Purpose.DEFENSE or bool(deed_text(deed_in(request)))
    if has_a_threat and (follows["halved"] or not success):
        told = f"{entry['what']}: {outcome}".removesuffix(".")
        follows.update({"hit": Hit.WAITING, "outcome": told})
    if follows["hit"] == Hit.WAITING and purpose == Purpose.DEFENSE:
        fight.note(blow_of("hit", request))
        return
    # A creature rolls with no skill, so its roll is known by what was asked for.
    is_unnamed = purpose == Purpose.CHECK and not entry["roll"]["picks"]
    fight.note(
        Answered(
            kind="failed" if has_a_threat and not success else "answered",
            request=request["id"],
            roll=entry["id"],
            who=follows["target"],
            name=follows["move"] if is_unnamed else entry["what"],
            attacker=follows["attacker"],
            move=follows["move"],
            outcome=outcome,
            verdict=verdicts(entry)[0].outcome,
            success=bool(success),
            moment=follows["moment"],
        )
    )
    if purpose == Purpose.INITIATIVE:
        put_first(fight, Side.PARTY if success else Side.FOES)


def follow(fight: FightEditor, request: Request, entry: LogEntry) -> None:
    fight.forget_lapse(request["id"])
    take_back_damage(fight, request)
    request["follows"].update({"hit": Hit.NONE, "outcome": "", "reactions": [], "halved": False})
    request["follows"]["moment"] = moment_of(entry)
    if request["purpose"] == Purpose.ATTACK:
        _follow_attack(fight, request, entry)
    else:
        _follow_other_roll(fight, request, entry)


def _skip(fight: FightEditor, key: str) -> None:
    """Drops something that waits: a request's next stage, or an offer to react."""
    fight.label = "Skipped a prompt"
    if offer := fight.reactions().get(key):
        fight.editing_request(offer.request)["follows"]["reactions"].remove(offer.name)
    elif key in fight.owed():
        fight.withdraw(key)
    elif key in fight.hits(Hit.NEEDS_TARGET):
        fight.editing_request(key)["follows"]["hit"] = Hit.NONE
    elif key in fight.hits():
        spare(fight, fight.editing_request(key))


skip = fight_action(_skip)


@fight_action
def skip_all(fight: FightEditor) -> None:
    for key in [*fight.reactions(), *fight.owed(), *fight.hits(Hit.NEEDS_TARGET), *fight.hits()]:
        _skip(fight, key)
    for key in fight.disputes():
        fight.editing_request(key)["disputed"] = False
    fight.label = "Skipped all that waited"


@fight_action
def leave_aside(fight: FightEditor, request_id: str) -> None:
    """The GM has seen a second or late answer, and does not take it."""
    fight.can_be_undone = False
    fight.editing_request(request_id)["disputed"] = False
