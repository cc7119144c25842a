"""A kind of roll is a subclass of `Roll`; a checked roll is an instance of it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Self

from .chances import Odds
from .consequences import Consequence, When
from .counting import Spread, count_scores
from .errors import RollError, quoted
from .faces import Slot, draw, read_faces
from .fields import Field, Values
from .result import Die, DieUse, Facts, Outcome, Part, Result, Score, TargetResult
from .targets import Target, Targets
from .wording import number, sentence

MAX_FIELD_TEXT = 6000


class Reading(str):
    """A line of a guide that is our choice, where the game leaves the point open."""

    __slots__ = ()


class Roll:
    """A subclass declares a kind of roll. An instance is one such roll, with checked fields."""

    id: ClassVar[str]
    title: ClassVar[str]  # "Skill roll"
    tab: ClassVar[str]  # "Skill"
    asked_as: ClassVar[str] = ""  # what follows "Roll" in a call that names nothing more
    fields: ClassVar[tuple[Field[Any], ...]]
    guide: ClassVar[tuple[str, ...]] = ()
    target_field: ClassVar[Targets | None] = None
    may_be_secret: ClassVar[bool] = False
    several_rollers: ClassVar[bool] = False  # a group may each roll against the same target
    spoken_fields: ClassVar[tuple[Field[Any], ...]] = ()  # what a player says aloud
    damage_label: ClassVar[str] = ""  # for an attack: what the game calls the harm of a hit
    die_uses: ClassVar[Mapping[str, DieUse]] = {"dropped": DieUse.DROPPED}  # by role
    odds_library: ClassVar[str] = ""  # must be loaded before `odds` is called

    outcomes: tuple[Outcome, ...] = ()  # worst to best
    slots: tuple[Slot, ...]
    fixed: tuple[Die, ...] = ()  # numbers that stand in for a die
    name = ""  # more exact than the title, where the fields allow

    def __init__(self, values: Values) -> None:
        self.values = values
        self.targets = self.target_field.of(values) if self.target_field else ()

    # What a kind declares.

    def score(self, faces: Sequence[int]) -> Score:
        """What these faces come to. A plain `(total, face)` pair is read as a `Score`."""
        raise NotImplementedError

    def judge(self, score: Score, target: int) -> Outcome:
        raise NotImplementedError

    def settle(self, score: Score) -> Outcome | None:
        """The outcome that holds whatever the target is."""
        return None

    def roles(self, faces: Sequence[int]) -> Sequence[str]:
        return [""] * len(faces)

    def facts(self, score: Score, dice: Sequence[Die]) -> Facts:
        return {}

    def cost_facts(self, dice: Sequence[Die]) -> Facts:
        """The facts that come from dice which decide nothing, such as a stake."""
        return {}

    def parts(self, dice: Sequence[Die]) -> Sequence[Part]:
        """The terms that add up to the total."""
        return ()

    def consequences(self, score: Score, facts: Facts) -> list[Consequence]:
        """All that may follow, on any outcome."""
        return [Consequence(text) for text in self.tell_facts(facts)] + [
            Consequence(text, When.SUCCESS if each.success else When.FAILURE, outcome=each.name)
            for each in self.outcomes
            if (text := self.tell_next(score, each))
        ]

    def next_texts(self) -> Mapping[str, str]:
        """The fields that making this roll changes for the next one."""
        return {}

    def tell_sum(self, score: Score, dice: Sequence[Die]) -> str:
        return f"Total {number(score.total)}"

    def tell_verdict(self, score: Score, target: int, outcome: Outcome) -> str:
        """What follows "12, which", such as "beats DL 9"."""
        return f"{'succeeds' if outcome.success else 'fails'} against {number(target)}"

    def tell_open(self, score: Score) -> str:
        """What follows "12:" when there is no target."""
        return ""

    def tell_next(self, score: Score, outcome: Outcome) -> str:
        """What this outcome allows or brings about."""
        return ""

    def tell_facts(self, facts: Facts) -> Sequence[str]:
        return ()

    def tell_option(self, field: str, option: str) -> str:
        """What a one-roll option gives and costs, shown beside its change to the odds."""
        return ""

    def presumed(self) -> Mapping[str, str]:
        """The spoken fields that need not be asked of a roller whose numbers are known."""
        return {}

    def complete(self, said: Values) -> Values:
        """What was said aloud, with whatever goes without saying."""
        return said

    def why_misheard(self, score: Score) -> str:
        """Why a result that was said aloud looks misheard, if it does."""
        return ""

    @classmethod
    def from_spoken(cls, values: Values, said: Values) -> tuple[Self, Score]:
        """The roll and score behind a result that was said aloud."""
        return cls(values), Score(said["total"], said["face"])

    def chart_columns(self) -> tuple[str, Mapping[int, Target]]:
        """The field that the odds chart varies, and the target that each value of it gives."""
        field = self.target_field.name if self.target_field else ""
        return field, {value: Target(value) for value in self.spread.deciding_targets()}

    # What follows from that, for every kind.

    @classmethod
    def check(cls, given: Iterable[tuple[str, object]]) -> Self:
        return cls(read_fields(cls.fields, given))

    @property
    def texts(self) -> dict[str, str]:
        return {f.name: f.write(self.values[f.name]) for f in self.fields if f.name in self.values}

    @cached_property
    def _ways(self) -> Counter[Score]:
        return count_scores(self.slots, self.score)

    @property
    def spread(self) -> Spread:
        # Not cached, since that would leave a reference cycle behind at every redraw.
        return Spread(self, self._ways)

    def odds(self) -> Odds:
        targets = self.targets or self.chart_columns()[1].values()
        return Odds(self.id, tuple(map(self.spread.against, targets)), self.spread.totals())

    def throw(self, given: Sequence[int | str] | None = None) -> tuple[Score, tuple[Die, ...]]:
        sides = [slot.sides for slot in self.slots]
        faces = tuple(map(draw, sides)) if given is None else read_faces(self.slots, given)
        return Score(*self.score(faces)), tuple(map(Die, sides, faces, self.roles(faces)))

    def resolve(self, given: Sequence[int | str] | None = None) -> Result:
        return self.conclude(*self.throw(given))

    def conclude(self, score: Score, dice: tuple[Die, ...] = ()) -> Result:
        total, whole = score.total, bool(dice) and len(dice) == len(self.slots)
        why = self.tell_sum(score, dice) if whole else Roll.tell_sum(self, score, dice)
        settled, facts = self.settle(score), self.facts(score, dice)
        consequences = self.consequences(score, facts)

        def following(outcome: Outcome) -> list[str]:
            conditional = (each for each in consequences if each.when != When.ALWAYS)
            return [
                each.text for each in conditional if each.follows(outcome.name, outcome.success)
            ]

        results, verdict = [], ""
        for value, name in self.targets:
            outcome = self.judge(score, value)
            verdict = sentence(self.tell_verdict(score, value, outcome))
            own_why, note = f"{number(total)} {verdict}", " ".join(following(outcome))
            results.append(TargetResult(value, name, outcome.success, outcome.name, own_why, note))
        if len(results) == 1:
            why = f"{why}, which {verdict}"
        else:
            unjudged = "" if results else self.tell_open(score)
            why = sentence(f"{why}: {unjudged}" if unjudged else why)
        notes = [each.text for each in consequences if each.when == When.ALWAYS]
        if settled and not results:
            notes += following(settled)
        settled_name = settled.name if settled else None
        return Result(self.id, dice, total, tuple(results), settled_name, why, tuple(notes), facts)


Kind = type[Roll]


def read_fields(fields: Sequence[Field[Any]], given: Iterable[tuple[str, object]]) -> Values:
    """Check named input against the fields. Blank input counts as absent."""
    known = {field.name: field for field in fields}
    values: dict[str, Any] = {}
    seen: set[str] = set()
    for key, raw in given:
        name = key.strip().lower()
        if name not in known:
            raise RollError(f"{quoted(key)} is not a field here. Use {', '.join(known)}.")
        if name in seen:
            raise RollError("It is given twice.", name)
        seen.add(name)
        items = raw if isinstance(raw, list | tuple) else [] if raw is None else [raw]
        text = ",".join(map(str, items)).replace("\ufeff", "").strip()
        if len(text) > MAX_FIELD_TEXT:
            raise known[name].refuse(text)
        if text:
            values[name] = known[name].parse(text)
    for name in values:
        if (when := known[name].when) and values.get(when[0]) != when[1]:
            raise RollError(f"It applies only with {when[0]}={when[1]}.", name)
    return values
