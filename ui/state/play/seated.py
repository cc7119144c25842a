"""What a seated player may do besides rolling, as the GM's device checks and applies it."""

from ui.state.calls.pacing import steps_out
from ui.state.calls.requests import owed_request
from ui.state.commands import Act, Declare, Pass, Sender, UseMove
from ui.state.fights.attacks import use_move
from ui.state.fights.deeds import offer_deed
from ui.state.fights.editor import FightEditor
from ui.state.fights.reading import FightReader, fight_under_way, roller_of
from ui.state.fights.rounds import declare
from ui.state.formats.history_records import Happened, new_event
from ui.state.formats.records import Call, Player, Step
from ui.state.formats.request_records import Request, State
from ui.state.formats.table_records import Table
from ui.state.requests import group_of, step_of, ticket_of
from ui.state.storage.actions import Change
from ui.state.storage.collections import CALLS, REQUESTS, TABLES
from ui.state.table.audience import player_at, roller_for, told_of
from ui.state.table.editor import TableEditor


def seated_player(change: Change, sender: Sender) -> Player:
    return player_at(change.get(TABLES, sender.table)["members"]["seats"][sender.seat])


def called_step(change: Change, ticket: str) -> tuple[Call, Step] | None:
    call = change.find(CALLS, group_of(ticket))
    steps = call["steps"] if call else []
    return next(((call, step) for step in steps if call and step["id"] == step_of(ticket)), None)


def owed_in(fight: FightReader, ticket: str, player: Player | None = None) -> Request | None:
    """The request with this very ticket, if it is still owed, and by any player given."""
    request = next((each for each in fight.owed().values() if ticket_of(each) == ticket), None)
    is_theirs = request and (
        not player or fight.get(roller_of(request)).player["id"] == player["id"]
    )
    return request if is_theirs else None


def fight_at(change: Change, sender: Sender) -> str:
    """The id of the fight under way in the table's game, if there is one."""
    record = fight_under_way(change, change.get(TABLES, sender.table)["invitation"]["game"])
    return record["id"] if record else ""


def foe_in(fight: FightReader, foe: str) -> str:
    """The combatant that a view called `foe`. Nobody, if that view was of another fight."""
    fight_id, _, key = foe.rpartition(".")
    is_seen = not ((who := fight.find(key)) and who.data["hidden"])
    return key if fight_id in ("", fight.id) and is_seen else ""


def act_in_the_fight(change: Change, sender: Sender, command: UseMove | Act | Declare) -> None:
    if not (fight_id := fight_at(change, sender)):
        return
    with FightEditor(change, fight_id) as fight:
        own = seated_player(change, sender)["id"]
        for who in (each for each in fight.standing() if each.player["id"] == own):
            if isinstance(command, UseMove):
                foes = [foe_in(fight, each) for each in command.foes]
                use_move(fight, who, command.move, command.damage, foes)
            elif isinstance(command, Act):
                if command.fight == fight.id:
                    targets = [foe_in(fight, each) for each in command.targets]
                    offer_deed(fight, who.id, targets, command.deed)
            elif fight.phase and fight.phase.declaring and command.round == fight.record["round"]:
                declare(fight, who.id, command.speed)


def owed_in_a_call(change: Change, sender: Sender, ticket: str) -> Request | None:
    """The sender's own request, which may not be stored yet."""
    if not (called := called_step(change, ticket)) or called[1] not in steps_out(called[0]):
        return None
    player = roller_for(change.get(TABLES, sender.table), sender.seat, *called)
    return owed_request(change, called[1], player) if player else None


def audience_of(change: Change, table: Table, ticket: str) -> list[str]:
    """The seats that may know of whatever answers this ticket. Empty for everyone."""
    call = change.find(CALLS, group_of(ticket))
    return told_of(table, call) if call else []


def pass_on(change: Change, sender: Sender, command: Pass) -> None:
    state = State.PASSED if command.passed else State.OPEN
    if request := owed_in_a_call(change, sender, command.ticket):
        change.add(REQUESTS, request)
        change.edit(REQUESTS, request["id"], lambda stored: stored.update({"state": state}))
    elif fight_id := fight_at(change, sender):
        with FightEditor(change, fight_id) as fight:
            fight.can_be_undone = False
            if request := owed_in(fight, command.ticket, seated_player(change, sender)):
                fight.editing_request(request["id"])["state"] = state
    if request and command.passed:
        with TableEditor(change, sender.table) as table:
            event = new_event(Happened.PASSED, sender.seat, detail=str(sender.number))
            table.note(event, audience_of(change, table.record, command.ticket))
