"""Takes in a roll, however it came: as the answer to its request, as an attack, or for the log."""

from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from rules.catalog import KINDS, game_of
from rules.wording import same_name
from ui.state.calls.answers import keep_as_other, take_answer
from ui.state.calls.board import NO_NAME, Board
from ui.state.calls.players import as_named_in, is_for
from ui.state.calls.requests import is_owed, request_for, requests_under
from ui.state.commands import Aim, Rolls, Sender
from ui.state.fights.answers import answer, dispute
from ui.state.fights.attacks import move_for, set_attack_aside, take_attack, why_no_attack
from ui.state.fights.editor import FightEditor
from ui.state.fights.reading import FightReader, fight_under_way, roller_of
from ui.state.formats.checks import risks_death
from ui.state.formats.events import SeatRolled, Shown
from ui.state.formats.history_records import HistoryStep
from ui.state.formats.ids import derived_id
from ui.state.formats.records import Aside, Call, LogEntry, Player, RollRecord, Step, Via, no_origin
from ui.state.formats.table_records import GM
from ui.state.log.actions import find_logged, log_roll, new_entry, set_aside
from ui.state.log.costs import take_off_if_paid
from ui.state.play.midfight import tell_the_fight
from ui.state.play.seated import (
    audience_of,
    called_step,
    foe_in,
    joining,
    roller_in,
    senders_characters,
)
from ui.state.requests import group_of, id_in, ticket_of
from ui.state.rolling.throwing import NewRoll
from ui.state.sheets.reading import known_as, player_of, sheets_of
from ui.state.sheets.receiving import digest_of
from ui.state.storage.actions import Change
from ui.state.storage.collections import CALLS, FIGHTS, HISTORY, SHEETS, TABLES
from ui.state.table.audience import characters_called, seat_view, told_of
from ui.state.table.editor import TableEditor
from ui.state.table.pending import as_the_seats
from ui.state.table.playing import queue_roll


class Fate(Enum):
    COUNTED = auto()
    REPEATED = auto()  # it had been taken in before, and stands
    SET_ASIDE = auto()  # it is a second or late answer, or the GM has taken it back
    UNASKED = auto()  # no call or fight here has a use for it


class Taken(NamedTuple):
    """What became of a roll."""

    fate: Fate
    group: str = ""  # the id of the call or fight that it was for
    entry: str = ""  # its id in the log, where a link's unasked roll has none


def _game_of(roll: RollRecord) -> str:
    return game_of(KINDS[roll["kind"]]).id


def _from_elsewhere(change: Change, via: Via, roll: RollRecord) -> NewRoll:
    """Its cost falls on this device's copy of the roller's sheet. Only a link goes by name."""
    player, origin = roll["player"], no_origin(via)
    if via == Via.LINK:
        characters = sheets_of(change.records, _game_of(roll), creature=False)
        copy = known_as(characters, player["id"], player["name"])
    else:
        copy = change.find(SHEETS, player["id"])
    origin["sheet"] = copy["id"] if copy else ""
    return {"roll": {**roll, "rulings": {}}, "origin": origin}


def _taken_before(entry: LogEntry) -> Taken:
    fate = Fate.SET_ASIDE if entry["aside"] else Fate.REPEATED
    return Taken(fate, group_of(entry["roll"]["request"]), entry["id"])


def _has_a_twin(change: Change, call: Call, player: Player) -> bool:
    """Whether another name has answered with this id, as two who were sent one sheet do."""
    rollers = (each["roller"] for each in requests_under(change, call["id"]))
    return any(
        e["id"] == player["id"] and not same_name(e["name"], player["name"]) for e in rollers
    )


def _roller_of_step(
    change: Change, sender: Sender, roll: RollRecord, call: Call, step: Step
) -> Player | None:
    """Who the call knows the roller as. None for a seated character whom the step is not for."""
    if sender.via != Via.TABLE:
        payer = _from_elsewhere(change, Via.LINK, roll)["origin"]["sheet"]
        sheet = change.find(SHEETS, payer)
        claimed = roll["player"]
        is_anothers_id = payer != claimed["id"] and change.find(SHEETS, claimed["id"])
        is_known = sheet and (claimed["id"] in sheet["aliases"] or is_anothers_id)
        player = as_named_in(call, player_of(sheet) if sheet and is_known else claimed)
        if player is claimed and _has_a_twin(change, call, claimed):
            return Player(id=derived_id(claimed["id"], claimed["name"]), name=claimed["name"])
        return player if player["id"] else Player(id=roll["id"], name=NO_NAME)
    for who in senders_characters(change, sender):
        if who.sheet["id"] == roll["player"]["id"]:
            player = roller_in(change, sender, who, call)
            return player if is_for(call, step, player) else None
    return None


def _tell_the_table(change: Change, call: Call, entry: LogEntry) -> None:
    """Of an answer that did not come from a seat. Seats are told only of their own table's."""
    for record in (each for each in change.all(TABLES) if call["id"] in each["calls"]):
        is_seated = characters_called(change, record, call, entry["roll"]["player"])
        is_an_outsider = record["members"]["seats"] and not is_seated
        with TableEditor(change, record["id"]) as table:
            event = Shown(kind="rolled for", roll=entry["id"], verdict="")
            table.note(event, [GM] if is_an_outsider else told_of(change, record, call))


def _answer_call(
    change: Change, sender: Sender, new: NewRoll, call: Call, step: Step
) -> Taken | None:
    roll = new["roll"]
    for request in requests_under(change, step["id"]):
        if request["answer"].endswith(roll["id"]) and (known := find_logged(change, roll)):
            return _taken_before(known)
        if other := next((key for key in request["others"] if key.endswith(roll["id"])), ""):
            return Taken(Fate.SET_ASIDE, call["id"], other)
    if not (player := _roller_of_step(change, sender, roll, call, step)):
        return None
    request = request_for(change, step, player)
    is_asked = not sender.via or Board(change, call).is_asked(call["steps"].index(step), player)
    if is_asked and is_owed(change, request):
        entry = take_answer(change, call, request, new)
        if sender.via != Via.TABLE:
            _tell_the_table(change, call, entry)
        return Taken(Fate.COUNTED, call["id"], entry["id"])
    return Taken(Fate.SET_ASIDE, call["id"], keep_as_other(change, call, request, new)["id"])


def _only_logged(change: Change, new: NewRoll) -> Taken:
    """For a roll whose fight, or whose part in it, is over."""
    entry = log_roll(change, new)
    set_aside(change, entry["id"], Aside.LATE)
    return Taken(Fate.SET_ASIDE, group_of(new["roll"]["request"]), entry["id"])


def _answer_fight(fight: FightEditor, sender: Sender, new: NewRoll) -> Taken:
    roll = new["roll"]
    request = fight.request(id_in(roll["request"]))
    who = request and fight.find(roller_of(request))
    is_theirs = who and (not sender.via or who.player["id"] == roll["player"]["id"])
    if not (request and who and is_theirs and not who.data["gone"]):
        return _only_logged(fight.change, new)
    if request["id"] in fight.owed() and ticket_of(request) == roll["request"]:
        return Taken(Fate.COUNTED, fight.id, answer(fight, request["id"], new)["id"])
    return Taken(Fate.SET_ASIDE, fight.id, dispute(fight, request["id"], new)["id"])


def _attack(fight: FightEditor, sender: Sender, new: NewRoll, aim: Aim) -> Taken | None:
    """None for a roll that is no attack of one of the seat's characters."""
    change, roll = fight.change, new["roll"]
    is_own = roll["player"]["id"] in {e.sheet["id"] for e in senders_characters(change, sender)}
    is_fighting = any(each.player["id"] == roll["player"]["id"] for each in fight.everyone())
    if not (is_own and (is_fighting or aim.foe)):
        return None
    if aim.foe and not foe_in(fight, aim.foe):
        return _only_logged(change, new)
    who, aim = joining(fight, roll["player"]["id"]), aim._replace(foe=foe_in(fight, aim.foe))
    if not (move := move_for(who, roll)):
        return _only_logged(change, new) if aim.foe else None
    if why := why_no_attack(fight, who, aim):
        entry = set_attack_aside(fight, who, move, new, aim, why)
        return Taken(Fate.SET_ASIDE, fight.id, entry["id"])
    return Taken(Fate.COUNTED, fight.id, take_attack(fight, who, move, new, aim)["id"])


def _route(
    change: Change, sender: Sender, new: NewRoll, fight: FightEditor | None, aim: Aim
) -> Taken | None:
    """None if the roll is for nothing here. A fight takes a link's only at the GM's tap."""
    ticket = new["roll"]["request"]
    if called := called_step(change, ticket):
        return _answer_call(change, sender, new, *called)
    if sender.via == Via.LINK:
        return None
    if known := find_logged(change, new["roll"]):
        return _taken_before(known)
    if fight and group_of(ticket) == fight.id:
        return _answer_fight(fight, sender, new)
    if fight and sender.via and not ticket and aim.may_be_in(fight.id):
        return _attack(fight, sender, new, aim)
    is_for_a_past_fight = change.find(FIGHTS, group_of(ticket)) or (sender.via and aim.foe)
    was_called_off = sender.via and ticket and risks_death(new["roll"])
    return _only_logged(change, new) if is_for_a_past_fight or was_called_off else None


def _take(
    change: Change, sender: Sender, new: NewRoll, fight: FightEditor | None, aim: Aim
) -> Taken:
    if sender.via:
        new = _from_elsewhere(change, sender.via, new["roll"])
    if taken := _route(change, sender, new, fight, aim):
        return taken
    if sender.via == Via.LINK:
        return Taken(Fate.UNASKED)
    return Taken(Fate.UNASKED, "", log_roll(change, new)["id"])


def _take_all(change: Change, sender: Sender, command: Rolls) -> list[Taken]:
    """Whatever they do in a fight is one step of it."""
    rolls = [new["roll"] for new in command.rolls]
    may_be_in_a_fight = sender.via == Via.TABLE or (
        not sender.via and any(change.find(FIGHTS, group_of(each["request"])) for each in rolls)
    )
    record = fight_under_way(change, _game_of(rolls[0])) if may_be_in_a_fight else None
    if not record:
        return [_take(change, sender, new, None, command.aim) for new in command.rolls]
    with FightEditor(change, record["id"]) as fight:
        results = [_take(change, sender, new, fight, command.aim) for new in command.rolls]
        fight.can_be_undone = any(r.fate == Fate.COUNTED and r.group == fight.id for r in results)
        fight.by_player = sender.via == Via.TABLE
    return results


def _show_the_table(change: Change, sender: Sender, roll: RollRecord, number: int) -> str:
    """Returns the id of the step that tells of a seat's roll. It names no entry of the log yet."""
    with TableEditor(change, sender.table) as table:
        seat = table.members["seats"][sender.seat]
        only_for = audience_of(change, table.record, roll["request"])
        if number:
            number = seat["rolls"] = max(seat["rolls"] + 1, number)
        elif not only_for:  # only an answer to a private call goes without a number
            only_for = [sender.seat]
        event = SeatRolled(
            kind="seat rolled",
            seat=sender.seat,
            command=sender.number,
            roll="",
            number=number,
            verdict="",
        )
        return table.note(event, only_for)


def _name_the_roll(entry_id: str, step: HistoryStep) -> None:
    for event in step["events"]:
        if event["kind"] == "seat rolled":
            event["roll"] = entry_id


def _before_its_sheet(change: Change, roll: RollRecord) -> RollRecord:
    """A sheet that came first has counted this death roll, or died of it, and so would not owe it.

    That is taken off the copy, and the roll that is returned will charge it again.
    """
    entry = new_entry(change, _from_elsewhere(change, Via.TABLE, roll))
    if not take_off_if_paid(change, entry):
        return roll
    record = fight_under_way(change, _game_of(roll))
    who = record and FightReader(change.records, record).playing(roll["player"])
    if record and who and who.data["lapsed"]:
        with FightEditor(change, record["id"]) as fight:  # which asks for what was dropped
            fight.can_be_undone, fight.corrects_the_past = False, True
    return roll | {"revision": 0}


def _take_from_a_seat(change: Change, sender: Sender, command: Rolls) -> list[Taken]:
    """It is shown ahead of all that it leads to, even if it does not fit its request."""
    seen = seat_view(change, change.get(TABLES, sender.table), sender.seat)
    roll = as_the_seats(sender.seat, seen, command.rolls[0]["roll"])
    step_id = _show_the_table(change, sender, roll, command.number)
    if risks_death(roll) and not find_logged(change, roll):
        roll = _before_its_sheet(change, roll)
    new, results = _from_elsewhere(change, Via.TABLE, roll), []
    with change.unless_refused():
        results = _take_all(change, sender, command._replace(rolls=[new]))
    entry = find_logged(change, roll) or log_roll(change, new)
    change.edit(HISTORY, step_id, partial(_name_the_roll, entry["id"]))
    return results or [Taken(Fate.UNASKED, "", entry["id"])]


def _queue_for_the_gm(change: Change, sender: Sender, command: Rolls) -> list[Taken]:
    """Logging, numbering and queueing are one change, so no roll is seen and not sent."""
    sheets = filter(None, (change.find(SHEETS, new["origin"]["sheet"]) for new in command.rolls))
    digests = {sheet["id"]: digest_of(sheet) for sheet in sheets}
    entries = [log_roll(change, new) for new in command.rolls]
    with TableEditor(change, sender.table) as table:
        for brought in table.members["characters"].values():
            # The GM's copy pays the same, so a cost alone is no reason to send the sheet.
            if brought["reported"] == digests.get(brought["sheet"]):
                brought["reported"] = digest_of(change.get(SHEETS, brought["sheet"]))
        for entry in entries:
            queue_roll(table, entry, command.aim)
    return [Taken(Fate.UNASKED, "", entry["id"]) for entry in entries]


def take_rolls(change: Change, sender: Sender, command: Rolls) -> None:
    take = _take_all
    if sender.table:
        take = _take_from_a_seat if sender.via == Via.TABLE else _queue_for_the_gm
    for taken in take(change, sender, command) if command.rolls else ():
        change.results.append(taken)
        is_an_answer = taken.fate != Fate.REPEATED and change.find(CALLS, taken.group)
        if is_an_answer or taken.fate == Fate.UNASKED:
            tell_the_fight(change, taken.entry, command.aim)
