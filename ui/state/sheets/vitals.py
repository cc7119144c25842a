"""The arithmetic of harm, healing and rest, by a game's rules. ledger.py applies it."""

from rules.damage import fixed_damage
from rules.errors import RollError
from rules.fields import MAX_NUMBER
from rules.sheets import DAMAGE_TAKEN, DEAD, EXPERIENCE, Sheet, Vital
from ui.state.formats.change_records import Deed, How, VitalStep, vital_step
from ui.state.games import sheet_rules
from ui.state.sheets.reading import tracked_vitals, vitals_of


def _known_pools(game_id: str, sheet: Sheet) -> dict[str, Vital]:
    shown = vitals_of(game_id, sheet)
    return {key: each for key, each in shown.items() if not each.rises and each.now is not None}


def _protections(game_id: str, sheet: Sheet) -> dict[str, int]:
    """Empty for a sheet that can only count the harm, whose player's own may know better."""
    keys = sheet_rules(game_id).protections(sheet) if _known_pools(game_id, sheet) else ()
    return {key: sheet.number(key) for key in keys}


def _harm(game_id: str, sheet: Sheet, step: VitalStep) -> dict[str, int]:
    """What no known vital can take is counted as damage taken."""
    pools, met = _known_pools(game_id, sheet), step["protections"]
    sheet = sheet._replace(values={**sheet.values, **{key: str(n) for key, n in met.items()}})
    if not pools:
        return {DAMAGE_TAKEN.name: step["amount"]}
    has_parts = any(each.part for each in pools.values())
    part = step["key"] if has_parts else DAMAGE_TAKEN.name
    taken = sheet_rules(game_id).harm(sheet, step["amount"], part, step["how"] == How.DIRECT_HARM)
    amounts = {key: -lost for key, lost in taken.items() if key in pools}
    if unplaced := sum(lost for key, lost in taken.items() if key not in pools):
        amounts[DAMAGE_TAKEN.name] = unplaced
    return amounts


def _earlier_harm(game_id: str, sheet: Sheet, step: VitalStep) -> dict[str, int]:
    """No more than is still counted, so that none of it outlives the undoing of its blow."""
    amount = min(step["amount"], sheet.number(DAMAGE_TAKEN.name) or 0)
    amounts = _harm(game_id, sheet, step | {"amount": amount}) if amount else {}
    return amounts | {DAMAGE_TAKEN.name: amounts.get(DAMAGE_TAKEN.name, 0) - amount}


def amounts_for(game_id: str, sheet: Sheet, step: VitalStep) -> dict[str, int]:
    """What the step adds to each vital. A `RollError` asks for the body part."""
    how, key, amount = step["how"], step["key"], step["amount"]
    if how in (How.HARM, How.DIRECT_HARM):
        return _harm(game_id, sheet, step) if amount > 0 else {}
    if how == How.EARLIER_HARM:
        return _earlier_harm(game_id, sheet, step)
    if not (vital := tracked_vitals(game_id, sheet).get(key)):
        return {}
    if how == How.REFILL:
        start = 0 if vital.rises else vital.most
        return {} if start is None else {key: start - (vital.now or 0)}
    if how == How.SET:
        return {key: amount - (vital.now or 0)}
    if vital.now is None:
        return {}
    return {key: -amount if how == How.HEAL and vital.rises else amount}


def value_after(vital: Vital, amount: int) -> str:
    """Never below 0 or above the maximum. A full pool is blank, so that it follows its maximum."""
    now = vital.now or 0
    ceiling = {DEAD.name: 1, EXPERIENCE.name: EXPERIENCE.high}.get(vital.key, MAX_NUMBER)
    if not vital.rises and vital.most is not None:
        ceiling = min(max(vital.most, now), ceiling)
    value = min(max(now + amount, 0), ceiling)
    return "" if value == (0 if vital.rises else vital.most) else str(value)


def harm_of(deed: Deed) -> How:
    return How.DIRECT_HARM if deed["direct"] else How.HARM


def parts_to_choose(game_id: str, sheet: Sheet, how: How, amount: int) -> list[Vital]:
    """The vitals among which someone must choose, before this damage or healing is applied."""
    if how == How.HEAL:
        hurt = hurt_vitals(game_id, sheet)
        return hurt if len(hurt) > 1 else []
    try:
        amounts_for(game_id, sheet, vital_step(how, "", amount))
    except RollError:
        return [v for v in vitals_of(game_id, sheet).values() if v.part and v.now is not None]
    return []


def hurt_vitals(game_id: str, sheet: Sheet) -> list[Vital]:
    """What healing could go to."""
    known = [each for each in vitals_of(game_id, sheet).values() if each.now is not None]
    pools = [each for each in known if not each.rises and each.now != each.most]
    return pools + [each for each in known if each.key == DAMAGE_TAKEN.name and each.now]


def steps_of(game_id: str, sheet: Sheet, deed: Deed, part: str) -> list[VitalStep]:
    """A deed's damage or healing for one target. It is refused if it needs a `part`."""
    healed, harm = fixed_damage(deed["heal"]), fixed_damage(deed["harm"])
    how, amount = (How.HEAL, healed) if healed else (harm_of(deed), harm or 0)
    if not part and parts_to_choose(game_id, sheet, how, amount):
        raise RollError(f"Choose where it goes on {sheet.name}.", "part")
    if how == How.HEAL and not part:
        return [vital_step(how, each.key, amount) for each in hurt_vitals(game_id, sheet)]
    step = vital_step(how, part, amount)
    if how != How.HEAL:
        step["protections"] = _protections(game_id, sheet)
    return [step] if amount else []


def check_within_maximum(vital: Vital, value: int) -> None:
    if vital.most is not None and not vital.rises and value > vital.most:
        raise RollError(f"It cannot be more than its full {vital.most}.", vital.key, vital.label)
