"""A shared roll, worked out again from its faces."""

from rules.catalog import KINDS
from rules.sheets import NO_SHEET, Setup

from .entries import new_entry
from .form import Form
from .plan import amend
from .records import Answer, Entry
from .store import Store


def replayed(store: Store, answer: Answer, form: Form | None, time: int) -> Entry:
    """With a form, against the GM's targets."""
    kind, fields = KINDS[answer["kind"]], answer["fields"]
    ticked = form.ticked(store, form.texts) if form else []
    if form:
        gms = {field.name for field in kind.fields if field.giver == "gm"}
        typed = form.typed(target for _, target, _ in ticked)
        fields = {k: v for k, v in fields.items() if k not in gms} | {
            k: v for k, v in typed.items() if k in gms
        }
    roll = kind.check(fields.items())
    result = roll.resolve(answer["faces"])
    if ticked:
        setup = Setup(kind, NO_SHEET, answer["picks"], roll.texts, {})
        result = amend(setup, result, ticked)
    entry = new_entry(roll, result, time, answer["source"], answer["who"], answer["picks"])
    # A steady id, so that a second tap on Keep adds no second row.
    entry["id"] = entry["id"][:-4] + answer["id"][-4:]
    return entry
