"""The numbers on a sheet, block by block. Tapping one sets up its roll, and a pin rolls at once."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import groupby

from rules.binding import CreatureCall, SideRoll
from rules.catalog import KINDS
from rules.kind import Kind
from rules.overview import Block, Entry
from ui.app import App, Dialog
from ui.controls.buttons import button, chip, icon_button
from ui.controls.nodes import Callback, Child, h
from ui.controls.text import hint, name
from ui.screens.form.asked import how_field
from ui.screens.form.panel import RollPanel
from ui.screens.form.setup import focus_name_box
from ui.screens.roll.pins import pin_label
from ui.screens.sheets.parts import PartsDialog
from ui.screens.throwing.rolls import roll_dice, roll_side_dice
from ui.state.formats.records import Pin, SheetRecord
from ui.state.games import phrase, sheet_rules
from ui.state.open_table import is_a_players_own, joined_table
from ui.state.rolling.draft import Draft
from ui.state.rolling.prepared import UNNAMED, PreparedRoll
from ui.state.rolling.repeating import prepare_pinned
from ui.state.sheets.actions import remove_pin
from ui.state.sheets.reading import as_sheet, player_of
from ui.state.storage.collections import SHEETS
from ui.state.storage.switches import is_gm


class SheetRoll(Dialog):
    """Sets up a roll that was tapped on a sheet. Any other pick, such as the attribute, is open."""

    def __init__(self, app: App, sheet_id: str, kind: Kind, entry: Entry) -> None:
        super().__init__(app)
        self._sheet_id, self._how, picks = sheet_id, entry.how, entry.picks
        draft = Draft.blank(kind).with_texts(sheet_id, entry.fields)
        for pick in self._prepare(draft).picks:
            if pick.key in picks or not pick.leads:
                draft = draft.with_pick(sheet_id, pick.key, picks.get(pick.key, UNNAMED))
            if picks.get(pick.key) == UNNAMED:
                focus_name_box(app, pick)
        self._tries = ""
        settled = {key for key, option in picks.items() if option != UNNAMED}
        self.title = phrase(kind, {key: [picks[key].name] for key in settled})
        self._panel = RollPanel(app, draft, self._prepare, self._roll, settled)

    def _prepare(self, draft: Draft) -> PreparedRoll:
        return PreparedRoll(self.app.store, draft, self.app.store.get(SHEETS, self._sheet_id))

    def _roll(
        self, prepared: PreparedRoll, faces: Sequence[int] | None, said: Mapping[str, str] | None
    ) -> None:
        roll_dice(self.app, [prepared], faces, said, how=self._tries)
        self.close()

    def _say_how(self, text: str) -> None:
        self._tries = text

    def view(self) -> Child:
        form = self._panel.view(self._prepare(self._panel.draft))
        is_seated = bool(joined_table(self.app.preferences, self.app.store))
        return [
            self._how and hint(name(self._how)),
            h(
                ".stack",
                form,
                is_seated and how_field(self._tries, self._say_how),
                on_enter=self._panel.begin,
            ),
            self._panel.buttons(),
        ]


class Explanation(Dialog):
    """How a number was worked out."""

    def __init__(self, app: App, title: str, how: str) -> None:
        super().__init__(app)
        self.title, self._how = title, how

    def view(self) -> Child:
        return h("p", name(self._how))


def explain(app: App, title: str, how: str) -> None:
    app.open(Explanation(app, title, how))


def edit_button(app: App, sheet: SheetRecord, title: str, parts: Sequence[str]) -> Child:
    """Only a character's own player edits it."""
    if not parts or is_a_players_own(app.store, sheet["id"]):
        return None
    return icon_button(
        "edit", f"Change {title}", lambda: app.open(PartsDialog(app, sheet["id"], title, parts))
    )


def titled(title: str, *content: Child, aside: Child = None) -> Child:
    return h("section.block", h(".block-head", h("h2", title), aside), content, key=title)


class Rollables:
    def __init__(self, app: App) -> None:
        self._app, self._tab = app, 0

    def _turn_to(self, tab: int) -> None:
        self._tab = tab

    def _pin(self, sheet: SheetRecord, key: str, pin: Pin) -> Child:
        app, label = self._app, pin_label(self._app, sheet, pin)

        def roll() -> None:
            if not app.tumble.moving:
                roll_dice(
                    app, [prepare_pinned(app.store, Draft.blank(KINDS[pin["kind"]]), sheet, pin)]
                )

        unpin = partial(app.do, remove_pin(sheet["id"], key), f"Unpinned {label}.")
        return h(
            ".pinned",
            button(name(label), roll, "tile"),
            icon_button("close", f"Unpin {label}", unpin),
            key=key,
        )

    def _roll_side(self, sheet: SheetRecord, side: SideRoll) -> None:
        if not self._app.tumble.moving:
            roll_side_dice(self._app, side, player_of(sheet), sheet["id"])

    def _call_for(self, sheet: SheetRecord, call: CreatureCall) -> None:
        from ui.state.calls.composing import add_creature_call

        add_creature_call(self._app.preferences, sheet["id"], call)
        self._app.go("calls")

    def _on_tap(self, sheet: SheetRecord, entry: Entry) -> Callback | None:
        app = self._app
        if kind := entry.kind:
            return lambda: app.open(SheetRoll(app, sheet["id"], kind, entry))
        if entry.side:
            return partial(self._roll_side, sheet, entry.side)
        return partial(explain, app, entry.label, entry.how) if entry.how else None

    def _entry(self, sheet: SheetRecord, entry: Entry) -> Child:
        marks: Child = entry.marks > 0 and [" ", h("span.training", "●" * entry.marks)]
        content: Child = [
            h("span.label", name(entry.label), marks),
            entry.value and [" ", h("span.value", name(entry.value))],
            entry.text and [" ", h("small", name(entry.text))],
        ]
        tap = self._on_tap(sheet, entry)
        return h("li", button(content, tap, "number") if tap else h(".number", content))

    def entries(self, sheet: SheetRecord, block: Block) -> Child:
        return h(f"ul.numbers.{block.style}", [self._entry(sheet, each) for each in block.entries])

    def _block(self, sheet: SheetRecord, alike: list[Block]) -> Child:
        """Several are tabs on a phone, and stand side by side where there is room."""
        first, is_tabbed = alike[0], len(alike) > 1
        tabs = [
            chip(each.tab, n == self._tab, partial(self._turn_to, n))
            for n, each in enumerate(alike)
        ]
        panes = [
            h(".pane", h("h3", each.tab), self.entries(sheet, each), data_current=n == self._tab)
            for n, each in enumerate(alike)
        ]
        tabbed = [
            h(".chips.panes-choice", tabs, role="group", aria_label=first.title),
            h(".panes", panes),
        ]
        return titled(
            first.title,
            tabbed if is_tabbed else self.entries(sheet, first),
            not first.entries and hint("None yet."),
            aside=[
                first.legend and h("small", first.legend),
                edit_button(self._app, sheet, first.title, first.edits),
            ],
        )

    def view(self, sheet: SheetRecord, blocks: Sequence[Block]) -> Child:
        app, rules = self._app, sheet_rules(sheet["game"])
        pins = [self._pin(sheet, key, pin) for key, pin in sheet["pins"].items()]
        may_call = sheet["creature"] or is_gm(app.preferences, app.store)
        calls = [
            button(name(each.label), partial(self._call_for, sheet, each), "tile")
            for each in (rules.creature_calls(as_sheet(sheet)) if may_call else ())
        ]
        return [
            bool(pins) and titled("Pinned", pins),
            [self._block(sheet, list(alike)) for _, alike in groupby(blocks, lambda b: b.title)],
            bool(calls) and titled("Call for a roll against it", h(".tiles", calls)),
        ]
