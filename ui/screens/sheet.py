"""One character or creature. Every edit is saved as it is made."""

import re
from functools import partial
from typing import Any

from rules.catalog import GAMES
from rules.errors import RollError
from rules.fields import Field, Text
from rules.sheets import Counter, Demand, Section

from ..app import App, Screen
from ..browser import files, page
from ..browser.nodes import Child, h
from ..state.backup import export_sheet
from ..state.games import sheet_rules
from ..state.links import sheet_link
from ..state.records import SheetRecord
from ..state.sheets import as_sheet, copy_of, limit_warning, name_of, set_values
from ..state.tables import SHEETS
from ..state.untrusted import Refused
from ..widgets.controls import button, card, fold, hint, link, name, row, title
from ..widgets.fields import field_control
from ..widgets.share import send, show_qr
from ..widgets.sheet_actions import keep, roll_as

NAME = Text("name", "Name")


class SheetScreen(Screen):
    section = "sheets"

    def __init__(self, app: App, record: SheetRecord) -> None:
        super().__init__(app)
        self.record, self.game = record, GAMES[record["game"]]
        self.title, self.look = name_of(record), self.game.look
        self.rules = sheet_rules(self.game.id)
        self.sections = self.rules.sections(record["creature"])
        # Counters are what changes in play. Creatures and new sheets open at their beginning.
        in_play = {s.title for s in self.sections if any(isinstance(f, Counter) for f in s.fields)}
        at_start = record["creature"] or not record["values"]
        self._open = {each.title for each in self.sections[:2]} if at_start else in_play
        self._typed: dict[str, str] = {}  # as typed, where that is not the saved form
        self._problems: dict[str, str] = {}

    def _change(self, field: Field[Any], key: str, text: str) -> None:
        self._typed[key] = text
        self._problems.pop(key, None)
        try:
            tidy = field.tidy(text)
        except RollError as error:
            self._problems[key] = f"{error.problem} It is not saved."
            return
        if tidy == text:
            del self._typed[key]
        if field is NAME:
            self.app.store.edit(SHEETS, self.record, lambda sheet: sheet.update({"name": tidy}))
        else:
            set_values(self.app.store, self.record, {key: tidy})

    def _leave(self, key: str) -> None:
        if key not in self._problems:
            self._typed.pop(key, None)

    def _control(self, field: Field[Any], prefix: str, placeholder: str | None = None) -> Child:
        key = prefix + field.name
        saved = self.record["name"] if field is NAME else self.record["values"].get(key, "")
        control = field_control(
            field,
            f"sheet-{key.replace('.', '-')}",
            self._typed.get(key, saved),
            partial(self._change, field, key),
            self._problems.get(key, ""),
            placeholder=placeholder,
            on_change=lambda text: self._leave(key),
        )
        if not isinstance(field, Counter):
            return control
        warning = limit_warning(self.record, field)
        reset = field.resets and button(
            f"Reset {field.label}", partial(self._change, field, key, "0")
        )
        return [
            control,
            reset and h(".wide", reset),
            warning and h("p.warning.wide", name(warning)),
        ]

    def _add_row(self, section: Section) -> None:
        key = as_sheet(self.record).prefix_for(section.group) + section.fields[0].name
        set_values(self.app.store, self.record, {key: ""})
        self.app.once_drawn(partial(page.focus, f"#sheet-{key.replace('.', '-')}"))

    def _remove_row(self, section: Section, prefix: str) -> None:
        store, values = self.app.store, self.record["values"]
        gone = {key: text for key, text in values.items() if key.startswith(prefix)}
        after = set_values(store, self.record, dict.fromkeys(gone))
        self._typed, self._problems = {}, {}

        def restore() -> None:
            now = as_sheet(store.get(SHEETS, after["id"]) or after)
            taken = any(key.startswith(prefix) for key in now.values)
            place = now.prefix_for(section.group) if taken else prefix
            set_values(store, after, {place + k.removeprefix(prefix): v for k, v in gone.items()})

        self.app.notify(f"Removed the {section.item}.", restore)

    def _section(self, section: Section) -> Child:
        sheet = as_sheet(self.record)
        derived = self.rules.derived(sheet, self.app.store.settings(self.game))

        def fields(prefix: str) -> Child:
            controls = [
                self._control(f, prefix, derived.get(prefix + f.name)) for f in section.fields
            ]
            return h(".fields", controls)

        note = section.title in derived and hint(derived[section.title])
        if not section.group:
            return [fields(""), note]
        rows = [
            h(
                ".sheet-row",
                fields(each.prefix),
                button(
                    f"Remove {section.item}",
                    partial(self._remove_row, section, each.prefix),
                    "quiet",
                ),
                role="group",
                aria_label=f"{section.item} {place}",
                key=each.prefix,
            )
            for place, each in enumerate(sheet.rows(section.group), 1)
        ]
        return [note, rows, row(button(f"Add {section.item}", partial(self._add_row, section)))]

    def _folded(self, section: Section) -> Child:
        sheet = as_sheet(self.record)
        values = [f"{f.label} {text}" for f in section.fields if (text := sheet.text(f.name))]
        summary = sheet.names(section.group) if section.group else values
        names = "" if section.title in self._open else ", ".join(summary)
        label: Child = [h("strong", section.title), names and [" ", h("small", name(names))]]
        toggle = partial(self._open.symmetric_difference_update, {section.title})
        content = partial(self._section, section)
        return card(
            None, fold(label, section.title in self._open, toggle, content), key=section.title
        )

    def _call(self, demand: Demand) -> object:
        from ..state.composing import CallDraft, StepDraft
        from ..widgets.call_actions import send_call

        step = StepDraft(demand.kind, demand.fields, demand.allowed)
        return send_call(self.app, CallDraft(step, name_of(self.record)))

    def _export(self) -> None:
        stem = re.sub(r"\W+", "-", name_of(self.record)).strip("-") or "sheet"
        files.save(f"dicecall-{stem}.json", export_sheet(self.record), "application/json")

    def _duplicate(self) -> None:
        copy = copy_of(self.record, rename=True)
        keep(self.app, copy)
        self.app.go(f"sheet/{copy['id']}")

    def _delete(self) -> None:
        app, record = self.app, self.record
        app.store.remove(SHEETS, record["id"])
        app.go(f"sheets/{self.game.id}")
        app.notify(f"Deleted {name_of(record)}.", partial(app.store.put, SHEETS, record))

    def view(self) -> Child:
        app = self.app
        back = link("All sheets", f"sheets/{self.game.id}", app.go, "button")
        record = app.store.get(SHEETS, self.record["id"])
        if record is None:
            return h(
                ".page", title(self.title), hint("This sheet was deleted in another tab."), back
            )
        self.record, self.title = record, name_of(record)
        demands = self.rules.demands(as_sheet(record)) if record["creature"] else ()
        complete = partial(app.store.edit, SHEETS, record, lambda s: s.update({"partial": False}))
        words = f"{self.title}, a {self.game.title} sheet"
        return h(
            ".page",
            title(self.title),
            row(button("Use this sheet", partial(roll_as, app, record), "primary"), back),
            bool(demands)
            and card(
                "Call for a roll",
                row([button(name(each.label), partial(self._call, each)) for each in demands]),
            ),
            record["partial"]
            and card(
                None,
                hint("This sheet grew from calls, so a roll still asks for any number it lacks."),
                row(button("It is complete", complete)),
            ),
            card(None, h(".fields", self._control(NAME, "")), hint("Edits save as you go.")),
            [self._folded(section) for section in self.sections],
            row(
                button("Share", lambda: send(app, words, sheet_link(record))),
                button("QR code", lambda: show_qr(app, sheet_link(record))),
                button("Export", self._export),
                button("Duplicate", self._duplicate),
                button("Delete", self._delete, "danger"),
            ),
        )


def open_screen(app: App, key: str, fields: object) -> Screen:
    record = app.store.get(SHEETS, key)
    if record is None:
        raise Refused("That sheet is not on this device. To send one, use Share on the sheet.")
    return SheetScreen(app, record)
