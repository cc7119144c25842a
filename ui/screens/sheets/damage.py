"""Damage, healing, conditions and rest for sheets, with a word on what they came to."""

from collections.abc import Mapping, Sequence
from functools import partial

from rules.damage import fixed_damage
from rules.fighting import Side
from rules.sheets import Sheet
from rules.wording import listed
from ui.app import NOTHING_CHANGED, App
from ui.screens.form.damage import DamageDialog
from ui.screens.form.deed import CONDITION, DAMAGE, HEAL, DeedForm
from ui.screens.going import to_the_table
from ui.screens.throwing.rolls import roll_dice
from ui.state.commands import Act, ChangeVitals, Give
from ui.state.formats.change_records import Deed
from ui.state.formats.records import SheetRecord
from ui.state.open_table import joined_table
from ui.state.rolling.draft import Draft
from ui.state.rolling.prepared import PreparedRoll
from ui.state.sheets.reading import as_sheet, death_roll_due, name_of
from ui.state.sheets.wording import moved_text
from ui.state.storage.collections import SHEETS
from ui.state.storage.switches import is_gm
from ui.state.undo import undo_of


def _roll_for_their_lives(app: App, sheet_ids: list[str]) -> None:
    rolls = [
        PreparedRoll(app.store, Draft.blank(due.kind), sheet)
        for sheet in app.store.each(SHEETS, sheet_ids)
        if (due := death_roll_due(sheet))
    ]
    if rolls and not app.tumble.moving:
        if not app.screen.shows_the_tray:
            app.go(f"sheet/{sheet_ids[0]}")
        roll_dice(app, rolls)


def submit_and_tell(app: App, command: Act | ChangeVitals | Give, sheet_ids: Sequence[str]) -> None:
    """Says what the command did, and offers to undo it or to make any roll that it calls for."""
    from ui.state.play.vitals import DeathRollDue

    before, change = app.store.each(SHEETS, sheet_ids), app.submit(command)
    news = " ".join(filter(None, map(moved_text, before, app.store.each(SHEETS, sheet_ids))))
    is_damage = isinstance(command, Act) and fixed_damage(command.deed["harm"])
    dying = [(each, due) for each in before if is_damage and (due := death_roll_due(each))]
    if news:
        app.offer_undo(news, undo_of(change.journal))
    if not dying:
        if not news:
            app.notify(NOTHING_CHANGED)
        return
    names = listed([name_of(sheet) for sheet, _ in dying])
    text = f"{news} More damage calls for {dying[0][1].kind.title} from {names}.".strip()
    if unasked := [each.sheet for each in change.results if isinstance(each, DeathRollDue)]:
        app.notify(text, "Roll it", partial(_roll_for_their_lives, app, unasked))
    elif app.screen.destination == "table":
        app.offer_undo(text, undo_of(change.journal))
    else:
        app.notify(text, "Table", partial(to_the_table, app))


class SheetsDamage(DamageDialog):
    """For one sheet or, of several, for those that are ticked in it."""

    def __init__(self, app: App, sheets: Sequence[SheetRecord], sort: str) -> None:
        game_id, ids = sheets[0]["game"], (each["id"] for each in sheets)
        sorts = (DAMAGE, HEAL) if sheets[0]["creature"] else (DAMAGE, HEAL, CONDITION)
        is_a_player = joined_table(app.preferences, app.store) or not is_gm(
            app.preferences, app.store
        )
        form = DeedForm(app, game_id, *sorts, may_keep_secrets=not is_a_player)
        super().__init__(app, game_id, form, *([] if sheets[1:] else ids))
        self._names, form.sort = {each["id"]: name_of(each) for each in sheets}, sort
        self.title = self.title if sheets[1:] else name_of(sheets[0])

    def candidates(self) -> Mapping[str, Mapping[str, str]]:
        return {Side.PARTY.label: self._names} if len(self._names) > 1 else {}

    def sheet_of(self, target: str) -> Sheet | None:
        record = self.app.store.get(SHEETS, target)
        return as_sheet(record) if record else None

    def submit(self, deed: Deed, parts: Mapping[str, str]) -> None:
        chosen = self.targets.chosen
        submit_and_tell(self.app, Act("", chosen, deed, parts=parts), chosen)
