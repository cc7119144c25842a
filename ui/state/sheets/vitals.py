"""The one path by which harm, healing, rest and costs change a vital."""

from collections.abc import Mapping
from enum import StrEnum

from rules.fields import MAX_NUMBER
from rules.sheets import DEAD, Sheet, Vital
from ui.state.formats.records import SheetRecord
from ui.state.games import sheet_rules
from ui.state.sheets.reading import known_vitals, tracked_vitals
from ui.state.storage.actions import Change, Counted
from ui.state.storage.collections import SHEETS

_DELTAS_REMEMBERED = 20


class How(StrEnum):
    """The ways to change a vital."""

    HARM = "harm"
    DIRECT_HARM = "direct harm"  # skips whatever would soak it up
    HEAL = "heal"
    ADD = "add"
    SET = "set"
    REFILL = "refill"


def amounts_for(
    game_id: str, sheet: Sheet, vitals: Mapping[str, Vital], how: How, key: str, amount: int
) -> dict[str, int]:
    """What the change adds to each vital, by the game's rules. For harm, `key` is the body part."""
    if how in (How.HARM, How.DIRECT_HARM):
        taken = sheet_rules(game_id).harm(sheet, amount, key, how == How.DIRECT_HARM)
        return {vital: -lost for vital, lost in taken.items()}
    vital = vitals[key]
    if how == How.REFILL:
        start = 0 if vital.rises else vital.most
        return {} if start is None else {key: start - (vital.now or 0)}
    if how == How.SET:
        return {key: amount - (vital.now or 0)}
    return {key: -amount if how == How.HEAL and vital.rises else amount}


def value_after(vital: Vital, amount: int) -> str:
    """Never below 0 or above the maximum. A full pool is blank, so that it follows its maximum."""
    now = vital.now or 0
    ceiling = MAX_NUMBER if vital.rises or vital.most is None else max(vital.most, now)
    value = min(max(now + amount, 0), 1 if vital.key == DEAD.name else ceiling)
    return "" if value == (0 if vital.rises else vital.most) else str(value)


def touch(sheet: SheetRecord, time: int) -> None:
    sheet["edited"] = max(sheet["edited"] + 1, time)


def _narrowed(difference: int, amount: int) -> int:
    """A change in the direction of the player's own number makes up some of the difference."""
    if difference * amount <= 0:
        return difference
    return difference - amount if abs(amount) < abs(difference) else 0


def adjust_vitals(
    change: Change, sheet_id: str, amounts: Mapping[str, int], delta_number: int = 0
) -> dict[str, int]:
    """Returns what was really added. A numbered delta counts once, though two tabs apply it."""

    def add(sheet: SheetRecord) -> None:
        if str(delta_number) in sheet["counted"]:
            return
        if delta_number:
            sheet["counted"] = [*sheet["counted"], str(delta_number)][-_DELTAS_REMEMBERED:]
        known, report = tracked_vitals(sheet), sheet["report"]
        sheet["values"] |= {k: value_after(known[k], n) for k, n in amounts.items() if k in known}
        left = {k: _narrowed(n, amounts.get(k, 0)) for k, n in report["differences"].items()}
        report["differences"] = {key: n for key, n in left.items() if n}
        touch(sheet, change.time)

    if not amounts or not (before := change.find(SHEETS, sheet_id)):
        return {}
    change.edit(SHEETS, sheet_id, add)
    was, now = known_vitals(before), known_vitals(change.get(SHEETS, sheet_id))
    # One that had no number has no inverse either, so undoing it is an ordinary edit.
    added = {key: now[key] - was[key] for key in amounts if key in was}
    change.journal.append(Counted(sheet_id, added))
    return {key: amount for key, amount in added.items() if amount}


def difference(one: Mapping[str, int], other: Mapping[str, int]) -> dict[str, int]:
    """`one` less `other`, by vital, leaving out those that are equal."""
    apart = {key: one.get(key, 0) - other.get(key, 0) for key in (*one, *other)}
    return {key: amount for key, amount in apart.items() if amount}


def summed(one: Mapping[str, int], other: Mapping[str, int]) -> dict[str, int]:
    return difference(one, difference({}, other))
