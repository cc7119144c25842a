"""Finds rolls in a log that may be far too long to hold or to decode."""

import re
import time
from collections.abc import AsyncIterator, Callable
from functools import cache, lru_cache

from rules.catalog import KINDS, game_of
from rules.fields import Choice
from rules.wording import folded, unaccented
from ui.state.formats.records import Call, LogEntry, RollRecord
from ui.state.log.wording import ASIDE_TEXTS, CARRIERS, SOURCES, chat_text, numbers_text
from ui.state.storage.collections import LOG
from ui.state.storage.progress import Progress
from ui.state.storage.store import RECENT, SEARCHED_BACK, Store

PAGE = 25
_QUARTER_HOUR = 15 * 60 * 1000  # every time zone starts its day on one
_KIND, _TIME = re.compile(r'"kind":"([^"]*)"'), re.compile(r'"time":(\d{1,13})')


@cache
def _unstored_words(kind_id: str) -> str:
    """What a row of this kind may show that its stored text lacks."""
    kind = KINDS[kind_id]
    words = [
        game_of(kind).title,
        kind.title,
        *SOURCES.values(),
        *CARRIERS.values(),
        *ASIDE_TEXTS.values(),
        "against GM's ruling rolled 0 1",
    ]
    for field in kind.fields:
        words.append(field.label)
        words += [field.none, *field.options.values()] if isinstance(field, Choice) else []
    return folded(" ".join(words))


@lru_cache(maxsize=100)
def _day_words(quarter: int) -> str:
    moment = time.localtime(quarter * _QUARTER_HOUR // 1000)
    day, month, year = moment.tm_mday, moment.tm_mon, moment.tm_year
    padded = time.strftime("%A %B %Y-%m-%d %d/%m/%Y %m/%d/%Y %d.%m.%Y", moment)
    return f"{padded} {day}/{month}/{year} {month}/{day}/{year} {day}.{month}.{year}".casefold()


def _shown_words(entry: LogEntry) -> str:
    kind = KINDS[entry["roll"]["kind"]]
    day = _day_words(entry["time"] // _QUARTER_HOUR)
    numbers = re.sub(r"(?:^|, )[^:,]*: ", " ", numbers_text(entry))
    terms = " ".join(each["label"] for each in entry["shown"]["terms"])
    words = f"{chat_text(entry)} {game_of(kind).title} {kind.title} {numbers} {terms} {day}"
    return unaccented(folded(words))


def _might_match(text: str, stems: list[str]) -> bool:
    """Decoding is the slow part, so most rows are turned away by a look at their stored text."""
    kind, when = _KIND.search(text), _TIME.search(text)
    if not kind or not when or kind[1] not in KINDS:
        return True
    day = _day_words(int(when[1]) // _QUARTER_HOUR)
    known = f"{unaccented(text.casefold())} {_unstored_words(kind[1])} {day}"
    return all(stem in known for stem in stems)


async def matching(
    store: Store, progress: Progress, search: str = ""
) -> AsyncIterator[tuple[LogEntry, str]]:
    """Each with its stored text, newest first."""
    words = [word.rstrip(",;:") for word in unaccented(folded(search)).split()]
    stems = [max(re.findall(r"\w*", word), key=len) for word in words]
    async for key, text in store.scan(LOG.name, PAGE + 1):
        if not words or _might_match(text, stems):
            entry = store.decode(LOG, key, text)
            shown = _shown_words(entry) if entry and words else ""
            if entry and all(word in shown for word in words):
                yield entry, text
        await progress.advance(1)
        if progress.done == SEARCHED_BACK and not progress.total:
            progress.report()
            progress.total = await store.database.count(LOG.name)  # slow, so not before the newest


async def find_page(
    store: Store,
    progress: Progress,
    count: int,
    search: str = "",
    on_found: Callable[[list[str]], None] = lambda ids: None,
) -> list[str]:
    """The ids of the first `count`, which the store then holds. A search reports each at once."""
    found: dict[str, str] = {}

    def held() -> list[str]:
        store.recall(found)
        return list(found)

    async for entry, text in matching(store, progress, search):
        found[entry["id"]] = text
        if len(found) == count:
            break
        if search and progress.done > RECENT:
            on_found(held())
    store.recalled.clear()  # of earlier pages, which pile up while rolls arrive
    return held()


async def recall_answers(store: Store, call: Call) -> None:
    ids = [step["id"] for step in call["steps"]]
    await store.find_rolls(lambda key, text: any(each in text for each in ids))


async def recall_rolls(store: Store, rolls: list[RollRecord]) -> None:
    ids = tuple(roll["id"] for roll in rolls)
    await store.find_rolls(lambda key, text: key.endswith(ids))
