"""The one way in. A tap, a pasted link and a player's message all become a command here."""

from typing import get_args

from ui.state.commands import (
    Act,
    AskForRoll,
    Attacks,
    ChangeVitals,
    Claim,
    Command,
    Decide,
    Declare,
    DeleteRoll,
    Forgo,
    Give,
    Pass,
    Play,
    PlayersCommand,
    Propose,
    Refund,
    RemoveAnswer,
    Reply,
    Retarget,
    Rolls,
    Rule,
    Say,
    Sender,
    TakeAnswer,
    TakeStance,
    UseMove,
    UseRoll,
)
from ui.state.fights import deeds
from ui.state.fights.attacks import make_attacks
from ui.state.fights.editor import FightEditor
from ui.state.fights.harm import apply_plain_hits
from ui.state.formats.records import Via
from ui.state.formats.untrusted import Refused
from ui.state.play import corrections, proposals, reusing, rolls, seated, vitals
from ui.state.storage.actions import Change, action
from ui.state.table.characters import take_up
from ui.state.table.editor import TableEditor
from ui.state.table.hosting import say
from ui.state.table.playing import queue, queue_play
from ui.state.table.seats import claim_seat

# A tap may be any command.
_MAY_SEND = {Via.LINK: (Rolls,), Via.TABLE: get_args(PlayersCommand)}


def carry_out(change: Change, sender: Sender, command: Command) -> None:
    if sender.via != Via.HERE and not isinstance(command, _MAY_SEND[sender.via]):
        raise Refused("Only the GM can do that.")
    match command:
        case Rolls():
            rolls.take_rolls(change, sender, command)
        case Act(actor=actor) if sender.via == Via.HERE and not (sender.table and actor):
            vitals.act(change, command)
        case Play() if sender.via == Via.HERE:
            with TableEditor(change, sender.table) as table:
                queue_play(table, command)
        case Play():
            with TableEditor(change, sender.table) as table:
                take_up(table, table.members["seats"][sender.seat], command)
        case AskForRoll(fight_id):
            with FightEditor(change, fight_id) as fight:
                deeds.ask_for_roll(fight, command)
        case (
            UseMove()
            | Act()
            | Declare()
            | TakeStance()
            | Forgo()
            | Pass()
            | Propose()
            | Reply()
            | Claim()
        ) if sender.via == Via.HERE:
            with TableEditor(change, sender.table) as table:
                queue(table, command)
        case UseMove() | Act() | Declare() | TakeStance() | Forgo():
            seated.act_in_the_fight(change, sender, command)
        case Claim(seat):
            with TableEditor(change, sender.table) as table:
                claim_seat(table, sender.seat, seat)
        case Reply():
            seated.reply(change, sender, command)
        case Pass():
            seated.pass_on(change, sender, command)
        case Propose():
            proposals.propose(change, sender, command)
        case Decide():
            proposals.decide(change, command)
        case Say():
            with TableEditor(change, command.table) as table:
                say(table, command)
        case UseRoll(step=step) if step:
            reusing.use_for_a_call(change, command)
        case Attacks(fight_id, attacks, resting):
            with FightEditor(change, fight_id) as fight:
                make_attacks(fight, attacks, resting)
        case UseRoll():
            reusing.use_in_the_fight(change, command)
        case Rule() | Retarget():
            corrections.correct(change, command)
        case TakeAnswer():
            corrections.take_other_answer(change, command)
        case RemoveAnswer(entry):
            corrections.remove_answer(change, entry)
        case Refund(entry):
            corrections.refund(change, entry)
        case DeleteRoll(entry):
            corrections.delete_roll(change, entry)
        case Give():
            vitals.give(change, command)
        case ChangeVitals():
            vitals.change_vitals(change, command)
    if isinstance(command, Rolls | Attacks | UseRoll):
        apply_plain_hits(change)


@action
def submit(change: Change, sender: Sender, command: Command) -> None:
    """What became of each roll is left in `change.results`, as a `rolls.Taken`."""
    carry_out(change, sender, command)
