"""The odds screen: one roll's outcomes across every target."""

from collections.abc import Sequence
from functools import partial

from rules.catalog import find_kind
from rules.chances import odds_table
from rules.kind import Roll
from rules.wording import number, percent

from ..app import App, Screen
from ..browser.nodes import Child, Node, h
from ..state.drafts import Draft
from ..state.plan import plans_for
from ..widgets.controls import button, card, hint, link, name, title
from ..widgets.distribution import Distribution
from ..widgets.odds import bar, legend, outcomes_text
from ..widgets.setup import setup_view
from .drafted import DraftScreen, draft_of_link

_MOST_ROWS = 120


def _table(head: Sequence[str], rows: Sequence[Sequence[str]]) -> Node:
    body = [
        h("tr", h("th", first, scope="row"), [h("td", c) for c in rest]) for first, *rest in rows
    ]
    headings = h("thead", h("tr", [h("th", text, scope="col") for text in head]))
    return h("table.figures", headings, h("tbody", body))


class OddsScreen(DraftScreen):
    title = "Odds"
    route = "odds/"

    def __init__(self, app: App, draft: Draft) -> None:
        super().__init__(app, draft)
        self._distribution = Distribution(app)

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
                    h("small", percent(odds.success)),
                ],
                partial(self.draft.aim_at, key, value),
                "column",
                aria_pressed=odds.target in current,
            )
            for value, odds in columns.items()
        ]
        possible = {
            n: "" for odds in columns.values() for n, chance in odds.outcomes.items() if chance
        }
        rows = [
            (number(value), percent(odds.success), f"{outcomes_text(odds)}\n{odds.why}".strip())
            for value, odds in columns.items()
        ]
        chart = [
            hint(f"The chance of success at each {label}. Tap a column to use it."),
            h(".chart", buttons, role="group", aria_label=f"Outcomes by {label}"),
            legend(roll, possible),
        ]
        return chart, _table((label, "Succeeds", "Outcomes"), rows)

    def _across_totals(self, roll: Roll) -> tuple[Child, Child]:
        chart, odds = self._distribution.view(roll), self._distribution.odds
        if odds is None:
            return chart, None
        head, *rows = odds_table(odds, _MOST_ROWS)
        sampled = len(rows) < len(odds.totals) and hint("The table lists a sample of the totals.")
        return chart, [sampled, _table(head, rows)]

    def view(self) -> Child:
        plans = plans_for(self.draft, self.app.store)
        roll = plans[0].roll
        self.publish(plans[0])
        chart: Child = hint("Finish setting up the roll to see its odds.")
        table = None
        if roll:
            chart, table = (self._across_totals if roll.odds_library else self._across_targets)(
                roll
            )
        back = link("Back to the roll", self.own_link, self.app.go, "button")
        return h(
            ".page.broad",
            h(".page-head", title(self.title), back),
            h(
                ".columns",
                h(
                    ".stack",
                    card(name(plans[0].what), chart),
                    card("The roll", setup_view(self.app, plans)),
                ),
                table and card("As a table", table),
            ),
        )


def open_screen(app: App, kind: str, fields: Sequence[tuple[str, str]]) -> Screen:
    if not kind:
        return OddsScreen(app, app.drafts.of(app.drafts.last_kind()))
    return OddsScreen(app, draft_of_link(app, find_kind(kind), fields))
