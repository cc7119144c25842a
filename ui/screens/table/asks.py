"""What the GM asks of a seated player: one roll at a time, to make, to pass on or to change."""

from collections.abc import Mapping, Sequence
from functools import partial

from rules.catalog import KINDS
from rules.overview import joined
from ui.app import App
from ui.controls.buttons import button, icon_button
from ui.controls.nodes import Child, h
from ui.controls.text import name
from ui.screens.form.asked import AskedRoll
from ui.screens.table.boost import Boost, boosts_of
from ui.state.calls.requests import proposal_text
from ui.state.calls.wording import step_text
from ui.state.commands import Pass, Propose
from ui.state.formats.beats import no_one
from ui.state.formats.table_records import Table
from ui.state.formats.untrusted import Refused
from ui.state.log.beats import dying_beat
from ui.state.rolling.prepared import PreparedRoll
from ui.state.rolling.throwing import checked
from ui.state.sheets.reading import death_roll_due
from ui.state.storage.collections import SHEETS, TABLES
from ui.state.table.playing import Owed, characters_in_play, owed_by


class CallDialog(AskedRoll):
    """Sets up a roll that the GM asks for, and follows if the GM corrects or withdraws it."""

    def __init__(self, app: App, table: Table, owed: Owed, proposing: bool = False) -> None:
        asked, sheet_id = owed.asked._replace(proposing=proposing), owed.sheet
        step = asked.step
        super().__init__(
            app, step_text(step), asked, sheet_id, step["roller"], None, owed.may_propose
        )
        self._table_id = table["id"]

    def after_event(self) -> None:
        table = self.app.store.get(TABLES, self._table_id)
        for now in (each.asked.step for each in (owed_by(table) if table else ())):
            if now["id"] == self.asked.step["id"]:
                self.title, self.asked = step_text(now), self.asked._replace(step=now)
                return
        self.app.close_dialog()
        self.app.notify("The GM no longer asks for that roll.")

    def roll(
        self,
        prepared: PreparedRoll,
        faces: Sequence[int] | None = None,
        said: Mapping[str, str] | None = None,
    ) -> None:
        super().roll(prepared, faces, said)
        if not self.app.screen.shows_the_tray and self.app.screen.destination != "table":
            self.app.go("table")

    def _ask_the_gm(self) -> None:
        checked(prepared := self.prepare())
        picks = {key: option.name for key, option in prepared.chosen.items()}
        if not proposal_text(self.asked.step, picks):
            raise Refused("That is what the GM asked for. Choose what you would use instead.")
        self.app.submit(Propose(self.asked.step["id"], picks, self.asked.how.strip()))
        self.app.close_dialog()

    def buttons(self) -> Child:
        if not self.asked.proposing:
            return super().buttons()
        return h(
            ".row.even.stuck",
            button("Roll it now", self.panel.begin),
            button("Ask the GM", self._ask_the_gm, "primary"),
        )


def _needed_to_live(app: App, owed: Owed) -> str:
    """It rises with each death roll, which tells a second from the first."""
    sheet = app.store.get(SHEETS, owed.sheet)
    due = death_roll_due(sheet) if sheet else None
    is_owed = due and due.kind.id == owed.asked.step["kind"]
    return dying_beat(no_one(), "", due)["detail"] if is_owed else ""


def asked_view(app: App, table: Table, boost: Boost | None = None) -> Child:
    """The first roll that is owed. With no `boost` it is the banner that floats over a screen."""
    if not (every := owed_by(table)):
        return None
    owed, step = every[0], every[0].asked.step

    def dialog(proposing: bool = False) -> CallDialog:
        made = CallDialog(app, table, owed, proposing)
        if boost:
            made.panel.draft = made.panel.draft.with_texts(owed.sheet, boost.take(fields))
        return made

    def skip() -> None:
        app.submit(Pass(step["id"]))
        undo = partial(app.submit, Pass(step["id"], False))
        app.notify("You have passed on that call.", "Undo", undo)

    fields = boosts_of(KINDS[step["kind"]], step["fields"])
    about = [
        owed.stake,
        _needed_to_live(app, owed),
        f"{len(every) - 1} more after this" if every[1:] else "",
    ]
    if owed.has_proposed:
        about = ["The GM is to decide on your proposal."]
    has_several = len(characters_in_play(table)) > 1
    whose: Child = has_several and [name(step["roller"]["name"]), ": "]
    words = h("p.what", h("b", whose, name(step_text(step))), h("small", name(joined(*about))))
    roll = button(
        "Roll",
        lambda: dialog().roll_at_once(),
        "" if owed.has_proposed else "primary.main" if boost else "primary",
        aria_label="Roll for the GM",
        aria_disabled=app.tumble.moving,
    )
    adjust = icon_button("settings", "Set up this roll", lambda: app.open(dialog()))
    refuse = icon_button("close", "Pass on this call", skip)
    if boost:
        propose = owed.may_propose and button("Another way…", lambda: app.open(dialog(True)))
        tools = h(".actions", adjust, propose, roll)
        head = h(".called", words, refuse)
        return h("section.asked", head, boost.view(fields), tools, aria_label="The GM asks")
    answer = button("Answer", lambda: app.open(dialog()), "primary")
    return h(".called", words, answer if app.screen.has_a_roll_button else [adjust, roll], refuse)
