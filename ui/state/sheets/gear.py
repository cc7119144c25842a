"""A character's gear, which is rows among their sheet's values. ledger.py calls on this."""

from rules.sheets import GEAR, MAX_COUNT, Row, Sheet
from ui.state.formats.change_records import Thing

_GIVEN = "given"  # ends the id of a row that a gift began


def count_of(row: Row) -> int:
    """A thing with no number is one."""
    return int(row.text("count") or 1)


def gear_of(sheet: Sheet) -> list[Thing]:
    rows = (row for row in sheet.rows(GEAR.group) if row.name)
    return [Thing(name=row.name, count=count_of(row), note=row.text("note")) for row in rows]


def thing_text(thing: Thing) -> str:
    return thing["name"] if thing["count"] == 1 else f"{thing['name']} × {thing['count']:,}"


def add_thing(values: dict[str, str], thing: Thing, sign: int = 1) -> None:
    """It joins any of the same name and note. With a `sign` of -1 it is taken away again."""
    sheet = Sheet(values)
    alike = sheet.named(GEAR.group, thing["name"])
    same = [row for row in alike if row.text("note") == thing["note"]]
    if sign < 0 and thing["note"]:  # its owner may have added to its note
        same = same or [row for row in alike if thing["note"] in row.text("note")]
    own = next(iter(same), None)
    row, count = own or sheet.new_row(GEAR.group, _GIVEN), count_of(own) if own else 0
    count = min(max(count + sign * thing["count"], 0), MAX_COUNT)
    is_only_the_gift = row.id.endswith(_GIVEN) and row.text("note") in ("", thing["note"])
    if not count and is_only_the_gift:  # whatever its owner has written stays
        for key in [key for key in values if key.startswith(row.prefix)]:
            del values[key]
        return
    texts = {"name": row.name or thing["name"], "note": row.text("note") or thing["note"]}
    values |= {row.prefix + key: text for key, text in texts.items() if text}
    values[f"{row.prefix}count"] = str(count)
