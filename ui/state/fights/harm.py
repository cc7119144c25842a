"""Damage, healing and rest in a fight, and the death rolls that damage calls for."""

from collections.abc import Sequence
from typing import Literal

from rules.damage import effect_in, fixed_damage
from rules.fields import MAX_NAME, MAX_TEXT
from rules.fighting import OUT, Side
from rules.sheets import DAMAGE_TAKEN, Vital
from rules.wording import same_name
from ui.state.fights.conditions import put_condition
from ui.state.fights.dying import ask_for_death_roll
from ui.state.fights.editor import FightEditor, fight_action
from ui.state.fights.naming import make_known, not_yet_heard_of, remember_guise, retire_name
from ui.state.fights.participants import Participant
from ui.state.fights.reading import FightReader
from ui.state.fights.wording import cause_of, deed_in
from ui.state.formats.beats import ThrownDie
from ui.state.formats.change_records import (
    Condition,
    Deed,
    How,
    new_change,
    new_condition,
    new_deed,
    result_of,
    vital_step,
)
from ui.state.formats.events import Affected, Blow, NumbersSet, Refilled, Toll, VitalChange, no_toll
from ui.state.formats.ids import derived_id
from ui.state.formats.request_records import Hit, Purpose, Request
from ui.state.formats.untrusted import Refused
from ui.state.requests import group_of
from ui.state.sheets.changes import change_id
from ui.state.sheets.vitals import (
    amounts_for,
    check_within_maximum,
    harm_of,
    parts_to_choose,
    steps_of,
)
from ui.state.storage.actions import Change
from ui.state.storage.collections import FIGHTS, LOG, REQUESTS


def _toll(fight: FightReader, was: Participant, now: Participant) -> Toll:
    before = {key: vital.now or 0 for key, vital in was.vitals.items()}
    changes = [
        VitalChange(label=vital.label, before=before.get(key, 0), after=vital.now or 0)
        for key, vital in now.vitals.items()
        if (vital.now or 0) != before.get(key, 0)
    ]
    status = now.status if now.status != was.status else ""
    due = fight.rules.death_roll(now.fighter) if status else None
    fell, faced = now.fallen and not was.fallen, [dict(due.fields)] if due else []
    return Toll(vitals=changes, fell=fell, status=status, death_roll=faced)


def apply_deed(
    fight: FightEditor, key: str, deed: Deed, part: str, subject: str, cause: str
) -> tuple[Toll, dict[str, int]]:
    """Returns what it did, and what it dealt to each vital. Its changes are named for `subject`."""
    was = fight.get(key)
    steps = steps_of(fight.game.id, was.sheet, deed, part)
    for condition in deed["conditions"]:
        put_condition(fight, key, condition, derived_id(subject), cause)
    dealt = fight.affect(key, new_change(change_id(subject), cause, steps))["dealt"]
    now = fight.get(key)
    is_dying = fixed_damage(deed["harm"]) and fight.rules.death_roll(now.fighter)
    if is_dying and fight.record["foes_drop_out"] and now.side == Side.FOES and now.sheet.creature:
        fight.editing(key)["conditions"][OUT.key] = new_condition()
    elif fixed_damage(deed["harm"]) and fight.rules.death_roll(was.fighter):
        ask_for_death_roll(fight, key, subject)
    return _toll(fight, was, fight.get(key)), dict(dealt)


def _is_dying(fight: FightEditor, key: str) -> bool:
    who = fight.find(key)
    return bool(who and not who.data["gone"] and fight.rules.death_roll(who.fighter))


def take_back_hit(fight: FightEditor, request: Request) -> bool:
    """Whatever has happened to its target since is worked out again without it.

    Returns whether it had been applied.
    """
    follows, subject = request["follows"], request["follows"]["blow"]
    if not (follows["hit"] == Hit.SETTLED and subject):
        return False
    fight.corrects_the_past = True
    was_dying = _is_dying(fight, follows["target"])
    fight.affect(follows["target"], new_change(change_id(subject)), result_of(follows["dealt"]))
    if was_dying and fight.record["foes_drop_out"] and not _is_dying(fight, follows["target"]):
        fight.editing(follows["target"])["conditions"].pop(OUT.key, None)
    for condition in follows["conditions"]:
        key = derived_id(subject)
        nothing = new_change(key) | {"secret": condition["secret"]}
        fight.affect(follows["target"], nothing, result_of() | {"added": [key]})
    follows["dealt"] = {}
    return True


def is_an_attack(request: Request) -> bool:
    return request["purpose"] in (Purpose.ATTACK, Purpose.DEFENSE)


def blow_of(kind: Literal["missed", "hit", "dealt", "spared"], request: Request) -> Blow:
    follows = request["follows"]
    return Blow(
        kind=kind,
        request=request["id"],
        roll=request["answer"],
        attacker=follows["attacker"],
        target=follows["target"],
        move=follows["move"],
        defended=request["purpose"] == Purpose.DEFENSE,
        outcome="",
        moment=follows["moment"],
        damage=follows["damage"],
        halved=follows["halved"],
        toll=no_toll(),
    )


def _affected(request: Request, deed: Deed, toll: Toll) -> Affected:
    return Affected(
        kind="affected",
        request=request["id"],
        roll=request["answer"],
        actor=request["follows"]["attacker"],
        ability="",
        target=request["follows"]["target"],
        deed=deed,
        cause=cause_of(request),
        secret_cause=request["purpose"] == Purpose.DEED and request["secret"],
        toll=toll,
    )


def spare(fight: FightEditor, hit: Request) -> None:
    hit["follows"].update({"hit": Hit.SETTLED, "blow": ""})
    fight.note(
        blow_of("spared", hit) if is_an_attack(hit) else _affected(hit, new_deed(), no_toll())
    )


def how_of(hit: Request) -> How:
    return How.HEAL if hit["follows"]["heal"] else harm_of(deed_in(hit))


def damage_of(hit: Request) -> int | None:
    """None where it is still to be typed or rolled."""
    damage = hit["follows"]["damage"]
    return fixed_damage(damage) if damage or is_an_attack(hit) else 0


def effect_of(hit: Request) -> str:
    """What its damage does besides, such as "poisoned". The GM may mark that as a condition."""
    return effect_in(hit["follows"]["damage"])[:MAX_NAME]


def marks_its_effect(hit: Request) -> bool:
    return any(same_name(each["name"], effect_of(hit)) for each in hit["follows"]["conditions"])


def has_an_unmarked_effect(hit: Request) -> bool:
    return bool(effect_of(hit)) and not marks_its_effect(hit)


def parts_for(fight: FightReader, hit: Request, amount: int) -> list[Vital]:
    """Those among which the GM must choose, before it can be applied."""
    target = fight.get(hit["follows"]["target"])
    return parts_to_choose(fight.game.id, target.sheet, how_of(hit), amount)


def ready_amount(fight: FightReader, hit: Request) -> int | None:
    """Its damage, if nothing more need be known to apply it."""
    amount, follows = damage_of(hit), hit["follows"]
    is_a_choice = follows["halved"] or follows["extra"]
    return None if amount is None or is_a_choice or parts_for(fight, hit, amount) else amount


def damage_note(fight: FightReader, hit: Request) -> str:
    entry = fight.records.get(LOG, hit["answer"])  # whose fields the GM may have corrected
    return fight.rules.damage_note(
        (entry["roll"] if entry else hit)["fields"], hit["follows"]["outcome"]
    )


def ready_together(fight: FightReader) -> list[str]:
    """The hits that need no choice. Those that the rules remark on wait until they are the last."""
    plain = {key: e for key, e in fight.hits().items() if not has_an_unmarked_effect(e)}
    ready = {key: hit for key, hit in plain.items() if ready_amount(fight, hit) is not None}
    return [key for key, hit in ready.items() if not damage_note(fight, hit)] or list(ready)


def _public_cause(fight: FightEditor, hit: Request) -> str:
    if fight.is_unseen or (hit["purpose"] == Purpose.DEED and hit["secret"]):
        return "In a fight"
    if attacker := fight.find(hit["follows"]["attacker"]):
        return f"{'Hit by' if is_an_attack(hit) else 'From'} {attacker.seen_as}"
    cause = cause_of(hit)
    return (cause[:1].upper() + cause[1:])[:MAX_TEXT]


def _new_blow(target: Participant, hit_id: str) -> str:
    """A hit that was taken back and is applied again lands now, and not where it once stood."""
    blow, kept = hit_id, target.bearer["changes"]
    while change_id(blow) in kept or derived_id(blow) in kept:
        blow = derived_id(blow, "again")
    return blow


def _as_borne(target: Participant, effect: Condition) -> Condition:
    """An effect that its target has already keeps whatever numbers the GM gave it."""
    known = (each for each in target.conditions.values() if not each["secret"])
    return next((each for each in known if same_name(each["name"], effect["name"])), effect)


def _with_effect(hit: Request, amount: int) -> str:
    return f"{amount} and {effect_of(hit)}" if effect_of(hit) else str(amount)


def deal_damage(
    fight: FightEditor, hit_id: str, amount: int, how: How | None = None, part: str = ""
) -> None:
    """Applies all that a hit brings. `part` is where its harm lands, or its healing."""
    hit = fight.editing_request(hit_id)
    follows, deed = hit["follows"], deed_in(hit)
    deed["harm"] = str(amount) if amount else ""
    deed["direct"] = how == How.DIRECT_HARM if how else deed["direct"]
    target, bare_effect = fight.get(follows["target"]), new_condition(effect_of(hit))
    deed["conditions"] = [
        _as_borne(target, each) if each == bare_effect else each for each in deed["conditions"]
    ]
    blow = _new_blow(target, hit_id)
    toll, dealt = apply_deed(fight, follows["target"], deed, part, blow, _public_cause(fight, hit))
    if is_an_attack(hit):
        damage = " and ".join([str(amount), *(each["name"] for each in deed["conditions"])])
        halved = follows["halved"] and amount != damage_of(hit)  # the GM may deal it all
        fight.note(blow_of("dealt", hit) | {"damage": damage, "halved": halved, "toll": toll})
    else:
        fight.note(_affected(hit, deed, toll))
    if is_an_attack(hit) and not follows["halved"] and amount != damage_of(hit):
        follows["damage"] = _with_effect(hit, amount)  # should it be taken back and restored
    follows.update({"hit": Hit.SETTLED, "dealt": dealt, "blow": blow, "direct": deed["direct"]})


def _waiting_hit(fight: FightEditor, hit_id: str) -> Request:
    if hit_id not in fight.hits():
        raise Refused("That damage has been settled already.")
    return fight.editing_request(hit_id)


@fight_action
def mark_effect(fight: FightEditor, hit_id: str, is_marked: bool) -> None:
    """Says whether a waiting hit's effect will become a condition when the hit is applied."""
    hit = _waiting_hit(fight, hit_id)
    follows, effect = hit["follows"], effect_of(hit)
    follows["conditions"] = [e for e in follows["conditions"] if not same_name(e["name"], effect)]
    if is_marked:
        follows["conditions"].append(new_condition(effect))
    fight.label = f"{'Mark' if is_marked else 'Do not mark'} {effect}"


@fight_action
def apply_hit(
    fight: FightEditor,
    hit_id: str,
    how: How,
    part: str,
    amount: int,
    dice: Sequence[ThrownDie] = (),
) -> None:
    """`dice` are any that the GM has just thrown for the amount."""
    follows = _waiting_hit(fight, hit_id)["follows"]
    follows["damage_dice"] = list(dice) or follows["damage_dice"]
    deal_damage(fight, hit_id, amount, how, part)


@fight_action
def give_full_damage(
    fight: FightEditor, hit_id: str, how: How, amount: int, dice: Sequence[ThrownDie]
) -> None:
    """For a hit that is halved. It goes on waiting, for the GM to say how the half rounds."""
    hit = _waiting_hit(fight, hit_id)
    follows = hit["follows"]
    follows["damage_dice"] = list(dice) or follows["damage_dice"]
    follows.update({"damage": _with_effect(hit, amount), "direct": how == How.DIRECT_HARM})
    fight.label = f"Damage of {amount}, to be halved"


@fight_action
def apply_all_hits(fight: FightEditor) -> None:
    fight.label, hits = "Applied all damage", fight.hits()
    for key in ready_together(fight):
        # An earlier one may have left it needing a body part.
        if (amount := ready_amount(fight, hits[key])) is not None:
            deal_damage(fight, key, amount)


def apply_plain_hits(change: Change) -> None:
    """Where the GM allows it, for the hits that this change has brought.

    That is a step of its own, so that Undo takes back the damage and leaves the roll.
    """
    made = {key for name, key in change.after if name == REQUESTS.name}
    for record in filter(None, (change.find(FIGHTS, key) for key in set(map(group_of, made)))):
        if not (record["applies_hits"] and made & record["waiting"].keys()):
            continue
        with FightEditor(change, record["id"]) as fight:
            for key, hit in fight.hits().items():
                is_plain = key in made and is_an_attack(hit) and key in fight.hits()
                is_plain = is_plain and not (damage_note(fight, hit) or effect_of(hit))
                if is_plain and (amount := ready_amount(fight, hit)) is not None:
                    deal_damage(fight, key, amount)


def _set_by_hand(fight: FightEditor, was: Participant, values: dict[str, int]) -> None:
    key, steps = was.id, []
    for vital in (each for each in fight.get(key).vitals.values() if each.key in values):
        check_within_maximum(vital, values[vital.key])
        if values[vital.key] != vital.now:
            steps.append(vital_step(How.SET, vital.key, values[vital.key]))
    if steps:
        fight.affect(key, new_change(fight.new_id(), "Set by the GM", steps))
        fight.note(NumbersSet(kind="set", target=key, toll=_toll(fight, was, fight.get(key))))


@fight_action
def set_name_and_numbers(fight: FightEditor, key: str, name: str, values: dict[str, int]) -> None:
    """`values` has vitals, and may have the numbers that stand in for its sheet's."""
    was = fight.get(key)
    fight.label = f"Set {was.name}’s numbers"
    if name.strip() not in ("", was.name):
        combatants = fight.record["combatants"].items()
        others = (text for k, e in combatants if k != key for text in (fight.name(k), e["alias"]))
        if any(same_name(name, other) for other in others):
            raise Refused("Another combatant in this fight has had that name.")
        if key not in not_yet_heard_of(fight):
            remember_guise(fight, key)
        fight.label, fight.editing(key)["name"] = f"Renamed {was.name}", name.strip()
        retire_name(fight, was.name)
        if name.strip() == was.data["alias"]:  # which players have seen
            make_known(fight, [key])
    vitals = fight.get(key).vitals
    fight.editing(key)["values"] |= {k: str(n) for k, n in values.items() if k not in vitals}
    _set_by_hand(fight, was, values)


@fight_action
def deal_earlier_damage(fight: FightEditor, key: str) -> None:
    """What was only counted, while it had no Health to come off."""
    was = fight.get(key)
    step = vital_step(How.EARLIER_HARM, DAMAGE_TAKEN.name, was.sheet.number(DAMAGE_TAKEN.name))
    fight.affect(key, new_change(fight.new_id(), "Damage from before", [step]))
    fight.note(NumbersSet(kind="set", target=key, toll=_toll(fight, was, fight.get(key))))


@fight_action
def refill_all(fight: FightEditor, keys: list[str], vital: str) -> None:
    """Anyone whose full amount is not known is left as they are."""
    step = vital_step(How.REFILL, vital)
    if not (known := [k for k in keys if amounts_for(fight.game.id, fight.get(k).sheet, step)]):
        return
    name = fight.get(known[0]).vitals[vital].refill
    fight.note(Refilled(kind="refilled", who=known, name=name))
    for key in known:
        fight.affect(key, new_change(fight.new_id(), name, [step]))
