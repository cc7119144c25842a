"""What conditions add to their bearer's rolls, on the GM's device and on the player's."""

from collections.abc import Iterable, Mapping

from rules.fields import Number, whole_number
from rules.kind import Kind
from ui.state.formats.change_records import Condition
from ui.state.formats.records import SheetRecord
from ui.state.formats.table_records import JoinStatus
from ui.state.sheets.wording import effect_text
from ui.state.storage.collections import TABLES
from ui.state.storage.records import Records

UNNAMED_CONDITION = "Something"


def _kept_secret(records: Records) -> dict[str, list[Condition]]:
    """By sheet: the effects that the GM of the open table has told this device of."""
    found = {}
    for table in records.all(TABLES):
        members = table["members"]
        has_a_place = table["open_on"] and members["status"] != JoinStatus.TURNED_AWAY
        if has_a_place and (seat := table["view"]["seats"].get(members["seat"])):
            for key, brought in members["characters"].items():
                if key in seat["characters"]:
                    found[brought["sheet"]] = seat["characters"][key]["unnamed"]
    return found


def borne_by(records: Records, sheet: SheetRecord) -> list[Condition]:
    unnamed = records.derived(TABLES, _kept_secret).get(sheet["id"], [])
    return [*sheet["conditions"].values(), *unnamed]


def bearing_on(kind: Kind, conditions: Iterable[Condition]) -> list[Condition]:
    """Each with only the effects that this kind of roll has a place for.

    A roll may be shared, so a secret one goes unnamed.
    """
    names = {field.name for field in kind.fields}
    conditions = (c | {"name": UNNAMED_CONDITION} if c["secret"] else c for c in conditions)
    fitting = (
        c | {"fields": {k: v for k, v in c["fields"].items() if k in names}} for c in conditions
    )
    return [each for each in fitting if each["fields"]]


def with_conditions(
    kind: Kind, fields: Mapping[str, str], conditions: Iterable[Condition]
) -> dict[str, str]:
    """A number that is not valid is left as it is, for its field to complain of."""
    known, texts = {field.name: field for field in kind.fields}, dict(fields)
    for name, text in (pair for each in conditions for pair in each["fields"].items()):
        if not isinstance(known[name], Number):
            texts[name] = known[name].combine(text, texts.get(name, ""))
        elif (own := whole_number(texts.get(name) or "0")) is not None:
            texts[name] = str(own + (whole_number(text) or 0))
    return texts


def includes_text(conditions: Iterable[Condition]) -> str:
    """Such as "Includes Blessed (+2)"."""
    parts = [f"{each['name']} ({effect_text(each['fields'])})" for each in conditions]
    return f"Includes {', '.join(parts)}" if parts else ""
