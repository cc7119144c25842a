"""What a creature's sheet says, to be read at a glance."""

from rules.sheets import NOTES
from ui.controls.nodes import Child, h
from ui.controls.text import name
from ui.state.formats.records import SheetRecord
from ui.state.sheets.reading import facts_of


def facts_view(sheet: SheetRecord, with_notes: bool = False) -> Child:
    lines = [
        h("li", heading and h("b", name(heading)), heading and words and ": ", name(words))
        for heading, words in facts_of(sheet)
    ]
    notes = with_notes and sheet["values"].get(NOTES.name)
    return [bool(lines) and h("ul.plain.facts", lines), notes and h("p.notes.private", name(notes))]
