"""The few rolls that are offered beside the tray."""

from rules.catalog import KINDS, game_of
from ui.state.formats.records import LogEntry
from ui.state.games import field_words
from ui.state.storage.collections import LOG
from ui.state.storage.records import Records
from ui.state.storage.store import RECENT

_MOST = 6


def can_be_repeated(entry: LogEntry) -> bool:
    """With no sheet, only the roll screen knows where a count of rolls has got to."""
    counts = any(field.counts_rolls for field in KINDS[entry["roll"]["kind"]].fields)
    return not entry["origin"]["via"] and not (counts and not entry["origin"]["sheet"])


def options_for_one_roll(entry: LogEntry) -> list[str]:
    """Such as "FOG boost d6", which a repeat would use, and pay for, again."""
    kind, fields = KINDS[entry["roll"]["kind"]], entry["roll"]["fields"]
    words = field_words(kind, fields)
    used = (field.label for field in kind.fields if field.once and field.name in fields)
    return [words[label] if words[label] in label else f"{label} {words[label]}" for label in used]


def _likeness(entry: LogEntry) -> tuple[object, ...]:
    """Rolls are alike if repeating either would make the same roll."""
    roll = entry["roll"]
    passing = {f.name for f in KINDS[roll["kind"]].fields if f.once or f.counts_rolls}
    fields = sorted(pair for pair in roll["fields"].items() if pair[0] not in passing)
    return (roll["kind"], entry["what"], roll["player"]["id"], *fields)


def recent_rolls(records: Records, game_id: str) -> list[tuple[str, LogEntry]]:
    """The latest of each, under a key. A repeat keeps its place, so the list holds still."""
    latest: dict[tuple[object, ...], LogEntry] = {}
    for entry in reversed(records.each(LOG, records.keys(LOG)[: 2 * RECENT])):
        if can_be_repeated(entry) and game_of(KINDS[entry["roll"]["kind"]]).id == game_id:
            latest[_likeness(entry)] = entry
    return [(repr(likeness), entry) for likeness, entry in reversed(latest.items())][:_MOST]
