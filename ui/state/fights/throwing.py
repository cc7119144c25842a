"""Rolls the dice that a fight needs on the GM's device. The results are ready to be submitted."""

from collections.abc import Sequence

from rules.damage import RolledDamage, roll_with_effect
from rules.fighting import Side
from ui.state.commands import Attack, RolledAttack, new_attack
from ui.state.fights.asking import attack_request, draft_for, prepare
from ui.state.fights.participants import Participant
from ui.state.fights.reading import FightReader
from ui.state.formats.beats import as_thrown
from ui.state.formats.untrusted import Refused
from ui.state.rolling.draft import Draft
from ui.state.rolling.prepared import PreparedRoll
from ui.state.rolling.throwing import NewRoll, throw, throw_each


def usual_target(fight: FightReader, attacker: Participant, place: int = 0) -> str:
    """Last round's if they still stand. Otherwise the attackers spread over those who are fit."""
    if fight.is_standing(attacker.data["target"]):
        return attacker.data["target"]
    standing = fight.standing(attacker.side.other)
    others = [each for each in standing if not each.status] or standing
    return others[place % len(others)].id if others else ""


def joint_attacks(fight: FightReader, side: Side) -> dict[str, Attack]:
    """What each of a side that can attack would do, by attacker."""
    return {
        each.id: new_attack(each.id, target, move.key, damage=move.damage)
        for place, each in enumerate(fight.standing(side))
        if (move := each.move()) and (target := usual_target(fight, each, place))
    }


def is_due_to_attack(fight: FightReader, who: Participant) -> bool:
    own_phase = fight.phase is not None and fight.phase.side == who.side
    in_turn = fight.acts_in(fight.phase, who) or not own_phase
    return in_turn and not who.data["acted"] and not who.data["holds_back"]


def prepare_attack(fight: FightReader, attack: Attack) -> PreparedRoll | None:
    """The attacker's roll or, where the GM rolls for a target who resists, theirs."""
    attacker = fight.get(attack["attacker"])
    move = attacker.move(attack["move"])
    if not move or (move.resisted and not fight.get(attack["target"]).is_the_gms):
        return None
    draft = None if move.resisted else draft_for(attacker, move)
    return prepare(fight, attack_request(fight, "new", attack, move), draft)


def roll_attacks(
    fight: FightReader,
    attacks: Sequence[Attack],
    faces: Sequence[int] | None = None,
    rolls_damage: bool = True,
) -> list[RolledAttack]:
    """One attacker's damage is rolled once. `faces` are those of real dice, roll after roll."""
    written = {attack["attacker"]: attack["damage"] for attack in attacks}
    damage = {
        attacker: roll_with_effect(text.strip()) if rolls_damage else RolledDamage(text.strip())
        for attacker, text in written.items()
    }
    prepared = [prepare_attack(fight, each) for each in attacks]
    thrown = iter(throw_each([each for each in prepared if each], faces))
    rolled: list[RolledAttack] = []
    for attack, has_a_roll in zip(attacks, prepared, strict=True):
        text, dice = damage[attack["attacker"]]
        dealt: Attack = attack | {"damage": text, "damage_dice": as_thrown(dice)}
        rolled.append({"attack": dealt, "rolls": [next(thrown)] if has_a_roll else []})
    return rolled


def leaders_roll(fight: FightReader, key: str) -> NewRoll:
    leader, kind = fight.get(key), fight.rules.initiative
    if not (kind and leader.stored):
        raise Refused(f"{leader.name} has no sheet to roll from. Type the total.")
    return throw(
        PreparedRoll(fight.records, Draft.blank(kind), leader.record), player=leader.player
    )
