"""Damage, healing and rest in a fight, and the death rolls that damage calls for."""

from rules.damage import fixed_damage
from rules.errors import RollError
from rules.fields import MAX_NAME, MAX_NUMBER
from rules.sheets import Vital
from rules.wording import same_name
from ui.state.fights.asking import request_of
from ui.state.fights.conditions import put_condition
from ui.state.fights.editor import FightEditor, fight_action
from ui.state.fights.participants import TO_HIT, TO_RESIST, Participant
from ui.state.fights.reading import FightReader
from ui.state.fights.wording import deed_in, deed_text
from ui.state.formats.fight_records import new_condition
from ui.state.formats.history_records import Event, Happened, VitalChange, new_event
from ui.state.formats.ids import derived_id
from ui.state.formats.records import SheetRecord
from ui.state.formats.request_records import Hit, Purpose, Request
from ui.state.formats.untrusted import Refused
from ui.state.sheets.vitals import How
from ui.state.storage.collections import SHEETS


def ask_for_death_roll(fight: FightEditor, key: str) -> None:
    """If the game has one for this combatant's state."""
    who = fight.get(key)
    if not who.fallen and (due := fight.rules.death_roll(who.fighter)):
        fight.add_request(request_of(fight, fight.new_id(), Purpose.DEATH, due.kind, who, {}))


def _change(fight: FightEditor, event: Event, amounts: dict[str, int]) -> dict[str, int]:
    """Adds to the vitals of the event's target, and notes it with what that came to."""
    was = fight.get(event["targets"][0])
    added, now = fight.add_to_vitals(was.id, amounts), fight.get(was.id)
    before = {key: vital.now for key, vital in was.vitals.items()}
    event["vitals"] = [
        VitalChange(label=vital.label, before=before.get(key) or 0, after=vital.now or 0)
        for key, vital in now.vitals.items()
        if vital.now != before.get(key, 0)
    ]
    if now.fallen and not was.fallen:
        event["outcome"] = "falls"
    elif now.status != was.status:
        event["outcome"] = now.status
    fight.note(event)
    return added


def _hurt(fight: FightEditor, event: Event, how: How, part: str) -> dict[str, int]:
    was = fight.get(event["targets"][0])
    added = _change(
        fight, event, was.amounts(how, part, event["amount"]) if event["amount"] else {}
    )
    if event["amount"] and fight.rules.death_roll(was.fighter):
        ask_for_death_roll(fight, was.id)
    return added


def harm_or_heal(fight: FightEditor, key: str, how: How, vital: str, amount: int) -> None:
    """For harm, `vital` is the body part."""
    if how == How.HEAL:
        event = new_event(Happened.HEALED, "", key, amount=amount)
        _change(fight, event, fight.get(key).amounts(how, vital, amount))
    else:
        _hurt(fight, new_event(Happened.HARMED, "", key, amount=amount), how, vital)


change_vitals = fight_action(harm_or_heal)


def hit_event(kind: Happened, request: Request, damage: str) -> Event:
    follows = request["follows"]
    event = new_event(
        kind,
        follows["attacker"],
        follows["target"],
        request=request["id"],
        roll=request["answer"],
        detail=damage,
    )
    if request["purpose"] in (Purpose.DEED, Purpose.CHECK) and kind != Happened.HIT:
        deed = (
            "nothing" if kind == Happened.SPARED else deed_text(deed_in(request) | {"harm": damage})
        )
        event.update({"kind": Happened.AFFECTED, "detail": deed, "what": follows["move"]})
    return event


def hurt_pools(target: Participant) -> list[Vital]:
    """What healing could go to. With nothing hurt, its first pool."""
    known = [each for each in target.vitals.values() if each.now is not None]
    pools = [each for each in known if not each.rises] or known[-1:]
    return [each for each in pools if each.now != each.most] or pools[:1]


def may_be_halved(hit: Request) -> bool:
    """Whether the defender's own sheet says so, for the band that they rolled."""
    return hit["purpose"] == Purpose.DEFENSE and "half" in hit["follows"]["outcome"].lower()


def needs_a_part(target: Participant, amount: int) -> bool:
    try:
        target.amounts(How.HARM, "", amount)
    except RollError:
        return True
    return False


def ready_amount(fight: FightReader, hit: Request) -> int | None:
    """Its damage, if nothing more need be known to apply it."""
    follows, target = hit["follows"], fight.get(hit["follows"]["target"])
    if may_be_halved(hit) or (follows["heal"] and len(hurt_pools(target)) > 1):
        return None
    amount = damage_of(hit)
    return None if amount is None or needs_a_part(target, amount) else amount


def damage_of(hit: Request) -> int | None:
    """None for an attack whose damage is still to be typed or rolled."""
    damage = hit["follows"]["damage"]
    is_none = not damage and hit["purpose"] in (Purpose.DEED, Purpose.CHECK)
    return 0 if is_none else fixed_damage(damage)


def damage_note(fight: FightReader, hit: Request) -> str:
    follows = hit["follows"]
    return fight.rules.damage_note(fight.get(follows["target"]).fighter, follows["outcome"])


def ready_together(fight: FightReader) -> list[str]:
    """The hits that need no choice. Those that the rules remark on wait until they are the last."""
    ready = {key: hit for key, hit in fight.hits().items() if ready_amount(fight, hit) is not None}
    return [key for key, hit in ready.items() if not damage_note(fight, hit)] or list(ready)


def condition_id_of(hit: Request) -> str:
    return derived_id(hit["id"])


def deal_damage(
    fight: FightEditor, hit_id: str, amount: int, how: How = How.HARM, part: str = ""
) -> None:
    """Applies all that a hit brings. `part` is where its harm lands, or its healing."""
    hit = fight.editing_request(hit_id)
    follows, target = hit["follows"], fight.get(hit["follows"]["target"])
    is_an_attack = hit["purpose"] in (Purpose.ATTACK, Purpose.DEFENSE)
    told = [str(amount)] * bool(amount or is_an_attack)
    told += [each["name"] for each in follows["conditions"] if is_an_attack]
    event = hit_event(Happened.HARMED, hit, " and ".join(told)) | {"amount": amount}
    for condition in follows["conditions"]:
        put_condition(fight, target.id, condition, condition_id_of(hit))
    if healed := fixed_damage(follows["heal"]):
        dealt = _change(
            fight, event, target.amounts(How.HEAL, part or hurt_pools(target)[0].key, healed)
        )
    else:
        dealt = _hurt(fight, event, how, part)
    follows.update({"hit": Hit.SETTLED, "dealt": dealt})


@fight_action
def apply_hit(
    fight: FightEditor, hit_id: str, how: How, part: str, amount: int, effect: str = ""
) -> None:
    """`effect` is what its weapon does besides damage, which becomes a condition."""
    if hit_id not in fight.hits():
        raise Refused("That damage has been settled already.")
    if effect:
        fight.editing_request(hit_id)["follows"]["conditions"] = [new_condition(effect[:MAX_NAME])]
    deal_damage(fight, hit_id, amount, how, part)


@fight_action
def apply_all_hits(fight: FightEditor) -> None:
    fight.label, hits = "Applied all damage", fight.hits()
    for key in ready_together(fight):
        # An earlier one may have left it needing a body part.
        if (amount := ready_amount(fight, hits[key])) is not None:
            deal_damage(fight, key, amount)


def set_by_hand(fight: FightEditor, key: str, values: dict[str, int]) -> None:
    who, amounts = fight.get(key), dict[str, int]()
    for vital, value in values.items():
        if vital in who.vitals and value != who.vitals[vital].now:
            amounts |= who.amounts(How.SET, vital, min(max(value, 0), MAX_NUMBER))
    if amounts:
        _change(fight, new_event(Happened.SET, "", key), amounts)


@fight_action
def set_name_and_numbers(fight: FightEditor, key: str, name: str, values: dict[str, int]) -> None:
    """`values` has vitals, and may have the numbers that stand in for its sheet's."""
    was = fight.get(key).name
    fight.label = f"Set {was}’s numbers"
    if name.strip() not in ("", was):
        if any(
            same_name(name, fight.name(other))
            for other in fight.record["combatants"]
            if other != key
        ):
            raise Refused("Another combatant in this fight has had that name.")
        fight.label, fight.editing(key)["name"] = f"Renamed {was}", name.strip()
    fight.editing(key)["values"] |= {
        k: str(n) for k, n in values.items() if k in (TO_HIT, TO_RESIST)
    }
    set_by_hand(fight, key, values)


@fight_action
def restore_to_all(fight: FightEditor, keys: list[str], vital: str, amount: int) -> None:
    """Such as the Stamina that returns after a fight."""
    for key in (key for key in keys if fight.get(key).vitals[vital].now is not None):
        harm_or_heal(fight, key, How.HEAL, vital, amount)


def drop_disagreement(fight: FightEditor, who: Participant, taken: bool = False) -> None:
    """Once a player's numbers are `taken`, the copy has the cost of every roll before them."""

    def drop(sheet: SheetRecord) -> None:
        report = sheet["report"]
        report.update({"differences": {}, "included": report["latest" if taken else "included"]})

    if not who.has_own_vitals:
        fight.change.edit(SHEETS, who.data["sheet"], drop)


@fight_action
def settle_disagreement(fight: FightEditor, key: str, take_theirs: bool) -> None:
    who = fight.get(key)
    fight.label = (
        f"Took {who.name}’s numbers" if take_theirs else f"Kept your numbers for {who.name}"
    )
    if take_theirs:
        set_by_hand(fight, key, who.disagreement)
    drop_disagreement(fight, who, take_theirs)


@fight_action
def refill_all(fight: FightEditor, keys: list[str], vital: str) -> None:
    """Anyone whose full amount is not known is left as they are."""
    amounts = {key: fight.get(key).amounts(How.REFILL, vital, 0) for key in keys}
    if known := [key for key in keys if amounts[key]]:
        what = fight.get(known[0]).vitals[vital].refill
        fight.note(new_event(Happened.REFILLED, "", *known, what=what))
    for key in known:
        fight.add_to_vitals(key, amounts[key])
