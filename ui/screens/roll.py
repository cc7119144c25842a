"""The roll screen."""

from collections.abc import Sequence
from functools import partial

from rules.catalog import GAMES
from rules.kind import Kind

from ..app import App
from ..browser.nodes import Child, h
from ..state.drafts import Draft
from ..state.entries import verdicts
from ..state.plan import Plan, address_of
from ..widgets.controls import button, link, name, side_button, title
from ..widgets.distribution import Distribution
from ..widgets.icons import icon
from ..widgets.roller import Roller
from ..widgets.setup import setup_view, who_row
from ..widgets.tabs import game_tabs, kind_tabs
from .drafted import DraftScreen


class RollScreen(DraftScreen):
    def __init__(self, app: App, draft: Draft) -> None:
        super().__init__(app, draft)
        self.title = f"{self.game.title}: {draft.kind.title}"
        self.roller = Roller(app, draft)
        self._distribution = Distribution(app)

    def shortcut(self) -> None:
        self.roller.roll()

    def _open(self, kind: Kind) -> None:
        if kind is not self.draft.kind:
            self.app.go(address_of(self.app.drafts.of(kind), self.app.store))

    def _copy_link(self) -> object:
        from ..state.links import roll_link
        from ..widgets.share import copy_link

        plans = self.roller.checked()
        if not plans or not (roll := plans[0].roll):
            return None
        # A setting is spelled out, so that another table's choice cannot change the roll.
        usual = {s.name: s.first for s in self.game.settings if s in roll.fields}
        return copy_link(self.app, roll_link(roll.id, usual | roll.texts))

    def _share(self) -> object:
        from ..widgets.share import send_rolls

        return send_rolls(self.app, self.roller.stage.entries)

    def _explain(self, plan: Plan) -> None:
        from ..widgets.guide import guide_view

        stage = self.roller.stage
        own = [entry for entry in stage.entries if stage.landed and entry["kind"] == plan.kind.id]
        rolled = {verdict.rolled for entry in own for verdict in verdicts(entry)}
        self.app.open_dialog("How this works", partial(guide_view, plan.kind, plan.roll, rolled))

    def _from_sheet(self, plans: Sequence[Plan]) -> tuple[Child, Child, Child]:
        if len(plans) > 1 or not (record := plans[0].record):
            return None, None, None
        from ..widgets.shortcuts import abilities_view, pin_button, shortcuts_view

        given = (self.roller, plans[0], record)
        return shortcuts_view(*given), abilities_view(*given), pin_button(*given)

    def view(self) -> Child:
        app, draft, roller = self.app, self.draft, self.roller
        plans = roller.plans()
        plan, roll, entries = plans[0], plans[0].roll, roller.stage.entries
        self.publish(plan)
        pins, abilities, pin = self._from_sheet(plans)
        shareable = entries and entries[0]["source"] != "said"
        invitation = [
            h("p.ready", name(plan.what)),
            h("p", "Set it up, then tap Roll."),
        ]
        return h(
            ".table",
            title(self.title, hidden=True),
            h(
                ".choosing",
                game_tabs(
                    [*GAMES.values()], self.game, lambda g: self._open(app.drafts.last_kind(g))
                ),
                kind_tabs(self.game.kinds, draft.kind, self._open),
            ),
            roller.stage_view(
                plans,
                invitation,
                bool(shareable)
                and button(icon("share"), self._share, "corner", aria_label="Share"),
            ),
            h(
                ".setup",
                who_row(app, plans, partial(app.drafts.set_rollers, self.game)),
                pins,
                setup_view(app, plans),
                roll is not None
                and roll.odds_library
                and self._distribution.view(roll, roller.stage.tumbling),
                abilities,
                h(
                    ".row.tight",
                    button("How this works", partial(self._explain, plan), "quiet"),
                    roll is not None
                    and link("Odds chart", f"odds/{self.own_link}", app.go, "quiet"),
                    pin,
                ),
                on_enter=roller.roll,
            ),
            h(
                ".actions",
                side_button("real", "I rolled real dice", roller.enter_real_dice),
                button("Roll", roller.roll, "primary", aria_keyshortcuts="R"),
                side_button("link", "Copy link", self._copy_link),
            ),
        )
