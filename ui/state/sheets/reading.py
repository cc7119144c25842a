"""Finding characters and creatures, and reading their vitals."""

from rules.fields import Choice
from rules.sheets import DEAD, EXPERIENCE, NOTES, Row, Sheet, Vital
from rules.wording import folded, same_name
from ui.state.formats.records import Player, SheetRecord
from ui.state.games import sheet_field, sheet_rules
from ui.state.storage.collections import SHEETS
from ui.state.storage.records import Records


def name_of(record: SheetRecord) -> str:
    return record["name"] or ("Unnamed creature" if record["creature"] else "Unnamed character")


def as_sheet(record: SheetRecord) -> Sheet:
    return Sheet(record["values"], name_of(record), record["creature"], record["partial"])


def player_of(record: SheetRecord) -> Player:
    return {"id": record["id"], "name": name_of(record)}


def _in_order(records: Records) -> list[SheetRecord]:
    return sorted(records.all(SHEETS), key=lambda s: (s["creature"], folded(s["name"]), s["id"]))


def sheets_of(records: Records, game_id: str, creature: bool | None = None) -> list[SheetRecord]:
    """Characters first, then by name."""
    return [
        sheet
        for sheet in records.derived(SHEETS, _in_order)
        if sheet["game"] == game_id and creature in (None, sheet["creature"])
    ]


def only_one_named(sheets: list[SheetRecord], name: str) -> SheetRecord | None:
    """An example gives way to a real sheet of the same name."""
    named = [sheet for sheet in sheets if same_name(name_of(sheet), name)]
    named = [sheet for sheet in named if not sheet["example"]] or named
    return named[0] if len(named) == 1 else None


def vitals(record: SheetRecord) -> dict[str, Vital]:
    return {each.key: each for each in sheet_rules(record["game"]).vitals(as_sheet(record))}


def death_of(sheet: Sheet) -> dict[str, Vital]:
    """Death is counted like a vital, so that it is paid, sent and undone like one."""
    return {DEAD.name: Vital(DEAD.name, "Dead", sheet.number(DEAD.name), rises=True)}


def tracked_vitals(record: SheetRecord) -> dict[str, Vital]:
    """A creature's sheet stands for many of them, so only a character's dies or grows."""
    can_die = sheet_field(record["game"], record["creature"], DEAD.name)
    counts = death_of(as_sheet(record)) if can_die else {}
    if sheet_field(record["game"], record["creature"], key := EXPERIENCE.name):
        counts[key] = Vital(key, EXPERIENCE.label, as_sheet(record).number(key), rises=True)
    return vitals(record) | counts


def known_vitals(record: SheetRecord | None) -> dict[str, int]:
    tracked = tracked_vitals(record) if record else {}
    return {key: vital.now for key, vital in tracked.items() if vital.now is not None}


def status_of(game_id: str, sheet: Sheet) -> str:
    """Such as "At Death’s Door"."""
    return "Dead" if sheet.text(DEAD.name) else sheet_rules(game_id).status(sheet)


def vital_text(vital: Vital) -> str:
    now = "–" if vital.now is None else str(vital.now)
    return now if vital.most is None else f"{now} / {vital.most}"


def worth_showing(every: dict[str, Vital]) -> list[Vital]:
    """For a glance: nothing unknown, no part that is unhurt, and no count that is at 0."""
    known = (each for each in every.values() if each.now is not None)
    return [v for v in known if not (v.part and v.now == v.most) and (v.now or not v.rises)]


def limit_warning(vital: Vital) -> str:
    if not vital.rises or vital.most is None or (vital.now or 0) < vital.most:
        return ""
    return "At the limit." if vital.now == vital.most else "Past the limit."


def facts_of(record: SheetRecord) -> list[tuple[str, str]]:
    """What a sheet says besides its vitals and notes, as a heading and a line for each part."""
    sheet, found = as_sheet(record), []
    left_out = {*vitals(record), "full_health", NOTES.name, "name"}
    for section in sheet_rules(record["game"]).sections(record["creature"]):
        for row in sheet.rows(section.group) if section.group else [Row("", "", sheet.values)]:
            given = ((f, row.text(f.name)) for f in section.fields if f.name not in left_out)
            words = [
                f.options[text]
                if isinstance(f, Choice) and section.group
                else f"{f.label} {f.options[text] if isinstance(f, Choice) else text}"
                for f, text in given
                if text
            ]
            if words or row.name:
                found.append((row.name, ", ".join(words)))
    return found


def growth_text(record: SheetRecord) -> str:
    """Such as "Level 2 · Experience 14"."""
    values = record["values"]
    return " · ".join(
        f"{key.title()} {values[key]}" for key in ("level", EXPERIENCE.name) if values.get(key)
    )
