"""The odds screen: one roll's outcomes across every target."""

from collections.abc import Sequence
from functools import partial

from rules.chances import TargetOdds, odds_table
from rules.kind import Kind, Roll
from rules.wording import number, percent, whole_percent
from ui.app import App
from ui.controls.buttons import button, link
from ui.controls.nodes import Child, Node, h
from ui.controls.text import card, hint, name, page
from ui.screens.form.odds import bar, legend
from ui.screens.roll.distribution import Distribution
from ui.screens.roll.drafting import DraftScreen
from ui.state.rolling.drafts import keep_draft
from ui.state.rolling.from_link import Given

_MOST_ROWS = 120


def _table(head: Sequence[str], rows: Sequence[Sequence[str]]) -> Node:
    body = [
        h("tr", h("th", first, scope="row"), [h("td", c) for c in rest]) for first, *rest in rows
    ]
    headings = h("thead", h("tr", [h("th", text, scope="col") for text in head]))
    return h("table.figures", headings, h("tbody", body))


def _outcomes_text(odds: TargetOdds) -> str:
    chances = (f"{key} {percent(chance)}" for key, chance in odds.outcomes.items() if chance)
    return f"{' · '.join(chances)}\n{odds.why}".strip()


class OddsScreen(DraftScreen):
    title = "Odds"
    route = "odds/"

    def __init__(self, app: App, kind: Kind, given: Given) -> None:
        super().__init__(app, kind, given)
        self._distribution = Distribution(app)

    def after_event(self) -> None:
        super().after_event()
        if self.kind.odds_library:
            self._distribution.want(self.prepared_rolls[0].roll)

    def _use_target(self, field: str, value: int) -> None:
        draft, target = self.draft, self.kind.target_field
        if target and field == target.name:
            draft = draft.with_form(draft.form.with_target(field, value))
        else:
            draft = draft.with_texts(self.prepared_rolls[0].roller_key, {field: str(value)})
        keep_draft(self.app.preferences, draft)

    def _across_targets(self, roll: Roll) -> tuple[Child, Child]:
        key, targets = roll.chart_columns()
        label = next(field.label for field in roll.fields if field.name == key)
        columns = {value: roll.spread.against(target) for value, target in targets.items()}
        current = {target.value for target in roll.targets}
        buttons = [
            button(
                [
                    h("b", h("span.unseen", f"{label} "), number(value)),
                    bar(roll, odds, ".upright"),
                    h("small", whole_percent(odds.success)),
                ],
                partial(self._use_target, key, value),
                "column",
                aria_pressed=odds.target in current,
            )
            for value, odds in columns.items()
        ]
        possible = {n: "" for odds in columns.values() for n, p in odds.outcomes.items() if p}
        rows = [
            (number(v), percent(odds.success), _outcomes_text(odds)) for v, odds in columns.items()
        ]
        chart = [
            hint(f"The chance of success at each {label}. Tap a column to use it."),
            h(".chart", buttons, role="group", aria_label=f"Outcomes by {label}"),
            legend(roll, possible),
        ]
        return chart, _table((label, "Succeeds", "Outcomes"), rows)

    def _across_totals(self) -> tuple[Child, Child]:
        chart, odds = self._distribution.view(), self._distribution.odds
        if odds is None:
            return chart, None
        head, *rows = odds_table(odds, _MOST_ROWS)
        sampled = len(rows) < len(odds.totals) and hint("The table lists a sample of the totals.")
        return chart, [sampled, _table(head, rows)]

    def view(self) -> Child:
        prepared, roll = self.prepared_rolls[0], self.prepared_rolls[0].roll
        chart: Child = hint("Finish setting up the roll to see its odds.")
        table: Child = None
        if roll:
            chart, table = (
                self._across_totals() if roll.odds_library else self._across_targets(roll)
            )
        back = partial(self.app.go, memory=self.memory())
        setup = card("The roll", self.roller_view(), self.setup.view(self.prepared_rolls))
        return page(
            self.title,
            h(
                ".columns",
                h(".stack", card(name(prepared.what), chart), setup),
                table and card("As a table", table),
            ),
            tools=link("Back to the roll", prepared.address, back, "button"),
            style="broad",
        )
