"""Throws the dice that a fight needs. The results are plain data, ready for its actions."""

from collections.abc import Mapping, Sequence

from rules.damage import roll_damage
from rules.fighting import Side
from ui.state.fights.asking import (
    Blow,
    attack_call,
    blow_at,
    call_for,
    draft_for,
    plan_for,
    resisting_call,
)
from ui.state.fights.attacks import Strike
from ui.state.fights.reading import Battle, Participant
from ui.state.formats.untrusted import Refused
from ui.state.rolling.draft import Draft
from ui.state.rolling.prepared import PreparedRoll
from ui.state.rolling.throwing import NewRoll, throw


def usual_victim(battle: Battle, attacker: Participant, place: int = 0) -> str:
    """Last round's if they still stand. Otherwise the attackers spread over those who are fit."""
    if battle.is_standing(attacker.data["victim"]):
        return attacker.data["victim"]
    standing = battle.standing(attacker.side.other)
    others = [each for each in standing if not each.status] or standing
    return others[place % len(others)].id if others else ""


def joint_blows(battle: Battle, side: Side) -> dict[str, Blow]:
    """What each of a side that can attack would do, by attacker."""
    return {
        each.id: blow_at(each.id, victim, move.key, damage=move.damage)
        for place, each in enumerate(battle.standing(side))
        if (move := each.move()) and (victim := usual_victim(battle, each, place))
    }


def is_due_to_attack(battle: Battle, who: Participant) -> bool:
    own_phase = battle.phase is not None and battle.phase.side == who.side
    in_turn = battle.acts_in(battle.phase, who) or not own_phase
    return in_turn and not who.data["acted"] and not who.data["holds_back"]


def strikes_for(battle: Battle, blows: Sequence[Blow]) -> list[Strike]:
    """Attackers roll, and so do enemies who resist. One attacker's damage is rolled once."""
    damage = {blow["attacker"]: blow["damage"] for blow in blows}
    rolled = {attacker: roll_damage(text.strip()) for attacker, text in damage.items()}
    strikes: list[Strike] = []
    for blow in blows:
        attacker, victim = battle.get(blow["attacker"]), battle.get(blow["victim"])
        move, prepared_rolls = attacker.move(blow["move"]), []
        if move and not move.resisted:
            call = attack_call(battle, blow, move)
            prepared_rolls = [plan_for(battle, attacker, call, draft_for(attacker, move))]
        elif move and victim.side == Side.FOES:
            prepared_rolls = [plan_for(battle, victim, resisting_call(battle, blow, move))]
        throws = [throw(prepared) for prepared in prepared_rolls]
        strikes.append({"blow": blow | {"damage": rolled[attacker.id]}, "throws": throws})
    return strikes


def answers_for(battle: Battle, ask_ids: Sequence[str]) -> Mapping[str, NewRoll]:
    """Each victim's best allowed roll. A second peril waits, as it depends on the first."""
    answers, imperilled = {}, set()
    for key in ask_ids:
        ask = battle.fight["asks"][key]
        if ask["attacker"] or ask["victim"] not in imperilled:
            victim = battle.get(ask["victim"])
            answers[key] = throw(plan_for(battle, victim, call_for(battle, [key])))
        if not ask["attacker"]:
            imperilled.add(ask["victim"])
    return answers


def leaders_roll(battle: Battle, key: str) -> NewRoll:
    leader, kind = battle.get(key), battle.rules.initiative
    if not (kind and leader.stored):
        raise Refused(f"{leader.name} has no sheet to roll from. Type the total.")
    return throw(
        PreparedRoll(battle.records, Draft.blank(kind), leader.record), player=leader.player
    )
