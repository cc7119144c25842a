"""Starts attacks: those that the GM sets up, and those that players rolled or declared."""

from collections.abc import Container, Sequence

from rules.catalog import KINDS
from rules.fighting import Move
from rules.spoken import WORD
from rules.targets import split_targets
from rules.wording import same_name
from ui.state.commands import Attack, RolledAttack, new_attack
from ui.state.fights.answers import answer, as_judged, follow, record_answer, take_back_hit
from ui.state.fights.asking import attack_request, lacking_a_number, number_for, request_of
from ui.state.fights.editor import FightEditor, fight_action
from ui.state.fights.harm import deal_damage, ready_amount
from ui.state.fights.participants import TO_HIT, TO_RESIST, Participant
from ui.state.fights.reading import FightReader, roller_of
from ui.state.formats.fight_records import new_condition
from ui.state.formats.history_records import Happened, new_event
from ui.state.formats.ids import derived_id
from ui.state.formats.records import LogEntry, RollRecord
from ui.state.formats.request_records import Hit, Purpose, Request
from ui.state.formats.untrusted import Refused
from ui.state.log.actions import rejudge
from ui.state.rolling.throwing import NewRoll
from ui.state.storage.collections import LOG


def key_for(roll: RollRecord) -> str:
    """An attack's request is named after its roll, so that the roll can start only one."""
    return derived_id(roll["id"], roll["faces"])


def _spend(fight: FightEditor, attack: Attack, move: Move) -> None:
    """Uses up the attacker's turn, or the reaction that it takes."""
    offer, data = fight.reactions().get(attack["reaction"]), fight.editing(attack["attacker"])
    if offer:
        fight.editing_request(offer.request)["follows"]["reactions"].remove(offer.name)
        fight.note(new_event(Happened.REACTED, attack["attacker"], what=offer.name))
        if spent := fight.rules.reaction_spent:
            fight.editing(attack["attacker"])["conditions"][spent.key] = new_condition()
    elif attack["reaction"]:
        raise Refused("That Reaction is no longer open.")
    else:
        data.update(
            {"acted": True, "target": attack["target"], "holds_back": False, "move": move.key}
        )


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
            _spend(fight, attack, move)
        _start(fight, attack, move, each["rolls"])
    for key in resting:
        fight.editing(key)["holds_back"] = True


def use_move(
    fight: FightEditor, who: Participant, key: str, damage: str, foes: Container[str]
) -> None:
    """A player's resisted move. Each target then owes a roll, which is the GM's to make."""
    move = next((m for m in who.moves if m.key == key and m.resisted and m.target), None)
    targets = [each.id for each in fight.standing(who.side.other) if each.id in foes]
    if move and targets:
        attacks = (new_attack(who.id, each, key, damage=damage) for each in targets)
        make_attacks(fight, [{"attack": each, "rolls": []} for each in attacks])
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


def _players_attack(
    fight: FightReader, who: Participant, move: Move, target: str, number: str = ""
) -> Attack:
    """It takes up a reaction against that target, unless the attacker has a turn to spend."""
    has_turn = fight.acts_in(fight.phase, who) and not who.data["acted"]
    offers = () if has_turn else fight.reactions().items()
    reaction = next((key for key, o in offers if (o.reactor, o.against) == (who.id, target)), "")
    return new_attack(who.id, target, move.key, number, reaction=reaction)


def take_attack(
    fight: FightEditor, who: Participant, move: Move, new: NewRoll, foe: str = ""
) -> LogEntry:
    """For an attack that was rolled away from the fight's screen. It may wait for its target."""
    roll, fight.label = new["roll"], f"{who.name} attacks"
    target = foe or _named_target(fight, who, roll)
    if fight.is_standing(target) and not fight.lacks_to_hit(target):
        _spend(fight, attack := _players_attack(fight, who, move, target), move)
        return _start(fight, attack, move, [new])[0]
    request = fight.add_request(
        request_of(fight, key_for(roll), Purpose.ATTACK, move.kind, who, {})
    )
    request["follows"].update({"hit": Hit.NEEDS_TARGET, "target": target})
    entry = record_answer(fight, request, {**new, "roll": {**roll, "request": request["id"]}})
    fight.note(new_event(Happened.ROLLED, who.id, roll=entry["id"]))
    return entry


def _can_still_attack(fight: FightEditor, request: Request) -> bool:
    who, entry = roller_of(request), fight.records.get(LOG, request["answer"])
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


def _aim(fight: FightEditor, request_id: str, target: str, number: str) -> None:
    request = fight.editing_request(request_id)
    follows, roll = request["follows"], fight.change.get(LOG, request["answer"])["roll"]
    who = fight.get(follows["attacker"])
    if not (move := move_for(who, roll)):
        raise Refused(f"{who.name} cannot attack now.")
    attack, fight.label = _players_attack(fight, who, move, target, number), f"{who.name} attacks"
    if follows["hit"] == Hit.NEEDS_TARGET:
        _spend(fight, attack, move)
    take_back_hit(fight, request)
    aimed = attack_request(fight, "", attack, move)
    request.update({"fields": aimed["fields"], "target_ids": aimed["target_ids"]})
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
