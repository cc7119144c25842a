"""Changes a fight within one action. All that it does becomes one step of the fight's history."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from ui.state.fights.reading import FightReader, is_unfinished
from ui.state.fights.story import event_text
from ui.state.formats.change_records import ChangeResult, CharacterChange, does_anything, result_of
from ui.state.formats.events import Event, Remark
from ui.state.formats.fight_records import Combatant, Fight, Stage
from ui.state.formats.ids import derived_id
from ui.state.formats.request_records import Hit, Request, State
from ui.state.formats.table_records import GM
from ui.state.history import new_step
from ui.state.open_table import are_all_closed
from ui.state.sheets.changes import change_character
from ui.state.sheets.ledger import Ledger
from ui.state.storage.actions import Change, Intent
from ui.state.storage.collections import FIGHTS, HISTORY, LOG, REQUESTS
from ui.state.storage.editor import RecordEditor, editing_action
from ui.state.storage.edits import differences
from ui.state.undo import undo_of

P = ParamSpec("P")
_CHANGES_KEPT = 12  # by a combatant, of which a fight may have many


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
        self._ids, self.by_player = 0, False
        self.corrects_the_past = False
        self.label, self.can_be_undone = "", self.record["stage"] != Stage.PREPARED

    def note(self, event: Event) -> None:
        if self.record["stage"] != Stage.PREPARED:
            self._events.append(event)

    @property
    def is_unseen(self) -> bool:
        """Whether it is being run while the GM's tables are closed, so that no player is told."""
        return are_all_closed(self.change, self.game.id)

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

    def withdraw(self, key: str) -> None:
        """Stops asking for a roll, for good."""
        self.editing_request(key)["state"] = State.WITHDRAWN
        self.forget_lapse(key)

    def forget_lapse(self, key: str) -> None:
        """For a request that has been settled in some other way since it was dropped."""
        for who, data in self.record["combatants"].items():
            if key in data["lapsed"]:
                self.editing(who)["lapsed"].remove(key)

    def forget(self, key: str) -> None:
        """For a combatant whose sheet has changed."""
        self._known.pop(key, None)

    def put_on_combatant(
        self, key: str, made: CharacterChange, was: ChangeResult | None = None
    ) -> ChangeResult:
        who, data = self.get(key), self.editing(key)
        if not (does_anything(made) or was or made["id"] in data["changes"]):
            return result_of()
        data["values"] |= who.wounds
        return Ledger(self.game.id, data, who.sheet, _CHANGES_KEPT).put(made, was or result_of())

    def affect(
        self, key: str, made: CharacterChange, was: ChangeResult | None = None
    ) -> ChangeResult:
        """Records a change on a character's sheet, or else on the combatant itself."""
        who = self.find(key)
        if not who or (who.has_own_vitals and who.data["gone"]):
            return result_of()
        if who.has_own_vitals:
            return self.put_on_combatant(key, made, was)
        self.forget(key)
        return change_character(self.change, who.data["sheet"], made, was)

    def _note_lapse(self, was: Request, now: Request) -> None:
        """If a hit or a roll is dropped because someone in it fell, they remember it."""
        is_unrolled = now["state"] == State.WITHDRAWN and was["state"] != State.WITHDRAWN
        is_unapplied = was["follows"]["hit"] == Hit.WAITING and now["follows"]["hit"] != Hit.WAITING
        if (is_unrolled or is_unapplied) and self.record["stage"] != Stage.ENDED:
            both = map(self.find, (now["follows"]["target"], now["follows"]["attacker"]))
            if fallen := next((each for each in both if each and each.fallen), None):
                self.editing(fallen.id)["lapsed"].append(now["id"])

    def _resume_lapsed(self) -> None:
        """For anyone who turns out not to have fallen. One who is healed has missed them."""
        for who, data in self.record["combatants"].items():
            if not (data["lapsed"] and self.is_standing(who)):
                continue
            keys, data["lapsed"] = data["lapsed"], []
            resumed = filter(self.request, keys if self.corrects_the_past else ())
            for request in map(self.editing_request, resumed):
                if request["state"] == State.WITHDRAWN and not request["answer"]:
                    request["state"] = State.OPEN
                elif request["follows"]["hit"] == Hit.NONE:
                    request["follows"]["hit"] = Hit.WAITING

    def _save_requests(self) -> None:
        self._resume_lapsed()
        for request in list(self._updated_requests()):
            self._note_lapse(self.request(request["id"]) or request, request)
            stored = self.change.find(REQUESTS, key := request["id"])
            if not stored:
                self.change.add(REQUESTS, request)
            elif edits := list(differences(stored, request)):
                self.change.apply(REQUESTS, key, edits)
            if not is_unfinished(request):
                del self.record["waiting"][key]

    def _tell_who_stands_again(self) -> None:
        """The blow that felled them may be a later one than is corrected, and is still told."""
        before = FightReader.of(self.records, self.id)
        for each in self.standing():
            if (was := before.find(each.id)) and was.fallen:
                self.note(Remark(kind="stands", who=each.id, what=""))

    def save(self) -> None:
        if self.corrects_the_past:
            self._tell_who_stands_again()
        self._save_requests()
        super().save()
        done = undo_of(self.change.journal[self._start :], keep_added=LOG.name)
        can_be_undone = self.can_be_undone and (done["edits"] or done["changes"] or self._events)
        if not (can_be_undone or self._events):
            return
        step = new_step(self.change, self.id, self._events)
        step.update({"round": self.record["round"], "by_player": self.by_player})
        step["only_for"] = [GM] if self.is_unseen else []
        if can_be_undone:
            lines = (event_text(self, event) for event in self._events)
            step.update(
                {"label": self.label or next(filter(None, lines), "A change"), "undo": done}
            )
        self.change.add(HISTORY, step)


def fight_action(
    edit: Callable[Concatenate[FightEditor, P], None],
) -> Callable[Concatenate[str, P], Intent]:
    """Makes an action of a change to a fight. Its first argument is the fight's id."""
    return editing_action(FightEditor, edit)
