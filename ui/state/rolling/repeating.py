"""Makes a past or pinned roll again, from today's sheet. It leaves the drafts alone."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.binding import Option, SideRoll
from rules.catalog import KINDS
from rules.kind import Kind
from rules.wording import listed
from ui.state.formats.checks import roll_of
from ui.state.formats.records import LogEntry, Pin, SheetRecord
from ui.state.formats.untrusted import Refused
from ui.state.games import field_words, sheet_rules, without_numbers
from ui.state.rolling.draft import NO_SHEET_KEY, Draft, RollerInputs
from ui.state.rolling.judging import TERM_NAME
from ui.state.rolling.prepared import PreparedRoll
from ui.state.rolling.targets import form_of
from ui.state.rolling.throwing import NewRoll, checked, throw, throw_side_roll
from ui.state.sheets.reading import as_sheet
from ui.state.storage.collections import SHEETS
from ui.state.storage.records import Records


class Repeat(NamedTuple):
    thrown: NewRoll
    note: str = ""  # how it differs from the roll that it repeats


def _inputs(picks: Mapping[str, str], rows: Mapping[str, str]) -> RollerInputs:
    return RollerInputs(
        {},
        {
            k: Option(name, row=rows.get(k, ""))
            for k, name in picks.items()
            if not k.endswith(TERM_NAME)
        },
    )


def _differences(kind: Kind, then: Mapping[str, str], now: Mapping[str, str]) -> str:
    was, are = field_words(kind, then), field_words(kind, now)
    changed = [
        f"{label} is now {are.get(label, 'none')} (was {was.get(label, 'none')})"
        for label in was | are
        if was.get(label) != are.get(label)
    ]
    return f"{listed(changed)}." if changed else ""


def _repeat_side_roll(entry: LogEntry, sheet: SheetRecord | None) -> Repeat:
    roll = entry["roll"]
    (notation,) = roll["fields"].values()
    offered = sheet_rules(sheet["game"]).side_rolls(as_sheet(sheet)) if sheet else ()
    row = entry["origin"]["rows"].get("side")
    same = (each for each in offered if (each.row == row if row else each.label == roll["label"]))
    as_it_was = SideRoll(roll["label"], notation, counter=next(iter(roll["costs"]), ""))
    return Repeat(throw_side_roll(next(same, as_it_was), roll["player"], sheet))


def without_target(entry: LogEntry) -> LogEntry:
    roll = entry["roll"]
    fields = without_numbers(roll["kind"], roll["fields"])
    return entry | {"roll": roll | {"fields": fields, "target_ids": []}}


def repeat(records: Records, entry: LogEntry) -> Repeat:
    roll, origin = entry["roll"], entry["origin"]
    kind, sheet = KINDS[roll["kind"]], records.get(SHEETS, origin["sheet"])
    if roll["label"]:
        return _repeat_side_roll(entry, sheet)
    given = {name: text for name, text in (roll["fields"] | origin["typed"]).items() if text}
    draft = Draft.blank(kind).with_form(form_of(records, kind, given, roll["target_ids"]))
    lost = ""
    if sheet and origin["from_sheet"]:
        from_sheet = draft.with_inputs(sheet["id"], _inputs(roll["picks"], origin["rows"]))
        typed = origin["typed"] | dict(roll_of(kind.id, roll["fields"]).next_texts())
        prepared = PreparedRoll(records, from_sheet.with_texts(sheet["id"], typed), sheet)
        if not prepared.lost_picks:
            return Repeat(
                throw(prepared), _differences(kind, roll["fields"], checked(prepared).texts)
            )
        gone = listed(prepared.lost_picks)
        lost = f"{gone} is no longer on the sheet, so the numbers are as before. "
    own = {f.name: roll["fields"].get(f.name, "") for f in kind.fields if f.giver == "roller"}
    own |= roll_of(kind.id, roll["fields"]).next_texts()
    prepared = PreparedRoll(
        records, draft.with_texts(NO_SHEET_KEY, own)._replace(by_hand=True), sheet
    )
    thrown = throw(prepared, player=None if sheet else roll["player"])
    thrown["roll"]["picks"] = roll["picks"]
    return Repeat(
        thrown, (lost + _differences(kind, roll["fields"], checked(prepared).texts)).strip()
    )


def pin_of(prepared: PreparedRoll) -> Pin:
    """A pin of what the roller chose, with no target."""
    own = {f.name for f in prepared.kind.fields if not f.once and f.giver == "roller"}
    own |= prepared.form._replace(texts={}).with_required_choices().texts.keys()
    texts = checked(prepared).texts | prepared.typed
    return {
        "label": prepared.what,
        "kind": prepared.kind.id,
        "picks": {key: option.name for key, option in prepared.chosen.items()},
        "rows": {key: option.row for key, option in prepared.chosen.items() if option.row},
        "fields": {
            k: texts[k] for k in prepared.typed.keys() & own - prepared.filled.fields.keys()
        },
    }


def same_pin(one: Pin, other: Pin) -> bool:
    return (one["kind"], one["fields"], one["picks"] | one["rows"]) == (
        other["kind"],
        other["fields"],
        other["picks"] | other["rows"],
    )


def pinned_draft(draft: Draft, sheet: SheetRecord, pin: Pin) -> Draft:
    """The pin's roll, against the draft's target."""
    draft = draft.without_reading()._replace(group=(), by_hand=False)
    draft = draft.with_inputs(sheet["id"], _inputs(pin["picks"], pin["rows"]))
    return draft.with_texts(sheet["id"], pin["fields"])


def prepare_pinned(records: Records, draft: Draft, sheet: SheetRecord, pin: Pin) -> PreparedRoll:
    prepared = PreparedRoll(records, pinned_draft(draft, sheet, pin), sheet)
    if prepared.lost_picks:
        raise Refused(f"{listed(prepared.lost_picks)} is no longer on the sheet.")
    return prepared
