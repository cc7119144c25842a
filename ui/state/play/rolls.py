"""Takes in a roll, however it came: as the answer to its request, as an attack, or for the log."""

from enum import Enum, auto
from typing import NamedTuple

from rules.catalog import KINDS, game_of
from ui.state.calls.actions import take_answer
from ui.state.calls.board import NO_NAME
from ui.state.calls.pacing import steps_out
from ui.state.calls.players import as_named_in
from ui.state.calls.requests import owed_request, requests_under, unanswered_request
from ui.state.commands import Rolls, Sender, UseRoll
from ui.state.fights.answers import answer
from ui.state.fights.attacks import key_for, move_for, take_attack
from ui.state.fights.editor import FightEditor
from ui.state.fights.participants import Participant
from ui.state.fights.reading import FightReader, fight_under_way, roller_of
from ui.state.formats.from_format_2 import FIGHT_PREFIX
from ui.state.formats.history_records import Happened, new_event
from ui.state.formats.records import Call, LogEntry, Player, RollRecord, Step, Via, no_origin
from ui.state.formats.request_records import Request
from ui.state.formats.untrusted import Refused
from ui.state.log.actions import find_logged, log_roll
from ui.state.play.midfight import retell, tell_the_fight
from ui.state.play.seated import audience_of, called_step, foe_in, owed_in, seated_player
from ui.state.play.vitals import take_report
from ui.state.requests import group_of, request_answered_by
from ui.state.rolling.throwing import NewRoll
from ui.state.sheets.reading import only_one_named, sheets_of
from ui.state.storage.actions import Change
from ui.state.storage.collections import FIGHTS, LOG, REQUESTS, SHEETS, TABLES
from ui.state.table.audience import roller_for
from ui.state.table.copies import expect_cost
from ui.state.table.editor import TableEditor
from ui.state.table.pending import as_the_seats
from ui.state.table.playing import queue_roll


class Fate(Enum):
    COUNTED = auto()
    REPEATED = auto()  # it had been taken in before
    REMOVED = auto()  # the GM has taken it off its board
    LATE = auto()  # its request was settled or withdrawn first, so it is only logged
    UNASKED = auto()  # no call or fight here has a use for it


class Taken(NamedTuple):
    """What became of a roll."""

    fate: Fate
    group: str = ""  # the id of the call or fight that it was for
    entry: str = ""  # its id in the log, where a link's unasked roll has none


def _game_of(roll: RollRecord) -> str:
    return game_of(KINDS[roll["kind"]]).id


def _from_elsewhere(change: Change, via: Via, roll: RollRecord, player: Player) -> NewRoll:
    """Its cost falls on this device's copy of the roller's sheet, unless that has it already."""
    characters = sheets_of(change.records, _game_of(roll), creature=False)
    named = only_one_named(characters, player["name"]) if via == Via.LINK else None
    copy, origin = change.find(SHEETS, player["id"]) or named, no_origin(via)
    if copy and not copy["creature"]:
        origin["sheet"] = copy["id"]
        if 0 < roll["revision"] <= copy["report"]["included"]:
            origin["paid"] = roll["costs"]
        elif not find_logged(change, roll):
            expect_cost(change, copy["id"], roll["costs"])
    return {"roll": {**roll, "rulings": {}}, "origin": origin}


class _Arrival(NamedTuple):
    """One roll, and who sent it."""

    change: Change
    sender: Sender
    new: NewRoll

    @property
    def roll(self) -> RollRecord:
        return self.new["roll"]

    def charged_to(self, player: Player) -> NewRoll:
        via = self.sender.via
        return _from_elsewhere(self.change, via, self.roll, player) if via else self.new

    def log(self) -> LogEntry:
        known = find_logged(self.change, self.roll)
        return known or log_roll(self.change, self.charged_to(self.roll["player"]))


def _answer_call(arrival: _Arrival, call: Call, step: Step) -> Taken | None:
    change, sender, roll = arrival.change, arrival.sender, arrival.roll
    known = find_logged(change, roll)
    for request in requests_under(change, step["id"]):
        if known and request["answer"] == known["id"]:
            return Taken(Fate.REPEATED, call["id"], request["answer"])
        if any(each.endswith(roll["id"]) for each in request["removed"]):
            return Taken(Fate.REMOVED, call["id"])
    player: Player | None = as_named_in(call, roll["player"])
    if sender.via == Via.TABLE:
        player = roller_for(change.get(TABLES, sender.table), sender.seat, call, step)
    if not player:
        return None
    if sender.via and step not in steps_out(call):
        return Taken(Fate.LATE, call["id"], arrival.log()["id"])
    request = unanswered_request(
        change, step, player if player["id"] else {"id": roll["id"], "name": NO_NAME}
    )
    entry = take_answer(change, call, request, arrival.charged_to(roll["player"]))
    return Taken(Fate.COUNTED, call["id"], entry["id"])


def _fights_ticket(change: Change, ticket: str) -> str:
    """A link from an earlier release names a fight's request, but not the fight."""
    if not ticket.startswith(FIGHT_PREFIX):
        return ticket
    suffix = "." + ticket.removeprefix(FIGHT_PREFIX)
    return next((key for key in change.keys(REQUESTS) if key.endswith(suffix)), ticket)


def _answer_fight(arrival: _Arrival, fight: FightEditor, ticket: str) -> Taken | None:
    sender = arrival.sender
    seated = seated_player(arrival.change, sender) if sender.via == Via.TABLE else None
    if not (request := owed_in(fight, ticket, seated)):
        return None
    entry = answer(fight, request["id"], arrival.charged_to(fight.get(roller_of(request)).player))
    return Taken(Fate.COUNTED, fight.id, entry["id"])


def _attack(arrival: _Arrival, fight: FightEditor, foe: str) -> Taken | None:
    who = fight.playing(arrival.roll["player"])
    if not (who and (move := move_for(who, arrival.roll))) or (foe and not foe_in(fight, foe)):
        return None
    if arrival.sender.via == Via.TABLE and who.player["id"] != arrival.roll["player"]["id"]:
        return None
    if fight.request(f"{fight.id}.{key_for(arrival.roll)}"):
        return Taken(Fate.REPEATED, fight.id)
    entry = take_attack(fight, who, move, arrival.charged_to(who.player), foe_in(fight, foe))
    return Taken(Fate.COUNTED, fight.id, entry["id"])


def _route(arrival: _Arrival, fight: FightEditor | None, foe: str) -> Taken | None:
    """None if the roll is for nothing here."""
    change, roll, via = arrival.change, arrival.roll, arrival.sender.via
    if called := called_step(change, roll["request"]):
        return _answer_call(arrival, *called)
    ticket = _fights_ticket(change, roll["request"])
    group = group_of(ticket) if change.find(FIGHTS, group_of(ticket)) else ""
    if known := find_logged(change, roll):
        was_for = group_of(known["roll"]["request"])
        return Taken(Fate.REPEATED, was_for, known["id"]) if change.find(FIGHTS, was_for) else None
    if group:
        taken = fight and _answer_fight(arrival, fight, ticket)
        return taken or Taken(Fate.LATE, group, arrival.log()["id"])
    return _attack(arrival, fight, foe) if fight and via and not ticket else None


def _take(arrival: _Arrival, fight: FightEditor | None, foe: str) -> Taken:
    taken = _route(arrival, fight, foe)
    if taken or arrival.sender.via == Via.LINK:
        return taken or Taken(Fate.UNASKED)
    return Taken(Fate.UNASKED, "", arrival.log()["id"])


def _take_all(change: Change, sender: Sender, command: Rolls) -> list[Taken]:
    """Whatever they do in a fight is one step of it."""
    arrivals = [_Arrival(change, sender, new) for new in command.rolls]
    concerns_fights = sender.via or any(each.roll["request"] for each in arrivals)
    record = fight_under_way(change, _game_of(arrivals[0].roll)) if concerns_fights else None
    if not record:
        return [_take(each, None, command.foe) for each in arrivals]
    with FightEditor(change, record["id"]) as fight:
        results = [_take(each, fight, command.foe) for each in arrivals]
        fight.can_be_undone = any(r.fate == Fate.COUNTED and r.group == fight.id for r in results)
        for each, result in zip(arrivals, results, strict=True):
            report = command.reports.get(each.roll["player"]["id"])
            if report and result.fate in (Fate.COUNTED, Fate.LATE):
                take_report(fight, each.roll["player"], report)
    return results


def _take_from_a_seat(change: Change, sender: Sender, command: Rolls) -> list[Taken]:
    """It is numbered and shown to the table, even if it does not fit what it claims to answer."""
    new = command.rolls[0] | {
        "roll": as_the_seats(seated_player(change, sender), command.rolls[0]["roll"])
    }
    results: list[Taken] = []
    with change.unless_refused():
        results = _take_all(change, sender, command._replace(rolls=[new]))
    entry = _Arrival(change, sender, new).log()
    with TableEditor(change, sender.table) as table:
        seat = table.members["seats"][sender.seat]
        only_for = audience_of(change, table.record, new["roll"]["request"])
        event = new_event(Happened.ROLLED, sender.seat, roll=entry["id"], detail=str(sender.number))
        if command.number:
            event["amount"] = seat["rolls"] = max(seat["rolls"] + 1, command.number)
        elif not only_for:  # only an answer to a private call goes without a number
            only_for = [sender.seat]
        table.note(event, only_for)
    return results or [Taken(Fate.UNASKED, "", entry["id"])]


def _queue_for_the_gm(change: Change, sender: Sender, command: Rolls) -> list[Taken]:
    """Logging, numbering and queueing are one change, so no roll is seen and not sent."""
    entries = [log_roll(change, new) for new in command.rolls]
    with TableEditor(change, sender.table) as table:
        for entry in entries:
            queue_roll(table, entry["roll"], command.foe)
    return [Taken(Fate.UNASKED, "", entry["id"]) for entry in entries]


def take_rolls(change: Change, sender: Sender, command: Rolls) -> None:
    take = _take_all
    if sender.table:
        take = _take_from_a_seat if sender.via == Via.TABLE else _queue_for_the_gm
    for taken in take(change, sender, command) if command.rolls else ():
        change.results.append(taken)
        if taken.fate in (Fate.COUNTED, Fate.UNASKED) and not change.find(FIGHTS, taken.group):
            tell_the_fight(change, taken.entry)


def use_for(fight: FightReader, entry: LogEntry, who: Participant) -> Request | bool:
    """The request of theirs that a logged roll could answer, or whether it could be an attack."""
    roll = entry["roll"]
    if group_of(roll["request"]) not in ("", fight.id) or request_answered_by(fight.records, entry):
        return False
    alike = (
        r for r in fight.owed().values() if r["kind"] == roll["kind"] and roller_of(r) == who.id
    )
    return next(alike, None) or bool(move_for(who, roll))


def use_for_a_call(change: Change, command: UseRoll) -> None:
    entry, called = change.get(LOG, command.entry), called_step(change, command.step)
    request = called and owed_request(change, called[1], command.player)
    if not (called and request) or request_answered_by(change, entry):
        raise Refused("The call has no use for that roll now.")
    take_answer(change, called[0], request, {"roll": entry["roll"], "origin": entry["origin"]})
    retell(change, entry["id"])


def use_in_the_fight(change: Change, command: UseRoll) -> None:
    entry = change.get(LOG, command.entry)
    if not (record := fight_under_way(change, _game_of(entry["roll"]))):
        raise Refused("That fight is over.")
    with FightEditor(change, record["id"]) as fight:
        who = fight.playing(command.player)
        if not (who and (use := use_for(fight, entry, who))):
            raise Refused("The fight has no use for that roll now.")
        new: NewRoll = {"roll": {**entry["roll"], "player": who.player}, "origin": entry["origin"]}
        if not isinstance(use, bool):
            answer(fight, use["id"], new)
        elif move := move_for(who, entry["roll"]):
            take_attack(fight, who, move, new)
