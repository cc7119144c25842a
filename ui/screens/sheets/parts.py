"""The form for any parts of a sheet, as its game declares them. It saves as it is typed in."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from rules.catalog import GAMES
from rules.fields import Choice, DieSize, Field, Number, Text
from rules.looks import COLOUR, EMBLEM, Look, look_of
from rules.overview import joined
from rules.sheets import NOTES, Reference, Row, Section
from rules.wording import same_name
from ui.app import App, Dialog
from ui.controls.buttons import Folds, button, chip, group, labelled_button
from ui.controls.edits import Bound, Edits
from ui.controls.emblems import emblem
from ui.controls.fields import Filling, field_control
from ui.controls.icons import icon
from ui.controls.inputs import labelled, menu, text_area, text_field
from ui.controls.nodes import Child, h
from ui.controls.text import caution, hint, name, row
from ui.state.formats.records import SheetRecord
from ui.state.games import sheet_rules
from ui.state.sheets.actions import add_row, remove_row, rename_sheet, set_values
from ui.state.sheets.reading import as_sheet
from ui.state.storage.collections import SHEETS

WHO = "name"  # stands for the name, the emblem and the colour
_LOOK = "look"  # the same, less the name
_MOST_TO_TAP = 7


def names_in(section: Section) -> list[str]:
    """What a list of parts calls it by: its group of rows, or each of its fields."""
    return [section.group] if section.group else [field.name for field in section.fields]


def _gist(section: Section, of: Row) -> str:
    """What a row says besides its name, such as "Mastery" or "d8"."""
    given = ((each, of.text(each.name)) for each in section.fields if each.name != "name")
    return joined(
        *(
            each.options.get(text, each.none if isinstance(each, DieSize) else text)
            if isinstance(each, Choice)
            else text
            for each, text in given
        )
    )


class SheetParts:
    """Lasts as long as its screen or dialog, to remember what is open and what was refused."""

    def __init__(self, app: App, sheet_id: str) -> None:
        self.app, self.id, self.edits, self.folds = app, sheet_id, Edits(), Folds()
        self.open_row = ""  # on a phone, the others are a line each

    def view(self, record: SheetRecord, parts: Sequence[str]) -> Child:
        return _Drawing(self, record).view(parts)


class _Drawing:
    def __init__(self, form: SheetParts, record: SheetRecord) -> None:
        self._form, self._app, self._id, self._record = form, form.app, form.id, record
        self._sheet, rules = as_sheet(record), sheet_rules(record["game"])
        self._sections = rules.sections(record["creature"])
        self._derived = rules.derived(self._sheet, self._app.store.settings(GAMES[record["game"]]))
        self._warnings = rules.warnings(self._sheet)

    def _set(self, key: str, text: str) -> None:
        self._app.do(set_values(self._id, {key: text}))

    def _who(self, with_name: bool) -> Child:
        form, look = self._form, look_of(self._sheet)
        named = form.edits.bind(
            WHO, self._record["name"], lambda text: self._app.do(rename_sheet(self._id, text))
        )

        def choice(key: str, label: str, content: Child, field: str, chosen: str) -> Child:
            choose = partial(self._set, field, key)
            return button(
                content, choose, aria_label=label, aria_pressed=key == chosen, data_repeatable=True
            )

        def emblems() -> Child:
            each = (
                choice(key, label, emblem(Look(key, look.colour)), EMBLEM.name, look.emblem)
                for key, label in EMBLEM.options.items()
            )
            return h(".look-choice", each, role="group", aria_label=EMBLEM.label)

        colours = [
            choice(key, label, h("span.swatch", data_colour=key), COLOUR.name, look.colour)
            for key, label in COLOUR.options.items()
        ]
        box = text_field(
            "sheet-name", "Name", named.text, named.change, named.problem, on_focusin=named.begin
        )
        is_open = EMBLEM.name in form.folds.opened
        toggle = partial(form.folds.toggle, EMBLEM.name)
        change = button(
            [emblem(look, "large"), icon("edit")],
            toggle,
            "own-emblem",
            aria_label="Change the emblem",
            aria_expanded=is_open,
        )
        return [
            h(".naming", change, with_name and box),
            is_open and emblems(),
            h(".look-choice.colours", colours, role="group", aria_label=COLOUR.label),
        ]

    def _on_one_line(self, label: str, options: dict[str, str], key: str, bound: Bound) -> Child:
        is_given = self._sheet.knows(key)
        chips = [
            chip(text, is_given and value == bound.text, partial(bound.change, value))
            for value, text in options.items()
        ]
        return h(".on-one-line", group(label, chips, style="chips.scale"))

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
        bound = self._form.edits.bind(key, self._sheet.text(key), partial(self._set, key))
        element_id, worked_out = f"sheet-{key}".replace(".", "-"), self._derived.get(key)
        if isinstance(field, Reference):
            control = self._reference(field, of)
        elif isinstance(field, Number) and field.high - field.low < _MOST_TO_TAP:
            numbers = {str(n): str(n) for n in range(field.low, field.high + 1)}
            control = self._on_one_line(field.label, numbers, key, bound)
        elif isinstance(field, DieSize) and not of.group:
            control = self._on_one_line(field.label, {"": field.none, **field.options}, key, bound)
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
        warning = self._warnings.get(key)
        return h(".entry", control, warning and caution(warning), key=key)

    def _open(self, prefix: str) -> None:
        self._form.open_row = prefix

    def _row(self, section: Section, of: Row) -> Child:
        what, more = of.name or f"an unnamed {section.item}", f"{of.prefix}more"
        remove = partial(self._app.do, remove_row(self._id, of.group, of.id), f"Removed {what}.")
        has_a_warning = any(key.startswith(of.prefix) for key in self._warnings)
        shows_all = has_a_warning or more in self._form.folds.opened
        shown = [f for f in section.fields if shows_all or not f.rare or of.text(f.name)]
        unfold = button(
            "More", partial(self._form.folds.toggle, more), "quiet", aria_label=f"More about {what}"
        )
        return h(
            ".sheet-row",
            button(
                [name(what), h("small", name(_gist(section, of))), icon("fold")],
                partial(self._open, of.prefix),
                "row-line",
                aria_expanded=False,
            ),
            h(
                ".fields",
                [self._field(field, of) for field in shown],
                len(shown) < len(section.fields) and unfold,
            ),
            button("Remove", remove, "quiet.remove", aria_label=f"Remove {what}"),
            role="group",
            aria_label=what,
            data_open=self._form.open_row == of.prefix,
            key=of.id,
        )

    def _add(self, section: Section, row_name: str) -> None:
        self._app.do(add_row(self._id, section.group, row_name))
        for record in self._app.store.each(SHEETS, [self._id]):
            self._open(prefix := as_sheet(record).rows(section.group)[-1].prefix)
            if not row_name:
                self._app.focus_once_drawn(f"#sheet-{prefix}name".replace(".", "-"))

    def _adders(self, section: Section, rows: list[Row]) -> Child:
        """They stand above the rows, so that adding one moves none of them."""
        first = section.fields[0]
        known = first.suggestions if isinstance(first, Text) else ()
        unused = [each for each in known if not any(same_name(each, own.name) for own in rows)]
        label = f"Add {'another ' if known else ''}{section.item}"
        add_unnamed = partial(self._add, section, "")
        if len(known) > _MOST_TO_TAP:
            prompt = f"Add a {section.item}"
            options = {"": f"{prompt}…", **{each: each for each in unused}}
            listed = menu(
                f"add-{section.group}",
                options,
                "",
                lambda each: self._add(section, each) if each else None,
                aria_label=prompt,
            )
            return h(".row.adders", listed, button("One not listed", add_unnamed, "chip"))
        offers = [
            button(
                [icon("plus"), each],
                partial(self._add, section, each),
                "chip",
                aria_label=f"Add {each}",
                aria_disabled=each not in unused,
            )
            for each in known
        ]
        return row(offers, labelled_button("plus", label, add_unnamed, "chip"))

    def _rows(self, section: Section, is_alone: bool) -> Child:
        rows, note = self._sheet.rows(section.group), self._derived.get(section.title)
        return h(
            "section.sheet-part",
            not is_alone and h("h3", section.title),
            self._adders(section, rows),
            [self._row(section, each) for each in rows],
            bool(rows) and note and hint(note),
            key=section.group,
        )

    def view(self, parts: Sequence[str]) -> Child:
        groups = {each.group: each for each in self._sections if each.group}
        fields = {f.name: f for each in self._sections if not each.group for f in each.fields}
        whole = Row("", "", self._sheet.values)
        single = [self._field(fields[key], whole) for key in parts if key in fields]
        return [
            (WHO in parts or _LOOK in parts) and self._who(WHO in parts),
            bool(single) and h(".fields.sheet-fields", single),
            [self._rows(groups[key], len(parts) == 1) for key in parts if key in groups],
        ]


class PartsDialog(Dialog):
    """Edits some parts of a sheet, over the place where they are shown."""

    def __init__(self, app: App, sheet_id: str, title: str, parts: Sequence[str]) -> None:
        super().__init__(app)
        self.title, self._parts, self._form = title, parts, SheetParts(app, sheet_id)

    def view(self) -> Child:
        if not (record := self.app.store.get(SHEETS, self._form.id)):
            return hint("That sheet has been deleted.")
        return [self._form.view(record, self._parts), button("Done", self.close, "primary.stuck")]


def whole_creature(app: App, record: SheetRecord, title: str) -> PartsDialog:
    """For one that is in an encounter, where it has been named already."""
    sections = sheet_rules(record["game"]).sections(creature=True)
    return PartsDialog(
        app, record["id"], title, [_LOOK, *(n for s in sections for n in names_in(s))]
    )
