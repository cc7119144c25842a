"""What the GM's screen shows of tonight: its history, its stage and its calls."""

from functools import cached_property, partial

from rules.game import Game
from ui.app import App
from ui.screens.gm.fighting import rolls_that_wait
from ui.screens.stage.reading import FeedReader, for_the_stage
from ui.state.calls.board import Board, answer_ids
from ui.state.fights.reading import FightReader, fight_under_way, is_another_groups, latest_fight
from ui.state.fights.story import came_through, unshared_experience
from ui.state.formats.history_records import HistoryStep
from ui.state.formats.table_records import GM, Table
from ui.state.formats.view_records import ItemKind, feed_item
from ui.state.log.beats import beat_of_roll
from ui.state.projection.feed import rolls_told_in
from ui.state.projection.nights import gms_rows, is_over, nights_of
from ui.state.requests import group_of
from ui.state.sheets.looks import roller_look
from ui.state.storage.collections import LOG
from ui.state.storage.records import Records
from ui.state.table.nights import is_under_way, recent_calls
from ui.state.table.scene import Told, since_the_end

_MOST_STEPS = 60  # on the screen. The whole night is a tap away


class Tonight:
    """Worked out once for each change of the records."""

    def __init__(self, app: App, game: Game, table: Table | None, reader: FeedReader) -> None:
        store, now = app.store, app.device.clock.now()
        self._nights = partial(nights_of, store, game.id, table)
        self.latest_steps = list(next(self._nights(_MOST_STEPS), ()))
        self.is_over = bool(self.latest_steps) and is_over(self.latest_steps, now)
        running = fight_under_way(store, game.id)
        self.fight = FightReader(store, running) if running else None
        # A fight by link may take days, and is still the present scene.
        self.steps = [] if self.is_over and not running else self.latest_steps
        self.history = reader.read(gms_rows(store, table, self.steps))
        self.told = for_the_stage(self.history)
        self.calls = [
            each for each in recent_calls(store, game.id, table, now) if not each["closed"]
        ]
        if not (table or running):
            self.told += self._answers(app)
        self.ended_fight = None if running else self._ended_fight(store, game, table)
        self.boards = self._boards(app, table)

    @cached_property
    def whole_night(self) -> list[HistoryStep]:
        return list(next(self._nights(), ()))

    def _ended_fight(self, records: Records, game: Game, table: Table | None) -> FightReader | None:
        """Until the next thing happens or, with experience still to give, until the next night.

        Play by link has no nights to speak of, so there that is until the next fight.
        """
        record = latest_fight(records, game.id)
        if not record or is_another_groups(records, table, record["id"]):
            return None
        fight, is_by_link = FightReader(records, record), table and not table["invitation"]["live"]
        is_recent = is_by_link or any(group_of(s["id"]) == fight.id for s in self.latest_steps)
        is_owed = is_recent and came_through(fight) and unshared_experience(fight)
        return fight if is_owed or since_the_end(self.told) else None

    def _answers(self, app: App) -> list[Told]:
        """With no table, the answers to calls are in no history."""
        since = self.steps[-1]["time"] if self.steps else 0
        keys = (key for call in self.calls for key in answer_ids(app.store, call["id"]))
        entries = sorted(app.store.each(LOG, keys), key=lambda entry: entry["time"])
        return [
            Told(
                e["id"],
                feed_item(e["id"], ItemKind.ROLL, GM),
                beat_of_roll(e, roller_look(app.store, e["roll"]["player"])),
                e,
            )
            for e in entries
            if e["time"] > since
        ]

    def _boards(self, app: App, table: Table | None) -> list[tuple[Board, bool]]:
        """Each with whether it is finished. A finished one stays only until the next thing."""
        last_fight = self.fight or self.ended_fight
        found = []
        for call in self.calls:
            board = Board(app.store, call)
            is_finished = not is_under_way(app.store, board, table)
            is_latest = call is self.calls[0] and not (
                last_fight and last_fight.record["time"] > call["time"]
            )
            if not is_finished or (is_latest and not self.is_over):
                found.append((board, is_finished))
        return found

    @property
    def under_way(self) -> set[str]:
        """The ids of the calls and of any fight."""
        return {each["id"] for each in self.calls} | ({self.fight.id} if self.fight else set())

    def rolls(self, records: Records) -> list[str]:
        answers = (key for call in self.calls for key in answer_ids(records, call["id"]))
        waiting = rolls_that_wait(records, self.fight.record) if self.fight else []
        return [*rolls_told_in(self.steps), *answers, *waiting]
