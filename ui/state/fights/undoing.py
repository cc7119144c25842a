"""Taking back a step of a fight. Players act meanwhile, so it need not be the very last one."""

from collections.abc import Sequence
from functools import partial

from ui.state.formats.history_records import HistoryStep
from ui.state.formats.records import Aside, LogEntry, Origin
from ui.state.history import rewrite_step, step_ids
from ui.state.requests import OWED, group_of, reopen
from ui.state.storage.actions import Change, action
from ui.state.storage.collections import FIGHTS, HISTORY, LOG, REQUESTS
from ui.state.storage.records import Records
from ui.state.undo import take_back


def undoable_steps(records: Records, fight_id: str) -> list[HistoryStep]:
    """The latest first: any that players have made since the GM's own last, and then that one."""
    found = []
    for key in reversed(step_ids(records, fight_id)):
        step = records.get(HISTORY, key)
        if step and step["label"]:
            found.append(step)
            if not step["by_player"]:
                break
    return found


def step_to_undo(records: Records, fight_id: str) -> HistoryStep | None:
    return next(iter(undoable_steps(records, fight_id)), None)


def _touched(step: HistoryStep) -> set[tuple[str, ...]]:
    """The requests, and the members of combatants, that it changed."""
    paths = [edit["path"] for edit in step["undo"]["edits"]]
    requests = {tuple(path[:2]) for path in paths if path[0] == REQUESTS.name}
    return requests | {tuple(path) for path in paths if path[2:3] == ["combatants"]}


def _changes_the_scene(step: HistoryStep) -> bool:
    """Whether it moved the fight on, or changed who is seen in it. Later steps depend on that."""
    members = [e["path"][2:] for e in step["undo"]["edits"] if e["path"][0] == FIGHTS.name]
    moves_on = any(path in (["stage"], ["round"], ["phase"]) for path in members)
    own = [path[2:] for path in members if path[:1] == ["combatants"] and path[1:]]
    return moves_on or [] in own or ["hidden"] in own or ["gone"] in own


def undone_together(steps: Sequence[HistoryStep], step_id: str) -> list[HistoryStep]:
    """This one of the `undoable_steps` and the later ones that depend on it, the earliest first."""
    found: list[HistoryStep] = []
    for step in reversed(steps):
        depends = any(_changes_the_scene(each) or _touched(each) & _touched(step) for each in found)
        if step["id"] == step_id or depends:
            found.append(step)
    return found


def _undo(change: Change, step: HistoryStep) -> None:
    """Its rolls stay in the log, where they no longer count, and what was owed is owed again."""
    keys = {edit["path"][1] for edit in step["undo"]["edits"] if edit["path"][0] == REQUESTS.name}
    before = [request for key in keys if (request := change.find(REQUESTS, key))]
    take_back(change, step["undo"])
    change.remove(HISTORY, step["id"])
    for was in before:
        now, entry = change.find(REQUESTS, was["id"]), change.find(LOG, was["answer"])
        if not was["answer"] or (now and now["answer"] == was["answer"]):
            continue
        if now and not now["answer"] and now["state"] in OWED:
            change.edit(REQUESTS, now["id"], partial(reopen, answer=was["answer"]))
        # One that the fight only borrowed from the log has gone back to how it was.
        if entry and not entry["aside"] and group_of(entry["roll"]["request"]):
            origin = entry["origin"] | {"paid": {}}  # the undo has returned it
            change.replace(LOG, entry["id"], partial(_as_undone, origin))
            _forget_its_cost(change, step["id"], entry["id"])


def _forget_its_cost(change: Change, undone_id: str, entry_id: str) -> None:
    """A later step has it too, if it was returned and then charged again."""
    later = (key for key in step_ids(change.records, group_of(undone_id)) if key > undone_id)
    for step in filter(None, (change.find(HISTORY, key) for key in later)):
        events = [e for e in step["events"] if not (e["kind"] == "spent" and e["roll"] == entry_id)]
        rewrite_step(change, step, step | {"events": events})


def _as_undone(origin: Origin, entry: LogEntry) -> LogEntry:
    return entry | {"origin": origin, "aside": Aside.UNDONE}


@action
def undo_step(change: Change, fight_id: str, step_id: str) -> None:
    """Does nothing for a step that the GM has since gone on from, as another tab may have."""
    for step in reversed(undone_together(undoable_steps(change.records, fight_id), step_id)):
        _undo(change, step)
