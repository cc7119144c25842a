"""Everything on a sheet that a tap rolls. A target is named afterwards, on the result."""

from collections.abc import Mapping, Sequence
from functools import partial

from rules.binding import CreatureCall, Option, Pick, SideRoll
from rules.catalog import GAMES, KINDS
from rules.fields import Choice
from rules.kind import Kind
from ui.app import App
from ui.controls.buttons import button, chip, group, icon_button
from ui.controls.nodes import Child, Command, h
from ui.controls.text import card, name, row
from ui.screens.form.setup import focus_name_box
from ui.screens.roll.pins import pin_label
from ui.screens.throwing.rolls import roll_dice, roll_side_dice
from ui.state.formats.records import Pin, SheetRecord
from ui.state.games import sheet_rules
from ui.state.rolling.draft import Draft
from ui.state.rolling.drafts import choose_roller, draft_of, keep_draft
from ui.state.rolling.prepared import UNNAMED, PreparedRoll
from ui.state.rolling.repeating import prepare_pinned
from ui.state.sheets.actions import remove_pin
from ui.state.sheets.reading import as_sheet, player_of


def _tile(label: str, detail: str, command: Command, key: object = None) -> Child:
    return button(
        [name(label), detail and " ", detail and h("small", detail)], command, "tile", key=key
    )


class Rollables:
    def __init__(self, app: App) -> None:
        self._app = app
        self._with: dict[tuple[str, str], Option] = {}  # by kind and pick, such as the attribute

    def _prepare(
        self, sheet: SheetRecord, kind: Kind, picks: Mapping[str, Option], texts: Mapping[str, str]
    ) -> PreparedRoll:
        draft = Draft.blank(kind).with_texts(sheet["id"], texts)
        accompanying = {key: option for (of, key), option in self._with.items() if of == kind.id}
        for key, option in (accompanying | dict(picks)).items():
            draft = draft.with_pick(sheet["id"], key, option)
        return PreparedRoll(self._app.store, draft, sheet)

    def _roll(
        self, sheet: SheetRecord, kind: Kind, picks: Mapping[str, Option], texts: Mapping[str, str]
    ) -> None:
        if not self._app.tumble.moving:
            roll_dice(self._app, [self._prepare(sheet, kind, picks, texts)])

    def _accompanying(self, prepared: PreparedRoll, pick: Pick) -> Child:
        def choose(option: Option) -> None:
            self._with[prepared.kind.id, pick.key] = option

        chips = [
            chip(
                name(each.name),
                each == prepared.chosen.get(pick.key),
                partial(choose, each),
                each.hint,
            )
            for each in pick.options
        ]
        return group(f"With which {pick.label.lower()}", chips, style="chips.even")

    def _kind(self, sheet: SheetRecord, kind: Kind, listed: list[Sequence[Option]]) -> Child:
        prepared, roll = self._prepare(sheet, kind, {}, {}), partial(self._roll, sheet, kind)
        lead = next((pick for pick in prepared.picks if pick.leads), None)
        variety = next(
            (f for f in kind.fields if isinstance(f, Choice) and f.giver == "gm" and not f.rare),
            None,
        )
        if lead and lead.options and lead.options in listed:
            return row(button(f"{kind.title}…", partial(self._set_up, sheet, kind)))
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
            bindings = prepared.filled.fields or any(prepared.filled.adds.values())
            tiles = [_tile(kind.title, "", partial(roll, {}, {}))] if bindings else []
        others = [self._accompanying(prepared, pick) for pick in prepared.picks if not pick.leads]
        return bool(tiles) and card(kind.tab, others, h(".tiles", tiles), key=kind.id)

    def _set_up(self, sheet: SheetRecord, kind: Kind) -> None:
        choose_roller(self._app.preferences, GAMES[sheet["game"]], sheet["id"])
        self._app.go(kind.id)

    def _name_another(self, sheet: SheetRecord, kind: Kind, pick: Pick) -> None:
        self._set_up(sheet, kind)
        preferences = self._app.preferences
        draft = draft_of(preferences, kind).with_pick(sheet["id"], pick.key, UNNAMED)
        keep_draft(preferences, draft)
        focus_name_box(self._app, pick)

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

    def _demand(self, sheet: SheetRecord, demand: CreatureCall) -> None:
        from ui.state.calls.composing import add_creature_call

        add_creature_call(self._app.preferences, sheet["id"], demand)
        self._app.go("calls")

    def view(self, sheet: SheetRecord) -> Child:
        rules, own = sheet_rules(sheet["game"]), as_sheet(sheet)
        pins = [self._pin(sheet, key, pin) for key, pin in sheet["pins"].items()]
        asides = [
            _tile(s.label, s.notation, partial(self._roll_side, sheet, s))
            for s in rules.side_rolls(own)
        ]
        listed: list[Sequence[Option]] = []  # so that no list of skills stands there twice
        demanded = rules.creature_calls(own) if sheet["creature"] else ()
        creature_calls = [
            _tile(each.label, "", partial(self._demand, sheet, each)) for each in demanded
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
            bool(asides) and card("Other dice", h(".tiles", asides)),
        ]
