"""Keeps the stage in step with a feed: it throws new dice, and marks each moment once."""

from collections.abc import Container, Iterable
from functools import partial
from typing import NamedTuple

from ui.app import Animation, App
from ui.controls.dice import TUMBLE_SECONDS
from ui.screens.stage.feeling import mark_moments
from ui.screens.throwing.animation import new_seed, start_moving
from ui.state.formats.beats import Beat
from ui.state.formats.ids import random_id
from ui.state.formats.records import Source
from ui.state.formats.view_records import ItemKind, feed_item
from ui.state.log.beats import beat_text
from ui.state.storage.preferences import Preference
from ui.state.table.feed import is_old
from ui.state.table.scene import MOST_ROLLS, Scene, Told, latest_of, scene_of, summary_of, with_news

_SEEN = Preference("seen-at-table", dict[str, list[str]], {})  # beats' marks, by table
_DAMAGE = " damage"  # ends the key of a roll's second throw


class Flight(NamedTuple):
    """One throw of dice on the stage. Its seed picks their paths, not their faces."""

    seed: int = 0
    moving: bool = False


class Staging:
    """What is on the stage, and in the air.

    With a `table_id`, it remembers from one visit to the next what this device has shown.
    """

    def __init__(self, app: App, table_id: str = "", is_silent: bool = False) -> None:
        self._app, self._table_id, self._is_silent = app, table_id, is_silent
        seen = app.preferences.get(_SEEN).get(table_id)
        self._seen = None if seen is None else set(seen)
        self._staged: list[Told] = []
        self._local: list[Told] = []  # this device's own news, which is in no feed
        self._own: Container[str] = ()
        self._flights: dict[str, Flight] = {}
        self._own_seed = 0
        self._unfelt: list[Told] = []  # news that waits for the dice to land
        self._cues: list[str] = []
        self.summary = ""

    @property
    def scene(self) -> Scene:
        return scene_of(self._staged, self._own)

    @property
    def is_moving(self) -> bool:
        """Whether the dice that decide things are in the air. Those for damage do not count."""
        return any(f.moving for key, f in self._flights.items() if not key.endswith(_DAMAGE))

    def cue(self, text: str) -> None:
        """Says that something is wanted of this player, once any dice have landed."""
        self._cues.append(text)

    def _restage(self, feed: list[Told], news: list[Told], local: list[Told]) -> None:
        now, time = {each.key: each for each in (*feed, *self._local)}, self._app.device.clock.now()
        staged = [now[each.key] for each in self._staged if each.key in now]
        if not any(each.starts_afresh for each in staged) and len(staged) < len(self._staged):
            staged = []  # it was undone
        if not (staged or news or self._local):
            staged = latest_of([each for each in feed if not is_old(each.item, time)])
        self._staged = with_news(with_news(staged, news), local)
        if any(each.starts_afresh for each in local):
            self._staged = list({e.key: e for e in (*with_news([], news), *local)}.values())
        keys = {each.key for each in self._staged}
        self._local = [each for each in (*self._local, *local) if each.key in keys]
        if any(each.starts_afresh for each in news):
            self.summary = summary_of([e for e in news if e.key not in keys], self._own)

    def _land(self, seeds: Container[int]) -> None:
        for key, flight in self._flights.items():
            self._flights[key] = Flight(flight.seed, flight.moving and flight.seed not in seeds)

    def land_now(self) -> None:
        self._land({each.seed for each in self._flights.values()})
        self._app.tumble = Animation(self._app.tumble.seed)

    def _throw(self, keys: list[str], moving: bool) -> None:
        seeds = [new_seed() for _ in keys]
        self._flights |= {key: Flight(seed, moving) for key, seed in zip(keys, seeds, strict=True)}
        if keys and moving:
            self._app.after(TUMBLE_SECONDS, partial(self._land, seeds))

    def _follow_own_throw(self, unthrown: list[Told]) -> None:
        """This device's own dice are in the air before any feed has them."""
        tumble = self._app.tumble
        if tumble.moving and tumble.seed != self._own_seed and unthrown:
            self._own_seed = tumble.seed
            for place, each in enumerate(unthrown):
                self._flights[each.key] = Flight(tumble.seed + place, moving=True)
        if not tumble.moving:
            self._land(range(self._own_seed, self._own_seed + MOST_ROLLS))

    def _throw_new_dice(self, news: list[Told], own_seat: str) -> None:
        app, scene, new = self._app, self.scene, {each.key for each in news}
        keys = {each.key for each in scene.rolls}
        self._flights = {k: f for k, f in self._flights.items() if k.removesuffix(_DAMAGE) in keys}
        unthrown = [each for each in scene.rolls if each.beat["dice"]]
        self._follow_own_throw([e for e in unthrown if e.key in new - self._flights.keys()])
        unthrown = [each for each in unthrown if each.key not in self._flights]
        others = (each for each in unthrown if each.key in new and each.item["seat"] != own_seat)
        flying = [e.key for e in others if not e.entry or e.entry["roll"]["source"] == Source.APP]
        self._throw(flying, bool(flying) and start_moving(app, self._is_silent))
        self._throw([each.key for each in unthrown if each.key not in flying], moving=False)
        if not self.is_moving:
            self._throw_damage(scene.rolls)

    def _throw_damage(self, rolls: list[Told]) -> None:
        unfelt, is_still = {e.key for e in self._unfelt}, self._app.device.page.prefers_stillness()
        dealing = (
            e.key for e in rolls if e.beat["damage"] and e.key + _DAMAGE not in self._flights
        )
        keys = {key + _DAMAGE: key in unfelt and not is_still for key in dealing}
        for moving in (True, False):
            self._throw([key for key, moves in keys.items() if moves == moving], moving)

    def _feel(self) -> None:
        """One announcement for all that has come, with the sound of whatever matters most."""
        staged = {each.key: each for each in self._staged}
        news = [staged[key] for key in dict.fromkeys(e.key for e in self._unfelt) if key in staged]
        lines = [
            beat_text(e.beat) if e.beat["headline"] else " ".join(e.item["lines"]) for e in news
        ]
        self._app.notices.announce(" ".join(filter(None, [self.summary, *lines, *self._cues])))
        if not self._is_silent:
            mark_moments(self._app, [each.beat for each in news], bool(self._cues))
        self._unfelt, self._cues = [], []

    def follow(
        self,
        feed: list[Told],
        own: Container[str] = (),
        own_seat: str = "",
        own_news: Iterable[Beat] = (),
    ) -> None:
        """Runs after every event. `own` has the ids of the characters that are played here."""
        marks = {each.mark: each for each in feed}
        news = [] if self._seen is None else [marks[m] for m in marks if m not in self._seen]
        local = [Told(random_id(), feed_item("", ItemKind.BEATS, ""), beat) for beat in own_news]
        self._own, self._seen = own, (self._seen or set()) | marks.keys()
        if self._table_id:
            self._app.preferences.set(_SEEN, {self._table_id: list(marks)})
        self._restage(feed, news, local)
        self._unfelt += [*news, *local]
        self._throw_new_dice(news, own_seat)
        if (self._unfelt or self._cues) and not self.is_moving:
            self._feel()

    def flight_of(self, told: Told, of_damage: bool = False) -> Flight:
        return self._flights.get(told.key + _DAMAGE if of_damage else told.key, Flight())
