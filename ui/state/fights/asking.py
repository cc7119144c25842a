"""Each roll in a fight answers a call, which is worked out from the fight and never stored."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from rules.catalog import KINDS
from rules.errors import RollError
from rules.fighting import Move
from rules.kind import Kind
from rules.targets import join_targets
from ui.state.fights.reading import Battle, Participant
from ui.state.fights.wording import threat_name
from ui.state.formats.checks import MAX_STEPS
from ui.state.formats.fight_records import Ask
from ui.state.formats.records import FIRST_AIM, Call, RollRecord, Step
from ui.state.formats.untrusted import Refused
from ui.state.rolling.draft import Draft, RollerInputs
from ui.state.rolling.prepared import Asked, PreparedRoll

_PREFIX = "fight."


class Blow(TypedDict):
    """One attack as the GM has set it up."""

    attacker: str
    victim: str
    move: str
    target: str  # the number to roll against, where the sheets' own is not the one
    damage: str  # of a move that its victim resists
    opening: str  # the reaction that it takes


def blow_at(
    attacker: str,
    victim: str,
    move: str = "",
    target: str = "",
    damage: str = "",
    opening: str = "",
) -> Blow:
    return Blow(
        attacker=attacker, victim=victim, move=move, target=target, damage=damage, opening=opening
    )


def _call(battle: Battle, call_id: str, steps: list[Step]) -> Call:
    return {
        "id": call_id,
        "stake": "",
        "players": [],
        "steps": steps,
        "tally": 0,
        "settings": battle.settings,
        "sent": True,
        "time": 0,
        "order": 0,
    }


def _step(kind: Kind, roller: Participant, fields: Mapping[str, str], aim: str) -> Step:
    barred = {f.name: "" for f in kind.fields if f.name in roller.barred}
    return {
        "kind": kind.id,
        "fields": {**fields, **barred},
        "allowed": {},
        "roller": roller.player,
        "secret": False,
        "aims": [aim],
    }


def lacking_a_number(battle: Battle, blow: Blow) -> str:
    """The attacker or the victim, if the blow needs a number of theirs that nobody has given."""
    move = battle.get(blow["attacker"]).move(blow["move"])
    if move and move.resisted:
        return "" if move.target else blow["attacker"]
    return blow["victim"] if battle.lacks_guard(blow["victim"]) else ""


def target_of(battle: Battle, blow: Blow, move: Move) -> str:
    """Refuses a blow whose number nobody has given."""
    field, victim = move.kind.target_field, battle.get(blow["victim"])
    guard = battle.to_hit(victim)[0].target
    usual = move.target if move.resisted else "" if guard is None else str(guard)
    if not field or not (text := blow["target"].strip() or usual):
        whose = battle.name(blow["attacker"]) if move.resisted else victim.name
        raise Refused(f"Type the {field.label if field else 'number'}: {whose} has none yet.")
    if (value := field.value(text)) is None:
        raise RollError(f"{field.label} must be a whole number.")
    return str(value)


def attack_call(battle: Battle, blow: Blow, move: Move) -> Call:
    victim, field = battle.get(blow["victim"]), move.kind.target_field
    fields = dict(battle.to_hit(victim)[0].fields)
    if field:
        fields[field.name] = join_targets([(victim.name, target_of(battle, blow, move))])
    return _call(battle, "", [_step(move.kind, battle.get(blow["attacker"]), fields, victim.id)])


def _asked_step(battle: Battle, ask: Ask) -> Step:
    kind, victim, fields = KINDS[ask["kind"]], battle.get(ask["victim"]), dict(ask["fields"])
    if ask["attacker"] and (field := kind.target_field):
        fields[field.name] = join_targets([(threat_name(battle, ask), fields.get(field.name, ""))])
    elif (death_roll := battle.rules.death_roll(victim.fighter)) and death_roll.kind is kind:
        fields |= death_roll.fields
    return {**_step(kind, victim, fields, FIRST_AIM), "allowed": ask["allowed"]}


def ask_of(battle: Battle, blow: Blow, move: Move) -> Ask:
    """The roll that the victim of a resisted move owes."""
    field = move.kind.target_field
    return {
        "order": 0,
        "attacker": blow["attacker"],
        "victim": blow["victim"],
        "what": move.name,
        "kind": move.kind.id,
        "fields": {**move.fields, **({field.name: target_of(battle, blow, move)} if field else {})},
        "allowed": {key: list(names) for key, names in move.allowed.items()},
        "damage": blow["damage"],
    }


def resisting_call(battle: Battle, blow: Blow, move: Move) -> Call:
    return _call(battle, "", [_asked_step(battle, ask_of(battle, blow, move))])


def call_for(battle: Battle, ask_ids: Sequence[str]) -> Call:
    """Its id names the asks, so that an answer finds its own whatever has happened since."""
    steps = [_asked_step(battle, battle.fight["asks"][key]) for key in ask_ids]
    return _call(battle, _PREFIX + "-".join(ask_ids), steps)


def calls_for(battle: Battle, ask_ids: Sequence[str]) -> list[Call]:
    starts = range(0, len(ask_ids), MAX_STEPS)
    return [call_for(battle, ask_ids[start : start + MAX_STEPS]) for start in starts]


def is_a_fights(call_id: str) -> bool:
    return call_id.startswith(_PREFIX)


def ask_answered_by(roll: RollRecord) -> str | None:
    """None for a roll that no fight called for."""
    if not is_a_fights(roll["call"]):
        return None
    return "".join(roll["call"].removeprefix(_PREFIX).split("-")[roll["step"] : roll["step"] + 1])


def plan_for(
    battle: Battle, roller: Participant, call: Call, draft: Draft | None = None
) -> PreparedRoll:
    draft = draft or Draft.blank(KINDS[call["steps"][0]["kind"]])
    return PreparedRoll(battle.records, draft, roller.record, Asked(call, 0))


def draft_for(attacker: Participant, move: Move) -> Draft:
    return Draft.blank(move.kind).with_inputs(
        attacker.data["sheet"], RollerInputs({}, dict(move.picks))
    )
