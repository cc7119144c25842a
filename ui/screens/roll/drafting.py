"""What the roll screen and the odds screen share: one kind's draft, and who rolls it."""

from functools import partial

from rules.catalog import game_of
from rules.game import Game
from rules.kind import Kind
from ui.app import App, Screen
from ui.controls.buttons import button, chip, choices
from ui.controls.inputs import menu
from ui.controls.nodes import Child, h
from ui.controls.text import caution, name
from ui.screens.form.setup import SetupView
from ui.state.memo import Memo
from ui.state.rolling.draft import Draft
from ui.state.rolling.drafts import (
    choose_group,
    choose_roller,
    draft_of,
    keep_draft,
    last_kind,
    rollers_for,
)
from ui.state.rolling.from_link import Given, open_roll_link
from ui.state.rolling.prepared import PreparedRoll, prepare_rolls
from ui.state.sheets.reading import name_of, sheet_names

_GROUP = "group"


class DraftScreen(Screen):
    route = ""

    def __init__(self, app: App, kind: Kind, given: Given) -> None:
        super().__init__(app)
        open_roll_link(app.preferences, app.store, kind, given, app.device.page.entry_memory())
        self.kind = kind
        self.setup = SetupView(app, partial(keep_draft, app.preferences))
        self.prepared_rolls: list[PreparedRoll] = []
        self._prepared = Memo[list[PreparedRoll]]()
        self._menu = Memo[Child]()  # of rollers, who may be hundreds

    @property
    def game(self) -> Game:
        return game_of(self.kind)

    @property
    def draft(self) -> Draft:
        return draft_of(self.app.preferences, self.kind)

    def after_event(self) -> None:
        app, draft = self.app, self.draft
        rollers = rollers_for(app.preferences, app.store, draft)
        self.prepared_rolls = self._prepared.of(
            (app.store.revision, draft, rollers), partial(prepare_rolls, app.store, draft, rollers)
        )

    def address(self) -> str:
        return self.route + self.prepared_rolls[0].address if self.prepared_rolls else ""

    def memory(self) -> str:
        return self.draft.link.visit

    def turn_to(self, game: Game) -> None:
        self.app.go(self.route + last_kind(self.app.preferences, game).id)

    def _toggle_in_group(self, sheet_id: str) -> None:
        now = self.draft.group
        chosen = [each for each in now if each != sheet_id] if sheet_id in now else [*now, sheet_id]
        self.setup.form.folds.opened.add(_GROUP)
        choose_group(self.app.preferences, self.kind, chosen)

    def _toggle_group(self, is_open: bool) -> None:
        opened = self.setup.form.folds.opened
        (opened.discard if is_open else opened.add)(_GROUP)
        choose_group(self.app.preferences, self.kind, ())

    def roller_view(self, *beside: Child) -> Child:
        app, draft, record = self.app, self.draft, self.prepared_rolls[0].record
        names = sheet_names(app.store, self.game.id)
        if not names:
            return None
        chosen = record["id"] if record else ""
        choose = partial(choose_roller, app.preferences, self.game)
        options = {"": "No sheet", **names}
        if draft.group:
            chosen, options = _GROUP, {_GROUP: "The group", **options}
        in_group = bool(draft.group) or _GROUP in self.setup.form.folds.opened
        several = self.kind.several_rollers and len(names) > 1
        return [
            h(
                ".row.roller",
                h("label", "Rolling as", for_="roller"),
                self._menu.of(
                    (list(options.items()), chosen),
                    partial(menu, "roller", options, chosen, choose),
                ),
                several and chip("Several", in_group, partial(self._toggle_group, in_group)),
                *beside,
            ),
            several
            and in_group
            and choices("Who rolls", names, draft.group, self._toggle_in_group),
            draft.by_hand
            and record
            and caution(
                h(
                    "p",
                    "These numbers came with a link, not from ",
                    name(name_of(record)),
                    "’s sheet.",
                ),
                button("Use the sheet", partial(choose, record["id"]), "quiet"),
            ),
        ]
