"""The differences between two versions of a record, which can be applied either way."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ui.state.formats.history_records import Edit
from ui.state.formats.untrusted import read_json, write_json


def differences(old: Any, new: Any, path: tuple[str, ...] = ()) -> Iterator[Edit]:
    for key in {**old, **new}:
        before, after = old.get(key), new.get(key)
        if before == after:
            continue
        if isinstance(before, dict) and isinstance(after, dict):
            yield from differences(before, after, (*path, key))
        else:
            texts = ["" if value is None else write_json([value]) for value in (before, after)]
            yield {"path": [*path, key], "before": texts[0], "after": texts[1]}


def backwards(edits: Iterable[Edit]) -> list[Edit]:
    return [{**edit, "before": edit["after"], "after": edit["before"]} for edit in edits]


def _with_edit(holder: Any, path: Sequence[str], text: str) -> Any:
    if not isinstance(holder, dict) or (len(path) > 1 and path[0] not in holder):
        return holder
    if len(path) > 1:
        return holder | {path[0]: _with_edit(holder[path[0]], path[1:], text)}
    match read_json(text or "[]"):
        case [value]:
            return holder | {path[0]: value}
    return {key: member for key, member in holder.items() if key != path[0]}


def with_edits(edits: Iterable[Edit], record: Any) -> Any:
    """Only what changes is copied. An edit to what another tab has removed is passed over."""
    for edit in edits:
        record = _with_edit(record, edit["path"], edit["after"])
    return record


def _value_at(holder: Any, path: Sequence[str]) -> list[Any]:
    for key in path:
        if not isinstance(holder, dict) or key not in holder:
            return []
        holder = holder[key]
    return [holder]


def without_edits(edits: Iterable[Edit], record: Any) -> Any:
    """Takes them back, except where a value has changed again since."""
    intact = (e for e in edits if _value_at(record, e["path"]) == read_json(e["after"] or "[]"))
    return with_edits(backwards(intact), record)
