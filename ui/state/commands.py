"""What a person may do in play. `ui.state.play.submit` carries each one out."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypedDict

from rules.binding import NOTHING
from ui.state.formats.fight_records import Deed
from ui.state.formats.records import Player, Ruling, Step, Via
from ui.state.formats.request_records import Decision
from ui.state.formats.shared import VitalsReport
from ui.state.rolling.throwing import NewRoll
from ui.state.sheets.vitals import How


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
    reaction: str  # the key of the offer that it takes up


class RolledAttack(TypedDict):
    """An attack, with the roll that was made for it on this device if one was."""

    attack: Attack
    rolls: list[NewRoll]


class Rolls(NamedTuple):
    """Dice were rolled, or a result was said. Each roll names the request that it answers."""

    rolls: Sequence[NewRoll]
    foe: str = ""  # whom a player at a table attacks
    number: int = 0  # among that player's rolls
    reports: Mapping[str, VitalsReport] = NOTHING  # from a link, by the rollers' ids


class Attacks(NamedTuple):
    """The GM has combatants attack. Those `resting` were left out, and will be next time."""

    fight: str
    attacks: Sequence[RolledAttack]
    resting: Sequence[str] = ()


class UseMove(NamedTuple):
    """A seated player uses a move that its targets roll against, such as a spell."""

    move: str
    damage: str
    foes: Sequence[str]


class Act(NamedTuple):
    """Harms, heals or puts a condition on combatants. A player's waits for the GM's word."""

    fight: str
    targets: Sequence[str]
    deed: Deed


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
    """A seated player chooses their sort of turn for a round."""

    round: int
    speed: str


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
    """For harm, `key` is the body part. Otherwise it is the vital."""

    sheet: str
    how: How
    key: str = ""
    amount: int = 0


PlayersCommand = Rolls | UseMove | Act | Pass | Propose | Declare
GmsCommand = Attacks | AskForRoll | UseRoll | Decide | Say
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
        attacker=attacker, target=target, move=move, number=number, damage=damage, reaction=reaction
    )
