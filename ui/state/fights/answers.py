"""What a roll does in a fight: its cost, and all that follows from its outcome.

`follow` can be run again after a ruling or a corrected target, and first takes back what it did.
"""

from rules.binding import Option, RollContext
from rules.catalog import KINDS
from rules.consequences import Sort
from rules.fighting import Side
from rules.sheets import DEAD
from rules.wording import sentence
from ui.state.fights.asking import asked_by
from ui.state.fights.editor import FightEditor, fight_action
from ui.state.fights.harm import condition_id_of, hit_event
from ui.state.fights.reading import roller_of
from ui.state.fights.rounds import put_first
from ui.state.fights.wording import deed_in, deed_text
from ui.state.formats.checks import throw_of
from ui.state.formats.fight_records import new_condition
from ui.state.formats.history_records import Happened, new_event
from ui.state.formats.records import FIRST_TARGET, LogEntry, RollRecord
from ui.state.formats.request_records import Hit, Purpose, Request, State
from ui.state.games import binding_for
from ui.state.log.actions import death_cost, find_logged, new_entry, rejudge
from ui.state.log.verdicts import following, succeeded, verdicts
from ui.state.requests import judged
from ui.state.rolling.throwing import NewRoll
from ui.state.sheets.vitals import difference, summed
from ui.state.storage.collections import LOG


def note_cost(fight: FightEditor, key: str, entry_id: str, costs: dict[str, int]) -> None:
    """Counts what a combatant spent on a roll towards the party's experience."""
    vital = fight.rules.experience_vital
    if vital in costs and fight.get(key).side == Side.PARTY:
        fight.note(new_event(Happened.SPENT, key, roll=entry_id, amount=costs[vital]))
    for each in (
        v for v in fight.get(key).vitals.values() if v.rises and v.most and costs.get(v.key)
    ):
        if (each.now or 0) - costs[each.key] < (each.most or 0) <= (each.now or 0):
            fight.note(new_event(Happened.REACHED_A_LIMIT, key, what=each.label))


def _paid_before(fight: FightEditor, request: Request, entry: LogEntry) -> dict[str, int]:
    """What the roller's sheet bore already, when the fight took the roll."""
    who, origin = fight.find(roller_of(request)), entry["origin"]
    return origin["paid"] if who and who.data["sheet"] == origin["sheet"] else {}


def _charge(fight: FightEditor, request: Request, entry: LogEntry) -> None:
    """The costs and conditions that come from the dice alone, whatever the outcome."""
    who, roll = fight.get(roller_of(request)), entry["roll"]
    kind, facts = KINDS[roll["kind"]], throw_of(roll).conclude().facts
    picks = {key: Option(name) for key, name in roll["picks"].items()}
    costs = dict(binding_for(kind).costs(RollContext(who.sheet, picks, roll["fields"], {}), facts))
    paid = {k: n for k, n in _paid_before(fight, request, entry).items() if k != DEAD.name}
    request["follows"]["paid"] = fight.add_to_vitals(who.id, difference(costs, paid))
    note_cost(fight, who.id, entry["id"], costs)
    for key, number in fight.rules.conditions_after(who.fighter, kind, facts).items():
        fight.editing(who.id)["conditions"][key] = new_condition(number=number)
    for field in kind.fields:
        if field.name in who.forbidden and field.name in roll["fields"]:
            fight.note(new_event(Happened.BROKE_A_BAN, who.id, what=field.label))


def record_answer(fight: FightEditor, request: Request, new: NewRoll) -> LogEntry:
    """Logs the roll, unless it is there already, and charges its roller."""
    if entry := find_logged(fight.change, new["roll"]):
        entry = rejudge(fight.change, entry["id"], new["roll"])
    else:
        fight.change.add(LOG, entry := new_entry(fight.change, new))
    request.update({"state": State.ANSWERED, "answer": entry["id"]})
    _charge(fight, request, entry)
    return entry


def as_judged(fight: FightEditor, request: Request, roll: RollRecord) -> RollRecord:
    """A ruling that was made on the roll holds for whoever it turns out to be against."""
    rulings = zip(request["target_ids"] or [FIRST_TARGET], roll["rulings"].values(), strict=False)
    return judged(asked_by(fight, request), {**roll, "rulings": dict(rulings)})


def answer(fight: FightEditor, request_id: str, new: NewRoll) -> LogEntry:
    request = fight.editing_request(request_id)
    entry = record_answer(fight, request, {**new, "roll": as_judged(fight, request, new["roll"])})
    follow(fight, request, entry)
    return entry


def _hit(fight: FightEditor, request: Request, entry: LogEntry, outcome: str) -> None:
    follows = request["follows"]
    follows.update({"hit": Hit.WAITING, "outcome": outcome})
    fight.note(hit_event(Happened.HIT, request, follows["damage"]) | {"what": entry["what"]})


def _follow_attack(fight: FightEditor, request: Request, entry: LogEntry) -> None:
    follows, verdict, after = request["follows"], verdicts(entry)[0], following(entry)
    outcome = verdict.outcome + ", fumbled" * any(each.sort == Sort.FUMBLE for each in after)
    if verdict.success:
        rolled = (each.amount for each in after if each.sort == Sort.DAMAGE)
        follows["damage"] = next(rolled, follows["damage"])
        plain = outcome == verdict.outcome and verdict.tone == "good"
        _hit(fight, request, entry, "" if plain else outcome)  # "hits" says it
    else:
        missed = hit_event(Happened.MISSED, request, "")
        fight.note(missed | {"what": entry["what"], "outcome": outcome})
    if target := fight.find(follows["target"]):
        roll = entry["roll"]
        facts, hit = throw_of(roll).conclude().facts, bool(verdict.success)
        follows["reactions"] = list(
            fight.rules.reactions(target.fighter, roll["fields"], facts, hit)
        )


def _follow_other_roll(fight: FightEditor, request: Request, entry: LogEntry) -> None:
    follows, texts = request["follows"], (each.text for each in following(entry))
    outcome = " ".join(map(sentence, (verdicts(entry)[0].outcome, *texts)))
    is_halved = "half" in outcome.lower() and follows["damage"]
    is_a_blow = request["purpose"] == Purpose.DEFENSE and (is_halved or not succeeded(entry))
    if is_a_blow or (
        deed_text(deed_in(request)) and request["purpose"] == Purpose.CHECK and not succeeded(entry)
    ):
        _hit(fight, request, entry, f"{entry['what']}: {outcome}".removesuffix("."))
        return
    against = filter(None, [follows["attacker"]])
    event = new_event(
        Happened.ANSWERED, follows["target"], *against, request=request["id"], roll=entry["id"]
    )
    fight.note(event | {"what": entry["what"], "detail": follows["move"], "outcome": outcome})
    if request["purpose"] == Purpose.INITIATIVE:
        put_first(fight, Side.PARTY if succeeded(entry) else Side.FOES)


def take_back_hit(fight: FightEditor, request: Request) -> None:
    follows = request["follows"]
    fight.add_to_vitals(follows["target"], difference({}, follows["dealt"]))
    if follows["conditions"] and fight.find(follows["target"]):
        fight.editing(follows["target"])["conditions"].pop(condition_id_of(request), None)
    follows["dealt"] = {}


def follow(fight: FightEditor, request: Request, entry: LogEntry) -> None:
    follows = request["follows"]
    take_back_hit(fight, request)
    follows.update({"hit": Hit.NONE, "outcome": "", "reactions": []})
    borne = summed(_paid_before(fight, request, entry), follows["paid"])
    death = difference(death_cost(entry), {DEAD.name: borne.get(DEAD.name, 0)})
    follows["paid"] = summed(follows["paid"], fight.add_to_vitals(roller_of(request), death))
    (_follow_attack if request["purpose"] == Purpose.ATTACK else _follow_other_roll)(
        fight, request, entry
    )


def revise_answer(fight: FightEditor, request: Request, roll: RollRecord) -> None:
    """Rejudges an answer. Applied damage stands for as long as the attack still hits."""
    before = verdicts(fight.change.get(LOG, request["answer"]))[0]
    entry = rejudge(fight.change, request["answer"], roll)
    now, hit = verdicts(entry)[0], request["follows"]["hit"]
    differs = now.success != before.success if hit == Hit.SETTLED else now.outcome != before.outcome
    fight.can_be_undone = differs and now.success is not None and hit != Hit.NEEDS_TARGET
    if fight.can_be_undone:
        fight.label = f"{fight.name(roller_of(request))}’s roll is {now.outcome}"
        follow(fight, fight.editing_request(request["id"]), entry)


@fight_action
def skip(fight: FightEditor, key: str) -> None:
    """Drops something that waits: a request's next stage, or an offer to react."""
    fight.label = "Skipped a prompt"
    if offer := fight.reactions().get(key):
        fight.editing_request(offer.request)["follows"]["reactions"].remove(offer.name)
    elif key in fight.owed():
        fight.editing_request(key)["state"] = State.WITHDRAWN
    elif key in fight.hits(Hit.NEEDS_TARGET):
        fight.editing_request(key)["follows"]["hit"] = Hit.NONE
    elif key in fight.hits():
        request = fight.editing_request(key)
        request["follows"]["hit"] = Hit.SETTLED
        fight.note(hit_event(Happened.SPARED, request, request["follows"]["damage"]))
