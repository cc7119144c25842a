"""Rolls the dice for prepared rolls, shows them in the tray, and submits them."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from rules.binding import SideRoll
from ui.app import App, Dialog
from ui.controls.buttons import button
from ui.controls.nodes import Callback, Child, h
from ui.controls.text import short_name, tag
from ui.screens.throwing.animation import launch
from ui.state.commands import Aim, Rolls
from ui.state.formats.ids import random_id
from ui.state.formats.records import LogEntry, Player
from ui.state.formats.view_records import Seen
from ui.state.open_table import joined_table
from ui.state.rolling.drafts import HAS_ROLLED, TRAY, draft_of, keep_draft
from ui.state.rolling.prepared import PreparedRoll
from ui.state.rolling.throwing import NewRoll, throw_each, throw_side_roll
from ui.state.sheets.actions import row_letters, set_values
from ui.state.storage.collections import LOG, SHEETS
from ui.state.storage.switches import has_something_to_lose


def in_the_tray(app: App) -> list[LogEntry]:
    return app.store.each(LOG, app.preferences.get(TRAY))


class ChooseFoe(Dialog):
    """For an attack that a seated player sets up away from the fight, before its dice show."""

    title = "Against whom?"

    def __init__(self, app: App, aims: list[tuple[Seen, Aim]], show: Callable[[Aim], None]) -> None:
        super().__init__(app)
        self._aims, self._show = aims, show

    def _choose(self, aim: Aim) -> None:
        self.close()
        self._show(aim)

    def view(self) -> Child:
        tiles = [
            button([short_name(foe["name"]), tag(aim.reaction)], partial(self._choose, aim), "tile")
            for foe, aim in self._aims
        ]
        return h(".tiles", tiles)


def _aims(app: App, throws: list[NewRoll]) -> list[tuple[Seen, Aim]]:
    if not (table := joined_table(app.preferences, app.store)):
        return []
    from ui.state.table.playing import aims_for

    return aims_for(table, throws[0])


def show_throws(
    app: App, throws: list[NewRoll], aim: Aim | None = None, then: Callback | None = None
) -> None:
    """Animates and submits rolls that have been made. `aim` is a seated player's."""
    if not aim and (aims := _aims(app, throws)):
        app.open(ChooseFoe(app, aims, lambda chosen: show_throws(app, throws, chosen, then)))
        return

    def log() -> list[str]:
        results = app.submit(Rolls(throws, aim or Aim())).results
        app.preferences.set(HAS_ROLLED, True)
        protect_data(app)
        return [taken.entry for taken in results if taken.entry]

    launch(app, throws, log, then)


def teach_its_sheet(app: App, prepared: PreparedRoll, thrown: NewRoll | None = None) -> None:
    """What it learns is no longer typed anywhere, where it would be added to the sheet's own."""
    if not (prepared.record and prepared.teaches_its_sheet):
        return
    learnt, draft = prepared.learnt, draft_of(app.preferences, prepared.kind)
    if thrown:
        for name in learnt:
            thrown["origin"]["typed"].pop(name, None)
    keep_draft(app.preferences, draft.without_texts(prepared.roller_key, learnt))
    numbers = prepared.to_remember(row_letters(random_id()))
    app.do(set_values(prepared.record["id"], dict(numbers)))


def roll_dice(
    app: App,
    prepared_rolls: Sequence[PreparedRoll],
    faces: Sequence[int] | None = None,
    said: Mapping[str, str] | None = None,
    player: Player | None = None,
    aim: Aim | None = None,
    then: Callback | None = None,
    how: str = "",
) -> None:
    """Makes each prepared roll, and runs `then` once they are logged.

    `faces` are those of real dice, for one roll after another, and `said` is a spoken result.
    """
    throws = throw_each(prepared_rolls, faces, said, player)
    for new in throws if how.strip() else ():
        new["roll"]["how"] = how.strip()
    for prepared, new in zip(prepared_rolls, throws, strict=True):
        teach_its_sheet(app, prepared, new)
    show_throws(app, throws, aim, then)


def roll_side_dice(app: App, side: SideRoll, player: Player, sheet_id: str) -> None:
    show_throws(app, [throw_side_roll(side, player, app.store.get(SHEETS, sheet_id))])


def protect_data(app: App) -> None:
    """Asks the browser not to erase this site's data, once there is something worth keeping."""

    async def ask() -> None:
        app.may_be_erased = not await app.device.files.ask_to_persist()

    if app.may_be_erased is None and has_something_to_lose(app.store):
        app.may_be_erased = False
        app.spawn(ask())


def roll_again(app: App, entry: LogEntry) -> None:
    from ui.state.rolling.repeating import repeat, without_target

    if not app.tumble.moving:
        # This roll will be open, and at a table the call that it repeats may have been private.
        was_called_for = entry["roll"]["request"] and joined_table(app.preferences, app.store)
        is_hidden = entry["roll"]["secret"] or was_called_for
        thrown, note = repeat(app.store, without_target(entry) if is_hidden else entry)
        show_throws(app, [thrown])
        if note:
            app.notify(note)
