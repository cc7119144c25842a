"""Starts attacks: those that the GM sets up, and those that players rolled or declared."""

from collections.abc import Sequence

from rules.catalog import KINDS
from rules.consequences import Sort
from rules.damage import fixed_damage
from rules.fields import MAX_NAME, MAX_NUMBER
from rules.fighting import Move
from rules.spoken import WORD
from rules.targets import split_targets
from rules.wording import same_name
from ui.state.commands import Aim, Attack, RolledAttack, UseMove, new_attack
from ui.state.fights.answers import (
    answer,
    as_judged,
    follow,
    record_answer,
    take_back_damage,
    withdraw_answer,
)
from ui.state.fights.asking import attack_request, lacking_a_number, number_for, request_of
from ui.state.fights.editor import FightEditor, fight_action
from ui.state.fights.harm import damage_of, deal_damage, ready_amount
from ui.state.fights.participants import TO_HIT, TO_RESIST, Participant
from ui.state.fights.reading import FightReader, roller_of
from ui.state.formats.change_records import new_condition
from ui.state.formats.events import Remark, Rolled
from ui.state.formats.ids import derived_id
from ui.state.formats.records import Aside, LogEntry, RollRecord
from ui.state.formats.request_records import Hit, Purpose, Request, State
from ui.state.formats.untrusted import Refused
from ui.state.log.actions import log_roll, rejudge, set_aside
from ui.state.log.verdicts import following
from ui.state.rolling.throwing import NewRoll
from ui.state.storage.collections import LOG


def key_for(roll: RollRecord) -> str:
    """An attack's request is named after its roll, so that the roll can start only one."""
    return derived_id(roll["id"], roll["faces"])


def _spend_reaction(fight: FightEditor, key: str) -> None:
    if spent := fight.rules.reaction_spent:
        fight.editing(key)["conditions"][spent.key] = new_condition()


def _spend(fight: FightEditor, attack: Attack, move: Move, request_id: str) -> None:
    """Uses up the attacker's turn or, for a Reaction, the offer of it. A Reaction is no turn."""
    offer, data = fight.reactions().get(attack["reaction"]), fight.editing(attack["attacker"])
    if offer:
        follows = fight.editing_request(offer.request)["follows"]
        follows["reactions"].remove(offer.name)
        follows["reacted"] = True
        fight.note(Remark(kind="reacted", who=attack["attacker"], what=offer.name))
        _spend_reaction(fight, attack["attacker"])
    elif attack["reaction"]:
        raise Refused("That Reaction is no longer open.")
    else:
        data.update({"acted": True, "attack": request_id, "holds_back": False})
        data.update({"target": attack["target"], "move": move.key})


def _request_id(fight: FightEditor, rolls: Sequence[NewRoll]) -> str:
    return f"{fight.id}.{key_for(rolls[0]['roll'])}" if rolls else ""


def _keep_number(fight: FightEditor, attack: Attack, move: Move) -> None:
    """A number that no sheet has is typed only once."""
    if attack["number"].strip() and (whose := lacking_a_number(fight, attack)):
        given = number_for(fight, attack, move)
        fight.editing(whose)["values"][TO_RESIST if move.resisted else TO_HIT] = given


def _start(
    fight: FightEditor, attack: Attack, move: Move, rolls: Sequence[NewRoll]
) -> list[LogEntry]:
    spoken = any(WORD in each["roll"]["said"] for each in rolls)
    key = key_for(rolls[0]["roll"]) if rolls else fight.new_id()
    request = fight.add_request(attack_request(fight, key, attack, move, spoken))
    _keep_number(fight, attack, move)
    entries = [answer(fight, request["id"], each) for each in rolls[:1]]
    is_hit = request["follows"]["hit"] == Hit.WAITING
    if spoken and is_hit and (amount := ready_amount(fight, request)) is not None:
        deal_damage(fight, request["id"], amount)
    return entries


def make_attacks(
    fight: FightEditor, attacks: Sequence[RolledAttack], resting: Sequence[str] = ()
) -> None:
    names = {fight.name(each["attack"]["attacker"]) for each in attacks}
    fight.label = f"{names.pop()} attacks" if len(names) == 1 else "The joint attack"
    spent: set[str] = set()
    for each in attacks:
        attack = each["attack"]
        if not (move := fight.get(attack["attacker"]).move(attack["move"])):
            raise Refused(f"{fight.name(attack['attacker'])} cannot attack now.")
        if attack["attacker"] not in spent:  # one move may have several targets
            spent.add(attack["attacker"])
            _spend(fight, attack, move, _request_id(fight, each["rolls"]))
        _start(fight, attack, move, each["rolls"])
    for key in resting:
        fight.editing(key)["holds_back"] = True


def use_move(fight: FightEditor, who: Participant, command: UseMove) -> None:
    """A player's resisted move. Each target then owes a roll, which is the GM's to make."""
    move = next((m for m in who.moves if m.key == command.move and m.resisted and m.target), None)
    targets = [each.id for each in fight.standing(who.side.other) if each.id in command.foes]
    if not (move and targets):
        raise Refused("That can no longer be done.")
    has_a_turn = fight.has_a_turn(who, command.round)
    for target in targets:
        attack = new_attack(who.id, target, move.key, command.number, command.damage)
        attack.update({"half": command.half, "damage_dice": list(command.damage_dice)})
        request = fight.add_request(attack_request(fight, fight.new_id(), attack, move))
        request["follows"]["extra"] = not has_a_turn
        if has_a_turn:
            _spend(fight, attack, move, "")
    fight.label = f"{who.name}’s {move.name}"


def move_for(who: Participant, roll: RollRecord) -> Move | None:
    """The attack of theirs that this roll would be."""
    own = [move for move in who.moves if move.kind.id == roll["kind"] and not move.resisted]
    return next((move for move in own if move.name in roll["picks"].values()), [*own, None][0])


def _named_target(fight: FightReader, who: Participant, roll: RollRecord) -> str:
    field = KINDS[roll["kind"]].target_field
    names = [name for name, _ in split_targets(roll["fields"].get(field.name, ""))] if field else []
    named = [
        e.id
        for e in fight.standing(who.side.other)
        if not e.data["hidden"] and any(same_name(e.seen_as, n) for n in names)
    ]
    return named[0] if len(named) == 1 else ""


def _reaction_for(fight: FightReader, who: Participant, target: str, name: str = "") -> str:
    """The key of an offer to react against this target. With no target, only one may be open."""
    keys = [
        key
        for key, offer in fight.reactions().items()
        if offer.reactor == who.id and target in ("", offer.against) and name in ("", offer.name)
    ]
    return keys[0] if keys and (target or len(keys) == 1) else ""


def why_no_attack(fight: FightReader, who: Participant, aim: Aim) -> Aside:
    """Why a seated player's attack cannot count, if it cannot."""
    if aim.round not in (0, fight.record["round"]):
        return Aside.LATE
    if aim.reaction:
        return Aside.NO if _reaction_for(fight, who, aim.foe, aim.reaction) else Aside.LATE
    may_be_a_reaction = not aim.says_which_chance and _reaction_for(fight, who, aim.foe)
    return Aside.NO if fight.has_a_turn(who) or may_be_a_reaction else Aside.SECOND


def _players_attack(fight: FightReader, who: Participant, move: Move, aim: Aim) -> Attack:
    """A roll that does not say which it is takes up a Reaction, unless a turn is due."""
    is_due = fight.acts_in(fight.phase, who) and fight.has_a_turn(who)
    is_a_reaction = aim.reaction or not (aim.says_which_chance or is_due)
    key = _reaction_for(fight, who, aim.foe, aim.reaction) if is_a_reaction else ""
    target = fight.reactions()[key].against if key else aim.foe
    return new_attack(who.id, target, move.key, reaction=key)


def _unaimed_request(fight: FightEditor, who: Participant, move: Move, roll: RollRecord) -> Request:
    request = request_of(fight, key_for(roll), Purpose.ATTACK, move.kind, who, {})
    return fight.add_request(request)


def _await_target(fight: FightEditor, request: Request, new: NewRoll) -> LogEntry:
    request["follows"]["hit"] = Hit.NEEDS_TARGET
    roll = new["roll"] | {"request": request["id"]}
    entry = record_answer(fight, request, new, roll)
    fight.note(Rolled(kind="rolled", roll=entry["id"]))
    return entry


def take_attack(
    fight: FightEditor, who: Participant, move: Move, new: NewRoll, aim: Aim
) -> LogEntry:
    """For an attack that was rolled away from the fight's screen. It may wait for its target."""
    aim = aim._replace(foe=aim.foe or _named_target(fight, who, new["roll"]))
    attack, fight.label = _players_attack(fight, who, move, aim), f"{who.name} attacks"
    _spend(fight, attack, move, _request_id(fight, [new]))
    if fight.is_standing(attack["target"]) and not fight.lacks_to_hit(attack["target"]):
        return _start(fight, attack, move, [new])[0]
    request = _unaimed_request(fight, who, move, new["roll"])
    request["follows"]["target"] = attack["target"]
    return _await_target(fight, request, new)


def set_attack_aside(
    fight: FightEditor, who: Participant, move: Move, new: NewRoll, aim: Aim, why: Aside
) -> LogEntry:
    """It changes nothing and costs nothing, unless the GM has it count."""
    request = _unaimed_request(fight, who, move, new["roll"])
    entry = log_roll(fight.change, new | {"roll": new["roll"] | {"request": request["id"]}})
    set_aside(fight.change, entry["id"], why)
    fight.forget(who.id)
    request.update({"state": State.WITHDRAWN, "others": [entry["id"]], "disputed": True})
    is_this_rounds = aim.round in (0, fight.record["round"])
    reaction = aim.reaction[:MAX_NAME] if is_this_rounds else ""
    request["follows"].update({"target": aim.foe, "made_as": reaction})
    return entry


def reaction_set_aside(request: Request) -> str:
    """The name of the Reaction that a set-aside attack was made as."""
    return "" if request["answer"] else request["follows"]["made_as"]


def attack_that_took_the_turn(fight: FightReader, who: Participant) -> Request | None:
    request = fight.request(who.data["attack"]) if who.data["acted"] else None
    return request if request and request["answer"] else None


def count_attack(fight: FightEditor, request_id: str, entry: LogEntry, as_well: bool) -> None:
    """Has a set-aside attack count: `as_well` as the one that took the turn, or instead."""
    request = fight.editing_request(request_id)
    who, target = fight.get(roller_of(request)), request["follows"]["target"]
    if reaction_set_aside(request):
        _spend_reaction(fight, who.id)
    elif not as_well and (first := attack_that_took_the_turn(fight, who)):
        withdraw_answer(fight, fight.editing_request(first["id"]))
        fight.editing(who.id)["attack"] = request_id
    _await_target(fight, request, {"roll": entry["roll"], "origin": entry["origin"]})
    if fight.is_standing(target) and not fight.lacks_to_hit(target):
        _aim(fight, request_id, target, "")
    fight.label = f"{who.name} attacks"


def _can_still_attack(fight: FightEditor, request: Request) -> bool:
    who, entry = roller_of(request), fight.change.find(LOG, request["answer"])
    return bool(fight.is_standing(who) and entry and move_for(fight.get(who), entry["roll"]))


def _judged_together(fight: FightEditor, request_id: str, target: str) -> list[str]:
    """This attack and, if it waited for this target's number, the others that did."""
    waiting = {
        key: each
        for key, each in fight.hits(Hit.NEEDS_TARGET).items()
        if each["follows"]["target"] == target
    }
    if request_id not in waiting:
        return [request_id]
    return [k for k, each in waiting.items() if k == request_id or _can_still_attack(fight, each)]


def _was_lessened(fight: FightEditor, hit: Request) -> bool:
    """Whether the GM dealt less than its roll gave, or it gives none as it now stands."""
    after = following(fight.change.get(LOG, hit["answer"]))
    rolled = (fixed_damage(each.amount) or 0 for each in after if each.sort == Sort.DAMAGE)
    return (damage_of(hit) or 0) < next(rolled, MAX_NUMBER)


def _aim(fight: FightEditor, request_id: str, target: str, number: str) -> None:
    request = fight.editing_request(request_id)
    follows, roll = request["follows"], fight.change.get(LOG, request["answer"])["roll"]
    who = fight.get(follows["attacker"])
    if not (move := move_for(who, roll)):
        raise Refused(f"{who.name} cannot attack now.")
    attack, fight.label = new_attack(who.id, target, move.key, number), f"{who.name} attacks"
    take_back_damage(fight, request)
    aimed = attack_request(fight, "", attack, move)
    request.update({"fields": aimed["fields"], "target_ids": aimed["target_ids"]})
    if target != follows["target"] and _was_lessened(fight, request):
        follows["blow"] = ""  # so the roll's own damage is used, since that was for another
    follows["reacted"] &= target == follows["target"]
    follows.update({"target": target, "move": move.name})
    _keep_number(fight, attack, move)
    follow(
        fight, request, rejudge(fight.change, request["answer"], as_judged(fight, request, roll))
    )


@fight_action
def choose_target(fight: FightEditor, request_id: str, target: str, number: str) -> None:
    """Judges a rolled attack against this target, and any others that waited for its number.

    `number` stands in for one that it lacks.
    """
    together = _judged_together(fight, request_id, target)
    for key in together:
        _aim(fight, key, target, number)
    if together[1:]:
        fight.label = f"The attacks on {fight.name(target)}"
