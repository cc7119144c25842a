"""Which of a feed's beats are on the stage: the latest, or all that have just come together."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from rules.wording import counted
from ui.state.formats.beats import Beat, Moment
from ui.state.formats.ids import derived_id
from ui.state.formats.records import LogEntry
from ui.state.formats.view_records import FeedItem, ItemKind, is_private_word
from ui.state.log.beats import beat_text, is_a_roll

MOST_ROLLS = 8  # at once. Someone who missed more gets the latest, and a summary
_MOST_ASIDES = 3
_MOST_SUMMED_UP = 4
_ENDINGS = (Moment.VICTORY, Moment.OVER)
# The later one takes the stage from an earlier one that comes with it.
_GRAND = (Moment.BEGINS, Moment.APPEARS, Moment.LIMIT, Moment.DYING, Moment.DEATH, *_ENDINGS)
_SPOKEN = (ItemKind.SAID, ItemKind.WORD)


class Told(NamedTuple):
    """One beat of a feed. Words and calls have one too, with nothing in it."""

    key: str
    item: FeedItem
    beat: Beat
    entry: LogEntry | None = None  # its roll, where this device may know all of it

    @property
    def mark(self) -> str:
        """It changes when there is something new to show."""
        return derived_id(self.key, self.beat["headline"] if is_a_roll(self.beat) else "")[:6]

    @property
    def is_grand(self) -> bool:
        """Whether it is a moment that takes the whole stage."""
        joins_the_party = self.beat["moment"] == Moment.APPEARS and self.beat["who"]["id"]
        return not (is_a_roll(self.beat) or joins_the_party) and self.beat["moment"] in _GRAND

    @property
    def is_an_ending(self) -> bool:
        return self.beat["moment"] in _ENDINGS

    @property
    def starts_afresh(self) -> bool:
        """Whether it clears the stage. Anything else is added to what is there."""
        is_spoken = self.item["kind"] in (*_SPOKEN, ItemKind.CALL)
        return is_a_roll(self.beat) or self.is_grand or is_spoken


class Scene(NamedTuple):
    moment: Told | None
    lead: Told | None
    others: list[Told]  # rolls
    left_out: int  # more rolls, for which there is no room
    asides: list[Told]
    words: str

    @property
    def rolls(self) -> list[Told]:
        return [self.lead, *self.others] if self.lead else self.others

    @property
    def is_empty(self) -> bool:
        return not (self.moment or self.rolls or self.asides or self.words)


def is_for_the_stage(item: FeedItem) -> bool:
    """A private line has a place of its own."""
    kinds = (ItemKind.ROLL, ItemKind.BEATS, ItemKind.CALL, *_SPOKEN)
    return item["kind"] in kinds and not is_private_word(item)


def latest_of(feed: Sequence[Told]) -> list[Told]:
    """The last thing that cleared the stage, with all that came with it or after it."""
    starts = [each for each in feed if each.starts_afresh]
    if not starts:
        return []
    first = next(place for place, each in enumerate(feed) if each.item is starts[-1].item)
    return list(feed[first:])


def with_news(staged: Sequence[Told], news: Sequence[Told]) -> list[Told]:
    """What is on the stage once these have come."""
    starts = [n for n, each in enumerate(news) if each.beat["moment"] == Moment.BEGINS]
    keys, news = {each.key for each in staged}, news[max(starts, default=0) :]
    arrivals = [each for each in news if each.key not in keys]
    if not any(each.starts_afresh for each in arrivals):
        return [*staged, *arrivals]
    rolls = [each for each in news if is_a_roll(each.beat)]
    rounds = {each.item["round"] for each in rolls} - {0}
    is_too_much = len(rolls) > MOST_ROLLS or len(rounds) > 2
    return latest_of(news) if is_too_much or any(e.is_an_ending for e in news) else list(news)


def _concern(told: Told, own: Container[str]) -> tuple[bool, bool, bool, int]:
    """How much a roll matters to whoever plays these characters."""
    beat = told.beat
    is_mine = beat["who"]["id"] in own or beat["whom"]["id"] in own
    hurts = is_mine and beat["tone"] in ("bad", "worst")
    return is_mine, hurts, bool(beat["moment"]), len(beat["damage"])


def _gravity(told: Told, own: Container[str]) -> tuple[bool, bool, int]:
    is_mine = told.beat["who"]["id"] in own
    return told.is_an_ending, is_mine, _GRAND.index(told.beat["moment"])


def _has_passed(told: Told, later: Sequence[Told]) -> bool:
    """Whether it told of someone who was dying or dead, and who has since been spared."""
    helped = (each.beat["who"] for each in later if each.beat["tone"] == "good")
    is_grave = told.is_grand and told.beat["moment"] in (Moment.DYING, Moment.DEATH)
    return is_grave and told.beat["who"] in helped


def scene_of(staged: Sequence[Told], own: Container[str]) -> Scene:
    """`own` has the ids of the characters that are played on this device."""
    staged = [each for n, each in enumerate(staged) if not _has_passed(each, staged[n:])]
    rolls = [each for each in staged if is_a_roll(each.beat)]
    grand = [each for each in staged if each.is_grand]
    moment = max(reversed(grand), key=lambda each: _gravity(each, own), default=None)
    has_come_to_blows = rolls or any(each.beat["tone"] for each in staged)
    if moment and moment.beat["moment"] == Moment.BEGINS and has_come_to_blows:
        moment = None
    lead = max(reversed(rolls), key=lambda each: _concern(each, own), default=None)
    if lead and rolls[1:] and not _concern(lead, own)[0]:
        lead = None
    others = [each for each in rolls if each is not lead]
    kept = sorted(others, key=lambda each: not _concern(each, own)[0])[: MOST_ROLLS - bool(lead)]
    asides = [e for e in staged if e.beat["headline"] and not is_a_roll(e.beat) and e is not moment]
    asides = [each for each in asides if each.beat["moment"] != Moment.BEGINS]
    spoken = [e.item for e in staged if e.item["kind"] in _SPOKEN]
    # Results in words would only repeat the dice that came with them.
    said = [item for item in spoken if item["kind"] == ItemKind.SAID or not rolls]
    return Scene(
        moment,
        lead,
        [each for each in others if each in kept],
        len(others) - len(kept),
        asides if moment and moment.is_an_ending else asides[-_MOST_ASIDES:],
        "\n".join(said[-1]["lines"]) if said else "",
    )


def summary_of(missed: Sequence[Told], own: Container[str]) -> str:
    """Of what came while someone was away, and is not on the stage."""
    rolls = [each for each in missed if is_a_roll(each.beat)]
    notable = [
        each
        for each in missed
        if each.beat["headline"] and each.beat["moment"] not in (Moment.SURVIVES, Moment.GAIN)
        if not is_a_roll(each.beat) or _concern(each, own)[0]
    ][-_MOST_SUMMED_UP:]
    unsaid = len([each for each in rolls if each not in notable])
    lines = [beat_text(each.beat) for each in notable]
    if unsaid:
        lines.append(f"{counted(unsaid, 'other roll' if lines else 'roll')}.")
    return " ".join(lines)


def since_the_end(feed: Sequence[Told]) -> list[Told]:
    """From the end of a fight, until the next call or fight. Empty at any other time."""
    for place in reversed(range(len(feed))):
        if feed[place].is_an_ending:
            return list(feed[place:])
        if feed[place].item["kind"] == ItemKind.CALL or feed[place].is_grand:
            break
    return []
