"""What a seated player may do besides rolling, as the GM's device checks and applies it."""

from rules.fields import whole_number
from rules.fighting import Side
from ui.state.calls.pacing import steps_out
from ui.state.calls.players import is_for
from ui.state.calls.requests import owed_request
from ui.state.commands import (
    Act,
    FightersCommand,
    Forgo,
    Pass,
    Reply,
    Sender,
    TakeStance,
    UseMove,
)
from ui.state.fights.attacks import use_move
from ui.state.fights.conditions import take_stance
from ui.state.fights.deeds import offer_deed
from ui.state.fights.editor import FightEditor
from ui.state.fights.encounters import enlist
from ui.state.fights.participants import Participant
from ui.state.fights.reading import FightReader, fight_under_way, roller_of
from ui.state.fights.rounds import choose_turn, forgo
from ui.state.formats.events import Passed, Presence, Replied
from ui.state.formats.records import Call, Player, Step
from ui.state.formats.request_records import Request, State
from ui.state.formats.table_records import Table
from ui.state.formats.untrusted import Refused, require
from ui.state.history import feed_key, latest_steps
from ui.state.requests import group_of, id_in, step_of, ticket_of
from ui.state.storage.actions import Change
from ui.state.storage.collections import CALLS, REQUESTS, TABLES
from ui.state.table.audience import SeatedCharacter, player_in, seated_characters, told_of
from ui.state.table.editor import TableEditor

_STEPS_ANSWERABLE = 1000  # of a table's history


def senders_characters(change: Change, sender: Sender) -> list[SeatedCharacter]:
    """Those that a command from this seat may be about. It may have put one aside since."""
    return seated_characters(change, change.get(TABLES, sender.table), sender.seat)


def called_step(change: Change, ticket: str) -> tuple[Call, Step] | None:
    call = change.find(CALLS, group_of(ticket))
    steps = call["steps"] if call else []
    return next(((call, step) for step in steps if call and step["id"] == step_of(ticket)), None)


def roller_in(change: Change, sender: Sender, who: SeatedCharacter, call: Call) -> Player:
    return player_in(seated_characters(change, change.get(TABLES, sender.table)), who, call)


def fight_at(change: Change, sender: Sender) -> str:
    """The id of the fight under way in the table's game, if there is one."""
    record = fight_under_way(change, change.get(TABLES, sender.table)["invitation"]["game"])
    return record["id"] if record else ""


def foe_in(fight: FightReader, foe: str) -> str:
    """The combatant that a view called `foe`. Nobody, if that view was of another fight."""
    fight_id, _, key = foe.rpartition(".")
    is_seen = not ((who := fight.find(key)) and who.data["hidden"])
    return key if fight_id in ("", fight.id) and is_seen else ""


def joining(fight: FightEditor, sheet_id: str) -> Participant:
    """A seated character's combatant. One who acts in a fight that they are not in joins it."""
    if joined := enlist(fight, Side.PARTY, sheet_id):
        fight.note(Presence(kind="joined", who=joined))
    return next(each for each in fight.everyone() if each.data["sheet"] == sheet_id)


def act_in_the_fight(change: Change, sender: Sender, command: FightersCommand) -> None:
    key = command.actor if isinstance(command, Act) else command.character
    own = next((each for each in senders_characters(change, sender) if each.key == key), None)
    if not (own and (fight_id := fight_at(change, sender))):
        raise Refused("There is no such fight.")
    meant_for = "" if isinstance(command, UseMove) else command.fight
    require(meant_for in ("", fight_id), "That was meant for another fight.")
    with FightEditor(change, fight_id) as fight:
        fight.by_player, who = True, joining(fight, own.sheet["id"])
        require(not who.fallen, f"{who.name} is out of the fight.")
        if isinstance(command, UseMove):
            foes = [foe_in(fight, each) for each in command.foes]
            require(any(foes), "That was meant for another fight.")
            use_move(fight, who, command._replace(foes=foes))
        elif isinstance(command, Act):
            require(command.fight == fight.id, "That was meant for another fight.")
            targets = [foe_in(fight, each) for each in command.targets]
            offer_deed(fight, who, targets, command.deed, command.round)
        elif isinstance(command, TakeStance):
            take_stance(fight, who, command)
        elif isinstance(command, Forgo):
            forgo(fight, who, command)
        else:
            choose_turn(fight, who, command)


def owed_in_a_call(
    change: Change, sender: Sender, ticket: str
) -> tuple[SeatedCharacter, Request] | None:
    """The request of one of the sender's characters, which may not be stored yet."""
    if not (called := called_step(change, ticket)) or called[1] not in steps_out(called[0]):
        return None
    call, step = called
    for who in senders_characters(change, sender):
        player = roller_in(change, sender, who, call)
        request = is_for(call, step, player) and owed_request(change, step, player)
        if request and id_in(ticket) in (request["id"], step["id"]):
            return who, request
    return None


def audience_of(change: Change, table: Table, ticket: str) -> list[str]:
    """The seats that may know of whatever answers this ticket. Empty for everyone."""
    call = change.find(CALLS, group_of(ticket))
    return told_of(change, table, call) if call else []


def _pass_in_the_fight(change: Change, sender: Sender, ticket: str, state: State) -> str:
    """Returns the id of the character who owed it, if one of the sender's did."""
    own = {each.sheet["id"] for each in senders_characters(change, sender)}
    if not (fight_id := fight_at(change, sender)):
        return ""
    with FightEditor(change, fight_id) as fight:
        fight.can_be_undone = False
        for request in fight.owed().values():
            character = fight.get(roller_of(request)).player["id"]
            if ticket_of(request) == ticket and character in own:
                fight.editing_request(request["id"])["state"] = state
                return character
    return ""


def pass_on(change: Change, sender: Sender, command: Pass) -> None:
    state = State.PASSED if command.passed else State.OPEN
    if owed := owed_in_a_call(change, sender, command.ticket):
        character, request = owed[0].sheet["id"], owed[1]
        change.add(REQUESTS, request)
        change.edit(REQUESTS, request["id"], lambda stored: stored.update({"state": state}))
    else:
        character = _pass_in_the_fight(change, sender, command.ticket, state)
    if character and command.passed:
        key = owed[1]["id"] if owed else id_in(command.ticket)
        event = Passed(
            kind="passed", seat=sender.seat, command=sender.number, character=character, request=key
        )
        with TableEditor(change, sender.table) as table:
            table.note(event, audience_of(change, table.record, command.ticket))


def reply(change: Change, sender: Sender, command: Reply) -> None:
    """Only to a line that was said to this seat in private, and only once."""
    change.records.require(sender.table, max(whole_number(command.line.partition(".")[0]) or 0, 0))
    steps = latest_steps(change.records, sender.table, _STEPS_ANSWERABLE)
    own = [each for each in steps if sender.seat in each["only_for"]]
    lines = {feed_key(step) for step in own if step["events"][0]["kind"] == "said"}
    answered = {e["line"] for step in own for e in step["events"] if e["kind"] == "replied"}
    if command.text.strip() and command.line in lines - answered:
        event = Replied(
            kind="replied",
            seat=sender.seat,
            command=sender.number,
            line=command.line,
            text=command.text.strip(),
        )
        with TableEditor(change, sender.table) as table:
            table.note(event, [sender.seat])
