"""Everything on a sheet that can be rolled. A pin rolls at once, and the rest are set up first."""

from collections.abc import Mapping, Sequence
from functools import partial

from rules.binding import CreatureCall, Option, Pick, SideRoll
from rules.catalog import GAMES, KINDS
from rules.fields import Choice
from rules.kind import Kind
from ui.app import App, Dialog
from ui.controls.buttons import button, icon_button
from ui.controls.nodes import Callback, Child, h
from ui.controls.text import card, name, row
from ui.screens.form.panel import RollPanel
from ui.screens.form.setup import focus_name_box
from ui.screens.roll.pins import pin_label
from ui.screens.throwing.rolls import roll_dice, roll_side_dice
from ui.state.formats.records import Pin, SheetRecord
from ui.state.games import phrase, sheet_rules
from ui.state.rolling.draft import Draft
from ui.state.rolling.prepared import UNNAMED, PreparedRoll
from ui.state.rolling.repeating import prepare_pinned
from ui.state.sheets.actions import remove_pin
from ui.state.sheets.reading import as_sheet, player_of
from ui.state.storage.collections import SHEETS
from ui.state.storage.switches import is_gm


def _tile(label: str, detail: str, command: Callback, key: object = None) -> Child:
    return button(
        [name(label), detail and " ", detail and h("small", detail)], command, "tile", key=key
    )


class SheetRoll(Dialog):
    """Sets up a roll that was tapped on a sheet. Any other pick, such as the attribute, is open."""

    def __init__(
        self,
        app: App,
        sheet_id: str,
        kind: Kind,
        picks: Mapping[str, Option],
        texts: Mapping[str, str],
    ) -> None:
        super().__init__(app)
        self._sheet_id, draft = sheet_id, Draft.blank(kind).with_texts(sheet_id, texts)
        for pick in self._prepare(draft).picks:
            if pick.key in picks or not pick.leads:
                draft = draft.with_pick(sheet_id, pick.key, picks.get(pick.key, UNNAMED))
        settled = {key for key, option in picks.items() if option != UNNAMED}
        self.title = phrase(kind, {key: [picks[key].name] for key in settled})
        self._panel = RollPanel(app, draft, self._prepare, self._roll, settled)

    def _prepare(self, draft: Draft) -> PreparedRoll:
        return PreparedRoll(self.app.store, draft, self.app.store.get(SHEETS, self._sheet_id))

    def _roll(
        self, prepared: PreparedRoll, faces: Sequence[int] | None, said: Mapping[str, str] | None
    ) -> None:
        roll_dice(self.app, [prepared], faces, said)
        self.close()

    def view(self) -> Child:
        form = self._panel.view(self._prepare(self._panel.draft))
        return [h(".stack", form, on_enter=self._panel.roll), self._panel.buttons()]


class Rollables:
    def __init__(self, app: App) -> None:
        self._app = app

    def _set_up(
        self, sheet: SheetRecord, kind: Kind, picks: Mapping[str, Option], texts: Mapping[str, str]
    ) -> None:
        self._app.open(SheetRoll(self._app, sheet["id"], kind, picks, texts))

    def _name_another(self, sheet: SheetRecord, kind: Kind, pick: Pick) -> None:
        self._set_up(sheet, kind, {pick.key: UNNAMED}, {})
        focus_name_box(self._app, pick)

    def _kind(self, sheet: SheetRecord, kind: Kind, listed: list[Sequence[Option]]) -> Child:
        prepared = PreparedRoll(self._app.store, Draft.blank(kind), sheet)
        roll = partial(self._set_up, sheet, kind)
        lead = next((pick for pick in prepared.picks if pick.leads), None)
        variety = next(
            (f for f in kind.fields if isinstance(f, Choice) and f.giver == "gm" and not f.rare),
            None,
        )
        if lead and lead.options and lead.options in listed:
            return row(button(f"{kind.title}…", partial(roll, {}, {})))
        if lead:
            listed.append(lead.options)
            tiles = [
                _tile(o.name, o.hint, partial(roll, {lead.key: o}, {}), (o.row, o.name))
                for o in lead.options
            ]
            if lead.others is not None and not sheet["creature"]:
                tiles.append(_tile("Other…", "", partial(self._name_another, sheet, kind, lead)))
        elif variety:
            tiles = [
                _tile(v, "", partial(roll, {}, {variety.name: k}))
                for k, v in variety.options.items()
            ]
        else:
            has_numbers = prepared.filled.fields or any(prepared.filled.adds.values())
            tiles = [_tile(kind.title, "", partial(roll, {}, {}))] if has_numbers else []
        return bool(tiles) and card(kind.tab, h(".tiles", tiles), key=kind.id)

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
            _tile(label, "", roll),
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

    def view(self, sheet: SheetRecord) -> Child:
        rules, own = sheet_rules(sheet["game"]), as_sheet(sheet)
        pins = [self._pin(sheet, key, pin) for key, pin in sheet["pins"].items()]
        side_rolls = [
            _tile(s.label, s.notation, partial(self._roll_side, sheet, s))
            for s in rules.side_rolls(own)
        ]
        listed: list[Sequence[Option]] = []  # so that no list of skills stands there twice
        may_call = sheet["creature"] or is_gm(self._app.preferences, self._app.store)
        calls = rules.creature_calls(own) if may_call else ()
        creature_calls = [
            _tile(each.label, "", partial(self._call_for, sheet, each)) for each in calls
        ]
        return [
            bool(pins) and card("Pinned", pins),
            bool(creature_calls)
            and card("Call for a roll against it", h(".tiles", creature_calls)),
            [
                self._kind(sheet, kind, listed)
                for kind in GAMES[sheet["game"]].kinds
                if kind in rules.bindings
            ],
            bool(side_rolls) and card("Other dice", h(".tiles", side_rolls)),
        ]
