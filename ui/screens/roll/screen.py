"""The roll screen: set one up, throw it, read it."""

from collections.abc import Awaitable, Mapping, Sequence
from functools import partial

from rules.fields import Choice
from rules.kind import Kind
from rules.wording import listed, number
from ui.app import App
from ui.controls.buttons import Folds, button, labelled_button, link
from ui.controls.icons import icon
from ui.controls.nodes import Child, h
from ui.controls.text import title
from ui.screens.form.odds import odds_by_target, odds_line
from ui.screens.roll.distribution import Distribution
from ui.screens.roll.drafting import DraftScreen
from ui.screens.roll.pins import pin_button, pins_view
from ui.screens.sharing.share import copy
from ui.screens.throwing.rolls import in_the_tray, roll_dice
from ui.screens.tray.layout import share_result_button, tray_layout
from ui.screens.tray.recent import recent
from ui.screens.tray.view import tray_view, waiting_dice
from ui.state.commands import Retarget
from ui.state.formats.records import LogEntry
from ui.state.log.verdicts import succeeded
from ui.state.rolling.drafts import has_rolled_here, keep_draft
from ui.state.rolling.from_link import Given
from ui.state.rolling.prepared import PreparedRoll
from ui.state.rolling.throwing import checked, valid

_WELCOME = "Roll for your game, and Dicecall names the outcome, says why and shows the odds."


class RollScreen(DraftScreen):
    shows_the_tray = has_a_roll_button = True

    def __init__(self, app: App, kind: Kind, given: Given) -> None:
        super().__init__(app, kind, given)
        self.title = kind.title
        self._folds, self._distribution = Folds(), Distribution(app)

    def after_event(self) -> None:
        super().after_event()
        if self.kind.odds_library:
            self._distribution.want(self.prepared_rolls[0].roll)

    def shortcut(self) -> None:
        self._roll()

    def _roll(
        self, faces: Sequence[int] | None = None, said: Mapping[str, str] | None = None
    ) -> None:
        if self.app.tumble.moving:
            return
        self.after_event()
        prepared = self.prepared_rolls[0]
        if not said:
            self.setup.ready(prepared)
        roll_dice(self.app, self.prepared_rolls, faces, said, then=partial(self._move_on, prepared))

    def _move_on(self, prepared: PreparedRoll) -> None:
        self.setup.form.attempted = False
        onward = {
            k: v for k, v in valid(prepared).next_texts().items() if k not in prepared.filled.fields
        }
        draft = prepared.draft.with_texts(prepared.roller_key, onward)
        draft = draft.without_texts(prepared.roller_key, prepared.learnt)
        keep_draft(self.app.preferences, draft.after_rolling())

    def _real_dice(self) -> None:
        from ui.screens.form.real_dice import RealDice, SaidAloud

        app, prepared_rolls, several = self.app, self.prepared_rolls, len(self.prepared_rolls) > 1
        dice = [
            (prepared.sheet.name if several else "", slot)
            for prepared in prepared_rolls
            for slot in checked(prepared).slots
        ]
        said = SaidAloud(
            app, checked(prepared_rolls[0]), partial(self._roll, None), prepared_rolls[0].presumed
        )
        can_be_said = bool(self.kind.spoken_fields) and not several
        app.open(RealDice(app, dice, self._roll, partial(app.open, said) if can_be_said else None))

    def _unjudged(self) -> list[LogEntry]:
        """The tray's rolls, if they are of this kind and wait for the target that the form has."""
        roll, entries = self.prepared_rolls[0].roll, in_the_tray(self.app)
        fits = all(e["roll"]["kind"] == self.kind.id and not e["shown"]["lines"] for e in entries)
        waits = any(succeeded(entry) is None and not entry["roll"]["secret"] for entry in entries)
        return entries if roll and roll.targets and fits and waits else []

    def _judge(self) -> None:
        prepared = self.prepared_rolls[0]
        for entry in self._unjudged():
            texts = valid(prepared).texts | self._main_choices(entry["roll"]["fields"])
            self.app.submit(Retarget(entry["id"], texts, prepared.target_ids))

    def _main_choices(self, fields: Mapping[str, str]) -> dict[str, str]:
        """Those that say which roll it is, such as Avoid or Resist. A target leaves them be."""
        main = (f.name for f in self.kind.fields if isinstance(f, Choice) and f.is_required)
        return {name: fields[name] for name in main if name in fields}

    def _judge_or_roll(self) -> None:
        rolled = [self._main_choices(entry["roll"]["fields"]) for entry in self._unjudged()]
        if rolled and rolled[0] == self._main_choices(valid(self.prepared_rolls[0]).texts):
            self._judge()
        else:
            self._roll()

    def _copy_link(self) -> Awaitable[None]:
        from ui.state.formats.links import setup_link

        prepared = self.prepared_rolls[0]
        own = {field.name for field in self.kind.fields}
        readings = {s.name: s.first for s in self.game.settings if s.name in own}
        return copy(
            self.app,
            self.app.device.page.address_of(
                setup_link(self.kind, readings | valid(prepared).texts)
            ),
        )

    def _tabs(self) -> Child:
        tabs = [
            link(kind.tab, kind.id, self.app.go, aria_current="page" if kind is self.kind else None)
            for kind in self.game.kinds
        ]
        return len(tabs) > 1 and h("nav.tabs", tabs, aria_label="Kind of roll")

    def _guide(self) -> Child:
        from ui.screens.form.guide import guide_view

        return guide_view(self.kind, self.prepared_rolls[0].roll, in_the_tray(self.app))

    def _panel(self) -> Child:
        app, prepared = self.app, self.prepared_rolls[0]
        return [
            title(self.title, hidden=True),
            self._tabs(),
            self.roller_view(pin_button(app, self.prepared_rolls)),
            pins_view(app, prepared.record) if len(self.prepared_rolls) == 1 else None,
            h(
                ".stack",
                self.setup.view(self.prepared_rolls, self._judge_or_roll),
                on_enter=self._roll,
            ),
            self._distribution.view() if self.kind.odds_library else odds_by_target(prepared.roll),
            self._folds.view("How this works", self._guide),
            h(".row", labelled_button("link", "Copy link", self._copy_link, "quiet")),
        ]

    def _dock(self, entries: list[LogEntry]) -> Child:
        app, prepared = self.app, self.prepared_rolls[0]
        odds: Child = link(
            [odds_line(prepared.roll), h("span.unseen", " Odds chart"), icon("chart")],
            f"odds/{prepared.address}",
            partial(app.go, memory=self.memory()),
            "odds-line",
        )
        return [
            odds,
            labelled_button("real", "Real dice", self._real_dice, "side"),
            button("Roll", self._roll, "primary.main", aria_keyshortcuts="R"),
            share_result_button(app, entries),
        ]

    def view(self) -> Child:
        app, entries, roll = self.app, in_the_tray(self.app), self.prepared_rolls[0].roll
        known = has_rolled_here(app.preferences, app.store)
        invitation = h("p", self.prepared_rolls[0].what if known else _WELCOME)
        judge: Child = None
        if roll and not app.tumble.moving and self._unjudged():
            targets = listed([number(target.value) for target in roll.targets])
            judge = button(f"Judge against {targets}", self._judge, "on-felt")
        felt = tray_view(app, entries, waiting_dice(roll), invitation, offer=judge)
        return tray_layout(felt, self._panel(), self._dock(entries), recent(app))
