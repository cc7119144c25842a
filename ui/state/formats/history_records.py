"""Today's shape of a step in a fight's or a table's history. See docs/formats.md first."""

from typing import TypedDict

from ui.state.formats.change_records import Amendment
from ui.state.formats.events import Event
from ui.state.formats.untrusted import require

NUMBER_DIGITS = 6


class Edit(TypedDict):
    """One value before and after, each as JSON in a list, or empty where there was none."""

    path: list[str]
    before: str
    after: str


class UndoneChange(Amendment):
    sheet: str


class Undo(TypedDict):
    """What an action did, in a form that can be taken back."""

    edits: list[Edit]  # each path starts with a collection and a key
    changes: list[UndoneChange]  # to characters, as they stood before it


class HistoryStep(TypedDict):
    """The events of one action. Its id is `GROUP.NUMBER.UNIQUE`, and the number gives the order."""

    id: str
    time: int  # 0 for one from before times were kept
    round: int
    label: str  # for the Undo button; empty where it cannot be undone
    by_player: bool  # from their own device
    only_for: list[str]  # the seats that are told of it, which may be the GM's alone. Empty for all
    events: list[Event]
    undo: Undo


def nothing_to_undo() -> Undo:
    return {"edits": [], "changes": []}


def number_of(step_id: str) -> int:
    return int(step_id.split(".")[1])


def check_history_step(step: HistoryStep) -> None:
    _, number, *_ = f"{step['id']}.".split(".")
    require(number.isdigit(), "A step’s id is not valid.")
    require(all(len(edit["path"]) > 1 for edit in step["undo"]["edits"]), "A step is damaged.")
