"""One fight's part in a feed: its beats, with whichever dice the reader may see."""

from collections.abc import Iterable

from ui.state.fights.beats import moments_of, roll_beat
from ui.state.fights.reading import FightReader, PlayersReader, roller_of
from ui.state.fights.story import event_text, rolls_of, vitals_text
from ui.state.formats.beats import Beat
from ui.state.formats.events import Event, LeaderRolled, request_in, roll_in
from ui.state.formats.fight_records import Fight, Stage
from ui.state.formats.history_records import HistoryStep, number_of
from ui.state.formats.request_records import Request
from ui.state.formats.table_records import GM
from ui.state.formats.view_records import HOUR_MS, MAX_FEED, FeedItem, ItemKind, feed_item
from ui.state.history import current, feed_key
from ui.state.log.beats import dice_of, side_effects, sum_of
from ui.state.projection.story import as_players_see
from ui.state.storage.collections import LOG

STEPS_TOLD = 2 * MAX_FEED
NOT_APPLIED = "The GM has yet to apply it."
_IN_WORDS = ("changed sides", "gained", "chose late")  # no moments, yet players are told of them


def step_item(step: HistoryStep, kind: ItemKind, lines: Iterable[str] = ()) -> FeedItem:
    item = feed_item(feed_key(step), kind, GM, lines)
    item.update({"step": number_of(step["id"]), "hour": step["time"] // HOUR_MS})
    return item | {"round": step["round"], "only_for": step["only_for"]}


def _is_recent(record: Fight, step: HistoryStep) -> bool:
    """Earlier dice will not be thrown again, and would only lengthen every message."""
    return step["round"] >= record["round"] - 1


def rolls_with_dice(record: Fight, steps: Iterable[HistoryStep]) -> list[str]:
    """The ids in the log of those whose dice a feed may show."""
    return [key for step in steps if _is_recent(record, step) for key in rolls_of(step)]


class FightFeed:
    """For the players if it is given a `PlayersReader`, and otherwise for the GM."""

    def __init__(self, fight: FightReader, steps: list[HistoryStep]) -> None:
        self._fight, self._steps = fight, steps
        self._is_public = isinstance(fight, PlayersReader)
        self._standing = {id(event) for _, event in current(steps)}
        self._made_in = {roll_in(e): step for step in reversed(steps) for e in step["events"]}
        # What is done for failing a roll is told by itself, and the roll keeps its outcome.
        rolled = (
            s | {"events": [e for e in s["events"] if e["kind"] != "affected"]} for s in steps
        )
        self._came_of = {
            roll_in(event): (step, event)
            for step, event in current(rolled)
            if request_in(event) and roll_in(event)
        }

    def _at(self, step: HistoryStep) -> FightReader:
        return self._fight.at_step(number_of(step["id"]))

    def _told(self, fight: FightReader, event: Event) -> Event | None:
        return as_players_see(fight, event) if self._is_public else event

    def _is_screened(self, request: Request, key: str) -> bool:
        who = self._fight.find(key)
        is_a_character = who and who.has_open_numbers
        return self._is_public and request["follows"]["screened"] and not is_a_character

    def _with_damage(self, beat: Beat, event: Event) -> Beat:
        request = self._fight.request(request_in(event))
        if not request or event["kind"] not in ("hit", "dealt"):
            return beat
        follows = request["follows"]
        is_screened = self._is_screened(request, follows["attacker"])
        return beat if is_screened else beat | {"damage": follows["damage_dice"]}

    def _with_dice(self, beat: Beat, event: Event) -> Beat:
        """Of a creature's roll, players are shown the faces alone."""
        entry = self._fight.records.get(LOG, roll_in(event))
        request = self._fight.request(request_in(event))
        if not (entry and request) or self._is_screened(request, roller_of(request)):
            return beat
        roller, beat = self._fight.find(roller_of(request)), beat | {"dice": dice_of(entry)}
        if self._is_public and roller and roller.has_open_numbers:
            beat.update({"detail": sum_of(entry), "after": side_effects(entry)})
        return beat

    def _result(self, entry_id: str, with_dice: bool) -> Beat | None:
        """What has come of a roll. None once another answer has taken its place."""
        if entry_id not in self._came_of:
            return None
        (step, event), fight = self._came_of[entry_id], self._at(self._made_in[entry_id])
        if not ((told := self._told(fight, event)) and (beat := roll_beat(fight, told))):
            return None
        if _is_recent(self._fight.record, step):
            beat = self._with_damage(self._with_dice(beat, told) if with_dice else beat, told)
        is_waiting = told["kind"] == "hit" and self._fight.record["stage"] != Stage.ENDED
        if self._is_public and is_waiting:  # which tells why no bar has moved yet
            return beat | {"after": f"{beat['after']} {NOT_APPLIED}".strip()}
        if self._is_public:
            return beat
        toll = vitals_text(told["toll"]) if "toll" in told else ""
        return beat | {"roll": entry_id, "after": toll}

    def round_of(self, entry_id: str) -> int:
        """0 for a roll that is no part of this fight."""
        return self._came_of[entry_id][0]["round"] if entry_id in self._came_of else 0

    def verdict(self, entry_id: str) -> Beat | None:
        """For a roll that the table has seen for itself."""
        return self._result(entry_id, with_dice=False)

    def _leaders_roll(self, step: HistoryStep, event: LeaderRolled) -> Beat | None:
        entry, beat = self._fight.records.get(LOG, event["roll"]), roll_beat(self._at(step), event)
        if not (beat and entry and _is_recent(self._fight.record, step)):
            return None
        if not self._is_public:
            return beat | {"dice": dice_of(entry), "roll": entry["id"]}
        return None if event["screened"] else beat | {"dice": dice_of(entry)}

    def _first_beat(self, step: HistoryStep, event: Event, seen: set[str]) -> Beat | None:
        """A roll is told where it was made, as it now stands."""
        match event["kind"]:
            case "hit" | "missed" | "answered" | "failed" | "dealt" | "spared":
                if event["roll"] in seen:
                    return None
                seen.add(event["roll"])
                return self._result(event["roll"], with_dice=True)
            case "leader rolled":
                return self._leaders_roll(step, event)
            case "affected" if self._stands(event) and (told := self._told(self._at(step), event)):
                return roll_beat(self._at(step), told)
        return None

    def _stands(self, event: Event) -> bool:
        return id(event) in self._standing

    def _item(self, step: HistoryStep, seen: set[str]) -> FeedItem | None:
        item, fight = step_item(step, ItemKind.BEATS), self._at(step)
        for event in step["events"]:
            told, first = self._told(fight, event), self._first_beat(step, event, seen)
            moments = moments_of(fight, told) if told and self._stands(event) else []
            item["beats"] += [first, *moments] if first else moments
            is_told_elsewhere = (
                event["roll"] in seen if event["kind"] == "tried" else roll_in(event)
            )
            is_worded = event["kind"] in _IN_WORDS or not (self._is_public or is_told_elsewhere)
            if told and is_worded and not (first or moments) and self._stands(event):
                item["lines"] += filter(None, [event_text(fight, told)])
        return item if item["beats"] or item["lines"] else None

    def items_for_the_room(self) -> list[FeedItem]:
        """For a game with no table, to which it makes no difference that others are closed."""
        return [item | {"only_for": []} for item in self.items(seen=())]

    def items(self, seen: Iterable[str], since: int = 0) -> list[FeedItem]:
        """`seen` are the rolls that have items of their own, and `since` is a step's number."""
        told = set(seen)
        found = (self._item(step, told) for step in self._steps)
        return [item for item in found if item and item["step"] > since]
