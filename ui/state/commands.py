"""What a person may do in play. `ui.state.play.submit` carries each one out."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypedDict

from rules.binding import NOTHING
from ui.state.formats.beats import ThrownDie
from ui.state.formats.change_records import Deed, How, Thing
from ui.state.formats.records import Player, Ruling, Step, Via
from ui.state.formats.request_records import Decision
from ui.state.rolling.throwing import NewRoll


class Sender(NamedTuple):
    """Where a command came from. A tap has a `table` only on a seated player's device."""

    via: Via = Via.HERE
    table: str = ""
    seat: str = ""
    number: int = 0  # of the command, among that seat's


class Attack(TypedDict):
    """One attack as the GM has set it up."""

    attacker: str
    target: str
    move: str
    number: str  # to roll against, in place of the one on a sheet
    damage: str  # where the roll does not give it
    damage_dice: list[ThrownDie]
    reaction: str  # the key of the offer that it takes up
    half: bool  # a target who resists it still takes half


class RolledAttack(TypedDict):
    """An attack, with the roll that was made for it on this device if one was."""

    attack: Attack
    rolls: list[NewRoll]


class Aim(NamedTuple):
    """Whom a seated player attacks, with which chance to act, and when they rolled."""

    foe: str = ""
    round: int = 0  # in which it was rolled, if that is known
    reaction: str = ""  # its name, if it is one
    # The fight that their device showed, or "" for none. None if `foe` says, or nothing does.
    fight: str | None = None

    @property
    def says_which_chance(self) -> bool:
        """Or else it may be a turn or a Reaction."""
        return bool(self.foe and self.round)

    def may_be_in(self, fight_id: str) -> bool:
        return self.fight in (None, fight_id)


class Rolls(NamedTuple):
    """Dice were rolled, or a result was said. Each roll names the request that it answers."""

    rolls: Sequence[NewRoll]
    aim: Aim = Aim()
    number: int = 0  # among a seated player's rolls


class Attacks(NamedTuple):
    """The GM has combatants attack. Those `resting` were left out, and will be next time."""

    fight: str
    attacks: Sequence[RolledAttack]
    resting: Sequence[str] = ()


class UseMove(NamedTuple):
    """A seated player uses a move that its targets roll against, such as a spell."""

    character: str  # its key at their seat
    round: int
    move: str
    damage: str
    half: bool
    foes: Sequence[str]
    damage_dice: Sequence[ThrownDie] = ()
    number: str = ""  # that they roll against, as the sheet had it at that moment


class Act(NamedTuple):
    """Damages, heals or gives a condition to all of its targets, or to none of them.

    The targets are combatants or, with no `fight`, sheets. A seated player's waits for the GM.
    """

    fight: str
    targets: Sequence[str]
    deed: Deed
    actor: str = ""  # whose action it is: a combatant, or the key of a seated player's character
    round: int = 0
    parts: Mapping[str, str] = NOTHING  # by target: the body part that is hit, or what heals
    ability: str = ""  # the roll in the log that paid for it


class AskForRoll(NamedTuple):
    """The GM asks combatants for any roll. The deed is done to each who fails it."""

    fight: str
    rollers: Sequence[str]
    step: Step
    deed: Deed


class Pass(NamedTuple):
    """A seated player will not make a roll, or will after all."""

    ticket: str
    passed: bool = True


class Propose(NamedTuple):
    """A seated player would make a roll with other picks, such as another skill."""

    ticket: str
    picks: dict[str, str]
    how: str


class Decide(NamedTuple):
    """The GM's answer to a proposal. Any `fields` are a target for that player alone."""

    request: str
    decision: Decision
    fields: Mapping[str, str] = NOTHING
    target_ids: Sequence[str] = ()


class Say(NamedTuple):
    """The GM's line to these seats or, with none, to all. `entry` is a roll that it follows."""

    table: str
    text: str
    seats: Sequence[str] = ()
    entry: str = ""


class Declare(NamedTuple):
    """A seated player chooses a character's sort of turn for a round."""

    character: str
    round: int
    speed: str
    fight: str = ""


class TakeStance(NamedTuple):
    """A seated player takes up one of the game's stances, such as Blocking, or drops it."""

    character: str
    stance: str
    on: bool
    number: int = 0  # for one that has a number
    fight: str = ""


class Forgo(NamedTuple):
    """A seated player does no more with a character's turn, or lets their Reaction go."""

    character: str
    round: int
    reaction: bool
    fight: str = ""


class Reply(NamedTuple):
    """A seated player's one answer to a line that the GM told them in private."""

    line: str  # its key in the feed
    text: str


class Play(NamedTuple):
    """A seated player takes up a character, or puts one aside."""

    character: str  # its key or, on their own device, its sheet's id
    name: str
    playing: bool = True
    lost: bool = False  # their device lacks its sheet, and asks for the GM's


class Claim(NamedTuple):
    """A newcomer says that another seat is theirs, from an earlier device. The GM decides."""

    seat: str


class TakeAnswer(NamedTuple):
    """The GM has a roll count that was set aside, in place of any that stands."""

    entry: str
    as_well: bool = False  # for a second attack in one turn: the first stands too


class RemoveAnswer(NamedTuple):
    """The GM takes an answer off a call's board, and asks for it again."""

    entry: str


class UseRoll(NamedTuple):
    """The GM takes a roll from the log as this player's, for a call's step or else the fight."""

    entry: str
    player: Player
    step: str = ""


class Rule(NamedTuple):
    entry: str
    rulings: dict[str, Ruling]


class Retarget(NamedTuple):
    entry: str
    fields: dict[str, str]
    target_ids: list[str]


class Refund(NamedTuple):
    entry: str


class DeleteRoll(NamedTuple):
    entry: str


class ChangeVitals(NamedTuple):
    """Adds to, sets or refills one vital on each sheet. Damage and healing are an `Act`."""

    sheets: Sequence[str]
    how: How
    key: str
    amount: int = 0


class Give(NamedTuple):
    """The GM gives each of these characters experience, a thing, or both."""

    sheets: Sequence[str]
    experience: int
    things: Sequence[Thing]


FightersCommand = UseMove | Act | Declare | TakeStance | Forgo
PlayersCommand = FightersCommand | Rolls | Pass | Propose | Play | Claim | Reply
GmsCommand = Attacks | AskForRoll | UseRoll | TakeAnswer | RemoveAnswer | Decide | Say | Give
Command = PlayersCommand | GmsCommand | Rule | Retarget | Refund | DeleteRoll | ChangeVitals


def new_attack(
    attacker: str,
    target: str,
    move: str = "",
    number: str = "",
    damage: str = "",
    reaction: str = "",
) -> Attack:
    return Attack(
        attacker=attacker,
        target=target,
        move=move,
        number=number,
        damage=damage,
        damage_dice=[],
        reaction=reaction,
        half=False,
    )
