"""Makes a fight's requests, and works out what each asks of its roller as things now stand."""

from collections.abc import Mapping

from rules.catalog import KINDS
from rules.errors import RollError
from rules.fields import MAX_NUMBER
from rules.fighting import Move
from rules.kind import Kind
from rules.targets import join_targets
from ui.state.commands import Attack
from ui.state.fights.participants import Participant
from ui.state.fights.reading import FightReader, roller_of
from ui.state.fights.wording import threat_seen
from ui.state.formats.records import FIRST_TARGET, Step
from ui.state.formats.request_records import Purpose, Request
from ui.state.formats.shapes import only
from ui.state.formats.untrusted import Refused
from ui.state.requests import new_request, ticket_of
from ui.state.rolling.draft import Draft, RollerInputs
from ui.state.rolling.prepared import Asked, PreparedRoll


def request_of(
    fight: FightReader,
    key: str,
    purpose: Purpose,
    kind: Kind,
    roller: Participant,
    fields: Mapping[str, str],
) -> Request:
    """`key` need only be unique within the fight."""
    is_attack = purpose == Purpose.ATTACK
    step = Step(
        id=f"{fight.id}.{key}",
        kind=kind.id,
        fields=dict(fields),
        allowed={},
        roller=roller.player,
        secret=is_attack,
        target_ids=[FIRST_TARGET] * bool(kind.target_field),
    )
    request = new_request(step, purpose)
    request["follows"]["attacker" if is_attack else "target"] = roller.id
    return request


def lacking_a_number(fight: FightReader, attack: Attack) -> str:
    """The attacker or the target, if the attack needs a number of theirs that nobody has given."""
    move = fight.get(attack["attacker"]).move(attack["move"])
    if move and move.resisted:
        return "" if move.target else attack["attacker"]
    return attack["target"] if fight.lacks_to_hit(attack["target"]) else ""


def number_for(fight: FightReader, attack: Attack, move: Move) -> str:
    """What it is rolled against. Refuses an attack whose number nobody has given."""
    field, target = move.kind.target_field, fight.get(attack["target"])
    to_hit = fight.to_hit(target)[0].target
    usual = move.target if move.resisted else "" if to_hit is None else str(to_hit)
    if not field or not (text := attack["number"].strip() or usual):
        whose = fight.name(attack["attacker"]) if move.resisted else target.name
        raise Refused(f"Type the {field.label if field else 'number'}: {whose} has none yet.")
    if (value := field.value(text)) is None:
        whose = fight.name(attack["attacker"]) if move.resisted else target.name
        raise RollError(f"{whose}’s {field.label} must be a whole number, of at most {MAX_NUMBER}.")
    return str(value)


def attack_request(
    fight: FightReader, key: str, attack: Attack, move: Move, spoken: bool = False
) -> Request:
    """For the attacker or, if the move is resisted, the target. A `spoken` hit needs no number."""
    attacker, target = fight.get(attack["attacker"]), fight.get(attack["target"])
    fields = dict(move.fields if move.resisted else fight.to_hit(target)[0].fields)
    unknown = spoken and not attack["number"].strip() and lacking_a_number(fight, attack)
    if (field := move.kind.target_field) and not unknown:
        number = number_for(fight, attack, move)
        fields[field.name] = number if move.resisted else join_targets([(target.seen_as, number)])
    if move.resisted:
        request = request_of(fight, key, Purpose.DEFENSE, move.kind, target, fields)
        request["allowed"] = {pick: list(names) for pick, names in move.allowed.items()}
    else:
        request = request_of(fight, key, Purpose.ATTACK, move.kind, attacker, fields)
        request["target_ids"] = [] if unknown else [target.id]
    request["follows"].update({"attacker": attacker.id, "target": target.id})
    request["follows"].update({"move": move.name, "damage": attack["damage"]})
    request["follows"]["damage_dice"] = attack["damage_dice"]
    request["follows"]["screened"] = attacker.is_screened
    request["follows"]["half"] = attack["half"] and move.resisted
    return request


def asked_by(fight: FightReader, request: Request) -> Asked:
    """Under its ticket, with the names, conditions and count of death rolls of this moment."""
    kind, roller, fields = (
        KINDS[request["kind"]],
        fight.get(roller_of(request)),
        dict(request["fields"]),
    )
    if request["purpose"] == Purpose.DEFENSE and (field := kind.target_field):
        fields[field.name] = join_targets(
            [(threat_seen(fight, request), fields.get(field.name, ""))]
        )
    if request["purpose"] == Purpose.DEATH and (due := fight.rules.death_roll(roller.fighter)):
        fields = dict(due.fields) | fields  # once answered, it keeps the count that it had
    fields |= {each.name: "" for each in kind.fields if each.name in roller.forbidden}
    step = {**request, "id": ticket_of(request), "roller": roller.player, "fields": fields}
    return Asked(only(Step, step), fight.settings, conditions=list(roller.conditions.values()))


def prepare(fight: FightReader, request: Request, draft: Draft | None = None) -> PreparedRoll:
    """The roll that would answer it from its roller's sheet on this device."""
    draft, sheet = (
        draft or Draft.blank(KINDS[request["kind"]]),
        fight.get(roller_of(request)).record,
    )
    return PreparedRoll(fight.records, draft, sheet, asked_by(fight, request))


def draft_for(attacker: Participant, move: Move) -> Draft:
    return Draft.blank(move.kind).with_inputs(
        attacker.data["sheet"], RollerInputs({}, dict(move.picks))
    )
