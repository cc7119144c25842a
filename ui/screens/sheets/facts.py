"""What a creature's sheet says, as a few lines to be read at a glance."""

from collections.abc import Iterable
from functools import partial

from rules.overview import BLANK, NO_DIE, Entry, joined
from rules.sheets import NOTES
from ui.app import App
from ui.controls.buttons import switch
from ui.controls.nodes import Child, h
from ui.controls.text import name
from ui.state.formats.records import SheetRecord
from ui.state.open_table import seats_playing
from ui.state.sheets.changes import set_run_by_gm
from ui.state.sheets.reading import overview_of
from ui.state.storage.records import Records


def known(entries: Iterable[Entry]) -> list[Entry]:
    return [each for each in entries if each.value not in ("", BLANK, NO_DIE)]


def entry_text(entry: Entry) -> str:
    return f"{entry.label} {entry.value}"


def facts_view(records: Records, sheet: SheetRecord) -> Child:
    overview, lines = overview_of(records, sheet), list[Child]()
    for block in (overview.defenses, *overview.blocks):
        if block.style != "rows":
            text = joined(*map(entry_text, known(block.entries)))
            lines.append(text and h("li", name(text)))
            continue
        for each in known(block.entries):
            lines.append(
                h("li", h("b", name(each.label)), " ", name(joined(each.value, each.text)))
            )
    notes = sheet["values"].get(NOTES.name)
    return [any(lines) and h("ul.plain.facts", lines), notes and h("p.notes.private", name(notes))]


def away_switch(app: App, sheet: SheetRecord) -> Child:
    """It holds for all that one player plays. The GM runs them, and nobody waits for them."""
    places = seats_playing(app.store, sheet["id"])
    played = (
        e
        for table, seat, _ in places
        for e in table["members"]["seats"][seat]["characters"].values()
    )
    keys = [each["sheet"] for each in played] or [sheet["id"]]
    return switch(
        "Its player is away",
        sheet["run_by_gm"],
        partial(app.do, set_run_by_gm(keys, not sheet["run_by_gm"])),
    )
