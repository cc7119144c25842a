"""What a fight's conditions add to their bearer's rolls, on the GM's device and on the player's."""

from collections.abc import Iterable, Mapping

from rules.fields import Number, whole_number
from rules.kind import Kind
from rules.wording import signed
from ui.state.formats.fight_records import Condition, Stage
from ui.state.storage.collections import FIGHTS, TABLES
from ui.state.storage.records import Records


def _in_fights(records: Records) -> dict[str, list[Condition]]:
    running = (
        each for each in records.all(FIGHTS) if each["stage"] in (Stage.INITIATIVE, Stage.RUNNING)
    )
    return {
        who["sheet"]: list(who["conditions"].values())
        for fight in running
        for who in fight["combatants"].values()
        if not who["gone"]
    }


def _at_tables(records: Records) -> dict[str, list[Condition]]:
    return {
        table["members"]["sheet"]: own["conditions"]
        for table in records.all(TABLES)
        for fight in table["view"]["fights"]
        if table["open_on"] and (own := fight["party"].get(table["members"]["seat"]))
    }


def borne_by(records: Records, sheet_id: str) -> list[Condition]:
    """For a character. A creature's sheet may stand for many."""
    known = records.derived(FIGHTS, _in_fights) | records.derived(TABLES, _at_tables)
    return known.get(sheet_id, [])


def effect_text(fields: Mapping[str, str]) -> str:
    """Such as "+2, Advantage"."""
    numbers = ((text, whole_number(text)) for text in fields.values())
    return ", ".join(text.title() if n is None else signed(n) for text, n in numbers)


def bearing_on(kind: Kind, conditions: Iterable[Condition]) -> list[Condition]:
    """Each with only the effects that this kind of roll has a place for."""
    names = {field.name for field in kind.fields}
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
