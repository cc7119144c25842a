"""What happened in fights and at tables: steps of events, in one sequence on the GM's device."""

from collections.abc import Iterable

from ui.state.formats.events import Event, request_in
from ui.state.formats.history_records import (
    NUMBER_DIGITS,
    HistoryStep,
    nothing_to_undo,
    number_of,
)
from ui.state.formats.table_records import GM
from ui.state.storage.actions import Change
from ui.state.storage.collections import FIGHTS, HISTORY, TABLES
from ui.state.storage.edits import differences
from ui.state.storage.records import Records


def step_ids(records: Records | Change, group: str) -> list[str]:
    """Those of a fight or a table, the earliest first."""
    return records.keys(HISTORY, f"{group}.")


def latest_steps(records: Records, group: str, count: int) -> list[HistoryStep]:
    return records.each(HISTORY, step_ids(records, group)[-count:])


def rewrite_step(change: Change, step: HistoryStep, rewritten: HistoryStep) -> None:
    """Stores only what differs, so that another tab's edits to it survive."""
    if edits := list(differences(step, rewritten)):
        change.apply(HISTORY, step["id"], edits)


def step_id(group: str, number: int, unique: str) -> str:
    return f"{group}.{number:0{NUMBER_DIGITS}}.{unique}"


def feed_key(step: HistoryStep) -> str:
    """What a feed knows it by."""
    return f"{number_of(step['id'])}.{step['id'][-3:]}"


def last_number(change: Change) -> int:
    """The highest number that a step has had, even one that has since been deleted."""
    hosted = [table for table in change.all(TABLES) if table["members"]["seat"] == GM]
    told = (table["channel"]["relayed"] for table in hosted)
    opened = (table["opened_at"] for table in change.all(TABLES))
    groups = {*change.keys(FIGHTS), *change.keys(TABLES)} - change.records.unread
    latest = (key for group in groups for key in change.records.keys(HISTORY, f"{group}.")[-1:])
    added = (key for name, key in change.after if name == HISTORY.name)
    return max([0, *told, *opened, *map(number_of, (*latest, *added))])


def new_step(change: Change, group: str, events: list[Event]) -> HistoryStep:
    """The next step of a fight or a table. It is not added yet."""
    return HistoryStep(
        id=step_id(group, last_number(change) + 1, change.id),
        time=change.time,
        round=0,
        label="",
        by_player=False,
        only_for=[],
        events=events,
        undo=nothing_to_undo(),
    )


def _subject(event: Event) -> str:
    """Of the events with one subject, only the latest is true."""
    return event["kind"] if event["kind"] == "acts first" else request_in(event)


def current(steps: Iterable[HistoryStep]) -> list[tuple[HistoryStep, Event]]:
    """Each event with its step, less those that a later one about the same request replaces."""
    every = [(step, event) for step in steps for event in step["events"]]
    latest = {_subject(event): event for _, event in every}
    return [(step, e) for step, e in every if not _subject(e) or latest[_subject(e)] is e]
