"""How a game runs a fight. It subclasses `FightRules`, whose defaults give rows and rounds."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any, ClassVar, NamedTuple

from .binding import NOTHING, Option
from .fields import Field
from .kind import Kind
from .result import Facts
from .sheets import Sheet, Texts


class Side(StrEnum):
    PARTY = "party"
    FOES = "foes"

    @property
    def other(self) -> "Side":
        return Side.FOES if self is Side.PARTY else Side.PARTY

    @property
    def label(self) -> str:
        return "Players" if self is Side.PARTY else "Enemies"


class Lasts(StrEnum):
    PHASE = "phase"
    ROUND = "round"
    UNTIL_CLEARED = ""


class GameCondition(NamedTuple):
    """A condition that the game defines, such as Blocking."""

    key: str
    label: str
    lasts: Lasts = Lasts.UNTIL_CLEARED
    number: str = ""  # the label of a number that goes with it
    excludes: str = ""  # a condition that cannot be on beside it
    forbids: tuple[str, ...] = ()  # fields that its bearer may not use in a roll
    automatic: bool = False  # not offered until a roll has set it
    verb: str = ""  # labels the button, for a stance that players may take up themselves


OUT = GameCondition("out", "Out")
LEAVING = (OUT, GameCondition("fled", "Fled"), GameCondition("surrendered", "Surrendered"))


class Fighter(NamedTuple):
    """A sheet as it stands in a fight. `conditions` has each that is on, with its number."""

    sheet: Sheet
    conditions: Texts = NOTHING


class Phase(NamedTuple):
    """Part of a round. One with a `side` is skipped when nobody would act in it."""

    title: str
    side: Side | None = None
    speed: str = ""  # only those who declared it act
    declaring: bool = False


class Move(NamedTuple):
    """A way to attack. The attacker rolls `kind` or, if it is `resisted`, each victim does."""

    key: str
    name: str
    kind: Kind
    resisted: bool = False
    picks: Mapping[str, Option] = NOTHING
    fields: Texts = NOTHING
    allowed: Mapping[str, Sequence[str]] = NOTHING
    target: str = ""  # the number that a victim rolls against, if the sheet has it
    damage: str = ""


class ToHit(NamedTuple):
    """A number that an attack is rolled against, and the fields that its conditions bring."""

    target: int | None = None
    name: str = ""
    fields: Texts = NOTHING
    raised: int = 0  # what those fields add to it
    is_incomplete: bool = False  # its sheet may lack a part, so the GM's own number stands


class DeathRoll(NamedTuple):
    """A roll that a fighter must make to stay alive."""

    kind: Kind
    fields: Texts = NOTHING


class FightRules:
    """A game's fights. Each method is a pure function of what it is given."""

    conditions: ClassVar[tuple[GameCondition, ...]] = ()
    speeds: ClassVar[Mapping[str, str]] = {}  # the sorts of turn to declare; the first is usual
    initiative: ClassVar[Kind | None] = None  # a roll whose success has the players act first
    surprise: ClassVar[GameCondition | None] = None
    reaction_spent: ClassVar[GameCondition | None] = None
    experience_vital: ClassVar[str] = ""  # a vital whose rise is shared out as experience
    to_hit_label: ClassVar[str] = ""
    has_dying: ClassVar[bool] = False  # `death_roll` may give a roll
    condition_fields: ClassVar[
        tuple[Field[Any], ...]
    ] = ()  # what one may add to its bearer's rolls

    def phases(self, first: Side) -> Sequence[Phase]:
        return [Phase(f"{side.label}’ turn", side) for side in (first, first.other)]

    def moves(self, fighter: Fighter) -> Sequence[Move]:
        return ()

    def to_hit(self, fighter: Fighter, settings: Texts) -> Sequence[ToHit]:
        """The numbers that it can be attacked against. There is at least one, the usual one."""
        return [ToHit()]

    def has_died(self, fighter: Fighter) -> bool:
        """Whether its vitals alone say that it is dead."""
        return False

    def death_roll(self, fighter: Fighter) -> DeathRoll | None:
        """The roll that it needs to stay alive, if any.

        It is due when its side's phase ends, and whenever it takes more damage.
        """
        return None

    def conditions_after(self, roller: Fighter, kind: Kind, facts: Facts) -> Texts:
        """The conditions that a roll puts on its roller."""
        return {}

    def reactions(self, defender: Fighter, fields: Texts, facts: Facts, hit: bool) -> Sequence[str]:
        """The names of the reactions that an attack offers to its defender."""
        return ()

    def may_react(self, fighter: Fighter) -> bool:
        return False

    def damage_note(self, fields: Texts, outcome: str) -> str:
        """What the GM should know before the damage of a roll with these fields is applied."""
        return ""

    def example_foes(self) -> Sequence[tuple[Sheet, int]]:
        """Creatures with made-up numbers, and how many of each."""
        return ()
