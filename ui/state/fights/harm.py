"""Damage, healing and rest in a fight, and the death rolls that damage calls for."""

from rules.damage import fixed_damage
from rules.errors import RollError
from rules.fields import MAX_NUMBER
from ui.state.fights.asking import request_of
from ui.state.fights.editor import FightEditor, fight_action
from ui.state.fights.participants import TO_HIT, TO_RESIST, Participant
from ui.state.fights.reading import FightReader
from ui.state.formats.history_records import Event, Happened, VitalChange, new_event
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
    added = _change(fight, event, was.amounts(how, part, event["amount"]))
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
    return new_event(
        kind,
        follows["attacker"],
        follows["target"],
        request=request["id"],
        roll=request["answer"],
        detail=damage,
    )


def needs_a_part(target: Participant, amount: int) -> bool:
    try:
        target.amounts(How.HARM, "", amount)
    except RollError:
        return True
    return False


def ready_amount(fight: FightReader, hit: Request) -> int | None:
    """Its damage, if nothing more need be known to apply it."""
    amount, target = fixed_damage(hit["follows"]["damage"]), fight.get(hit["follows"]["target"])
    return None if amount is None or needs_a_part(target, amount) else amount


def damage_note(fight: FightReader, hit: Request) -> str:
    follows = hit["follows"]
    return fight.rules.damage_note(fight.get(follows["target"]).fighter, follows["outcome"])


def ready_together(fight: FightReader) -> list[str]:
    """The hits that need no choice. Those that the rules remark on wait until they are the last."""
    ready = {key: hit for key, hit in fight.hits().items() if ready_amount(fight, hit) is not None}
    return [key for key, hit in ready.items() if not damage_note(fight, hit)] or list(ready)


def deal_damage(
    fight: FightEditor, hit_id: str, amount: int, how: How = How.HARM, part: str = ""
) -> None:
    hit = fight.editing_request(hit_id)
    event = hit_event(Happened.HARMED, hit, str(amount)) | {"amount": amount}
    hit["follows"].update({"hit": Hit.SETTLED, "dealt": _hurt(fight, event, how, part)})


@fight_action
def apply_hit(fight: FightEditor, hit_id: str, how: How, part: str, amount: int) -> None:
    if hit_id not in fight.hits():
        raise Refused("That damage has been settled already.")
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
        fight.label, fight.editing(key)["name"] = f"Renamed {was}", name.strip()
    fight.editing(key)["values"] |= {
        k: str(n) for k, n in values.items() if k in (TO_HIT, TO_RESIST)
    }
    set_by_hand(fight, key, values)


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
