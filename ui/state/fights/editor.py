"""Changes a fight within one action. All that it does becomes one step of the fight's history."""

from collections.abc import Callable, Mapping
from typing import Concatenate, ParamSpec

from ui.state.fights.participants import DAMAGE_TAKEN
from ui.state.fights.reading import FightReader, is_unfinished
from ui.state.fights.story import event_text
from ui.state.formats.fight_records import Combatant, Fight, Stage
from ui.state.formats.history_records import Event
from ui.state.formats.ids import derived_id
from ui.state.formats.request_records import Request
from ui.state.history import add_step
from ui.state.sheets.vitals import adjust_vitals, value_after
from ui.state.storage.actions import Change, Counted, Intent
from ui.state.storage.collections import FIGHTS, LOG, REQUESTS, TABLES
from ui.state.storage.editor import RecordEditor, editing_action
from ui.state.storage.edits import differences
from ui.state.undo import undo_of

P = ParamSpec("P")


class FightEditor(RecordEditor[Fight], FightReader):
    """A fight, open for changes. Saving it also stores its requests and its step.

    `label` names the step on the Undo button. Without one, its first event does.
    """

    collection = FIGHTS

    def __init__(self, change: Change, fight_id: str) -> None:
        RecordEditor.__init__(self, change, fight_id)
        FightReader.__init__(self, change.records, self.record)
        self._look_up, self._start = change.find, len(change.journal)
        self._requests: dict[str, Request] = {}
        self._events: list[Event] = []
        self._ids = 0
        self.label, self.can_be_undone = "", self.record["stage"] != Stage.PREPARED

    def note(self, event: Event) -> None:
        if self.record["stage"] != Stage.PREPARED:
            self._events.append(event)

    def new_id(self) -> str:
        self._ids += 1
        return derived_id(self.change.id, self._start, self._ids)[:7]

    def editing(self, key: str) -> Combatant:
        """The combatant's record, to be changed. What was worked out from it is forgotten."""
        if key not in self.record["combatants"]:
            self.get(key)
        self._known.pop(key, None)
        return self.record["combatants"][key]

    def request(self, key: str) -> Request | None:
        return self._requests.get(key) or super().request(key)

    def add_request(self, request: Request) -> Request:
        self.record["requests_made"] += 1
        request["order"] = self.record["requests_made"]
        self._requests[request["id"]] = request
        return self.editing_request(request["id"])

    def editing_request(self, key: str) -> Request:
        if key not in self._requests:
            self._requests[key] = self.change.copy(REQUESTS, key)
        self.record["waiting"][key] = self._requests[key]["order"]
        return self._requests[key]

    def add_to_vitals(self, key: str, amounts: Mapping[str, int]) -> dict[str, int]:
        """Returns what was really added. A character's vitals are on its sheet."""
        if not (amounts and (who := self.find(key))):
            return {}
        known, values = who.tracked_vitals, self.editing(key)["values"]
        own = {k: n for k, n in amounts.items() if who.has_own_vitals or k == DAMAGE_TAKEN}
        values |= {k: value_after(known[k], n) for k, n in own.items() if k in known}
        adjust_vitals(
            self.change, who.data["sheet"], {k: n for k, n in amounts.items() if k not in own}
        )
        now = (self.find(key) or who).tracked_vitals
        added = {
            k: (now[k].now or 0) - (known[k].now or 0) for k in amounts if k in known and k in now
        }
        return {k: n for k, n in added.items() if n}

    def _save_requests(self) -> None:
        for request in list(self._updated_requests()):
            stored = self.change.find(REQUESTS, key := request["id"])
            if not stored:
                self.change.add(REQUESTS, request)
            elif edits := list(differences(stored, request)):
                self.change.apply(REQUESTS, key, edits)
            if not is_unfinished(request):
                del self.record["waiting"][key]

    def save(self) -> None:
        self._save_requests()
        super().save()
        # What a table knows of its players' own sheets stays true, whatever is undone here.
        journal = self.change.journal[self._start :]
        own = (e for e in journal if isinstance(e, Counted) or e.place.collection != TABLES.name)
        done = undo_of(own, keep_added=LOG.name)
        if self.can_be_undone and (done["edits"] or done["vitals"] or self._events):
            lines = (event_text(self, event) for event in self._events)
            label = self.label or next(filter(None, lines), "A change")
            add_step(self.change, self.id, self._events, self.record["round"], label, done)
        elif self._events:
            add_step(self.change, self.id, self._events, self.record["round"])


def fight_action(
    edit: Callable[Concatenate[FightEditor, P], None],
) -> Callable[Concatenate[str, P], Intent]:
    """Makes an action of a change to a fight. Its first argument is the fight's id."""
    return editing_action(FightEditor, edit)
