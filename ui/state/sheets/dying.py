"""What a character's recorded changes tell of their rolls for their life."""

from itertools import takewhile

from ui.state.formats.change_records import AppliedChange, How
from ui.state.formats.records import SheetRecord
from ui.state.formats.untrusted import Refused
from ui.state.sheets.changes import change_id
from ui.state.sheets.ledger import in_order
from ui.state.sheets.reading import death_roll_due, name_of, vitals


def _from_on(sheet: SheetRecord, key: str) -> list[AppliedChange]:
    """That change and all since. Empty if it is no longer kept."""
    first = sheet["changes"].get(key)
    return [e for e in in_order(sheet["changes"]) if first and e["order"] >= first["order"]]


def has_been_dying_since(sheet: SheetRecord, blow: str) -> bool:
    """A call from an earlier release names no `blow`, and goes by how they are now."""
    if not (death_roll_due(sheet) and blow):
        return bool(death_roll_due(sheet))
    pools = [key for key, each in vitals(sheet).items() if not each.rises]
    since = _from_on(sheet, change_id(blow))
    return bool(since) and not any(e["result"]["dealt"].get(key) for e in since for key in pools)


def check_no_death_roll_rests_on(sheet: SheetRecord, key: str) -> None:
    """Refuses to take back damage, or a roll for their life, that a later such roll came of."""
    counts = {name for name, each in vitals(sheet).items() if each.rises and each.refill}

    def added_to_the_count(applied: AppliedChange) -> int:
        return sum(applied["result"]["dealt"].get(name, 0) for name in counts)

    def is_a_roll(applied: AppliedChange) -> bool:
        is_added = any(step["how"] == How.ADD for step in applied["change"]["vitals"])
        return is_added and added_to_the_count(applied) > 0

    if not (since := _from_on(sheet, key)):
        return
    first, *later = since
    if is_a_roll(first):  # which bears on no roll after the count has started again
        later = list(takewhile(lambda each: added_to_the_count(each) >= 0, later))
    elif not any(step["how"] == How.HARM for step in first["change"]["vitals"]):
        return
    if any(map(is_a_roll, later)):
        raise Refused(
            f"{name_of(sheet)} has rolled for their life since. First delete that in the Log."
        )
