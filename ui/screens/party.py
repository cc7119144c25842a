"""The party at a glance, for the GM, who can ask, harm, heal or rest any of them from it."""

from functools import partial

from rules.damage import fixed_damage
from rules.errors import RollError
from rules.sheets import Vital
from rules.wording import listed
from ui.app import App, Dialog, Screen
from ui.controls.buttons import button, icon_button, link
from ui.controls.nodes import Child, h
from ui.controls.text import card, hint, name, page, tag
from ui.screens.form.deed import HARM, HEAL, DeedForm
from ui.screens.sheets.damage import vital_bar, vital_tiles
from ui.state.calls.composing import call_draft, keep_call_draft
from ui.state.commands import ChangeVitals
from ui.state.fights.encounters import usual_party
from ui.state.fights.reading import FightReader
from ui.state.fights.wording import condition_texts
from ui.state.formats.records import SheetRecord
from ui.state.formats.untrusted import Refused
from ui.state.games import sheet_rules
from ui.state.play.vitals import fighting_as
from ui.state.sheets.reading import (
    as_sheet,
    growth_text,
    limit_warning,
    name_of,
    player_of,
    sheets_of,
    status_of,
    vitals,
    worth_showing,
)
from ui.state.sheets.vitals import How
from ui.state.storage.actions import Counted, Written
from ui.state.storage.collections import SHEETS
from ui.state.undo import undo_of


class PartyChange(Dialog):
    """One amount for them all. It asks, for each in turn, wherever a body part must be chosen."""

    def __init__(self, app: App, sheets: list[SheetRecord], sort: str) -> None:
        super().__init__(app)
        self._names = listed(list(map(name_of, sheets)))
        self.title, self._left = f"{sort.title()} {self._names}", [each["id"] for each in sheets]
        self._form = DeedForm(app, sheets[0]["game"], sort, with_conditions=False)
        self._amount: int | None = None
        self._choices: list[Vital] = []
        self._journal: list[Written | Counted] = []

    def _apply(self, sheet: SheetRecord, key: str) -> None:
        """Sets `_choices` in place of applying it, where it must be told what to change."""
        known, is_harm = (
            [v for v in vitals(sheet).values() if v.now is not None and not v.rises],
            self._form.sort == HARM,
        )
        hurt = [each for each in known if each.now != each.most]
        self._choices = [] if is_harm or key or len(hurt) < 2 else hurt
        if known and (is_harm or hurt) and not self._choices:
            how, key = (How.HARM, key) if is_harm else (How.HEAL, key or hurt[0].key)
            try:
                self._journal += self.app.submit(
                    ChangeVitals(sheet["id"], how, key, self._amount or 0)
                ).journal
            except RollError:
                self._choices = [each for each in known if each.part]

    def _go_on(self, key: str = "") -> None:
        if self._amount is None:
            deed = self._form.finish()
            self._amount = fixed_damage(deed["harm"] or deed["heal"])
        for sheet in self.app.store.each(SHEETS, self._left):
            self._apply(sheet, key)
            if self._choices:
                return
            self._left.remove(sheet["id"])
            key = ""
        self.app.close_dialog()
        done = (
            f"{self._amount} damage to" if self._form.sort == HARM else f"Healed {self._amount} for"
        )
        self.app.offer_undo(f"{done} {self._names}.", undo_of(self._journal))

    def view(self) -> Child:
        for sheet in self.app.store.each(SHEETS, self._left[:1] if self._choices else ()):
            question = "where does the rest land?" if self._form.sort == HARM else "what heals?"
            return vital_tiles(f"{name_of(sheet)}: {question}", self._choices, self._go_on)
        return [self._form.view(self._go_on), button("Apply", self._go_on, "primary")]


class PartyScreen(Screen):
    title = "The party"
    destination = "sheets"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._chosen = set(usual_party(app.store, self.game.id))

    def address(self) -> str:
        return "sheets/party"

    def _toggle(self, key: str) -> None:
        self._chosen ^= {key}

    def _ticked(self) -> list[SheetRecord]:
        characters = sheets_of(self.app.store, self.game.id, creature=False)
        if not (ticked := [each for each in characters if each["id"] in self._chosen]):
            raise Refused("Tick at least one character.")
        return ticked

    def _ask(self) -> None:
        preferences, players = self.app.preferences, tuple(map(player_of, self._ticked()))
        keep_call_draft(preferences, call_draft(preferences, self.game)._replace(players=players))
        self.app.go("calls")

    def _change(self, sort: str) -> None:
        self.app.open(PartyChange(self.app, self._ticked(), sort))

    def _rest(self, vital: Vital) -> None:
        sheets = self._ticked()
        changes = [self.app.submit(ChangeVitals(s["id"], How.REFILL, vital.key)) for s in sheets]
        done = undo_of(item for change in changes for item in change.journal)
        self.app.offer_undo(f"{vital.refill}: {listed(list(map(name_of, sheets)))}.", done)

    def _row(self, sheet: SheetRecord) -> Child:
        app, own, every = self.app, as_sheet(sheet), vitals(sheet)
        fighting = fighting_as(app.store, sheet)
        marks = (
            condition_texts(FightReader.of(app.store, fighting[0]), fighting[1]) if fighting else []
        )
        warnings = (f"{v.label}: {text}" for v in every.values() if (text := limit_warning(v)))
        facts = [
            *sheet_rules(sheet["game"]).defenses(own, app.store.settings(self.game)),
            growth_text(sheet),
        ]
        content = [
            h("b", name(own.name)),
            h(
                "span.bars",
                [h(".vital-bar", vital_bar(v), data_rises=v.rises) for v in worth_showing(every)],
            ),
            h("small", name(" · ".join(filter(None, facts)))),
        ]
        return h(
            "li.combatant",
            icon_button(
                "tick",
                f"Include {own.name}",
                partial(self._toggle, sheet["id"]),
                aria_pressed=sheet["id"] in self._chosen,
            ),
            link(content, f"sheet/{sheet['id']}", app.go, "standing"),
            h(
                "p.marks",
                map(tag, dict.fromkeys([status_of(sheet["game"], own), *warnings, *marks])),
            ),
            key=sheet["id"],
        )

    def view(self) -> Child:
        app, sheets = self.app, sheets_of(self.app.store, self.game.id, creature=False)
        back = link("All sheets", "sheets", app.go, "button.quiet")
        if not sheets:
            return page(
                self.title, card(None, hint("There are no characters on this device.")), tools=back
            )
        rests = {v.key: v for each in sheets for v in vitals(each).values() if v.refill and v.most}
        return page(
            self.title,
            h("ul.combatants", map(self._row, sheets)),
            h(
                ".row.even",
                button("Ask for a roll", self._ask, "primary"),
                button("Harm", partial(self._change, HARM)),
                button("Heal", partial(self._change, HEAL)),
                [button(v.refill, partial(self._rest, v)) for v in rests.values()],
                role="group",
                aria_label="For those who are ticked",
            ),
            tools=back,
        )
