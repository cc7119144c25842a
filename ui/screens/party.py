"""The party at a glance, for the GM, who can ask, damage, heal or rest any of them from it."""

from functools import partial

from rules.sheets import Vital
from ui.app import App, Screen
from ui.controls.buttons import button, icon_button, link
from ui.controls.emblems import emblem
from ui.controls.nodes import Child, h
from ui.controls.text import card, hint, name, page, tag
from ui.controls.vitals import vital_bar
from ui.screens.form.deed import CONDITION, DAMAGE, HEAL
from ui.screens.sheets.damage import SheetsDamage, submit_and_tell
from ui.screens.sheets.facts import entry_text, known
from ui.screens.sheets.giving import GiveDialog
from ui.state.calls.composing import call_draft, keep_call_draft
from ui.state.commands import ChangeVitals
from ui.state.fights.encounters import usual_party
from ui.state.fights.reading import FightReader
from ui.state.fights.wording import condition_texts
from ui.state.formats.change_records import How
from ui.state.formats.records import SheetRecord
from ui.state.formats.untrusted import Refused
from ui.state.play.vitals import fighting_as
from ui.state.sheets.looks import sheet_look
from ui.state.sheets.reading import (
    about_text,
    as_sheet,
    limit_warning,
    overview_of,
    player_of,
    sheets_of,
    status_of,
    vitals,
    worth_showing,
)
from ui.state.sheets.wording import condition_text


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
        self.app.open(SheetsDamage(self.app, self._ticked(), sort))

    def _rest(self, vital: Vital) -> None:
        ids = [each["id"] for each in self._ticked()]
        submit_and_tell(self.app, ChangeVitals(ids, How.REFILL, vital.key), ids)

    def _row(self, sheet: SheetRecord) -> Child:
        app, own, every = self.app, as_sheet(sheet), vitals(sheet)
        fighting = fighting_as(app.store, sheet)
        marks = list(map(condition_text, sheet["conditions"].values()))
        if fighting:
            marks = condition_texts(FightReader.of(app.store, fighting[0]), fighting[1])
        if sheet["run_by_gm"]:
            marks.append("Run by you")
        warnings = (f"{v.label}: {text}" for v in every.values() if (text := limit_warning(v)))
        defenses = overview_of(app.store, sheet).defenses.entries
        facts = [*map(entry_text, known(defenses)), about_text(app.store, sheet)]
        content = [
            h("span.who", emblem(sheet_look(sheet), "small"), h("b", name(own.name))),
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
                button("Damage", partial(self._change, DAMAGE)),
                button("Heal", partial(self._change, HEAL)),
                button("Condition", partial(self._change, CONDITION)),
                button("Give…", lambda: app.open(GiveDialog(app, self._ticked()))),
                [button(v.refill, partial(self._rest, v)) for v in rests.values()],
                role="group",
                aria_label="For those who are ticked",
            ),
            tools=back,
        )
