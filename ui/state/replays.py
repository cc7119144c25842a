"""A past or shared roll, worked out again from its faces."""

from collections.abc import Mapping

from rules.catalog import KINDS
from rules.kind import Kind
from rules.sheets import NO_SHEET, Setup

from .entries import entry_of_answer, shown_of
from .form import Form
from .plan import Plan, amend
from .records import Answer, Entry
from .store import Store


def _against(kind: Kind, rolled: Mapping[str, str], now: Mapping[str, str]) -> dict[str, str]:
    """The roller's fields as they were rolled, and the GM's as they are now."""
    sources = {field.name: now if field.giver == "gm" else rolled for field in kind.fields}
    return {name: source[name] for name, source in sources.items() if name in source}


def judge_again(plan: Plan, entry: Entry) -> None:
    """Give a logged roll the plan's targets."""
    roll = plan.kind.check(_against(plan.kind, entry["fields"], plan.fields).items())
    setup = plan.setup._replace(picks=entry["picks"], fields=roll.texts)
    result = amend(setup, roll.resolve(entry["faces"]), plan.ticked)
    entry["fields"], entry["shown"] = roll.texts, shown_of(roll, result)


def replayed(store: Store, answer: Answer, form: Form | None, time: int) -> Entry:
    """With a form, against the GM's targets."""
    kind, fields = KINDS[answer["kind"]], answer["fields"]
    ticked = form.ticked(store, form.texts) if form else []
    if form:
        fields = _against(kind, fields, form.typed(each.target for each in ticked))
    roll = kind.check(fields.items())
    result = roll.resolve(answer["faces"])
    if ticked:
        setup = Setup(kind, NO_SHEET, answer["picks"], roll.texts, {})
        result = amend(setup, result, ticked)
    entry = entry_of_answer(roll, result, answer, time)
    # A steady id, so that a second tap on Keep adds no second row.
    entry["id"] = entry["id"][:-4] + answer["id"][-4:]
    return entry
