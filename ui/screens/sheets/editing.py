"""A sheet's editor, drawn from the sections that its game declares. It saves as it is typed in."""

from functools import partial
from typing import Any

from rules.fields import Field, Number, Text
from rules.sheets import NOTES, Reference, Row, Section
from rules.wording import same_name
from ui.app import App
from ui.controls.buttons import button, chip, group, icon_button, labelled_button
from ui.controls.edits import Bound, Edits
from ui.controls.fields import Filling, field_control
from ui.controls.icons import icon
from ui.controls.inputs import labelled, text_area, text_field
from ui.controls.nodes import Child, h
from ui.controls.text import card, caution, hint, name, row, title
from ui.screens.sheets.base import OneSheetScreen
from ui.state.formats.records import SheetRecord
from ui.state.games import sheet_rules
from ui.state.sheets.actions import add_row, complete_sheet, remove_row, rename_sheet, set_values
from ui.state.sheets.reading import as_sheet, name_of
from ui.state.storage.collections import SHEETS

_MOST_TO_TAP = 7
_MOST_UNFOLDED = 10


class SheetEditor(OneSheetScreen):
    title = "Edit sheet"

    def __init__(self, app: App, sheet_id: str) -> None:
        super().__init__(app, sheet_id)
        self.edits = Edits()

    def _done(self) -> None:
        self.app.go(f"sheet/{self.id}", new_entry=False)

    def sheet_view(self, sheet: SheetRecord) -> Child:
        app, sections = self.app, _Sections(self, sheet)
        named = self.edits.bind(
            "name", sheet["name"], lambda text: app.do(rename_sheet(self.id, text))
        )
        partial_note = caution(
            h("p", "Rolls ask for any number that it lacks. A full sheet counts that as none."),
            button("Make it a full sheet", partial(app.do, complete_sheet(self.id))),
        )
        form = h(
            ".page.broad",
            card(
                None,
                text_field(
                    "sheet-name",
                    "Name",
                    named.text,
                    named.change,
                    named.problem,
                    on_focusin=named.begin,
                ),
                sheet["partial"] and partial_note,
            ),
            h(".masonry", map(sections.view, sections.rules.sections(sheet["creature"]))),
        )
        head = h(".page-head.fixed", title(name_of(sheet)), button("Done", self._done, "primary"))
        return h(".headed", head, h(".scroller", form))


class _Sections:
    """One drawing of a sheet's sections."""

    def __init__(self, editor: SheetEditor, record: SheetRecord) -> None:
        self._editor, self._app, self._id = editor, editor.app, record["id"]
        self._sheet, self.rules = as_sheet(record), sheet_rules(record["game"])
        self._derived = self.rules.derived(self._sheet, self._app.store.settings(editor.game))
        self._doubts = self.rules.warnings(self._sheet)

    def _set(self, key: str, text: str) -> None:
        self._app.do(set_values(self._id, {key: text}))

    def _small_number(self, field: Number, bound: Bound) -> Child:
        numbers = map(str, range(field.low, field.high + 1))
        chips = [chip(each, each == bound.text, partial(bound.change, each)) for each in numbers]
        return group(field.label, chips, style="chips.scale")

    def _reference(self, field: Reference, of: Row) -> Child:
        def choose(other: Row | None) -> None:
            values = {field.name: other.name, field.id_key: other.id} if other else {}
            keys = (field.name, field.id_key)
            self._app.do(
                set_values(self._id, {of.prefix + key: values.get(key, "") for key in keys})
            )

        chosen = self._sheet.follow(of, field)
        chips = [
            chip(name(each.name), chosen == each, partial(choose, each), key=each.id)
            for each in self._sheet.rows(field.group)
            if each.name
        ]
        return group(
            field.label, chip(field.none, not of.text(field.name), partial(choose, None)), chips
        )

    def _field(self, field: Field[Any], of: Row) -> Child:
        key = of.prefix + field.name
        bound = self._editor.edits.bind(key, self._sheet.text(key), partial(self._set, key))
        element_id, worked_out = f"sheet-{key}".replace(".", "-"), self._derived.get(key)
        if isinstance(field, Reference):
            control = self._reference(field, of)
        elif isinstance(field, Number) and field.high - field.low < _MOST_TO_TAP:
            control = self._small_number(field, bound)
        elif field is NOTES:
            area = text_area(
                element_id, bound.text, bound.change, bound.problem, on_focusin=bound.begin
            )
            control = labelled(element_id, field.label, area, bound.problem, wide=True)
        else:
            clear = (
                worked_out is not None
                and bool(bound.text)
                and button(
                    "Clear",
                    partial(bound.change, ""),
                    "term-help.worded",
                    aria_label=f"Clear the typed {field.label}",
                )
            )
            at = Filling(element_id, bound.text, bound.change, bound.problem, aside=clear)
            control = field_control(field, at, on_focusin=bound.begin, placeholder=worked_out)
        warning = self._doubts.get(key)
        return h(".entry", control, warning and caution(warning), key=key)

    def _row(self, section: Section, of: Row) -> Child:
        what = of.name or f"an unnamed {section.item}"
        remove = partial(self._app.do, remove_row(self._id, of.group, of.id), f"Removed {what}.")
        fields = h(".fields", [self._field(field, of) for field in section.fields])
        return h(
            ".sheet-row",
            fields,
            icon_button("close", f"Remove {what}", remove),
            role="group",
            aria_label=what,
            key=of.id,
        )

    def _add(self, section: Section, row_name: str) -> None:
        self._app.do(add_row(self._id, section.group, row_name))
        if not row_name and (record := self._app.store.get(SHEETS, self._id)):
            added = as_sheet(record).rows(section.group)[-1]
            self._app.focus_once_drawn(f"#sheet-{added.prefix}name".replace(".", "-"))

    def _adders(self, section: Section, rows: list[Row]) -> Child:
        """They stand above the rows, so that adding one moves none of them."""
        first = section.fields[0]
        known = first.suggestions if isinstance(first, Text) else ()
        offers = [
            button(
                [icon("plus"), each],
                partial(self._add, section, each),
                "chip",
                aria_label=f"Add {each}",
                aria_disabled=any(same_name(each, other.name) for other in rows),
            )
            for each in known
        ]
        label = f"Add {'another ' if known else ''}{section.item}"
        return row(offers, labelled_button("plus", label, partial(self._add, section, ""), "chip"))

    def _content(self, section: Section) -> Child:
        note = self._derived.get(section.title)
        if section.group:
            rows = self._sheet.rows(section.group)
            body: Child = [self._adders(section, rows), [self._row(section, each) for each in rows]]
        else:
            whole = Row("", "", self._sheet.values)
            body = h(".fields", [self._field(field, whole) for field in section.fields])
        return [body, note and hint(note)]

    def view(self, section: Section) -> Child:
        if len(section.fields) > _MOST_UNFOLDED:
            return card(
                None, self._editor.folds.view(section.title, partial(self._content, section))
            )
        return card(section.title, self._content(section))
