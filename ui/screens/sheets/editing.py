"""Making a sheet in a few short steps, and changing any of it later. A laptop shows all at once."""

from functools import partial

from rules.overview import BLANK, MakingStep
from rules.sheets import Section
from ui.app import App
from ui.controls.buttons import button, chip
from ui.controls.nodes import Child, h
from ui.controls.text import hint, name, title
from ui.screens.sheets.base import OneSheetScreen
from ui.screens.sheets.parts import WHO, SheetParts, names_in
from ui.state.formats.records import SheetRecord
from ui.state.games import sheet_rules
from ui.state.sheets.actions import keep_look
from ui.state.sheets.reading import as_sheet, name_of, overview_of, vitals

_THE_REST = "More"
_MOST_UNFOLDED = 10


class SheetEditor(OneSheetScreen):
    title = "Edit sheet"

    def __init__(self, app: App, sheet_id: str) -> None:
        super().__init__(app, sheet_id)
        self._form, self._step = SheetParts(app, sheet_id), 0

    def _done(self) -> None:
        self.app.do(keep_look(self.id))
        self.app.go(f"sheet/{self.id}", new_entry=False)

    def _turn_to(self, step: int) -> None:
        self._step = step

    def _steps(self, sheet: SheetRecord) -> list[MakingStep]:
        own = () if sheet["creature"] else sheet_rules(sheet["game"]).making_steps()
        first, *others = own or [MakingStep("Who", ())]
        return [first._replace(edits=(WHO, *first.edits)), *others]

    def _section(self, sheet: SheetRecord, section: Section, parts: list[str]) -> Child:
        rules = sheet_rules(sheet["game"])
        note = rules.derived(as_sheet(sheet), self.app.store.settings(self.game)).get(section.title)
        if len(parts) > _MOST_UNFOLDED:
            return self.folds.view(section.title, partial(self._form.view, sheet, parts))
        return h(
            "section.sheet-part",
            h("h2", section.title),
            self._form.view(sheet, parts),
            not section.group and note and hint(note),
        )

    def _the_rest(self, sheet: SheetRecord, steps: list[MakingStep]) -> Child:
        placed = {key for step in steps for key in step.edits}
        return [
            h(".card", self._section(sheet, section, parts), key=section.title)
            for section in sheet_rules(sheet["game"]).sections(sheet["creature"])
            if (parts := [key for key in names_in(section) if key not in placed])
        ]

    def _outcome(self, sheet: SheetRecord) -> Child:
        """The numbers that follow from what has been given so far."""
        pools = [each for each in vitals(sheet).values() if not each.rises]
        parts = [each._replace(label="Health") for each in pools if each.part][:1]
        figures = [
            (each.label, BLANK if each.most is None else str(each.most))
            for each in [*(each for each in pools if not each.part), *parts]
        ]
        figures += [(e.label, e.value) for e in overview_of(self.app.store, sheet).defenses.entries]
        shown = [h("li", h("b", value), " ", h("small", name(label))) for label, value in figures]
        return h("ul.outcome-of-making", shown, aria_label="What that comes to")

    def sheet_view(self, sheet: SheetRecord) -> Child:
        steps = self._steps(sheet)
        is_stepped, is_last = len(steps) > 1, self._step >= len(steps) - 1
        cards = [
            h(
                "section.card.making-step",
                h("h2", step.title),
                self._form.view(sheet, step.edits),
                data_current=place == self._step or not is_stepped,
            )
            for place, step in enumerate(steps)
        ]
        shows_the_rest = self._step == len(steps) or not is_stepped
        rest = h(".making-step.rest", self._the_rest(sheet, steps), data_current=shows_the_rest)
        tabs = [
            chip(label, place == self._step, partial(self._turn_to, place))
            for place, label in enumerate([*(step.title for step in steps), _THE_REST])
        ]
        done = button("Done", self._done, "primary" if is_last else "done-early")
        onward = not is_last and button(
            "Next", partial(self._turn_to, self._step + 1), "primary.next-step"
        )
        return h(
            ".headed.making",
            h(".page-head.fixed", title(name_of(sheet)), done, onward),
            is_stepped and h(".chips.making-steps", tabs, role="group", aria_label="Steps"),
            h(".scroller", h(".page.broad", h(".masonry", cards), rest), key=self._step),
            self._outcome(sheet),
        )
